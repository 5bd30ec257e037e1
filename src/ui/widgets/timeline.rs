//! A puzzle's generations from left to right: both counts on top, and a row for each power-up to put presses on.

use std::ops::Range;

use egui::{Align2, LayerId, Order, Painter, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::{describe, is_pointed_at, is_touch_cancelled};
use crate::game::{MatchLog, Press, Readiness, Slot};
use crate::life::{Generation, Player};
use crate::ui::{theme, words};

const LABEL_WIDTH: f32 = 96.0;
const NARROW_LABEL_WIDTH: f32 = 76.0;
const COUNTS_HEIGHT: f32 = 51.0;
const NUMBERS_HEIGHT: f32 = 16.0;
const ROW_HEIGHT: f32 = 24.0;
const NUMBERED_EVERY: Generation = 5;

/// What the player is doing on a puzzle's timeline.
pub enum TimelineUse {
    Seek(Generation),
    Press(Generation, Slot),
    /// The pointer is on a square.
    Point(Generation, Slot),
}

/// The timeline of a puzzle.
pub struct PuzzleTimeline<'a> {
    /// The log, which has a checkpoint at every generation.
    pub log: &'a MatchLog,
    pub playhead: Generation,
    /// The label of each power-up's key.
    pub keys: Vec<String>,
    pub hints: Vec<(Slot, Range<Generation>)>,
    /// The squares that have been tried, with RED's lead at the end.
    pub tried: Vec<(Press, i64)>,
}

/// Where generations and rows lie on screen.
struct Scale {
    area: Rect,
    length: Generation,
    row_height: f32,
}

impl Scale {
    fn x(&self, generation: Generation) -> f32 {
        self.area.min.x + self.area.width() * generation as f32 / self.length as f32
    }

    fn generation_at(&self, x: f32) -> f32 {
        ((x - self.area.min.x) / self.area.width()).clamp(0.0, 1.0) * self.length as f32
    }

    fn counts(&self) -> Rect {
        self.area.with_max_y(self.area.min.y + COUNTS_HEIGHT)
    }

    fn span(&self, slot: Slot, generations: Range<Generation>) -> Rect {
        let top = self.counts().max.y + NUMBERS_HEIGHT + self.row_height * slot.index() as f32;
        Rect::from_x_y_ranges(
            self.x(generations.start)..=self.x(generations.end),
            top..=top + self.row_height,
        )
    }
}

