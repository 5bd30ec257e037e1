//! Two windows that play each other under one fake clock, on a fake network.

use egui_kittest::kittest::Queryable;

use super::harness::{Game, World};
use crate::game::Preset;
use crate::life::Player;
use crate::platform::fake::FakeMachine;
use crate::play::{LinkState, LinkView};
use crate::ui::action::Action;

impl Game {
    fn link(&mut self) -> LinkView {
        self.view().link.clone().unwrap()
    }
}

fn two_windows() -> [Game; 2] {
    let world = World::default();
    [(); 2].map(|()| Game::on(Preset::Classic, world.clone(), FakeMachine::platform_on_disk))
}

/// Ada hosts on the internet, and Zoë joins by pasting the link. Gives that link.
fn meet_by_link(host: &mut Game, guest: &mut Game, is_in_turns: bool) -> String {
    host.gui().preferences.links.site = "https://example.org/game/".into();
    host.click("Play over the network");
    host.click("Reach: The internet");
    host.see("HOST contacts iroh's public relays");
    host.fill_in("Your name", "Ada");
    if is_in_turns {
        // The settings behind the dialog have such a box too.
        let boxes = host.harness.get_all_by_label("Play in turns");
        boxes.last().unwrap().click_accesskit();
        host.settle();
    }
    host.click("HOST");
    host.see("The link as a QR code");
    let invite = host.link().invitation.unwrap().invite;
    let link = format!("https://example.org/game/{}", invite.fragment());
    host.see(&link);

    guest.paste(&format!("Come and play: <{link}>"));
    guest.see("JOIN or Watch contacts the relay relay.example and the host");
    (0..100).for_each(|_| guest.step());
    assert!(guest.harness.query_by_label_contains("Ada's game").is_none());
    guest.click("JOIN");
    guest.see("Ada's game at the relay relay.example");
    guest.fill_in("Your name", "Zoë");
    assert_eq!(host.calls.get(), 0);
    guest.click("ACCEPT");
    host.wait_until("a call for attention", |game| game.calls.get() == 1);
    link
}

/// The player who is called `name` asks to fill the rest and to play, and the other agrees.
fn begin(asker: &mut Game, name: &str, other: &mut Game) {
    for (button, proposal) in [("Fill the rest", "wants to fill the rest"), ("PLAY", "is ready")] {
        asker.click(button);
        other.see(&format!("{name} {proposal}"));
        other.click(button);
        asker.wait_until("agreement", |game| game.link().own_proposals.is_empty());
    }
}

#[test]
fn friends_meet_by_a_link_talk_and_play_a_turn() {
    let [mut host, mut guest] = two_windows();
    meet_by_link(&mut host, &mut guest, true);
    assert_eq!(guest.gui().preferences.network.name, "Zoë");
    guest.click("Say");
    guest.click("Good luck");
    host.see("Zoë: Good luck");
    host.click("Say");
    host.click("Mute my rival");
    assert!(host.harness.query_by_label("Zoë: Good luck").is_none());

    begin(&mut host, "Ada", &mut guest);
    guest.see("Choose a card.");
    guest.key("KeyW");
    guest.see("You have chosen Gnarl. Waiting for Ada");
    host.see("Zoë has chosen");
    host.click("RED Pass");
    host.see("Zoë fired Gnarl");
}

#[test]
fn a_guest_who_leaves_is_asked_and_gets_the_seat_back_by_the_invite_to_play_on() {
    let [mut host, mut guest] = two_windows();
    let link = meet_by_link(&mut host, &mut guest, false);
    begin(&mut host, "Ada", &mut guest);
    guest.wait_for_generation(2);
    guest.click("Menu");
    guest.click("Leave for the settings");
    guest.click("Leave now");
    host.see("Zoë has left");
    host.see("Stop waiting in 0:30");
    host.click("Stop waiting");
    host.see("when Ada stopped waiting. It scores nothing.");

    guest.paste(&link);
    guest.click("JOIN");
    for game in [&mut guest, &mut host] {
        game.see("Score: Ada 0 – 0 Zoë");
        game.see("Unconfirmed: ");
        game.see(" in 1");
        game.wait_until("the last word", |game| game.link().is_settled);
    }
    guest.click("PLAY ON");
    host.see("Zoë wants to play on");
    host.key("Enter");
    guest.see("Starting in");
}

#[test]
fn two_windows_meet_play_agree_on_a_count_and_start_a_rematch() {
    let [mut host, mut guest] = two_windows();
    host.click("Play over the network");
    host.click("You play: BLUE");
    host.click("HOST");
    host.see("Waiting for your guest");
    let invite = host.link().invitation.unwrap().invite;

    guest.click("Play over the network");
    guest.click("Network: Join a game");
    guest.fill_in("Invite", &invite.address.to_string());
    guest.fill_in("Code", "not the code");
    guest.click("JOIN");
    guest.see("Wrong code");
    host.see("Somebody called with a wrong code");
    guest.fill_in("Invite", &format!("/{}", invite.code));
    guest.click("JOIN");
    guest.see("2:00");
    guest.click("ACCEPT");
    guest.see("Your turn");
    guest.wait_until("the host", |game| game.link().state == LinkState::Together);

    begin(&mut guest, "RED", &mut host);
    // RED's key is the host's too, and Help holds nothing up.
    host.see("Starting in");
    host.keys(&["F1", "KeyE"]);
    guest.wait_until("the press", |game| {
        game.view().active(Player::Blue).is_some() && game.view().generation > 0
    });
    host.key("F1");

    guest.key("Escape");
    guest.click("Offer a count");
    host.see("RED offers a count");
    host.key("Escape");
    guest.wait_until("a refusal", |game| {
        game.link().offer.is_none() && game.view().is_running()
    });
    guest.key("Escape");
    guest.click("Offer a count");
    host.see("RED offers a count");
    host.key("Enter");
    for game in [&mut host, &mut guest] {
        game.see("Both agreed to a count");
        game.wait_until("the last word", |game| game.link().is_settled);
    }
    guest.click("Same opening");
    host.see("RED wants a rematch from the same opening");
    host.click("Same opening");
    guest.see("RED fires with");

    drop(host);
    guest.see("BLUE has left");
}

