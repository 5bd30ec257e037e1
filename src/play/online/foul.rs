//! The ways in which a peer's message can break the rules.

use crate::formats::replay::BadLine;
use crate::game::Refusal;
use crate::net::Malformed;
use crate::play::runner::Declined;

/// What is wrong with a message that no honest program would have sent. The link is cut for it.
#[derive(Debug, thiserror::Error)]
pub enum Foul {
    #[error(transparent)]
    Malformed(#[from] Malformed),
    #[error(transparent)]
    Move(#[from] BadLine),
    /// It asks for what the game would decline at one keyboard too.
    #[error(transparent)]
    Declined(#[from] Declined),
    #[error("it greets in the middle of a match")]
    LateGreeting,

    // In any part of a match.
    #[error("it is in another match")]
    OtherMatch,
    #[error("its score is another one")]
    OtherScore,
    #[error("its placement is another one")]
    OtherPlacement,
    #[error("its record has lost the play")]
    LostPlay,
    #[error("it says that this end has promised more than this end's own record holds")]
    InventedPromise,
    #[error("a rematch needs both players")]
    LoneRematch,
    #[error("only the host proposes settings")]
    SettingsFromGuest,
    #[error("its settings are for other players")]
    OtherPlayers,
    #[error("it points off the field")]
    PointerOffField,

    // During the placement.
    #[error("a move is out of order")]
    MoveOutOfOrder,
    #[error("it moved out of turn")]
    MoveOutOfTurn,
    #[error("nobody asked for an undo")]
    UnaskedUndo,
    #[error("the last turn is not its own")]
    UndoOfRivalsMove,
    #[error("a fill needs both players")]
    LoneFill,
    #[error("it changed its share of the seed")]
    ChangedShare,
    #[error("it chose the seed of the fill alone")]
    ChosenSeed,
    #[error("it backed out of a fill whose seed it knew")]
    AbandonedFill,
    #[error("every cell has been placed")]
    NothingToFill,
    #[error("cells are left to place")]
    EarlyPlay,
    #[error("PLAY needs both players")]
    LonePlay,
    #[error("the match is not over")]
    EarlySequel,

    // During play.
    #[error("play has begun")]
    PlayHasBegun,
    #[error("generations have already passed")]
    LateBack,
    #[error("only the host sets the delay")]
    DelayFromGuest,
    #[error("the delay is out of range")]
    DelayOutOfRange,
    #[error("it has run further than it was allowed to")]
    RanPastPromise,
    #[error("it took back a promise")]
    BrokenPromise,
    #[error("it ran too far ahead")]
    PromiseTooFar,
    #[error("it acted for the other colour")]
    DeedForRival,
    #[error("it acted in the past")]
    DeedInPast,
    #[error("it pressed although {0}")]
    RefusedPress(Refusal),
    #[error("its drop was not possible: {0}")]
    RefusedDrop(Refusal),
    #[error("it dropped more in one generation than can be passed on")]
    TooManyDrops,
    #[error("it leaves out its checksums")]
    MissingChecksums,
    #[error("it has no pause left")]
    NoPauseLeft,
    #[error("it made a choice without sealing it")]
    UnsealedChoice,
    #[error("it sealed a choice for another turn")]
    SealForOtherTurn,
    #[error("it changed a sealed choice")]
    ChangedChoice,
    #[error("it revealed another choice than it had sealed")]
    FalseReveal,

    // At the end of a match.
    #[error("it cannot end the match so")]
    ForbiddenEnd,
    #[error("it stopped in the past")]
    StopInPast,
    #[error("it went on after its last word")]
    PromiseAfterStop,
    #[error("no such count was offered")]
    UnofferedCount,
    #[error("playing on needs both players")]
    LonePlayOn,

    // By a host, towards a spectator.
    #[error("that is no message for a spectator")]
    NotForSpectator,
    #[error("a move is missing")]
    MissingMove,
    #[error("play has not begun")]
    PlayHasNotBegun,
    #[error("it is too far ahead")]
    HostTooFarAhead,
    #[error("presses or drops are out of order")]
    DeedsOutOfOrder,
    #[error("only the field can end a match so")]
    FalseEnd,
}

pub fn require(condition: bool, otherwise: Foul) -> Result<(), Foul> {
    condition.then_some(()).ok_or(otherwise)
}
