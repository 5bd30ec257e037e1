//! The ladder's matches. The player is RED.

use crate::game::{LadderMatch, Level, Preset, Seat, Settings};
use crate::life::{Generation, PerPlayer};

/// 90 seconds at the classic speed.
const LIMIT: Generation = 540;

pub fn settings(level: Level, id: LadderMatch) -> Settings {
    let seats = PerPlayer {
        red: Seat::Human,
        blue: Seat::Level(level),
    };
    Settings {
        limit: Some(LIMIT),
        seats,
        ladder: Some(id),
        ..Preset::Classic.settings()
    }
}

/// Gives `None` for any other match, and for one whose file only claims to be on the ladder.
pub fn entry_of(played: &Settings) -> Option<(LadderMatch, Level)> {
    let (id, level) = (played.ladder?, played.seats.blue.level()?);
    // A list of matches does not know the Starting Cells.
    let expected = Settings {
        starting_cells: played.starting_cells,
        ..settings(level, id)
    };
    (*played == expected).then_some((id, level))
}
