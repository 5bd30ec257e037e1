//! What the computer knows as it decides.

use super::FieldSample;
use crate::engine::{Engine, EngineError};
use crate::game::{CellDrop, Drops, Game};
use crate::life::{Generation, Random, Rules};

/// The match as the computer sees it at one decision. A rival's hidden choice is in no part of it.
pub struct Sight<'a> {
    pub game: &'a Game,
    pub engine: &'a mut Engine,
    /// The rules from the engine's field to the game's generation.
    lead: &'a [Rules],
    /// The drops that it has decided on just now.
    pub own_drops: Vec<CellDrop>,
}

impl<'a> Sight<'a> {
    pub fn new(game: &'a Game, engine: &'a mut Engine, lead: &'a [Rules]) -> Self {
        Self {
            game,
            engine,
            lead,
            own_drops: Vec::new(),
        }
    }

    /// Gives the drops of the match as far as they bear on later ones, with those that it has decided on.
    pub fn drops(&self) -> Drops {
        self.game.drops().latest_with(&self.own_drops)
    }

    /// Samples the field as it will be just before the next step, with every drop that is known.
    pub async fn sample(&mut self, random: &mut Random) -> Result<FieldSample, EngineError> {
        let (now, shown) = (
            self.game.generation,
            self.game.generation - self.lead.len() as Generation,
        );
        let drops = [self.game.drops().within(shown..now + 1), &self.own_drops].concat();
        let mut sample = FieldSample::take(self.engine, random).await?.expecting(&drops, shown);
        sample.follow(self.lead, self.game.settings());
        sample.land();
        Ok(sample)
    }
}
