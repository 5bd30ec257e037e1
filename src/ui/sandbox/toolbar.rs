//! Below the sandbox's field: the tools, what can be done with the one in hand, and the power-ups.

use egui::{Button, Key, Response, RichText, Ui, vec2};

use super::hand::{DrawingTool, Hand};
use crate::life::{Edges, Player, Rule};
use crate::play::sandbox::{Command, SandboxView};
use crate::ui::action::{Action, Actions, DrawingAction, SandboxQuestion, StampAction};
use crate::ui::options::Preferences;
use crate::ui::surroundings::Surroundings;
use crate::ui::widgets::{PowerBar, RowEnd, keyed_button, main_button, show_two_parts, transform_buttons};
use crate::ui::{theme, words};

pub const COLOUR_KEYS: [(Player, Key); 2] = [(Player::Red, Key::Num1), (Player::Blue, Key::Num2)];
pub const TOOL_KEYS: [(DrawingTool, Key); 3] = [
    (DrawingTool::Erase, Key::Num3),
    (DrawingTool::Select, Key::Num4),
    (DrawingTool::Pan, Key::Num5),
];

const PUT_DOWN_WIDTH: f32 = 90.0;

pub fn show_toolbar(ui: &mut Ui, view: &SandboxView, hand: &mut Hand, actions: &mut Actions) {
    let is_narrow = theme::is_narrow(ui.ctx());
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = if is_narrow { 6.0 } else { 8.0 };
    show_two_parts(ui, 32.0, |ui, part| match part {
        RowEnd::Start => show_tools(ui, hand, actions),
        RowEnd::End => {
            let play = main_button(ui, "Play from here", vec2(140.0, 32.0));
            actions.on(play, SandboxQuestion::Opening);
            ui.add_space(8.0);
            actions.on(tool_button(ui, "Redo", "Ctrl+Y", view.can_redo), Command::Redo);
            actions.on(tool_button(ui, "Undo", "Ctrl+Z", view.can_undo), Command::Undo);
            ui.add_space(8.0);
            ui.toggle_value(&mut hand.follows, "Follow")
                .on_hover_text("Keeps the live cells in view");
            let fit = tool_button(ui, "Fit", "Shows all the live cells (F)", true);
            actions.on(fit, DrawingAction::Fit);
        }
    });
    // The height is the same for every tool, so that the field holds still under the pointer.
    ui.vertical(|ui| {
        let rows = if is_narrow {
            words::for_mouse_or_finger(ui.ctx(), 3.0, 2.0)
        } else {
            1.0
        };
        ui.set_min_height(rows * theme::control_height(ui.ctx()) + (rows - 1.0) * ui.spacing().item_spacing.y);
        ui.horizontal_wrapped(|ui| match hand.held {
            Some(_) => show_held(ui, hand, actions),
            None if view.selection.is_some() && hand.allows_selection() => show_selected(ui, view, actions),
            None => show_setup(ui, view, hand, actions),
        });
    });
}

fn tool_button(ui: &mut Ui, label: &str, hint: &str, is_enabled: bool) -> Response {
    ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(hint)
}

fn show_tools(ui: &mut Ui, hand: &mut Hand, actions: &mut Actions) {
    for (player, key) in COLOUR_KEYS {
        let is_lit = hand.colour == player && (hand.tool == DrawingTool::Draw || hand.held.is_some());
        let button =
            Button::new(theme::strong(player.to_string(), theme::BODY).color(theme::colour(player))).selected(is_lit);
        if ui
            .add(button)
            .accessible_name(format!("Draw {player}"))
            .on_hover_text(format!("Draw in {player} ({})", key.symbol_or_name()))
            .clicked()
        {
            hand.take_colour(player);
        }
    }
    for (tool, key) in TOOL_KEYS {
        let button = Button::new(format!("{tool:?}")).selected(hand.tool == tool && hand.held.is_none());
        if ui.add(button).on_hover_text(key.symbol_or_name()).clicked() {
            hand.take_tool(tool);
        }
    }
    if ui.add(Button::new("Stamps").selected(hand.shows_stamps)).clicked() {
        hand.shows_stamps ^= true;
        actions.add(Action::Stamps(StampAction::List));
    }
}

fn hint(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(theme::note(text));
}

fn show_held(ui: &mut Ui, hand: &mut Hand, actions: &mut Actions) {
    if let Some(transform) = transform_buttons(ui) {
        actions.add(DrawingAction::Transform(transform));
    }
    let put_away = keyed_button(ui, "Put away", "Esc").accessible_name("Put away");
    hand.held.take_if(|_| put_away.clicked());
    hint(ui, &format!("{} to put it on the field.", words::click(ui.ctx())));
}

