//! What opens over a screen.

mod help;
mod options;
mod path;
mod recent;

use std::path::PathBuf;

use egui::{Align, Context, Id, Layout, Modal, ScrollArea};
pub use options::coach_switches;
pub use recent::describe_match;

use super::action::{Action, Actions};
use super::files::FilePurpose;
use super::keymap::Keymap;
use super::{KeyPress, Preferences, theme};
use crate::game::{PowerUp, Slot};
use crate::life::Player;
use crate::play::library::Recorded;

pub enum Dialog {
    Help,
    Options { rebinding: Option<(Player, Slot)>, refusal: Option<String> },
    Recent { deleting: Option<PathBuf> },
    Path { purpose: FilePurpose, text: String, is_new: bool },
}

impl Dialog {
    pub fn options() -> Self {
        Self::Options { rebinding: None, refusal: None }
    }

    pub fn recent() -> Self {
        Self::Recent { deleting: None }
    }

    pub fn ask_for_path(purpose: FilePurpose) -> Self {
        Self::Path { text: purpose.suggested_name().unwrap_or_default(), purpose, is_new: true }
    }

    /// Takes the key if one is being rebound.
    pub fn capture_key(&mut self, key: &KeyPress, keys: &mut Keymap) -> bool {
        let Self::Options { rebinding: rebinding @ Some(_), refusal } = self else { return false };
        if let Some((player, slot)) = rebinding.filter(|_| !key.repeat) {
            *refusal = if key.symbol == Some(egui::Key::Escape) { None } else { keys.rebind(player, slot, key).err() };
            *rebinding = rebinding.filter(|_| refusal.is_some());
        }
        true
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        preferences: &mut Preferences,
        power_ups: &[PowerUp],
        recent: &[Recorded],
        actions: &mut Actions,
    ) {
        let (title, width) = match self {
            Self::Help => ("How to play", 720.0),
            Self::Options { .. } => ("Options", 480.0),
            Self::Recent { .. } => ("Recent matches", 680.0),
            Self::Path { purpose, .. } => (purpose.title(), 480.0),
        };
        let room = ctx.content_rect().height() - 100.0;
        let modal = Modal::new(Id::unique(title))
            .frame(theme::card())
            .backdrop_color(egui::Color32::from_black_alpha(170))
            .show(ctx, |ui| {
                ui.set_width(width);
                ui.set_max_height(room + 40.0);
                ui.horizontal(|ui| {
                    ui.label(theme::strong(title, theme::LARGE));
                    actions.on(
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close")).inner,
                        Action::CloseDialog,
                    );
                });
                ScrollArea::vertical().max_height(room).auto_shrink([false, true]).show(ui, |ui| match self {
                    Self::Help => help::show(ui, power_ups, &preferences.keys),
                    Self::Options { rebinding, refusal } => {
                        options::show(ui, preferences, power_ups, rebinding, refusal.as_deref())
                    }
                    Self::Recent { deleting } => recent::show(ui, recent, deleting, actions),
                    Self::Path { purpose, text, is_new } => {
                        path::show(ui, purpose, text, std::mem::take(is_new), actions)
                    }
                });
            });
        actions.on(modal.backdrop_response, Action::CloseDialog);
    }
}
