//! Hosting a game, and joining one.

use egui::{Button, Ui, vec2};

use super::card::show_note;
use super::lobby::{Lobby, LobbyPage};
use super::offer::{TIME_LIMITS, show_offer};
use crate::game::Name;
use crate::life::Player;
use crate::net::{Address, Invite, NearbyGames, Reach, Visit};
use crate::ui::action::{Action, Actions, NetworkAction};
use crate::ui::options::Preferences;
use crate::ui::theme;
use crate::ui::widgets::{choose, has_entered, main_button_if, problem, row, scroll_to_focus, text_line};

const BUTTON_HEIGHT: f32 = 40.0;
const WATCH_WIDTH: f32 = 120.0;

pub fn show_lobby(ui: &mut Ui, lobby: &mut Lobby, preferences: &mut Preferences, actions: &mut Actions) {
    if let Some(offer) = &lobby.offer {
        show_offer(ui, offer);
        if let Some(visit) = show_answers(ui, lobby, offer.visit, preferences) {
            actions.add(Action::Network(NetworkAction::Accept(visit)));
        }
        return;
    }
    let has_turned = lobby.page != LobbyPage::Return && show_tabs(ui, lobby);
    match lobby.page {
        LobbyPage::Host => show_hosting(ui, lobby, preferences, actions),
        LobbyPage::Join => show_joining(ui, lobby, has_turned, actions),
        LobbyPage::Return => show_returning(ui, lobby, actions),
    }
}

/// Shows the choice between hosting and joining, and says whether it has just been changed.
fn show_tabs(ui: &mut Ui, lobby: &mut Lobby) -> bool {
    let pages = [(LobbyPage::Host, "Host a game"), (LobbyPage::Join, "Join a game")];
    let has_turned = choose(ui, "Network", &pages, &mut lobby.page);
    if has_turned {
        lobby.turn_to(lobby.page);
    }
    ui.add_space(6.0);
    has_turned
}

fn show_returning(ui: &mut Ui, lobby: &Lobby, actions: &mut Actions) {
    let Some(cause) = &lobby.problem else {
        ui.label(theme::muted("Going back to your game…"));
        return;
    };
    problem(ui, cause);
    ui.add_space(4.0);
    if is_chosen(ui, "TRY AGAIN", ui.available_width(), true) {
        actions.add(Action::Network(NetworkAction::Return));
    }
}

fn is_chosen(ui: &mut Ui, text: &str, width: f32, is_enabled: bool) -> bool {
    let button = main_button_if(ui, text, vec2(width, BUTTON_HEIGHT), is_enabled);
    button.clicked() || (is_enabled && has_entered(ui))
}

/// Shows a main button for playing and one for watching, and gives the visit that is asked for.
fn show_play_or_watch(ui: &mut Ui, label: &str, is_enabled: bool) -> Option<Visit> {
    let row = ui.horizontal(|ui| {
        let play = is_chosen(ui, label, ui.available_width() - WATCH_WIDTH - 8.0, is_enabled).then_some(Visit::Play);
        let watch = Button::new("Watch").min_size(vec2(WATCH_WIDTH, BUTTON_HEIGHT));
        play.or(ui.add_enabled(is_enabled, watch).clicked().then_some(Visit::Watch))
    });
    row.inner
}

/// Shows the answers to an offer, and gives the visit that is accepted.
fn show_answers(ui: &mut Ui, lobby: &mut Lobby, visit: Visit, preferences: &mut Preferences) -> Option<Visit> {
    if visit == Visit::Watch {
        return is_chosen(ui, "WATCH", ui.available_width(), true).then_some(visit);
    }
    show_name(ui, lobby, preferences);
    ui.add_space(4.0);
    show_play_or_watch(ui, "ACCEPT", lobby.entrant().is_ok())
}

fn show_name(ui: &mut Ui, lobby: &mut Lobby, preferences: &mut Preferences) {
    if text_row(ui, "Your name", &mut lobby.name, "Optional", Name::LONGEST).changed() {
        preferences.network.name.clone_from(&lobby.name);
    }
    if let Err(cause) = lobby.entrant() {
        problem(ui, &cause.to_string());
    }
}

fn show_reach(ui: &mut Ui, lobby: &mut Lobby, preferences: &mut Preferences) {
    if lobby.sockets.check_reach(Reach::ThisNetwork).is_ok() {
        let reaches = [(Reach::ThisNetwork, "This network"), (Reach::Internet, "The internet")];
        row(ui, "Your guest is on", |ui, _| {
            choose(ui, "Reach", &reaches, &mut lobby.reach)
        });
    }
    if lobby.reach == Reach::Internet && lobby.sockets.check_reach(lobby.reach).is_ok() {
        if text_row(ui, "Relay", &mut lobby.relay, "The public ones", Invite::LONGEST_TEXT).changed() {
            preferences.network.relay.clone_from(&lobby.relay);
        }
        let contacted = if lobby.relay.trim().is_empty() {
            "iroh's public relays"
        } else {
            "only this relay"
        };
        let note = format!("HOST contacts {contacted}. A relay sees your address, but not the game.");
        show_note(ui, &note);
    }
    if let Err(cause) = lobby.place() {
        problem(ui, &cause.to_string());
    }
}

