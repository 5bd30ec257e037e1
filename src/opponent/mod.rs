//! The computer player and the coach: forecasts, and the commands chosen from them.
//!
//! Effort is counted in steps, never in time, and scores use only exact arithmetic, so a seed gives
//! the same match on any machine.

#[cfg(program)]
mod advice;
mod arrivals;
mod bot;
mod dropping;
mod forecast;
#[cfg(program)]
mod lookahead;
mod opening;
#[cfg(program)]
mod outlook;
mod rehearsal;
mod sample;
mod search;
mod sight;
mod skill;
mod tempo;
#[cfg(test)]
mod tests;
mod turn_search;
#[cfg(program)]
mod verdicts;

#[cfg(program)]
pub use advice::Advice;
pub use bot::Bot;
use forecast::{Forecast, Plan};
#[cfg(program)]
pub use lookahead::{LaneStep, Lookahead};
use opening::PlacementBot;
#[cfg(program)]
pub use outlook::{Outlook, Prospect};
use rehearsal::Follower;
#[cfg(program)]
pub use rehearsal::Rehearsal;
pub use sample::FieldSample;
use sight::Sight;
pub use skill::Skill;
use skill::Thinking;
pub use tempo::Tempo;
use turn_search::TurnSkill;
#[cfg(program)]
pub use verdicts::{BetterCard, Verdict, Verdicts};

use crate::engine::{Engine, EngineError};
use crate::game::{Act, Choice, Decision, Deed, Game, Input, Level, Placement, Press, Seat, Slot, TURN};
use crate::life::{Generation, Player, Random, Rules};

/// The fewest generations between two looks at a large field, whose samples take a while to read.
const SAMPLED_INTERVAL: Generation = 4;

/// The last generations before the limit, in which a planner on a big field leaves its rhythm for a forecast of the
/// final count. A closing stretch is longer, and leaves no such time.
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
    /// The generations at which it next thinks of firing, and of dropping.
    next_turn: Generation,
    next_drop: Generation,
    /// What a late player has decided on and not yet done.
    intention: Option<Slot>,
    /// A planner's best line from its last look.
    line: Plan,
}

impl Computer {
    pub fn new(player: Player, seat: Seat, seed: u64) -> Self {
        Self {
            player,
            seat,
            skill: seat.level().map_or(Skill::GREEDY, Skill::of),
            random: Random::stream(seed, player as u64),
            opening: PlacementBot::default(),
            next_turn: 0,
            next_drop: 0,
            intention: None,
            line: Plan::default(),
        }
    }

    /// Gives the same player, ready for a match that goes back to before PLAY.
    #[cfg(program)]
    pub fn rewound(self) -> Self {
        Self {
            next_turn: 0,
            next_drop: 0,
            intention: None,
            line: Plan::default(),
            ..self
        }
    }

    pub fn player(&self) -> Player {
        self.player
    }

    /// Gives a legal move, for a placement in which it is this player's turn.
    #[cfg_attr(not(program), expect(dead_code, reason = "the library plays from a given field"))]
    pub fn place(&mut self, placement: &Placement, rival: Seat) -> Input {
        let action = self
            .opening
            .next_move(placement, self.player, rival, self.skill.openings, &mut self.random);
        Input::before_play(self.player, Act::Place(action))
    }

    /// Gives its presses and drops from now to its next turn, which are always legal. Where they take a while to count,
    /// `game` stands that far ahead of the engine, and `lead` has the rules between.
    pub async fn act(&mut self, game: &Game, engine: &mut Engine, lead: &[Rules]) -> Result<Vec<Deed>, EngineError> {
        let open_until = game.settings().open_until();
        if game.generation >= open_until {
            (self.next_turn, self.next_drop) = (Generation::MAX, Generation::MAX);
            return Ok(Vec::new());
        }
        let mut sight = Sight::new(game, engine, lead);
        if game.generation >= self.next_drop {
            self.drop_savings(&mut sight).await?;
            self.next_drop = match game.settings().next_income(game.generation) {
                Some(income) => (income + self.skill.rest.draw(&mut self.random)).min(open_until - 1),
                None => Generation::MAX,
            };
        }
        let mut presses = Vec::new();
        if game.generation >= self.next_turn {
            presses = self.fire(&mut sight).await?;
            presses.retain(|press| press.generation < open_until);
        }
        Ok(Deed::merged(&presses, &sight.own_drops))
    }

