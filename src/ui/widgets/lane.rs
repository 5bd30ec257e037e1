//! The coach's lane for one power-up: the next three seconds, scrolling towards a "now" line.
//!
//! It reads without colour: a gain stands up from the middle, a loss hangs down, and a fatal press is a cross.

use egui::{Align2, Painter, Rect, Role, Sense, Stroke, Ui, Vec2, pos2, vec2};

use super::describe;
use crate::game::Slot;
use crate::life::Generation;
use crate::opponent::{Advice, LaneStep};
use crate::ui::{theme, words};

/// What has passed stays in sight for this many points.
const PAST: f32 = 8.0;

/// The coach's lane for one power-up.
pub struct Lane<'a> {
    /// The lane's name for a screen reader.
    pub name: String,
    pub steps: &'a [LaneStep],
    pub slot: Slot,
    pub generation: Generation,
    /// How much of the present generation has gone, from 0 to 1.
    pub progress: f32,
    pub length: Generation,
    /// The gain that fills half of the height.
    pub full_scale: f32,
    /// Whether the gains only compare one moment with another, as on a big field. None is written out then.
    pub is_estimate: bool,
    pub is_calm: bool,
}

impl Lane<'_> {
    pub fn show(self, ui: &mut Ui, size: Vec2) {
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 4, theme::BACKGROUND);
        painter.hline(rect.x_range(), rect.center().y, Stroke::new(1.0, theme::LINE));
        let now = rect.min.x + PAST;
        let width = (rect.max.x - now) / self.length as f32;
        let column = |generation: Generation| {
            let left = now + ((generation - self.generation) as f32 - self.progress) * width;
            Rect::from_x_y_ranges(left..=left + width, rect.y_range())
        };
        let ahead = || {
            let steps = self.steps.iter().filter(|step| step.generation >= self.generation);
            steps.map(|step| (step.generation, step.advice[self.slot.index()]))
        };
        for (generation, advice) in ahead() {
            match advice {
                Some(advice) => self.draw_advice(&painter, column(generation), advice),
                None => drop(painter.rect_filled(column(generation).expand2(vec2(0.5, 0.0)), 0, theme::CONTROL)),
            }
        }
        let gains = ahead()
            .filter_map(|(generation, advice)| Some((generation, advice.filter(|advice| advice.is_gain())?.gain)));
        let best = gains.min_by_key(|&(_, gain)| -gain);
        if let Some((generation, gain)) = best
            && !self.is_estimate
        {
            // The number goes under its bar, where a gain leaves room.
            let text = painter.layout_no_wrap(words::signed(gain), theme::bold(11.0), theme::TEXT);
            let half = text.size().x / 2.0 + 3.0;
            let x = column(generation).center().x.max(now + half).min(rect.max.x - half);
            let plate = Align2::CENTER_BOTTOM.anchor_size(pos2(x, rect.max.y - 1.0), text.size());
            painter.rect_filled(plate.expand2(vec2(2.0, 0.0)), 3, theme::BACKGROUND.gamma_multiply(0.7));
            painter.galley(plate.min, text, theme::TEXT);
        }
        painter.vline(now, rect.y_range(), Stroke::new(2.0, theme::ACCENT));

        let present = match ahead().next().and_then(|(_, advice)| advice) {
            None => "not now".into(),
            Some(Advice { wipes_out: true, .. }) => "fatal now".into(),
            Some(advice) => format!("{} now", words::signed(advice.gain)),
        };
        let mut label = format!("Coach for {}: {present}", self.name);
        if let Some((generation, gain)) = best {
            let wait = generation - self.generation;
            label += &format!(", {} in {wait} generations", words::signed(gain));
        }
        describe(&response, Role::Figure, label);
        response.on_hover_text("Fire as a tall green bar crosses the white line. A bar that hangs down loses cells, × wipes you out, and grey is the cooldown.");
    }

    fn draw_advice(&self, painter: &Painter, column: Rect, advice: Advice) {
        // Bars pass any one point several times a second, so a calm lane has less contrast.
        let strength = if self.is_calm { 0.5 } else { 1.0 };
        let gap = if column.width() >= 5.0 { 1.0 } else { 0.0 };
        let column = column.shrink2(vec2(gap, 2.0));
        if advice.wipes_out {
            painter.rect_filled(column, 2, theme::BAD.gamma_multiply(0.45 * strength));
            let arm = (column.width() / 2.0 - 1.0).clamp(2.0, 5.0);
            for diagonal in [vec2(arm, arm), vec2(arm, -arm)] {
                painter.line_segment(
                    [column.center() - diagonal, column.center() + diagonal],
                    Stroke::new(1.8, theme::TEXT),
                );
            }
        } else if advice.gain != 0 {
            let height = ((advice.gain.abs() as f32 / self.full_scale).min(1.0) * column.height() / 2.0).max(1.5);
            let middle = column.center().y;
            let (bar, colour) = if advice.gain > 0 {
                (column.with_min_y(middle - height).with_max_y(middle), theme::GOOD)
            } else {
                (column.with_min_y(middle).with_max_y(middle + height), theme::BAD)
            };
            painter.rect_filled(bar, 1, colour.gamma_multiply(strength));
        }
    }
}
