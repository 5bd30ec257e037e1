//! Which dialog is open, and the frame that they all have.

use egui::{Align, Context, Id, Layout, Modal, ScrollArea, Ui};

use super::closing::AtStake;
use super::{Exit, Gui};
use crate::ui::action::{Action, Actions, DialogKind, FilePurpose, LearnPage};
use crate::ui::files::{PathDialog, show_long_link, show_refusal};
use crate::ui::form::Form;
use crate::ui::help::show_help;
use crate::ui::learn::show_learn_pages;
use crate::ui::match_screen::{MatchScreen, show_give_up, show_leave};
use crate::ui::network::{Lobby, show_lobby, show_other_settings};
use crate::ui::options::OptionsDialog;
use crate::ui::sandbox::SandboxDialog;
use crate::ui::settings::COPY_REPORT_LABEL;
use crate::ui::theme;
use crate::ui::widgets::{Deleting, announce, quiet_button, scroll_to_focus};

/// The dialog that is open over the screen, with its state.
pub enum Dialog {
    Help,
    Options(OptionsDialog),
    Recent(Deleting),
    Path(PathDialog),
    LongLink,
    /// The reason why a pattern was refused, with an offer to open its cells.
    Refusal(String),
    Network(Box<Lobby>),
    Learn(LearnPage),
    Sandbox(SandboxDialog),
    /// The question whether to resign.
    GiveUp,
    /// The question whether to leave a rival, for the settings or by closing the window.
    Leave {
        closes_window: bool,
    },
    /// The settings that a host is about to propose.
    OtherSettings(Box<Form>),
    /// The question whether to close the window, although that would lose something.
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "a page is closed without a warning")
    )]
    Closing(AtStake),
    /// A stand-in for the shell's file dialog while that is open.
    Choosing(FilePurpose),
}

impl Dialog {
    pub fn new(kind: DialogKind) -> Self {
        match kind {
            DialogKind::Help => Self::Help,
            DialogKind::LongLink => Self::LongLink,
            DialogKind::Options => Self::Options(OptionsDialog::default()),
            DialogKind::Recent => Self::Recent(Deleting::default()),
            DialogKind::GiveUp => Self::GiveUp,
            DialogKind::OtherSettings(settings) => Self::OtherSettings(Box::new(Form::new(&settings))),
            DialogKind::Path(purpose) => Self::Path(PathDialog::new(purpose)),
        }
    }

    pub(super) fn title_and_width(&self) -> (&'static str, f32) {
        match self {
            Self::Help => ("How to play", 720.0),
            Self::LongLink => ("Too long for a link", 400.0),
            Self::Refusal(_) => ("This pattern cannot run here", 440.0),
            Self::Options(_) => ("Options", 480.0),
            Self::Recent(_) => ("Recent matches", 680.0),
            Self::Network(_) => ("Play over the network", 440.0),
            Self::Learn(_) => ("Learn and climb", 640.0),
            Self::Sandbox(dialog) => (dialog.title(), 440.0),
            Self::Closing(_) => ("Not everything is saved", 480.0),
            Self::Leave { .. } => ("Leave your rival?", 400.0),
            Self::OtherSettings(_) => ("Other settings", 440.0),
            Self::GiveUp => ("End the match?", 400.0),
            Self::Path(PathDialog { purpose, .. }) | Self::Choosing(purpose) => (purpose.title(), 480.0),
        }
    }

    fn show_heading(&self, ui: &mut Ui, title: &str, actions: &mut Actions) {
        announce(&ui.label(theme::strong(title, theme::LARGE)));
        // Here "Close" could be taken to mean the window.
        let label = if matches!(self, Self::Closing(_) | Self::Leave { .. }) {
            "Stay"
        } else {
            "Close"
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            actions.on(ui.button(label), Action::CloseDialog);
            if let Self::Help = self {
                let copy = quiet_button(ui, COPY_REPORT_LABEL).on_hover_text("To send us when something goes wrong");
                actions.on(copy, Action::CopyReport);
            }
        });
    }
}

