//! What each key does on each screen.

use std::time::Duration;

use egui::{Key, Vec2};

use super::attention::Attention;
use super::dialog::Dialog;
use crate::game::{Act, Rematch, Stamp};
use crate::learn::ladder;
use crate::life::{Point, Shape};
use crate::play::files::FieldFormat;
use crate::play::{Direction, Phase, Request};
use crate::ui::Gui;
use crate::ui::action::Action;
use crate::ui::action::file_purpose::FilePurpose;
use crate::ui::action::learn::{LearnAction, LearnPage, PuzzleEdit};
use crate::ui::live_field::{Pursuit, Session};
use crate::ui::options::keymap::KeyPress;
use crate::ui::placement::toolbox::Toolbox;
use crate::ui::widgets::FieldView;

const ZOOM_STEP: f64 = 1.5;
const PAN_STEP: f32 = 70.0;
/// An Esc this soon after one that closed something was meant for the same thing.
const DOUBLE_PRESS: Duration = Duration::from_millis(600);

enum Meaning {
    ForEgui,
    /// The key is used up, and there is nothing more to do.
    Done,
    Act(Action),
}

impl Gui {
    /// Acts at once rather than at the next frame, so that a press lands on the generation that was seen.
    /// Says whether the key is used up, in which case egui must not see it.
    pub fn key(&mut self, key: &KeyPress) -> bool {
        self.preferences.keys.learn(key);
        self.attention = Attention::Here;
        self.ctx.request_repaint();
        if self.dialog.as_mut().is_some_and(|dialog| dialog.capture_key(key, &mut self.preferences.keys)) {
            return true;
        }
        // The last frame may be long past.
        self.update();
        match self.meaning_of(key) {
            Meaning::ForEgui => return false,
            Meaning::Done => {}
            Meaning::Act(action) => self.apply(action),
        }
        true
    }

    fn meaning_of(&mut self, key: &KeyPress) -> Meaning {
        let now = self.desktop.platform.now();
        let today = self.desktop.platform.date_and_time().timestamp();
        let (is_typing, has_popup) = (self.ctx.text_edit_focused(), self.ctx.any_popup_open());
        // Only Tab gives a button the focus. From then on the arrows, Space, Enter and Esc are egui's.
        let is_navigating = !is_typing && self.ctx.memory(|memory| memory.focused().is_some());
        let session = self.screen.table_mut();
        let once = |action: Action| if key.repeat { Meaning::Done } else { Meaning::Act(action) };

        if let Some(session) = session.as_ref().filter(|session| session.puzzle().is_some() && self.dialog.is_none())
            && let Some((_, slot)) = self.preferences.keys.find(&key.position).filter(|_| !key.command)
            && let Phase::Review { target, .. } = session.view.phase
        {
            return once(LearnAction::Edit(PuzzleEdit::Toggle(target, slot)).into());
        }
        if let Some(session) = session.as_ref().filter(|session| takes_presses(session, self.dialog.as_ref())) {
            // A power-up goes by position, and wins over whatever the layout prints on its key.
            // While a match runs, one player's Ctrl must not turn the other's keys into shortcuts.
            let is_running = session.view.phase.is_live() && !session.view.paused && !session.view.settings.sandbox;
            if let Some((keys_of, slot)) = self.preferences.keys.find(&key.position)
                && (is_running || !key.is_shortcut())
            {
                return session
                    .person_behind(keys_of)
                    .map_or(Meaning::Done, |player| once(Action::Press(player, slot)));
            }
            // Tab lies beside RED's keys. While the match runs, a slip must not give the keys to a button.
            if key.symbol == Some(Key::Tab)
                && session.view.phase.is_live()
                && !session.view.paused
                && !has_popup
                && self.dialog.is_none()
            {
                return Meaning::Done;
            }
        }
        let Some(symbol) = key.symbol else { return Meaning::ForEgui };
        if symbol == Key::Escape && (has_popup || self.dialog.is_some()) {
            self.escaped_at = Some(now);
        } else if symbol == Key::Escape
            && !key.repeat
            && self.escaped_at.take().is_some_and(|at| now.since(at) < DOUBLE_PRESS)
        {
            return Meaning::Done;
        }
        match symbol {
            _ if key.is_quit() => once(Action::Quit),
            Key::F11 => once(Action::ToggleFullScreen),
            Key::Escape if is_typing || has_popup => Meaning::ForEgui,
            Key::Escape if self.dialog.is_some() => once(Action::CloseDialog),
            Key::H | Key::F1 if matches!(self.dialog, Some(Dialog::Help)) => once(Action::CloseDialog),
            Key::M if !is_typing && !key.command => once(Action::ToggleSound),
            _ if self.dialog.is_some() || has_popup => Meaning::ForEgui,
            Key::Enter | Key::Space | Key::Escape if is_navigating => Meaning::ForEgui,
            _ if is_navigating && direction(symbol).is_some() => Meaning::ForEgui,
            Key::Enter if session.is_none() => once(Action::Continue),
            Key::F1 => once(Action::Show(Dialog::Help)),
            _ if is_typing => Meaning::ForEgui,
            Key::C | Key::V if key.command && key.repeat => Meaning::Done,
            Key::H if !key.command => once(Action::Show(Dialog::Help)),
            Key::O if key.command => once(Action::Choose(FilePurpose::Open)),
            _ => session.map_or(Meaning::ForEgui, |session| {
                learning_key(session, symbol, key, today)
                    .or_else(|| placing_key(session, symbol, key))
                    .or_else(|| review_key(session, symbol, key))
                    .unwrap_or_else(|| table_key(session, symbol, key))
            }),
        }
    }
}

