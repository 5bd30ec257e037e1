//! Both populations over time, with the presses marked.

use egui::{Role, Ui};
use egui_plot::{
    GridMark, Line, LineStyle, MarkerShape, Plot, PlotPoint, PlotPoints, PlotUi, Points, Polygon, Text, VLine,
};

use super::describe;
use crate::game::TURN;
use crate::life::{Generation, Player, Population};
use crate::platform::text::minutes_and_seconds;
use crate::play::{Highlight, HighlightKind, Phase, View};
use crate::ui::{theme, words};

const MARKERS: [MarkerShape; 3] = [MarkerShape::Circle, MarkerShape::Up, MarkerShape::Square];

/// Gives a few round times, or generations, to label. None is so near the right edge that its label would be cut.
fn time_marks(length: Generation, rate: Option<Generation>) -> Vec<GridMark> {
    let decimal = (0..16).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let fits = |step: &Generation| length / step < 6;
    let step = match rate {
        Some(rate) => [1, 2, 5, 10, 15, 30]
            .into_iter()
            .chain(decimal.map(|minutes| 60 * minutes))
            .map(|seconds| seconds.saturating_mul(rate))
            .find(fits),
        None => decimal.into_iter().find(fits),
    };
    let step = step.unwrap_or(length.max(1)) as f64;
    let values = (0..6).map(|index| f64::from(index) * step);
    grid_marks(
        values.filter(|&value| value <= 0.96 * length as f64),
        length.max(1) as f64,
    )
}

/// Gives the starts of the first turn, and of those with round numbers.
fn turn_marks(length: Generation) -> Vec<GridMark> {
    let starts = time_marks(length.div_ceil(TURN) + 1, None).into_iter();
    let starts = starts.map(|turn| (turn.value - 1.0).max(0.0) * TURN as f64);
    grid_marks(starts, length.max(1) as f64)
}

fn grid_marks(values: impl IntoIterator<Item = f64>, step_size: f64) -> Vec<GridMark> {
    values.into_iter().map(|value| GridMark { value, step_size }).collect()
}

/// Gives the points of one player's line. Each point is the mean of the samples within `reach` generations. The
/// reach shrinks towards the end, so that the line ends on the count that decided.
fn line_of(samples: &[(Generation, Population)], player: Player, reach: Generation) -> PlotPoints<'static> {
    let end = samples.last().map_or(0, |&(generation, _)| generation);
    let mean_around = |middle: Generation| {
        let reach = reach.min(end - middle);
        let first = samples.partition_point(|&(generation, _)| generation + reach < middle);
        let near = &samples[first..samples.partition_point(|&(generation, _)| generation <= middle + reach)];
        near.iter()
            .map(|(_, population)| population[player] as f64)
            .sum::<f64>()
            / near.len() as f64
    };
    samples
        .iter()
        .map(|&(generation, _)| [generation as f64, mean_around(generation)])
        .collect()
}

/// Gives the generations over which the lines are averaged. In a long match on a big field each press is a spike,
/// and hundreds of them would hide the trend.
fn smoothing(view: &View) -> Generation {
    if view.settings.shape.size.is_big() && view.presses.len() > 60 {
        44
    } else {
        0
    }
}

/// Shows the chart, and gives the generation that the pointer is holding, if any. During play it is just two lines.
/// Afterwards it has axes and presses, and a review adds its playhead and the coach's verdicts.
pub fn show_chart(ui: &mut Ui, view: &View, height: f32) -> Option<Generation> {
    ui.scope(|ui| plot(ui, view, height)).inner
}

fn plot(ui: &mut Ui, view: &View, height: f32) -> Option<Generation> {
    let (last, is_detailed, playhead) = match view.phase {
        Phase::Review { length, target, .. } => (length, true, Some(target)),
        Phase::Over(_) => (view.generation, true, None),
        _ => (view.generation.max(60), false, None),
    };
    let samples = view.history.samples();
    let peaks = samples.iter().map(|(_, cells)| cells.red.max(cells.blue));
    let highest = peaks.fold(4, u64::max) as f64;
    let length = last.max(1) as f64;
    let (rate, in_turns) = (view.settings.rate(), view.settings.in_turns);
    let time = move |mark: GridMark, _: &_| match rate {
        _ if in_turns => format!("turn {}", mark.value as u64 / TURN + 1),
        Some(rate) => minutes_and_seconds(mark.value as u64 / rate),
        None => words::brief(mark.value as u64),
    };
    let marks = if in_turns {
        turn_marks(last.min(view.settings.open_until()))
    } else {
        time_marks(last, rate)
    };
    let plot = Plot::new(("populations", is_detailed))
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
        .show_axes(is_detailed)
        // Two marks are all that a low chart has room for: none, and the peak.
        .y_grid_spacer(|_| grid_marks([0.0, highest], highest))
        .x_grid_spacer(move |_| marks.clone())
        .x_axis_formatter(time)
        .y_axis_formatter(|mark, _| words::brief(mark.value as u64));
    ui.style_mut()
        .text_styles
        .insert(egui::TextStyle::Body, theme::regular(theme::SMALL));
    let shown = plot.show(ui, |plot| {
        let headroom = if playhead.is_some() { 1.45 } else { 1.12 };
        plot.set_plot_bounds_x(-0.01 * length..=1.01 * length);
        plot.set_plot_bounds_y(-0.06 * highest..=headroom * highest);
        for player in Player::BOTH {
            let points = line_of(samples, player, smoothing(view));
            plot.line(
                Line::new(player.to_string(), points)
                    .color(theme::colour(player))
                    .width(1.8),
            );
            if is_detailed && smoothing(view) == 0 {
                mark_presses(plot, view, player);
            }
        }
        if is_detailed {
            mark_end(plot, view, last, highest * headroom);
            mark_drops(plot, view, highest);
        }
        if let Some(playhead) = playhead {
            mark_highlights(plot, view, highest * headroom);
            plot.vline(VLine::new("now", playhead as f64).color(theme::ACCENT).width(2.0));
        }
    });
    describe(&shown.response, Role::Figure, "Live cells over time");
    let pointer = shown.response.interact_pointer_pos()?;
    let held = shown.transform.value_from_position(pointer).x;
    Some(held.clamp(0.0, length).round() as Generation)
}