    /// Gives its presses from now to its next turn, and sets that.
    async fn fire(&mut self, sight: &mut Sight<'_>) -> Result<Vec<Press>, EngineError> {
        let game = sight.game;
        self.next_turn = game.generation + 1;
        let ready: Vec<Slot> = game.ready_slots(self.player).collect();
        if ready.is_empty() {
            // Until then the match can take many generations at a time.
            let slots = game.settings().power_ups.slots();
            let ready_at = slots.map(|slot| game.ready_at(self.player, slot));
            self.next_turn = ready_at.min().unwrap_or(self.next_turn);
            return Ok(Vec::new());
        }
        if let Some(presses) = self.keep_time(game) {
            return Ok(presses);
        }
        Ok(match self.seat {
            Seat::Human | Seat::Idle => {
                self.next_turn = Generation::MAX;
                Vec::new()
            }
            Seat::Random if self.random.one_in(10) => {
                let slot = self.random.pick(&Slot::ALL).copied();
                self.at_once(game, slot)
            }
            Seat::Random => Vec::new(),
            Seat::Gnarl | Seat::Rhythm => self.fire_gnarl(game),
            Seat::Greedy | Seat::Level(_) | Seat::Easy | Seat::Normal | Seat::Hard => {
                let sample = sight.sample(&mut self.random).await?;
                self.think(&Forecast::new(game, &sample, self.player), &ready)
            }
        })
    }

    /// Gives the plan of firing a power-up now, which is empty if that cannot be done.
    fn at_once(&self, game: &Game, slot: Option<Slot>) -> Plan {
        let press = slot.map(|slot| Press::new(game.generation, self.player, slot));
        Plan::from_iter(press.filter(|&press| game.presses().check(press).is_ok()))
    }

    /// Gives its drops and its choice for the turn that starts now, which are always legal.
    pub async fn choose(&mut self, game: &Game, engine: &mut Engine) -> Result<Decision, EngineError> {
        let mut sight = Sight::new(game, engine, &[]);
        self.drop_savings(&mut sight).await?;
        let choices = game.choices(self.player);
        let chosen = match self.seat {
            _ if choices == [Choice::Pass] => None,
            Seat::Human | Seat::Idle => None,
            Seat::Random => self.random.pick(&choices).copied(),
            Seat::Gnarl | Seat::Rhythm => self.choose_blindly(game, &choices),
            Seat::Greedy | Seat::Level(_) | Seat::Easy | Seat::Normal | Seat::Hard => {
                let skill = self.seat.level().map_or(TurnSkill::GREEDY, TurnSkill::of);
                let sample = sight.sample(&mut self.random).await?;
                skill.choose(&Forecast::new(game, &sample, self.player), &choices, &mut self.random)
            }
        };
        Ok(Decision {
            choice: chosen.unwrap_or(Choice::Pass),
            drops: sight.own_drops,
        })
    }

    /// Takes Gnarl whenever it is ready. `rhythm` also takes Explode in the turn after it.
    fn choose_blindly(&self, game: &Game, choices: &[Choice]) -> Option<Choice> {
        let [gnarl, explode] = ["Gnarl", "Explode"].map(|name| game.settings().power_ups.find(name).ok());
        let last_gnarl = gnarl.and_then(|slot| game.presses().last_of(self.player, slot, game.generation));
        let follows_gnarl = last_gnarl.is_some_and(|press| press.generation + TURN == game.generation);
        let wanted = [gnarl, explode.filter(|_| self.seat == Seat::Rhythm && follows_gnarl)];
        let mut wanted = wanted.into_iter().flatten().map(Choice::Fire);
        wanted.find(|choice| choices.contains(choice))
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
        let explode = power_ups.find("Explode").ok().filter(|_| self.seat == Seat::Rhythm);
        tempo::with_follower(game, gnarl, explode.map(|slot| Follower { slot, wait: 0 }))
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
        let Skill { sight, rest, .. } = self.skill;
        let plan = match (self.skill.thinking, self.intention.take()) {
            (Thinking::Late { .. }, Some(slot)) => {
                self.next_turn += rest.draw(&mut self.random);
                let is_safe = !search::is_fatal(forecast, slot, sight);
                self.at_once(forecast.game, is_safe.then_some(slot))
            }
            (Thinking::Late { lateness, slips }, None) => {
                let has_slipped = self.random.below(5) < slips;
                self.intention = if has_slipped {
                    self.random.pick(ready).copied()
                } else {
                    search::best_now(forecast, sight)
                };
                self.next_turn += lateness.draw(&mut self.random);
                Plan::new()
            }
            (Thinking::Prompt, _) => {
                self.next_turn += rest.draw(&mut self.random);
                self.at_once(forecast.game, search::best_now(forecast, sight))
            }
            (Thinking::Planning(effort), _) => {
                self.line = search::best_line(forecast, &self.line, sight, effort, &mut self.random);
                self.next_turn += rest.draw(&mut self.random);
                self.line.clone()
            }
        };
        if forecast.is_sampled() {
            let now = forecast.now();
            let planned = self.line.iter().find(|press| press.generation > now);
            let planned = planned.map_or(Generation::MAX, |press| press.generation);
            self.next_turn = self.next_turn.max(planned.min(now + SAMPLED_INTERVAL));
        }
        let is_due = |press: &Press| press.generation < self.next_turn;
        plan.into_iter().take_while(is_due).collect()
    }
}
