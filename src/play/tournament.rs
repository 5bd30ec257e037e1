//! Seeded matches between bots, for the command line and the library.

use std::sync::Arc;

use super::{PlayError, Referee};
use crate::engine::Engine;
#[cfg(program)]
use crate::engine::cpu;
#[cfg(program)]
use crate::game::Entry;
use crate::game::{Game, MatchLog, Move, Placement, Settings, Start};
#[cfg(program)]
use crate::life::Player;
use crate::life::{Random, SparseGrid};
use crate::opponent::Bot;
#[cfg(program)]
use crate::opponent::Computer;

/// How the matches of a tournament get their first field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Starts {
    /// From "Fill the rest", as in the window. The log holds the seed and a checksum.
    #[cfg(program)]
    AsInTheGame,
    /// From the fill of the first seed that is drawn, living or not. The log holds the cells.
    AsDrawn,
}

/// A series of matches, each from a mirrored start of its own. The same seed and bots give the same matches.
pub struct Tournament {
    pub settings: Settings,
    pub seed: u64,
    pub starts: Starts,
}

impl Tournament {
    /// Plays the match with this number to its end. `seat_bots` is given the seed of the bots' luck.
    pub async fn play_match<B: Bot, E>(
        &self,
        number: u64,
        engine: &mut Engine,
        seat_bots: impl FnOnce(u64) -> [B; 2],
    ) -> Result<Referee, E>
    where
        E: From<B::Error> + From<PlayError>,
    {
        let mut random = Random::stream(self.seed, number);
        let mut referee = self.set_up(Move::Fill { seed: random.bits() }, engine).await?;
        referee.play_out::<B, E>(&mut seat_bots(random.bits()), engine).await?;
        Ok(referee)
    }

    /// Plays a match on the processor, between the computers that the settings seat. Its log ends with a checksum.
    #[cfg(program)]
    pub async fn play_between_computers(&self, number: u64) -> Result<Game, PlayError> {
        let mut engine = cpu::start(self.settings.shape)?.into();
        let computers = |seed| Player::BOTH.map(|player| Computer::new(player, self.settings.seats[player], seed));
        let mut referee = self.play_match::<_, PlayError>(number, &mut engine, computers).await?;
        referee.seal(&mut engine).await?;
        Ok(referee.game().clone())
    }

    /// Gives the engine the field of a fill, and begins a match on it.
    async fn set_up(&self, fill: Move, engine: &mut Engine) -> Result<Referee, PlayError> {
        let mut placement = Placement::new(self.settings.shape, self.settings.starting_cells)?;
        let log_from = |start| Game::new(MatchLog::new(self.settings.clone(), start));
        match self.starts {
            #[cfg(program)]
            Starts::AsInTheGame => {
                let fill = placement.enlivened(fill);
                placement.place(fill.clone())?;
                engine.load(placement.grid()).await?;
                let mut referee = Referee::on(engine, log_from(Start::Placement));
                referee.record(Entry::Move(fill));
                referee.seal(engine).await?;
                Ok(referee)
            }
            Starts::AsDrawn => {
                placement.place(fill)?;
                engine.load(placement.grid()).await?;
                let field = Arc::new(SparseGrid::from_grid(placement.grid())?);
                let mut referee = Referee::on(engine, log_from(Start::Field(field)));
                referee.note_position(None);
                Ok(referee)
            }
        }
    }
}
