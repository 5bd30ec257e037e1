//! Short notices that come and go.

use std::time::{Duration, Instant};

use egui::{Align2, Area, Context, Id, Order};

use super::theme;
use super::widgets::sentence;
use crate::play::Job;

const MOST_SHOWN: usize = 3;

#[derive(Default)]
pub struct Toasts(Vec<(String, Instant)>);

impl Toasts {
    pub fn add(&mut self, text: &str) {
        let text = sentence(text);
        // Time to read it twice.
        let until = Instant::now() + Duration::from_millis(1200 + 70 * text.len().min(200) as u64);
        self.0.retain(|(shown, _)| *shown != text);
        self.0.push((text, until));
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    /// Gives the result of a job that has finished. One that panicked gives a notice instead.
    pub fn result_of<T: Send + 'static>(&mut self, slot: &mut Option<Job<T>>) -> Option<T> {
        Job::take_finished(slot)?.inspect_err(|fault| self.add(&fault.to_string())).ok()
    }

    /// Takes away the notices that start in the same way.
    pub fn replace(&mut self, start: &str, text: &str) {
        self.0.retain(|(shown, _)| !shown.starts_with(&sentence(start)));
        self.add(text);
    }

    pub fn show(&mut self, ctx: &Context) {
        let now = Instant::now();
        self.0.retain(|&(_, until)| until > now);
        let Some(soonest) = self.0.iter().map(|&(_, until)| until).min() else { return };
        ctx.request_repaint_after(soonest - now);
        // Each set of texts is an area of its own, so that it is measured afresh.
        let texts: Vec<&str> = self.0.iter().map(|(text, _)| text.as_str()).collect();
        Area::new(Id::unique(&texts))
            .order(Order::Tooltip)
            .anchor(Align2::CENTER_TOP, [0.0, 62.0])
            .interactable(false)
            .show(ctx, |ui| {
                ui.set_max_width(620.0);
                for text in texts {
                    theme::card()
                        .fill(theme::CONTROL)
                        .inner_margin(egui::Margin::symmetric(14, 9))
                        .corner_radius(8)
                        .show(ui, |ui| ui.label(text));
                }
            });
    }
}
