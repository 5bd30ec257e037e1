//! The messages of a match, as text. Moves and endings are spelled as in a replay.

use std::fmt;

use crate::formats::Words;
use crate::formats::replay::{move_text, read_move, read_reason, reason_text};
use crate::game::{Move, Press, Reason, Rematch, Settings, Slot};
use crate::life::{Cell, Generation, Player};
use crate::text::excerpt;

/// The most bytes that one message may have.
pub const LONGEST_MESSAGE: usize = 1 << 20;

/// A checksum of the moves so far, which says what placement a message is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlacementHash(pub u32);

impl PlacementHash {
    pub fn after(self, action: &Move) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(move_text(action).as_bytes());
        Self(hasher.finalize())
    }
}

/// What one player cannot do alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    /// The rival's program grants it unasked, unless its player has moved.
    Undo,
    Fill,
    Continents,
    Play,
    Rematch(Rematch),
}

const WISHES: [(Proposal, &str); 7] = [
    (Proposal::Undo, "undo"),
    (Proposal::Fill, "fill"),
    (Proposal::Continents, "continents"),
    (Proposal::Play, "play"),
    (Proposal::Rematch(Rematch::Afresh), "rematch"),
    (Proposal::Rematch(Rematch::SameOpening), "same-opening"),
    (Proposal::Rematch(Rematch::ColoursSwapped), "swap-colours"),
];

impl Proposal {
    /// The one that a move needs.
    pub fn behind(action: &Move) -> Option<Self> {
        match action {
            Move::Fill { .. } => Some(Self::Fill),
            Move::Continents { .. } => Some(Self::Continents),
            _ => None,
        }
    }

    fn id(self) -> &'static str {
        WISHES
            .iter()
            .find(|(proposal, _)| *proposal == self)
            .expect("every wish is listed")
            .1
    }

    fn read(words: &mut Words<'_>) -> Result<Self, String> {
        let id = words.text()?;
        Ok(WISHES
            .iter()
            .find(|(_, known)| *known == id)
            .ok_or("the wish is unknown")?
            .0)
    }
}

/// An end that a player has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub generation: Generation,
    pub reason: Reason,
}

/// Where a player stands when a connection or a match starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The number of the match.
    pub number: u32,
    pub moves: usize,
    pub placement_hash: PlacementHash,
    /// The first generation of which the rival's presses are not known. It is `None` until play has begun.
    pub needs_from: Option<Generation>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Sync(Standing),
    /// A move, with the number of moves before it.
    Move(usize, Move),
    /// Moves have been taken back, and this many are left.
    Undone(usize),
    Proposal(Proposal, PlacementHash),
    Point(Option<Cell>),
    Play,
    /// Esc in the opening countdown.
    Back,
    /// The sender stands at this generation, and is ready for a countdown.
    Ready(Generation),
    /// From the host: this many generations pass before a press counts.
    Delay(Generation),
    /// The sender's last presses before a generation. No others will come.
    Turn {
        until: Generation,
        presses: Vec<Press>,
    },
    /// A player says it of themself alone.
    Paused(Option<Player>),
    /// Asks the rival to end their pause.
    Insist,
    /// The sender offers a count, at any generation up to this one.
    Offer(Generation),
    Stop(Stop),
    Check {
        generation: Generation,
        checksum: u32,
    },
    Differs(Generation),
    /// The sender's match has ended at this generation, and its last check is sent.
    Over(Generation),
    /// The host starts a rematch, which has this number.
    Rematch(u32, Rematch),
    Leave,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sync(Standing {
                number,
                moves,
                placement_hash,
                needs_from,
            }) => {
                write!(f, "sync {number} {moves} {:08x}", placement_hash.0)?;
                needs_from.map_or(Ok(()), |generation| write!(f, " {generation}"))
            }
            Self::Move(index, action) => write!(f, "move {index} {}", move_text(action)),
            Self::Undone(left) => write!(f, "undone {left}"),
            Self::Proposal(proposal, placement_hash) => write!(f, "wish {} {:08x}", proposal.id(), placement_hash.0),
            Self::Point(Some(cell)) => write!(f, "point {} {}", cell.x, cell.y),
            Self::Point(None) => write!(f, "point"),
            Self::Play => write!(f, "play"),
            Self::Back => write!(f, "back"),
            Self::Ready(generation) => write!(f, "ready {generation}"),
            Self::Delay(generations) => write!(f, "delay {generations}"),
            Self::Turn { until, presses } => {
                write!(f, "turn {until}")?;
                for Press {
                    generation,
                    player,
                    slot,
                } in presses
                {
                    write!(f, " {generation} {} {}", player.id(), slot.index())?;
                }
                Ok(())
            }
            Self::Paused(Some(player)) => write!(f, "paused {}", player.id()),
            Self::Paused(None) => write!(f, "paused"),
            Self::Insist => write!(f, "insist"),
            Self::Offer(generation) => write!(f, "offer {generation}"),
            Self::Stop(Stop { generation, reason }) => write!(f, "stop {generation} {}", reason_text(*reason)),
            Self::Check { generation, checksum } => write!(f, "check {generation} {checksum:08x}"),
            Self::Differs(generation) => write!(f, "differs {generation}"),
            Self::Over(generation) => write!(f, "over {generation}"),
            Self::Rematch(number, kind) => write!(f, "next {number} {}", Proposal::Rematch(*kind).id()),
            Self::Leave => write!(f, "leave"),
        }
    }
}