fn show_selected(ui: &mut Ui, view: &SandboxView, actions: &mut Actions) {
    for (label, key, action) in [
        ("Copy", "Ctrl+C", DrawingAction::Copy),
        ("Cut", "Ctrl+X", DrawingAction::Cut),
        ("Clear", "Delete", DrawingAction::Clear),
    ] {
        actions.on(ui.button(label).on_hover_text(key), action);
    }
    actions.on(ui.button("Fill at random"), DrawingAction::Fill);
    if let Some(transform) = transform_buttons(ui) {
        actions.add(DrawingAction::Transform(transform));
    }
    actions.on(ui.button("Keep as stamp"), SandboxQuestion::StampName);
    // Another row would move the field under the pointer. Esc and a click beside the selection do the same.
    let has_spare_row = theme::is_narrow(ui.ctx()) && !Surroundings::of(ui.ctx()).is_touch;
    if !has_spare_row && ui.available_size_before_wrap().x < PUT_DOWN_WIDTH {
        return;
    }
    let (label, effect) = if view.is_floating {
        ("Put down", "The cells float over the field until then (Esc)")
    } else {
        ("Deselect", "Esc")
    };
    actions.on(ui.button(label).on_hover_text(effect), Command::Select(None));
}

fn show_setup(ui: &mut Ui, view: &SandboxView, hand: &mut Hand, actions: &mut Actions) {
    if hand.tool == DrawingTool::Select {
        actions.on(tool_button(ui, "Select all", "Ctrl+A", true), DrawingAction::SelectAll);
        let paste = tool_button(ui, "Paste", "Ctrl+V", hand.copied.is_some());
        actions.on(paste, DrawingAction::Paste);
        return hint(ui, "Drag to select. Then drag the selection to move it.");
    }
    let field = match view.shape.edges {
        Edges::Endless { .. } => "Field: no edges".into(),
        Edges::Torus => format!("Field: {}, wraps", view.shape.size),
        Edges::Plane => format!("Field: {}, walls", view.shape.size),
    };
    actions.on(ui.button(field), SandboxQuestion::Field);
    let rule = view.presses.base_rule;
    let ink = if rule == Rule::LIFE {
        theme::TEXT
    } else {
        theme::WARNING
    };
    let label = RichText::new(format!("Rule: {rule}")).color(ink);
    actions.on(ui.button(label), SandboxQuestion::Rule);
    let power_ups = Button::new("Power-ups").selected(hand.shows_power_ups);
    hand.shows_power_ups ^= ui.add(power_ups).clicked();
    let (mouse, finger) = match hand.tool {
        DrawingTool::Draw => (
            "Drag to draw, with Shift to erase. The right button pans.",
            "Drag to draw. Two fingers pan and zoom.",
        ),
        DrawingTool::Erase => (
            "Drag to erase. The right button pans.",
            "Drag to erase. Two fingers pan and zoom.",
        ),
        DrawingTool::Select | DrawingTool::Pan => ("Drag to pan. The wheel zooms.", "Drag to pan. Two fingers zoom."),
    };
    hint(ui, words::for_mouse_or_finger(ui.ctx(), mouse, finger));
}

pub fn show_power_ups(ui: &mut Ui, view: &SandboxView, preferences: &Preferences, actions: &mut Actions) {
    const GAP: f32 = 4.0;
    let (presses, power_ups) = (&view.presses, view.presses.power_ups());
    let side = if theme::is_narrow(ui.ctx()) {
        ui.available_width()
    } else {
        (ui.available_width() / 2.0 - 12.0).min(600.0)
    };
    let size = vec2(
        ((side + GAP) / power_ups.list().len() as f32 - GAP).floor(),
        theme::for_finger(ui.ctx(), 36.0),
    );
    show_two_parts(ui, size.y, |ui, part| {
        ui.spacing_mut().item_spacing.x = GAP;
        let mut slots: Vec<_> = power_ups.slots().collect();
        let player = match part {
            RowEnd::Start => Player::Red,
            RowEnd::End => {
                slots.reverse();
                Player::Blue
            }
        };
        for slot in slots {
            let bar = PowerBar {
                player,
                power_up: &power_ups[slot],
                key: words::for_mouse_or_finger(ui.ctx(), Some(preferences.keys.label(player, slot)), None),
                readiness: presses.readiness(player, slot, view.generation),
                blocked: presses.active(player, view.generation).is_some(),
                refusal: None,
                verdict: None,
                is_calm: preferences.display.reduce_flashing,
            };
            actions.on(bar.gauge(ui.ctx()).show(ui, size), Command::Press(player, slot));
        }
    });
}
