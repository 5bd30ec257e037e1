//! The game as a pure state machine: settings, placement, power-ups and the outcome.

mod fill;
mod placement;
mod power_up;
mod presses;
mod seat;
mod settings;
mod stamp;
pub mod stamps;
mod state;

pub use placement::{Misplacement, Move, Placement};
pub use power_up::{KNOWN_RULES, PowerUp, PowerUps, Slot};
pub use presses::{Press, Presses, Readiness, Refusal};
pub use seat::Seat;
pub use settings::{Preset, Settings, Speed};
pub use stamp::{Colony, Stamp};
pub use state::{Ending, Game, Outcome, Reason};
