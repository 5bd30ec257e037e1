//! The rows of the settings, for the first screen and for a host.

use egui::collapsing_header::CollapsingHeader;
use egui::{Button, ComboBox, Ui};

use super::{BadNumber, Form, Reinforcing, TooLarge, house_rules};
use crate::game::{MatchClock, PowerUps, Preset, Speed};
use crate::life::{Shape, Size};
use crate::platform::text::with_commas;
use crate::ui::render::memory_needed;
use crate::ui::theme;
use crate::ui::widgets::{number_box, problem, problem_with_button, row, segments};

/// The graphics memory, in bytes, from which a field's need is mentioned. Any device can spare less.
const NOTABLE_MEMORY: u64 = 100_000_000;

/// Shows a box for a number. `note` is a remark, or why the value cannot work.
fn number_row(ui: &mut Ui, label: &str, text: &mut String, note: Result<String, BadNumber>) {
    row(ui, label, |ui, id| {
        number_box(ui, text, if theme::is_narrow(ui.ctx()) { 88.0 } else { 104.0 }).labelled_by(id);
        match note {
            Ok(note) => {
                ui.add(egui::Label::new(theme::muted(note).size(theme::SMALL)).wrap());
            }
            Err(cause) => problem(ui, &cause.to_string()),
        }
    });
}

/// Gives the remarks beside the width and the height: the field's cells, and the memory that they need.
fn remarks_on(shape: Shape) -> (String, String) {
    let needs = match memory_needed(shape) {
        ..NOTABLE_MEMORY => String::new(),
        bytes @ NOTABLE_MEMORY..1_000_000_000 => format!("{} MB of graphics memory", bytes.div_ceil(1_000_000)),
        bytes => format!("{:.1} GB of graphics memory", bytes as f64 / 1e9),
    };
    (format!("{} cells", with_commas(shape.size.area())), needs)
}

impl Form {
    pub fn show_field(&mut self, ui: &mut Ui) {
        let presets = Preset::ALL.map(|preset| (preset, format!("{preset:?}")));
        if let Some(preset) = row(ui, "Preset", |ui, _| {
            segments(ui, "Preset", &presets, |preset| self.matches(preset))
        }) {
            self.apply(preset);
        }
        let (area, needs) = self.shape().map(remarks_on).unwrap_or_default();
        let width_note = Form::side(&self.width).map(|_| area);
        let height_note = Form::side(&self.height).map(|_| needs);
        let cells_note = self.cells().map(|_| "for each player".into());
        number_row(ui, "Field Width", &mut self.width, width_note);
        number_row(ui, "Field Height", &mut self.height, height_note);
        row(ui, "Edge Wrapping", |ui, _| {
            let effect = theme::muted(if self.wrap {
                "opposite edges meet"
            } else {
                "the edges are walls"
            })
            .size(theme::SMALL);
            ui.checkbox(&mut self.wrap, effect).accessible_name("Edge Wrapping");
        });
        number_row(ui, "Starting Cells", &mut self.starting_cells, cells_note);
        if let Some(TooLarge { largest, .. }) = self.too_large {
            self.offer_size(
                ui,
                largest,
                "that is too large for the graphics memory. The largest field that fits:",
            );
        } else if let Some(TooLarge { asked, largest }) = self.shrunk
            && self.shape().is_some_and(|shape| shape.size == largest)
        {
            problem(
                ui,
                &format!("the field has shrunk, because the graphics memory cannot hold {asked}"),
            );
        }
    }

    /// Says why the chosen size will not do, beside a button that takes a smaller one.
    pub fn offer_size(&mut self, ui: &mut Ui, size: Size, reason: &str) {
        ui.horizontal(|ui| {
            if problem_with_button(ui, reason, Button::new(format!("Use {size}"))).clicked() {
                self.shrink_to(size);
            }
        });
    }

