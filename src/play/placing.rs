//! The placement stage of a table: people's moves, the computer's, and the peek.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::{Duration, Instant};

use super::{Match, Phase, PlayError};
use crate::engine::gpu::GpuEngine;
use crate::engine::{AtExtinction, Engine, EngineError};
use crate::formats::replay::{Entry, Start};
use crate::game::{Misplacement, Move, Placement};
use crate::life::{Generation, Player, Rules};

/// Long enough to see where the computer moved.
const COMPUTER_PAUSE: Duration = Duration::from_millis(150);
const PEEK_GENERATIONS: Generation = 30;
const PEEK_STEP: Duration = Duration::from_millis(80);

pub struct Placing {
    /// Shared with the screen, which shows where a stamp would fit. `None` for a ready field.
    placement: Option<Arc<RwLock<Placement>>>,
    /// How far the engine has run ahead of the placement.
    peek: Option<Generation>,
    next_action: Instant,
}

impl Placing {
    /// Takes up a match in which play has not begun.
    pub fn new(running: &Match, engine: &mut GpuEngine) -> Result<Self, PlayError> {
        let placement = match &running.journal.replay.start {
            Start::Placed(moves) => Some(Arc::new(RwLock::new(Start::placement(moves, &running.game().settings)?))),
            Start::Field(_) => None,
        };
        let mut placing = Self { placement, peek: None, next_action: Instant::now() };
        placing.show(running, engine)?;
        Ok(placing)
    }

    fn read(&self) -> Option<RwLockReadGuard<'_, Placement>> {
        self.placement.as_ref().map(|lock| lock.read().unwrap_or_else(PoisonError::into_inner))
    }

    fn write(&self) -> Option<RwLockWriteGuard<'_, Placement>> {
        self.placement.as_ref().map(|lock| lock.write().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn mover(&self) -> Option<Player> {
        self.read()?.mover()
    }

    pub fn peek(&self) -> Option<Generation> {
        self.peek
    }

    pub fn phase(&self, running: &Match) -> Phase {
        let left = self.read().map(|placement| placement.left()).unwrap_or_default();
        let can_undo = self.moves_to_undo(running).is_some();
        Phase::Placing {
            placement: self.placement.clone(),
            mover: self.mover(),
            left,
            can_undo,
            peeking: self.peek.is_some(),
        }
    }

    /// Shows the placement itself, on an engine that holds something else.
    fn show(&mut self, running: &Match, engine: &mut GpuEngine) -> Result<(), PlayError> {
        self.peek = None;
        match self.read() {
            Some(placement) => engine.load(placement.grid())?,
            None => engine.load(&running.journal.replay.start.field(&running.game().settings)?)?,
        }
        Ok(())
    }

    pub fn end_peek(&mut self, running: &Match, engine: &mut GpuEngine) -> Result<(), PlayError> {
        if self.peek.is_some() { self.show(running, engine) } else { Ok(()) }
    }

    pub fn toggle_peek(&mut self, running: &Match, engine: &mut GpuEngine) -> Result<(), PlayError> {
        if self.peek.is_some() {
            return self.show(running, engine);
        }
        (self.peek, self.next_action) = (Some(0), Instant::now());
        Ok(())
    }

    /// A person's move. One that arrives on the computer's turn waits for the computer.
    pub fn place_for_person(
        &mut self,
        action: Move,
        running: &mut Match,
        engine: &mut GpuEngine,
    ) -> Result<Option<Misplacement>, PlayError> {
        self.end_peek(running, engine)?;
        let is_fill = matches!(action, Move::Fill { .. });
        if !is_fill {
            self.let_computer_move(running, engine)?;
        }
        if !is_fill && self.mover().is_some_and(|mover| running.computer(mover).is_some()) {
            return Ok(None);
        }
        Ok(self.place(action, running, engine)?)
    }

    fn place(
        &mut self,
        action: Move,
        running: &mut Match,
        engine: &mut GpuEngine,
    ) -> Result<Option<Misplacement>, EngineError> {
        self.next_action = Instant::now() + COMPUTER_PAUSE;
        let placed =
            self.write().map_or(Err(Misplacement::NoCellsLeft), |mut placement| placement.place(action.clone()));
        match placed {
            Ok(changed) => {
                running.journal.record(Entry::Move(&action));
                self.upload(changed, engine).map(|()| None)
            }
            Err(refusal) => Ok(Some(refusal)),
        }
    }

    fn upload(&self, changed: [std::ops::Range<u32>; 2], engine: &mut GpuEngine) -> Result<(), EngineError> {
        let Some(placement) = self.read() else { return Ok(()) };
        changed.into_iter().try_for_each(|rows| engine.load_rows(placement.grid(), rows))
    }

    /// Back to before a person's last move: the computer would only repeat its own.
    fn moves_to_undo(&self, running: &Match) -> Option<usize> {
        let seats = running.game().settings.seats;
        let placement = self.read()?;
        // A fill is always the last move, and the computer never fills while a person has cells.
        let left = placement.left_before_last_move()?;
        let person_had_cells = Player::BOTH.into_iter().any(|player| seats[player].is_human() && left[player] > 0);
        let by_person = |(player, action): (Player, &Move)| {
            if let Move::Fill { .. } = action { person_had_cells } else { seats[player].is_human() }
        };
        let later_moves = placement.moves().rev().position(by_person)?;
        Some(later_moves + 1)
    }

    pub fn undo(&mut self, running: &mut Match, engine: &mut GpuEngine) -> Result<(), PlayError> {
        self.end_peek(running, engine)?;
        for _ in 0..self.moves_to_undo(running).unwrap_or(0) {
            let Some(changed) = self.write().and_then(|mut placement| placement.undo()) else { break };
            running.journal.record(Entry::Undo);
            self.upload(changed, engine)?;
        }
        self.next_action = Instant::now() + 4 * COMPUTER_PAUSE;
        Ok(())
    }

    fn let_computer_move(&mut self, running: &mut Match, engine: &mut GpuEngine) -> Result<(), EngineError> {
        let seats = running.game().settings.seats;
        let choose = |placement: RwLockReadGuard<'_, Placement>| {
            let mover = placement.mover()?;
            Some(running.computer(mover)?.place(&placement, seats[mover.rival()]))
        };
        if let Some(action) = self.read().and_then(choose) {
            let refusal = self.place(action, running, engine)?;
            assert_eq!(refusal, None, "the computer's moves are legal");
        }
        Ok(())
    }

    /// Does what is due, and says how long until more is.
    pub fn tick(&mut self, running: &mut Match, engine: &mut GpuEngine) -> Result<Option<Duration>, PlayError> {
        if Instant::now() >= self.next_action {
            match self.peek {
                Some(PEEK_GENERATIONS) => self.show(running, engine)?,
                Some(ahead) => {
                    engine.advance(&[Rules::LIFE], AtExtinction::CarryOn)?;
                    // The last picture stays a little longer.
                    self.next_action = Instant::now() + PEEK_STEP * if ahead + 1 == PEEK_GENERATIONS { 8 } else { 1 };
                    self.peek = Some(ahead + 1);
                }
                None => self.let_computer_move(running, engine)?,
            }
        }
        let has_more = self.peek.is_some() || self.mover().is_some_and(|mover| running.computer(mover).is_some());
        Ok(has_more.then(|| self.next_action.saturating_duration_since(Instant::now())))
    }
}
