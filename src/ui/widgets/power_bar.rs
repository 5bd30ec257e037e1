//! One power-up's key, name and cooldown.

use egui::{Align2, Color32, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2};

use crate::game::{PowerUp, Readiness, Refusal};
use crate::life::{Counts, Player};
use crate::opponent::Advice;
use crate::ui::theme;

const HEIGHT: f32 = 26.0;
const ADVICE_WIDTH: f32 = 84.0;

pub struct PowerBar<'a> {
    pub player: Player,
    pub power_up: &'a PowerUp,
    /// `None` for a seat that takes no keys.
    pub key: Option<String>,
    pub readiness: Readiness,
    /// Another of the player's power-ups is active.
    pub blocked: bool,
    /// A recent refusal, and how fresh it is, from 1 to 0.
    pub refusal: Option<(Refusal, f32)>,
    /// `Some` keeps room for the coach.
    pub advice: Option<Option<Advice>>,
}

pub fn describe_rule(power_up: &PowerUp) -> String {
    let list = |counts: Counts| {
        let counts: Vec<_> = counts.iter().map(|count| count.to_string()).collect();
        if counts.is_empty() { "never".into() } else { counts.join(", ") }
    };
    let PowerUp { rule, duration, cooldown, .. } = power_up;
    format!(
        "Neighbours to survive: {}. To come alive: {}. Lasts {duration} generations, then cools down for {cooldown}.",
        list(rule.survival),
        list(rule.birth)
    )
}

impl PowerBar<'_> {
    pub fn show(self, ui: &mut Ui) -> Response {
        // Keys fire power-ups, so the bars stay out of the Tab order.
        let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
        let own = theme::colour(self.player);
        let (share, fill, state) = match self.readiness {
            Readiness::Ready if self.blocked => (1.0, own.gamma_multiply(0.25), "ready".into()),
            Readiness::Ready => (1.0, own.gamma_multiply(0.42), "ready".into()),
            Readiness::Active { left } => {
                (left as f32 / self.power_up.duration as f32, own.gamma_multiply(0.62), format!("ACTIVE, {left} left"))
            }
            Readiness::Cooling { left } => {
                (1.0 - left as f32 / self.power_up.cooldown as f32, theme::CONTROL, format!("cooling down, {left}"))
            }
        };
        let advice = self.advice.flatten().map(|advice| match advice {
            Advice { wipes_out: true, .. } => ("wipes you out".into(), theme::WARNING),
            Advice { gain: 1.., .. } => (advice.signed_gain(), theme::GOOD),
            Advice { gain: 0, .. } => ("no gain".into(), theme::MUTED),
            _ => (advice.signed_gain(), theme::WARNING),
        });
        let spoken_advice = advice.as_ref().map(|(text, _)| format!(", coach: {text}")).unwrap_or_default();
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Button,
                true,
                format!("{} {}: {state}{spoken_advice}", self.player, self.power_up.name),
            )
        });

        let (painter, mut bar) = (ui.painter(), whole);
        let is_ready = self.readiness == Readiness::Ready && !self.blocked;
        if let Some(key) = &self.key {
            let cap = Rect::from_min_size(whole.min, Vec2::splat(HEIGHT));
            painter.rect_filled(cap, theme::RADIUS, if is_ready { own } else { theme::CONTROL });
            painter.text(
                cap.center(),
                Align2::CENTER_CENTER,
                key,
                theme::bold(theme::BODY),
                if is_ready { theme::BACKGROUND } else { theme::MUTED },
            );
            bar.min.x += HEIGHT + 6.0;
        }
        if self.advice.is_some() {
            bar.max.x -= ADVICE_WIDTH;
        }
        if let Some((text, colour)) = advice {
            painter.text(
                bar.right_center() + vec2(6.0, 0.0),
                Align2::LEFT_CENTER,
                text,
                theme::regular(theme::SMALL),
                colour,
            );
        }

        let (state, outline) = match self.refusal {
            Some((refusal, freshness)) => {
                ui.request_repaint();
                bar = bar.translate(vec2(4.0 * freshness.powi(3) * (freshness * 40.0).sin(), 0.0));
                (if refusal == Refusal::Busy { "one at a time".into() } else { "not ready yet".into() }, theme::WARNING)
            }
            None => (
                state,
                if matches!(self.readiness, Readiness::Active { .. }) { theme::ACCENT } else { Color32::TRANSPARENT },
            ),
        };
        painter.rect_filled(bar, theme::RADIUS, theme::BACKGROUND);
        painter.with_clip_rect(bar.with_max_x(bar.min.x + share * bar.width())).rect_filled(bar, theme::RADIUS, fill);
        painter.rect_stroke(bar, theme::RADIUS, Stroke::new(1.5, outline), StrokeKind::Inside);
        let ink = if matches!(self.readiness, Readiness::Cooling { .. }) { theme::MUTED } else { theme::TEXT };
        let state_ink = if self.refusal.is_some() { theme::WARNING } else { ink };
        let state_rect = painter.text(
            pos2(bar.max.x - 9.0, bar.center().y),
            Align2::RIGHT_CENTER,
            state,
            theme::regular(theme::SMALL),
            state_ink,
        );
        let name_painter = painter.with_clip_rect(bar.with_max_x(state_rect.min.x - 6.0));
        name_painter.text(
            pos2(bar.min.x + 9.0, bar.center().y),
            Align2::LEFT_CENTER,
            &self.power_up.name,
            theme::bold(theme::BODY),
            ink,
        );

        response.on_hover_ui(|ui| {
            ui.set_max_width(300.0);
            ui.label(theme::strong(format!("{}  {}", self.power_up.name, self.power_up.rule), theme::BODY));
            ui.label(describe_rule(self.power_up));
            if self.advice.is_some() {
                ui.label(theme::muted(format!(
                    "The coach shows how firing now changes your lead in {} generations, against waiting.",
                    Advice::GENERATIONS
                )));
            }
        })
    }
}
