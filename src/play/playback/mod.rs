//! Playing a log again on an engine, and checking the field against what was recorded.

mod loading;

use std::sync::Arc;

pub(super) use loading::{MoveReplay, Upload};

use super::PlayError;
use super::referee::{batch_end, take_batch};
use crate::engine::Engine;
use crate::game::{Game, MatchLog, Start};
use crate::life::{Generation, SparseGrid};

/// What a field that is being loaded is made from.
enum FieldOrigin {
    Moves(Box<MoveReplay>),
    Field(Arc<SparseGrid>),
}

/// A cursor in a log, and the work of making an engine's field follow it.
pub struct Playback {
    game: Game,
    /// The field that is being sent to the engine. It is `None` once the engine holds the game's generation.
    loading: Option<(FieldOrigin, Upload)>,
}

impl Playback {
    pub fn new(log: MatchLog) -> Result<Self, PlayError> {
        let mut playback = Self {
            game: Game::new(log),
            loading: None,
        };
        playback.rewind()?;
        Ok(playback)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_loaded(&self) -> bool {
        self.loading.is_none()
    }

    pub fn is_at(&self, generation: Generation) -> bool {
        self.is_loaded() && self.game.generation == generation
    }

    /// Goes back to generation 0.
    pub fn rewind(&mut self) -> Result<(), PlayError> {
        let source = match self.game.log().start() {
            Start::Placement => FieldOrigin::Moves(Box::new(MoveReplay::new(self.game.log())?)),
            Start::Field(field) => FieldOrigin::Field(field.clone()),
        };
        self.load(0, source);
        Ok(())
    }

    /// Goes to a generation whose field is known.
    #[cfg(program)]
    pub fn jump(&mut self, generation: Generation, field: Arc<SparseGrid>) {
        self.load(generation, FieldOrigin::Field(field));
    }

    fn load(&mut self, generation: Generation, source: FieldOrigin) {
        self.game.generation = generation;
        self.loading = Some((source, Upload::whole(self.game.settings().shape)));
    }

    /// Does one short piece of the work of getting to `target`, which must not lie behind.
    pub async fn work(&mut self, engine: &mut Engine, target: Generation) -> Result<(), PlayError> {
        let Some((source, upload)) = &mut self.loading else {
            return self.step(engine, target).await;
        };
        match source {
            FieldOrigin::Moves(moves) if !moves.is_done(self.game.log()) => moves.work(self.game.log())?,
            FieldOrigin::Moves(moves) => upload.send_band(moves.placement.grid(), engine).await?,
            FieldOrigin::Field(field) if field.shape().is_endless() => {
                engine.load_sparse(field).await?;
                *upload = Upload::default();
            }
            FieldOrigin::Field(field) => upload.send_sparse_band(field, engine).await?,
        }
        if upload.is_done() {
            self.loading = None;
            self.check(engine).await?;
        }
        Ok(())
    }

    async fn step(&mut self, engine: &mut Engine, target: Generation) -> Result<(), PlayError> {
        let now = self.game.generation;
        let checkpoints = self.game.log().checkpoints();
        let next_checkpoint = checkpoints.get(checkpoints.partition_point(|checkpoint| checkpoint.generation <= now));
        let end = batch_end(
            &self.game,
            next_checkpoint.map_or(target, |next| next.generation.min(target)),
        );
        self.game.generation += take_batch(&self.game, engine, &self.game.presses().schedule(now..end)).await?;
        self.check(engine).await
    }

    async fn check(&mut self, engine: &mut Engine) -> Result<(), PlayError> {
        self.game.population = engine.population();
        let now = self.game.generation;
        let log = self.game.log();
        let reason = self.game.ending().map(|ending| ending.reason);
        let mut agrees = if now < log.reached() {
            reason.is_none()
        } else {
            log.end().is_none() || log.end() == reason
        };
        if let Ok(index) = log
            .checkpoints()
            .binary_search_by_key(&now, |checkpoint| checkpoint.generation)
        {
            let expected = log.checkpoints()[index];
            agrees &= expected.population == engine.population();
            agrees &= expected.checksum.is_none() || expected.checksum == Some(engine.checksum().await?);
        }
        if agrees { Ok(()) } else { Err(PlayError::Diverged(now)) }
    }
}
