//! A power-up explained: what it is for, its numbers, and a looping demonstration.

use std::sync::Arc;

use egui::{Align2, Color32, Id, Painter, Rect, RichText, Role, Sense, Ui, Vec2, vec2};

use super::describe;
use crate::game::{Comparison, PowerUp, demonstrate};
use crate::life::{Counts, Grid, Player};
use crate::ui::theme;

const SIDE: f32 = 72.0;
const CAPTION_HEIGHT: f32 = 14.0;
/// The first and the last picture stay for this many steps more.
const REST: usize = 3;

fn describe_rule(power_up: &PowerUp) -> String {
    let list = |counts: Counts| {
        let counts: Vec<_> = counts.iter().map(|count| count.to_string()).collect();
        if counts.is_empty() {
            "never".into()
        } else {
            counts.join(", ")
        }
    };
    let (survival, birth) = (list(power_up.rule.survival), list(power_up.rule.birth));
    let PowerUp { duration, cooldown, .. } = power_up;
    format!(
        "Neighbours to survive: {survival}. To come alive: {birth}. Lasts {duration} generations, then cools down for {cooldown}."
    )
}

/// Shows what a power-up is for, its numbers and its demonstration. `beside_name` adds to the heading.
pub fn explain_power_up(
    ui: &mut Ui,
    power_up: &PowerUp,
    player: Player,
    is_calm: bool,
    beside_name: impl FnOnce(&mut Ui),
) {
    ui.horizontal_top(|ui| {
        show_demonstration(ui, power_up, player, is_calm);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal(|ui| {
                ui.label(theme::strong(theme::name_of(ui.ctx(), power_up), theme::BODY));
                beside_name(ui);
            });
            if let Some(purpose) = power_up.purpose() {
                ui.label(RichText::new(purpose).size(13.0));
            }
            ui.label(theme::muted(describe_rule(power_up)).size(theme::SMALL));
        });
    });
}

/// A demonstration that is playing. It starts again when it has been out of sight.
#[derive(Clone)]
struct RunningDemonstration {
    run: Arc<Vec<Comparison>>,
    started: f64,
    last_pass: u64,
}

pub fn show_demonstration(ui: &mut Ui, power_up: &PowerUp, player: Player, is_calm: bool) {
    let (rect, response) = ui.allocate_exact_size(vec2(2.0 * SIDE + 6.0, SIDE + CAPTION_HEIGHT), Sense::hover());
    describe(
        &response,
        Role::Figure,
        "The same cells, left alone and with the power-up",
    );
    let id = Id::unique(("demonstration", power_up.rule.to_string(), power_up.duration));
    let (time, pass) = (ui.input(|input| input.time), ui.ctx().cumulative_pass_nr());
    let kept = ui
        .data(|data| data.get_temp::<RunningDemonstration>(id))
        .filter(|playing| playing.last_pass + 1 >= pass);
    let mut playing = kept.unwrap_or_else(|| RunningDemonstration {
        run: Arc::new(demonstrate(power_up)),
        started: time,
        last_pass: pass,
    });

    let steps_per_second = if is_calm { 2.0 } else { 4.0 };
    let steps = (time - playing.started) * steps_per_second;
    let last = playing.run.len() - 1;
    let shown = &playing.run[(steps as usize % (last + 1 + 2 * REST)).saturating_sub(REST).min(last)];
    ui.ctx()
        .request_repaint_after_secs(((1.0 - steps.fract()) / steps_per_second) as f32);

    let plain = theme::colour(player);
    let fired = if shown.is_active && !is_calm {
        theme::charged_colour(player)
    } else {
        plain
    };
    let fields = [
        (&shown.waited, plain.gamma_multiply(0.6), "left alone"),
        (&shown.fired, fired, "fired"),
    ];
    for ((grid, colour, caption), left) in fields.into_iter().zip([0.0, SIDE + 6.0]) {
        let square = Rect::from_min_size(rect.min + vec2(left, 0.0), Vec2::splat(SIDE));
        draw_field(ui.painter(), square, grid, colour, caption);
    }
    playing.last_pass = pass;
    ui.data_mut(|data| data.insert_temp(id, playing));
}

fn draw_field(painter: &Painter, rect: Rect, grid: &Grid, colour: Color32, caption: &str) {
    painter.rect_filled(rect, 4, theme::BACKGROUND);
    let side = rect.width() / grid.size().width as f32;
    for (cell, _) in grid.live_cells() {
        let corner = rect.min + side * vec2(cell.x as f32, cell.y as f32);
        painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(side - 1.0)), 0, colour);
    }
    let caption = format!("{caption}: {}", grid.population().red);
    painter.text(
        rect.center_bottom() + vec2(0.0, 1.0),
        Align2::CENTER_TOP,
        caption,
        theme::regular(11.0),
        theme::MUTED,
    );
}
