//! The frame of every screen that shows a match: a bar on top, the field, and a panel below.

use std::time::Duration;

use egui::{CentralPanel, Frame, Panel, Ui};

use crate::game::{Score, Speed};
use crate::learn::Progress;
use crate::life::PerPlayer;
use crate::play::Phase;
use crate::render::Style;
use crate::ui::action::Actions;
use crate::ui::files::my_stamps::MyStamps;
use crate::ui::learn::lesson::draw_marked_cell;
use crate::ui::live_field::Session;
use crate::ui::options::preferences::Preferences;
use crate::ui::{theme, words};

/// A third of a second, so that the picture changes three times a second at most.
const CALM_HOLD: Duration = Duration::from_millis(334);

pub struct TableScreen<'a> {
    pub session: &'a mut Session,
    pub preferences: &'a Preferences,
    pub today: jiff::Timestamp,
    pub score: Score,
    pub record: &'a Progress,
    pub stamps: &'a mut MyStamps,
    pub actions: &'a mut Actions,
}

impl TableScreen<'_> {
    pub fn show(mut self, ui: &mut Ui) {
        let view = self.session.view.clone();
        Panel::top("top").frame(theme::bar()).resizable(false).show(ui, |ui| self.show_top_bar(ui, &view));
        let bottom = |name: &str| Panel::bottom(name).frame(theme::bar()).resizable(false);
        let words = || Panel::top("words").frame(theme::bar().fill(theme::CARD)).resizable(false);
        let lesson = self.session.lesson();
        match view.phase {
            _ if let Some(id) = lesson => {
                words().show(ui, |ui| self.show_lesson_words(ui, &view, id));
                bottom("lesson").show(ui, |ui| self.show_lesson_panel(ui, &view, id));
            }
            _ if self.session.puzzle().is_some() => {
                words().show(ui, |ui| self.show_puzzle_task(ui));
                bottom("puzzle").show(ui, |ui| self.show_puzzle_panel(ui, &view));
            }
            Phase::Preparing => {}
            Phase::Placing(_) if view.link.as_ref().is_some_and(|link| link.side.is_none() || link.number == 0) => {}
            Phase::Placing(_) => {
                bottom("placing").show(ui, |ui| self.show_placing_panel(ui, &view));
                self.show_palette(ui, &view);
            }
            Phase::Countdown { .. } | Phase::Playing { .. } => {
                bottom("playing").show(ui, |ui| self.show_power_bars(ui, &view));
            }
            Phase::Over(ending) => {
                bottom("result").show(ui, |ui| self.show_result_panel(ui, &view, ending));
            }
            Phase::Review { .. } => {
                bottom("review").show(ui, |ui| self.show_review_panel(ui, &view));
            }
        }
        CentralPanel::default().frame(Frame::new().fill(theme::BACKGROUND)).show(ui, |ui| {
            let style = self.style();
            let (response, viewport) = self.session.field.show(ui, style);
            if let Phase::Placing(_) = view.phase {
                self.place_on_field(ui, &view, &response, viewport);
            }
            if self.preferences.display.close_ups {
                self.session.field.show_close_ups(ui, viewport, style, view.is_running(), self.session.runner.now());
            }
            if let Some(id) = lesson {
                draw_marked_cell(ui, viewport, id);
            }
            self.show_overlays(ui, &view, viewport);
            if let Some(link) = &view.link {
                self.show_link(ui, &view, link, viewport);
            }
            self.session.field.show_minimap(ui, viewport, style);
        });
    }

    fn style(&self) -> Style {
        let (display, view) = (self.preferences.display, &self.session.view);
        let is_playing = view.phase.is_live() || matches!(view.phase, Phase::Review { .. });
        let active = PerPlayer::from_fn(|player| is_playing && view.active(player).is_some());
        let land = view.land.as_ref().map(|map| map.edition);
        let plain = Style { shapes: display.shapes, land, cores: active, ..Style::default() };
        if display.reduce_flashing {
            return Style { hold: CALM_HOLD, ..plain };
        }
        // Short enough that most of each generation shows it plainly.
        let fade = match view.speed {
            Speed::PerSecond(rate @ ..=15) => Duration::from_millis((500 / u64::from(rate)).min(120)),
            _ => Duration::ZERO,
        };
        Style { charged: active, fade, ..plain }
    }
}
