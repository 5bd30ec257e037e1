//! Choosing in turns. It goes by the field and the cooldown bars, so the rival's choice cannot enter into it.

use super::forecast::{Forecast, Plan};
use crate::game::{Choice, Level, TURN};
use crate::life::{Generation, Random};

/// The most turns that a plan covers.
const MOST_TURNS: usize = 4;
/// How much more the count at the limit weighs than that after an earlier turn, since it decides the match.
const WEIGHT_OF_LAST_COUNT: f64 = 20.0;

/// How well a level plays in turns.
#[derive(Clone, Copy)]
pub struct TurnSkill {
    /// How many turns it plans.
    turns: usize,
    /// How often in a hundred turns it takes any card.
    slips: u32,
    /// Whether it allows for what the rival may choose in this turn. Otherwise it plans as if they passed.
    is_wary: bool,
}

const LEVELS: [TurnSkill; Level::COUNT] = [
    TurnSkill::planning(1).slipping(40),
    TurnSkill::planning(1).slipping(10),
    TurnSkill::planning(1),
    TurnSkill::planning(2).slipping(10),
    TurnSkill::planning(2),
    TurnSkill::planning(2).wary(),
    TurnSkill::planning(3),
    TurnSkill::planning(3).wary(),
    TurnSkill::planning(4),
    TurnSkill::planning(4).wary(),
];

impl TurnSkill {
    pub const GREEDY: Self = Self::planning(1);

    const fn planning(turns: usize) -> Self {
        Self {
            turns,
            slips: 0,
            is_wary: false,
        }
    }

    const fn slipping(self, slips: u32) -> Self {
        Self { slips, ..self }
    }

    const fn wary(self) -> Self {
        Self { is_wary: true, ..self }
    }

    pub fn of(level: Level) -> Self {
        LEVELS[level.index()]
    }

    /// Chooses among a player's choices. Of equally good ones, it takes the first.
    pub fn choose(self, forecast: &Forecast<'_>, own: &[Choice], rivals: &[Choice], random: &mut Random) -> Choice {
        if random.below(100) < self.slips {
            return random.pick(own).copied().unwrap_or(Choice::Pass);
        }
        let replies = if self.is_wary { rivals } else { &[Choice::Pass] };
        let plan_of = |choice: Choice| Plan(choice.slot().map(|slot| (forecast.now(), slot)).into_iter().collect());
        let mut best = (f64::MIN, Choice::Pass);
        for &choice in own {
            let against = |&reply: &Choice| self.best_worth(forecast, &mut plan_of(choice), &plan_of(reply), 1);
            let worth: f64 = replies.iter().map(against).sum();
            if worth > best.0 {
                best = (worth, choice);
            }
        }
        best.1
    }

    /// Gives the worth of the best way to go on from a plan that covers so many turns.
    fn best_worth(self, forecast: &Forecast<'_>, plan: &mut Plan, reply: &Plan, planned: usize) -> f64 {
        let ahead = planned * TURN as usize;
        if planned == self.turns || ahead >= forecast.time_left() {
            return self.worth(forecast, plan, reply);
        }
        let when = forecast.now() + ahead as Generation;
        let mut best = self.best_worth(forecast, plan, reply, planned + 1);
        for slot in forecast.slots() {
            if forecast.earliest(forecast.player, plan, slot) <= when {
                plan.0.push((when, slot));
                best = best.max(self.best_worth(forecast, plan, reply, planned + 1));
                plan.0.pop();
            }
        }
        best
    }

    /// Adds up the shares after each turn. A search that judged only its last turn would put Gnarl off for ever.
    fn worth(self, forecast: &Forecast<'_>, plan: &Plan, reply: &Plan) -> f64 {
        let time_left = forecast.time_left();
        let horizons: [usize; MOST_TURNS] =
            std::array::from_fn(|turn| (self.turns.min(turn + 1) * TURN as usize).min(time_left));
        let tallies = forecast.run(plan, reply, horizons);
        let weight = |horizon| {
            if horizon == time_left {
                WEIGHT_OF_LAST_COUNT
            } else {
                1.0
            }
        };
        (0..self.turns)
            .map(|turn| weight(horizons[turn]) * tallies[turn].share())
            .sum()
    }
}
