//! Placement: the tools below the field.

use egui::{Align, Button, Layout, Slider, Ui, vec2};

use super::palette::show_good_starts;
use super::toolbox::Toolbox;
use crate::game::{Act, Spread, Tool};
use crate::life::Player;
use crate::play::{Escape, PlacingView, Request, View};
use crate::ui::action::{Action, Actions, MatchAction, StampAction};
use crate::ui::playing::{MatchContext, USUAL_BARS_HEIGHT};
use crate::ui::widgets::{announce, keyed_button, main_button, main_button_if, show_row, transform_buttons};
use crate::ui::{theme, words};

const ROW_HEIGHT: f32 = 34.0;
/// The height of a tool's details in a narrow window. It is two rows, so that the field holds still when the tool
/// changes.
const NARROW_DETAILS_HEIGHT: f32 = 68.0;

pub fn show_placing_panel(ui: &mut Ui, context: &mut MatchContext<'_>, toolbox: &mut Toolbox) {
    let view = context.view;
    let Some(placing) = view.placing() else { return };
    let is_narrow = theme::is_narrow(ui.ctx());
    let from_left = Layout::left_to_right(Align::Center);
    if placing.mover.is_none() && view.permissions.is_contest {
        context.hint = Some(goal(ui.ctx(), view));
    }
    if is_narrow {
        ui.spacing_mut().button_padding.x = 6.0;
        ui.spacing_mut().item_spacing.x = 4.0;
    } else {
        // The field then stays where it is at PLAY.
        ui.set_min_height(USUAL_BARS_HEIGHT);
        ui.spacing_mut().item_spacing.y = USUAL_BARS_HEIGHT - 2.0 * ROW_HEIGHT;
    }
    show_row(ui, ROW_HEIGHT, from_left, |ui| {
        show_heading(ui, view, placing.mover);
        if !is_narrow {
            show_toolbar(ui, context, toolbox, placing);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            show_main_button(ui, view, context.actions, placing.mover)
        });
    });
    if !is_narrow {
        return show_row(ui, ROW_HEIGHT, from_left, |ui| {
            show_tool_details(ui, context, toolbox, placing.mover)
        });
    }
    show_row(ui, ROW_HEIGHT, from_left, |ui| {
        show_toolbar(ui, context, toolbox, placing)
    });
    ui.vertical(|ui| {
        ui.set_min_height(NARROW_DETAILS_HEIGHT);
        ui.horizontal_wrapped(|ui| show_tool_details(ui, context, toolbox, placing.mover));
    });
}

fn show_heading(ui: &mut Ui, view: &View, mover: Option<Player>) {
    let you = view.own_side().filter(|&side| view.is_played_here(side));
    let text = match mover {
        Some(player) if you == Some(player) => "Your turn".into(),
        Some(_) if you.is_some() => "Their turn".into(),
        Some(player) => format!("{}'s turn", words::player(ui.ctx(), &view.settings, player)),
        None if view.permissions.is_contest => "Ready".into(),
        None => "Sandbox".into(),
    };
    ui.allocate_ui_with_layout(vec2(124.0, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(124.0);
        let size = if text.chars().count() > "BLUE's turn".len() {
            theme::BODY
        } else {
            theme::LARGE
        };
        let text = theme::strong(text, size).color(mover.map_or(theme::TEXT, theme::colour));
        announce(&ui.add(egui::Label::new(text).truncate()));
    });
}

fn show_toolbar(ui: &mut Ui, context: &mut MatchContext<'_>, toolbox: &mut Toolbox, placing: &PlacingView) {
    if placing.mover.is_some() {
        show_tools(ui, context, toolbox, context.view.settings.shape.size.is_big());
        ui.add_space(14.0);
    }
    if placing.placement.is_some() {
        let undo = ui
            .add_enabled(placing.can_undo, Button::new("Undo"))
            .on_hover_text("Ctrl+Z");
        if toolbox.points_to_undo {
            let outline = egui::Stroke::new(2.0, theme::WARNING);
            ui.painter()
                .rect_stroke(undo.rect, theme::RADIUS, outline, egui::StrokeKind::Outside);
        }
        context.actions.on(undo, Act::Undo);
    }
    let peek = ui.add(Button::new("Peek").selected(placing.peeking));
    context.actions.on(
        peek.on_hover_text("Run ahead for a moment, and come back"),
        Request::Peek,
    );
}

fn show_main_button(ui: &mut Ui, view: &View, actions: &mut Actions, mover: Option<Player>) {
    let size = vec2(170.0, ROW_HEIGHT);
    if mover.is_none() {
        return actions.on(main_button(ui, "PLAY", size), Act::Play);
    }
    // On a big field it is the obvious way on, and Enter takes it.
    let (button, cells) = if view.settings.shape.size.is_big() {
        (
            main_button_if(ui, "Fill the rest", size, !view.is_filling()),
            "continents",
        )
    } else {
        (
            ui.add_enabled(!view.is_filling(), Button::new("Fill the rest")),
            "random colonies",
        )
    };
    let hint = format!("Spend what both players have left on mirrored {cells}");
    actions.on(button.on_hover_text(hint), MatchAction::Fill);
}

