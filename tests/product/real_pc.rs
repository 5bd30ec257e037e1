//! The real window on a computer where things go wrong.

use std::fs;

use crate::desktop::Desktop;
use crate::faulty_driver::FaultyDriver;

fn desktop_with(faults: &[&str]) -> (Desktop, FaultyDriver) {
    let (mut desktop, driver) = (Desktop::new(1), FaultyDriver::with(faults));
    desktop.variables = driver.variables();
    (desktop, driver)
}

impl Desktop {
    /// The adapter that the window took last.
    fn adapter(&self) -> String {
        self.messages()
            .lines()
            .rev()
            .find_map(|line| line.split_once("drawing with "))
            .unwrap()
            .1
            .to_owned()
    }

    fn wait_for_message(&self, text: &str) {
        self.wait_for(text, |desktop| desktop.messages().contains(text));
    }
}

#[test]
fn the_first_start_survives_a_driver_that_crashes_and_offers_to_try_it_again() {
    let (mut desktop, driver) = desktop_with(&["crash-on-load", "hardware"]);
    desktop.launch("");
    assert!(desktop.adapter().contains("Gl"));
    let loads = driver.loads();
    desktop.launch("");
    assert!(
        desktop
            .messages()
            .contains("notice: Vulkan is passed over, because its driver crashed while loading")
    );
    assert_eq!(driver.loads(), loads);

    driver.mend("crash-on-load");
    desktop.click("Try it again");
    desktop.wait_for("Vulkan", |desktop| desktop.adapter().starts_with("Faulty"));
    desktop.launch("");
    assert!(desktop.adapter().starts_with("Faulty") && !desktop.messages().contains("passed over"));
}

#[test]
fn the_first_start_survives_a_hang_a_crash_at_the_first_frame_and_wrong_cells() {
    for (fault, notice) in [
        (
            "hang-on-load",
            "Vulkan is passed over, because its driver hung while loading",
        ),
        (
            "crash-on-present",
            "Vulkan is passed over, because its driver crashed while drawing",
        ),
        ("wrong-cells", "Faulty on Vulkan computes wrong cells"),
    ] {
        let (mut desktop, _driver) = desktop_with(&[fault, "hardware"]);
        desktop.launch("");
        assert!(
            desktop.adapter().contains("Gl") && desktop.messages().contains(notice),
            "{}",
            desktop.messages()
        );
    }
}

#[test]
fn a_driver_that_used_to_work_costs_one_start_and_two_windows_at_once_cost_nothing() {
    let (mut desktop, driver) = desktop_with(&["hardware"]);
    let other_window = desktop.start("", "other stderr");
    desktop.launch("");
    desktop.wait_for("the other window", |desktop| {
        crate::read(desktop.home().join("other stderr")).contains("at rest")
    });
    drop(other_window);
    desktop.launch("");
    assert!(desktop.adapter().starts_with("Faulty") && !desktop.messages().contains("probing"));

    driver.add("crash-on-device", "");
    assert_eq!(desktop.start("", "other stderr").0.wait().unwrap().code(), None);
    desktop.launch("");
    assert!(desktop.adapter().contains("Gl") && desktop.messages().contains("crashed while opening a device"));
}

#[test]
#[cfg(debug_assertions)]
fn a_match_waits_on_either_engine_while_the_driver_resets() {
    for engine in ["gpu", "cpu"] {
        let (mut desktop, driver) = desktop_with(&["hardware"]);
        desktop.launch(&format!("--seed 1 --preset large --engine {engine}"));
        desktop.go_to_placement();
        desktop.fill_and_play();
        desktop.wait_for("progress", |desktop| desktop.reached() > 0);
        driver.add("no-device", "");
        desktop.xdotool("key ctrl+shift+F12");
        let wait_for_tries = |tries| {
            desktop.wait_for("another try", |desktop| {
                desktop.messages().matches("no new device yet").count() >= tries
            })
        };
        wait_for_tries(2);
        let lost_at = desktop.reached();
        wait_for_tries(5);
        assert_eq!(desktop.reached(), lost_at);
        driver.mend("no-device");
        desktop.wait_for("more play", |desktop| desktop.reached() > lost_at);
        assert!(desktop.adapter().starts_with("Faulty"));
        assert_eq!(desktop.finish()["reason"], "esc");
    }
}