/// PLAY may be on its way to the runner, which refuses a press if it is not.
fn takes_presses(Session { view, .. }: &Session, dialog: Option<&Dialog>) -> bool {
    // Over the network, the match runs on behind a dialog.
    let is_free = dialog.is_none_or(|dialog| view.link.is_some() && matches!(dialog, Dialog::Help | Dialog::GiveUp));
    is_free && (view.phase.is_live() || view.placing().is_some_and(|placing| placing.mover.is_none()))
}

/// For a key that may be held down.
fn repeating(key: &KeyPress, request: Request) -> Action {
    if key.repeat { Action::SendAgain(request) } else { Action::Send(request) }
}

fn direction(symbol: Key) -> Option<(i8, i8)> {
    match symbol {
        Key::ArrowLeft => Some((-1, 0)),
        Key::ArrowRight => Some((1, 0)),
        Key::ArrowUp => Some((0, -1)),
        Key::ArrowDown => Some((0, 1)),
        _ => None,
    }
}

/// `None` for a key that means nothing special in a lesson, a puzzle or on the ladder.
fn learning_key(session: &Session, symbol: Key, key: &KeyPress, today: jiff::Timestamp) -> Option<Meaning> {
    let view = &session.view;
    let action = match (symbol, &session.pursuit, &view.phase) {
        (Key::Escape, Some(Pursuit::Lesson(_)), _) => LearnAction::Open(LearnPage::Lessons),
        (Key::Escape, Some(Pursuit::Puzzle(_)), _) => LearnAction::Open(LearnPage::Puzzles),
        (Key::Enter, &Some(Pursuit::Lesson(id)), _) => LearnAction::after_mastery(id, view.mastery?),
        (Key::Enter, Some(Pursuit::Puzzle(board)), _) if board.is_solved() => {
            LearnAction::after_puzzle(board.puzzle.id, today)
        }
        (Key::Enter, None, Phase::Over(ending)) => {
            LearnAction::after_climb(ladder::entry_of(&view.settings)?.1, ending.outcome)
        }
        _ => return None,
    };
    Some(if key.repeat { Meaning::Done } else { Meaning::Act(action.into()) })
}