fn show_tool_details(ui: &mut Ui, context: &mut MatchContext<'_>, toolbox: &mut Toolbox, mover: Option<Player>) {
    let view = context.view;
    match (mover, &toolbox.tool) {
        (Some(_), Tool::Sow) => show_sowing_controls(ui, toolbox),
        (None, _) => show_key_reminder(ui, context),
        (Some(mover), Tool::Cell) => show_good_starts(ui, toolbox, view.own_side().unwrap_or(mover)),
        (Some(_), Tool::Stamp(_)) => {
            if let Some(transform) = transform_buttons(ui) {
                toolbox.transform(transform);
            }
            if keyed_button(ui, "Put down", "Esc").clicked() {
                toolbox.put_down();
            }
        }
        (Some(_), Tool::Colony) => {
            let range = 3..=Toolbox::largest_colony(view.settings.shape.size);
            let label = ui.label(theme::muted("Colony size"));
            ui.spacing_mut().slider_width = theme::by_width(ui.ctx(), 220.0, 180.0);
            ui.add(Slider::new(&mut toolbox.colony.side, range).logarithmic(true))
                .labelled_by(label.id);
            if theme::is_narrow(ui.ctx()) {
                ui.end_row();
            }
            ui.label(theme::muted(format!(
                "{} to drop a new random patch.",
                words::click(ui.ctx())
            )));
        }
    }
}

fn show_sowing_controls(ui: &mut Ui, toolbox: &mut Toolbox) {
    let held = &mut toolbox.spread;
    for (spread, label) in [(Spread::Wide, "Wide and thin"), (Spread::Narrow, "Narrow and dense")] {
        if ui.add(Button::new(label).selected(*held == spread)).clicked() {
            *held = spread;
        }
    }
    if theme::is_narrow(ui.ctx()) {
        ui.end_row();
    }
    let advice = match held {
        Spread::Wide => "open land to sow. It takes much, slowly.",
        Spread::Narrow => "where it matters. It takes less, and holds it.",
    };
    ui.label(theme::muted(format!("{} {advice}", words::click(ui.ctx()))));
}

fn show_tools(ui: &mut Ui, context: &mut MatchContext<'_>, toolbox: &mut Toolbox, is_big: bool) {
    let has_stamps = toolbox.palette_open || matches!(toolbox.tool, Tool::Stamp(_));
    let tools = [
        ("Cell", Some(Tool::Cell)),
        ("Stamps", None),
        ("Colony", Some(Tool::Colony)),
    ];
    for (label, tool) in is_big.then_some(("Sow", Some(Tool::Sow))).into_iter().chain(tools) {
        let is_lit = tool
            .as_ref()
            .map_or(has_stamps, |tool| !has_stamps && toolbox.tool == *tool);
        let response = ui.add(Button::new(label).selected(is_lit));
        if !response.clicked() {
            continue;
        }
        toolbox.palette_open = tool.is_none() && !toolbox.palette_open;
        if toolbox.palette_open {
            context.actions.add(Action::Stamps(StampAction::List));
        }
        if let Some(tool) = tool {
            // The keys go back to the field.
            response.surrender_focus();
            toolbox.tool = tool;
        }
    }
}

fn show_key_reminder(ui: &mut Ui, context: &mut MatchContext<'_>) {
    let view = context.view;
    if !view.permissions.is_contest {
        let mouse = "The field runs until you press Esc. Space pauses it.";
        let finger = "The field runs until you end it from the menu.";
        ui.label(theme::muted(words::for_mouse_or_finger(ui.ctx(), mouse, finger)));
        return;
    }
    ui.vertical(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 0.0);
        ui.horizontal_wrapped(|ui| show_own_keys(ui, context));
        let power_ups = view.settings.power_ups.list().iter();
        let gists: Vec<_> = power_ups
            .map(|power_up| format!("{} {}", theme::name_of(ui.ctx(), power_up), power_up.gist()))
            .collect();
        let text = format!("{}. At the wrong moment, any can kill you.", gists.join(", "));
        ui.add(egui::Label::new(theme::muted(text).size(13.0)).wrap());
    });
}

fn show_own_keys(ui: &mut Ui, context: &MatchContext<'_>) {
    let view = context.view;
    for player in Player::BOTH.into_iter().filter(|&player| view.is_played_here(player)) {
        let keys: Vec<_> = view
            .settings
            .power_ups
            .slots()
            .map(|slot| context.preferences.keys.label(player, slot))
            .collect();
        let how = words::for_mouse_or_finger(ui.ctx(), format!("with {}", keys.join(", ")), "by touch".into());
        let name = words::player(ui.ctx(), &view.settings, player);
        ui.label(egui::RichText::new(format!("{name} fires {how}.")).color(theme::colour(player)));
    }
}

/// Says how the match is won.
fn goal(ctx: &egui::Context, view: &View) -> String {
    let settings = &view.settings;
    let count = match (settings.limit, settings.last_turn().filter(|_| settings.in_turns)) {
        (_, Some(turns)) => format!("after {turns} turns"),
        (Some(limit), _) => format!("at {}", settings.moment(limit)),
        (None, _) if view.permissions.escape == Escape::Counts => {
            words::for_mouse_or_finger(ctx, "at Esc", "when it is ended").into()
        }
        (None, _) => "at an agreed count".into(),
    };
    let drops = settings.reinforcements.map(|period| {
        format!(
            " You earn {} cells {}, to drop on {}.",
            words::brief(settings.income()),
            words::every(settings, period),
            words::where_to_drop(settings)
        )
    });
    format!(
        "Outlive your rival, or have more cells {count}.{}",
        drops.unwrap_or_default()
    )
}
