//! Why a press or a drop does not count.

use super::Misplacement;

/// Why a press or a drop does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("a power-up is already active")]
    Busy,
    #[error("it is still cooling down")]
    Cooling,
    #[error("the match is not running")]
    NotRunning,
    #[error("it counts only where a turn starts")]
    BetweenTurns,
    #[error("the closing stretch has begun")]
    Closing,
    #[error("there is no such power-up")]
    Unknown,
    #[error("the match has no reinforcements")]
    NoReinforcements,
    #[cfg(program)]
    #[error("the drops come before the cards")]
    DropsFirst,
    #[error(transparent)]
    Drop(#[from] Misplacement),
}