    /// Shows the two switches that change how a match is played, side by side.
    pub fn show_options(&mut self, ui: &mut Ui) {
        row(ui, "Play", |ui, _| {
            ui.spacing_mut().item_spacing.x = theme::by_width(ui.ctx(), 20.0, 8.0);
            let mut in_turns = self.in_turns;
            let switch = ui.checkbox(&mut in_turns, "In turns").accessible_name("Play in turns");
            if switch
                .on_hover_text("Every six generations both players choose a power-up, unseen")
                .changed()
            {
                self.set_turns(in_turns);
            }
            let mut is_reinforced = self.reinforcements != Reinforcing::Never;
            let switch = ui.checkbox(&mut is_reinforced, "Reinforcements");
            if switch
                .on_hover_text("Both players earn cells as they play, and drop them where they like")
                .changed()
            {
                self.reinforcements = if is_reinforced {
                    Reinforcing::AsUsual
                } else {
                    Reinforcing::Never
                };
            }
        });
    }

    /// Shows the usual clocks, and a box for any other once that is asked for.
    pub fn show_clock(&mut self, ui: &mut Ui) {
        let has_time = self.in_turns || self.speed.rate().is_some();
        let usual = self
            .clocks()
            .into_iter()
            .filter(|&clock| has_time || clock == MatchClock::Off);
        let usual: Vec<_> = usual.map(Some).collect();
        self.types_limit |= !usual.contains(&self.clock());
        let present = self.clock().filter(|_| !self.types_limit);
        let has_room = !theme::is_narrow(ui.ctx());
        let label = |clock| match clock {
            Some(MatchClock::Off) => "Off".into(),
            Some(MatchClock::Minutes(minutes)) => format!("{minutes} min"),
            Some(MatchClock::Turns(turns)) if has_room => format!("{turns} turns"),
            Some(MatchClock::Turns(turns)) => turns.to_string(),
            Some(MatchClock::Custom(_)) | None => "Other".into(),
        };
        let choices: Vec<_> = usual
            .into_iter()
            .chain([None])
            .map(|clock| (clock, label(clock)))
            .collect();
        let heading = if self.in_turns && !has_room {
            "Clock, in turns"
        } else {
            "Clock"
        };
        match row(ui, heading, |ui, _| {
            segments(ui, "Clock", &choices, |clock| clock == present)
        }) {
            Some(Some(clock)) => {
                self.set_clock(clock);
                self.types_limit = false;
            }
            Some(None) => self.types_limit = true,
            None => {}
        }
        if self.types_limit {
            let note = self.limit().map(|limit| match limit {
                Some(_) => "then more cells win".into(),
                None => "empty for no clock".into(),
            });
            number_row(ui, "Generations", &mut self.limit, note);
        }
    }

    /// Shows the rest, which is folded away. `coach` shows the coach's switches, where those can be changed.
    pub fn show_more(&mut self, ui: &mut Ui, is_calm: bool, coach: Option<impl FnOnce(&mut Ui)>) {
        ui.spacing_mut().item_spacing.y = 2.0;
        // A section that holds a mistake cannot be closed over it.
        let stays_open = PowerUps::new(self.tidy_power_ups()).is_err().then_some(true);
        let heading = if coach.is_some() {
            "Speed, coach and house rules"
        } else {
            "Speed and house rules"
        };
        let is_usual = self.power_ups == PowerUps::default().list();
        CollapsingHeader::new(format!(
            "{heading}{}",
            if is_usual { "" } else { ": power-ups changed" }
        ))
        .id_salt("more")
        .open(stays_open)
        .show_unindented(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            self.show_pace(ui);
            if let Some(coach) = coach {
                row(ui, "Coach", |ui, _| coach(ui));
            }
            CollapsingHeader::new("Power-ups")
                .open(stays_open)
                .show_unindented(ui, |ui| house_rules::show(ui, self, is_calm));
        });
    }

    fn show_pace(&mut self, ui: &mut Ui) {
        row(ui, "Speed", |ui, id| {
            let list = ComboBox::from_id_salt("speed")
                .selected_text(self.speed.to_string())
                .width(190.0)
                .height(400.0);
            let choices = |ui: &mut Ui| {
                for speed in Speed::choices() {
                    if ui.selectable_label(self.speed == speed, speed.to_string()).clicked() {
                        self.set_speed(speed);
                    }
                }
            };
            list.show_ui(ui, choices).response.labelled_by(id);
        });
    }
}
