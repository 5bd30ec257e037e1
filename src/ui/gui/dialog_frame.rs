//! What opens over a screen.

use egui::{Align, Context, Id, Layout, Modal, ScrollArea, Ui};

use super::dialog::Dialog;
use crate::game::{PowerUp, Seat};
use crate::learn::Progress;
use crate::life::PerPlayer;
use crate::play::files::ReplayEntry;
use crate::ui::action::{Action, Actions};
use crate::ui::options::preferences::Preferences;
use crate::ui::widgets::quiet_button;
use crate::ui::{help, theme};

/// What the dialogs show and change.
pub struct Surroundings<'a> {
    pub preferences: &'a mut Preferences,
    pub power_ups: &'a [PowerUp],
    /// `None` where the coach is not the player's to choose.
    pub coachable: Option<PerPlayer<Seat>>,
    pub record: &'a Progress,
    pub today: jiff::Timestamp,
    pub storage: &'a dyn crate::platform::Storage,
    pub recent: &'a [ReplayEntry],
    pub can_drop_files: bool,
    /// The match is one over the network.
    pub is_linked: bool,
    pub actions: &'a mut Actions,
}

pub fn show(ctx: &Context, dialog: &mut Dialog, mut around: Surroundings<'_>) {
    let (title, width) = match dialog {
        Dialog::Help => ("How to play", 720.0),
        Dialog::Options { .. } => ("Options", 480.0),
        Dialog::Recent { .. } => ("Recent matches", 680.0),
        Dialog::Network(_) => ("Play over the network", 440.0),
        Dialog::Learn(_) => ("Learn and climb", 640.0),
        Dialog::Closing(_) => ("Not everything is saved", 480.0),
        Dialog::GiveUp => ("End the match?", 400.0),
        Dialog::Path { purpose, .. } | Dialog::Choosing(purpose) => (purpose.title(), 480.0),
    };
    let room = ctx.content_rect().height() - 100.0;
    let modal = Modal::new(Id::unique(title)).frame(theme::card()).backdrop_color(egui::Color32::from_black_alpha(170));
    let shown = modal.show(ctx, |ui| {
        ui.set_width(width);
        ui.set_max_height(room + 40.0);
        ui.horizontal(|ui| {
            ui.label(theme::strong(title, theme::LARGE));
            // Here "Close" could be taken to mean the window.
            let label = if matches!(dialog, Dialog::Closing(_)) { "Stay" } else { "Close" };
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                around.actions.on(ui.button(label), Action::CloseDialog);
                if let Dialog::Help = dialog {
                    let copy = quiet_button(ui, crate::ui::gui::report::COPY_LABEL)
                        .on_hover_text("To send us when something goes wrong");
                    around.actions.on(copy, Action::CopyReport);
                }
            });
        });
        ScrollArea::vertical()
            .max_height(room)
            .auto_shrink([false, true])
            .show(ui, |ui| show_body(ui, dialog, &mut around));
    });
    if !matches!(dialog, Dialog::Choosing(_)) {
        around.actions.on(shown.backdrop_response, Action::CloseDialog);
    }
}

fn show_body(ui: &mut Ui, dialog: &mut Dialog, around: &mut Surroundings<'_>) {
    match dialog {
        Dialog::Help => help::show(ui, around.power_ups, around.preferences, around.can_drop_files),
        Dialog::Options { rebinding, refusal } => {
            crate::ui::options::dialog::show_sound(ui, around.preferences, around.actions);
            crate::ui::options::dialog::show(
                ui,
                around.preferences,
                around.power_ups,
                around.coachable,
                rebinding,
                refusal.as_deref(),
            )
        }
        Dialog::Recent { deleting } => crate::ui::files::recent::show(ui, around.recent, deleting, around.actions),
        Dialog::Path { purpose, text, is_new } => crate::ui::files::path_dialog::show(
            ui,
            around.storage,
            purpose,
            text,
            std::mem::take(is_new),
            around.actions,
        ),
        Dialog::Network(lobby) => {
            crate::ui::network::dialog::show(ui, lobby, around.preferences.display.reduce_flashing, around.actions)
        }
        Dialog::Learn(page) => crate::ui::learn::dialog::show(ui, page, around.record, around.today, around.actions),
        Dialog::Closing(at_stake) => crate::ui::gui::closing_dialog::show(ui, at_stake, around.actions),
        Dialog::GiveUp => crate::ui::match_screen::give_up::show(ui, around.is_linked, around.actions),
        Dialog::Choosing(_) => {
            ui.label(theme::muted("Choose the file in the window that has opened."));
        }
    }
}
