//! Life for Two: Conway's Life as a real-time game for two.
//!
//! The crate is a program. Its whole public interface is [`run`], which takes the command line.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]
// Without the program, much of what it is made of has no user.
#![cfg_attr(not(feature = "desktop"), allow(dead_code, unused_imports))]

mod colours;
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
mod sync;
mod text;

#[cfg(feature = "screens")]
mod render;
#[cfg(feature = "screens")]
mod report;
#[cfg(feature = "screens")]
mod sound;
#[cfg(feature = "screens")]
mod terminal;
#[cfg(feature = "screens")]
mod ui;

// The desktop's shell.
#[cfg(feature = "desktop")]
#[allow(clippy::disallowed_methods)]
mod app;
#[cfg(feature = "desktop")]
#[allow(clippy::disallowed_methods)]
mod bench;
#[cfg(feature = "desktop")]
#[allow(clippy::disallowed_methods)]
mod cli;
#[cfg(feature = "desktop")]
#[allow(clippy::disallowed_methods)]
mod drivers;

/// Runs the program. The first argument is the program's name, as in [`std::env::args_os`].
///
/// The exit status is 0 on success, 2 for a wrong call and 1 for any other failure.
///
/// To try a graphics driver safely, it may start the running program again as a child process, with the same
/// arguments. The child does only that when it gets here, so call this early in `main`.
#[cfg(feature = "desktop")]
pub fn run(arguments: impl IntoIterator<Item = impl Into<std::ffi::OsString>>) -> std::process::ExitCode {
    cli::run(arguments.into_iter().map(Into::into))
}
