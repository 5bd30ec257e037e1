//! The game as a pure state machine: settings, placement, power-ups, the match log and the outcome.

mod clock;
mod continents;
mod demonstration;
mod fill;
mod input;
mod log;
mod outcome;
mod placement;
mod power_up;
mod presses;
mod score;
mod seat;
mod settings;
pub mod sketch;
mod sowing;
mod speed;
mod stamp;
pub mod stamps;
mod state;
mod turns;

pub use clock::MatchClock;
pub use demonstration::{Comparison, demonstrate};
pub use input::{Act, Input};
pub use log::{Checkpoint, Entry, LogError, MatchLog, Rematch, Start};
pub use outcome::{Ending, Outcome, Reason};
pub use placement::{ChangedRows, Misplacement, Move, Placement};
pub use power_up::{KNOWN_RULES, PowerUp, PowerUps, Slot};
pub use presses::{Press, Presses, Readiness, Refusal};
pub use score::Score;
pub use seat::{Level, Seat};
pub use settings::{LadderMatch, Preset, Settings};
pub use sowing::{Sowing, Spread};
pub use speed::Speed;
pub use stamp::{Colony, Stamp};
pub use state::Game;
pub use turns::{Choice, TURN};