fn show_hosting(ui: &mut Ui, lobby: &mut Lobby, preferences: &mut Preferences, actions: &mut Actions) {
    // The button stays in sight, however many rows there are.
    let rows = egui::ScrollArea::vertical()
        .id_salt("hosting")
        .auto_shrink([false, true]);
    rows.max_height(ui.ctx().content_rect().height() - 141.0 - 3.0 * theme::control_height(ui.ctx()))
        .show(ui, |ui| {
            show_reach(ui, lobby, preferences);
            show_name(ui, lobby, preferences);
            show_rules(ui, lobby, preferences.display.reduce_flashing);
            scroll_to_focus(ui);
        });
    if lobby.is_working() && lobby.reach == Reach::Internet {
        show_note(ui, "Calling the relay…");
    } else if let Some(cause) = &lobby.problem {
        problem(ui, cause);
    }
    ui.add_space(4.0);
    let is_usable = lobby.form.settings().is_some() && lobby.entrant().is_ok() && lobby.place().is_ok();
    if is_chosen(ui, "HOST", ui.available_width(), is_usable && !lobby.is_working()) {
        actions.add(Action::Network(NetworkAction::Host));
    }
}

fn show_rules(ui: &mut Ui, lobby: &mut Lobby, is_calm: bool) {
    lobby.form.show_field(ui);
    let was_in_turns = lobby.form.is_in_turns();
    lobby.form.show_options(ui);
    if lobby.form.is_in_turns() != was_in_turns {
        lobby.give_clock();
    }
    lobby.form.show_clock(ui);
    let sides = Player::BOTH.map(|player| (player, player.to_string()));
    row(ui, "You play", |ui, _| choose(ui, "You play", &sides, &mut lobby.side));
    row(ui, "Time limits", |ui, _| {
        let effect = theme::note(if lobby.has_time_limits { TIME_LIMITS } else { "off" });
        ui.checkbox(&mut lobby.has_time_limits, effect)
            .accessible_name("Time limits");
    });
    lobby.form.show_more(
        ui,
        is_calm,
        Some(|ui: &mut Ui| drop(ui.checkbox(&mut lobby.coach, "For both players"))),
    );
}

fn text_row(ui: &mut Ui, label: &str, text: &mut String, hint: &str, longest: usize) -> egui::Response {
    row(ui, label, |ui, id| {
        let entry = text_line(ui, text).hint_text(hint).char_limit(longest);
        ui.add(entry.desired_width(ui.available_width())).labelled_by(id)
    })
}

fn show_joining(ui: &mut Ui, lobby: &mut Lobby, is_new: bool, actions: &mut Actions) {
    let was_picked = match &lobby.browser {
        Some(browser) => show_nearby(ui, &**browser, &mut lobby.invite),
        None if lobby.sockets.check_reach(Reach::ThisNetwork).is_err() => false,
        None => {
            let look = row(ui, "Nearby", |ui, _| ui.button("Look for games on this network"));
            actions.on(look, Action::Network(NetworkAction::Browse));
            false
        }
    };
    let hint = "Paste the invite or the link";
    let invite = text_row(ui, "Invite", &mut lobby.invite, hint, Invite::LONGEST_TEXT);
    if is_new {
        invite.request_focus();
    }
    if lobby.needs_code() {
        let hint = "What follows the / on the host's screen";
        let code = text_row(ui, "Code", &mut lobby.code, hint, Invite::LONGEST_TEXT);
        if was_picked {
            code.request_focus();
        }
    }
    let address = lobby
        .readings()
        .ok()
        .and_then(|readings| Some(readings.into_iter().next()?.address));
    if lobby.is_working() {
        let note = match &address {
            Some(Address::Internet(_, relay)) => format!(
                "Calling the host through the relay {}… If they are away for a while, this keeps trying.",
                relay.name()
            ),
            _ => "Calling the host…".into(),
        };
        show_note(ui, &note);
    } else if let Some(cause) = &lobby.problem {
        problem(ui, cause);
    } else if let Some(address) = &address {
        show_note(ui, &whom_a_call_contacts(address));
    }
    ui.add_space(8.0);
    let can_call = !lobby.invite.trim().is_empty() && !lobby.is_working();
    if let Some(visit) = show_play_or_watch(ui, "JOIN", can_call) {
        actions.add(Action::Network(NetworkAction::Call(visit)));
    }
}

fn whom_a_call_contacts(address: &Address) -> String {
    match address {
        Address::Local(place) => format!("JOIN or Watch contacts {place}, which then knows your IP address."),
        Address::Internet(_, relay) => format!(
            "JOIN or Watch contacts the relay {} and the host. Both can then learn your IP addresses.",
            relay.name()
        ),
    }
}

/// Lists the games on this network, and says whether one was picked.
fn show_nearby(ui: &mut Ui, browser: &dyn NearbyGames, invite: &mut String) -> bool {
    let games = browser.games();
    let mut was_picked = false;
    if games.is_empty() {
        row(ui, "Nearby", |ui, _| {
            ui.label(theme::muted("Looking… No game has answered yet."))
        });
    }
    for (index, game) in games.into_iter().enumerate() {
        let address = game.address.to_string();
        let name = if game.name.is_empty() { &address } else { &game.name };
        let field = game.field.map(|size| size.to_string()).unwrap_or_default();
        let entry = Button::new(name)
            .shortcut_text(field)
            .selected(*invite == address)
            .truncate();
        let label = if index == 0 { "Nearby" } else { "" };
        let button = row(ui, label, |ui, _| {
            ui.add(entry.min_size(vec2(ui.available_width(), 0.0)))
        });
        if button.on_hover_text(&address).clicked() {
            *invite = address;
            was_picked = true;
        }
    }
    was_picked
}
