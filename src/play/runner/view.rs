//! All that a screen shows of a match at one moment, as plain data.

use std::sync::Arc;
use std::time::Duration;

use super::{
    Highlight, History, LinkView, Mode, Offer, PastTurn, Permissions, Reinforcements, Request, Saving, TurnView,
    TurningPoint,
};
use crate::game::{Act, Choice, Ending, Input, Placement, Press, Readiness, Reason, Settings, Slot, Speed};
use crate::learn::Mastery;
use crate::life::land::LandMap;
use crate::life::{Generation, PerPlayer, Player, Population};
use crate::opponent::{LaneStep, Outlook, Verdict};
use crate::platform::Moment;

/// The length of a countdown.
pub const COUNTDOWN: Duration = Duration::from_millis(2400);

/// What a screen shows of a placement.
#[derive(Clone, Debug)]
pub struct PlacingView {
    /// The placement so far. It is `None` for a ready field.
    pub placement: Option<Arc<Placement>>,
    /// Whose move it is. It is `None` when PLAY shows.
    pub mover: Option<Player>,
    pub left: PerPlayer<u64>,
    pub can_undo: bool,
    pub peeking: bool,
}

/// The stage of a match, as a screen sees it.
#[derive(Clone, Debug)]
pub enum Phase {
    /// The match is being set up from its log.
    Preparing,
    Placing(PlacingView),
    /// The count before play. `until` is `None` while it cannot start.
    Countdown {
        until: Option<Moment>,
    },
    Playing {
        settled: bool,
    },
    Over(Ending),
    Review {
        target: Generation,
        length: Generation,
        can_play_from_here: bool,
        /// How the match ended. It is `None` if it is unfinished.
        ending: Option<Ending>,
    },
}

impl Phase {
    /// Whether presses count.
    pub fn is_live(&self) -> bool {
        matches!(self, Self::Countdown { .. } | Self::Playing { .. })
    }
}

/// Long work that the runner is in the middle of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LongWork {
    WaitingForEngine,
    SettingUp,
    /// The field is being filled. The progress is from 0 to 1.
    Filling {
        progress: f32,
    },
    /// Playing the log again, to resume or after a lost device.
    CatchingUp {
        generation: Generation,
        target: Generation,
    },
}

/// All that a screen shows of a match at one moment, apart from the field.
#[derive(Clone, Debug)]
pub struct View {
    pub mode: Mode,
    pub permissions: Permissions,
    pub phase: Phase,
    pub long_work: Option<LongWork>,
    pub settings: Settings,
    pub generation: Generation,
    pub population: Population,
    pub readiness: PerPlayer<Vec<Readiness>>,
    /// The first generation at which each power-up could be fired.
    pub ready_at: PerPlayer<Vec<Generation>>,
    pub coached: PerPlayer<bool>,
    /// The lane of each coached person, from the present generation on.
    pub lanes: PerPlayer<Vec<LaneStep>>,
    /// What each choice would do: in turns for each person, in a pause for each coached one, and in a review for both.
    pub outlooks: PerPlayer<Option<Arc<Outlook>>>,
    /// The state of the turns. It is `None` in real time, before PLAY and in a review.
    pub turn: Option<TurnView>,
    pub reinforcements: Option<Reinforcements>,
    pub keys_down: PerPlayer<Vec<Slot>>,
    /// The computer's offer to resign.
    pub resignation: Option<Offer>,
    /// The latest press of each power-up, and its verdict.
    pub last_presses: PerPlayer<[Option<Press>; Slot::ALL.len()]>,
    pub verdicts: PerPlayer<[Option<Verdict>; Slot::ALL.len()]>,
    pub speed: Speed,
    pub paused: bool,
    pub held: bool,
    /// Generations a second, where that is not the chosen speed.
    pub real_rate: Option<f64>,
    /// The share of the time that goes into stepping.
    pub load: f32,
    /// The map of a big field's land, once play has begun. It may be a moment old.
    pub land: Option<Arc<LandMap>>,
    pub history: History,
    /// The presses so far, which are thinned out if there are very many.
    pub presses: Vec<Press>,
    /// What decided the match, once it is over.
    pub turning_point: Option<TurningPoint>,
    /// The best and the worst moments, which only a review has.
    pub highlights: Vec<Highlight>,
    /// The turns, which only the review of a match in turns lists.
    pub past_turns: Vec<PastTurn>,
    pub saving: Saving,
    /// How well the lesson was played, once it is over.
    pub mastery: Option<Mastery>,
    /// The state of the link, which only a match over the network has.
    pub link: Option<LinkView>,
}

impl View {
    /// Gives the power-up that a player has active.
    pub fn active(&self, player: Player) -> Option<Slot> {
        let is_active = |slot: &Slot| matches!(self.readiness[player][slot.index()], Readiness::Active { .. });
        self.settings.power_ups.slots().find(is_active)
    }

    /// Whether the closing stretch has begun.
    pub fn is_closing(&self) -> bool {
        self.settings.closes_at().is_some_and(|start| self.generation >= start)
    }