/// Small enough that no sum overflows.
fn read_generation(words: &mut Words<'_>) -> Result<Generation, String> {
    let generation = words.parse()?;
    if generation > 2 * Settings::MOST_GENERATIONS {
        Err("a generation is out of range".into())
    } else {
        Ok(generation)
    }
}

fn read_presses(words: &mut Words<'_>) -> Result<Vec<Press>, String> {
    let mut presses = Vec::new();
    while words.has_more() {
        presses.push(Press {
            generation: read_generation(words)?,
            player: words.parse()?,
            slot: *Slot::ALL
                .get(words.parse::<usize>()?)
                .ok_or("there is no such power-up")?,
        });
    }
    Ok(presses)
}

impl Message {
    /// It checks the form. Whether the rules allow the message is for the match to say.
    pub fn read(text: &str, settings: &Settings) -> Result<Self, String> {
        let words = &mut Words::of(text);
        let message = match words.text()? {
            "sync" => Self::Sync(Standing {
                number: words.parse()?,
                moves: words.parse()?,
                placement_hash: PlacementHash(words.checksum()?),
                needs_from: words.has_more().then(|| read_generation(words)).transpose()?,
            }),
            "move" => Self::Move(words.parse()?, read_move(words.text()?, words, settings)?),
            "undone" => Self::Undone(words.parse()?),
            "wish" => Self::Proposal(Proposal::read(words)?, PlacementHash(words.checksum()?)),
            "point" => Self::Point(words.has_more().then(|| words.cell()).transpose()?),
            "play" => Self::Play,
            "back" => Self::Back,
            "ready" => Self::Ready(read_generation(words)?),
            "delay" => Self::Delay(read_generation(words)?),
            "turn" => Self::Turn {
                until: read_generation(words)?,
                presses: read_presses(words)?,
            },
            "paused" => Self::Paused(words.has_more().then(|| words.parse()).transpose()?),
            "insist" => Self::Insist,
            "offer" => Self::Offer(read_generation(words)?),
            "stop" => Self::Stop(Stop {
                generation: read_generation(words)?,
                reason: read_reason(words)?,
            }),
            "check" => Self::Check {
                generation: read_generation(words)?,
                checksum: words.checksum()?,
            },
            "differs" => Self::Differs(read_generation(words)?),
            "over" => Self::Over(read_generation(words)?),
            "next" => match (words.parse()?, Proposal::read(words)?) {
                (number, Proposal::Rematch(kind)) => Self::Rematch(number, kind),
                _ => return Err("that is no kind of rematch".into()),
            },
            "leave" => Self::Leave,
            kind => return Err(format!("\"{}\" is no message", excerpt(kind))),
        };
        if words.has_more() {
            Err("a message goes on past its end".into())
        } else {
            Ok(message)
        }
    }

    /// Gives as few turns as stay well within the size of a message. The presses are in order, and all before `until`.
    pub fn turns(mut presses: &[Press], until: Generation) -> Vec<Self> {
        const MOST_PRESSES: usize = 1000;
        let mut turns = Vec::new();
        while let Some(first_left_out) = presses.get(MOST_PRESSES) {
            let until = first_left_out.generation;
            let (sent, rest) = presses.split_at(presses.partition_point(|press| press.generation < until));
            turns.push(Self::Turn {
                until,
                presses: sent.to_vec(),
            });
            presses = rest;
        }
        turns.push(Self::Turn {
            until,
            presses: presses.to_vec(),
        });
        turns
    }
}
