//! The first screen.

use egui::collapsing_header::CollapsingHeader;
use egui::text::LayoutJob;
use egui::{Align, Align2, Area, CentralPanel, ComboBox, Frame, Id, Layout, ScrollArea, Ui, vec2};

use super::house_rules;
use crate::game::{MatchClock, PowerUps, Preset, Seat, Speed};
use crate::life::Player;
use crate::play::files::Recorded;
use crate::render::{Style, memory_needed};
use crate::text::with_commas;
use crate::ui::action::{Action, Actions};
use crate::ui::device_trial::Shortfall;
use crate::ui::dialog::Dialog;
use crate::ui::dialogs::describe_match;
use crate::ui::file_choice::FilePurpose;
use crate::ui::form::Form;

use crate::ui::widgets::{FieldView, main_button, problem, quiet_button, row, segments, sentence, text_box};
use crate::ui::{Preferences, theme};

/// Any device has this many bytes to spare.
const NOTABLE_MEMORY: u64 = 100_000_000;
const WIDTH: f32 = 440.0;

/// What the card needs besides its scrolling part.
const FIXED_HEIGHT: f32 = 216.0;

pub struct SettingsScreen<'a> {
    pub form: &'a mut Form,
    pub preferences: &'a mut Preferences,
    pub backdrop: &'a FieldView,
    pub failure: Option<&'a str>,
    pub shortfall: Option<Shortfall>,
    /// The newest recorded match.
    pub latest: Option<&'a Recorded>,
    pub actions: &'a mut Actions,
}

/// `note` is a remark, or why the value cannot work.
fn number_row(ui: &mut Ui, label: &str, text: &mut String, note: Result<String, String>) {
    row(ui, label, |ui, id| {
        text_box(ui, text, 104.0).labelled_by(id);
        match note {
            Ok(note) => {
                ui.label(theme::muted(note).size(theme::SMALL));
            }
            Err(cause) => problem(ui, &cause),
        }
    });
}

