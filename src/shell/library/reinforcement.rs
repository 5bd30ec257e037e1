//! The cells that a player drops during a match.

use super::error::{Error, ErrorKind};
use super::field::{Field, Player};
use super::game::Match;
use crate::game::{CellDrop, Colony, Drops, Game, LogError, Misplacement, Move, Refusal, Sowing, Stamp};
use crate::life::{Cell, SparseGrid};

/// Some cells to drop in a match [with reinforcements](super::Settings::with_reinforcements), and their place.
///
/// They land just before the next step. They all cost, though those that land on a live cell are lost.
///
/// ```
/// use life_for_two::{Edges, Engine, Field, Match, Player, Reinforcement, Settings};
///
/// let field = Field::mirrored(64, 64, Edges::Torus, 200, 1)?;
/// let mut game = Match::new(&field, &Settings::default().with_reinforcements(10)?, Engine::Cpu)?;
/// game.advance(10)?;
/// assert_eq!(game.saved(Player::Red), 50);
/// game.reinforce(Player::Red, &Reinforcement::sowing(32, 32, 30, 45, 7)?)?;
/// assert_eq!(game.saved(Player::Red), 5);
/// # Ok::<(), life_for_two::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reinforcement(Move);

impl Reinforcement {
    /// Makes a drop of one cell. Places count from the field's top left.
    pub fn cell(x: u32, y: u32) -> Self {
        Self(Move::Cell(Cell { x, y }))
    }

    /// Makes a drop of a pattern's live cells, of either colour, with the pattern's middle at this place.
    pub fn stamp(x: u32, y: u32, pattern: &Field) -> Result<Self, Error> {
        let cells = SparseGrid::from_grid(&pattern.0).map_err(Error::too_large)?;
        Ok(Self(Move::Stamp(Cell { x, y }, Stamp::new(cells))))
    }

    /// Makes a drop of a round patch of random cells, which is 1 to 1,024 cells across.
    pub fn colony(x: u32, y: u32, diameter: u32, seed: u64) -> Result<Self, Error> {
        let colony =
            Colony::checked(diameter, seed).ok_or_else(|| Error::invalid("a colony is 1 to 1,024 cells across"))?;
        Ok(Self(Move::Colony(Cell { x, y }, colony)))
    }

    /// Makes a drop of 1 to 8,000,000 cells, in small colonies all over a disc. It costs them all, so the disc should
    /// have eight times that area.
    pub fn sowing(x: u32, y: u32, diameter: u32, cells: u64, seed: u64) -> Result<Self, Error> {
        let sowing = Sowing::checked(diameter, cells, seed)
            .ok_or_else(|| Error::invalid("a sowing has 1 to 8,000,000 cells, on a disc 1 to 131,072 cells across"))?;
        Ok(Self(Move::Sow(Cell { x, y }, sowing)))
    }

    /// Gives the number of its cells.
    pub fn cost(&self) -> u64 {
        CellDrop::new(0, Player::Red.inner(), self.0.clone()).cost()
    }

    /// Gives it as a player's drop, if that could follow the others now.
    pub(super) fn possible(&self, game: &Game, drops: &Drops, player: Player) -> Result<CellDrop, Error> {
        if game.ending().is_some() {
            return Err(Error::new(ErrorKind::MatchOver, LogError::Ended));
        }
        let drop = CellDrop::new(game.generation, player.inner(), self.0.clone());
        drops.check(&drop).map_err(|refusal| {
            let cause = format!("{player} cannot drop: {refusal}");
            match refusal {
                Refusal::Drop(Misplacement::TooDear { .. }) | Refusal::Closing | Refusal::BetweenTurns => {
                    Error::new(ErrorKind::NotReady, cause)
                }
                _ => Error::invalid(cause),
            }
        })?;
        Ok(drop)
    }
}

impl Match {
    /// Gives the cells that a player has earned and not dropped yet.
    pub fn saved(&self, player: Player) -> u64 {
        self.referee.game().saved(player.inner())
    }

    /// Drops cells for a player. A drop that costs more than they have saved is an error of the kind
    /// [`ErrorKind::NotReady`], and one that crosses a wall is refused too. Neither costs anything.
    pub fn reinforce(&mut self, player: Player, cells: &Reinforcement) -> Result<(), Error> {
        let game = self.referee.game();
        self.referee.enter(cells.possible(game, game.drops(), player)?);
        Ok(())
    }
}
