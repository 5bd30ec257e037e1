//! The parts of a form.

use egui::{Align, Id, Layout, Response, TextEdit, Ui, vec2};

use crate::ui::errand::Errand;
use crate::ui::theme;

const LABEL_WIDTH: f32 = 128.0;
const NARROW_LABEL_WIDTH: f32 = 106.0;

/// Shows a label in the left column, and whatever it names in the right.
pub fn row<T>(ui: &mut Ui, label: impl Into<egui::WidgetText>, content: impl FnOnce(&mut Ui, Id) -> T) -> T {
    row_headed_by(ui, |ui| ui.label(label), content)
}

/// Shows such a row, with any widget in the place of the label.
pub fn row_headed_by<T>(
    ui: &mut Ui,
    head: impl FnOnce(&mut Ui) -> Response,
    content: impl FnOnce(&mut Ui, Id) -> T,
) -> T {
    let laid_out = ui.horizontal(|ui| {
        let width = theme::by_width(ui.ctx(), LABEL_WIDTH, NARROW_LABEL_WIDTH);
        let size = vec2(width, theme::control_height(ui.ctx()));
        let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            head(ui)
        });
        content(ui, label.inner.id)
    });
    laid_out.inner
}

/// Makes a box for a line of text, which is as high as the other controls.
pub fn text_line<'a>(ui: &Ui, text: &'a mut String) -> TextEdit<'a> {
    TextEdit::singleline(text)
        .margin(vec2(8.0, 5.0))
        .min_size(vec2(0.0, theme::for_finger(ui.ctx(), 0.0)))
        .align(egui::Align2::LEFT_CENTER)
}

pub fn text_box(ui: &mut Ui, text: &mut String, width: f32) -> Response {
    let entry = text_line(ui, text).desired_width(width).char_limit(24);
    show_box(ui, entry, false)
}

pub fn number_box(ui: &mut Ui, text: &mut String, width: f32) -> Response {
    let response = text_box(ui, text, width);
    Errand::TypeNumber.mark(&response);
    response
}

/// Shows a box for a name or a rule, which takes the rest of its row. With `takes_keys` it gets the focus unasked.
pub fn long_text_box(ui: &mut Ui, text: &mut String, takes_keys: bool) -> Response {
    let entry = text_line(ui, text).desired_width(f32::INFINITY).char_limit(200);
    show_box(ui, entry, takes_keys)
}

fn show_box(ui: &mut Ui, entry: TextEdit<'_>, takes_keys: bool) -> Response {
    let mut output = entry.show(ui);
    if takes_keys {
        output.response.request_focus();
    }
    // Typing replaces the value, as in any form.
    if takes_keys || output.response.gained_focus() {
        output
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), output.response.id);
    }
    output.response.response
}
