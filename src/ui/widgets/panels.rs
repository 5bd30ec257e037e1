//! The panels around the field. Those above and below it are mostly as tall as their contents.

use egui::{Id, Panel, Ui};

use crate::ui::theme;

pub fn show_top_panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    show_fitted(ui, "top", Panel::top("top").frame(theme::bar(ui.ctx())), contents);
}

/// Shows the panel above the field that says what the player is to do.
pub fn show_task_panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let panel = Panel::top("words").frame(theme::bar(ui.ctx()).fill(theme::CARD));
    show_fitted(ui, "words", panel, contents);
}

/// Shows a player's controls at the far end of an upright screen, where two sit facing each other.
pub fn show_far_panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    show_fitted(ui, "far", Panel::top("far").frame(theme::bar(ui.ctx())), contents);
}

pub fn show_bottom_panel(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    show_fitted(ui, name, Panel::bottom(name).frame(theme::bar(ui.ctx())), contents);
}

/// Shows a tall panel below the field or, on a phone that lies on its side, beside it.
pub fn show_tall_panel(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    const COLUMN_WIDTH: f32 = 400.0;
    if theme::is_narrow(ui.ctx()) || !theme::is_short(ui.ctx()) {
        return show_bottom_panel(ui, name, contents);
    }
    show_fixed_panel(ui, Panel::right(format!("{name}, beside")), COLUMN_WIDTH, 8.0, |ui| {
        egui::ScrollArea::vertical().show(ui, |ui| theme::as_in_narrow_window(ui, contents));
    });
}

/// Shows a panel of a fixed size, which includes its margin.
pub fn show_fixed_panel(ui: &mut Ui, panel: Panel, size: f32, margin: f32, contents: impl FnOnce(&mut Ui)) {
    let panel = panel.frame(theme::bar(ui.ctx()).inner_margin(margin));
    panel.resizable(false).exact_size(size).show(ui, contents);
}

/// Shows a panel that is as tall as its contents. A panel is placed by the height that it last had. When that is wrong,
/// the frame is laid out again before it is shown.
fn show_fitted(ui: &mut Ui, name: &str, panel: Panel, contents: impl FnOnce(&mut Ui)) {
    let height = panel.resizable(false).show(ui, contents).response.rect.height().round();
    let id = Id::unique(("panel height", name));
    if ui.data(|data| data.get_temp(id)) != Some(height) {
        ui.data_mut(|data| data.insert_temp(id, height));
        ui.ctx().request_discard("a panel has a new height");
    }
}
