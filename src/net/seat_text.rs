//! The text of a seat's file, in each of its versions. docs/formats.md describes it.

use std::fmt;
use std::str::FromStr;

use super::encoding::LAST_GENERATION;
use super::{
    Commitments, DropText, Invite, Place, PlacementHash, Proposal, Role, Salt, SealedDecision, SeatKey, SeatRecord,
    SettingsHash, Standstill, Stop, TableId, Tally, Terms,
};
use crate::formats::Words;
use crate::formats::replay::{BadLine, read_reason, read_settings, reason_text, settings_text};
use crate::game::{Choice, Press, Reason, Rematch, Score, Slot};
use crate::life::{Generation, PerPlayer};

const MAGIC: &str = "life-for-two seat";
const VERSION: u32 = 3;
const PROPOSALS: [(Proposal, &str); 8] = [
    (Proposal::Undo, "undo"),
    (Proposal::Fill, "fill"),
    (Proposal::Continents, "continents"),
    (Proposal::Play, "play"),
    (Proposal::Rematch(Rematch::Afresh), "rematch"),
    (Proposal::Rematch(Rematch::SameOpening), "same-opening"),
    (Proposal::Rematch(Rematch::ColoursSwapped), "swap-colours"),
    (Proposal::PlayOn, "play-on"),
];

/// Why a text is not a seat.
#[derive(Debug, thiserror::Error)]
pub enum SeatError {
    #[error("it is no seat file")]
    NotASeat,
    #[error("it is from a newer Life for Two: update the game")]
    Newer,
    #[error("it is cut short")]
    CutShort,
    #[error("the role is unknown")]
    UnknownRole,
    #[error("the code is damaged")]
    DamagedCode,
    #[error("a line does not belong in it")]
    StrangeLine,
    #[error("a generation is out of range")]
    OutOfRange,
    #[error(transparent)]
    Value(#[from] BadLine),
}

impl fmt::Display for SeatRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {VERSION}")?;
        match &self.role {
            Role::Host(Place::Local(address)) => writeln!(f, "host{}", optional(*address))?,
            Role::Host(Place::Internet(key, relay)) => writeln!(f, "internet-host {key}{}", optional(relay.as_ref()))?,
            Role::Applicant => writeln!(f, "applicant")?,
            Role::Guest => writeln!(f, "guest")?,
        }
        writeln!(f, "{} {} {}", self.invite.address, self.key.0, self.salt)?;
        writeln!(f, "{}", serde_json::json!(self.invite.code.as_str()))?;
        write_commitments(&self.commitments, self.terms.number, f)?;
        write_terms(&self.terms, f)
    }
}

/// Spells a value that may be left out at the end of a line.
fn optional(value: Option<impl fmt::Display>) -> String {
    value.map(|value| format!(" {value}")).unwrap_or_default()
}

fn proposal_text(proposal: Proposal) -> String {
    if let Proposal::Settings(SettingsHash(hash)) = proposal {
        return format!("settings {hash}");
    }
    let found = PROPOSALS.iter().find(|(known, _)| *known == proposal);
    found.expect("every other proposal is listed").1.into()
}

