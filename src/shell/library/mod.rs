//! The crate's public interface. Its types wrap the game's own, so that those can change while these stay.
//!
//! `tests/public-api.txt` lists every item. What is listed there has been promised to keep working.

mod bot;
mod device;
mod error;
mod field;
mod game;
mod reinforcement;
mod replay;
mod rules;
#[cfg(test)]
mod tests;
mod tournament;

pub use bot::{Bot, Computer, Turn};
pub use device::Engine;
pub use error::{Error, ErrorKind};
pub use field::{Edges, Field, Pattern, Player, Population};
pub use game::{Match, Outcome};
pub use reinforcement::Reinforcement;
pub use replay::Replay;
pub use rules::{PowerUp, Rule, Settings};
pub use tournament::{Standings, Tournament};
