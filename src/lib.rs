//! Conway's Life for two colours, as a real-time game and as a library.
//!
//! A live cell survives with two or three neighbours of its own colour. A dead cell with three live neighbours is
//! born, in the colour of most of them. A power-up changes those numbers for one player, for a few generations.
//!
//! Here is a whole match, in which RED fires Gnarl whenever it can and BLUE answers with Explode:
//!
//! ```
//! use life_for_two::{Edges, Engine, Field, Match, Player, Settings};
//!
//! let field = Field::mirrored(512, 512, Edges::Torus, 5000, 1)?;
//! let settings = Settings::default().with_limit(200)?;
//! let mut game = Match::new(&field, &settings, Engine::Auto)?;
//! while game.outcome().is_none() {
//!     if game.is_ready(Player::Red, "Gnarl") {
//!         game.fire(Player::Red, "Gnarl")?;
//!     }
//!     let cells = game.population();
//!     if cells.blue < cells.red && game.is_ready(Player::Blue, "Explode") {
//!         game.fire(Player::Blue, "Explode")?;
//!     }
//!     game.advance(1)?;
//! }
//! println!("{:?} with {:?}", game.outcome(), game.population());
//! let mut replay = Vec::new();
//! game.replay()?.write(&mut replay)?;
//! # assert_eq!(game.generation(), 200);
//! # Ok::<(), life_for_two::Error>(())
//! ```
//!
//! [`Pattern`] reads the usual Life files, and [`Replay`] the game's own. To write a rival, implement [`Bot`], and
//! measure it against each [`Computer`] in a [`Tournament`].
//!
//! The default feature, `desktop`, is the game itself. With `default-features = false` the crate is the library
//! alone, and builds no window, sound or sockets.

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]
// The unit tests need the whole game, as the product's tests do.
#![cfg(any(program, not(test)))]

// The floors, from the ground up. Each imports only from those before it.
mod platform;

mod life;

mod engine;

mod game;

mod formats;

mod opponent;

#[cfg(program)]
mod learn;

#[cfg(program)]
mod net;

mod play;

#[cfg(program)]
mod ui;

mod shell;

#[cfg(not(target_family = "wasm"))]
pub use shell::library::{
    Bot, Computer, Edges, Engine, Error, ErrorKind, Field, Match, Outcome, Pattern, Player, Population, PowerUp,
    Reinforcement, Replay, Rule, Settings, Standings, Tournament, Turn,
};

#[cfg(fuzzing)]
pub use shell::fuzzing;

/// The examples in the manual run as tests too.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// Runs the program. The first argument is the program's name, as in [`std::env::args_os`].
///
/// The exit status is 0 on success, 2 for a wrong call and 1 for any other failure.
///
/// To try a graphics driver safely, it may start the running program again as a child process, with the same
/// arguments. The child does only that when it gets here, so call this early in `main`.
#[cfg(feature = "desktop")]
pub fn run(arguments: impl IntoIterator<Item = impl Into<std::ffi::OsString>>) -> std::process::ExitCode {
    shell::cli::run(arguments.into_iter().map(Into::into))
}
