//! A sign that something is being worked on.

use std::time::Duration;

use egui::{Align2, Area, Context, Id, Order};

use crate::ui::theme;

/// The time after which work gets a sign.
const NOTICEABLE_SECONDS: f64 = 0.3;

/// Shows the sign. Call it in every frame, with what is being done if anything is.
pub fn show_work(ctx: &Context, doing: Option<String>) {
    let id = Id::unique("work");
    let Some(doing) = doing else {
        return ctx.data_mut(|data| data.remove::<f64>(id));
    };
    ctx.request_repaint_after(Duration::from_millis(100));
    let now = ctx.input(|input| input.time);
    if now - ctx.data_mut(|data| *data.get_temp_mut_or(id, now)) < NOTICEABLE_SECONDS {
        return;
    }
    let area = Area::new(id)
        .order(Order::Tooltip)
        .anchor(Align2::LEFT_TOP, [14.0, 62.0]);
    area.interactable(false).show(ctx, |ui| {
        theme::card(ctx)
            .inner_margin(10)
            .show(ui, |ui| ui.add(egui::Label::new(doing).extend()));
    });
}
