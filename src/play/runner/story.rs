//! Why a match went as it did: its turning point, and each player's moments.

use super::History;
use super::surveyor::Surveyor;
use crate::game::{CellDrop, Choice, MatchLog, Outcome, TURN};
use crate::life::{Generation, PerPlayer, Player};
use crate::opponent::{Advice, BetterCard, Verdict, Verdicts};

/// What decided a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurningPoint {
    Press {
        verdict: Verdict,
        /// Whether the winner was not ahead without the press, and was never behind again.
        turned_the_lead: bool,
    },
    /// The winner has held more land since a generation. On a big field, the count swings too much to tell the story.
    Land { player: Player, since: Generation },
    /// The winner has led since a generation, and no press helped.
    Lead { player: Player, since: Generation },
}

impl TurningPoint {
    pub fn generation(self) -> Generation {
        match self {
            Self::Press { verdict, .. } => verdict.press.generation,
            Self::Land { since, .. } | Self::Lead { since, .. } => since,
        }
    }

    pub(super) fn find(outcome: Outcome, verdicts: &Verdicts, history: &History, surveyor: &Surveyor) -> Option<Self> {
        let plain = |verdict| Self::Press {
            verdict,
            turned_the_lead: false,
        };
        let Outcome::Win(winner) = outcome else {
            let telling = verdicts.all().filter(|verdict| verdict.advice.gain != 0);
            return telling.max_by_key(|verdict| verdict.advice.gain.abs()).map(plain);
        };
        let for_winner = |verdict: &Verdict, cells: i64| if verdict.press.player == winner { cells } else { -cells };
        let swing = |verdict: &Verdict| for_winner(verdict, verdict.advice.gain);
        let since = history.leading_since(winner);
        let has_died_out = history
            .samples()
            .last()
            .is_some_and(|(_, population)| population.has_extinction());

        let is_fatal = |verdict: &Verdict| verdict.press.player != winner && verdict.advice.wipes_out;
        let is_lethal = |verdict: &Verdict| verdict.press.player == winner && verdict.advice.wipes_out_rival;
        let deadly = verdicts
            .all()
            .filter(is_fatal)
            .last()
            .or_else(|| verdicts.all().filter(is_lethal).last());
        let turning = verdicts.all().filter(|verdict| {
            let lead = for_winner(verdict, verdict.advice.lead);
            lead > 0 && lead <= swing(verdict) && verdict.press.generation + Advice::GENERATIONS >= since
        });
        let turning = turning.max_by_key(swing).map(|verdict| Self::Press {
            verdict,
            turned_the_lead: true,
        });
        let heaviest = verdicts
            .all()
            .filter(|verdict| swing(verdict) > 0)
            .max_by_key(swing)
            .map(plain);
        let by_land = surveyor
            .leading_since(winner)
            .map(|since| Self::Land { player: winner, since });
        let by_extinction = if has_died_out { deadly.map(plain) } else { None };
        let cause = by_extinction.or(by_land).or(turning).or(heaviest);
        Some(cause.unwrap_or(Self::Lead { player: winner, since }))
    }
}

/// Why the review marks a moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HighlightKind {
    Best,
    Worst,
    Missed,
}

/// A moment that the review marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    pub kind: HighlightKind,
    pub verdict: Verdict,
}

impl Highlight {
    pub(super) fn all(verdicts: &Verdicts) -> Vec<Self> {
        let mut highlights = Vec::new();
        for player in Player::BOTH {
            let mut add = |kind, verdict: Option<_>| highlights.extend(verdict.map(|verdict| Self { kind, verdict }));
            add(HighlightKind::Best, verdicts.best(player));
            add(HighlightKind::Worst, verdicts.worst(player));
            add(HighlightKind::Missed, verdicts.missed(player));
        }
        highlights
    }
}

/// What one player did in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastChoice {
    pub choice: Choice,
    /// The cells that they dropped.
    pub dropped: u64,
    pub better: Option<BetterCard>,
}

/// One turn of a match in review.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastTurn {
    pub start: Generation,
    pub choices: PerPlayer<PastChoice>,
}

impl PastTurn {
    /// The most turns that are listed on each side of the one on show.
    const MOST_AROUND: Generation = 100;

    /// Gives the turns of a recorded match around a generation. One in real time has none.
    pub(super) fn around(generation: Generation, log: &MatchLog, verdicts: &Verdicts) -> Vec<Self> {
        let (settings, turn) = (log.settings(), generation / TURN);
        let end = log.reached().min(settings.open_until()).div_ceil(TURN) * Generation::from(settings.in_turns);
        let starts =
            (turn.saturating_sub(Self::MOST_AROUND)..end.min(turn + Self::MOST_AROUND)).map(|turn| turn * TURN);
        let choice_of = |player, start| {
            let press = log
                .presses()
                .within(start..start + 1)
                .iter()
                .find(|press| press.player == player);
            let drops = log.drops().at(start).iter().filter(|drop| drop.player == player);
            PastChoice {
                choice: press.map_or(Choice::Pass, |press| press.slot.into()),
                dropped: drops.map(CellDrop::cost).sum(),
                better: verdicts.better_card(player, start),
            }
        };
        let turn_at = |start| Self {
            start,
            choices: PerPlayer::from_fn(|player| choice_of(player, start)),
        };
        starts.map(turn_at).collect()
    }
}
