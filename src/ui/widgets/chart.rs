//! Both populations over time, with the presses marked.

use egui::{Align2, Role, Ui, WidgetInfo};
use egui_plot::{Line, LineStyle, MarkerShape, Plot, PlotPoint, PlotPoints, PlotUi, Points, Text, VLine};

use crate::life::{Generation, Player};
use crate::opponent::Verdict;
use crate::play::View;
use crate::text::with_commas;
use crate::ui::theme;

const MARKERS: [MarkerShape; 3] = [MarkerShape::Circle, MarkerShape::Up, MarkerShape::Square];

pub struct Chart<'a> {
    pub view: &'a View,
    /// The generation at the right edge.
    pub length: Generation,
    /// With axes and presses, rather than just two lines.
    pub detailed: bool,
    /// Where a review stands. It also shows the coach's verdicts.
    pub playhead: Option<Generation>,
}

impl Chart<'_> {
    /// Gives the generation that the pointer is holding, if any.
    pub fn show(self, ui: &mut Ui, height: f32) -> Option<Generation> {
        ui.scope(|ui| self.plot(ui, height)).inner
    }

    fn plot(self, ui: &mut Ui, height: f32) -> Option<Generation> {
        let samples = self.view.history.samples();
        let highest =
            samples.iter().map(|(_, population)| population.red.max(population.blue)).max().unwrap_or(0).max(4) as f64;
        let length = self.length.max(1) as f64;
        let whole = |mark: egui_plot::GridMark, _: &_| {
            if mark.value >= 0.0 && mark.value.fract() == 0.0 { with_commas(mark.value as u64) } else { String::new() }
        };
        let plot = Plot::new(("populations", self.detailed))
            .height(height)
            .min_size(egui::Vec2::ZERO)
            .sense(egui::Sense::CLICK | egui::Sense::DRAG)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false)
            .show_grid(false)
            .show_axes(self.detailed)
            // Two marks are all that a low chart has room for: none, and the peak.
            .y_grid_spacer(|_| [0.0, highest].map(|value| egui_plot::GridMark { value, step_size: highest }).into())
            .x_axis_formatter(whole)
            .y_axis_formatter(whole);
        ui.style_mut().text_styles.insert(egui::TextStyle::Body, theme::regular(theme::SMALL));
        let shown = plot.show(ui, |plot| {
            let headroom = if self.playhead.is_some() { 1.45 } else { 1.12 };
            plot.set_plot_bounds_x(-0.01 * length..=1.01 * length);
            plot.set_plot_bounds_y(-0.06 * highest..=headroom * highest);
            for player in Player::BOTH {
                let points: PlotPoints<'_> = samples
                    .iter()
                    .map(|&(generation, population)| [generation as f64, population[player] as f64])
                    .collect();
                plot.line(Line::new(player.to_string(), points).color(theme::colour(player)).width(1.8));
                if self.detailed {
                    self.mark_presses(plot, player);
                }
            }
            if let Some(playhead) = self.playhead {
                self.mark_verdicts(plot, length, highest * headroom);
                plot.vline(VLine::new("now", playhead as f64).color(theme::ACCENT).width(2.0));
            }
        });
        shown.response.widget_info(|| WidgetInfo::labeled(Role::Figure, true, "Live cells over time"));
        let pointer = shown.response.interact_pointer_pos()?;
        Some(shown.transform.value_from_position(pointer).x.clamp(0.0, length).round() as Generation)
    }

    fn mark_presses(&self, plot: &mut PlotUi<'_>, player: Player) {
        let samples = self.view.history.samples();
        let height_at = |generation| {
            samples
                .get(samples.partition_point(|&(known, _)| known < generation))
                .map_or(0, |(_, population)| population[player])
        };
        let radius = if self.view.presses.len() > 80 { 2.5 } else { 4.5 };
        for slot in self.view.settings.power_ups.slots() {
            let presses = self.view.presses.iter().filter(|press| (press.player, press.slot) == (player, slot));
            let points: PlotPoints<'_> =
                presses.map(|press| [press.generation as f64, height_at(press.generation) as f64]).collect();
            plot.points(
                Points::new("", points).shape(MARKERS[slot.index()]).radius(radius).color(theme::colour(player)),
            );
        }
    }

    /// RED's numbers stand in the top row and BLUE's under them, the earlier of each to the left of its line.
    fn mark_verdicts(&self, plot: &mut PlotUi<'_>, length: f64, top: f64) {
        for &Verdict { press, advice } in &self.view.verdicts {
            let x = press.generation as f64;
            let has_later = self
                .view
                .verdicts
                .iter()
                .any(|other| other.press.player == press.player && other.press.generation > press.generation);
            let anchor = if (has_later && x > 0.07 * length) || x > 0.93 * length {
                Align2::RIGHT_TOP
            } else {
                Align2::LEFT_TOP
            };
            let y = top * if press.player == Player::Red { 0.99 } else { 0.83 };
            let text = egui::RichText::new(format!(" {} ", advice.signed_gain()))
                .font(theme::bold(theme::SMALL))
                .color(theme::colour(press.player));
            plot.vline(
                VLine::new("", x)
                    .color(theme::colour(press.player).gamma_multiply(0.6))
                    .style(LineStyle::dashed_dense()),
            );
            plot.text(Text::new("", PlotPoint::new(x, y), text).anchor(anchor));
        }
    }

    /// Says which marker is which power-up.
    pub fn legend(ui: &mut Ui, view: &View) {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (power_up, shape) in view.settings.power_ups.list().iter().zip(MARKERS) {
            let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(9.0), egui::Sense::hover());
            match shape {
                MarkerShape::Circle => ui.painter().circle_filled(rect.center(), 4.5, theme::MUTED),
                MarkerShape::Square => ui.painter().rect_filled(rect.shrink(0.5), 0, theme::MUTED),
                _ => ui.painter().add(egui::Shape::convex_polygon(
                    vec![rect.center_top(), rect.right_bottom(), rect.left_bottom()],
                    theme::MUTED,
                    egui::Stroke::NONE,
                )),
            };
            ui.label(theme::muted(&power_up.name).size(theme::SMALL));
            ui.add_space(8.0);
        }
    }
}
