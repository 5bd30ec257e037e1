//! What the window and the thread that runs a match say to each other.

use std::path::PathBuf;
use std::sync::{Arc, RwLock};
use std::time::Instant;

use super::History;
use crate::engine::gpu::FieldTextures;
use crate::game::{Ending, Move, Placement, Press, Readiness, Refusal, Settings, Slot, Speed};
use crate::gpu::Gpu;
use crate::life::{Generation, PerPlayer, Player, Population};
use crate::opponent::{Advice, Verdict};

/// What a table does with its replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Takes the match up wherever it stands. A new match is a replay in which nothing has happened.
    Play,
    Review,
    /// Runs the field at once, as a backdrop.
    Backdrop,
}

/// What a player does. It is stamped with the generation at which it arrives, and recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Place(Move),
    Undo,
    Play,
    Press(Player, Slot),
    Esc,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Export {
    Clipboard,
    Rle(PathBuf),
    Png(PathBuf),
}

#[derive(Clone)]
pub enum Request {
    Command(Command),
    Peek,
    TogglePause,
    SetPaused(bool),
    /// One generation forward, or in a review also back.
    Step {
        back: bool,
    },
    Faster,
    Slower,
    Coach(PerPlayer<bool>),
    Export(Export),
    Review,
    Seek(Generation),
    CancelSeek,
    /// Starts a new match where the review stands, recorded in this file.
    PlayOn(Option<PathBuf>),
    /// The old device was lost.
    NewDevice(Gpu),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Notice(String),
    Refused(Player, Slot, Refusal),
    /// The field as RLE, for the clipboard.
    Copied(String),
    Ended(Ending),
    /// The table cannot go on.
    Failed(String),
}

#[derive(Clone, Debug)]
pub enum Phase {
    Preparing,
    /// `mover` is `None` when PLAY shows. A ready field has no placement.
    Placing {
        placement: Option<Arc<RwLock<Placement>>>,
        mover: Option<Player>,
        left: PerPlayer<u64>,
        can_undo: bool,
        peeking: bool,
    },
    /// Playing the log again, to resume or after a lost device.
    CatchingUp {
        target: Generation,
    },
    Countdown {
        until: Instant,
    },
    Playing {
        settled: bool,
    },
    Over(Ending),
    Review {
        target: Generation,
        length: Generation,

        can_play_on: bool,
    },
}

impl Phase {
    /// Whether presses count.
    pub fn is_live(&self) -> bool {
        matches!(self, Self::Countdown { .. } | Self::Playing { .. })
    }
}

/// All that the screen shows of a table at one moment.
#[derive(Clone)]
pub struct View {
    pub phase: Phase,
    pub settings: Settings,
    pub field: Option<Arc<FieldTextures>>,
    pub generation: Generation,
    pub population: Population,
    pub readiness: PerPlayer<Vec<Readiness>>,
    pub coached: PerPlayer<bool>,
    pub advice: PerPlayer<[Option<Advice>; Slot::ALL.len()]>,
    pub speed: Speed,
    pub paused: bool,
    /// Generations a second, where that is not the chosen speed.
    pub real_rate: Option<f64>,
    pub history: History,
    /// Thinned out if there are very many.
    pub presses: Vec<Press>,
    pub verdicts: Vec<Verdict>,
    pub saved_at: Option<PathBuf>,
}

impl View {
    pub fn preparing(settings: Settings, speed: Speed) -> Self {
        Self {
            phase: Phase::Preparing,
            readiness: PerPlayer::both(vec![Readiness::Ready; settings.power_ups.list().len()]),
            settings,
            field: None,
            generation: 0,
            population: Population::default(),
            coached: PerPlayer::default(),
            advice: PerPlayer::default(),
            speed,
            paused: false,
            real_rate: None,
            history: History::default(),
            presses: Vec::new(),
            verdicts: Vec::new(),
            saved_at: None,
        }
    }

    /// The power-up that a player has active.
    pub fn active(&self, player: Player) -> Option<Slot> {
        self.settings
            .power_ups
            .slots()
            .find(|slot| matches!(self.readiness[player][slot.index()], Readiness::Active { .. }))
    }
}
