//! Choosing in turns. It goes by the field and the cooldown bars, so the rival's choice cannot enter into it.

use super::forecast::{Forecast, Plan};
use super::search::first_best;
use crate::game::{Choice, Level, Press, TURN};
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
    pub fn choose(self, forecast: &Forecast<'_>, own: &[Choice], random: &mut Random) -> Option<Choice> {
        if random.below(100) < self.slips {
            return random.pick(own).copied();
        }
        let (player, rival) = (forecast.player, forecast.player.rival());
        let rivals = forecast.game.choices(rival);
        let replies = if self.is_wary { &rivals[..] } else { &[Choice::Pass] };
        let plan_of = |player, choice: Choice| Plan::from_iter(choice.press(player, forecast.now()));
        first_best(own.iter().map(|&choice| {
            let against = |&reply| self.best_worth(forecast, &mut plan_of(player, choice), &plan_of(rival, reply), 1);
            (replies.iter().map(against).sum(), choice)
        }))
    }

    /// Gives the worth of the best way to go on from a plan that covers so many turns.
    fn best_worth(self, forecast: &Forecast<'_>, plan: &mut Plan, reply: &[Press], planned: usize) -> f64 {
        let ahead = planned * TURN as usize;
        if planned == self.turns || ahead >= forecast.time_to_act() {
            return self.worth(forecast, plan, reply);
        }
        let when = forecast.now() + ahead as Generation;
        let mut best = self.best_worth(forecast, plan, reply, planned + 1);
        for slot in forecast.slots() {
            if forecast.earliest(forecast.player, plan, slot) <= when {
                plan.push(Press::new(when, forecast.player, slot));
                best = best.max(self.best_worth(forecast, plan, reply, planned + 1));
                plan.pop();
            }
        }
        best
    }

    /// Adds up the shares after each turn. A search that judged only its last turn would put Gnarl off for ever.
    fn worth(self, forecast: &Forecast<'_>, plan: &[Press], reply: &[Press]) -> f64 {
        let time_left = forecast.time_left();
        let horizons: [usize; MOST_TURNS] = std::array::from_fn(|turn| {
            let ahead = self.turns.min(turn + 1) * TURN as usize;
            // Whoever plans at all follows the last turn through the closing stretch, to the count.
            let sees_count = self.turns > 1 && ahead >= forecast.time_to_act();
            if sees_count { time_left } else { ahead.min(time_left) }
        });
        let weight = |is_last| if is_last { WEIGHT_OF_LAST_COUNT } else { 1.0 };
        let worth_after = |(share, horizon): (f64, usize)| weight(horizon == time_left) * share;
        let counts = forecast.shares(plan, reply, horizons).into_iter().zip(horizons);
        counts.take(self.turns).map(worth_after).sum()
    }
}
