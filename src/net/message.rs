//! Everything that one program can say to another. docs/protocol.md explains the terms.
//!
//! The encoding is derived, and follows the order of the variants and fields. Any change needs a new `VERSION`.

use serde::{Deserialize, Serialize};

use super::terms::as_text;
use super::{
    DropText, FinalReport, MoveText, PlacementHash, Proposal, Remark, Salt, Seal, SealedDecision, SeatKey, Standstill,
    TableId, Tally, Terms,
};
use crate::game::{Name, Press, Reason, Rematch, Seat, Settings};
use crate::life::{Cell, Generation, Player};

/// One thing that a program says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// A step in letting a caller in. All the other messages are about a match.
    Greeting(Greeting),
    /// Where the sender stands. Each player says it first, on every connection and in every match.
    Sync(Standing),
    /// A move of the placement, with the number of moves before it.
    Move(usize, MoveText),
    /// Moves have been taken back, and this many are left.
    Undone(usize),
    /// The sender asks for something that needs both players, while the placement has this hash.
    Proposal(Proposal, PlacementHash),
    /// The sender will make the fill that both have proposed, and is bound to their share of its seed.
    SealedShare(Seal),
    /// The sender's share of that seed.
    Share(Salt),
    /// The cell under the sender's pointer, if there is one.
    Point(Option<Cell>),
    /// Both have proposed PLAY, and the placement is over.
    Play,
    /// The sender has gone back from the opening countdown to the placement.
    Back,
    /// The sender stands at this generation, and is ready for a countdown.
    Ready(Generation),
    /// From the host: this many generations pass before a press counts.
    Delay(Generation),
    /// These are the sender's last presses and drops before a generation. No others will come.
    Promise {
        until: Generation,
        presses: Vec<Press>,
        drops: Vec<DropText>,
    },
    /// The sender has a choice for the turn at this generation, and may still change it.
    Chosen(Generation),
    /// The sender is bound to a choice for that turn.
    SealedChoice(Generation, Seal),
    /// The choice and the drops behind that seal. They count as a promise for the whole turn.
    Reveal(SealedDecision),
    /// The sender starts their pause with this number, counted from 1 in each match.
    Pause(u32),
    /// The sender ends their pause.
    Resume,
    /// The sender asks the rival to end theirs.
    Insist,
    /// The sender offers a count, and promises no more than this until it is answered.
    Offer(Generation),
    /// The offer is declined.
    Decline,
    /// The offer is accepted, and the match ends at this generation.
    Count(Generation),
    /// The sender resigns. To a spectator, it is any end that a player has chosen.
    Stop(Stop),
    /// The checksum of the sender's field at a generation.
    Check { generation: Generation, checksum: u32 },
    /// Whether the match stands still. It follows all that the sender has had to repeat, and every change.
    Standstill(Standstill),
    /// The sender has been started again, and has played its record up to this generation.
    CatchingUp(Generation),
    /// The sender's match has finished, and its last check is sent.
    Over(FinalReport),
    /// The sender makes a remark.
    Say(Remark),
    /// From the host: the number of spectators.
    Audience(usize),
    /// To a spectator: who holds the match up.
    Paused(Option<Player>),
    /// To a spectator: the match goes on after all.
    Reopen,
    /// From the host: a rematch starts, and has this number.
    Rematch(u32, Rematch),
    /// The sender is closing.
    Leave,
    /// From the host: it proposes a match with these settings.
    ProposeSettings(#[serde(with = "as_text")] Box<Settings>),
    /// From the host: the match with this number starts, with the settings that both have proposed.
    StartWith(u32, #[serde(with = "as_text")] Box<Settings>),
    /// To a computer that has offered to resign: the sender takes the win.
    TakeWin,
}

/// The first messages on a connection: what a caller wants, and what the host answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Greeting {
    /// The caller asks for the terms, and no more.
    Look(Visit),
    /// The caller takes the free seat, or the one that this key has taken before.
    Join {
        table: TableId,
        key: SeatKey,
        seat: Seat,
        name: Option<Name>,
    },
    /// The caller becomes a spectator.
    Watch(TableId),
    /// The caller's device cannot hold the field.
    Unable,
    /// The host's answer to a look. A spectator gets it before each match too.
    Terms(Box<Terms>),
    /// The host lets a player in.
    Welcome,
    /// Somebody else has the seat.
    Full,
    /// There is no room for another spectator.
    SpectatorsFull,
    /// The host has another table than the caller named.
    OtherGame,
}

/// What a caller has come for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visit {
    Play,
    Watch,
}

/// Where a player stands when a connection or a match starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// The number of the match.
    pub number: u32,
    /// The results before it.
    pub tally: Tally,
    pub moves: usize,
    pub placement_hash: PlacementHash,
    /// The first generation of which the rival's presses are not known. It is `None` until play has begun.
    pub needs_from: Option<Generation>,
}

/// An end that a player has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stop {
    pub generation: Generation,
    pub reason: Reason,
}