impl Gui {
    /// Keeps an open question up to date, and ends one that has answered itself.
    pub(super) fn follow_dialog(&mut self) {
        let may_give_up = |MatchScreen { live, activity, .. }: &MatchScreen| {
            live.view.phase.is_live() && !activity.offers_ending(&live.view)
        };
        match &self.dialog {
            Some(Dialog::GiveUp) if !self.screen.as_match().is_some_and(may_give_up) => self.set_dialog(None),
            // The rival has agreed to a rematch meanwhile.
            Some(Dialog::OtherSettings(_)) if self.screen.match_view().is_none_or(|view| view.placing().is_some()) => {
                self.set_dialog(None)
            }
            Some(Dialog::Closing(asked)) => {
                let at_stake = self.at_stake(asked.match_on_show.is_some());
                if at_stake.is_nothing() {
                    self.exit = Exit::Decided;
                }
                self.dialog = Some(Dialog::Closing(at_stake));
            }
            _ => {}
        }
    }

    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let (title, width) = dialog.title_and_width();
        let room = ctx.content_rect().height() - 72.0 - theme::control_height(ctx);
        let modal = Modal::new(Id::unique(title))
            .frame(theme::card(ctx))
            .backdrop_color(egui::Color32::from_black_alpha(170));
        let shown = modal.show(ctx, |ui| {
            ui.set_width(theme::card_width(ctx, width));
            ui.set_max_height(room + 40.0);
            ui.horizontal(|ui| dialog.show_heading(ui, title, &mut self.actions));
            ScrollArea::vertical()
                .max_height(room)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    self.show_body(ui, &mut dialog);
                    scroll_to_focus(ui);
                });
        });
        if !matches!(dialog, Dialog::Choosing(_)) {
            self.actions.on(shown.backdrop_response, Action::CloseDialog);
        }
        self.dialog = Some(dialog);
    }

    fn show_body(&mut self, ui: &mut Ui, dialog: &mut Dialog) {
        let (preferences, actions) = (&mut self.preferences, &mut self.actions);
        let (form, services) = (&self.settings.form, &self.services);
        let view = self.screen.match_view();
        let power_ups = view.map_or(&form.power_ups[..], |view| view.settings.power_ups.list());
        match dialog {
            Dialog::Help => show_help(ui, power_ups, preferences, services.shell.can_drop_files()),
            Dialog::Options(options) => {
                let coachable = match view {
                    Some(view) if view.permissions.fixed_coach.is_some() => None,
                    Some(view) => Some(view.settings.seats),
                    None => Some(form.seats),
                };
                options.show(ui, preferences, power_ups, coachable, actions);
            }
            Dialog::LongLink => show_long_link(ui, actions),
            Dialog::Refusal(cause) => show_refusal(ui, cause, actions),
            Dialog::Recent(deleting) => self.files.recent.show(ui, deleting, actions),
            Dialog::Path(path) => path.show(ui, services.platform.storage(), actions),
            Dialog::Network(lobby) => show_lobby(ui, lobby, preferences, actions),
            Dialog::Learn(page) => {
                show_learn_pages(ui, page, &self.learning.progress.record, services.today(), actions)
            }
            Dialog::Sandbox(dialog) => dialog.show(ui, actions),
            Dialog::Closing(at_stake) => at_stake.show(ui, actions),
            Dialog::GiveUp => {
                if let Some(screen) = self.screen.as_match() {
                    show_give_up(ui, screen, actions);
                }
            }
            &mut Dialog::Leave { closes_window } => {
                if let Some(view) = view {
                    show_leave(
                        ui,
                        &view.phase,
                        if closes_window {
                            Action::Quit
                        } else {
                            Action::LeaveRival
                        },
                        actions,
                    );
                }
            }
            Dialog::OtherSettings(form) => show_other_settings(ui, form, preferences.display.reduce_flashing, actions),
            Dialog::Choosing(_) => {
                ui.label(theme::muted("Choose the file in the window that has opened."));
            }
        }
    }
}
