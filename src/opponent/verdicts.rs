//! What the presses of a match gained or cost, and the best ones that were not made.
//!
//! A press is set against the same match without it, so one that follows soon after can change its verdict.
//! A large field is sampled at fixed generations, so a verdict does not depend on the batches in which a match was
//! played or played again. Both ends of a network match then show the same.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Advice, FieldSample};
use crate::engine::{Engine, EngineError};
use crate::game::{Choice, Game, Press, Slot, TURN};
use crate::life::{Generation, PerPlayer, Player, Random};

/// The number of generations whose presses one sample serves, so that a batch of steps can span them.
const REACH: Generation = 32;
/// The most verdicts that are kept. Beyond that, the older ones of least weight are dropped.
const MOST_KEPT: usize = 4096;

/// A press, and what it gained or cost its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub press: Press,
    pub advice: Advice,
}

/// A card that would have done much better in its turn than the one that was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BetterCard {
    pub choice: Choice,
    /// How much greater the lead would have been.
    pub gain: i64,
}

/// The field at the start of some generations whose presses are being judged.
struct WatchedSpan {
    sample: FieldSample,
    span: Range<Generation>,
    /// The number of presses and drops that matter to it, and the match's last generation, when it was judged.
    judged_for: Option<(usize, Generation)>,
}

impl WatchedSpan {
    /// Gives its sample, with the drops that bear on its presses.
    fn sample_with_drops(&self, game: &Game) -> FieldSample {
        let drops = game
            .drops()
            .within(self.span.start..self.span.end + Advice::GENERATIONS);
        self.sample.clone().expecting(drops, self.span.start)
    }
}

/// The verdicts of a match so far, and the samples that its latest presses are still being judged on.
#[derive(Default)]
pub struct Verdicts {
    watches: Vec<WatchedSpan>,
    last_sampled: Option<Generation>,
    all: BTreeMap<(Generation, usize), Verdict>,
    missed: PerPlayer<Option<Verdict>>,
    better_cards: BTreeMap<(Generation, usize), BetterCard>,
}

fn key(press: Press) -> (Generation, usize) {
    (press.generation, press.player as usize)
}

/// Gives the generations from a press to the count that judges it.
fn horizon(game: &Game, press: Generation) -> Range<Generation> {
    press..game.last_generation().min(press + Advice::horizon(game.settings()))
}

fn is_whole(game: &Game) -> bool {
    FieldSample::holds_whole(game.settings().shape)
}

/// Gives the next generation at which a large field is sampled, whether anybody fires or not.
fn next_sampling(game: &Game) -> Generation {
    (game.generation + 1).next_multiple_of(REACH)
}

impl Verdicts {
    /// Gives where the next batch must end for each of these presses to be judged.
    pub fn batch_end(game: &Game, end: Generation, presses: impl IntoIterator<Item = Generation>) -> Generation {
        if !is_whole(game) {
            return end.min(next_sampling(game));
        }
        presses
            .into_iter()
            .find(|&press| press >= game.generation + REACH)
            .map_or(end, |press| press.min(end))
    }

    fn is_sample_due(&self, game: &Game) -> bool {
        !is_whole(game)
            && self
                .last_sampled
                .is_none_or(|last| last / REACH != game.generation / REACH)
    }

    async fn sample(&mut self, game: &Game, engine: &mut Engine, end: Generation) -> Result<WatchedSpan, EngineError> {
        let sample = FieldSample::take(engine, &mut Random::new(game.generation)).await?;
        self.last_sampled = Some(game.generation);
        let span_end = if is_whole(game) {
            end.min(game.generation + REACH)
        } else {
            next_sampling(game)
        };
        Ok(WatchedSpan {
            sample,
            span: game.generation..span_end,
            judged_for: None,
        })
    }

    /// Samples the field if that is due. Call it before each batch of a live match. `next_press` is the first that is
    /// not recorded yet.
    pub async fn watch(
        &mut self,
        game: &Game,
        engine: &mut Engine,
        end: Generation,
        next_press: Option<Generation>,
    ) -> Result<(), EngineError> {
        let has_press =
            next_press.is_some_and(|press| press < end) || !game.presses().within(game.generation..end).is_empty();
        if (is_whole(game) && has_press) || self.is_sample_due(game) {
            let watch = self.sample(game, engine, end).await?;
            if let Some(last) = self.watches.last_mut() {
                last.span.end = last.span.end.min(game.generation);
            }
            self.watches.push(watch);
        }
        Ok(())
    }

    /// Brings the verdicts of a live match up to date with its presses.
    pub fn update(&mut self, game: &Game) {
        for mut watch in std::mem::take(&mut self.watches) {
            let settled_at = watch.span.end + Advice::GENERATIONS;
            let deeds = game.presses().up_to(settled_at).len() + game.drops().within(0..settled_at).len();
            let known = Some((deeds, game.last_generation()));
            if watch.judged_for != known {
                watch.judged_for = known;
                self.judge(game, &watch);
            }
            if game.generation >= settled_at || (game.ending().is_some() && !game.log().is_abandoned()) {
                self.look_for_chances(game, &watch);
            } else {
                self.watches.push(watch);
            }
        }
    }

