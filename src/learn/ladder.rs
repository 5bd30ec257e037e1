//! The ladder's matches. The player is RED.

use crate::game::{LadderMatch, Level, Preset, Seat, Settings};
use crate::life::{Generation, PerPlayer};

/// The length of a ladder match, which is 90 seconds at the classic speed.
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

/// Gives the number and the level of a ladder match, or `None` for any other, even one whose file claims to be one.
pub fn entry_of(played: &Settings) -> Option<(LadderMatch, Level)> {
    let (id, level) = (played.ladder?, played.seats.blue.level()?);
    // A list of matches does not know the Starting Cells, and an earlier release had no closing stretch.
    let expected = Settings {
        starting_cells: played.starting_cells,
        has_closing_stretch: played.has_closing_stretch,
        ..settings(level, id)
    };
    (*played == expected).then_some((id, level))
}
