//! `Life for Two.exe`, which opens the game on Windows with no console.
//!
//! Windows decides from a program's file whether it gets a console, and the game needs one for its commands. So this
//! starts the game beside it with a hidden one, and shows in a message box what the game would have said there.

#![windows_subsystem = "windows"]

use std::io;
use std::process::{Command, ExitCode, Output, Stdio};

const GAME: &str = "life-for-two.exe";
/// The game's last lines say why it stopped.
const LINES_SHOWN: usize = 6;

fn main() -> ExitCode {
    let message = match run_game() {
        Ok(output) if output.status.success() => return ExitCode::SUCCESS,
        Ok(output) => describe_failure(&output),
        Err(error) if error.kind() == io::ErrorKind::NotFound => format!(
            "{GAME} is not in this folder. If you are looking into a ZIP file, choose \"Extract all\" first, \
             and start the game from the folder that this makes."
        ),
        Err(error) => format!("{GAME} could not be started: {error}"),
    };
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Life for Two")
        .set_description(message)
        .show();
    ExitCode::FAILURE
}

fn run_game() -> io::Result<Output> {
    let mut game = Command::new(std::env::current_exe()?.with_file_name(GAME));
    game.args(std::env::args_os().skip(1)).stdout(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut game, CREATE_NO_WINDOW);
    }
    game.output()
}

fn describe_failure(output: &Output) -> String {
    let messages = String::from_utf8_lossy(&output.stderr);
    let lines: Vec<&str> = messages.lines().collect();
    let last_lines = lines[lines.len().saturating_sub(LINES_SHOWN)..].join("\n");
    format!(
        "The game has stopped ({}).\n\n{last_lines}\n\nStarting it again may help: it then avoids a graphics driver \
         that has crashed, and offers to resume your match. README.txt says how to make a report.",
        output.status
    )
}
