//! The computer player and the coach: forecasts, and the commands chosen from them.
//!
//! Effort is counted in steps, never in time, and scores use only exact arithmetic, so a seed gives
//! the same match on any machine.

mod advice;
mod bot;
mod forecast;
mod lookahead;
mod opening;
mod outlook;
mod rehearsal;
mod sample;
mod search;
mod skill;
mod tempo;
#[cfg(test)]
mod tests;
mod turn_search;
mod verdicts;

pub use advice::Advice;
pub use bot::Bot;
use forecast::{Forecast, Plan};
pub use lookahead::{LaneStep, Lookahead};
use opening::PlacementBot;
pub use outlook::{Outlook, Prospect};
pub use rehearsal::Rehearsal;
pub use sample::FieldSample;
pub use skill::Skill;
use skill::Thinking;
pub use tempo::Tempo;
use turn_search::TurnSkill;
pub use verdicts::{Verdict, Verdicts};

use crate::engine::{Engine, EngineError};
use crate::game::{Act, Choice, Game, Input, Level, Placement, Press, Seat, Slot, TURN};
use crate::life::{Generation, Player, Random, Rules};

/// The fewest generations between two looks at a large field, whose samples take a while to read.
const SAMPLED_INTERVAL: Generation = 4;

/// The last generations before the limit, in which a planner on a big field leaves its rhythm for a forecast of the
/// final count.
const ENDGAME: Generation = 16;

/// A computer player.
#[derive(Clone)]
pub struct Computer {
    player: Player,
    seat: Seat,
    /// How well it plays. The yardsticks that do not think use only its number of openings.
    skill: Skill,
    random: Random,
    opening: PlacementBot,
    next_turn: Generation,
    /// What a late player has decided on and not yet done.
    intention: Option<Slot>,
    /// A planner's best line from its last look.
    line: Plan,
}

impl Computer {
    pub fn new(player: Player, seat: Seat, seed: u64) -> Self {
        let random = Random::stream(seed, player as u64);
        let skill = seat.level().map_or(Skill::GREEDY, Skill::of);
        Self {
            player,
            seat,
            skill,
            random,
            opening: PlacementBot::default(),
            next_turn: 0,
            intention: None,
            line: Plan::default(),
        }
    }

    /// Gives the same player, ready for a match that goes back to before PLAY.
    pub fn rewound(self) -> Self {
        Self {
            next_turn: 0,
            intention: None,
            line: Plan::default(),
            ..self
        }
    }

    pub fn player(&self) -> Player {
        self.player
    }

    /// Gives a legal move, for a placement in which it is this player's turn.
    pub fn place(&mut self, placement: &Placement, rival: Seat) -> Input {
        let action = self
            .opening
            .next_move(placement, self.player, rival, self.skill.openings, &mut self.random);
        Input::before_play(self.player, Act::Place(action))
    }

    /// Gives its presses from now to its next turn, which are always legal. Where presses take a while to count, `game`
    /// stands that far ahead of the engine, and `lead` has the rules between.
    pub async fn act(&mut self, game: &Game, engine: &mut Engine, lead: &[Rules]) -> Result<Vec<Press>, EngineError> {
        if game.generation < self.next_turn {
            return Ok(Vec::new());
        }
        self.next_turn = game.generation + 1;
        let ready: Vec<Slot> = game.ready_slots(self.player).collect();
        if ready.is_empty() {
            // Until then the match can take many generations at a time.
            let ready_at = game
                .settings()
                .power_ups
                .slots()
                .map(|slot| game.ready_at(self.player, slot));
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
            Seat::Random => self
                .random
                .one_in(10)
                .then(|| Slot::ALL[self.random.below(Slot::ALL.len() as u32) as usize]),
            Seat::Gnarl | Seat::Rhythm => return Ok(self.fire_gnarl(game)),
            Seat::Greedy | Seat::Level(_) | Seat::Easy | Seat::Normal | Seat::Hard => {
                let mut sample = FieldSample::take(engine, &mut self.random).await?;
                sample.follow(lead, game.settings());
                return Ok(self.think(&Forecast::new(game, &sample, self.player), &ready));
            }
        };
        let press = |slot| Press::new(game.generation, self.player, slot);
        Ok(choice
            .filter(|slot| ready.contains(slot))
            .map(press)
            .into_iter()
            .collect())
    }

    /// Gives its choice for the turn that starts now, which is always legal.
    pub async fn choose(&mut self, game: &Game, engine: &mut Engine) -> Result<Choice, EngineError> {
        let choices = game.choices(self.player);
        let skill = match self.seat {
            _ if choices == [Choice::Pass] => return Ok(Choice::Pass),
            Seat::Human | Seat::Idle => return Ok(Choice::Pass),
            Seat::Random => return Ok(self.random.pick(&choices).copied().unwrap_or(Choice::Pass)),
            Seat::Gnarl | Seat::Rhythm => return Ok(self.choose_blindly(game, &choices)),
            Seat::Greedy | Seat::Level(_) | Seat::Easy | Seat::Normal | Seat::Hard => {
                self.seat.level().map_or(TurnSkill::GREEDY, TurnSkill::of)
            }
        };
        let sample = FieldSample::take(engine, &mut self.random).await?;
        let forecast = Forecast::new(game, &sample, self.player);
        Ok(skill.choose(
            &forecast,
            &choices,
            &game.choices(self.player.rival()),
            &mut self.random,
        ))
    }

