//! Why the sandbox refuses something.

use crate::engine::EngineError;
use crate::game::Refusal;
use crate::life::Size;

/// Why a command did nothing.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("the live cells span {0}, so a smaller field would lose some")]
    TooSmall(Size),
    #[error("that would take {cells} cells, and the field is only {field}: make the field larger")]
    TooLarge { cells: Size, field: Size },
    #[error("a fill takes at most {largest} cells, and the selection is {selected}")]
    TooLargeToFill { selected: Size, largest: Size },
    #[error("that power-up cannot be fired: {0}")]
    Press(#[from] Refusal),
}
