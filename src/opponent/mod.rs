//! The computer player and the coach: forecasts, and the commands chosen from them.
//!
//! Effort is counted in steps, never in time, and scores use only exact arithmetic, so a seed gives
//! the same match on any machine.

mod advice;
mod forecast;
mod lookahead;
mod opening;
mod sample;
mod search;
#[cfg(test)]
mod tests;
mod verdicts;

pub use advice::Advice;
use forecast::{Forecast, Plan};
pub use lookahead::{LaneStep, Lookahead};
use opening::Opening;
pub use sample::FieldSample;
pub use verdicts::{Verdict, Verdicts};

use crate::engine::{Engine, EngineError};
use crate::game::{Act, Game, Input, Placement, Seat, Slot};
use crate::life::{Generation, Player, Random};

/// Reading samples of a large field takes a while, so nobody looks at one more often than this.
const SAMPLED_INTERVAL: Generation = 4;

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

    /// Its press at the game's present generation, if any. It is always legal.
    pub fn act(&mut self, game: &Game, engine: &mut dyn Engine) -> Result<Option<Input>, EngineError> {
        if game.generation < self.next_turn {
            return Ok(None);
        }
        self.next_turn = game.generation + 1;
        let ready: Vec<Slot> = game.ready_slots(self.player).collect();
        if ready.is_empty() {
            // Until then the match can take many generations at a time.
            let ready_at = game.settings().power_ups.slots().map(|slot| game.ready_at(self.player, slot));
            self.next_turn = ready_at.min().unwrap_or(self.next_turn);
            return Ok(None);
        }
        let choice = match self.seat {
            Seat::Human | Seat::Idle => {
                self.next_turn = Generation::MAX;
                None
            }
            Seat::Random => {
                self.random.one_in(10).then(|| Slot::ALL[self.random.below(Slot::ALL.len() as u32) as usize])
            }
            Seat::Gnarl => {
                let gnarl = game.settings().power_ups.find("Gnarl").ok();
                let ready_at = gnarl.map_or(Generation::MAX, |slot| game.ready_at(self.player, slot));
                self.next_turn = self.next_turn.max(ready_at);
                gnarl
            }
            Seat::Greedy | Seat::Easy | Seat::Normal | Seat::Hard => {
                let sample = FieldSample::take(engine, &mut self.random)?;
                let choice = self.think(&Forecast::new(game, &sample, self.player), &ready);
                if !sample.is_whole() {
                    self.next_turn = self.next_turn.max(game.generation + SAMPLED_INTERVAL);
                }
                choice
            }
        };
        let press = |slot| Input { player: self.player, generation: game.generation, act: Act::Press(slot) };
        Ok(choice.filter(|slot| ready.contains(slot)).map(press))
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
