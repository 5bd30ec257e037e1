//! Matches in the real window. What happened is read from the replay that it records.

use std::io::Write;
use std::process::Stdio;

use crate::desktop::{Desktop, MISSING, Running};

fn play_a_match(mut desktop: Desktop, arguments: &str) {
    desktop.launch(&format!("--seed 1 --cells 200 {arguments}"));
    desktop.go_to_placement();
    desktop.click_cell(4, 4);
    desktop.click_cell(4, 4);
    desktop.click_cell(43, 28);
    desktop.wait_for_entry("\ncell 43 28 ");
    desktop.fill_and_play();
    assert_eq!(
        desktop.log().matches("\ncell 4 4 ").count(),
        1,
        "clicks on a live cell cost nothing"
    );
    desktop.xdotool("key space keydown e keydown p keyup e keyup p key period period period");
    let result = desktop.finish();
    let presses: Vec<_> = result["presses"]
        .as_array()
        .unwrap()
        .iter()
        .map(|press| press.as_str().unwrap())
        .collect();
    let paused_at = desktop.reached() - 3;
    assert_eq!(
        presses,
        ["red", "blue"].map(|player| format!("{paused_at}:{player}:explode"))
    );
    assert!(result["outcome"].is_string());
}

#[test]
fn two_people_play_from_the_settings_to_a_result_at_any_scale_factor_and_on_either_engine() {
    play_a_match(Desktop::new(1), "--engine gpu");
    play_a_match(Desktop::new(2), "--engine cpu");
}

#[test]
fn a_match_is_played_under_wayland() {
    play_a_match(Desktop::wayland(), "");
}

#[test]
fn a_killed_match_is_offered_at_the_next_start_and_resumes() {
    let mut desktop = Desktop::new(1);
    desktop.launch("--seed 1 --preset large");
    desktop.go_to_placement();
    desktop.fill_and_play();
    desktop.xdotool("key w");
    desktop.wait_for_entry("red Gnarl");
    desktop.wait_for("progress", |desktop| desktop.reached() >= 10);
    desktop.game = None;
    let killed_at = desktop.reached();

    desktop.launch("");
    desktop.click("Resume");
    desktop.wait_for("the resumed match", |desktop| desktop.reached() > killed_at);
    assert_eq!(desktop.replays().len(), 1);
    assert!(desktop.finish()["presses"][0].as_str().unwrap().ends_with("red:gnarl"));
}

#[test]
#[cfg(debug_assertions)]
fn the_window_survives_the_loss_of_its_device_and_takes_keys_meanwhile() {
    let mut desktop = Desktop::new(1);
    desktop.launch("--seed 1 --preset large");
    desktop.go_to_placement();
    desktop.fill_and_play();
    desktop.wait_for("progress", |desktop| desktop.reached() > 0);
    desktop.xdotool("key ctrl+shift+F12 key w");
    desktop.wait_for("a new device", |desktop| {
        desktop.messages().matches("drawing with").count() == 2
    });
    let lost_at = desktop.reached();
    desktop.wait_for("play on the new device", |desktop| desktop.reached() > lost_at + 20);
    let result = desktop.finish();
    assert_eq!(result["reason"], "esc");
    assert!(result["presses"][0].as_str().unwrap().ends_with("red:gnarl"));
}

#[test]
fn a_pattern_is_pasted_as_a_stamp_and_the_field_is_copied_as_rle() {
    let mut desktop = Desktop::new(1);
    desktop.launch("");
    let copied = |desktop: &Desktop| {
        desktop
            .command("xclip", "-selection clipboard -out")
            .output()
            .unwrap()
            .stdout
    };
    let mut clipboard = desktop.command("xclip", "-selection clipboard -quiet");
    let mut owner = Running(
        clipboard
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect(MISSING),
    );
    owner
        .0
        .stdin
        .take()
        .unwrap()
        .write_all(b"```\nx = 3, y = 3\nbo$2bo$3o!\n```")
        .unwrap();
    desktop.wait_for("the clipboard", |desktop| !copied(desktop).is_empty());

    desktop.go_to_placement();
    desktop.xdotool("key ctrl+v");
    desktop.wait_for_screen("holding");
    desktop.click_cell(24, 16);
    desktop.wait_for_entry(" 3 3 .A$2.A$3A! ");
    desktop.xdotool("key ctrl+c");
    desktop.wait_for("the copy", |desktop| {
        copied(desktop).starts_with(b"#CXRLE Pos=-24,-16\nx = 48, y = 32, rule = LifeForTwo:T48,32\n")
    });
}

#[test]
fn an_unchanged_screen_presents_no_frame() {
    let mut desktop = Desktop::new(1);
    desktop.launch("--seed 1");
    desktop.go_to_placement();
    desktop.fill_and_play();
    desktop.xdotool("key space mousemove 3 300");
    desktop.wait_for_screen("playing");
    let count = |desktop: &Desktop, words: &str| desktop.messages().matches(words).count();
    // The pointer moves where nothing answers to it. Early rounds may still see the pause come up.
    desktop.wait_for("ten layouts with no frame", |desktop| {
        let [layouts, frames] = ["at rest", "presented a frame"].map(|words| count(desktop, words));
        desktop.wait_for("ten layouts", |desktop| {
            desktop.xdotool("mousemove 4 310 sleep 0.05 mousemove 3 300");
            count(desktop, "at rest") >= layouts + 10
        });
        count(desktop, "presented a frame") == frames
    });
    let frames = count(&desktop, "presented a frame");
    desktop.xdotool("key period");
    desktop.wait_for("a frame", |desktop| count(desktop, "presented a frame") > frames);
}
