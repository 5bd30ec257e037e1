//! One table as the window sees it: its thread, its latest view, and what is being looked at.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::toolbox::Toolbox;
use super::widgets::FieldView;
use crate::engine::EngineError;
use crate::formats::replay::{Replay, Start};
use crate::game::{Refusal, Slot};
use crate::life::{PerPlayer, Player};
use crate::play::{Host, Phase, Setup, View};
use crate::render::Pipelines;

/// How long a refused press shows.
const REFUSAL_TIME: Duration = Duration::from_millis(900);

pub struct Session {
    pub host: Host,
    pub view: Arc<View>,
    pub field: FieldView,
    pub toolbox: Toolbox,
    /// The same settings and, if it came from a file, the same field.
    pub rematch: Replay,
    refusals: PerPlayer<Option<(Slot, Refusal, Instant)>>,
    /// "Fill the rest" has been asked for and is not done, which takes a while on the largest fields.
    pub filling: bool,
    /// When the result appeared.
    pub ended_at: Option<Instant>,
}

impl Session {
    pub fn start(setup: Setup) -> Self {
        let replay = &setup.journal.replay;
        let settings = replay.game.settings.clone();
        let start = if let Start::Field(_) = replay.start { replay.start.clone() } else { Start::Placed(Vec::new()) };
        let (field, toolbox) = (
            FieldView::new(settings.shape.size),
            Toolbox::new(settings.shape.size, settings.starting_cells, setup.seed),
        );
        let host = Host::start(setup);
        Self {
            view: host.view(),
            host,
            field,
            toolbox,
            rematch: Replay::new(settings, start),
            refusals: PerPlayer::default(),
            filling: false,
            ended_at: None,
        }
    }

    /// Takes the table's latest view for this frame.
    pub fn refresh(&mut self, pipelines: &Arc<Pipelines>) -> Result<(), EngineError> {
        self.view = self.host.view();
        self.filling &= matches!(self.view.phase, Phase::Placing { mover: Some(_), .. });
        self.field.attach(pipelines, self.view.field.as_ref())
    }

    pub fn note_refusal(&mut self, player: Player, slot: Slot, refusal: Refusal) {
        self.refusals[player] = Some((slot, refusal, Instant::now()));
    }

    /// A recent refusal, and how much of its time is left, from 1 down to 0.
    pub fn refusal(&self, player: Player, slot: Slot) -> Option<(Refusal, f32)> {
        let (_, refusal, when) = self.refusals[player].filter(|refused| refused.0 == slot)?;
        Some((refusal, REFUSAL_TIME.checked_sub(when.elapsed())?.div_duration_f32(REFUSAL_TIME)))
    }

    /// Whom a player's keys act for. With one person at the table, both sets are theirs.
    pub fn person_behind(&self, keys_of: Player) -> Option<Player> {
        [keys_of, keys_of.rival()].into_iter().find(|&player| self.view.settings.seats[player].is_human())
    }
}
