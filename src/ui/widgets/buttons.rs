//! The kinds of button.

use egui::{Button, Pos2, Response, Shape, Stroke, Ui, Vec2, Widget, vec2};

use crate::ui::surroundings::Surroundings;
use crate::ui::theme;

/// The width of a button with an icon, for a finger. A phone's bars have no room for square ones.
const WIDEST_ICON: f32 = 34.0;

/// Shows a control of this size, or taller if a finger needs that.
pub fn add_for_finger(ui: &mut Ui, size: impl Into<Vec2>, control: impl Widget) -> Response {
    let size = size.into();
    ui.add_sized([size.x, theme::for_finger(ui.ctx(), size.y)], control)
}

/// Shows the button for the one obvious thing to do on a screen.
pub fn main_button(ui: &mut Ui, text: &str, size: Vec2) -> Response {
    let button = Button::new(theme::strong(text, 16.0).color(theme::BACKGROUND))
        .fill(theme::ACCENT)
        .corner_radius(8);
    let response = add_for_finger(ui, size, button).on_hover_cursor(egui::CursorIcon::PointingHand);
    if response.has_focus() || response.hovered() {
        ui.painter().rect_stroke(
            response.rect.expand(1.0),
            9,
            Stroke::new(2.0, theme::MUTED),
            egui::StrokeKind::Outside,
        );
    }
    response
}

/// Shows a main button that is greyed out unless `is_enabled`.
pub fn main_button_if(ui: &mut Ui, text: &str, size: Vec2, is_enabled: bool) -> Response {
    ui.add_enabled_ui(is_enabled, |ui| main_button(ui, text, size)).inner
}

/// Whether Enter was pressed for a dialog's main button, which it is unless another control has the keys.
pub fn has_entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Enter)) && ui.memory(|memory| memory.focused().is_none())
}

/// Shows a button that has its frame only under the pointer.
pub fn quiet_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(theme::muted(text)).frame_when_inactive(false))
}

/// Shows a button that names the key that does the same, unless the player may have no keys.
pub fn keyed_button(ui: &mut Ui, label: &str, key: &str) -> Response {
    if key.is_empty() || Surroundings::of(ui.ctx()).is_touch {
        return ui.button(label);
    }
    ui.add(Button::new(label).shortcut_text(key))
}

/// Shows a row of choices that fills the width, and gives the one that was clicked.
pub fn segments<T: Copy>(
    ui: &mut Ui,
    group: &str,
    choices: &[(T, String)],
    is_chosen: impl Fn(T) -> bool,
) -> Option<T> {
    const GAP: f32 = 4.0;
    let width = (ui.available_width() + GAP) / choices.len() as f32 - GAP;
    let size = if width < 64.0 { theme::SMALL } else { theme::BODY };
    let row = ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (GAP, 2.0);
        let mut clicked = None;
        for (choice, label) in choices {
            let text = if is_chosen(*choice) {
                theme::strong(label, size)
            } else {
                theme::muted(label).size(size)
            };
            let response = ui.add_sized(
                [width.floor(), theme::control_height(ui.ctx())],
                Button::new(text).selected(is_chosen(*choice)),
            );
            clicked = clicked.or(response
                .accessible_name(format!("{group}: {label}"))
                .clicked()
                .then_some(*choice));
        }
        clicked
    });
    row.inner
}

/// Shows [`segments`] that set a value, and says whether one was clicked.
pub fn choose<T: Copy + PartialEq>(ui: &mut Ui, group: &str, choices: &[(T, impl ToString)], value: &mut T) -> bool {
    let choices: Vec<_> = choices.iter().map(|(one, label)| (*one, label.to_string())).collect();
    let clicked = segments(ui, group, &choices, |choice| choice == *value);
    clicked.inspect(|&choice| *value = choice).is_some()
}

/// Shows the menu that a button opens. It scrolls where the window is too short for it.
pub fn show_popup(button: &Response, contents: impl FnOnce(&mut Ui)) {
    const MARGINS: f32 = 32.0;
    let window = button.ctx.content_rect();
    let room = (window.bottom() - button.rect.bottom()).max(button.rect.top() - window.top()) - MARGINS;
    egui::Popup::menu(button).show(|ui| {
        let list = egui::ScrollArea::vertical().min_scrolled_height(room).max_height(room);
        list.show(ui, |ui| {
            contents(ui);
            super::scroll_to_focus(ui);
        });
    });
}

/// Shows a button that asks before it acts, and says whether the answer is yes. `yes` is the label of that answer.
pub fn asking_button(ui: &mut Ui, label: &str, question: &str, yes: &str) -> bool {
    let mut is_confirmed = false;
    show_popup(&ui.button(label), |ui| {
        ui.set_width(240.0);
        ui.add(egui::Label::new(question).wrap());
        ui.add_space(4.0);
        is_confirmed = main_button(ui, yes, vec2(ui.available_width(), theme::control_height(ui.ctx()))).clicked();
        ui.add_sized(
            [ui.available_width(), theme::control_height(ui.ctx())],
            Button::new("Cancel"),
        );
    });
    is_confirmed
}

/// The picture on a button that has no words.
#[derive(Clone, Copy)]
pub enum Icon {
    Play,
    Pause,
    StepForward,
    StepBack,
    ToStart,
    Plus,
    Minus,
    Menu,
    Help,
}

/// Shows a button with an icon. Icons are drawn, because fonts differ in which of these they have.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, key: &str) -> Response {
    let width = theme::control_height(ui.ctx()).min(WIDEST_ICON);
    let response = ui
        .add_sized(vec2(width, theme::control_height(ui.ctx())), Button::new(""))
        .accessible_name(name);
    let (painter, centre, ink) = (ui.painter(), response.rect.center(), theme::TEXT);
    let at = |x: f32, y: f32| -> Pos2 { centre + vec2(x, y) };
    let line = |from, to, width: f32| {
        painter.line_segment([from, to], Stroke::new(width, ink));
    };
    let arrow = |base: f32, tip: f32| {
        painter.add(Shape::convex_polygon(
            vec![at(base, -6.0), at(tip, 0.0), at(base, 6.0)],
            ink,
            Stroke::NONE,
        ));
    };
    match icon {
        Icon::Play => arrow(-4.0, 6.0),
        Icon::Pause => [-3.0, 3.0].into_iter().for_each(|x| line(at(x, -6.0), at(x, 6.0), 3.0)),
        Icon::StepForward | Icon::StepBack => {
            let side = if matches!(icon, Icon::StepForward) { 1.0 } else { -1.0 };
            arrow(-5.0 * side, 3.0 * side);
            line(at(5.0 * side, -6.0), at(5.0 * side, 6.0), 2.0);
        }
        Icon::ToStart => {
            arrow(0.0, -6.0);
            arrow(7.0, 1.0);
            line(at(-7.0, -6.0), at(-7.0, 6.0), 2.0);
        }
        Icon::Plus => [at(5.0, 0.0), at(0.0, 5.0)]
            .into_iter()
            .for_each(|end| line(centre - (end - centre), end, 2.0)),
        Icon::Minus => line(at(-5.0, 0.0), at(5.0, 0.0), 2.0),
        Icon::Menu => [-5.0, 0.0, 5.0]
            .into_iter()
            .for_each(|y| line(at(-6.0, y), at(6.0, y), 2.0)),
        Icon::Help => {
            painter.text(centre, egui::Align2::CENTER_CENTER, "?", theme::bold(15.0), ink);
        }
    }
    response.on_hover_text(if key.is_empty() {
        name.into()
    } else {
        format!("{name} ({key})")
    })
}
