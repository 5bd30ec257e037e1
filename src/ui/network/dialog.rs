//! Hosting a game, and joining one.

use egui::{Button, TextEdit, Ui, vec2};

use super::lobby::{Lobby, Offer, Page};
use crate::game::{PowerUps, Settings};
use crate::life::Player;
use crate::net::{NearbyGames, Terms, Visit};
use crate::text::with_commas;
use crate::ui::action::{Action, Actions, NetworkAction};
use crate::ui::theme;
use crate::ui::widgets::{has_entered, main_button, problem, row, segments};

const BUTTON_HEIGHT: f32 = 40.0;

pub fn show_lobby(ui: &mut Ui, lobby: &mut Lobby, is_calm: bool, actions: &mut Actions) {
    if let Some(offer) = &lobby.offer {
        return show_offer(ui, offer, actions);
    }
    let pages = [(Page::Host, "Host a game".into()), (Page::Join, "Join a game".into())];
    let turned_to = segments(ui, "Network", &pages, |page| page == lobby.page);
    if let Some(page) = turned_to {
        lobby.page = page;
        lobby.problem = None;
    }
    ui.add_space(6.0);
    match lobby.page {
        Page::Host => show_hosting(ui, lobby, is_calm, actions),
        Page::Join => show_joining(ui, lobby, turned_to.is_some(), actions),
    }
}

fn is_chosen(ui: &mut Ui, text: &str, width: f32, is_enabled: bool) -> bool {
    let button = ui
        .add_enabled_ui(is_enabled, |ui| main_button(ui, text, vec2(width, BUTTON_HEIGHT)))
        .inner;
    button.clicked() || (is_enabled && has_entered(ui))
}

fn show_hosting(ui: &mut Ui, lobby: &mut Lobby, is_calm: bool, actions: &mut Actions) {
    lobby.form.show_field(ui);
    lobby.form.show_clock(ui);
    let sides = Player::BOTH.map(|player| (player, player.to_string()));
    let side = row(ui, "You play", |ui, _| {
        segments(ui, "You play", &sides, |side| side == lobby.side)
    });
    lobby.side = side.unwrap_or(lobby.side);
    lobby.form.show_more(ui, is_calm, |ui| {
        ui.checkbox(&mut lobby.coach, "For both players");
    });
    if let Some(cause) = &lobby.problem {
        problem(ui, cause);
    }
    ui.add_space(8.0);
    if is_chosen(ui, "HOST", ui.available_width(), lobby.form.settings().is_some()) {
        actions.add(Action::Network(NetworkAction::Host));
    }
}

fn text_row(ui: &mut Ui, label: &str, text: &mut String, hint: &str) -> egui::Response {
    row(ui, label, |ui, id| {
        let entry = TextEdit::singleline(text)
            .hint_text(hint)
            .margin(vec2(8.0, 5.0))
            .char_limit(400);
        ui.add(entry.desired_width(ui.available_width())).labelled_by(id)
    })
}

fn show_joining(ui: &mut Ui, lobby: &mut Lobby, is_new: bool, actions: &mut Actions) {
    let was_picked = match &lobby.browser {
        Some(browser) => show_nearby(ui, &**browser, &mut lobby.invite),
        None => {
            let look = row(ui, "Nearby", |ui, _| ui.button("Look for games on this network"));
            actions.on(look, Action::Network(NetworkAction::Browse));
            false
        }
    };
    let invite = text_row(ui, "Invite", &mut lobby.invite, "Paste it here, or pick a game above");
    if is_new {
        invite.request_focus();
    }
    if lobby.needs_code() {
        let code = text_row(ui, "Code", &mut lobby.code, "What follows the / on the host's screen");
        if was_picked {
            code.request_focus();
        }
    }
    if lobby.is_calling() {
        ui.label(theme::muted("Calling the host…").size(theme::SMALL));
    } else if let Some(cause) = &lobby.problem {
        problem(ui, cause);
    }
    ui.add_space(8.0);
    let can_call = !lobby.invite.trim().is_empty() && !lobby.is_calling();
    ui.horizontal(|ui| {
        if is_chosen(ui, "JOIN", ui.available_width() - 128.0, can_call) {
            actions.add(Action::Network(NetworkAction::Call(Visit::Play)));
        }
        let watch = ui.add_enabled(can_call, Button::new("Watch").min_size(vec2(120.0, BUTTON_HEIGHT)));
        actions.on(watch, Action::Network(NetworkAction::Call(Visit::Watch)));
    });
}

/// Says whether a game was picked.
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
        let name = if game.name.is_empty() {
            address.clone()
        } else {
            game.name
        };
        let field = game.field.map(|size| size.to_string()).unwrap_or_default();
        let entry = Button::new(name)
            .shortcut_text(field)
            .selected(*invite == address)
            .truncate();
        let label = if index == 0 { "Nearby" } else { "" };
        if row(ui, label, |ui, _| {
            ui.add(entry.min_size(vec2(ui.available_width(), 0.0)))
        })
        .on_hover_text(&address)
        .clicked()
        {
            *invite = address;
            was_picked = true;
        }
    }
    was_picked
}

fn show_offer(ui: &mut Ui, Offer { invite, terms, visit }: &Offer, actions: &mut Actions) {
    let Terms {
        settings,
        host_side,
        coach,
        ..
    } = terms;
    ui.label(theme::muted(format!("The game at {}:", invite.address)));
    ui.spacing_mut().item_spacing.y = 0.0;
    if *visit == Visit::Play {
        let side = host_side.rival();
        row(ui, "You play", |ui, _| {
            ui.label(theme::strong(side.to_string(), theme::BODY).color(theme::colour(side)))
        });
    }
    for (label, value) in describe(ui.ctx(), settings, *coach) {
        row(ui, label, |ui, _| ui.add(egui::Label::new(value).wrap()));
    }
    ui.add_space(10.0);
    if is_chosen(
        ui,
        if *visit == Visit::Play { "ACCEPT" } else { "WATCH" },
        ui.available_width(),
        true,
    ) {
        actions.add(Action::Network(NetworkAction::Accept));
    }
}

fn describe(ctx: &egui::Context, settings: &Settings, coach: bool) -> [(&'static str, String); 6] {
    let edges = if settings.shape.edges.wraps() {
        "opposite edges meet"
    } else {
        "the edges are walls"
    };
    let sandbox = if settings.sandbox { ", as a sandbox" } else { "" };
    let house_rules = settings.power_ups.list().iter().map(|power_up| {
        let name = theme::name_of(ctx, power_up);
        format!(
            "{name}: {}, lasts {}, cools for {}",
            power_up.rule, power_up.duration, power_up.cooldown
        )
    });
    let is_standard = settings.power_ups == PowerUps::default();
    [
        ("Field", format!("{}, {edges}{sandbox}", settings.shape.size)),
        (
            "Starting Cells",
            format!("{} for each player", with_commas(settings.starting_cells)),
        ),
        (
            "Speed",
            settings.speed.map(|speed| speed.to_string()).unwrap_or_default(),
        ),
        (
            "Clock",
            settings.limit.map_or("Off".into(), |limit| settings.moment(limit)),
        ),
        (
            "Power-ups",
            if is_standard {
                "The usual three".into()
            } else {
                house_rules.collect::<Vec<_>>().join("\n")
            },
        ),
        ("Coach", if coach { "For both players" } else { "Off" }.into()),
    ]
}