/// `None` for a key that means nothing special during placement.
fn placing_key(session: &mut Session, symbol: Key, key: &KeyPress) -> Option<Meaning> {
    let mover = session.view.placing()?.mover;
    let (toolbox, size) = (&mut session.toolbox, session.view.settings.shape.size);
    if let Some((cursor, (dx, dy))) = toolbox.cursor.as_mut().zip(direction(symbol)) {
        let stride: i64 = if key.shift { 8 } else { 1 };
        *cursor =
            Shape::torus(size).locate(Point::from(*cursor).offset(stride * i64::from(dx), stride * i64::from(dy)))?;
        session.field.bring_into_view(*cursor);
        return Some(Meaning::Done);
    }
    let command = |act: Act| Some(Meaning::Act(act.into()));
    match symbol {
        Key::Z if key.command => return Some(Meaning::Act(repeating(key, session.request_for(Act::Undo)))),
        _ if key.command || key.repeat => return None,
        Key::Escape if session.view.is_filling() => return command(Act::Undo),
        Key::Escape if toolbox.tool != Toolbox::usual_tool(size) && mover.is_some() => {
            toolbox.tool = Toolbox::usual_tool(size)
        }
        Key::Escape => (toolbox.cursor, toolbox.palette_open) = (None, false),
        Key::Enter if size.is_big() && mover.is_some() && !session.view.is_filling() => {
            return Some(Meaning::Act(Action::QuickStart));
        }
        // The runner knows whether the last cell is placed, or about to be.
        Key::Enter => return command(Act::Play),
        Key::Space if mover.is_some() => match toolbox.cursor {
            Some(cell) => return command(Act::Place(toolbox.play_at(cell))),
            None => toolbox.cursor = Some(session.field.centre_cell()),
        },
        Key::R => toolbox.transform(Stamp::rotated),
        Key::X => toolbox.transform(Stamp::flipped_left_right),
        Key::Y => toolbox.transform(Stamp::flipped_top_bottom),
        _ => return None,
    }
    Some(Meaning::Done)
}

/// `None` for a key that means nothing special in a review.
fn review_key(session: &Session, symbol: Key, key: &KeyPress) -> Option<Meaning> {
    let Phase::Review { length, .. } = session.view.phase else { return None };
    let request = match symbol {
        Key::Home => Request::Seek(0),
        Key::End => Request::Seek(length),
        Key::ArrowLeft if session.field.shows_whole_field() => Request::Step(Direction::Back),
        Key::ArrowRight if session.field.shows_whole_field() => Request::Step(Direction::Forward),
        _ => return None,
    };
    Some(Meaning::Act(repeating(key, request)))
}

fn table_key(session: &mut Session, symbol: Key, key: &KeyPress) -> Meaning {
    let phase = &session.view.phase;
    Meaning::Act(match symbol {
        Key::S if key.command && !key.repeat => Action::Choose(FilePurpose::SaveField(FieldFormat::Rle)),
        _ if key.command => return Meaning::ForEgui,
        Key::Period => repeating(key, Request::Step(Direction::Forward)),
        Key::Comma => repeating(key, Request::Step(Direction::Back)),
        Key::Plus | Key::Equals => repeating(key, Request::Faster),
        Key::Minus => repeating(key, Request::Slower),
        Key::Enter | Key::Space | Key::Escape if key.repeat => return Meaning::Done,
        Key::Enter if matches!(phase, Phase::Over(_)) => Action::Rematch(Rematch::Afresh),
        Key::Space => Request::TogglePause.into(),
        Key::Escape => match *phase {
            Phase::Review { target, .. } if target != session.view.generation => Request::CancelSeek.into(),
            Phase::Review { .. } if session.view.task.is_some() => Action::ToSettings,
            Phase::Preparing => Action::ToSettings,
            _ => Action::Escape,
        },
        _ => return camera_key(&mut session.field, symbol),
    })
}

fn camera_key(field: &mut FieldView, symbol: Key) -> Meaning {
    match (symbol, direction(symbol)) {
        (Key::OpenBracket, _) => field.zoom_by(1.0 / ZOOM_STEP),
        (Key::CloseBracket, _) => field.zoom_by(ZOOM_STEP),
        (Key::F, _) => field.fit(),
        (Key::N, _) => field.visit_next_front(),
        (_, Some((dx, dy))) => field.pan_by(Vec2::new(dx.into(), dy.into()) * -PAN_STEP),
        _ => return Meaning::ForEgui,
    }
    Meaning::Done
}
