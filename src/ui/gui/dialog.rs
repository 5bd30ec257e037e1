//! Which dialog is open, and the frame that they all have.

use egui::{Align, Context, Id, Layout, Modal, ScrollArea, Ui};

use super::closing_dialog::AtStake;
use crate::learn::Progress;
use crate::play::files::ReplayEntry;
use crate::ui::action::{Action, Actions, DialogKind, FilePurpose, LearnPage};
use crate::ui::files::{PathDialog, RecentDialog, show_long_link, show_refusal};
use crate::ui::form::Form;
use crate::ui::help::show_help;
use crate::ui::learn::show_learn_pages;
use crate::ui::match_screen::{MatchScreen, show_give_up, show_leave};
use crate::ui::network::{Lobby, show_lobby};
use crate::ui::options::{OptionsDialog, Preferences};
use crate::ui::sandbox::SandboxDialog;
use crate::ui::services::Services;
use crate::ui::settings::COPY_REPORT_LABEL;
use crate::ui::theme;
use crate::ui::widgets::quiet_button;

/// The dialog that is open over the screen, with its state.
pub enum Dialog {
    Help,
    Options(OptionsDialog),
    Recent(RecentDialog),
    Path(PathDialog),
    LongLink,
    /// The reason why a pattern was refused, with an offer to open its cells.
    Refusal(String),
    Network(Box<Lobby>),
    Learn(LearnPage),
    Sandbox(SandboxDialog),
    /// The question whether to resign.
    GiveUp,
    /// The question whether to leave a rival in the middle of a match.
    Leave,
    /// The question whether to close the window, although that would lose something.
    Closing(AtStake),
    /// A stand-in for the shell's file dialog while that is open.
    Choosing(FilePurpose),
}

/// What the dialogs show and change, but do not own.
pub struct DialogContext<'a> {
    pub preferences: &'a mut Preferences,
    pub form: &'a Form,
    /// The match behind the dialog, if there is one.
    pub on_show: Option<&'a MatchScreen>,
    pub record: &'a Progress,
    pub recent: &'a [ReplayEntry],
    pub services: &'a Services,
    pub actions: &'a mut Actions,
}

impl Dialog {
    pub fn new(kind: DialogKind) -> Self {
        match kind {
            DialogKind::Help => Self::Help,
            DialogKind::LongLink => Self::LongLink,
            DialogKind::Options => Self::Options(OptionsDialog::default()),
            DialogKind::Recent => Self::Recent(RecentDialog::default()),
            DialogKind::GiveUp => Self::GiveUp,
            DialogKind::Path(purpose) => Self::Path(PathDialog::new(purpose)),
        }
    }

    pub fn show(&mut self, ctx: &Context, mut context: DialogContext<'_>) {
        let (title, width) = match self {
            Self::Help => ("How to play", 720.0),
            Self::LongLink => ("Too long for a link", 400.0),
            Self::Refusal(_) => ("This pattern cannot run here", 440.0),
            Self::Options(_) => ("Options", 480.0),
            Self::Recent(_) => ("Recent matches", 680.0),
            Self::Network(_) => ("Play over the network", 440.0),
            Self::Learn(_) => ("Learn and climb", 640.0),
            Self::Sandbox(dialog) => (dialog.title(), 440.0),
            Self::Closing(_) => ("Not everything is saved", 480.0),
            Self::Leave => ("Leave the match?", 400.0),
            Self::GiveUp => ("End the match?", 400.0),
            Self::Path(PathDialog { purpose, .. }) | Self::Choosing(purpose) => (purpose.title(), 480.0),
        };
        let room = ctx.content_rect().height() - 100.0;
        let modal = Modal::new(Id::unique(title))
            .frame(theme::card(ctx))
            .backdrop_color(egui::Color32::from_black_alpha(170));
        let shown = modal.show(ctx, |ui| {
            ui.set_width(theme::card_width(ctx, width));
            ui.set_max_height(room + 40.0);
            ui.horizontal(|ui| self.show_heading(ui, title, context.actions));
            ScrollArea::vertical()
                .max_height(room)
                .auto_shrink([false, true])
                .show(ui, |ui| self.show_body(ui, &mut context));
        });
        if !matches!(self, Self::Choosing(_)) {
            context.actions.on(shown.backdrop_response, Action::CloseDialog);
        }
    }

    fn show_heading(&self, ui: &mut Ui, title: &str, actions: &mut Actions) {
        ui.label(theme::strong(title, theme::LARGE));
        // Here "Close" could be taken to mean the window.
        let label = if matches!(self, Self::Closing(_)) {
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

    fn show_body(&mut self, ui: &mut Ui, context: &mut DialogContext<'_>) {
        let DialogContext {
            preferences,
            form,
            on_show,
            record,
            recent,
            services,
            actions,
        } = context;
        let view = on_show.map(|screen| &*screen.live.view);
        let power_ups = view.map_or(&form.power_ups[..], |view| view.settings.power_ups.list());
        match self {
            Self::Help => show_help(ui, power_ups, preferences, services.shell.can_drop_files()),
            Self::Options(options) => {
                let coachable = match view {
                    Some(view) if view.permissions.fixed_coach.is_some() => None,
                    Some(view) => Some(view.settings.seats),
                    None => Some(form.seats),
                };
                options.show(ui, preferences, power_ups, coachable, actions);
            }
            Self::LongLink => show_long_link(ui, actions),
            Self::Refusal(cause) => show_refusal(ui, cause, actions),
            Self::Recent(list) => list.show(ui, recent, actions),
            Self::Path(path) => path.show(ui, services.platform.storage(), actions),
            Self::Network(lobby) => show_lobby(ui, lobby, preferences, actions),
            Self::Learn(page) => show_learn_pages(ui, page, record, services.today(), actions),
            Self::Sandbox(dialog) => dialog.show(ui, actions),
            Self::Closing(at_stake) => at_stake.show(ui, actions),
            Self::GiveUp => {
                if let Some(screen) = on_show {
                    show_give_up(ui, screen, actions);
                }
            }
            Self::Leave => show_leave(ui, view.is_some_and(|view| view.phase.is_live()), actions),
            Self::Choosing(_) => {
                ui.label(theme::muted("Choose the file in the window that has opened."));
            }
        }
    }
}