#[test]
fn a_budget_that_shrinks_does_not_stop_a_match() {
    let (mut desktop, driver) = desktop_with(&[]);
    driver.add("budget", "2000");
    // The field is large enough for the budget to be asked about.
    desktop.launch("--engine gpu --size 2560x2048 --cells 20000 --speed 30 --seed 1");
    desktop.go_to_placement();
    desktop.fill_and_play();
    driver.add("budget", "1");
    let then = desktop.reached();
    desktop.wait_for("more generations", |desktop| desktop.reached() > then + 60);
    let messages = desktop.messages();
    assert_eq!(messages.matches("drawing with ").count(), 1, "{messages}");
}

#[test]
fn a_preset_shrinks_to_the_graphics_memory_and_a_typed_size_is_refused() {
    for limit in ["budget", "memory"] {
        let (mut desktop, driver) = desktop_with(&[]);
        driver.add(limit, "128");
        desktop.launch("--engine gpu --preset huge");
        desktop.wait_for_message("a field of 16,384 × 16,384, so it has shrunk to");
        desktop.go_to_placement();
        desktop.click_field([0.5, 0.5]);
        desktop.wait_for_entry("\nsow ");
        let log = desktop.log();
        let side: u32 = log
            .split_once("field ")
            .unwrap()
            .1
            .split_once('x')
            .unwrap()
            .0
            .parse()
            .unwrap();
        assert!((4096..12_288).contains(&side), "{side} under a {limit}");

        desktop.launch_to("--engine gpu --size 20000x10000", "too large");
    }
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_leaves_a_report_without_the_code_and_the_next_start_points_to_it() {
    const CODE: &str = "very-secret-code";
    let mut desktop = Desktop::new(1);
    desktop.launch_to(&format!("host --listen 127.0.0.1:0 --code {CODE}"), "apart");
    desktop.xdotool("key ctrl+shift+F9");
    desktop.game.take().unwrap().0.wait().unwrap();
    assert!(
        desktop
            .messages()
            .lines()
            .any(|line| line.starts_with("asked for") && line.contains(CODE))
    );
    let report = crate::read(desktop.home().join("panic.txt"));
    assert!(
        report.contains("src/shell/desktop/window.rs") && !report.contains(CODE),
        "{report}"
    );

    let mut points_to_it = || {
        desktop.launch("");
        desktop.messages().contains("left a report in")
    };
    assert_eq!([points_to_it(), points_to_it()], [true, false]);
}

#[test]
fn an_ordinary_kill_saves_the_match_as_far_as_it_got_and_the_window_comes_back_where_it_was() {
    let mut desktop = Desktop::new(1);
    desktop.launch("--seed 1 --cells 200");
    desktop.go_to_placement();
    desktop.fill_and_play();
    desktop.wait_for_message("keeping the screensaver away");
    desktop.xdotool("getwindowfocus windowmove --sync 130 70 windowsize --sync 900 650");
    desktop.wait_for("its place", |desktop| {
        fs::read_to_string(desktop.home().join("window.json")).is_ok_and(|text| text.contains("[900.0,650.0]"))
    });
    let mut game = desktop.game.take().unwrap();
    desktop.command("kill", &game.0.id().to_string()).status().unwrap();
    assert!(game.0.wait().unwrap().success());
    assert_eq!(
        crate::json(crate::program("replay").arg(&desktop.replays()[0]))["generation"],
        desktop.reached()
    );

    let _game = desktop.start("", "stderr");
    desktop.wait_for_message("at rest in [900, 650]");
    let place = desktop
        .command(
            "xdotool",
            "search --onlyvisible --name ^Life.for.Two$ getwindowgeometry",
        )
        .output();
    assert!(
        String::from_utf8(place.unwrap().stdout)
            .unwrap()
            .contains("Position: 130,70")
    );
}

#[test]
fn a_kill_that_loses_a_drawing_says_so_and_fails() {
    let mut desktop = Desktop::new(1);
    fs::write(desktop.home().join("sandbox"), "It stands in the folder's way.").unwrap();
    desktop.launch("");
    desktop.click("Sandbox");
    desktop.wait_for_screen("sandbox");
    desktop.click_field([0.5, 0.5]);
    desktop.wait_for_message("Save as RLE…");
    let mut game = desktop.game.take().unwrap();
    desktop.command("kill", &game.0.id().to_string()).status().unwrap();
    assert_eq!(game.0.wait().unwrap().code(), Some(1));
    assert!(
        desktop
            .messages()
            .contains("notice: the work in the sandbox could not be saved: ")
    );
}
