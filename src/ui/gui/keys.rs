//! Deciding whom a key, a paste or a dropped file is for.

use std::time::Duration;

use egui::Key;

use super::dialog::Dialog;
use super::{Attention, Gui, Screen};
use crate::ui::action::{Action, Actions, DialogKind, FileAction, FilePurpose};
use crate::ui::key_press::{KeyPress, Meaning};
use crate::ui::widgets::note_key_press;

/// The time in which a second Esc counts as meant for what the first has closed.
const DOUBLE_PRESS: Duration = Duration::from_millis(600);

impl Gui {
    /// Takes a key at once rather than at the next frame, so that a press lands on the generation that was seen.
    /// Says whether the key is used up, in which case egui must not see it.
    pub fn key(&mut self, key: &KeyPress) -> bool {
        self.preferences.keys.learn(key);
        note_key_press(&self.services.ctx);
        // A phone has keys only while something is typed.
        self.is_touch &= self.services.ctx.text_edit_focused();
        self.attention = Attention::Here;
        self.services.ctx.request_repaint();
        if let Some(Dialog::Options(options)) = &mut self.dialog
            && options.capture_key(key, &mut self.preferences.keys)
        {
            return true;
        }
        // The last frame may be long past.
        self.update();
        let mut actions = Actions::default();
        match self
            .players_key(key, &mut actions)
            .unwrap_or_else(|| self.other_key(key))
        {
            Meaning::ForEgui => return false,
            Meaning::Done => {}
            Meaning::Act(action) => actions.add(action),
        }
        self.apply_all(actions);
        true
    }

    /// Hears that the key at a position has gone up.
    pub fn key_up(&mut self, position: &str) {
        if let Screen::Match(screen) = &mut self.screen {
            screen.held.release(position);
            screen.follow_held();
        }
    }

    /// Gives the meaning of a key that a player's hand may be on during a match.
    fn players_key(&mut self, key: &KeyPress, actions: &mut Actions) -> Option<Meaning> {
        let Screen::Match(screen) = &mut self.screen else {
            return None;
        };
        let view = screen.live.view.clone();
        match self.dialog {
            None => {}
            Some(Dialog::Help | Dialog::GiveUp | Dialog::Leave { .. }) if view.permissions.runs_behind_dialogs => {}
            Some(_) => return None,
        }
        // Tab lies beside RED's keys. While the match runs, a slip must not give the keys to a button.
        let is_bare = self.dialog.is_none() && !self.services.ctx.any_popup_open();
        if key.symbol == Some(Key::Tab) && view.phase.is_live() && !view.paused && is_bare {
            return Some(Meaning::Done);
        }
        screen.players_key(key, &self.preferences.keys, actions)
    }

    fn other_key(&mut self, key: &KeyPress) -> Meaning {
        let Some(symbol) = key.symbol else {
            return Meaning::ForEgui;
        };
        let (ctx, now) = (&self.services.ctx, self.services.platform.now());
        let (is_typing, has_popup) = (ctx.text_edit_focused(), ctx.any_popup_open());
        // Only Tab gives a button the focus. From then on the arrows, Space, Enter and Esc are egui's.
        let is_navigating = !is_typing && ctx.memory(|memory| memory.focused().is_some());
        if symbol == Key::Escape && (has_popup || self.dialog.is_some()) {
            self.escaped_at = Some(now);
        } else if symbol == Key::Escape
            && !key.repeat
            && self.escaped_at.take().is_some_and(|at| now.since(at) < DOUBLE_PRESS)
        {
            return Meaning::Done;
        }
        match symbol {
            _ if key.is_quit() => key.once(Action::Quit),
            Key::F11 => key.once(Action::ToggleFullScreen),
            // These open with the keys in a box, which must not cost a second press.
            Key::Escape if matches!(self.dialog, Some(Dialog::Sandbox(_))) => key.once(Action::CloseDialog),
            Key::Escape if is_typing || has_popup => Meaning::ForEgui,
            Key::Escape if self.dialog.is_some() => key.once(Action::CloseDialog),
            Key::H | Key::F1 if matches!(self.dialog, Some(Dialog::Help)) => key.once(Action::CloseDialog),
            Key::M if !is_typing && !key.command => key.once(Action::ToggleSound),
            _ if self.dialog.is_some() || has_popup => Meaning::ForEgui,
            Key::Enter | Key::Space | Key::Escape if is_navigating => Meaning::ForEgui,
            _ if is_navigating && key.direction().is_some() => Meaning::ForEgui,
            Key::Enter if self.screen.is_settings() => key.once(Action::Continue),
            Key::F1 => key.once(Action::Show(DialogKind::Help)),
            _ if is_typing => Meaning::ForEgui,
            Key::C | Key::V if key.command && key.repeat => Meaning::Done,
            Key::H if !key.command => key.once(Action::Show(DialogKind::Help)),
            Key::O if key.command => key.once(FileAction::Choose(FilePurpose::Open)),
            _ => match &mut self.screen {
                Screen::Match(screen) => screen.key(key),
                Screen::Sandbox(screen) => screen.key(key, &self.preferences.keys),
                Screen::Settings(_) => Meaning::ForEgui,
            },
        }
    }

    pub(super) fn take_clipboard_and_drops(&mut self, ctx: &egui::Context) {
        let is_free = self.dialog.is_none() && !ctx.text_edit_focused();
        let takes_drops = !matches!(self.dialog, Some(Dialog::Choosing(_)));
        ctx.input(|input| {
            for event in &input.events {
                match event {
                    egui::Event::Copy if is_free => self.actions.add(FileAction::CopyField),
                    egui::Event::Paste(text) if is_free => self.actions.add(FileAction::Paste(text.clone())),
                    _ => {}
                }
            }
            if takes_drops && let Some(file) = input.raw.dropped_files.first() {
                self.actions
                    .add(FileAction::Chosen(FilePurpose::Open, file.path().to_owned()));
            }
        });
    }
}
