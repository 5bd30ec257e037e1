//! The computer player and the coach: forecasts, and the commands chosen from them.
//!
//! Effort is counted in steps, never in time, and scores use only exact arithmetic, so a seed gives
//! the same match on any machine.

mod advice;
mod forecast;
mod lookahead;
mod opening;
mod rehearsal;
mod sample;
mod search;
mod tempo;
#[cfg(test)]
mod tests;
mod verdicts;

pub use advice::Advice;
use forecast::{Forecast, Plan};
pub use lookahead::{LaneStep, Lookahead};
use opening::Opening;
pub use rehearsal::Rehearsal;
pub use sample::FieldSample;
pub use tempo::Tempo;
pub use verdicts::{Verdict, Verdicts};

use crate::engine::{Engine, EngineError};
use crate::game::{Act, Game, Input, Placement, Press, Seat, Slot};
use crate::life::{Generation, Player, Random, Rules};

/// Reading samples of a large field takes a while, so nobody looks at one more often than this.
const SAMPLED_INTERVAL: Generation = 4;

/// On a big field, Hard leaves its rhythm for a forecast of the final count this long before the limit.
const ENDGAME: Generation = 16;

/// A computer player.
#[derive(Clone)]
pub struct Opponent {
    player: Player,
    seat: Seat,
    random: Random,
    opening: Opening,
    next_turn: Generation,
    /// What Easy has decided on and not yet done.
    intention: Option<Slot>,
    /// Hard's best line from its last look.
    line: Plan,
}

impl Opponent {
    pub fn new(player: Player, seat: Seat, seed: u64) -> Self {
        let random = Random::stream(seed, player as u64);
        Self { player, seat, random, opening: Opening::default(), next_turn: 0, intention: None, line: Plan::default() }
    }

    /// For a match that goes back to before PLAY.
    pub fn rewound(self) -> Self {
        Self { next_turn: 0, intention: None, line: Plan::default(), ..self }
    }

    pub fn player(&self) -> Player {
        self.player
    }

    /// The next generation at which it may act. The match must not run past it.
    pub fn next_turn(&self) -> Generation {
        self.next_turn
    }

    /// A legal move, for a placement in which it is this player's turn.
    pub fn place(&mut self, placement: &Placement, rival: Seat) -> Input {
        let tries = match self.seat {
            Seat::Hard => 300,
            Seat::Normal => 40,
            _ => 4,
        };
        let action = self.opening.next_move(placement, self.player, rival, tries, &mut self.random);
        Input::before_play(self.player, Act::Place(action))
    }

    /// Its presses from now to its next turn. They are always legal.
    /// Where presses take a while to count, `game` stands that far ahead of the engine, and `lead` has the rules between.
    pub fn act(&mut self, game: &Game, engine: &mut dyn Engine, lead: &[Rules]) -> Result<Vec<Press>, EngineError> {
        if game.generation < self.next_turn {
            return Ok(Vec::new());
        }
        self.next_turn = game.generation + 1;
        let ready: Vec<Slot> = game.ready_slots(self.player).collect();
        if ready.is_empty() {
            // Until then the match can take many generations at a time.
            let ready_at = game.settings().power_ups.slots().map(|slot| game.ready_at(self.player, slot));
            self.next_turn = ready_at.min().unwrap_or(self.next_turn);
            return Ok(Vec::new());
        }
        if let Some(presses) = self.keep_time(game) {
            return Ok(presses);
        }
        let choice = match self.seat {
            Seat::Human | Seat::Idle => {
                self.next_turn = Generation::MAX;
                None
            }
            Seat::Random => {
                self.random.one_in(10).then(|| Slot::ALL[self.random.below(Slot::ALL.len() as u32) as usize])
            }
            Seat::Gnarl | Seat::Rhythm => return Ok(self.fire_gnarl(game)),
            Seat::Greedy | Seat::Easy | Seat::Normal | Seat::Hard => {
                let mut sample = FieldSample::take(engine, &mut self.random)?;
                sample.follow(lead, game.settings());
                let choice = self.think(&Forecast::new(game, &sample, self.player), &ready);
                if !sample.is_whole() {
                    let planned = self.line.first_after(game.generation).unwrap_or(Generation::MAX);
                    self.next_turn = self.next_turn.max(planned.min(game.generation + SAMPLED_INTERVAL));
                }
                choice
            }
        };
        let press = |slot| Press { generation: game.generation, player: self.player, slot };
        Ok(choice.filter(|slot| ready.contains(slot)).map(press).into_iter().collect())
    }