#[test]
fn the_host_proposes_reinforcements_the_guest_drops_and_closing_the_window_asks() {
    let [mut host, mut guest] = two_windows();
    meet_by_link(&mut host, &mut guest, false);
    begin(&mut host, "Ada", &mut guest);
    guest.wait_for_generation(2);
    guest.key("Escape");
    guest.click("Resign");
    host.see("Score: Ada 1 – 0 Zoë");
    host.wait_until("the last word", |game| game.link().is_settled);
    assert!(!host.may_close());
    host.see("The game ends for both");
    host.key("Escape");

    host.click("Settings");
    host.click("Reinforcements");
    host.click("Preset: Classic");
    host.click("Clock: 1 min");
    host.click("PROPOSE");
    guest.see("Ada proposes other settings");
    guest.click("ACCEPT");
    begin(&mut host, "Ada", &mut guest);
    guest.see("BLUE Drop 5");
    guest.click_field();
    host.wait_until("the mark", |game| game.marked() == [(Player::Blue, 5)]);
}

#[test]
fn a_guest_keeps_calling_while_the_host_is_away() {
    let [mut host, mut guest] = two_windows();
    let link = meet_by_link(&mut host, &mut guest, false);
    begin(&mut host, "Ada", &mut guest);
    host.wait_for_generation(2);
    for game in [&mut guest, &mut host] {
        game.gui().apply(Action::LeaveRival);
        game.see("Resume");
    }
    guest.paste(&link);
    guest.click("JOIN");
    (0..2500).for_each(|_| guest.step());
    guest.see("this keeps trying");
    host.click("Resume");
    guest.see("Starting in");
}

/// Gives so many windows, of which the first hosts on the internet, and its invite.
fn windows_with_a_host<const N: usize>() -> ([Game; N], String) {
    let world = World::default();
    let mut games = [(); N].map(|()| Game::on(Preset::Classic, world.clone(), FakeMachine::platform_on_disk));
    for label in ["Play over the network", "Reach: The internet", "HOST"] {
        games[0].click(label);
    }
    games[0].see("Waiting for your guest");
    let invite = games[0].link().invitation.unwrap().invite.to_string();
    (games, invite)
}

#[test]
fn everybody_comes_back_to_where_they_were_when_their_program_starts_again() {
    let ([host, mut guest, mut spectator], invite) = windows_with_a_host();
    guest.paste(&invite);
    let mut guest = guest.restart();
    guest.click("JOIN");
    guest.see("ACCEPT");
    let mut guest = guest.restart();
    guest.see("ACCEPT");
    let mut host = host.restart();
    host.see(&invite);
    guest.click("ACCEPT");
    spectator.paste(&invite);
    spectator.click("Watch");
    spectator.click("WATCH");
    host.see("Your turn");
    begin(&mut host, "RED", &mut guest);
    guest.wait_for_generation(2);
    let mut games = [host, guest, spectator].map(Game::restart);
    for game in &mut games {
        game.wait_until("the match", |game| game.gui().screen.as_match().is_some());
    }
    for game in &mut games {
        game.wait_until("play", |game| game.view().generation > 3);
    }
}

#[test]
fn the_second_of_two_guests_who_accept_is_offered_to_watch() {
    let ([mut host, mut first, mut second], invite) = windows_with_a_host();
    for guest in [&mut first, &mut second] {
        guest.paste(&invite);
        guest.click("JOIN");
        guest.see("ACCEPT");
    }
    first.click("ACCEPT");
    host.see("Your turn");
    second.click("ACCEPT");
    second.see("The game is full: it has its two players, but you can watch");
    assert!(second.harness.query_by_label_contains("saved in").is_none());
    second.wait_until("no empty match among the recent ones", |game| {
        game.folder.path().read_dir().unwrap().count() == 0
    });
    second.click("Watch");
    second.click("WATCH");
    host.wait_until("the spectator", |game| game.link().spectators == 1);
}

#[test]
fn a_host_is_told_for_as_long_as_its_relay_cannot_be_reached() {
    const WARNING: &str = "The relay cannot be reached";
    let ([mut host], _) = windows_with_a_host();
    host.network().report_relay(false);
    host.see(WARNING);
    host.network().report_relay(true);
    host.wait_until("no warning", |game| {
        game.harness.query_by_label_contains(WARNING).is_none()
    });
}

#[test]
fn every_screen_of_a_match_over_the_network_fits_a_phone() {
    for (size, is_touch) in super::narrow::WINDOWS {
        let ([mut host, mut guest], invite) = windows_with_a_host();
        for game in [&mut host, &mut guest] {
            game.use_window(size, is_touch);
        }
        host.assert_fits("the invite");
        guest.paste(&invite);
        guest.click("JOIN");
        guest.see("ACCEPT");
        guest.assert_fits("the offer");
        guest.click("ACCEPT");
        host.see("Your turn");
        host.assert_fits("placing");
        begin(&mut host, "RED", &mut guest);
        host.wait_for_generation(2);
        host.assert_fits("play");
        host.click("Say");
        host.assert_fits("the remarks");
        host.click("Good luck");
        guest.gui().apply(Action::LeaveRival);
        host.see("BLUE has left");
        host.assert_fits("the wait");
    }
}
