//! Below the field of a match with reinforcements: what each player has saved, and the tools for a drop.

use egui::{Align, Button, Layout, Ui, vec2};

use super::palette::show_classic;
use super::toolbox::Toolbox;
use crate::game::{Act, Spread, Tool, stamps};
use crate::life::{Player, Transform};
use crate::ui::action::{Action, StampAction};
use crate::ui::playing::{MatchContext, show_savings};
use crate::ui::theme;
use crate::ui::widgets::{show_popup, show_row};

const ROW_HEIGHT: f32 = 36.0;
const WIDEST_BAR: f32 = 440.0;
/// The width that the tools take between the bars.
const TOOLS_WIDTH: f32 = 330.0;

/// Shows the panel. Where the players have pads, those show the savings.
pub fn show_drop_panel(ui: &mut Ui, context: &mut MatchContext<'_>, toolbox: &mut Toolbox, has_pads: bool) {
    let from_left = Layout::left_to_right(Align::Center);
    let (width, gap) = (ui.available_width(), ui.spacing().item_spacing.x);
    let is_one_row = !has_pads && !theme::is_narrow(ui.ctx());
    if !has_pads {
        let room = width - gap - if is_one_row { TOOLS_WIDTH + gap } else { 0.0 };
        let bar = vec2(
            (room / 2.0).floor().min(WIDEST_BAR),
            theme::for_finger(ui.ctx(), ROW_HEIGHT),
        );
        show_row(ui, ROW_HEIGHT, from_left, |ui| {
            show_savings(ui, context, Player::Red, bar);
            if is_one_row {
                show_tools(ui, context, toolbox, width - 2.0 * (bar.x + gap));
            }
            show_savings(ui, context, Player::Blue, bar);
        });
    }
    if !is_one_row && context.view.person_behind(Player::Red).is_some() {
        show_row(ui, ROW_HEIGHT, from_left, |ui| show_tools(ui, context, toolbox, width));
    }
}

/// Shows the tools in the middle of this width. A spectator has none.
fn show_tools(ui: &mut Ui, context: &mut MatchContext<'_>, toolbox: &mut Toolbox, width: f32) {
    let view = context.view;
    ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        let Some(person) = view.dropper().or(view.person_behind(Player::Red)) else {
            return;
        };
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 7.0);
        let id = ui.scope_id().with("width of the tools");
        let used = ui.data(|data| data.get_temp(id)).unwrap_or(TOOLS_WIDTH);
        ui.add_space(((width - used) / 2.0).max(0.0));
        let start = ui.cursor().min.x;
        show_usual_tools(ui, toolbox, person, !view.settings.in_turns);
        show_other_tools(ui, context, toolbox);
        if let Some(reinforcements) = view.reinforcements.as_ref().filter(|_| view.settings.in_turns) {
            let undo = ui.add_enabled(reinforcements.can_undo, Button::new("Undo"));
            context.actions.on(undo.on_hover_text("Ctrl+Z"), Act::Undo);
        }
        let used = ui.cursor().min.x - start;
        ui.data_mut(|data| data.insert_temp(id, used));
    });
}

fn show_usual_tools(ui: &mut Ui, toolbox: &mut Toolbox, person: Player, has_names: bool) {
    if toolbox.usual == Tool::Sow {
        for (spread, label, effect) in [
            (Spread::Wide, "Wide", "Thin, for open land. It takes much, slowly"),
            (
                Spread::Narrow,
                "Narrow",
                "Dense, for where it matters. It takes less, and holds it",
            ),
        ] {
            let is_held = toolbox.tool == Tool::Sow && toolbox.spread == spread;
            if ui
                .add(Button::new(label).selected(is_held))
                .on_hover_text(effect)
                .clicked()
            {
                (toolbox.tool, toolbox.spread) = (Tool::Sow, spread);
            }
        }
    } else {
        for classic in ["R-pentomino", "Glider"].map(stamps::named) {
            show_classic(ui, &mut toolbox.tool, classic, person, has_names);
        }
    }
    let can_turn = matches!(toolbox.tool, Tool::Stamp(_));
    if (can_turn || toolbox.usual != Tool::Sow) && ui.add_enabled(can_turn, Button::new("Rotate")).clicked() {
        toolbox.transform(Transform::Rotate);
    }
}

fn show_other_tools(ui: &mut Ui, context: &mut MatchContext<'_>, toolbox: &mut Toolbox) {
    let is_lit = toolbox.palette_open || matches!(toolbox.tool, Tool::Cell | Tool::Colony);
    show_popup(&ui.add(Button::new("More").selected(is_lit)), |ui| {
        for (label, tool) in [("Cell", Tool::Cell), ("Colony", Tool::Colony)] {
            if ui.add(Button::new(label).selected(toolbox.tool == tool)).clicked() {
                toolbox.tool = tool;
            }
        }
        if ui.add(Button::new("Stamps").selected(toolbox.palette_open)).clicked() {
            toolbox.palette_open ^= true;
            context.actions.add(Action::Stamps(StampAction::List));
        }
    });
}