/// Shades the closing stretch, and marks each player's last count.
fn mark_end(plot: &mut PlotUi<'_>, view: &View, last: Generation, top: f64) {
    if let Some(start) = view.settings.closes_at().filter(|&start| start < last) {
        let (start, end) = (start as f64, last as f64);
        let stretch = Polygon::new("", vec![[start, 0.0], [end, 0.0], [end, top], [start, top]]);
        plot.polygon(
            stretch
                .fill_color(theme::MUTED.gamma_multiply(0.2))
                .stroke(egui::Stroke::NONE),
        );
    }
    let Some(cells) = last_count(view) else { return };
    for player in Player::BOTH {
        plot.points(
            Points::new("", vec![[last as f64, cells[player] as f64]])
                .shape(MarkerShape::Diamond)
                .radius(5.0)
                .color(theme::colour(player)),
        );
    }
}

/// Gives the count at the end of a match that is over or in review.
fn last_count(view: &View) -> Option<Population> {
    match view.phase {
        Phase::Over(_) => Some(view.population),
        Phase::Review { length, .. } => {
            let &(generation, cells) = view.history.samples().last()?;
            (generation == length).then_some(cells)
        }
        _ => None,
    }
}

/// Marks the drops along the foot of the chart, RED's above BLUE's.
fn mark_drops(plot: &mut PlotUi<'_>, view: &View, highest: f64) {
    for (player, height) in Player::BOTH.into_iter().zip([0.14 * highest, 0.0]) {
        let drops = view
            .reinforcements
            .iter()
            .flat_map(|known| &known.past)
            .filter(|drop| drop.1 == player);
        let points: PlotPoints<'_> = drops.map(|&(generation, _)| [generation as f64, height]).collect();
        plot.points(
            Points::new("", points)
                .shape(MarkerShape::Plus)
                .radius(4.0)
                .color(theme::colour(player)),
        );
    }
}

fn mark_presses(plot: &mut PlotUi<'_>, view: &View, player: Player) {
    let samples = view.history.samples();
    let height_at = |generation| {
        samples
            .get(samples.partition_point(|&(known, _)| known < generation))
            .map_or(0, |(_, population)| population[player])
    };
    let radius = if view.presses.len() > 80 { 2.5 } else { 4.5 };
    for slot in view.settings.power_ups.slots() {
        let presses = view
            .presses
            .iter()
            .filter(|press| (press.player, press.slot) == (player, slot));
        let points: PlotPoints<'_> = presses
            .map(|press| [press.generation as f64, height_at(press.generation) as f64])
            .collect();
        plot.points(
            Points::new("", points)
                .shape(MARKERS[slot.index()])
                .radius(radius)
                .color(theme::colour(player)),
        );
    }
}

/// Marks the highlights, RED's in the top row and BLUE's under them: ! for the best, ? for the worst, • for a
/// chance missed.
fn mark_highlights(plot: &mut PlotUi<'_>, view: &View, top: f64) {
    for Highlight { kind, verdict } in &view.highlights {
        let press = verdict.press;
        let colour = theme::colour(press.player);
        let place = [
            press.generation as f64,
            top * if press.player == Player::Red { 0.89 } else { 0.7 },
        ];
        plot.vline(
            VLine::new("", place[0])
                .color(colour.gamma_multiply(0.35))
                .style(LineStyle::dashed_dense()),
        );
        let sign = match kind {
            HighlightKind::Best => "!",
            HighlightKind::Worst => "?",
            HighlightKind::Missed => "•",
        };
        let text = egui::RichText::new(sign).font(theme::bold(theme::BODY)).color(colour);
        plot.text(Text::new("", PlotPoint::from(place), text));
    }
}

/// Says what the chart's marks mean.
pub fn show_chart_legend(ui: &mut Ui, view: &View) {
    show_markers(ui, view);
    // A review's row is taken by its highlights.
    let has_room = !theme::is_narrow(ui.ctx()) && matches!(view.phase, Phase::Over(_));
    let others = [
        (view.reinforcements.is_some(), "+ Drop"),
        (has_room && view.is_closing(), "Grey: the closing stretch"),
    ];
    for (_, meaning) in others.into_iter().filter(|&(is_shown, _)| is_shown) {
        ui.label(theme::note(meaning));
        ui.add_space(8.0);
    }
}

fn show_markers(ui: &mut Ui, view: &View) {
    if smoothing(view) > 0 {
        ui.label(theme::muted("Live cells, averaged up to the last count").size(theme::SMALL));
        return;
    }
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
        ui.label(theme::muted(theme::name_of(ui.ctx(), power_up)).size(theme::SMALL));
        ui.add_space(8.0);
    }
}

#[test]
fn an_averaged_line_ends_on_the_count_that_decided() {
    let count = |generation| Population {
        red: if generation < 99 { 40 } else { 90 },
        blue: 50,
    };
    let samples: Vec<_> = (0..100).map(|generation| (generation, count(generation))).collect();
    let line = line_of(&samples, Player::Red, 44);
    assert_eq!([line.points()[10].y, line.points()[99].y], [40.0, 90.0]);
}
