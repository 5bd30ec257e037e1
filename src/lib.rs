//! Life for Two: Conway's Life as a real-time game for two.
//!
//! The crate is a program. Its whole public interface is [`run`], which takes the command line.

mod app;
mod bench;
mod cli;
mod colours;
mod drivers;
mod engine;
mod formats;
mod game;
mod gpu;
mod land;
mod learn;
mod life;
mod net;
mod opponent;
mod platform;
mod play;
mod render;
mod report;
mod sound;
mod sync;
mod terminal;
mod text;
mod ui;

use std::ffi::OsString;
use std::process::ExitCode;

/// Runs the program. The first argument is the program's name, as in [`std::env::args_os`].
///
/// The exit status is 0 on success, 2 for a wrong call and 1 for any other failure.
///
/// To try a graphics driver safely, it may start the running program again as a child process, with the same
/// arguments. The child does only that when it gets here, so call this early in `main`.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    cli::run(arguments.into_iter().map(Into::into))
}