    /// Gives the person for whom a click on the field drops reinforcements.
    pub fn dropper(&self) -> Option<Player> {
        self.reinforcements.as_ref()?.dropper
    }

    /// Gives the reinforcements that a player has saved, as far as this screen knows.
    pub fn saved(&self, player: Player) -> u64 {
        self.reinforcements.as_ref().map_or(0, |known| known.saved[player])
    }

    /// Gives the turn that a review stands in. The closing stretch belongs to the last one.
    pub fn reviewed_turn(&self) -> Option<&PastTurn> {
        self.past_turns.iter().rfind(|turn| turn.start <= self.generation)
    }

    /// Whether a stamp could still be placed or dropped.
    pub fn takes_stamps(&self) -> bool {
        let has_mover = self.placing().is_some_and(|placing| placing.mover.is_some());
        has_mover || (self.phase.is_live() && self.reinforcements.is_some())
    }

    /// Whether two people play at this screen.
    pub fn is_shared(&self) -> bool {
        self.permissions.plays == PerPlayer::both(true)
    }

    /// Whether a person at this keyboard plays a colour.
    pub fn is_played_here(&self, player: Player) -> bool {
        self.permissions.plays[player]
    }

    /// Gives the person whom a player's keys act for. With one person at the keyboard, both sets are theirs.
    pub fn person_behind(&self, keys_of: Player) -> Option<Player> {
        [keys_of, keys_of.rival()]
            .into_iter()
            .find(|&player| self.is_played_here(player))
    }

    /// Gives the request for a player's act, stamped with the generation on show.
    pub fn input(&self, player: Player, act: Act) -> Request {
        Request::Input(Input {
            player,
            generation: self.generation,
            act,
        })
    }

    /// Gives the request for an act of whoever has the pointer, which is the mover unless that is the computer.
    pub fn request_for(&self, act: Act) -> Request {
        let mover = self.placing().and_then(|placing| placing.mover).unwrap_or(Player::Red);
        self.input(self.person_behind(mover).unwrap_or(mover), act)
    }

    /// Gives the number of a match over the network, counted from the first between these two players.
    pub fn match_number(&self) -> Option<u32> {
        self.link.as_ref().map(|link| link.number)
    }

    /// Gives the one colour that this screen belongs to. Players who share a screen have none, nor has a spectator.
    pub fn own_side(&self) -> Option<Player> {
        self.link.as_ref()?.side
    }

    /// Gives what has been chosen here for the turn that is due, unless the rival could see it on this screen.
    pub fn own_choice(&self) -> Option<Choice> {
        self.link.as_ref()?.own_choice
    }

    /// Gives the generation at which a press would count, if it were made now.
    pub fn press_generation(&self) -> Generation {
        self.generation + self.link.as_ref().map_or(0, |link| link.delay)
    }

    /// Whether either player has paused the match.
    pub fn has_pause(&self) -> bool {
        self.paused || self.link.as_ref().is_some_and(|link| link.pause.is_some())
    }

    /// Gives the number of pauses that may still be taken, where there is a limit.
    pub fn pauses_left(&self) -> Option<u32> {
        self.link.as_ref()?.pauses_left
    }

    /// Gives the number that the countdown shows, and how much of its time is left, from 1 to 0.
    pub fn countdown(&self, now: Moment) -> Option<(u8, f32)> {
        let Phase::Countdown { until: Some(until) } = self.phase else {
            return None;
        };
        let beats = 3.0 * until.since(now).div_duration_f32(COUNTDOWN);
        Some((beats.ceil().clamp(1.0, 3.0) as u8, beats.fract()))
    }

    /// Whether generations of a live match are passing.
    pub fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Playing { .. })
            && !self.paused
            && !self.held
            && self.long_work.is_none()
            && !self.awaits_a_person()
    }

    /// Whether the match stands still until somebody has chosen or answered.
    pub fn awaits_a_person(&self) -> bool {
        let is_choosing = self.turn.is_some_and(|turn| turn.has_chosen.is_some());
        is_choosing || self.resignation.is_some_and(|offer| offer.awaits_answer)
    }

    /// Whether an ending adds to the score of a run of rematches.
    pub fn scores(&self, ending: Ending) -> bool {
        ending.reason != Reason::Esc || self.permissions.esc_scores
    }

    /// Adds what a session over the network knows. The link's tally is still the one before this match.
    pub fn with_link(self, link: LinkView) -> Self {
        Self {
            permissions: self.permissions.under(&link),
            link: Some(LinkView {
                tally: link.tally.with(link.finish),
                ..link
            }),
            ..self
        }
    }

    pub fn placing(&self) -> Option<&PlacingView> {
        if let Phase::Placing(placing) = &self.phase {
            Some(placing)
        } else {
            None
        }
    }

    pub fn placing_mut(&mut self) -> Option<&mut PlacingView> {
        if let Phase::Placing(placing) = &mut self.phase {
            Some(placing)
        } else {
            None
        }
    }

    pub fn is_filling(&self) -> bool {
        matches!(self.long_work, Some(LongWork::Filling { .. }))
    }
}
