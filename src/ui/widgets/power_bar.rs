//! One power-up's key, name and cooldown, and what its last press did.

use std::f32::consts::PI;

use egui::epaint::TextShape;
use egui::{Align2, Color32, FontId, Painter, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::describe;
use crate::game::{PowerUp, Readiness, Refusal};
use crate::life::Player;
use crate::opponent::Advice;
use crate::ui::{theme, words};

const KEY_WIDTH: f32 = 26.0;
/// The width below which a bar has room for only one remark beside its name.
const ROOMY_WIDTH: f32 = 300.0;
/// The height above which a bar has its remark under its name.
const ONE_LINE_HEIGHT: f32 = 30.0;
const TWO_LINE_HEIGHT: f32 = 36.0;

/// The bar of one power-up.
pub struct PowerBar<'a> {
    pub player: Player,
    pub power_up: &'a PowerUp,
    /// The label of its key, or `None` for a seat that takes no keys.
    pub key: Option<String>,
    pub readiness: Readiness,
    /// Whether another of the player's power-ups is active.
    pub blocked: bool,
    /// A recent refusal, and how fresh it is, from 1 to 0.
    pub refusal: Option<(Refusal, f32)>,
    /// The verdict on its last press.
    pub verdict: Option<Advice>,
    pub is_calm: bool,
}

/// A short text, and its colour.
type BarNote = (String, Color32);

/// Draws a key's cap. One that would do something now is lit in its player's colour.
pub fn draw_key(painter: &Painter, cap: Rect, key: &str, lit_for: Option<Player>) {
    let (fill, ink) = match lit_for {
        Some(player) => (theme::colour(player), theme::BACKGROUND),
        None => (theme::CONTROL, theme::MUTED),
    };
    painter.rect_filled(cap, theme::RADIUS, fill);
    painter.text(cap.center(), Align2::CENTER_CENTER, key, theme::bold(theme::BODY), ink);
}

