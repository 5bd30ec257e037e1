//! What the runner is asked, and what it says back.

use crate::game::{Ending, Input, MatchLog, Misplacement, Refusal, Rematch, Settings, Slot};
use crate::life::{Cell, Generation, PerPlayer};
use crate::net::{Address, Remark};

/// The way in which a step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

/// What a screen asks of a match. Only an input can change the match, and the rest change how it is watched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Input(Input),
    /// Runs the placement ahead for a moment, or comes back.
    Peek,
    TogglePause,
    /// Pauses a match in play, unless it is paused already.
    Pause,
    /// Lets no generation pass until `Release`, because something covers the match. It is apart from a pause.
    Hold,
    Release,
    Step(Direction),
    Faster,
    Slower,
    Coach(PerPlayer<bool>),
    /// Says whose keys are held down from now on. Each of those power-ups fires as soon as it is ready.
    KeysDown(PerPlayer<Vec<Slot>>),
    /// Ends the match by the resignation that the computer has offered.
    AcceptResignation,
    DeclineResignation,
    Review,
    Seek(Generation),
    CancelSeek,
    /// Reviews another course of the same match from now on, at the same generation.
    Revise(Box<MatchLog>),
    /// Starts a new match where the review stands.
    PlayFromHere,
    Link(LinkRequest),
}

/// What only a match over the network can be asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkRequest {
    /// Shows the rival where the pointer is.
    Point(Option<Cell>),
    OfferCount,
    AcceptCount,
    DeclineCount,
    /// Stops the match, unconfirmed, because the rival keeps it waiting.
    Halt,
    PlayOn,
    Rematch(Rematch),
    /// Proposes a match with other settings or, from the guest, agrees to the host's.
    OtherSettings(Box<Settings>),
    Say(Remark),
    /// The host gives up on a guest who is away, so that the invite lets somebody in again.
    FreeSeat,
    /// Calls the host at another address from now on.
    Redirect(Address),
}

impl From<Input> for Request {
    fn from(input: Input) -> Self {
        Self::Input(input)
    }
}

/// Why a request did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Declined {
    #[error(transparent)]
    Deed(#[from] Refusal),
    #[error(transparent)]
    Move(#[from] Misplacement),
    #[error("it is the other player's turn")]
    OutOfTurn,
    #[error("that stamp is too large to send")]
    TooLargeToSend,
    #[error("you have had your three pauses in this match")]
    NoPausesLeft,
    #[error("you have made your three offers in this match")]
    NoOffersLeft,
    #[error("that cannot be done now")]
    NotNow,
}

/// What a match tells its screen once.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The answer to a request. Every request gets exactly one.
    Answered(Request, Result<(), Declined>),
    Notice(String),
    Ended(Ending),
}

/// What became of a request that was looked at.
pub enum Reply {
    Done,
    Declined(Declined),
    /// It waits for work in progress, and is looked at again.
    Later,
    /// The stage keeps it, and answers it in time.
    Kept,
}

impl Reply {
    pub const NOT_NOW: Self = Self::Declined(Declined::NotNow);
}