impl PuzzleTimeline<'_> {
    pub fn show(self, ui: &mut Ui) -> Option<TimelineUse> {
        let power_ups = &self.log.settings().power_ups;
        let row_height = theme::for_finger(ui.ctx(), ROW_HEIGHT);
        let height = COUNTS_HEIGHT + NUMBERS_HEIGHT + row_height * power_ups.list().len() as f32;
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let labels = theme::by_width(ui.ctx(), LABEL_WIDTH, NARROW_LABEL_WIDTH);
        let scale = Scale {
            area: rect.with_min_x(rect.min.x + labels),
            length: self.log.reached(),
            row_height,
        };

        self.draw_counts(ui.painter(), &scale, rect.min.x);
        let counts = ui.interact(scale.counts(), ui.scope_id().with("counts"), Sense::CLICK | Sense::DRAG);
        describe(&counts, Role::Figure, "Live cells over time");
        let mut used = counts
            .interact_pointer_pos()
            .map(|at| TimelineUse::Seek(scale.generation_at(at.x).round() as Generation));

        for slot in power_ups.slots() {
            let label = format!("{}  {}", self.keys[slot.index()], power_ups[slot].name);
            let at = pos2(rect.min.x, scale.span(slot, 0..1).center().y);
            ui.painter()
                .text(at, Align2::LEFT_CENTER, label.trim(), theme::bold(13.0), theme::TEXT);
            for generation in 0..scale.length {
                let square = self.show_square(ui, &scale, slot, generation);
                if square.clicked() {
                    used = Some(TimelineUse::Press(generation, slot));
                } else if square.dragged() || square.drag_stopped() {
                    used = follow_slide(ui, &square, &scale, slot);
                } else if is_pointed_at(&square) {
                    used = used.or(Some(TimelineUse::Point(generation, slot)));
                }
            }
        }
        for (slot, generations) in &self.hints {
            let outline = Stroke::new(2.0, theme::WARNING);
            ui.painter()
                .rect_stroke(scale.span(*slot, generations.clone()), 4, outline, StrokeKind::Inside);
        }
        ui.painter()
            .vline(scale.x(self.playhead), rect.y_range(), Stroke::new(2.0, theme::ACCENT));
        used
    }

    fn show_square(&self, ui: &Ui, scale: &Scale, slot: Slot, generation: Generation) -> Response {
        let square = scale.span(slot, generation..generation + 1);
        let sense = words::for_mouse_or_finger(ui.ctx(), Sense::CLICK, Sense::CLICK | Sense::DRAG);
        let response = ui.interact(square, ui.scope_id().with((slot.index(), generation)), sense);
        let presses = self.log.presses();
        let name = &presses.power_ups()[slot].name;
        let own = Press::new(generation, Player::Red, slot);
        let lead = self
            .tried
            .iter()
            .find(|(press, _)| *press == own)
            .map(|&(_, lead)| lead);
        let result = lead.map(|lead| format!(": RED's lead at the end is {}", words::signed(lead)));
        let label = format!("{name} at generation {generation}{}", result.unwrap_or_default());
        describe(&response, Role::Button, label);
        let is_pressed = presses
            .last_of(Player::Red, slot, generation)
            .is_some_and(|press| press.generation == generation);
        let red = theme::colour(Player::Red);
        let fill = match presses.readiness(Player::Red, slot, generation) {
            _ if is_pressed => red,
            _ if response.hovered() => theme::MUTED,
            Readiness::Active { .. } => red.gamma_multiply(0.45),
            Readiness::Cooling { .. } => theme::CONTROL.gamma_multiply(0.45),
            Readiness::Ready => theme::CONTROL,
        };
        ui.painter().rect_filled(square.shrink(1.5), 3, fill);
        if let Some(lead) = lead {
            draw_result(ui.painter(), square, lead, is_pressed);
        }
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }

    fn draw_counts(&self, painter: &Painter, scale: &Scale, left: f32) {
        let frame = scale.counts();
        painter.rect_filled(frame, 4, theme::BACKGROUND);
        painter.text(
            pos2(left, frame.center().y),
            Align2::LEFT_CENTER,
            "Live cells",
            theme::regular(13.0),
            theme::MUTED,
        );
        for generation in (NUMBERED_EVERY..=scale.length).step_by(NUMBERED_EVERY as usize) {
            let x = scale.x(generation);
            painter.vline(
                x,
                frame.min.y..=frame.max.y + NUMBERS_HEIGHT,
                Stroke::new(1.0, theme::CONTROL),
            );
            painter.text(
                pos2(x - 3.0, frame.max.y + NUMBERS_HEIGHT / 2.0),
                Align2::RIGHT_CENTER,
                generation,
                theme::regular(11.0),
                theme::MUTED,
            );
        }
        let counts = self.log.checkpoints();
        let peaks = counts
            .iter()
            .map(|count| count.population.red.max(count.population.blue));
        let highest = peaks.fold(1, u64::max);
        for player in [Player::Blue, Player::Red] {
            let height = |cells: u64| frame.max.y - 3.0 - (frame.height() - 6.0) * cells as f32 / highest as f32;
            let line: Vec<Pos2> = counts
                .iter()
                .map(|count| pos2(scale.x(count.generation), height(count.population[player])))
                .collect();
            painter.line(line, Stroke::new(1.8, theme::colour(player)));
        }
    }
}

/// Follows a finger that slides along a row, since a square is narrower than it is. Lifting it off the row fires nothing.
fn follow_slide(ui: &Ui, square: &Response, scale: &Scale, slot: Slot) -> Option<TimelineUse> {
    let finger = square.interact_pointer_pos()?;
    if !square.rect.y_range().contains(finger.y) || is_touch_cancelled(ui) {
        return None;
    }
    let aim = (scale.generation_at(finger.x) as Generation).min(scale.length - 1);
    if square.drag_stopped() {
        return Some(TimelineUse::Press(aim, slot));
    }
    let column = scale.span(slot, aim..aim + 1).with_min_y(scale.area.min.y);
    let above_squares = ui.ctx().layer_painter(LayerId::new(Order::Foreground, square.id));
    above_squares.rect_stroke(column, 3, Stroke::new(2.0, theme::TEXT), StrokeKind::Inside);
    Some(TimelineUse::Point(aim, slot))
}

/// Writes the lead that a square has given. One that is too narrow for a number gets a dot.
fn draw_result(painter: &Painter, square: Rect, lead: i64, is_pressed: bool) {
    let ink = match lead {
        _ if is_pressed => theme::BACKGROUND,
        1.. => theme::GOOD,
        _ => theme::WARNING,
    };
    let text = painter.layout_no_wrap(words::signed(lead), theme::regular(10.0), ink);
    if text.size().x <= square.width() {
        painter.galley(square.center() - text.size() / 2.0, text, ink);
    } else {
        painter.circle_filled(square.center(), 2.5, ink);
    }
}
