//! The pieces that screens are made of.

mod buttons;
mod chart;
mod close_ups;
mod entry;
mod explanation;
mod field;
mod gauge;
mod long_list;
mod overlay;
mod panels;
mod power_bar;
mod prospect;
mod qr_code;
mod speed;
mod thumbnail;
mod timeline;
mod toasts;
mod touch;
mod transforms;
mod work;

pub use buttons::{
    Icon, add_for_finger, asking_button, choose, has_entered, icon_button, keyed_button, main_button, main_button_if,
    quiet_button, segments, show_popup,
};
pub use chart::{show_chart, show_chart_legend};
pub use entry::{long_text_box, number_box, row, row_headed_by, text_box, text_line};
pub use explanation::{explain_power_up, show_demonstration};
pub use field::{FieldView, Panning, Viewport};
pub use gauge::{Gauge, draw_key};
pub use long_list::{Deleting, show_long_list};
pub use overlay::{draw_captioned, draw_glow, draw_hint, draw_pill};
pub use panels::{
    show_bottom_panel, show_far_panel, show_fixed_panel, show_tall_panel, show_task_panel, show_top_panel,
};
pub use power_bar::PowerBar;
pub use prospect::{draw_prospect, fitted, show_prospect_legend};
pub use qr_code::QrCode;
pub use speed::show_speed;
pub use thumbnail::draw_thumbnail;
pub use timeline::{PuzzleTimeline, TimelineUse};
pub use toasts::Toasts;
pub use touch::{is_fired, is_pinching, is_touch_cancelled, is_touched, note_fingers};
pub use transforms::{transform_buttons, transform_of_key};
pub use work::show_work;

use egui::{Align, Color32, Layout, Rect, Shape, Stroke, Ui, vec2};

use super::theme;
use crate::life::Player;

/// Gives a clause a capital letter. Messages are written as clauses, for the terminal, but on screen they stand alone.
pub fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Says why a value cannot work.
pub fn problem(ui: &mut Ui, clause: &str) {
    let text = egui::RichText::new(sentence(clause)).color(theme::WARNING);
    announce(&ui.add(egui::Label::new(text.size(theme::SMALL)).wrap()));
}

/// Fills a row with a problem, and at its right end a button that deals with it.
pub fn problem_with_button(ui: &mut Ui, clause: &str, button: impl egui::Widget) -> egui::Response {
    let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let response = ui.add(button);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| problem(ui, clause));
        response
    });
    row.inner
}

/// Tells a screen reader what a painted widget is.
pub fn describe(response: &egui::Response, role: egui::Role, label: impl std::fmt::Display) {
    response.widget_info(|| egui::WidgetInfo::labeled(role, true, &label));
}

/// Has a screen reader say a label when it appears or changes.
pub fn announce(label: &egui::Response) {
    label
        .ctx
        .accesskit_node_builder(label.id, |node| node.set_live(egui::accesskit::Live::Polite));
}

/// Scrolls to a control that has just got the keys. Call it last within a scroll area.
pub fn scroll_to_focus(ui: &Ui) {
    let focused = ui
        .memory(|memory| memory.focused())
        .and_then(|id| ui.ctx().read_response(id));
    let is_new_here = |control: &egui::Response| {
        control.gained_focus() && control.layer_id == ui.layer_id() && ui.min_rect().contains_rect(control.rect)
    };
    if let Some(control) = focused.filter(is_new_here) {
        control.scroll_to_me(None);
    }
}

fn last_key_id() -> egui::Id {
    egui::Id::unique("time of the last key")
}

/// Notes the time of a key press. The game takes most keys before egui sees them, so egui cannot tell.
pub fn note_key_press(ctx: &egui::Context) {
    let time = ctx.input(|input| input.time);
    ctx.data_mut(|data| data.insert_temp(last_key_id(), time));
}

/// Whether the pointer is on a widget. One that has rested since the last click or key points at nothing, so that what
/// they led to stays in sight.
pub fn is_pointed_at(response: &egui::Response) -> bool {
    let last_key = response
        .ctx
        .data(|data| data.get_temp(last_key_id()))
        .unwrap_or(f64::MIN);
    let has_moved = |input: &egui::InputState| {
        let since_key = (input.time - last_key) as f32;
        input.pointer.time_since_last_movement() < input.pointer.time_since_last_click().min(since_key)
    };
    response.hovered() && response.ctx.input(has_moved)
}

/// One end of a row.
#[derive(Clone, Copy)]
pub enum RowEnd {
    /// The end that is laid out from the left.
    Start,
    /// The end that is laid out from the right.
    End,
}

/// Shows a row that fills the width, and keeps its height however little it holds.
pub fn show_row(ui: &mut Ui, height: f32, layout: Layout, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), height), layout, |ui| {
        ui.set_min_height(height);
        contents(ui);
    });
}

/// Shows a row of controls that fills the width, and is laid out from right to left.
pub fn show_from_right(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        contents(ui);
    });
}

/// Shows a row with something at each end. A narrow window gets a row for each.
pub fn show_two_parts(ui: &mut Ui, height: f32, mut show: impl FnMut(&mut Ui, RowEnd)) {
    let ends = [RowEnd::Start, RowEnd::End];
    for parts in ends.chunks(theme::by_width(ui.ctx(), 2, 1)) {
        show_row(ui, height, Layout::left_to_right(Align::Center), |ui| {
            for &part in parts {
                match part {
                    RowEnd::Start => drop(ui.scope(|ui| show(ui, part))),
                    RowEnd::End => drop(ui.with_layout(Layout::right_to_left(Align::Center), |ui| show(ui, part))),
                }
            }
        });
    }
}

/// Shows a row of news at the top of the first screen.
pub fn banner(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new()
        .fill(theme::BACKGROUND)
        .corner_radius(8)
        .inner_margin(egui::Margin::symmetric(10, 5));
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(contents);
    });
}

/// Gives the shape of a player's cell, as the field shows it.
pub fn cell_shape(rect: Rect, player: Player, shapes: bool, fill: Color32) -> Shape {
    if shapes && player == Player::Blue {
        let points = vec![
            rect.center_top(),
            rect.right_center(),
            rect.center_bottom(),
            rect.left_center(),
        ];
        return Shape::convex_polygon(points, fill, Stroke::NONE);
    }
    Shape::rect_filled(rect.shrink2(vec2(0.05, 0.05) * rect.size()), 0.18 * rect.width(), fill)
}
