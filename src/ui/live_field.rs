//! One match as the window sees it: its runner, the runner's latest view, and what is being looked at.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::EngineKind;
use crate::game::{Act, Input, Refusal, Slot, Start};
use crate::learn::{LessonId, Puzzle};
use crate::life::{Cell, PerPlayer, Player};
use crate::platform::{Moment, Platform};
use crate::play::online::NetSetup;
use crate::play::{
    COUNTDOWN, Closing, EngineSource, Frame, LinkRequest, LocalSession, Phase, Request, SessionHandle, SessionStart,
    Setup, View,
};
use crate::sound::Cue;
use crate::ui::learn::puzzle_board::PuzzleBoard;
use crate::ui::match_screen::cues;
use crate::ui::placement::toolbox::Toolbox;
use crate::ui::widgets::FieldView;

/// How long a refused press shows.
const REFUSAL_TIME: Duration = Duration::from_millis(900);

/// What is on the table, if it is no match.
pub enum Pursuit {
    Lesson(LessonId),
    Puzzle(Box<PuzzleBoard>),
}

pub struct Session {
    pub pursuit: Option<Pursuit>,
    pub runner: SessionHandle,
    pub view: Arc<View>,
    pub engine: Option<EngineKind>,
    pub field: FieldView,
    pub toolbox: Toolbox,
    /// For a rematch.
    pub start: Start,
    refusals: PerPlayer<Option<(Slot, Refusal, Moment)>>,
    /// The cell that the rival was last shown.
    pointed_at: Option<Cell>,
    /// When the result appeared.
    pub ended_at: Option<Moment>,
    /// When the generation on show came, or began to run.
    stepped_at: Moment,
    /// The view and the countdown's number that have had their sounds.
    heard: (Arc<View>, Option<u8>),
}

impl Session {
    pub fn start(setup: Setup, engine: EngineSource, platform: &Platform, after: Closing) -> Self {
        let (start, seed) = (setup.log.start().clone(), setup.seed);
        Self::of(
            SessionHandle::start(SessionStart::new(LocalSession::new(setup)), engine, platform, after),
            start,
            seed,
        )
    }

    pub fn start_linked(venue: NetSetup, engine: EngineSource, platform: &Platform, after: Closing) -> Self {
        let seed = venue.seed;
        Self::of(SessionHandle::start(venue.open(), engine, platform, after), Start::Placement, seed)
    }

    fn of(runner: SessionHandle, start: Start, seed: u64) -> Self {
        let view = runner.frame().view;
        Self {
            field: FieldView::new(view.settings.shape.size),
            toolbox: Toolbox::new(view.settings.shape.size, view.settings.starting_cells, seed),
            heard: (view.clone(), None),
            view,
            runner,
            engine: None,
            pursuit: None,
            start,
            pointed_at: None,
            refusals: PerPlayer::default(),
            ended_at: None,
            stepped_at: Moment::START,
        }
    }

    /// The number that the countdown shows, and how much of its time is left, from 1 to 0.
    pub fn countdown(&self) -> Option<(u8, f32)> {
        let Phase::Countdown { until: Some(until) } = self.view.phase else { return None };
        let beats = 3.0 * until.since(self.runner.now()).div_duration_f32(COUNTDOWN);
        Some((beats.ceil().clamp(1.0, 3.0) as u8, beats.fract()))
    }

    /// The sounds for what has happened since the last call.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        let number = self.countdown().map(|(number, _)| number);
        let (view, counted) = std::mem::replace(&mut self.heard, (self.view.clone(), number));
        let mut cues = cues::between(&view, &self.view);
        if number.is_some() && number != counted {
            cues.push(Cue::Countdown);
        }
        cues
    }

    /// Takes the latest that the runner has to show. Says why the match cannot go on, if it cannot.
    pub fn refresh(&mut self) -> Option<String> {
        let Frame { view, picture, engine, failure } = self.runner.frame();
        if view.generation != self.view.generation || !self.view.is_running() {
            self.stepped_at = self.runner.now();
        }
        if view.match_number() != self.view.match_number() {
            // A rematch over the network keeps its runner.
            self.toolbox =
                Toolbox::new(view.settings.shape.size, view.settings.starting_cells, self.toolbox.colony.seed);
            self.field.fit();
        }
        self.field.set_picture(picture, view.land.clone());
        self.view = view;
        self.engine = engine;
        failure.map(|error| self.view.saving.explain(error.to_string()))
    }

    /// From 0 to 1. `None` while no generation is coming.
    pub fn progress_to_next_generation(&self) -> Option<f32> {
        let rate = self.view.speed.rate().filter(|_| self.view.is_running())?;
        Some((self.runner.now().since(self.stepped_at).as_secs_f32() * rate as f32).min(1.0))
    }

    /// Stamped with the generation on show.
    pub fn input(&self, player: Player, act: Act) -> Request {
        Request::Input(Input { player, generation: self.view.generation, act })
    }

    /// An act of whoever has the pointer: the mover, unless that is the computer.
    pub fn request_for(&self, act: Act) -> Request {
        let mover = self.view.placing().and_then(|placing| placing.mover).unwrap_or(Player::Red);
        self.input(self.person_behind(mover).unwrap_or(mover), act)
    }

    /// Shows a rival elsewhere where the pointer is.
    pub fn point_at(&mut self, cell: Option<Cell>) {
        if self.view.link.is_some() && std::mem::replace(&mut self.pointed_at, cell) != cell {
            self.runner.send(Request::Link(LinkRequest::Point(cell)));
        }
    }

    pub fn has_fixed_pace(&self) -> bool {
        !self.view.permissions.change_speed && self.view.phase.is_live()
    }

    pub fn lesson(&self) -> Option<LessonId> {
        if let Some(Pursuit::Lesson(id)) = self.pursuit { Some(id) } else { None }
    }

    pub fn puzzle(&self) -> Option<&PuzzleBoard> {
        if let Some(Pursuit::Puzzle(board)) = &self.pursuit { Some(board) } else { None }
    }

    pub fn note_end(&mut self) {
        self.ended_at = Some(self.runner.now());
    }

    pub fn note_refusal(&mut self, input: &Input, refusal: Refusal) {
        if let (Act::Press(slot), Refusal::Busy | Refusal::Cooling) = (&input.act, refusal) {
            self.refusals[input.player] = Some((*slot, refusal, self.runner.now()));
        }
    }

    /// A recent refusal, and how much of its time is left, from 1 down to 0.
    pub fn refusal(&self, player: Player, slot: Slot) -> Option<(Refusal, f32)> {
        let (_, refusal, when) = self.refusals[player].filter(|refused| refused.0 == slot)?;
        Some((refusal, REFUSAL_TIME.checked_sub(self.runner.now().since(when))?.div_duration_f32(REFUSAL_TIME)))
    }

    /// Whom a player's keys act for. With one person at the table, both sets are theirs.
    pub fn person_behind(&self, keys_of: Player) -> Option<Player> {
        [keys_of, keys_of.rival()].into_iter().find(|&player| self.view.is_played_here(player))
    }
}