    /// Takes Gnarl whenever it is ready. `rhythm` also takes Explode in the turn after it.
    fn choose_blindly(&self, game: &Game, choices: &[Choice]) -> Choice {
        let [gnarl, explode] = ["Gnarl", "Explode"].map(|name| game.settings().power_ups.find(name).ok());
        let last_gnarl = gnarl.and_then(|slot| game.presses().last_of(self.player, slot, game.generation));
        let follows_gnarl = last_gnarl.is_some_and(|press| press.generation + TURN == game.generation);
        let wanted = [gnarl, explode.filter(|_| self.seat == Seat::Rhythm && follows_gnarl)];
        wanted
            .into_iter()
            .flatten()
            .map(Choice::Fire)
            .find(|choice| choices.contains(choice))
            .unwrap_or(Choice::Pass)
    }

    /// Gives the presses of the two yardsticks that fire Gnarl whenever it is ready.
    fn fire_gnarl(&mut self, game: &Game) -> Vec<Press> {
        let power_ups = &game.settings().power_ups;
        let Ok(slot) = power_ups.find("Gnarl") else {
            self.next_turn = Generation::MAX;
            return Vec::new();
        };
        let gnarl = Press::new(game.ready_at(self.player, slot), self.player, slot);
        self.next_turn = gnarl.generation + power_ups[slot].period();
        let ended = gnarl.generation + Generation::from(power_ups[slot].duration);
        let is_due = |&explode: &Slot| self.seat == Seat::Rhythm && game.ready_at(self.player, explode) <= ended;
        let explode = power_ups.find("Explode").ok().filter(is_due);
        [gnarl]
            .into_iter()
            .chain(explode.map(|slot| Press {
                generation: ended,
                slot,
                ..gnarl
            }))
            .collect()
    }

    /// Gives the presses of a level's next beat on a big field, or `None` where it goes by forecasts instead.
    fn keep_time(&mut self, game: &Game) -> Option<Vec<Press>> {
        let level = self.seat.level()?;
        let is_planner = matches!(self.skill.thinking, Thinking::Planning(_));
        let until = if is_planner {
            game.last_generation().saturating_sub(ENDGAME)
        } else {
            Generation::MAX
        };
        if game.generation >= until {
            return None;
        }
        let tempo = Tempo::of(game, self.player)?;
        let period = tempo.period();
        let is_first = !tempo.has_begun();
        let mut late_by_up_to = |most: Generation| Generation::from(self.random.below(most as u32 + 1));
        let beat = match level {
            _ if level < Level::NORMAL => tempo.earliest_beat() + late_by_up_to(period),
            // It starts anywhere and then keeps time, so its place against the rival's beat is luck.
            _ if !is_planner => tempo.earliest_beat() + late_by_up_to(if is_first { period - 1 } else { 0 }),
            // It makes a long wait only now and then, or two of its kind would for ever wait for each other.
            _ => tempo.best_beat(if self.random.one_in(2) { period } else { period / 4 }),
        };
        let mut presses = tempo.presses_from(beat);
        if level < Level::NORMAL || (!is_planner && !self.random.one_in(3)) {
            presses.truncate(1);
        }
        presses.retain(|press| press.generation < until);
        self.next_turn = until.min(beat + period);
        Some(presses)
    }

    /// Chooses its presses from a forecast, and sets its next turn.
    fn think(&mut self, forecast: &Forecast<'_>, ready: &[Slot]) -> Vec<Press> {
        let Skill {
            sight, rest, thinking, ..
        } = self.skill;
        let now = forecast.now();
        let at_once = |slot: Option<Slot>| {
            slot.filter(|slot| ready.contains(slot))
                .map(|slot| Plan::single(now, slot))
        };
        let plan = match (thinking, self.intention.take()) {
            (Thinking::Late { .. }, Some(slot)) => {
                self.next_turn += rest.draw(&mut self.random);
                at_once(Some(slot).filter(|&slot| !search::is_fatal(forecast, slot, sight)))
            }
            (Thinking::Late { lateness, slips }, None) => {
                let has_slipped = self.random.below(5) < slips;
                self.intention = if has_slipped {
                    self.random.pick(ready).copied()
                } else {
                    search::best_now(forecast, ready, sight)
                };
                self.next_turn += lateness.draw(&mut self.random);
                None
            }
            (Thinking::Prompt, _) => {
                self.next_turn += rest.draw(&mut self.random);
                at_once(search::best_now(forecast, ready, sight))
            }
            (Thinking::Planning(effort), _) => {
                self.line = search::best_line(forecast, &self.line, sight, effort, &mut self.random);
                self.next_turn += rest.draw(&mut self.random);
                Some(self.line.clone())
            }
        };
        if forecast.is_sampled() {
            let planned = self.line.first_after(now).unwrap_or(Generation::MAX);
            self.next_turn = self.next_turn.max(planned.min(now + SAMPLED_INTERVAL));
        }
        let due = plan
            .unwrap_or_default()
            .0
            .into_iter()
            .take_while(|&(generation, _)| generation < self.next_turn);
        due.map(|(generation, slot)| Press::new(generation, self.player, slot))
            .collect()
    }
}
