//! What each key does on each screen.

use egui::{Key, Vec2};

use super::action::Action;
use super::dialogs::Dialog;
use super::files::FilePurpose;
use super::hand::Tool;
use super::session::Session;
use super::{Gui, KeyPress};
use crate::game::Stamp;
use crate::life::{Point, Shape};
use crate::play::{Command, Phase, Request};

const ZOOM_STEP: f64 = 1.5;
const PAN_STEP: f32 = 70.0;

impl Gui {
    /// Acts at once rather than at the next frame, so that a press lands on the generation that was seen.
    /// Says whether the key is used up, in which case egui must not see it.
    pub fn key(&mut self, key: &KeyPress) -> bool {
        self.preferences.keys.learn(key);
        self.ctx.request_repaint();
        if self.dialog.as_mut().is_some_and(|dialog| dialog.capture_key(key, &mut self.preferences.keys)) {
            return true;
        }
        let action = self.action_for(key);
        action.map(|action| action.map(|action| self.apply(action))).is_some()
    }

    /// `None` leaves the key to egui, and `Some(None)` has dealt with it.
    fn action_for(&mut self, key: &KeyPress) -> Option<Option<Action>> {
        let is_typing = self.ctx.text_edit_focused();
        // Only Tab gives a button the focus. From then on the arrows, Space and Enter are for moving and clicking.
        let is_navigating = !is_typing && self.ctx.memory(|memory| memory.focused().is_some());
        let once = |action: Action| Some((!key.repeat).then_some(action));
        match key.symbol {
            Some(Key::F11) => return once(Action::ToggleFullScreen),
            Some(Key::Escape) if is_typing || self.ctx.any_popup_open() => return None,
            Some(Key::Escape) if self.dialog.is_some() => return once(Action::CloseDialog),
            Some(Key::H | Key::F1) if matches!(self.dialog, Some(Dialog::Help)) => return once(Action::CloseDialog),
            _ if self.dialog.is_some() || self.ctx.any_popup_open() => return None,
            Some(Key::Enter | Key::Space | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown)
                if is_navigating =>
            {
                return None;
            }
            Some(Key::Enter) if !self.at_table => return once(Action::Continue),
            Some(Key::F1) => return once(Action::Show(Dialog::Help)),
            _ if is_typing => return None,
            Some(Key::O) if key.command => return once(Action::Choose(FilePurpose::Open)),
            _ => {}
        }
        let session = self.session.as_mut().filter(|_| self.at_table);
        let is_live = session
            .as_ref()
            .is_some_and(|session| matches!(session.view.phase, Phase::Playing { .. } | Phase::Countdown { .. }));
        match (session, self.preferences.keys.find(&key.position)) {
            // A power-up goes by position, and wins over whatever the layout prints on its key.
            (Some(session), Some((keys_of, slot))) if is_live && !key.command => {
                session.person_behind(keys_of).and_then(|player| once(Command::Press(player, slot).into()))
            }
            _ if key.symbol == Some(Key::H) && !key.command => once(Action::Show(Dialog::Help)),
            (Some(session), _) if is_navigating && !is_live && key.symbol == Some(Key::Escape) => {
                placing_key(session, key).filter(Option::is_some)
            }
            (Some(session), _) => placing_key(session, key).or_else(|| table_key(session, key)),
            (None, _) => None,
        }
    }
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

fn placing_key(session: &mut Session, key: &KeyPress) -> Option<Option<Action>> {
    let Phase::Placing { mover, .. } = session.view.phase else { return None };
    let (hand, size) = (&mut session.hand, session.view.settings.shape.size);
    if let Some((cursor, (dx, dy))) = hand.cursor.as_mut().zip(key.symbol.and_then(direction)) {
        let stride: i64 = if key.shift { 8 } else { 1 };
        *cursor =
            Shape::torus(size).locate(Point::from(*cursor).offset(stride * i64::from(dx), stride * i64::from(dy)))?;
        session.field.bring_into_view(*cursor);
        return Some(None);
    }
    match key.symbol? {
        Key::Z if key.command => return Some(Some(Command::Undo.into())),
        _ if key.command => return None,
        _ if key.repeat => return None,
        Key::Escape if hand.tool != Tool::Cell => return Some(Some(Action::Hold(Tool::Cell))),
        Key::Escape => (hand.cursor, hand.palette_open) = (None, false),
        Key::Enter if mover.is_none() => return Some(Some(Command::Play.into())),
        Key::Space if mover.is_some() => match hand.cursor {
            Some(cell) => return Some(Some(Command::Place(hand.play_at(cell)).into())),
            None => hand.cursor = Some(session.field.centre_cell()),
        },
        Key::R => hand.transform(Stamp::rotated),
        Key::X => hand.transform(Stamp::flipped_left_right),
        Key::Y => hand.transform(Stamp::flipped_top_bottom),
        _ => return None,
    }
    Some(None)
}

fn table_key(session: &mut Session, key: &KeyPress) -> Option<Option<Action>> {
    let (field, phase) = (&mut session.field, &session.view.phase);
    let action = match key.symbol? {
        Key::S if key.command => Action::Choose(FilePurpose::SaveRle),
        _ if key.command => return None,
        Key::Period => Request::Step { back: false }.into(),
        Key::Comma => Request::Step { back: true }.into(),
        Key::Plus | Key::Equals => Request::Faster.into(),
        Key::Minus => Request::Slower.into(),
        Key::Enter | Key::Space | Key::Escape if key.repeat => return Some(None),
        Key::Enter if matches!(phase, Phase::Over(_)) => Action::Rematch,
        Key::Space => Request::TogglePause.into(),
        Key::Escape => match *phase {
            Phase::Review { target, .. } if target != session.view.generation => Request::CancelSeek.into(),
            Phase::Preparing | Phase::CatchingUp { .. } => Action::ToSettings,
            _ => Command::Esc.into(),
        },
        symbol => {
            match symbol {
                Key::OpenBracket => field.zoom_by(1.0 / ZOOM_STEP),
                Key::CloseBracket => field.zoom_by(ZOOM_STEP),
                Key::F => field.fit(),
                _ => direction(symbol).map(|(dx, dy)| field.pan_by(Vec2::new(dx.into(), dy.into()) * -PAN_STEP))?,
            }
            return Some(None);
        }
    };
    Some(Some(action))
}
