//! Placement: pointing and clicking on the field.

use egui::{Align2, Color32, Event, PointerButton, Pos2, Response, Ui, vec2};

use super::toolbox::{Tool, Toolbox};
use crate::game::{Act, Misplacement, Placement, Sowing, Stamp};
use crate::life::{Cell, Player};
use crate::platform::text::with_commas;
use crate::play::PlacingView;
use crate::ui::playing::MatchContext;
use crate::ui::theme;
use crate::ui::widgets::{
    FieldView, Viewport, draw_disc, draw_first_generation, draw_ghost, draw_pill, draw_sowing, is_detailed,
    is_pinching, sentence,
};

/// The largest stamp that is checked on every frame. A larger one would make the pointer lag, so only its click is
/// checked.
const MOST_CHECKED_CELLS: u64 = 400_000;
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
    let Some(PlacingView {
        placement: Some(placement),
        mover,
        left,
        peeking,
        ..
    }) = view.placing()
    else {
        return;
    };
    if !peeking {
        draw_first_generation(&ui.painter_at(viewport.rect), viewport, placement.grid());
    }
    let clicks = take_clicks(ui, toolbox, field, viewport);
    let hovered = if response.dragged() {
        None
    } else {
        response.hover_pos().and_then(|position| viewport.cell_at(position))
    };
    toolbox.pointed_at = toolbox.cursor.or(hovered);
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
    if response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
        toolbox.cursor = None;
    }

    match toolbox.cursor.or(hovered) {
        Some(cell) if toolbox.tool == Tool::Sow => {
            preview_sowing(ui, viewport, placement, player, cell, toolbox.sowing())
        }
        Some(cell) => show_preview(ui, context, toolbox, viewport, placement, player, cell),
        None => {}
    }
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
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: true,
                ..
            } => {
                *pressed = Some(pos).filter(is_on_field).zip(viewport.cell_at(pos));
            }
            Event::PointerButton {
                button: PointerButton::Primary,
                pressed: false,
                ..
            } => {
                clicks.extend(pressed.take().map(|(_, cell)| cell));
            }
            Event::PointerMoved(position) => {
                pressed.take_if(|(start, _)| start.distance(position) > CLICK_SLACK);
            }
            _ => {}
        }
    }
    pressed.take_if(|_| is_pinching(ui));
    clicks
}

fn show_preview(
    ui: &Ui,
    context: &mut MatchContext<'_>,
    toolbox: &mut Toolbox,
    viewport: Viewport,
    placement: &Placement,
    player: Player,
    cell: Cell,
) {
    let left = placement.left()[player];
    let mut ghost = toolbox.ghost(left);
    let mut verdict = match ghost.cost() {
        cost if cost > left => Err(Misplacement::TooDear { cost, left }),
        ..=MOST_CHECKED_CELLS if placement.mover() == Some(player) => placement.check(cell, &ghost),
        _ => Ok(()),
    };
    // What was just placed is no mistake, though the next player's preview lies on it.
    let is_on_last_move = toolbox.is_on_last_move(cell, ghost.size()) && verdict == Err(Misplacement::Occupied);
    let is_single = toolbox.tool == Tool::Cell || is_on_last_move;
    let colour = match verdict {
        Ok(()) => theme::colour(player),
        Err(_) if is_single => theme::MUTED.gamma_multiply(0.4),
        Err(_) => theme::WARNING,
    };
    if is_single {
        ghost = Stamp::single_cell();
        verdict = Ok(());
    }
    let painter = ui.painter_at(viewport.rect);
    let field = placement.grid().shape();
    if toolbox.tool == Tool::Colony && !is_single && !is_detailed(viewport, &ghost) {
        draw_disc(&painter, viewport, field, cell, toolbox.colony.side, colour);
    } else {
        draw_ghost(
            &painter,
            viewport,
            field,
            cell,
            &ghost,
            (player, context.preferences.display.shapes),
            colour,
        );
    }

    let position = format!("{}, {}", cell.x, cell.y);
    let (text, ink) = match verdict {
        _ if is_single => (position, theme::MUTED),
        Ok(()) => (
            format!("{position}  ·  costs {}", with_commas(ghost.cost())),
            theme::MUTED,
        ),
        Err(refusal) => (
            format!("{position}  ·  {}", sentence(&refusal.to_string())),
            theme::WARNING,
        ),
    };
    draw_caption(ui, viewport, &text, ink);
}

fn preview_sowing(ui: &Ui, viewport: Viewport, placement: &Placement, player: Player, cell: Cell, sowing: Sowing) {
    let left = placement.left()[player];
    let painter = ui.painter_at(viewport.rect);
    draw_sowing(
        &painter,
        viewport,
        placement.grid().shape(),
        cell,
        sowing,
        left,
        theme::colour(player),
    );
    let turns = match left.div_ceil(sowing.cells) {
        ..=1 => "the last sowing".into(),
        turns => format!("{} sowings left", with_commas(turns)),
    };
    draw_caption(
        ui,
        viewport,
        &format!("Costs {}  ·  {turns}", with_commas(sowing.cells.min(left))),
        theme::MUTED,
    );
}

fn draw_caption(ui: &Ui, viewport: Viewport, text: &str, ink: Color32) {
    draw_pill(
        ui,
        viewport.rect.left_bottom() + vec2(10.0, -10.0),
        Align2::LEFT_BOTTOM,
        text,
        ink,
        theme::CARD,
    );
}
