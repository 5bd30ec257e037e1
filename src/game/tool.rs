//! The tools that put cells on a field, and the drops that they make.

use super::{Colony, Move, Settings, Sowing, Spread, Stamp};
use crate::life::Cell;

/// The income from which a drop is a colony or a sowing. With less, small patterns grow better.
const LEAST_FOR_COLONIES: u64 = 41;

/// What a click on the field places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tool {
    Cell,
    Stamp(Stamp),
    Colony,
    Sow,
}

impl Tool {
    /// Gives the tool that makes a useful drop of what the players of a match earn.
    pub fn for_drops(settings: &Settings) -> Self {
        const R_PENTOMINO: &str = ".OO OO. .O.";
        const BLINKER: &str = "OOO";
        match settings.starting_cells {
            ..3 => Self::Cell,
            3..5 => Self::Stamp(Stamp::from_picture(BLINKER)),
            _ if settings.income() < LEAST_FOR_COLONIES => Self::Stamp(Stamp::from_picture(R_PENTOMINO)),
            _ if settings.shape.size.is_big() => Self::Sow,
            _ => Self::Colony,
        }
    }

    /// Gives its move for a player who has saved so much. A sowing spends all of that, and a colony shrinks to fit it.
    /// Both take their seed from `colony`.
    pub fn drop_at(&self, centre: Cell, saved: u64, colony: Colony, spread: Spread, settings: &Settings) -> Move {
        // With nothing saved it is what the next income pays for.
        let cells = if saved == 0 { settings.income() } else { saved };
        match self {
            Self::Cell => Move::Cell(centre),
            Self::Stamp(stamp) => Move::Stamp(centre, stamp.clone()),
            Self::Colony => Move::Colony(centre, colony.within(cells)),
            Self::Sow => Move::Sow(
                centre,
                Sowing::of_cells(spread, settings.shape.size, cells, colony.seed),
            ),
        }
    }
}
