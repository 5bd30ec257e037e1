//! A bar that fills, with a key, a name and a remark. A power-up has one, and so have a player's reinforcements.

use std::f32::consts::PI;

use egui::epaint::TextShape;
use egui::{Align2, Color32, FontId, Painter, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::describe;
use crate::game::Refusal;
use crate::life::Player;
use crate::ui::theme;

const KEY_WIDTH: f32 = 26.0;
/// The width below which a bar has room for only one remark beside its name.
const ROOMY_WIDTH: f32 = 300.0;
/// The height above which a bar has its remark under its name.
const ONE_LINE_HEIGHT: f32 = 30.0;
const TWO_LINE_HEIGHT: f32 = 36.0;

/// A short text, and its colour.
pub type BarNote = (String, Color32);

/// All that such a bar shows.
pub struct Gauge {
    pub player: Player,
    pub name: BarNote,
    /// The label of its key, or `None` for a seat that takes no keys.
    pub key: Option<String>,
    /// Whether the key would do something now.
    pub is_ready: bool,
    /// The shares of it that are filled, each with its colour. A later one lies on an earlier one.
    pub fills: Vec<(f32, Color32)>,
    pub outline: Color32,
    pub state: BarNote,
    /// What its last use did.
    pub effect: Option<BarNote>,
    /// What goes before the state and the effect, for a moment.
    pub alert: Option<BarNote>,
    /// How fresh a refusal is, from 1 to 0. The bar shakes meanwhile.
    pub shake: Option<f32>,
}

/// Draws a key's cap. One that would do something now is lit in its player's colour.
pub fn draw_key(painter: &Painter, cap: Rect, key: &str, lit_for: Option<Player>) {
    let (fill, ink) = match lit_for {
        Some(player) => (theme::colour(player), theme::BACKGROUND),
        None => (theme::CONTROL, theme::MUTED),
    };
    painter.rect_filled(cap, theme::RADIUS, fill);
    painter.text(cap.center(), Align2::CENTER_CENTER, key, theme::bold(theme::BODY), ink);
}

impl Gauge {
    /// Adds a recent refusal, with how fresh it is.
    pub fn refusing(self, refusal: Option<(Refusal, f32)>, is_calm: bool) -> Self {
        let Some((refusal, freshness)) = refusal else {
            return self;
        };
        let text = match refusal {
            Refusal::Busy => "one at a time",
            Refusal::Closing => "too late",
            Refusal::Drop(_) => "not enough yet",
            _ => "not ready yet",
        };
        Self {
            outline: theme::WARNING,
            alert: Some((text.into(), theme::WARNING)),
            shake: (!is_calm).then_some(freshness),
            ..self
        }
    }

    /// Shows that it can be used no more in this match.
    pub fn closed(self) -> Self {
        Self {
            name: (self.name.0, theme::MUTED),
            is_ready: false,
            fills: Vec::new(),
            state: ("closed".into(), theme::MUTED),
            effect: None,
            ..self
        }
    }

    /// Shows that it can be used for only so long, as in "3 s".
    pub fn closing_in(self, time: &str) -> Self {
        Self {
            state: (format!("closes in {time}"), theme::WARNING),
            effect: None,
            ..self
        }
    }

    fn allocate(&self, ui: &mut Ui, size: Vec2) -> Response {
        // Keys work the bars, so they stay out of the Tab order.
        let response = ui.allocate_exact_size(size, Sense::CLICK).1;
        let effect = self
            .effect
            .as_ref()
            .map(|(text, _)| format!(", {text}"))
            .unwrap_or_default();
        let label = format!("{} {}: {}{effect}", self.player, self.name.0, self.state.0);
        describe(&response, Role::Button, label);
        if self.alert.is_some() {
            ui.request_repaint();
        }
        response
    }

    pub fn show(self, ui: &mut Ui, size: Vec2) -> Response {
        let response = self.allocate(ui, size);
        let mut bar = response.rect;
        if let Some(key) = &self.key {
            let cap = bar.with_max_x(bar.min.x + KEY_WIDTH);
            draw_key(ui.painter(), cap, key, self.is_ready.then_some(self.player));
            bar.min.x += KEY_WIDTH + 6.0;
        }
        if let Some(freshness) = self.shake {
            bar = bar.translate(vec2(4.0 * freshness.powi(3) * (freshness * 40.0).sin(), 0.0));
        }
        self.draw_bar(ui.painter(), bar, false);
        self.draw_texts(&ui.painter_at(bar), bar.shrink2(vec2(8.0, 0.0)));
        response
    }

    /// Shows it as a large pad for a finger, which is upside down for a player who sits across the screen.
    pub fn show_as_pad(self, ui: &mut Ui, size: Vec2, is_upside_down: bool) -> Response {
        let response = self.allocate(ui, size);
        let rect = response.rect;
        self.draw_bar(ui.painter(), rect, is_upside_down);
        let (angle, sign) = if is_upside_down { (PI, -1.0) } else { (0.0, 1.0) };
        let painter = ui.painter_at(rect);
        let write = |below_centre: f32, (text, ink): BarNote, font: FontId| {
            // A text that is too wide for the pad gets smaller.
            let width = painter.layout_no_wrap(text.clone(), font.clone(), ink).size().x;
            let size = (font.size * ((rect.width() - 8.0) / width).min(1.0)).floor().max(8.0);
            let galley = painter.layout_no_wrap(text, FontId { size, ..font }, ink);
            let start = rect.center() + sign * (vec2(0.0, below_centre) - galley.size() / 2.0);
            painter.add(TextShape::new(start, galley, ink).with_angle(angle));
        };
        write(15.0, self.remark(), theme::regular(13.0));
        write(-10.0, self.name, theme::bold(theme::LARGE));
        response
    }

    fn draw_bar(&self, painter: &Painter, bar: Rect, fills_from_right: bool) {
        painter.rect_filled(bar, theme::RADIUS, theme::BACKGROUND);
        for &(share, fill) in &self.fills {
            let filled = if fills_from_right {
                bar.with_min_x(bar.max.x - share * bar.width())
            } else {
                bar.with_max_x(bar.min.x + share * bar.width())
            };
            painter.with_clip_rect(filled).rect_filled(bar, theme::RADIUS, fill);
        }
        painter.rect_stroke(bar, theme::RADIUS, Stroke::new(1.5, self.outline), StrokeKind::Inside);
    }

    /// Gives what matters most, where there is room for one remark only.
    fn remark(&self) -> BarNote {
        self.alert
            .as_ref()
            .or(self.effect.as_ref())
            .unwrap_or(&self.state)
            .clone()
    }

    fn draw_texts(self, painter: &Painter, room: Rect) {
        let write =
            |at, anchor, (text, colour): BarNote| painter.text(at, anchor, text, theme::regular(theme::SMALL), colour);
        let mut name_room = room;
        if room.width() >= ROOMY_WIDTH {
            write(
                room.right_center(),
                Align2::RIGHT_CENTER,
                self.alert.unwrap_or(self.state),
            );
            name_room.max.x -= 110.0;
            if let Some(effect) = self.effect {
                name_room.max.x = write(name_room.right_center(), Align2::RIGHT_CENTER, effect).min.x - 6.0;
            }
        } else if room.height() > ONE_LINE_HEIGHT {
            name_room = Rect::from_center_size(room.center(), vec2(room.width(), TWO_LINE_HEIGHT));
            let at = name_room.left_bottom() - vec2(0.0, 2.0);
            name_room.max.y = write(at, Align2::LEFT_BOTTOM, self.remark()).min.y + 2.0;
        } else {
            name_room.max.x = write(room.right_center(), Align2::RIGHT_CENTER, self.remark()).min.x - 6.0;
        }
        let (name, ink) = self.name;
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