fn write_commitments(bound: &Commitments, match_number: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let press = |press: &Press| format!(" {} {} {}", press.generation, press.player.id(), press.slot.index());
    let presses: String = bound.presses.iter().map(press).collect();
    let rematch = bound.rematch.map(proposal_text);
    let reveal = |SealedDecision {
                      turn,
                      choice,
                      drops,
                      salt,
                  }: &SealedDecision| {
        let drops: String = drops
            .iter()
            .map(|DropText(text)| format!("\nreveal-drop {text}"))
            .collect();
        format!(
            "reveal {turn} {salt}{}{drops}",
            optional(choice.slot().map(Slot::index))
        )
    };
    let sealed_choice = |(turn, seal)| format!("sealed-choice {turn} {seal}");
    let stop = |Stop { generation, reason }| format!("stop {generation} {}", reason_text(reason));
    let lines = [
        rematch.map(|kind| format!("next {match_number} {kind}")),
        bound.share.map(|share| format!("share {share}")),
        bound.rivals_sealed_share.map(|seal| format!("sealed-share {seal}")),
        Some(format!("turn {}{presses}", bound.ceiling)),
        bound.choice.as_ref().map(reveal),
        bound.rivals_sealed_choice.map(sealed_choice),
        Some(format!("pause {}", bound.pauses)),
        bound.offer.map(|generation| format!("offer {generation}")),
        bound.count.map(|generation| format!("count {generation}")),
        bound.stop.map(stop),
    ];
    let drops = bound.drops.iter().map(|DropText(text)| format!("drop {text}"));
    for line in lines.into_iter().flatten().chain(drops) {
        writeln!(f, "{line}")?;
    }
    let (round, PerPlayer { red, blue }) = (bound.standstill.round, bound.standstill.halted_by);
    let differs_at = optional(bound.standstill.differs_at);
    writeln!(f, "standstill {round} {red} {blue}{differs_at}")?;
    for &(proposal, PlacementHash(hash)) in &bound.proposals {
        writeln!(f, "wish {} {hash:08x}", proposal_text(proposal))?;
    }
    Ok(())
}

fn write_terms(terms: &Terms, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (table, side) = (terms.table.0, terms.host_side.id());
    write!(f, "terms {table} {} {side} {}", terms.number, terms.coach)?;
    for Score { wins, draws } in [terms.tally.score, terms.tally.unconfirmed] {
        write!(f, " {} {} {draws}", wins.red, wins.blue)?;
    }
    writeln!(f, " {}", terms.has_time_limits)?;
    writeln!(f, "{}", settings_text(&terms.settings))
}

impl FromStr for SeatRecord {
    type Err = SeatError;

    fn from_str(text: &str) -> Result<Self, SeatError> {
        let mut first = Words::of(text.strip_prefix(MAGIC).ok_or(SeatError::NotASeat)?);
        if first.parse::<u32>()? > VERSION {
            return Err(SeatError::Newer);
        }
        let (head, terms) = text.split_once("\nterms ").ok_or(SeatError::CutShort)?;
        let [_, role, place, code, lines @ ..] = &head.lines().collect::<Vec<_>>()[..] else {
            return Err(SeatError::CutShort);
        };
        let mut place = Words::of(place);
        let code = serde_json::from_str::<String>(code).ok();
        let mut commitments = Commitments::default();
        for line in lines {
            match (line.split_once(' '), &mut commitments.choice) {
                (Some(("drop", text)), _) => commitments.drops.push(DropText(text.into())),
                (Some(("reveal-drop", text)), Some(sealed)) => sealed.drops.push(DropText(text.into())),
                _ => read_commitment(&mut Words::of(line), &mut commitments)?,
            }
        }
        let terms = read_terms(terms)?;
        let sealed_drops = commitments.choice.iter().flat_map(|sealed| &sealed.drops);
        for text in commitments.drops.iter().chain(sealed_drops) {
            if text.read(&terms.settings)?.generation > LAST_GENERATION {
                return Err(SeatError::OutOfRange);
            }
        }
        Ok(Self {
            role: read_role(&mut Words::of(role))?,
            invite: Invite {
                address: place.parse()?,
                code: code.and_then(|code| code.parse().ok()).ok_or(SeatError::DamagedCode)?,
            },
            key: SeatKey(place.parse()?),
            // Version 1 has none, and had sealed nothing.
            salt: place.optional()?.unwrap_or_else(Salt::made_up),
            terms,
            commitments,
        })
    }
}

fn read_role(words: &mut Words<'_>) -> Result<Role, SeatError> {
    Ok(match words.text()? {
        "host" => Role::Host(Place::Local(words.optional()?)),
        "internet-host" => Role::Host(Place::Internet(words.parse()?, words.optional()?)),
        "applicant" => Role::Applicant,
        "guest" => Role::Guest,
        _ => return Err(SeatError::UnknownRole),
    })
}

