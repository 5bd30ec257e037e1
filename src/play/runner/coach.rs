//! Keeping the coach's advice fresh, in the time between steps.

use std::time::Duration;

use super::Moment;
use super::contest::Contest;
use crate::engine::{Engine, EngineError};
use crate::game::Slot;
use crate::life::{Generation, PerPlayer, Player, Random};
use crate::opponent::{Advice, FieldSample};

/// When there is no time between steps.
const BUSY_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Coach {
    pub coached: PerPlayer<bool>,
    pub advice: PerPlayer<[Option<Advice>; Slot::ALL.len()]>,
    /// The generation and the number of presses that the advice is for.
    made_for: Option<(Generation, usize)>,
    made_at: Moment,
}

impl Coach {
    pub fn set_coached(&mut self, coached: PerPlayer<bool>) {
        *self = Self { coached, ..Self::default() };
    }

    pub fn is_overdue(&self, now: Moment) -> bool {
        now.since(self.made_at) >= BUSY_INTERVAL
    }

    pub fn refresh(&mut self, contest: &Contest, engine: &mut dyn Engine, now: Moment) -> Result<(), EngineError> {
        let game = contest.game();
        let position = (game.generation, game.presses().list().len());
        let wants = |player| self.coached[player] && contest.is_person(player);
        if self.made_for == Some(position) || !Player::BOTH.into_iter().any(wants) {
            return Ok(());
        }
        // The same samples each time, so that the numbers do not jump about.
        let sample = FieldSample::take(engine, &mut Random::new(0))?;
        let advice_for =
            |player| if wants(player) { Advice::for_player(game, &sample, player) } else { Default::default() };
        self.advice = PerPlayer::from_fn(advice_for);
        self.made_for = Some(position);
        self.made_at = now;
        Ok(())
    }
}
