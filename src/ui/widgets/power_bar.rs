//! One power-up's key, name and cooldown, and what its last press did.

use egui::Color32;

use super::gauge::{BarNote, Gauge};
use crate::game::{PowerUp, Readiness, Refusal};
use crate::life::Player;
use crate::opponent::Advice;
use crate::ui::{theme, words};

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

impl PowerBar<'_> {
    pub fn gauge(self, ctx: &egui::Context) -> Gauge {
        let own = theme::colour(self.player);
        let (state, share, fill) = match self.readiness {
            Readiness::Ready => (
                "ready".into(),
                1.0,
                own.gamma_multiply(if self.blocked { 0.22 } else { 0.34 }),
            ),
            Readiness::Active { left } => (
                format!("ACTIVE, {left} left"),
                left as f32 / self.power_up.duration as f32,
                own.gamma_multiply(0.62),
            ),
            Readiness::Cooling { left } => (
                format!("cooling down, {left}"),
                1.0 - left as f32 / self.power_up.cooldown as f32,
                theme::CONTROL,
            ),
        };
        let (ink, outline) = match self.readiness {
            Readiness::Ready => (theme::TEXT, Color32::TRANSPARENT),
            Readiness::Active { .. } => (theme::TEXT, theme::ACCENT),
            Readiness::Cooling { .. } => (theme::MUTED, Color32::TRANSPARENT),
        };
        let gauge = Gauge {
            player: self.player,
            name: (theme::name_of(ctx, self.power_up), ink),
            is_ready: self.readiness == Readiness::Ready && !self.blocked,
            fills: vec![(share, fill)],
            outline,
            state: (state, ink),
            effect: self.effect(),
            alert: None,
            shake: None,
            key: self.key,
        };
        gauge.refusing(self.refusal, self.is_calm)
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
}
