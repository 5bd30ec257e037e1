//! The real window under Xvfb, played with xdotool. Each input is given once, when the screen is ready for it.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::{PROGRAM, json, program};

pub const MISSING: &str = "the window tests need xvfb, weston, xdotool and xclip: run tests/run.sh";

/// Stops a process when a test ends, however it ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

pub struct Desktop {
    pub game: Option<Running>,
    /// More of the game's environment.
    pub variables: Vec<(&'static str, OsString)>,
    compositor: Option<Running>,
    _server: Running,
    display: String,
    home: tempfile::TempDir,
    scale: u32,
}

impl Desktop {
    pub fn new(scale: u32) -> Self {
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1600x1200x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(command.spawn().expect(MISSING));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            game: None,
            variables: Vec::new(),
            compositor: None,
            _server: server,
            display: format!(":{}", number.trim()),
            home: tempfile::tempdir().unwrap(),
            scale,
        }
    }

    pub fn command(&self, name: &str, arguments: &str) -> Command {
        let mut command = Command::new(name);
        command
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn xdotool(&self, arguments: &str) {
        assert!(
            self.command("xdotool", arguments)
                .stdout(Stdio::null())
                .status()
                .expect(MISSING)
                .success(),
            "{arguments}"
        );
    }

    /// A Wayland desktop of 800 × 600 inside the X server, on which the game fills the screen.
    pub fn wayland() -> Self {
        let mut desktop = Self::new(1);
        let arguments = "--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --socket=game --no-config --width=800 --height=600";
        let mut weston = desktop.command("weston", arguments);
        weston.env("XDG_RUNTIME_DIR", desktop.home.path()).stderr(Stdio::null());
        desktop.compositor = Some(Running(weston.spawn().expect(MISSING)));
        desktop.wait_for("the compositor", |desktop| desktop.home.path().join("game").exists());
        desktop
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Starts the game, with its messages going to a file of that name in its home.
    pub fn start(&self, arguments: &str, messages: &str) -> Running {
        let mut game = self.command(PROGRAM, arguments);
        game.env("LIFE_FOR_TWO_HOME", self.home.path())
            .env("WINIT_X11_SCALE_FACTOR", self.scale.to_string());
        game.env("RUST_LOG", "life_for_two=debug,layout=debug")
            .envs(self.variables.clone());
        game.stderr(std::fs::File::create(self.home.path().join(messages)).unwrap());
        if self.compositor.is_some() {
            game.env_remove("DISPLAY")
                .env("WAYLAND_DISPLAY", "game")
                .env("XDG_RUNTIME_DIR", self.home.path());
        }
        Running(game.spawn().unwrap())
    }

    /// Starts the game in a window of 800 × 600 points, in the place of an earlier one, and waits for the settings.
    pub fn launch(&mut self, arguments: &str) {
        self.launch_to(arguments, "settings");
    }

    pub fn launch_to(&mut self, arguments: &str, screen: &str) {
        self.game = None;
        let game = self.start(arguments, "stderr");
        let find = &match self.compositor {
            Some(_) => "search --onlyvisible --class weston".into(),
            None => format!("search --all --onlyvisible --pid {} --name ^Life.for.Two$", game.0.id()),
        };
        self.game = Some(game);
        self.wait_for("a window", |desktop| {
            desktop
                .command("xdotool", find)
                .output()
                .expect(MISSING)
                .status
                .success()
        });
        let [width, height] = self.pixels();
        self.xdotool(&format!(
            "{find} windowmove 0 0 windowsize {width} {height} windowfocus --sync"
        ));
        self.wait_for_screen(screen);
    }

    fn pixels(&self) -> [u32; 2] {
        [800, 600].map(|points| points * self.scale)
    }

    /// Gives the numbers that follow these words in the latest line of the game's log that has them.
    fn logged_numbers(&self, words: &str) -> Vec<f64> {
        self.wait_for(words, |desktop| desktop.messages().contains(words));
        let messages = self.messages();
        let whole_lines = messages.rsplit_once('\n').unwrap().0;
        let numbers = whole_lines.rsplit_once(words).unwrap().1.lines().next().unwrap();
        numbers
            .split_whitespace()
            .map(|number| number.parse().unwrap())
            .collect()
    }

    pub fn click(&self, label: &str) {
        let centre = self.logged_numbers(&format!("{label:?} is at"));
        self.xdotool(&format!("mousemove {} {} click 1", centre[0], centre[1]));
    }

    /// Clicks the field at these shares of its width and its height.
    pub fn click_field(&self, shares: [f64; 2]) {
        let corners = self.logged_numbers("the cells cover");
        let [x, y] = [0, 1].map(|axis| corners[axis] + shares[axis] * (corners[axis + 2] - corners[axis]));
        self.xdotool(&format!("mousemove {x:.0} {y:.0} click 1"));
    }

    /// Clicks a cell of the classic field.
    pub fn click_cell(&self, x: u32, y: u32) {
        self.click_field([(f64::from(x) + 0.5) / 48.0, (f64::from(y) + 0.5) / 32.0]);
    }

    pub fn wait_for(&self, what: &str, condition: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(90);
        while !condition(self) {
            assert!(
                Instant::now() < deadline,
                "never saw {what} in:\n{}\n{}",
                self.log(),
                self.messages().lines().last().unwrap_or_default()
            );
            sleep(Duration::from_millis(50));
        }
    }

    pub fn messages(&self) -> String {
        std::fs::read_to_string(self.home.path().join("stderr")).unwrap_or_default()
    }

    pub fn wait_for_screen(&self, name: &str) {
        let ending = format!("{:?}: {name}", self.pixels());
        self.wait_for(name, |desktop| {
            desktop
                .messages()
                .lines()
                .rfind(|line| line.contains("at rest"))
                .is_some_and(|line| line.ends_with(&ending))
        });
    }

    pub fn wait_for_entry(&self, entry: &str) {
        self.wait_for(entry, |desktop| desktop.log().contains(entry));
    }

    pub fn go_to_placement(&self) {
        self.xdotool("key Return");
        self.wait_for_screen("placing");
    }

    pub fn replays(&self) -> Vec<PathBuf> {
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

    pub fn log(&self) -> String {
        self.replays().iter().map(crate::read).collect()
    }

    pub fn reached(&self) -> u64 {
        self.log()
            .lines()
            .rev()
            .find_map(|line| line.strip_prefix("at ")?.split(' ').next()?.parse().ok())
            .unwrap_or(0)
    }

    /// From the placement to the countdown.
    pub fn fill_and_play(&self) {
        self.click("Fill the rest");
        self.wait_for_screen("ready");
        self.xdotool("key Return");
        self.wait_for_entry("\nat 0 ");
    }

    pub fn finish(&self) -> serde_json::Value {
        self.xdotool("key Escape");
        self.wait_for_screen("result");
        json(program("replay").arg(&self.replays()[0]))
    }
}
