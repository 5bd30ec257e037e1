//! A match in play. The window, `simulate` and `tournament` all run this.

use std::time::{Duration, Instant};

use super::playback::step_towards;
use super::{History, Journal};
use crate::engine::{Engine, EngineError};
use crate::formats::replay::{Checkpoint, Entry};
use crate::game::{Game, Press, Refusal, Slot};
use crate::life::{Generation, Player};
use crate::opponent::Opponent;

/// A crash loses less than a second.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(750);
const CHECKSUM_INTERVAL: Duration = Duration::from_secs(5);

pub struct Match {
    pub journal: Journal,
    pub history: History,
    computers: Vec<Opponent>,
    last_checkpoint: Instant,
    /// `None` for a match that nobody will keep.
    next_checksum: Option<Instant>,
}

impl Match {
    /// A match that is `kept` gets checksums in its journal.
    pub fn new(journal: Journal, seed: u64, kept: bool) -> Self {
        let seats = journal.replay.game.settings.seats;
        let computers = Player::BOTH.into_iter().filter(|&player| !seats[player].is_human());
        Self {
            journal,
            history: History::default(),
            computers: computers.map(|player| Opponent::new(player, seats[player], seed)).collect(),
            last_checkpoint: Instant::now(),
            next_checksum: kept.then(Instant::now),
        }
    }

    pub fn game(&self) -> &Game {
        &self.journal.replay.game
    }

    pub fn computer(&mut self, player: Player) -> Option<&mut Opponent> {
        self.computers.iter_mut().find(|computer| computer.player() == player)
    }

    /// Starts play from the field in the engine, at the game's present generation.
    pub fn begin(&mut self, engine: &mut dyn Engine) -> Result<(), EngineError> {
        self.journal.replay.game.population = engine.population();
        self.history.add(self.game().generation, engine.population());
        self.checkpoint(engine)
    }

    pub fn press(&mut self, player: Player, slot: Slot) -> Result<(), Refusal> {
        self.journal.replay.game.press(player, slot)?;
        self.journal.record(Entry::Press(Press { generation: self.game().generation, player, slot }));
        Ok(())
    }

    /// Ends the match where it stands, as Esc does.
    pub fn stop(&mut self, engine: &mut dyn Engine) -> Result<(), EngineError> {
        if self.game().ending().is_none() {
            self.journal.replay.game.esc_at = Some(self.game().generation);
        }
        self.checkpoint(engine)
    }

    /// Lets the computers press. Both decide before either does, so that neither has the last word.
    pub fn let_computers_act(&mut self, engine: &mut dyn Engine) -> Result<(), EngineError> {
        let mut presses = Vec::new();
        for computer in &mut self.computers {
            presses.extend(computer.act(&self.journal.replay.game, engine)?.map(|slot| (computer.player(), slot)));
        }
        for (player, slot) in presses {
            self.press(player, slot).expect("the computer presses only what is ready");
        }
        Ok(())
    }

    /// Takes one batch of steps towards `target`.
    pub fn advance(&mut self, engine: &mut dyn Engine, target: Generation) -> Result<(), EngineError> {
        if self.game().ending().is_some() {
            return Ok(());
        }
        self.let_computers_act(engine)?;
        let target = self.computers.iter().map(Opponent::next_turn).fold(target, Generation::min);
        step_towards(&mut self.journal.replay.game, engine, target)?;
        self.history.add(self.game().generation, self.game().population);
        if self.game().ending().is_some() || self.last_checkpoint.elapsed() >= CHECKPOINT_INTERVAL {
            self.checkpoint(engine)?;
        }
        Ok(())
    }

    /// Records how far the match has got, and its end if it has one.
    pub fn checkpoint(&mut self, engine: &mut dyn Engine) -> Result<(), EngineError> {
        let (now, ending) = (Instant::now(), self.game().ending());
        let mut checksum = None;
        if self.next_checksum.is_some_and(|due| due <= now || ending.is_some()) {
            checksum = Some(engine.checksum()?);
            // However large the field, checksums take a fiftieth of the time at most.
            self.next_checksum = Some(now + CHECKSUM_INTERVAL.max(now.elapsed() * 50));
        }
        self.note_position(checksum);
        Ok(())
    }

    /// Ends a scripted run with a checksum of its last field.
    pub fn seal(&mut self, engine: &mut dyn Engine) -> Result<(), EngineError> {
        self.next_checksum = self.next_checksum.map(|_| Instant::now());
        if self.journal.replay.end.is_some() { Ok(()) } else { self.checkpoint(engine) }
    }

    /// Like [`checkpoint`](Self::checkpoint), without asking the engine for anything.
    pub fn note_position(&mut self, checksum: Option<u32>) {
        let Game { generation, population, .. } = *self.game();
        let replay = &self.journal.replay;
        if replay.end.is_some() {
            return;
        }
        if checksum.is_some() || replay.checkpoints().last().is_none_or(|last| last.generation < generation) {
            self.journal.record(Entry::Checkpoint(Checkpoint { generation, population, checksum }));
        }
        if let Some(ending) = self.game().ending() {
            self.journal.record(Entry::End(ending.reason));
        }
        self.last_checkpoint = Instant::now();
    }
}
