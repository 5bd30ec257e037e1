//! "Copy a report", and pointing to the report of a panic.

use egui::{Button, Ui};

use crate::report::PanicReport;
use crate::terminal::notice;
use crate::ui::Gui;
use crate::ui::action::{Action, Actions};
use crate::ui::widgets::{banner, problem_with_button};

pub const COPY_LABEL: &str = "Copy a report";

/// What to tell the player, if a panic has left a report since the last start.
pub fn take_panic_news(report: &PanicReport, storage: &dyn crate::platform::Storage) -> Option<String> {
    if !report.take_news(storage) {
        return None;
    }
    let news = format!("the game met a fault last time, and left a report in {}", report.path().display());
    notice(&news);
    Some(news)
}

pub fn show_panic_news(ui: &mut Ui, news: &str, actions: &mut Actions) {
    banner(ui, |ui| actions.on(problem_with_button(ui, news, Button::new(COPY_LABEL)), Action::CopyReport));
}

impl Gui {
    pub(in crate::ui) fn copy_report(&mut self) {
        self.ctx.copy_text(self.report());
        self.toasts.add("copied a report. It holds no code, key or invite");
    }

    pub(in crate::ui) fn report(&self) -> String {
        let mut lines = vec![crate::report::heading()];
        if let Some(pipelines) = &self.pipelines {
            lines.push(format!("Drawing with {}", crate::report::describe(&pipelines.gpu.description)));
        }
        lines.extend(self.driver_news.passed_over.iter().map(ToString::to_string));
        let points = self.ctx.content_rect().size();
        lines.push(format!(
            "Window: {:.0} × {:.0} points, at {:.2} pixels each",
            points.x,
            points.y,
            self.ctx.pixels_per_point()
        ));
        lines.push(format!("Screen: {}", self.screen_name()));
        if let Some(table) = self.screen.table() {
            let view = &table.view;
            let place = if view.link.is_some() { "over the network" } else { "on this computer" };
            lines.push(format!("Match: {} {place}, at generation {}", view.settings.shape.size, view.generation));
            lines.push(format!("Speed: {}, of which stepping takes {:.0} %", view.speed, 100.0 * view.load));
            lines.extend(table.engine.map(|engine| format!("Engine: {}", engine.id())));
        }
        lines.push("`life-for-two diagnose` tries every graphics adapter.".into());
        if let Some(text) = self.panic_report.as_ref().and_then(|report| report.read(self.desktop.platform.storage())) {
            lines.push(format!("\nThe latest panic:\n{text}"));
        }
        lines.join("\n")
    }
}
