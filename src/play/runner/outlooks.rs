//! Keeping the players' outlooks up to date, while the match stands still.

use std::sync::Arc;

use crate::engine::{Engine, EngineError};
use crate::game::{CellDrop, Game};
use crate::life::land::{LandMap, Mapmaker};
use crate::life::{Cell, Generation, PerPlayer, Player};
use crate::opponent::{FieldSample, Outlook};

/// What outlooks are made for.
#[derive(PartialEq)]
struct Occasion {
    generation: Generation,
    /// The number of presses and drops in the log.
    deeds: usize,
    /// The players who want one.
    wanted: PerPlayer<bool>,
    /// The drops of this generation that the log does not hold yet.
    intended: Vec<CellDrop>,
}

impl Occasion {
    fn of(game: &Game, wanted: PerPlayer<bool>, intended: &[CellDrop]) -> Self {
        let is_due = |drop: &&CellDrop| drop.generation == game.generation;
        Self {
            generation: game.generation,
            deeds: game.log().deeds(),
            wanted,
            intended: intended.iter().filter(is_due).cloned().collect(),
        }
    }
}

/// The players' latest outlooks, and what they were made for.
#[derive(Default)]
pub struct Outlooks {
    occasion: Option<Occasion>,
    /// Each player's outlook. It stays until there is a new one, so that a turn's cards can be shown while it is
    /// played.
    pub latest: PerPlayer<Option<Arc<Outlook>>>,
}

impl Outlooks {
    pub fn is_behind(&self, game: &Game, wanted: PerPlayer<bool>, intended: &[CellDrop]) -> bool {
        (wanted.red || wanted.blue) && self.occasion != Some(Occasion::of(game, wanted, intended))
    }

    pub async fn work(
        &mut self,
        game: &Game,
        engine: &mut Engine,
        wanted: PerPlayer<bool>,
        intended: &[CellDrop],
        map: Option<Arc<LandMap>>,
    ) -> Result<(), EngineError> {
        let front = busiest_front(engine, map).await?;
        let (occasion, mut outlooks) = (Occasion::of(game, wanted, intended), PerPlayer::default());
        for player in Player::BOTH.into_iter().filter(|&player| wanted[player]) {
            outlooks[player] = Some(Arc::new(
                Outlook::take(game, engine, player, front, &occasion.intended).await?,
            ));
        }
        self.latest = outlooks;
        self.occasion = Some(occasion);
        Ok(())
    }
}

/// Finds the busiest front of a field that is not shown whole. One that has no map on screen gets one just for this.
async fn busiest_front(engine: &mut Engine, map: Option<Arc<LandMap>>) -> Result<Option<Cell>, EngineError> {
    let map = match map {
        _ if FieldSample::holds_whole(engine.shape()) => return Ok(None),
        Some(map) => map,
        None => Arc::new(Mapmaker::default().draw(&engine.survey().await?, 0, 1)),
    };
    Ok(map.fronts.first().copied())
}
