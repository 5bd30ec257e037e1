//! The real window under Xvfb, played with xdotool. What happened is read from the replay that it records.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::{PROGRAM, json, program};

const MISSING: &str = "the window tests need xvfb, xdotool and xclip: run tests/run.sh";

/// Stops a process when a test ends, however it ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

struct Desktop {
    game: Option<Running>,
    _server: Running,
    display: String,
    home: tempfile::TempDir,
    scale: u32,
}

impl Desktop {
    fn new(scale: u32) -> Self {
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1600x1200x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(command.spawn().expect(MISSING));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            game: None,
            _server: server,
            display: format!(":{}", number.trim()),
            home: tempfile::tempdir().unwrap(),
            scale,
        }
    }

    fn command(&self, name: &str, arguments: &str) -> Command {
        let mut command = Command::new(name);
        command.args(arguments.split_whitespace()).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command
    }

    fn xdotool(&self, arguments: &str) {
        assert!(
            self.command("xdotool", arguments).stdout(Stdio::null()).status().expect(MISSING).success(),
            "{arguments}"
        );
    }

    /// Starts the game in a window of 800 × 600 points.
    fn launch(&mut self, arguments: &str) {
        let mut game = self.command(PROGRAM, arguments);
        game.env("LIFE_FOR_TWO_HOME", self.home.path()).env("WINIT_X11_SCALE_FACTOR", self.scale.to_string());
        self.game = Some(Running(game.spawn().unwrap()));
        let find = "search --onlyvisible --name ^Life.for.Two$";
        self.repeat_until("a window", "", |desktop| {
            desktop.command("xdotool", find).output().expect(MISSING).status.success()
        });
        self.xdotool(&format!(
            "{find} windowmove 0 0 windowsize --sync {} {} windowfocus --sync",
            800 * self.scale,
            600 * self.scale
        ));
    }

    fn click(&self, x: u32, y: u32) -> String {
        format!("mousemove {} {} click 1", x * self.scale, y * self.scale)
    }

    /// Input that comes too early is lost, so it is given again until it has its effect.
    fn repeat_until(&self, what: &str, input: &str, condition: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(90);
        while !condition(self) {
            assert!(Instant::now() < deadline, "never saw {what} in:\n{}", self.log());
            if !input.is_empty() {
                self.xdotool(input);
            }
            sleep(Duration::from_millis(400));
        }
    }

    fn until_logged(&self, entry: &str, input: &str) {
        self.repeat_until(entry, input, |desktop| desktop.log().contains(entry));
    }

    fn replays(&self) -> Vec<PathBuf> {
        self.home
            .path()
            .join("matches")
            .read_dir()
            .into_iter()
            .flatten()
            .map(|file| file.unwrap().path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "l42"))
            .collect()
    }

    fn log(&self) -> String {
        self.replays().iter().map(crate::read).collect()
    }

    fn reached(&self) -> u64 {
        self.log().lines().rev().find_map(|line| line.strip_prefix("at ")?.split(' ').next()?.parse().ok()).unwrap_or(0)
    }

    /// From the settings to a running match. The clicks are on "Fill the rest", and then on PLAY.
    fn fill_and_play(&self) {
        self.until_logged("\nfill ", &format!("key Return sleep 0.3 {}", self.click(735, 535)));
        self.until_logged("\nat 0 ", "key Return");
    }

    fn finish(&self) -> serde_json::Value {
        self.until_logged("\nend esc", "key Escape");
        json(program("replay").arg(&self.replays()[0]))
    }
}

#[test]
fn two_people_play_from_the_settings_to_a_result_at_any_scale_factor() {
    for scale in [1, 2] {
        let mut desktop = Desktop::new(scale);
        desktop.launch("--seed 1 --cells 200");
        // The field's cells are 13.5 points wide, and its centre is at (400, 277).
        desktop.until_logged("\ncell 4 4 ", &format!("key Return sleep 0.3 {}", desktop.click(137, 122)));
        desktop.until_logged("\ncell 43 28 ", &format!("{} {}", desktop.click(137, 122), desktop.click(663, 446)));
        desktop.fill_and_play();
        assert_eq!(desktop.log().matches("\ncell 4 4 ").count(), 1, "clicks on a live cell cost nothing");

        desktop.xdotool("key space keydown e keydown p keyup e keyup p");
        desktop.until_logged("blue Explode", "");
        desktop.repeat_until("steps", "key period", |desktop| desktop.reached() >= 3);
        let result = desktop.finish();
        let presses: Vec<_> =
            result["presses"].as_array().unwrap().iter().map(|press| press.as_str().unwrap()).collect();
        assert!(presses.len() == 2 && presses[0].replace("red", "blue") == presses[1], "{presses:?}");
        assert!(result["outcome"].is_string());
    }
}

#[test]
fn a_killed_match_is_offered_at_the_next_start_and_resumes() {
    let mut desktop = Desktop::new(1);
    desktop.launch("--seed 1 --preset large");
    desktop.fill_and_play();
    desktop.until_logged("red Gnarl", "key w");
    desktop.repeat_until("progress", "", |desktop| desktop.reached() >= 10);
    desktop.game = None;
    let killed_at = desktop.reached();

    desktop.launch("");
    desktop.repeat_until("the resumed match", &desktop.click(570, 143), |desktop| desktop.reached() > killed_at);
    assert_eq!(desktop.replays().len(), 1);
    assert!(desktop.finish()["presses"][0].as_str().unwrap().ends_with("red:gnarl"));
}

#[test]
#[cfg(debug_assertions)]
fn the_window_survives_the_loss_of_its_device() {
    let mut desktop = Desktop::new(1);
    desktop.launch("--seed 1 --preset large");
    desktop.fill_and_play();
    desktop.repeat_until("progress", "", |desktop| desktop.reached() > 0);
    desktop.xdotool("key ctrl+shift+F12 sleep 1");
    let lost_at = desktop.reached();
    desktop.repeat_until("play on a new device", "", |desktop| desktop.reached() > lost_at + 20);
    assert_eq!(desktop.finish()["reason"], "esc");
}

#[test]
fn a_pattern_is_pasted_as_a_stamp_and_the_field_is_copied_as_rle() {
    let mut desktop = Desktop::new(1);
    desktop.launch("");
    let mut clipboard = desktop.command("xclip", "-selection clipboard -quiet");
    let mut owner = Running(clipboard.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().expect(MISSING));
    owner.0.stdin.take().unwrap().write_all(b"```\nx = 3, y = 3\nbo$2bo$3o!\n```").unwrap();
    desktop.until_logged("\ncell ", &format!("key Return sleep 0.3 {}", desktop.click(137, 122)));
    desktop.until_logged(
        " 3 3 .A$2.A$3A! ",
        &format!("key ctrl+v sleep 0.5 {} sleep 0.2 key ctrl+z", desktop.click(407, 284)),
    );

    let copied = |desktop: &Desktop| desktop.command("xclip", "-selection clipboard -out").output().unwrap().stdout;
    desktop.repeat_until("the copy", "key ctrl+c", |desktop| {
        copied(desktop).starts_with(b"#CXRLE Pos=-24,-16\nx = 48, y = 32, rule = LifeForTwo:T48,32\n")
    });
}