    /// Judges the next presses of a match whose presses are all known, and says where the batch must end. Call it
    /// before each batch.
    pub async fn judge_recorded(
        &mut self,
        game: &Game,
        engine: &mut Engine,
        target: Generation,
    ) -> Result<Generation, EngineError> {
        let ahead = game.presses().within(game.generation..target);
        let end = Self::batch_end(game, target, ahead.iter().map(|press| press.generation));
        if game.generation < end && (is_whole(game) || self.is_sample_due(game)) {
            let watch = self.sample(game, engine, end).await?;
            let watched = game.presses().within(watch.span.clone());
            if watched.iter().any(|&press| !self.all.contains_key(&key(press))) {
                self.judge(game, &watch);
            }
            self.look_for_chances(game, &watch);
            // A match that is being resumed, or is unconfirmed, may get more presses that bear on these.
            let may_go_on = game.log().end().is_none() || game.log().is_abandoned();
            if may_go_on && watch.span.end + Advice::GENERATIONS > game.log().reached() {
                self.watches.push(watch);
            }
        }
        Ok(end)
    }

    fn judge(&mut self, game: &Game, watch: &WatchedSpan) {
        let settings = game.settings();
        let mut sample = watch.sample_with_drops(game);
        let mut sample_at = watch.span.start;
        for &press in game.presses().within(watch.span.clone()) {
            sample.follow(&game.presses().schedule(sample_at..press.generation), settings);
            sample_at = press.generation;
            let mut schedule = game.presses().schedule(horizon(game, press.generation));
            let fired = sample.cells_after(&schedule, settings);
            let duration = settings.power_ups[press.slot].duration as usize;
            for rules in schedule.iter_mut().take(duration) {
                rules[press.player] = settings.base_rule;
            }
            let advice = Advice::compare(press.player, fired, sample.cells_after(&schedule, settings));
            self.all.insert(key(press), Verdict { press, advice });
        }
        if self.all.len() > MOST_KEPT {
            self.thin_out();
        }
    }

    fn thin_out(&mut self) {
        let weight = |verdict: &Verdict| (verdict.advice.wipes_out, verdict.advice.gain.abs());
        let mut older: Vec<_> = self.all.values().copied().take(MOST_KEPT * 3 / 4).collect();
        older.sort_by_key(weight);
        for verdict in &older[..MOST_KEPT / 2] {
            self.all.remove(&key(verdict.press));
        }
    }

    /// Tries each press that could have been made where a watch starts.
    fn look_for_chances(&mut self, game: &Game, watch: &WatchedSpan) {
        let settings = game.settings();
        if settings.in_turns {
            self.compare_cards(game, watch);
        }
        let span = horizon(game, watch.span.start);
        let sample = watch.sample_with_drops(game);
        let real = sample.cells_after(&game.presses().schedule(span.clone()), settings);
        let presses_of = |player| Slot::ALL.map(|slot| Press::new(span.start, player, slot));
        for press @ Press { player, .. } in Player::BOTH.into_iter().flat_map(presses_of) {
            let Some(schedule) = game.presses().schedule_with(press, span.end) else {
                continue;
            };
            let advice = Advice::compare(player, sample.cells_after(&schedule, settings), real);
            if advice.is_gain() && self.missed[player].is_none_or(|best| advice.gain > best.advice.gain) {
                self.missed[player] = Some(Verdict { press, advice });
            }
        }
    }

    /// Sets each choice in a watch against the other cards of its turn.
    fn compare_cards(&mut self, game: &Game, watch: &WatchedSpan) {
        /// A card is much better if it gains this many cells, and this share of all that live.
        const MUCH: (f64, f64) = (8.0, 0.1);
        let (settings, presses) = (game.settings(), game.presses());
        let (mut sample, mut sample_at) = (watch.sample_with_drops(game), watch.span.start);
        for stop in (watch.span.start.next_multiple_of(TURN)..watch.span.end).step_by(TURN as usize) {
            sample.follow(&presses.schedule(sample_at..stop), settings);
            sample_at = stop;
            let span = horizon(game, stop);
            let real = sample.cells_after(&presses.schedule(span.clone()), settings);
            let much = MUCH.0.max(MUCH.1 * (real.red + real.blue)) as i64;
            for player in Player::BOTH {
                let cards = Choice::all(&settings.power_ups).filter_map(|choice| {
                    let cells = sample.cells_after(&presses.schedule_choosing(player, choice, span.clone())?, settings);
                    (cells[player] > 0.0).then(|| (choice, Advice::compare(player, cells, real).gain))
                });
                let best = cards
                    .max_by_key(|&(_, gain)| gain)
                    .filter(|&(_, gain)| gain >= much || real[player] == 0.0);
                let card = best.map(|(choice, gain)| ((stop, player.index()), BetterCard { choice, gain }));
                self.better_cards.extend(card);
            }
        }
    }

    pub fn better_card(&self, player: Player, stop: Generation) -> Option<BetterCard> {
        self.better_cards.get(&(stop, player.index())).copied()
    }

    /// Gives the verdicts in order of generation.
    pub fn all(&self) -> impl Iterator<Item = Verdict> {
        self.all.values().copied()
    }

    pub fn of(&self, press: Press) -> Option<Verdict> {
        self.all.get(&key(press)).copied()
    }

    pub fn best(&self, player: Player) -> Option<Verdict> {
        let gains = self
            .all()
            .filter(|verdict| verdict.press.player == player && verdict.advice.is_gain());
        gains.max_by_key(|verdict| verdict.advice.gain)
    }

    pub fn worst(&self, player: Player) -> Option<Verdict> {
        let losses = self
            .all()
            .filter(|verdict| verdict.press.player == player && verdict.advice.worth() < (true, 0));
        losses.min_by_key(|verdict| verdict.advice.worth())
    }

    /// Gives the best press that the player could have made and did not.
    pub fn missed(&self, player: Player) -> Option<Verdict> {
        self.missed[player]
    }
}
