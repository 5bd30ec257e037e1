//! The coach's lane for one power-up: the next three seconds, scrolling towards a "now" line.
//!
//! It reads without colour: a gain stands up from the middle, a loss hangs down, and a fatal press is a cross.

use egui::{Align2, Id, Painter, Rect, Role, Sense, Stroke, Ui, Vec2, pos2, vec2};

use super::context::MatchContext;
use crate::game::Slot;
use crate::life::{Generation, Player};
use crate::opponent::Advice;
use crate::play::{View, lane_length};
use crate::ui::widgets::describe;
use crate::ui::{theme, words};

/// What has passed stays in sight for this many points.
const PAST: f32 = 8.0;

pub fn show_lane(ui: &mut Ui, context: &MatchContext<'_>, player: Player, slot: Slot, size: Vec2) {
    let view = context.view;
    let progress = context.bars.progress_to_next_generation(view, context.now);
    if progress.is_some() {
        ui.request_repaint();
    }
    // The line stands where a press would count.
    let (first, progress) = (view.press_generation(), progress.unwrap_or(0.5));
    let full_scale = full_scale(ui, view, player);
    let is_calm = context.preferences.display.reduce_flashing;
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 4, theme::BACKGROUND);
    painter.hline(rect.x_range(), rect.center().y, Stroke::new(1.0, theme::LINE));
    let now = rect.min.x + PAST;
    let width = (rect.max.x - now) / lane_length(view.speed) as f32;
    let column = |generation: Generation| {
        let left = now + ((generation - first) as f32 - progress) * width;
        Rect::from_x_y_ranges(left..=left + width, rect.y_range())
    };
    let ahead = || {
        let steps = view.lanes[player].iter().filter(|step| step.generation >= first);
        steps.map(|step| (step.generation, step.advice[slot.index()]))
    };
    for (generation, advice) in ahead() {
        match advice {
            Some(advice) => draw_advice(&painter, column(generation), advice, full_scale, is_calm),
            None => drop(painter.rect_filled(column(generation).expand2(vec2(0.5, 0.0)), 0, theme::CONTROL)),
        }
    }
    let gains =
        ahead().filter_map(|(generation, advice)| Some((generation, advice.filter(|advice| advice.is_gain())?.gain)));
    let best = gains.min_by_key(|&(_, gain)| -gain);
    // The gains on a big field only compare one moment with another, so none is written out.
    if let Some((generation, gain)) = best
        && !view.settings.shape.size.is_big()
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
    let name = theme::name_of(ui.ctx(), &view.settings.power_ups[slot]);
    let mut label = format!("Coach for {player} {name}: {present}");
    if let Some((generation, gain)) = best {
        let wait = generation - first;
        label += &format!(", {} in {wait} generations", words::signed(gain));
    }
    describe(&response, Role::Figure, label);
    response.on_hover_text("Fire as a tall green bar crosses the white line. A bar that hangs down loses cells, × wipes you out, and grey is the cooldown.");
}

/// Gives the gain that fills half of the height. A player's lanes share it, and on it a trifle never looks tall.
fn full_scale(ui: &Ui, view: &View, player: Player) -> f32 {
    let advice = view.lanes[player].iter().flat_map(|step| step.advice).flatten();
    let best = advice.map(|advice| advice.gain).max().unwrap_or(0) as f32;
    let wanted = best.max(view.population[player] as f32 / 4.0).max(12.0);
    ui.animate_value_with_time(Id::unique(("lane scale", player)), wanted, 0.3)
}

fn draw_advice(painter: &Painter, column: Rect, advice: Advice, full_scale: f32, is_calm: bool) {
    // Bars pass any one point several times a second, so a calm lane has less contrast.
    let strength = if is_calm { 0.5 } else { 1.0 };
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
        let height = ((advice.gain.abs() as f32 / full_scale).min(1.0) * column.height() / 2.0).max(1.5);
        let middle = column.center().y;
        let (bar, colour) = if advice.gain > 0 {
            (column.with_min_y(middle - height).with_max_y(middle), theme::GOOD)
        } else {
            (column.with_min_y(middle).with_max_y(middle + height), theme::BAD)
        };
        painter.rect_filled(bar, 1, colour.gamma_multiply(strength));
    }
}
