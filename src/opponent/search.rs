//! Choosing presses from forecasts.

use super::forecast::{Forecast, Plan};
use crate::game::Slot;
use crate::life::{Generation, Player, Random};

/// How many lines a planner draws, how many it tests further, and against how many replies.
#[derive(Clone, Copy)]
pub struct Effort {
    pub lines: usize,
    pub finalists: usize,
    pub replies: usize,
}

impl Effort {
    /// The smaller effort on a large field. There each forecast runs on several samples, and the fine points average
    /// out.
    const SAMPLED: Self = Self {
        lines: 8,
        finalists: 3,
        replies: 2,
    };
}

/// Gives the power-up that leaves the best share after `horizon` generations, if that beats not firing.
pub fn best_now(forecast: &Forecast<'_>, ready: &[Slot], horizon: usize) -> Option<Slot> {
    let share = |plan: &Plan| forecast.run(plan, &Plan::default(), [horizon])[0].share();
    let mut best = (share(&Plan::default()), None);
    for &slot in ready {
        let score = share(&Plan::single(forecast.now(), slot));
        if score > best.0 {
            best = (score, Some(slot));
        }
    }
    best.1
}

/// Whether firing now leaves no cell after `horizon` generations, where waiting would leave some.
pub fn is_fatal(forecast: &Forecast<'_>, slot: Slot, horizon: usize) -> bool {
    let own = |plan: &Plan| forecast.run(plan, &Plan::default(), [horizon.min(forecast.time_left())])[0].own;
    own(&Plan::single(forecast.now(), slot)) == 0.0 && own(&Plan::default()) > 0.0
}

/// Searches for a planner's best line. It draws many lines of its own presses, with waits between them, keeps the few
/// that do best against a quiet rival, and takes the one that holds up best against replies.
pub fn best_line(forecast: &Forecast<'_>, previous: &Plan, sight: usize, effort: Effort, random: &mut Random) -> Plan {
    let Effort {
        lines,
        finalists,
        replies,
    } = if forecast.is_sampled() { Effort::SAMPLED } else { effort };
    let horizon = sight.min(forecast.time_left());
    let (player, now) = (forecast.player, forecast.now());
    let score = |own: &Plan, rival: &Plan| {
        let [early, middle, last] = forecast
            .run(own, rival, [horizon / 2, horizon * 3 / 4, horizon])
            .map(|tally| tally.share());
        // Only the last count matters at the limit. A sooner win still breaks ties.
        if horizon == forecast.time_left() {
            0.98 * last + 0.01 * (early + middle)
        } else {
            0.5 * last + 0.25 * (early + middle)
        }
    };

    let mut candidates = vec![Plan::default(), still_possible(forecast, previous)];
    candidates.extend(
        forecast
            .slots()
            .map(|slot| Plan::single(forecast.earliest(player, &Plan::default(), slot), slot)),
    );
    let quiet = Plan::default();
    let mut scored: Vec<(f64, Plan)> = Vec::new();
    for round in 0..candidates.len() + lines {
        let plan = candidates.pop().unwrap_or_else(|| {
            // Half of the later lines keep the start of the best so far.
            let best = match scored.first() {
                Some((_, plan)) if round % 2 == 0 => plan,
                _ => &quiet,
            };
            let start = Plan(best.0[..random.below(best.0.len() as u32 + 1) as usize].to_vec());
            extended(forecast, player, start, now + horizon as Generation, random)
        });
        if scored.iter().all(|(_, known)| *known != plan) {
            let value = score(&plan, &quiet);
            scored.insert(scored.partition_point(|(better, _)| *better >= value), (value, plan));
        }
    }

    // The best line for each thing that could be done now is always a finalist.
    let mut openings = Vec::new();
    let mut rank = 0;
    scored.retain(|(_, plan)| {
        let is_new = !openings.contains(&plan.first_at(now));
        openings.push(plan.first_at(now));
        rank += 1;
        is_new || rank <= finalists
    });
    let replies: Vec<Plan> = (0..replies)
        .map(|_| {
            extended(
                forecast,
                player.rival(),
                Plan::default(),
                now + horizon as Generation,
                random,
            )
        })
        .collect();
    let mut best = (f64::MIN, Plan::default());
    for (unopposed, plan) in scored {
        let mut outcomes: Vec<f64> = replies.iter().map(|reply| score(&plan, reply)).collect();
        outcomes.sort_by(f64::total_cmp);
        // A rival who thinks picks among the replies that hurt.
        let hurtful = &outcomes[..outcomes.len().div_ceil(2)];
        let value = 0.25 * unopposed + 0.75 * hurtful.iter().sum::<f64>() / hurtful.len() as f64;
        if value > best.0 {
            best = (value, plan);
        }
    }
    best.1
}

fn still_possible(forecast: &Forecast<'_>, previous: &Plan) -> Plan {
    let mut plan = Plan::default();
    for &(when, slot) in &previous.0 {
        if when >= forecast.earliest(forecast.player, &plan, slot) {
            plan.0.push((when, slot));
        }
    }
    plan
}

/// Adds a few legal presses before `end`, mostly after short waits.
fn extended(forecast: &Forecast<'_>, player: Player, mut plan: Plan, end: Generation, random: &mut Random) -> Plan {
    let slots: Vec<Slot> = forecast.slots().collect();
    for _ in 0..=random.below(4) {
        let Some(&slot) = random.pick(&slots) else { break };
        let longest_wait = 1 + random.below(10);
        let when = forecast.earliest(player, &plan, slot) + Generation::from(random.below(longest_wait));
        if when < end {
            plan.0.push((when, slot));
        }
    }
    plan
}
