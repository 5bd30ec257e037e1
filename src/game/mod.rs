//! The game as a pure state machine: settings, placement, power-ups, the match log and the outcome.

mod chances;
mod choice;
mod clock;
mod closing;
mod continents;
mod deed;
#[cfg(program)]
mod demonstration;
mod drop;
mod fill;
mod ground;
mod input;
#[cfg(program)]
mod living_fill;
mod log;
mod name;
#[cfg(program)]
pub mod opening;
mod outcome;
mod placement;
mod power_up;
mod presses;
mod refusal;
mod reinforcements;
#[cfg(program)]
mod score;
mod seat;
mod settings;
pub mod sketch;
mod sowing;
mod speed;
mod stamp;
#[cfg(program)]
pub mod stamps;
mod state;
mod tool;
mod turns;

pub use choice::Choice;
pub use clock::{MatchClock, TURN};
pub use deed::{Decision, Deed};
#[cfg(program)]
pub use demonstration::{Comparison, demonstrate};
pub use drop::CellDrop;
pub use input::{Act, Input};
#[cfg(program)]
pub use log::Rematch;
pub use log::{Checkpoint, Entry, LogError, MatchLog, Start, Venue};
pub use name::{BadName, Name};
pub use outcome::{Ending, Outcome, Reason};
#[cfg(program)]
pub use placement::ChangedRows;
pub use placement::{Misplacement, Move, Placement};
pub use power_up::{BadPowerUp, KNOWN_RULES, PowerUp, PowerUps, Slot};
pub use presses::{Press, Presses, Readiness};
pub use refusal::Refusal;
pub use reinforcements::Drops;
#[cfg(program)]
pub use score::Score;
pub use seat::{Level, Seat};
pub use settings::{LadderMatch, Preset, SettingError, Settings};
pub use sowing::{Sowing, Spread};
pub use speed::Speed;
pub use stamp::{Colony, Stamp};
pub use state::Game;
pub use tool::Tool;
