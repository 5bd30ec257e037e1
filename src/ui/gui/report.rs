//! Describing what is on show: for a shell, for the log, and for "Copy a report".

use super::Gui;
use super::dialog::Dialog;
#[cfg(target_family = "wasm")]
use super::page::PageStatus;
use crate::game::Tool;
use crate::play::Phase;
use crate::ui::live_field::LiveField;
use crate::ui::report::{PanicReport, describe, heading};

/// What a shell may need to know of the screens.
pub struct Status {
    /// The name of what is on show.
    pub screen: &'static str,
    /// Whether somebody may be watching without touching a key.
    pub is_moving: bool,
    #[cfg(target_family = "wasm")]
    pub for_page: PageStatus,
}

impl Gui {
    /// Describes what is on show.
    pub fn status(&self) -> Status {
        Status {
            screen: screen_name(self),
            is_moving: self.screen.is_moving(),
            #[cfg(target_family = "wasm")]
            for_page: self.page_status(),
        }
    }
}

/// Gives the text that "Copy a report" copies.
pub fn report_on(gui: &Gui) -> String {
    let services = &gui.services;
    let mut lines = vec![heading()];
    if let Some(gpu) = services.gpu() {
        lines.push(format!("Drawing with {}", describe(&gpu.description)));
    }
    lines.extend(gui.settings.news.passed_over.iter().map(ToString::to_string));
    let (points, scale) = (services.ctx.content_rect().size(), services.ctx.pixels_per_point());
    lines.push(format!(
        "Window: {:.0} × {:.0} points, at {scale:.2} pixels each",
        points.x, points.y
    ));
    lines.push(format!("Screen: {}", screen_name(gui)));
    if let Some(screen) = gui.screen.as_match() {
        let (LiveField { view, engine, .. }, place) = (&screen.live, screen.activity.place());
        lines.push(format!(
            "Match: {} {place}, at generation {}",
            view.settings.shape.size, view.generation
        ));
        lines.push(format!(
            "Speed: {}, of which stepping takes {:.0} %",
            view.speed,
            100.0 * view.load
        ));
        lines.extend(engine.map(|engine| format!("Engine: {}", engine.id())));
    }
    if let Some(view) = gui.screen.as_sandbox().map(|screen| &screen.view) {
        lines.push(format!(
            "Sandbox: {}, at generation {}",
            view.shape.size, view.generation
        ));
    }
    if services.shell.page_address().is_none() {
        lines.push("`life-for-two diagnose` tries every graphics adapter.".into());
    }
    if let Some(folder) = &gui.data_folder
        && let Some(text) = PanicReport::in_folder(folder).read(services.platform.storage())
    {
        lines.push(format!("\nThe latest panic:\n{text}"));
    }
    lines.join("\n")
}

fn screen_name(gui: &Gui) -> &'static str {
    let Some(screen) = gui.screen.as_match() else {
        return match &gui.dialog {
            Some(Dialog::Network(lobby)) if lobby.offer.is_some() => "offer",
            _ if gui.screen.as_sandbox().is_some() => "sandbox",
            _ if gui.files.recent.is_listing() => "listing",
            _ if gui.settings.form.too_large.is_some() => "too large",
            _ => "settings",
        };
    };
    let view = &screen.live.view;
    match &view.phase {
        _ if view.long_work.is_some() => "working",
        _ if let Some(name) = screen.activity.screen_name(view) => name,
        Phase::Placing(_) if matches!(screen.toolbox.tool, Tool::Stamp(_)) => "holding",
        Phase::Placing(placing) if placing.mover.is_some() => "placing",
        Phase::Placing(_) => "ready",
        Phase::Over(_) => "result",
        Phase::Review { .. } => "review",
        Phase::Preparing | Phase::Countdown { .. } | Phase::Playing { .. } => "playing",
    }
}
