//! Each message as a line of text. Moves and endings are spelled as in a replay.

use std::fmt;

use super::results::read_count;
use super::{FinalReport, Finish, Message, PlacementHash, Proposal, Soundness, Standing, Standstill, Stop, Tally};
use crate::formats::Words;
use crate::formats::replay::{move_text, read_move, read_reason, reason_text};
use crate::game::{Choice, Press, Settings, Slot};
use crate::life::{Generation, PerPlayer};
use crate::platform::text::excerpt;

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sync(Standing {
                number,
                tally,
                moves,
                placement_hash,
                needs_from,
            }) => {
                write!(f, "sync {number} {tally} {moves} {:08x}", placement_hash.0)?;
                needs_from.map_or(Ok(()), |generation| write!(f, " {generation}"))
            }
            Self::Move(index, action) => write!(f, "move {index} {}", move_text(action)),
            Self::Undone(left) => write!(f, "undone {left}"),
            Self::Proposal(proposal, placement_hash) => write!(f, "wish {} {:08x}", proposal.id(), placement_hash.0),
            Self::SealedShare(seal) => write!(f, "sealed-share {seal}"),
            Self::Share(share) => write!(f, "share {share}"),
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
            Self::Chosen(generation) => write!(f, "chosen {generation}"),
            Self::SealedChoice(generation, seal) => write!(f, "sealed-choice {generation} {seal}"),
            Self::Reveal(generation, choice, salt) => {
                write!(f, "reveal {generation} {salt}")?;
                choice.slot().map_or(Ok(()), |slot| write!(f, " {}", slot.index()))
            }
            Self::Pause(number) => write!(f, "pause {number}"),
            Self::Resume => write!(f, "resume"),
            Self::Paused(Some(player)) => write!(f, "paused {}", player.id()),
            Self::Paused(None) => write!(f, "paused"),
            Self::Insist => write!(f, "insist"),
            Self::Offer(generation) => write!(f, "offer {generation}"),
            Self::Decline => write!(f, "decline"),
            Self::Count(generation) => write!(f, "count {generation}"),
            Self::Stop(Stop { generation, reason }) => write!(f, "stop {generation} {}", reason_text(*reason)),
            Self::Check { generation, checksum } => write!(f, "check {generation} {checksum:08x}"),
            Self::Standstill(Standstill {
                round,
                halted_by,
                differs_at,
            }) => {
                write!(f, "standstill {round} {} {}", halted_by.red, halted_by.blue)?;
                differs_at.map_or(Ok(()), |generation| write!(f, " {generation}"))
            }
            Self::CatchingUp(generation) => write!(f, "catching-up {generation}"),
            Self::Over(FinalReport {
                generation,
                finish,
                soundness,
            }) => {
                let soundness = match soundness {
                    Soundness::Unchecked => "unchecked",
                    Soundness::Sound => "sound",
                    Soundness::Faulty => "faulty",
                };
                write!(f, "over {generation} {finish} {soundness}")
            }
            Self::Say(remark) => write!(f, "say {}", remark.id()),
            Self::Audience(count) => write!(f, "audience {count}"),
            Self::Reopen => write!(f, "reopen"),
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

fn read_slot(words: &mut Words<'_>) -> Result<Slot, String> {
    Ok(*Slot::ALL
        .get(words.parse::<usize>()?)
        .ok_or("there is no such power-up")?)
}

fn read_reveal(words: &mut Words<'_>) -> Result<Message, String> {
    let (generation, salt) = (read_generation(words)?, words.parse()?);
    let slot = words.has_more().then(|| read_slot(words)).transpose()?;
    Ok(Message::Reveal(
        generation,
        slot.map_or(Choice::Pass, Choice::Fire),
        salt,
    ))
}

fn read_standstill(words: &mut Words<'_>) -> Result<Standstill, String> {
    Ok(Standstill {
        round: read_count(words)?,
        halted_by: PerPlayer {
            red: words.parse()?,
            blue: words.parse()?,
        },
        differs_at: words.has_more().then(|| read_generation(words)).transpose()?,
    })
}

fn read_report(words: &mut Words<'_>) -> Result<FinalReport, String> {
    Ok(FinalReport {
        generation: read_generation(words)?,
        finish: Finish::read(words)?,
        soundness: match words.text()? {
            "unchecked" => Soundness::Unchecked,
            "sound" => Soundness::Sound,
            "faulty" => Soundness::Faulty,
            _ => return Err("a record is unchecked, sound or faulty".into()),
        },
    })
}

fn read_presses(words: &mut Words<'_>) -> Result<Vec<Press>, String> {
    let mut presses = Vec::new();
    while words.has_more() {
        presses.push(Press {
            generation: read_generation(words)?,
            player: words.parse()?,
            slot: read_slot(words)?,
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
                tally: Tally::read(words)?,
                moves: words.parse()?,
                placement_hash: PlacementHash(words.checksum()?),
                needs_from: words.has_more().then(|| read_generation(words)).transpose()?,
            }),
            "move" => Self::Move(words.parse()?, read_move(words.text()?, words, settings)?),
            "undone" => Self::Undone(words.parse()?),
            "wish" => Self::Proposal(Proposal::with_id(words.text()?)?, PlacementHash(words.checksum()?)),
            "sealed-share" => Self::SealedShare(words.parse()?),
            "share" => Self::Share(words.parse()?),
            "point" => Self::Point(words.has_more().then(|| words.cell()).transpose()?),
            "play" => Self::Play,
            "back" => Self::Back,
            "ready" => Self::Ready(read_generation(words)?),
            "delay" => Self::Delay(read_generation(words)?),
            "turn" => Self::Turn {
                until: read_generation(words)?,
                presses: read_presses(words)?,
            },
            "chosen" => Self::Chosen(read_generation(words)?),
            "sealed-choice" => Self::SealedChoice(read_generation(words)?, words.parse()?),
            "reveal" => read_reveal(words)?,
            "pause" => Self::Pause(read_count(words)?),
            "resume" => Self::Resume,
            "paused" => Self::Paused(words.optional()?),
            "insist" => Self::Insist,
            "offer" => Self::Offer(read_generation(words)?),
            "decline" => Self::Decline,
            "count" => Self::Count(read_generation(words)?),
            "stop" => Self::Stop(Stop {
                generation: read_generation(words)?,
                reason: read_reason(words)?,
            }),
            "check" => Self::Check {
                generation: read_generation(words)?,
                checksum: words.checksum()?,
            },
            "standstill" => Self::Standstill(read_standstill(words)?),
            "catching-up" => Self::CatchingUp(read_generation(words)?),
            "over" => Self::Over(read_report(words)?),
            "say" => Self::Say(words.parse()?),
            "audience" => Self::Audience(words.parse::<u8>()?.into()),
            "reopen" => Self::Reopen,
            "next" => match (words.parse()?, Proposal::with_id(words.text()?)?) {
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
}
