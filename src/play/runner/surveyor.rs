//! Keeping the map of a big field up to date, for a small share of the time.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::{Engine, EngineError};
use crate::game::{Game, Preset};
use crate::life::land::{LandMap, Mapmaker};
use crate::life::{Generation, Player};
use crate::platform::{Moment, Wake};

/// The shortest time between two maps. One that changed more often could flash.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(400);
const LONGEST_INTERVAL: Duration = Duration::from_secs(4);
/// How many times as long as a survey took is left to other work.
const REST: u32 = 30;

/// The latest map of a big field's land, and when the next is due.
#[derive(Default)]
pub struct Surveyor {
    mapmaker: Mapmaker,
    latest: Option<(Generation, Arc<LandMap>)>,
    /// Who has more land, if anybody, and since when. That is unknown for a lead that the first survey found.
    leader: Option<(Option<Player>, Option<Generation>)>,
    /// When the last survey began, until it is known how long it took.
    began: Option<Moment>,
    next: Option<Moment>,
}

impl Surveyor {
    pub fn map(&self) -> Option<Arc<LandMap>> {
        self.latest.as_ref().map(|(_, map)| map.clone())
    }

    pub fn forget_leader(&mut self) {
        self.leader = None;
    }

    /// Gives the generation from which a player has held more land, if that is known.
    pub fn leading_since(&self, player: Player) -> Option<Generation> {
        self.leader.filter(|&(leader, _)| leader == Some(player))?.1
    }

    /// Says when a survey of the field on show is due.
    pub fn wake(&mut self, game: &Game, now: Moment) -> Wake {
        if let Some(began) = self.began.take() {
            self.next = Some(began + (REST * now.since(began)).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL));
        }
        // A pattern of one colour is watched for its cells.
        let has_rivals = !game.settings().is_open_ended || !game.population.has_extinction();
        let is_current = self
            .latest
            .as_ref()
            .is_some_and(|&(generation, _)| generation == game.generation);
        if is_current || !has_rivals || !game.settings().shape.size.is_big() {
            return Wake::OnRequest;
        }
        self.next
            .filter(|&next| next > now && game.ending().is_none())
            .map_or(Wake::Now, Wake::At)
    }

    pub async fn work(&mut self, game: &Game, engine: &mut Engine, now: Moment) -> Result<(), EngineError> {
        let rate = game
            .settings()
            .rate()
            .map_or(Preset::Huge.speed().number(), |rate| rate as u32);
        let map = self.mapmaker.draw(&engine.survey().await?, game.generation, rate);
        let leader = Player::BOTH
            .into_iter()
            .find(|&player| map.shares[player] > map.shares[player.rival()]);
        if self.leader.is_none_or(|(before, _)| before != leader) {
            let is_known = self.leader.is_some() || game.generation == 0;
            self.leader = Some((leader, is_known.then_some(game.generation)));
        }
        self.latest = Some((game.generation, Arc::new(map)));
        self.began = Some(now);
        Ok(())
    }
}
