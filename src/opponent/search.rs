//! Choosing presses from forecasts.

use super::forecast::{Forecast, Plan};
use crate::game::{Press, Slot};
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

/// Gives the first of the candidates that have the highest score.
pub fn first_best<T>(scored: impl Iterator<Item = (f64, T)>) -> Option<T> {
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.map(|(_, candidate)| candidate)
}

/// Gives the power-up that leaves the best share after `horizon` generations, if that beats not firing.
pub fn best_now(forecast: &Forecast<'_>, horizon: usize) -> Option<Slot> {
    let scored = forecast.game.choices(forecast.player).into_iter().map(|choice| {
        let press = choice.press(forecast.player, forecast.now());
        (forecast.shares(press.as_slice(), &[], [horizon])[0], choice)
    });
    first_best(scored)?.slot()
}

/// Whether firing now leaves no cell after `horizon` generations, where waiting would leave some.
pub fn is_fatal(forecast: &Forecast<'_>, slot: Slot, horizon: usize) -> bool {
    let own = |plan: &[Press]| forecast.run(plan, &[], [horizon.min(forecast.time_left())])[0][forecast.player];
    own(&[Press::new(forecast.now(), forecast.player, slot)]) == 0.0 && own(&[]) > 0.0
}

/// Searches for a planner's best line. It draws many lines of its own presses, with waits between them, keeps the few
/// that do best against a quiet rival, and takes the one that holds up best against replies.
pub fn best_line(
    forecast: &Forecast<'_>,
    previous: &[Press],
    sight: usize,
    effort: Effort,
    random: &mut Random,
) -> Plan {
    let effort = if forecast.is_sampled() { Effort::SAMPLED } else { effort };
    let horizon = sight.min(forecast.time_left());
    let (player, now) = (forecast.player, forecast.now());
    let end = now + horizon as Generation;
    let score = |own: &[Press], rival: &[Press]| {
        let [early, middle, last] = forecast.shares(own, rival, [horizon / 2, horizon * 3 / 4, horizon]);
        // Only the last count matters at the limit. A sooner win still breaks ties.
        if horizon == forecast.time_left() {
            0.98 * last + 0.01 * (early + middle)
        } else {
            0.5 * last + 0.25 * (early + middle)
        }
    };

    let mut candidates = forecast.next_moves(player);
    candidates.insert(1, still_possible(forecast, previous));
    let mut scored: Vec<(f64, Plan)> = Vec::new();
    for round in 0..candidates.len() + effort.lines {
        let plan = candidates.pop().unwrap_or_else(|| {
            // Half of the later lines keep the start of the best so far.
            let best: &[Press] = match scored.first() {
                Some((_, plan)) if round % 2 == 0 => plan,
                _ => &[],
            };
            let start = best[..random.below(best.len() as u32 + 1) as usize].to_vec();
            extended(forecast, player, start, end, random)
        });
        if scored.iter().all(|(_, known)| *known != plan) {
            let value = score(&plan, &[]);
            scored.insert(scored.partition_point(|(better, _)| *better >= value), (value, plan));
        }
    }

    // The best line for each thing that could be done now is always a finalist.
    let mut openings = Vec::new();
    scored.retain(|(_, plan)| {
        let opening = plan.first().copied().filter(|press| press.generation == now);
        let is_new = !openings.contains(&opening);
        openings.push(opening);
        is_new || openings.len() <= effort.finalists
    });
    let any_reply = |_| extended(forecast, player.rival(), Vec::new(), end, random);
    let replies: Vec<_> = (0..effort.replies).map(any_reply).collect();
    let opposed = scored.into_iter().map(|(unopposed, plan)| {
        let mut outcomes: Vec<f64> = replies.iter().map(|reply| score(&plan, reply)).collect();
        outcomes.sort_by(f64::total_cmp);
        // A rival who thinks picks among the replies that hurt.
        let hurtful = &outcomes[..outcomes.len().div_ceil(2)];
        let value = 0.25 * unopposed + 0.75 * hurtful.iter().sum::<f64>() / hurtful.len() as f64;
        (value, plan)
    });
    first_best(opposed).unwrap_or_default()
}

fn still_possible(forecast: &Forecast<'_>, previous: &[Press]) -> Plan {
    let mut plan = Vec::new();
    for &press in previous {
        if press.generation >= forecast.earliest(press.player, &plan, press.slot) {
            plan.push(press);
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
            plan.push(Press::new(when, player, slot));
        }
    }
    plan
}
