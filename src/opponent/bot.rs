//! What a match asks of a player that is a program.

use super::Computer;
use crate::engine::{Engine, EngineError};
use crate::game::{Deed, Game, TURN};
use crate::life::Generation;

/// A player that is a program: the game's own computer, or one that a user of the library has written.
pub trait Bot {
    type Error;

    /// Gives the next generation at which it is to be asked. The match must not run past it.
    fn next_turn(&self) -> Generation;

    /// Looks at the match, and gives its presses and drops from now to its next turn, which then lies ahead.
    async fn take_turn(&mut self, game: &Game, engine: &mut Engine) -> Result<Vec<Deed>, Self::Error>;
}

impl Bot for Computer {
    type Error = EngineError;

    fn next_turn(&self) -> Generation {
        self.next_turn.min(self.next_drop)
    }

    async fn take_turn(&mut self, game: &Game, engine: &mut Engine) -> Result<Vec<Deed>, EngineError> {
        if !game.settings().in_turns {
            return self.act(game, engine, &[]).await;
        }
        (self.next_turn, self.next_drop) = (game.generation + TURN, Generation::MAX);
        Ok(self.choose(game, engine).await?.deeds(self.player, game.generation))
    }
}
