//! Two windows that play each other under one fake clock, on a fake network.

use super::harness::{Game, World};
use crate::game::Preset;
use crate::life::Player;
use crate::platform::fake::FakeMachine;
use crate::play::LinkState;

#[test]
fn two_windows_meet_play_agree_on_a_count_and_start_a_rematch() {
    let world = World::default();
    let [mut host, mut guest] =
        [(); 2].map(|()| Game::on(Preset::Classic, world.clone(), FakeMachine::platform_on_disk));
    host.click("Play over the network");
    host.click("You play: BLUE");
    host.click("HOST");
    host.see("Waiting for your guest");
    let invite = host.view().link.clone().unwrap().invite.unwrap();

    guest.click("Play over the network");
    guest.click("Network: Join a game");
    guest.fill_in("Invite", &invite.address.to_string());
    guest.fill_in("Code", "not the code");
    guest.click("JOIN");
    guest.see("Wrong code");
    guest.fill_in("Invite", &format!("/{}", invite.code));
    guest.click("JOIN");
    guest.see("2:00");
    guest.click("ACCEPT");
    guest.see("Your turn");
    guest.wait_until("the host", |game| {
        game.view().link.as_ref().unwrap().state == LinkState::Together
    });

    for (button, proposal) in [
        ("Fill the rest", "RED wants to fill the rest"),
        ("PLAY", "RED is ready"),
    ] {
        guest.click(button);
        host.see(proposal);
        host.click(button);
        guest.wait_until("agreement", |game| {
            game.view().link.as_ref().unwrap().own_proposals.is_empty()
        });
    }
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
    for game in [&mut host, &mut guest] {
        game.see("Both agreed to a count");
        game.wait_until("the last word", |game| game.view().link.as_ref().unwrap().is_settled);
    }
    guest.click("Same opening");
    host.see("RED wants a rematch from the same opening");
    host.click("REMATCH");
    guest.see("RED fires with");

    drop(host);
    guest.see("BLUE has left");
}
