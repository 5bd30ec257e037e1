//! What each key means during a match.

use egui::Key;

use super::screen::MatchScreen;
use crate::game::{Choice, Rematch};
use crate::play::files::FieldFormat;
use crate::play::{Direction, Escape, Phase, Request, View};
use crate::ui::action::{Action, Actions, FileAction, FilePurpose, MatchAction};
use crate::ui::key_press::{KeyPress, Meaning};
use crate::ui::live_field::LiveField;
use crate::ui::options::{Control, Keymap};
use crate::ui::placement::{drop_key, dropping_key, placing_key};
use crate::ui::review::review_key;

impl MatchScreen {
    /// Gives the meaning of one of a player's own keys. It goes by position, and wins over whatever is printed on the key.
    pub fn players_key(&mut self, key: &KeyPress, keys: &Keymap, actions: &mut Actions) -> Option<Meaning> {
        let view = &self.live.view;
        let (keys_of, control) = keys.find(&key.position)?;
        let is_in_use = match control {
            Control::Choose(choice) => choice != Choice::Pass || view.settings.in_turns,
            Control::Drop => view.reinforcements.is_some() && view.phase.is_live(),
        };
        if !is_in_use {
            return None;
        }
        if view.permissions.edit && !key.command {
            if let Some(slot) = control.slot().filter(|_| !key.repeat) {
                self.activity.edit(slot, view, actions);
            }
            return Some(Meaning::Done);
        }
        // PLAY may be on its way to the runner, which refuses the press if it is not.
        let takes_presses = view.phase.is_live() || view.placing().is_some_and(|placing| placing.mover.is_none());
        // While a match runs, one player's Ctrl must not turn the other's keys into shortcuts.
        let is_running = view.phase.is_live() && !view.paused && view.permissions.is_contest;
        if !takes_presses || (key.is_shortcut() && !is_running) {
            return None;
        }
        let Some(player) = view.person_behind(keys_of).filter(|_| !key.repeat) else {
            return Some(Meaning::Done);
        };
        Some(match control {
            Control::Choose(choice) => {
                self.held.press(&key.position, player, choice);
                Meaning::of(MatchAction::Choose(player, choice))
            }
            Control::Drop => drop_key(player, view, &mut self.toolbox, &self.live.field),
        })
    }

    /// Gives the meaning of any other key that the window has no use for.
    pub fn key(&mut self, key: &KeyPress) -> Meaning {
        let LiveField { view, field, .. } = &mut self.live;
        if key.symbol == Some(Key::Escape) && view.permissions.escape == Escape::Leaves {
            return key.once(MatchAction::Escape);
        }
        if key.symbol == Some(Key::Enter)
            && let Some(action) = self.activity.sequel(view)
        {
            return key.once(action);
        }
        placing_key(key, view, &mut self.toolbox, field)
            .or_else(|| resignation_key(key, view))
            .or_else(|| dropping_key(key, view, &mut self.toolbox, field))
            .or_else(|| review_key(key, view, field))
            .or_else(|| match_key(key, view))
            .unwrap_or_else(|| field.key(key))
    }
}

/// Gives the meaning of a key that steers the match, or `None` for any other.
fn match_key(key: &KeyPress, view: &View) -> Option<Meaning> {
    Some(match key.symbol? {
        Key::S if key.command && !key.repeat => {
            Meaning::of(FileAction::Choose(FilePurpose::SaveField(FieldFormat::Rle)))
        }
        _ if key.command => Meaning::ForEgui,
        Key::Period => key.repeating(Request::Step(Direction::Forward)),
        Key::Comma => key.repeating(Request::Step(Direction::Back)),
        Key::Plus | Key::Equals => key.repeating(Request::Faster),
        Key::Minus => key.repeating(Request::Slower),
        Key::Enter | Key::Space | Key::Escape if key.repeat => Meaning::Done,
        Key::Enter if matches!(view.phase, Phase::Over(_)) => Meaning::of(MatchAction::Rematch(Rematch::Afresh)),
        Key::Space => Meaning::of(Request::TogglePause),
        Key::Escape => match view.phase {
            Phase::Review { target, .. } if target != view.generation => Meaning::of(Request::CancelSeek),
            Phase::Review { .. } if view.long_work.is_some() => Meaning::of(Action::ToSettings),
            Phase::Preparing => Meaning::of(Action::ToSettings),
            _ => Meaning::of(MatchAction::Escape),
        },
        _ => return None,
    })
}

/// Gives the meaning of a key that answers an offer to resign, or `None` for any other.
fn resignation_key(key: &KeyPress, view: &View) -> Option<Meaning> {
    let offer = view.resignation?;
    match key.symbol? {
        Key::Enter => Some(key.once(Request::AcceptResignation)),
        Key::Escape | Key::Space if offer.awaits_answer => Some(key.once(Request::DeclineResignation)),
        _ => None,
    }
}
