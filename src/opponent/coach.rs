//! What a press is worth, for a person to read.

use super::FieldSample;
use super::forecast::{Forecast, Plan, Tally};
use crate::engine::{Engine, EngineError};
use crate::game::{Game, Press, Slot};
use crate::life::{PerPlayer, Player, Random};
use crate::text::with_commas;

/// Firing now against waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The change in the player's lead, in cells.
    pub gain: i64,
    pub wipes_out: bool,
}

impl Advice {
    /// How far the coach looks.
    pub const GENERATIONS: usize = 16;

    pub fn signed_gain(self) -> String {
        format!("{}{}", if self.gain < 0 { '−' } else { '+' }, with_commas(self.gain.unsigned_abs()))
    }

    fn compare(fired: Tally, waited: Tally) -> Self {
        let gain = (fired.own - fired.rival) - (waited.own - waited.rival);
        Self { gain: gain.round() as i64, wipes_out: fired.own == 0.0 && waited.own > 0.0 }
    }

    /// For each of a player's power-ups that is ready.
    pub fn for_player(game: &Game, sample: &FieldSample, player: Player) -> [Option<Self>; Slot::ALL.len()] {
        let forecast = Forecast::new(game, sample, player);
        Slot::ALL.map(|slot| {
            game.ready_slots(player).any(|ready| ready == slot).then(|| advise(&forecast, slot, Self::GENERATIONS))
        })
    }
}

fn tally(forecast: &Forecast<'_>, plan: &Plan, horizon: usize) -> Tally {
    forecast.run(plan, &Plan::default(), [horizon.min(forecast.time_left())])[0]
}

pub(super) fn advise(forecast: &Forecast<'_>, slot: Slot, horizon: usize) -> Advice {
    Advice::compare(
        tally(forecast, &Plan::single(forecast.now(), slot), horizon),
        tally(forecast, &Plan::default(), horizon),
    )
}

/// What a press that was made gained or cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub press: Press,
    pub advice: Advice,
}

/// Each player's best and worst press.
#[derive(Clone, Debug, Default)]
pub struct Verdicts {
    best: PerPlayer<Option<Verdict>>,
    worst: PerPlayer<Option<Verdict>>,
}

impl Verdicts {
    /// Judges the presses of the game's present generation.
    pub fn judge_fresh_presses(&mut self, game: &Game, engine: &mut dyn Engine) -> Result<(), EngineError> {
        let presses = game.presses().up_to(game.generation);
        let fresh = &presses[presses.partition_point(|press| press.generation < game.generation)..];
        if !fresh.is_empty() {
            let sample = FieldSample::take(engine, &mut Random::new(game.generation))?;
            for &press in fresh {
                self.judge(game, &sample, press);
            }
        }
        Ok(())
    }

    /// Judges a press that was accepted at the game's present generation.
    fn judge(&mut self, game: &Game, sample: &FieldSample, press: Press) {
        let fired = Forecast::new(game, sample, press.player);
        let with = tally(&fired, &Plan::default(), Advice::GENERATIONS);
        let advice = Advice::compare(with, tally(&fired.without_own_power_up(), &Plan::default(), Advice::GENERATIONS));
        // Nothing costs more than the match.
        let worth = |advice: Advice| (!advice.wipes_out, advice.gain);
        let held = |verdict: Option<Verdict>| verdict.map_or((true, 0), |verdict| worth(verdict.advice));
        if worth(advice) > held(self.best[press.player]) {
            self.best[press.player] = Some(Verdict { press, advice });
        } else if worth(advice) < held(self.worst[press.player]) {
            self.worst[press.player] = Some(Verdict { press, advice });
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Verdict> {
        [self.best.red, self.worst.red, self.best.blue, self.worst.blue].into_iter().flatten()
    }
}