impl PowerBar<'_> {
    /// Takes its room, and gives the name to write there.
    fn allocate(&self, ui: &mut Ui, size: Vec2) -> (String, Response) {
        // Keys fire power-ups, so the bars stay out of the Tab order.
        let response = ui.allocate_exact_size(size, Sense::CLICK).1;
        let name = theme::name_of(ui.ctx(), self.power_up);
        let effect = self.effect().map(|(text, _)| format!(", {text}")).unwrap_or_default();
        let label = format!("{} {name}: {}{effect}", self.player, self.state());
        describe(&response, Role::Button, label);
        if self.refusal.is_some() {
            ui.request_repaint();
        }
        (name, response)
    }

    pub fn show(self, ui: &mut Ui, size: Vec2) -> Response {
        let (name, response) = self.allocate(ui, size);
        let mut bar = response.rect;
        if let Some(key) = &self.key {
            let is_ready = self.readiness == Readiness::Ready && !self.blocked;
            let cap = bar.with_max_x(bar.min.x + KEY_WIDTH);
            draw_key(ui.painter(), cap, key, is_ready.then_some(self.player));
            bar.min.x += KEY_WIDTH + 6.0;
        }
        if let Some((_, freshness)) = self.refusal.filter(|_| !self.is_calm) {
            bar = bar.translate(vec2(4.0 * freshness.powi(3) * (freshness * 40.0).sin(), 0.0));
        }
        self.draw_bar(ui.painter(), bar, false);
        self.draw_texts(&ui.painter_at(bar), bar.shrink2(vec2(8.0, 0.0)), name);
        response
    }

    /// Shows it as a large pad for a finger, which is upside down for a player who sits across the screen.
    pub fn show_as_pad(self, ui: &mut Ui, size: Vec2, is_upside_down: bool) -> Response {
        let (name, response) = self.allocate(ui, size);
        let rect = response.rect;
        self.draw_bar(ui.painter(), rect, is_upside_down);
        let (angle, sign) = if is_upside_down { (PI, -1.0) } else { (0.0, 1.0) };
        let painter = ui.painter_at(rect);
        let write = |below_centre: f32, text: String, font: FontId, ink: Color32| {
            let galley = painter.layout_no_wrap(text, font, ink);
            let start = rect.center() + sign * (vec2(0.0, below_centre) - galley.size() / 2.0);
            painter.add(TextShape::new(start, galley, ink).with_angle(angle));
        };
        write(-10.0, name, theme::bold(theme::LARGE), self.ink());
        let (remark, ink) = self.remark();
        write(15.0, remark, theme::regular(13.0), ink);
        response
    }

    fn state(&self) -> String {
        match self.readiness {
            Readiness::Ready => "ready".into(),
            Readiness::Active { left } => format!("ACTIVE, {left} left"),
            Readiness::Cooling { left } => format!("cooling down, {left}"),
        }
    }

    fn effect(&self) -> Option<BarNote> {
        if matches!(self.readiness, Readiness::Active { .. }) {
            return None;
        }
        let advice = self.verdict?;
        let colour = match advice.worth() {
            (true, 0) => theme::MUTED,
            (true, 1..) => theme::GOOD,
            _ => theme::WARNING,
        };
        Some((words::effect(advice), colour))
    }

    fn draw_bar(&self, painter: &Painter, bar: Rect, fills_from_right: bool) {
        let own = theme::colour(self.player);
        let (share, fill) = match self.readiness {
            Readiness::Ready => (1.0, own.gamma_multiply(if self.blocked { 0.22 } else { 0.34 })),
            Readiness::Active { left } => (left as f32 / self.power_up.duration as f32, own.gamma_multiply(0.62)),
            Readiness::Cooling { left } => (1.0 - left as f32 / self.power_up.cooldown as f32, theme::CONTROL),
        };
        let outline = match self.readiness {
            _ if self.refusal.is_some() => theme::WARNING,
            Readiness::Active { .. } => theme::ACCENT,
            Readiness::Ready | Readiness::Cooling { .. } => Color32::TRANSPARENT,
        };
        painter.rect_filled(bar, theme::RADIUS, theme::BACKGROUND);
        let filled = if fills_from_right {
            bar.with_min_x(bar.max.x - share * bar.width())
        } else {
            bar.with_max_x(bar.min.x + share * bar.width())
        };
        painter.with_clip_rect(filled).rect_filled(bar, theme::RADIUS, fill);
        painter.rect_stroke(bar, theme::RADIUS, Stroke::new(1.5, outline), StrokeKind::Inside);
    }

    fn ink(&self) -> Color32 {
        if matches!(self.readiness, Readiness::Cooling { .. }) {
            theme::MUTED
        } else {
            theme::TEXT
        }
    }

    fn objection(&self) -> Option<BarNote> {
        let text = if self.refusal?.0 == Refusal::Busy {
            "one at a time"
        } else {
            "not ready yet"
        };
        Some((text.into(), theme::WARNING))
    }

    /// Gives what matters most, where there is room for one remark only.
    fn remark(&self) -> BarNote {
        self.objection().or(self.effect()).unwrap_or((self.state(), self.ink()))
    }

    fn draw_texts(&self, painter: &Painter, room: Rect, name: String) {
        let ink = self.ink();
        let write =
            |at, anchor, (text, colour): BarNote| painter.text(at, anchor, text, theme::regular(theme::SMALL), colour);
        let mut name_room = room;
        if room.width() >= ROOMY_WIDTH {
            write(
                room.right_center(),
                Align2::RIGHT_CENTER,
                self.objection().unwrap_or((self.state(), ink)),
            );
            name_room.max.x -= 110.0;
            if let Some(effect) = self.effect() {
                name_room.max.x = write(name_room.right_center(), Align2::RIGHT_CENTER, effect).min.x - 6.0;
            }
        } else {
            let remark = self.remark();
            if room.height() > ONE_LINE_HEIGHT {
                name_room = Rect::from_center_size(room.center(), vec2(room.width(), TWO_LINE_HEIGHT));
                let at = name_room.left_bottom() - vec2(0.0, 2.0);
                name_room.max.y = write(at, Align2::LEFT_BOTTOM, remark).min.y + 2.0;
            } else {
                name_room.max.x = write(room.right_center(), Align2::RIGHT_CENTER, remark).min.x - 6.0;
            }
        }
        let clipped = painter.with_clip_rect(room.with_max_x(name_room.max.x));
        clipped.text(
            name_room.left_center(),
            Align2::LEFT_CENTER,
            name,
            theme::bold(theme::BODY),
            ink,
        );
    }
}
