//! The card of settings, in the middle of the first screen.

use egui::text::LayoutJob;
use egui::{Align, Align2, Area, Button, CentralPanel, Frame, Id, Layout, Response, RichText, ScrollArea, Ui, vec2};

use super::SettingsScreen;
use super::device_checks::Shortfall;
use crate::game::{Name, Seat};
use crate::life::Player;
use crate::play::files::ReplayEntry;
use crate::ui::action::{
    Action, Actions, DialogKind, FileAction, FilePurpose, LearnAction, LearnPage, NetworkAction, SandboxAction,
};
use crate::ui::files::describe_match;
use crate::ui::form::Form;
use crate::ui::options::{Preferences, coach_switches};
use crate::ui::render::Style;
use crate::ui::theme;
use crate::ui::widgets::{
    FieldView, banner, main_button, problem, quiet_button, row_headed_by, scroll_to_focus, segments, text_line,
};

const WIDTH: f32 = 440.0;
/// The width of the words on the last row of buttons.
const LINKS_WIDTH: f32 = 296.0;
const LINK_HEIGHT: f32 = 26.0;

/// The height that the card needs besides its scrolling part in a short window, where the rest stands beside that.
const SHORT_MARGINS: f32 = 48.0;

/// What the first screen shows and changes, but does not own.
pub struct SettingsContext<'a> {
    pub preferences: &'a mut Preferences,
    pub backdrop: &'a FieldView,
    /// The newest recorded match.
    pub latest: Option<&'a ReplayEntry>,
    pub is_newcomer: bool,
    pub actions: &'a mut Actions,
}

impl SettingsScreen {
    pub fn show(&mut self, ui: &mut Ui, context: &mut SettingsContext<'_>) {
        let screen = ui.max_rect();
        CentralPanel::default()
            .frame(Frame::new().fill(theme::BACKGROUND))
            .show(ui, |ui| {
                let style = Style {
                    shapes: context.preferences.display.shapes,
                    ..Style::default()
                };
                context.backdrop.show_as_backdrop(ui, screen, style);
                ui.painter()
                    .rect_filled(screen, 0, theme::BACKGROUND.gamma_multiply(0.62));
            });
        Area::new(Id::unique("settings"))
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .fade_in(false)
            .show(ui.ctx(), |ui| {
                theme::card(ui.ctx()).show(ui, |ui| {
                    ui.set_max_height(screen.height());
                    if theme::is_short(ui.ctx()) {
                        return self.show_side_by_side(ui, screen.height() - SHORT_MARGINS, context);
                    }
                    ui.set_width(theme::card_width(ui.ctx(), WIDTH));
                    title(ui);
                    self.show_form(ui, screen.height() - fixed_height(ui), context);
                    self.show_footer(ui, context);
                });
            });
    }

    fn show_side_by_side(&mut self, ui: &mut Ui, height: f32, context: &mut SettingsContext<'_>) {
        ui.set_width(theme::card_width(ui.ctx(), 2.0 * WIDTH - 40.0));
        ui.columns_const(|[left, right]| {
            left.with_layout(Layout::top_down(Align::Min), |ui| self.show_form(ui, height, context));
            let spare = (height - fixed_height(right)).max(0.0);
            right.add_space(spare / 2.0);
            title(right);
            self.show_footer(right, context);
        });
    }

    fn show_form(&mut self, ui: &mut Ui, height: f32, context: &mut SettingsContext<'_>) {
        ScrollArea::vertical().max_height(height).show(ui, |ui| {
            self.show_news(ui, context);
            self.form.show_field(ui);
            self.show_shortfall(ui);
            self.form.show_options(ui);
            self.form.show_clock(ui);
            self.show_seats(ui);
            let (seats, is_calm) = (self.form.seats, context.preferences.display.reduce_flashing);
            self.form.show_more(
                ui,
                is_calm,
                Some(|ui: &mut Ui| coach_switches(ui, context.preferences, seats)),
            );
            scroll_to_focus(ui);
        });
    }

    fn show_news(&self, ui: &mut Ui, context: &mut SettingsContext<'_>) {
        self.news.show(ui, context.actions);
        if let Some(latest) = context.latest
            && let Ok(summary) = &latest.summary
            && latest.can_be_resumed()
            && summary.outcome.is_none()
            && !summary.settings.is_open_ended
            && self.news.failure.is_none()
        {
            banner(ui, |ui| {
                ui.label("Your last match is unfinished.")
                    .on_hover_text(describe_match(ui.ctx(), summary));
                let resume = ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Resume"));
                let action = FileAction::Chosen(FilePurpose::Resume, latest.path.clone());
                context.actions.on(resume.inner, action);
            });
        }
    }

