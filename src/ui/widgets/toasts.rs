//! Short notices that come and go.

use std::time::Duration;

use egui::{Align2, Area, Context, Id, Order};

use super::{announce, sentence};
use crate::platform::{Job, Moment, Platform};
use crate::ui::theme;

const MOST_SHOWN: usize = 3;

/// The notices that are on screen.
pub struct Toasts {
    platform: Platform,
    /// Each text, with the moment at which it goes.
    shown: Vec<(String, Moment)>,
}

impl Toasts {
    pub fn new(platform: Platform) -> Self {
        Self {
            platform,
            shown: Vec::new(),
        }
    }

    pub fn add(&mut self, text: &str) {
        let text = sentence(text);
        // Time to read it twice.
        let until = self.platform.now() + Duration::from_millis(1200 + 70 * text.len().min(200) as u64);
        self.shown.retain(|(shown, _)| *shown != text);
        self.shown.push((text, until));
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN));
    }

    /// Gives the result of a job that has finished. One that panicked gives a notice instead.
    pub fn result_of<T: Send + 'static>(&mut self, slot: &mut Option<Job<T>>) -> Option<T> {
        Job::take_finished(slot)?
            .inspect_err(|fault| self.add(&fault.to_string()))
            .ok()
    }

    /// Shows a notice in the place of those that start in the same way.
    pub fn replace(&mut self, start: &str, text: &str) {
        self.remove(start);
        self.add(text);
    }

    pub fn remove(&mut self, start: &str) {
        self.shown.retain(|(shown, _)| !shown.starts_with(&sentence(start)));
    }

    pub fn show(&mut self, ctx: &Context) {
        let now = self.platform.now();
        self.shown.retain(|&(_, until)| until > now);
        let Some(soonest) = self.shown.iter().map(|&(_, until)| until).min() else {
            return;
        };
        ctx.request_repaint_after(soonest.since(now));
        // Each set of texts is an area of its own, so that it is measured afresh.
        let texts: Vec<&str> = self.shown.iter().map(|(text, _)| text.as_str()).collect();
        Area::new(Id::unique(&texts))
            .order(Order::Tooltip)
            .anchor(Align2::CENTER_TOP, [0.0, 62.0])
            .interactable(false)
            .show(ctx, |ui| {
                ui.set_max_width(theme::card_width(ctx, 620.0));
                for text in texts {
                    theme::card(ui.ctx())
                        .fill(theme::CONTROL)
                        .inner_margin(egui::Margin::symmetric(14, 9))
                        .corner_radius(8)
                        .show(ui, |ui| announce(&ui.label(text)));
                }
            });
    }
}