fn read_commitment(words: &mut Words<'_>, bound: &mut Commitments) -> Result<(), SeatError> {
    match words.text()? {
        "next" => match (words.parse::<u32>()?, read_proposal(words)?) {
            (_, next @ (Proposal::Rematch(_) | Proposal::Settings(_))) => bound.rematch = Some(next),
            _ => return Err(SeatError::StrangeLine),
        },
        "share" => bound.share = Some(words.parse()?),
        "sealed-share" => bound.rivals_sealed_share = Some(words.parse()?),
        "turn" => {
            bound.ceiling = read_generation(words)?;
            while words.has_more() {
                bound.presses.push(Press {
                    generation: read_generation(words)?,
                    player: words.parse()?,
                    slot: read_slot(words)?,
                });
            }
        }
        "reveal" => {
            let (turn, salt) = (read_generation(words)?, words.parse()?);
            let slot = words.has_more().then(|| read_slot(words)).transpose()?;
            let (choice, drops) = (slot.map_or(Choice::Pass, Choice::Fire), Vec::new());
            bound.choice = Some(SealedDecision {
                turn,
                choice,
                drops,
                salt,
            });
        }
        "sealed-choice" => bound.rivals_sealed_choice = Some((read_generation(words)?, words.parse()?)),
        "pause" => bound.pauses = read_count(words)?,
        "offer" => bound.offer = Some(read_generation(words)?),
        "count" => bound.count = Some(read_generation(words)?),
        "stop" => {
            let (generation, reason) = (read_generation(words)?, read_reason(words)?);
            // In version 1, Esc accepted an offer. That has lapsed, as any offer does when the link breaks.
            bound.stop = (reason != Reason::Esc).then_some(Stop { generation, reason });
        }
        "standstill" => {
            bound.standstill = Standstill {
                round: read_count(words)?,
                halted_by: PerPlayer {
                    red: words.parse()?,
                    blue: words.parse()?,
                },
                differs_at: words.has_more().then(|| read_generation(words)).transpose()?,
            }
        }
        "wish" => {
            let proposal = read_proposal(words)?;
            bound.proposals.push((proposal, PlacementHash(words.checksum()?)));
        }
        _ => return Err(SeatError::StrangeLine),
    }
    (!words.has_more()).then_some(()).ok_or(SeatError::StrangeLine)
}

/// Reads the terms. In version 1 they end after the score, and have no names.
fn read_terms(text: &str) -> Result<Terms, SeatError> {
    let (first, rest) = text.split_once('\n').ok_or(SeatError::CutShort)?;
    let words = &mut Words::of(first);
    Ok(Terms {
        table: TableId(words.parse()?),
        number: read_count(words)?,
        host_side: words.parse()?,
        coach: words.parse()?,
        tally: Tally {
            score: read_score(words)?,
            unconfirmed: words
                .has_more()
                .then(|| read_score(words))
                .transpose()?
                .unwrap_or_default(),
        },
        has_time_limits: words.has_more() && words.parse()?,
        settings: read_settings(rest)?,
    })
}

fn read_proposal(words: &mut Words<'_>) -> Result<Proposal, SeatError> {
    let text = words.text()?;
    if text == "settings" {
        return Ok(Proposal::Settings(SettingsHash(words.parse()?)));
    }
    let found = PROPOSALS.iter().find(|(_, known)| *known == text);
    Ok(found.ok_or(SeatError::StrangeLine)?.0)
}

fn read_generation(words: &mut Words<'_>) -> Result<Generation, SeatError> {
    Some(words.parse()?)
        .filter(|&generation| generation <= LAST_GENERATION)
        .ok_or(SeatError::OutOfRange)
}

fn read_slot(words: &mut Words<'_>) -> Result<Slot, SeatError> {
    Slot::try_from(words.parse::<usize>()?).map_err(|_| SeatError::StrangeLine)
}

fn read_count(words: &mut Words<'_>) -> Result<u32, SeatError> {
    Ok(words.parse::<u16>()?.into())
}

fn read_score(words: &mut Words<'_>) -> Result<Score, SeatError> {
    let (red, blue, draws) = (read_count(words)?, read_count(words)?, read_count(words)?);
    Ok(Score {
        wins: PerPlayer { red, blue },
        draws,
    })
}