    fn show_shortfall(&mut self, ui: &mut Ui) {
        let (Some(Shortfall { rate, suited }), None) = (self.checks.shortfall(), self.form.too_large) else {
            return;
        };
        let rate = if rate < 1.0 {
            "under 1".into()
        } else {
            format!("about {rate:.0}")
        };
        let chosen = self.form.speed.number();
        let reason = format!("this device is too slow for this field: {rate} of its {chosen} generations a second");
        self.form.offer_size(ui, suited, &reason);
    }

    fn show_seats(&mut self, ui: &mut Ui) {
        for player in Player::BOTH {
            // A flag may have put in a level that has no name.
            let unnamed = Some(self.form.seats[player]).filter(|seat| !Seat::NAMED.contains(seat));
            let seats: Vec<_> = Seat::NAMED
                .into_iter()
                .chain(unnamed)
                .map(|seat| (seat, seat.to_string()))
                .collect();
            let Form {
                seats: taken, names, ..
            } = &mut self.form;
            let seat = taken[player];
            let chosen = row_headed_by(
                ui,
                |ui| show_name(ui, player, seat.is_human().then_some(&mut names[player])),
                |ui, _| segments(ui, &player.to_string(), &seats, |other| other == seat),
            );
            taken[player] = chosen.unwrap_or(seat);
            if let Err(cause) = self.form.name(player) {
                problem(ui, &cause.to_string());
            }
        }
    }

    fn show_footer(&self, ui: &mut Ui, context: &mut SettingsContext<'_>) {
        ui.add_space(4.0);
        let go_on = ui.add_enabled_ui(self.form.settings().is_some(), |ui| {
            main_button(ui, "CONTINUE", vec2(ui.available_width(), 42.0))
        });
        context.actions.on(go_on.inner, Action::Continue);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = theme::for_finger(ui.ctx(), LINK_HEIGHT);
        ui.scope(|ui| show_other_ways_to_play(ui, context));
        let links = [
            ("Sandbox", SandboxAction::Open(None).into()),
            ("Recent matches", Action::Show(DialogKind::Recent)),
            ("Open…", FileAction::Choose(FilePurpose::Open).into()),
            ("Options", Action::Show(DialogKind::Options)),
            ("Help", Action::Show(DialogKind::Help)),
        ];
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x =
                ((ui.available_width() - LINKS_WIDTH) / (2 * links.len()) as f32).floor();
            for (label, action) in links {
                context.actions.on(quiet_button(ui, label), action);
            }
        });
    }
}

/// Gives the height that the card needs besides its scrolling part. A phone has none to spare around the card.
fn fixed_height(ui: &Ui) -> f32 {
    let (with_margins, tight) = (188.0, 160.0);
    let above_links = crate::ui::words::for_mouse_or_finger(ui.ctx(), with_margins, tight);
    above_links + 2.0 * theme::for_finger(ui.ctx(), LINK_HEIGHT)
}

/// Shows a seat's colour. For a person that is a box, in which they can type their name.
fn show_name(ui: &mut Ui, player: Player, name: Option<&mut String>) -> Response {
    let colour = theme::colour(player);
    let Some(name) = name else {
        return ui.label(theme::strong(player.to_string(), theme::BODY).color(colour));
    };
    let entry = text_line(ui, name)
        .hint_text(RichText::new(format!("{player}'s name")).color(colour))
        .font(theme::bold(theme::BODY))
        .text_color(colour)
        .char_limit(Name::LONGEST)
        .margin(vec2(6.0, 5.0))
        .desired_width(ui.available_width());
    ui.add(entry).accessible_name(format!("{player}'s name"))
}

fn show_other_ways_to_play(ui: &mut Ui, context: &mut SettingsContext<'_>) {
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.spacing_mut().button_padding.x = 0.0;
    let learn = if context.is_newcomer {
        RichText::new("New here? Learn and climb").color(theme::WARNING)
    } else {
        "Learn and climb".into()
    };
    let ways = [
        (learn, LearnAction::Open(LearnPage::Lessons).into()),
        ("Play over the network".into(), Action::Network(NetworkAction::Open)),
    ];
    ui.columns(ways.len(), |columns| {
        for (ui, (text, action)) in columns.iter_mut().zip(ways) {
            let entry = Button::new(text).frame_when_inactive(false);
            context
                .actions
                .on(ui.add_sized([ui.available_width(), LINK_HEIGHT], entry), action);
        }
    });
}

fn title(ui: &mut Ui) {
    let mut job = LayoutJob::default();
    for (word, colour) in [
        ("Life ", theme::colour(Player::Red)),
        ("for ", theme::TEXT),
        ("Two", theme::colour(Player::Blue)),
    ] {
        job.append(word, 0.0, egui::TextFormat::simple(theme::bold(theme::TITLE), colour));
    }
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(job);
        let size = if theme::is_narrow(ui.ctx()) {
            theme::SMALL
        } else {
            theme::BODY
        };
        ui.label(theme::muted("Place your cells, time your power-ups, outlive your rival.").size(size));
    });
    ui.add_space(8.0);
}
