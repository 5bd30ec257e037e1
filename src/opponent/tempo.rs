//! Judging a big field by its rhythm: when the rival's beats fall, and what a press earns between them.

use std::sync::Arc;

use super::rehearsal::{Edge, Follower, Rehearsal};
#[cfg(program)]
use super::{Advice, LaneStep};
use crate::game::{Game, Press, Slot};
use crate::life::{Generation, Player};

/// The fewest live cells at which rhythm decides. With fewer, single patterns do, and a forecast is the better guide.
const FEWEST_CELLS: u64 = 600;
/// The number of beats for which a better place against the rival's beat is expected to last.
const BEATS_AHEAD: Generation = 8;

/// About how many generations a person's press comes late, or a person's beat strays.
const MOST_JITTER: Generation = 2;

/// The rival's beats, as far as they can be foreseen.
#[derive(Clone, Copy)]
struct Pulse {
    last: Generation,
    interval: Generation,
    /// How far its beats stray.
    jitter: Generation,
}

impl Pulse {
    /// Reads a player's beats from their presses. Gives `None` if they have not begun, or have stopped.
    fn of(game: &Game, player: Player, beat: Slot) -> Option<Self> {
        let last_by = |generation| Some(game.presses().last_of(player, beat, generation)?.generation);
        let beats = std::iter::successors(last_by(game.generation), |&later| last_by(later.checked_sub(1)?));
        let beats: Vec<_> = beats.take(4).collect();
        let mut intervals: Vec<_> = beats.windows(2).map(|pair| pair[0] - pair[1]).collect();
        intervals.sort_unstable();
        // The middle one, so that a single late beat changes nothing.
        let interval = if let [_, middle, _] = intervals[..] {
            middle
        } else {
            game.settings().power_ups[beat].period()
        };
        let jitter = intervals
            .first()
            .map_or(0, |shortest| interval.saturating_sub(*shortest).min(MOST_JITTER));
        let last = *beats.first()?;
        (game.generation - last <= 2 * interval).then_some(Self { last, interval, jitter })
    }
}

/// Gives the press of a beat, and after it the follower's if that will be ready.
pub fn with_follower(game: &Game, beat: Press, follower: Option<Follower>) -> Vec<Press> {
    let ended = beat.generation + Generation::from(game.settings().power_ups[beat.slot].duration);
    let follower = follower
        .map(|follower| Press::new(ended + follower.wait, beat.player, follower.slot))
        .filter(|press| game.ready_at(press.player, press.slot) <= press.generation);
    [beat].into_iter().chain(follower).collect()
}

/// One player's view of the rhythm. It needs the cooldown bars, and no cell.
pub struct Tempo<'a> {
    game: &'a Game,
    player: Player,
    rehearsal: Arc<Rehearsal>,
    rival: Option<Pulse>,
}

impl<'a> Tempo<'a> {
    /// Gives a player's view of the rhythm, or `None` where rhythm does not decide.
    pub fn of(game: &'a Game, player: Player) -> Option<Self> {
        if !game.settings().shape.size.is_big() || game.population[player] < FEWEST_CELLS {
            return None;
        }
        let rehearsal = Rehearsal::of(&game.settings().power_ups);
        let rival = Pulse::of(game, player.rival(), rehearsal.beat);
        (rehearsal.edge_alone > 0.0).then_some(Self {
            game,
            player,
            rehearsal,
            rival,
        })
    }

    pub fn period(&self) -> Generation {
        self.game.settings().power_ups[self.rehearsal.beat].period()
    }

    pub fn has_begun(&self) -> bool {
        self.game
            .presses()
            .last_of(self.player, self.rehearsal.beat, self.game.generation)
            .is_some()
    }

    pub fn earliest_beat(&self) -> Generation {
        self.game.ready_at(self.player, self.rehearsal.beat)
    }

    /// Gives what a beat earns by its place between the rival's.
    fn phase_edge(&self, generation: Generation) -> Option<Edge> {
        let Pulse { last, interval, .. } = self.rival?;
        let after = (generation - last) % interval;
        Some(if 2 * after <= interval {
            -self.rehearsal.before_rival.at(after)
        } else {
            self.rehearsal.before_rival.at(interval - after)
        })
    }

    /// Gives the mean edge of a beat that may come up to `slack` later than it is meant to. The best place lies right
    /// beside the worst, so whoever is not sure of it aims earlier.
    fn likely_edge(&self, generation: Generation, slack: Generation) -> Option<Edge> {
        let sum: Option<Edge> = (generation..=generation + slack)
            .map(|generation| self.phase_edge(generation))
            .sum();
        Some(sum? / (slack + 1) as f64)
    }

    /// Gives the best generation for the next beat, with at most this long a wait.
    pub fn best_beat(&self, longest_wait: Generation) -> Generation {
        const MOST_TRIED: Generation = 64;
        let earliest = self.earliest_beat();
        let beats = (self.game.settings().open_until().saturating_sub(earliest) / self.period()).min(BEATS_AHEAD);
        let slack = self.rival.map_or(0, |rival| 2 * rival.jitter);
        let cost_of_waiting = self.rehearsal.edge_alone / self.period() as f64;
        let worth = |wait: &Generation| {
            beats as f64 * self.likely_edge(earliest + wait, slack).unwrap_or(0.0) - *wait as f64 * cost_of_waiting
        };
        let waits = (0..=longest_wait).step_by(1 + (longest_wait / MOST_TRIED) as usize);
        let best = waits.max_by(|one, other| worth(one).total_cmp(&worth(other)));
        earliest + best.unwrap_or(0)
    }

    /// Gives the presses of one beat.
    pub fn presses_from(&self, generation: Generation) -> Vec<Press> {
        let beat = Press::new(generation, self.player, self.rehearsal.beat);
        with_follower(self.game, beat, self.rehearsal.follower)
    }

    #[cfg(program)]
    fn edge_of(&self, slot: Slot, generation: Generation) -> Edge {
        let beat = self.rehearsal.beat;
        if slot == beat {
            return self
                .likely_edge(generation, MOST_JITTER)
                .unwrap_or(self.rehearsal.edge_alone);
        }
        let duration = Generation::from(self.game.settings().power_ups[beat].duration);
        let last = self.game.presses().last_of(self.player, beat, generation);
        let wait = last.and_then(|last| generation.checked_sub(last.generation + duration));
        wait.and_then(|wait| self.rehearsal.edge_after_beat(slot, wait))
            .unwrap_or(0.0)
    }

    /// Gives the coach's advice for one generation. Its gains are what the lead would grow by if the player kept that
    /// timing up for some beats.
    #[cfg(program)]
    pub fn lane_step(&self, generation: Generation) -> LaneStep {
        let cells = self.game.population;
        let lead = cells[self.player] as i64 - cells[self.player.rival()] as i64;
        let advise = |slot| {
            let press = Press::new(generation, self.player, slot);
            self.game.presses().check(press).ok()?;
            let gain = (2.0 * self.edge_of(slot, generation) * cells.total() as f64) as i64;
            Some(Advice {
                gain,
                lead: lead + gain,
                wipes_out: false,
                wipes_out_rival: false,
            })
        };
        LaneStep {
            generation,
            advice: Slot::ALL.map(advise),
        }
    }
}
