//! Which sounds go with what happens in a match.

use crate::game::{Readiness, Slot};
use crate::life::Player;
use crate::platform::Moment;
use crate::play::{Phase, View};
use crate::ui::sound::Cue;

/// The fastest speed at which a bar sounds when it is ready. Above it that happens too often to mean anything.
const FASTEST_READY_RATE: u32 = 30;

/// The choice of a match's sounds.
#[derive(Default)]
pub struct Sounds {
    /// The number of the countdown that has had its sound.
    counted: Option<u8>,
}

impl Sounds {
    /// Gives the sounds for going from one view to the next.
    pub fn between(&mut self, before: &View, after: &View, now: Moment) -> Vec<Cue> {
        let mut cues = cues_of_changes(before, after);
        let number = after.countdown(now).map(|(number, _)| number);
        if number.is_some() && number != self.counted {
            cues.push(Cue::Countdown);
        }
        self.counted = number;
        cues
    }
}

fn cues_of_changes(before: &View, after: &View) -> Vec<Cue> {
    let mut cues = Vec::new();
    let was_placing = before.placing().filter(|placing| placing.placement.is_some());
    for player in Player::BOTH {
        if was_placing
            .zip(after.placing())
            .is_some_and(|(was, is)| is.left[player] < was.left[player])
        {
            cues.push(Cue::Place(player));
        }
    }
    let is_replaying =
        matches!(after.phase, Phase::Review { .. }) && !after.paused && after.generation > before.generation;
    if !after.phase.is_live() && !is_replaying {
        return cues;
    }
    for (player, slot) in Player::BOTH
        .into_iter()
        .flat_map(|player| Slot::ALL.map(|slot| (player, slot)))
    {
        let press = after.last_presses[player][slot.index()];
        if press.is_some() && press != before.last_presses[player][slot.index()] {
            cues.push(Cue::Fire(player, slot));
        }
        let is_ready = |view: &View| view.readiness[player].get(slot.index()) == Some(&Readiness::Ready);
        let is_wanted =
            after.is_played_here(player) && after.speed.rate().is_some_and(|rate| rate <= FASTEST_READY_RATE);
        if is_wanted && !is_replaying && is_ready(after) && !is_ready(before) {
            cues.push(Cue::Ready(player));
        }
    }
    if matches!(before.phase, Phase::Countdown { .. }) && after.is_running() {
        cues.push(Cue::Go);
    }
    let [was_left, left] = [before, after].map(|view| view.settings.last_seconds(view.generation));
    if left != was_left && !is_replaying && after.permissions.is_contest {
        cues.extend(left.map(Cue::LastSecond));
    }
    cues
}
