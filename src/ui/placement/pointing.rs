//! Pointing and clicking on the field.

use egui::{Event, PointerButton, Pos2, Response, Ui};

use super::aim::Aim;
use super::first_generation::draw_first_generation;
use super::toolbox::Toolbox;
use crate::game::Act;
use crate::life::{Cell, Player};
use crate::ui::playing::MatchContext;
use crate::ui::widgets::{FieldView, Viewport, is_pinching};

/// A pointer that goes further than this many points with its button down is dragging.
const CLICK_SLACK: f32 = 6.0;

pub fn place_on_field(
    ui: &Ui,
    context: &mut MatchContext<'_>,
    toolbox: &mut Toolbox,
    field: &FieldView,
    response: &Response,
    viewport: Viewport,
) {
    let view = context.view;
    let Some(placing) = view.placing() else { return };
    let Some(placement) = &placing.placement else { return };
    let (mover, left) = (placing.mover, placing.left);
    if !placing.peeking {
        draw_first_generation(&ui.painter_at(viewport.rect), viewport, placement.grid());
    }
    let clicks = follow_pointer(ui, toolbox, field, response, viewport);
    let is_person = |player: &Player| view.is_played_here(*player);
    let waiting = mover
        .map(Player::rival)
        .filter(is_person)
        .filter(|&waiting| left[waiting] > 0);
    let Some(player) = mover.filter(is_person).or(waiting) else {
        // A click on the last cell of all still points to Undo.
        for cell in clicks.into_iter().filter(|&cell| toolbox.last_placed == Some(cell)) {
            context.actions.add(Act::Place(crate::game::Move::Cell(cell)));
        }
        return;
    };
    for cell in clicks {
        context.actions.add(Act::Place(toolbox.play_at(cell)));
    }
    if let Some(centre) = toolbox.pointed_at {
        let aim = Aim {
            ui,
            viewport,
            field: view.settings.shape,
            player,
            centre,
        };
        aim.show_move(placement, toolbox, context.preferences.display.shapes);
    }
}

/// Notes which cell the pointer or the keyboard's cursor is on, and gives the cells that were clicked.
pub fn follow_pointer(
    ui: &Ui,
    toolbox: &mut Toolbox,
    field: &FieldView,
    response: &Response,
    viewport: Viewport,
) -> Vec<Cell> {
    if response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
        toolbox.cursor = None;
    }
    let pointer = response.hover_pos().filter(|_| !response.dragged());
    toolbox.pointed_at = toolbox
        .cursor
        .or(pointer.and_then(|position| viewport.cell_at(position)));
    take_clicks(ui, toolbox, field, viewport)
}

/// Gives the cells that were clicked, however quickly the clicks followed and wherever the pointer has gone since.
fn take_clicks(ui: &Ui, toolbox: &mut Toolbox, field: &FieldView, viewport: Viewport) -> Vec<Cell> {
    let minimap = field.minimap_rect(viewport);
    let is_on_field = |&position: &Pos2| {
        viewport.rect.contains(position)
            && !minimap.is_some_and(|map| map.contains(position))
            && !ui.ctx().any_popup_open()
            && ui
                .ctx()
                .layer_id_at(position)
                .is_none_or(|layer| layer == ui.layer_id())
    };
    let pressed = &mut toolbox.pressed;
    let mut clicks = Vec::new();
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { button, .. } if button != PointerButton::Primary => {}
            Event::PointerButton { pos, pressed: true, .. } => {
                *pressed = Some(pos).filter(is_on_field).zip(viewport.cell_at(pos))
            }
            Event::PointerButton { .. } => clicks.extend(pressed.take().map(|(_, cell)| cell)),
            Event::PointerMoved(position) => {
                pressed.take_if(|(start, _)| start.distance(position) > CLICK_SLACK);
            }
            _ => {}
        }
    }
    pressed.take_if(|_| is_pinching(ui));
    clicks
}