    /// The two yardsticks that fire Gnarl whenever it is ready.
    fn fire_gnarl(&mut self, game: &Game) -> Vec<Press> {
        let power_ups = &game.settings().power_ups;
        let Ok(slot) = power_ups.find("Gnarl") else {
            self.next_turn = Generation::MAX;
            return Vec::new();
        };
        let gnarl = Press { generation: game.ready_at(self.player, slot), player: self.player, slot };
        self.next_turn = gnarl.generation + power_ups[slot].period();
        let ended = gnarl.generation + Generation::from(power_ups[slot].duration);
        let is_due = |&explode: &Slot| self.seat == Seat::Rhythm && game.ready_at(self.player, explode) <= ended;
        let explode = power_ups.find("Explode").ok().filter(is_due);
        [gnarl].into_iter().chain(explode.map(|slot| Press { generation: ended, slot, ..gnarl })).collect()
    }

    /// A level's next beat on a big field. `None` where it goes by forecasts instead.
    fn keep_time(&mut self, game: &Game) -> Option<Vec<Press>> {
        let until = match self.seat {
            Seat::Easy | Seat::Normal => Generation::MAX,
            Seat::Hard => game.last_generation().saturating_sub(ENDGAME),
            _ => return None,
        };
        let tempo = Tempo::of(game, self.player).filter(|_| game.generation < until)?;
        let period = tempo.period();
        let is_first = !tempo.has_begun();
        let mut late_by_up_to = |most: Generation| Generation::from(self.random.below(most as u32 + 1));
        let beat = match self.seat {
            Seat::Easy => tempo.earliest_beat() + late_by_up_to(period),
            // It starts anywhere and then keeps time, so its place against the rival's beat is luck.
            Seat::Normal => tempo.earliest_beat() + late_by_up_to(if is_first { period - 1 } else { 0 }),
            // It makes a long wait only now and then, or two of its kind would for ever wait for each other.
            _ => tempo.best_beat(if self.random.one_in(2) { period } else { period / 4 }),
        };
        let mut presses = tempo.presses_from(beat);
        if self.seat == Seat::Easy || (self.seat == Seat::Normal && !self.random.one_in(3)) {
            presses.truncate(1);
        }
        presses.retain(|press| press.generation < until);
        self.next_turn = until.min(beat + period);
        Some(presses)
    }

    fn think(&mut self, forecast: &Forecast<'_>, ready: &[Slot]) -> Option<Slot> {
        match self.seat {
            Seat::Easy => self.think_slowly(forecast, ready),
            Seat::Normal => {
                // It sees as clearly as Greedy, but thinks only as often as a person could.
                self.next_turn += 6 + Generation::from(self.random.below(10));
                search::best_now(forecast, ready, 8)
            }
            Seat::Hard => {
                self.line = search::best_line(forecast, &self.line, &mut self.random);
                self.line.first_at(forecast.now())
            }
            _ => search::best_now(forecast, ready, 8),
        }
    }

    /// Easy glances at the field now and then, sees only the first effect of a power-up, sometimes
    /// reaches for the wrong key, and presses when the field has already moved on.
    fn think_slowly(&mut self, forecast: &Forecast<'_>, ready: &[Slot]) -> Option<Slot> {
        if let Some(slot) = self.intention.take() {
            self.next_turn += 6 + Generation::from(self.random.below(12));
            return Some(slot).filter(|&slot| !search::is_fatal(forecast, slot, 4));
        }
        self.intention = if self.random.below(5) < 2 {
            self.random.pick(ready).copied()
        } else {
            search::best_now(forecast, ready, 4)
        };
        self.next_turn += 1 + Generation::from(self.random.below(4));
        None
    }
}
