//! Which sounds go with what happens in a match.

use crate::game::{Readiness, Slot};
use crate::life::Player;
use crate::play::{Phase, View};
use crate::ui::sound::Cue;

/// The fastest speed at which a bar sounds when it is ready. Above it that happens too often to mean anything.
const FASTEST_READY_RATE: u32 = 30;

/// Gives the sounds for going from one view to the next.
pub fn cues_between(before: &View, after: &View) -> Vec<Cue> {
    let mut cues = Vec::new();
    if let (Some(was), Some(is)) = (before.placing(), after.placing())
        && was.placement.is_some()
    {
        let have_placed = Player::BOTH
            .into_iter()
            .filter(|&player| is.left[player] < was.left[player]);
        cues.extend(have_placed.map(Cue::Place));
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
    if let (Some(was), Some(is)) = (&before.reinforcements, &after.reinforcements) {
        let has_dropped = |&player: &Player| {
            is.marked
                .iter()
                .any(|drop| drop.player == player && !was.marked.contains(drop))
        };
        cues.extend(Player::BOTH.into_iter().filter(has_dropped).map(Cue::Place));
        let has_earned = |&player: &Player| {
            after.is_played_here(player) && after.generation > before.generation && is.saved[player] > was.saved[player]
        };
        cues.extend(Player::BOTH.into_iter().filter(has_earned).map(Cue::Ready));
    }
    if after.is_closing() && !before.is_closing() && before.phase.is_live() {
        cues.push(Cue::Closing);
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
