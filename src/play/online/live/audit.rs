//! When two fields differ, finding out whether this end's is the wrong one.
//!
//! The record is played again on the processor. An end whose record holds keeps its result, whatever the rival says.

use crate::engine::{Engine, cpu};
use crate::game::MatchLog;
use crate::net::Soundness;
use crate::play::{PlayError, Playback};

/// A second playing of this end's record, on the processor.
pub enum Audit {
    Running(Box<(Playback, Engine)>),
    Done(Soundness),
}

impl Audit {
    /// Starts an audit. Without the memory for a second field, an end has only its own word to go by.
    pub fn of(log: &MatchLog) -> Self {
        match (Playback::new(log.clone()), cpu::start(log.settings().shape)) {
            (Ok(playback), Ok(engine)) => Self::Running(Box::new((playback, engine.into()))),
            _ => Self::Done(Soundness::Sound),
        }
    }

    pub fn result(&self) -> Option<Soundness> {
        if let Self::Done(soundness) = self {
            Some(*soundness)
        } else {
            None
        }
    }

    /// Does one short piece of the work.
    pub async fn work(&mut self) {
        let Self::Running(run) = self else { return };
        let (playback, engine) = &mut **run;
        let target = playback.game().log().reached();
        match playback.work(engine, target).await {
            Ok(()) if !playback.is_at(target) => {}
            Err(PlayError::Diverged(_)) => *self = Self::Done(Soundness::Faulty),
            Ok(()) | Err(_) => *self = Self::Done(Soundness::Sound),
        }
    }
}