fn memory(bytes: u64) -> String {
    match bytes {
        ..1_000_000_000 => format!("{} MB", bytes.div_ceil(1_000_000)),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}

impl SettingsScreen<'_> {
    pub fn show(mut self, ui: &mut Ui) {
        let screen = ui.max_rect();
        CentralPanel::default().frame(Frame::new().fill(theme::BACKGROUND)).show(ui, |ui| {
            let style = Style { shapes: self.preferences.display.shapes, ..Style::default() };
            self.backdrop.show_as_backdrop(ui, screen, style);
            ui.painter().rect_filled(screen, 0, theme::BACKGROUND.gamma_multiply(0.62));
        });
        Area::new(Id::unique("settings")).anchor(Align2::CENTER_CENTER, [0.0, 0.0]).fade_in(false).show(
            ui.ctx(),
            |ui| {
                theme::card().show(ui, |ui| {
                    ui.set_width(WIDTH);
                    ui.set_max_height(screen.height());
                    title(ui);
                    let room = screen.height() - FIXED_HEIGHT;
                    ScrollArea::vertical().max_height(room).show(ui, |ui| {
                        self.show_news(ui);
                        self.show_field(ui);
                        self.show_shortfall(ui);
                        self.show_clock(ui);
                        self.show_seats(ui);
                        self.show_more(ui);
                    });
                    self.show_footer(ui);
                });
            },
        );
    }

    fn show_news(&mut self, ui: &mut Ui) {
        let banner = Frame::new().fill(theme::BACKGROUND).corner_radius(8).inner_margin(egui::Margin::symmetric(10, 5));
        let unfinished = self
            .latest
            .filter(|latest| latest.can_be_resumed())
            .and_then(|latest| Some((&latest.path, latest.summary.as_ref().ok()?)));
        if let Some(failure) = self.failure {
            banner.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.label(egui::RichText::new(sentence(failure)).color(theme::WARNING));
            });
        } else if let Some((path, summary)) = unfinished.filter(|(_, summary)| !summary.settings.sandbox) {
            banner.show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label("Your last match is unfinished.").on_hover_text(describe_match(summary));
                    let resume = ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Resume")).inner;
                    self.actions.on(resume, Action::Chosen(FilePurpose::Resume, path.clone()));
                });
            });
        }
    }

    fn show_field(&mut self, ui: &mut Ui) {
        let form = &mut *self.form;
        let presets = Preset::ALL.map(|preset| (preset, format!("{preset:?}")));
        if let Some(preset) = row(ui, "Preset", |ui, _| segments(ui, "Preset", &presets, |preset| form.matches(preset)))
        {
            form.apply(preset);
        }
        let area = form.shape().map(|shape| format!("{} cells", with_commas(shape.size.area()))).unwrap_or_default();
        let needs = form
            .shape()
            .map(memory_needed)
            .filter(|&bytes| bytes >= NOTABLE_MEMORY)
            .map(|bytes| format!("{} of graphics memory", memory(bytes)))
            .unwrap_or_default();
        let notes = [
            Form::side(&form.width).map(|_| area),
            Form::side(&form.height).map(|_| needs),
            form.cells().map(|_| "for each player".into()),
        ];
        let [width_note, height_note, cells_note] = notes;
        number_row(ui, "Field Width", &mut form.width, width_note);
        number_row(ui, "Field Height", &mut form.height, height_note);
        row(ui, "Edge Wrapping", |ui, _| {
            let effect =
                theme::muted(if form.wrap { "opposite edges meet" } else { "the edges are walls" }).size(theme::SMALL);
            ui.checkbox(&mut form.wrap, effect).accessible_name("Edge Wrapping");
        });
        number_row(ui, "Starting Cells", &mut form.starting_cells, cells_note);
    }

    fn show_shortfall(&mut self, ui: &mut Ui) {
        let Some(Shortfall { rate, suited }) = self.shortfall else { return };
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button(format!("Use {suited}")).clicked() {
                    self.form.shrink_to(suited);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let rate = if rate < 1.0 { "under 1".into() } else { format!("about {rate:.0}") };
                    problem(
                        ui,
                        &format!(
                            "this device is too slow for this field: {rate} of its {} generations a second",
                            self.form.speed.number()
                        ),
                    );
                });
            });
        });
    }

    fn show_clock(&mut self, ui: &mut Ui) {
        let form = &mut *self.form;
        let present = form.clock();
        let custom = present.filter(|clock| matches!(clock, MatchClock::Custom(_)));
        let has_time = form.speed.rate().is_some();
        let offered = MatchClock::CHOICES.into_iter().filter(|&clock| has_time || clock == MatchClock::Off);
        let label = |clock| match clock {
            MatchClock::Off => "Off".into(),
            MatchClock::Minutes(minutes) => format!("{minutes} min"),
            MatchClock::Custom(_) => "Custom".into(),
        };
        let choices: Vec<_> = offered.chain(custom).map(|clock| (clock, label(clock))).collect();
        if let Some(clock) = row(ui, "Clock", |ui, _| segments(ui, "Clock", &choices, |clock| Some(clock) == present)) {
            form.set_clock(clock);
        }
    }

    fn show_seats(&mut self, ui: &mut Ui) {
        let seats = Seat::IN_WINDOW.map(|seat| (seat, seat.to_string()));
        for player in Player::BOTH {
            let label = theme::strong(player.to_string(), theme::BODY).color(theme::colour(player));
            let chosen = row(ui, label, |ui, _| {
                segments(ui, &player.to_string(), &seats, |seat| seat == self.form.seats[player])
            });
            self.form.seats[player] = chosen.unwrap_or(self.form.seats[player]);
        }
    }

    fn show_more(&mut self, ui: &mut Ui) {
        let form = &mut *self.form;
        ui.spacing_mut().item_spacing.y = 2.0;
        // A section that holds a mistake cannot be closed over it.
        CollapsingHeader::new("Speed, limit and coach").open(form.limit().is_err().then_some(true)).show_unindented(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 6.0;
                row(ui, "Speed", |ui, id| {
                    let chosen = form.speed.to_string();
                    let choices = |ui: &mut Ui| {
                        for speed in Speed::choices() {
                            if ui.selectable_label(form.speed == speed, speed.to_string()).clicked() {
                                form.set_speed(speed);
                            }
                        }
                    };
                    ComboBox::from_id_salt("speed")
                        .selected_text(chosen)
                        .width(190.0)
                        .height(400.0)
                        .show_ui(ui, choices)
                        .response
                        .labelled_by(id);
                });
                let note = form
                    .limit()
                    .map(|limit| if limit.is_some() { "then more cells win" } else { "empty for no limit" }.into());
                number_row(ui, "Generation limit", &mut form.limit, note);
                row(ui, "Coach", |ui, _| crate::ui::dialogs::coach_switches(ui, self.preferences, form.seats));
            },
        );
        let is_broken = PowerUps::new(form.tidy_power_ups()).is_err();
        CollapsingHeader::new("Power-ups")
            .open(is_broken.then_some(true))
            .show_unindented(ui, |ui| house_rules::show(ui, form, self.preferences.display.reduce_flashing));
    }

    fn show_footer(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        let go_on = ui
            .add_enabled_ui(self.form.settings().is_some(), |ui| main_button(ui, "CONTINUE", vec2(WIDTH, 42.0)))
            .inner;
        self.actions.on(go_on, Action::Continue);
        let links = [
            ("Recent matches", Action::Show(Dialog::recent())),
            ("Open…", Action::Choose(FilePurpose::Open)),
            ("Options", Action::Show(Dialog::options())),
            ("Help", Action::Show(Dialog::Help)),
        ];
        ui.horizontal(|ui| {
            ui.add_space(46.0);
            for (label, action) in links {
                self.actions.on(quiet_button(ui, label), action);
            }
        });
    }
}

fn title(ui: &mut Ui) {
    let mut job = LayoutJob::default();
    for (word, colour) in
        [("Life ", theme::colour(Player::Red)), ("for ", theme::TEXT), ("Two", theme::colour(Player::Blue))]
    {
        job.append(word, 0.0, egui::TextFormat::simple(theme::bold(theme::TITLE), colour));
    }
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(job);
        ui.label(theme::muted("Place your cells, time your power-ups, outlive your rival."));
    });
    ui.add_space(8.0);
}
