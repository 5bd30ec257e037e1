//! Placing and dropping cells by keyboard.

use egui::Key;

use super::dropping::drop_request;
use super::toolbox::Toolbox;
use crate::game::{Act, Tool};
use crate::life::{Cell, Player, Point, Shape};
use crate::play::View;
use crate::ui::action::MatchAction;
use crate::ui::key_press::{KeyPress, Meaning};
use crate::ui::widgets::{FieldView, transform_of_key};

/// Moves the keyboard's cursor, if it is on show and the key is an arrow. Gives where it is then.
fn move_cursor(key: &KeyPress, view: &View, toolbox: &mut Toolbox, field: &mut FieldView) -> Option<Cell> {
    let (cursor, (dx, dy)) = toolbox.cursor.as_mut().zip(key.direction())?;
    let size = view.settings.shape.size;
    // A sowing covers so much that single cells would get nowhere.
    let step = if toolbox.tool == Tool::Sow {
        size.width.min(size.height) / 64
    } else {
        1
    };
    let stride = i64::from(step.max(1)) * if key.shift { 8 } else { 1 };
    *cursor = Shape::torus(size).locate(Point::from(*cursor).offset(stride * i64::from(dx), stride * i64::from(dy)))?;
    field.bring_into_view(*cursor);
    Some(*cursor)
}

/// Gives the meaning of a key during placement, or `None` if it has no special one.
pub fn placing_key(key: &KeyPress, view: &View, toolbox: &mut Toolbox, field: &mut FieldView) -> Option<Meaning> {
    let has_mover = view.placing()?.mover.is_some();
    let size = view.settings.shape.size;
    if move_cursor(key, view, toolbox, field).is_some() {
        return Some(Meaning::Done);
    }
    match key.symbol? {
        Key::Z if key.command => return Some(key.repeating(view.request_for(Act::Undo))),
        _ if key.command || key.repeat => return None,
        Key::Escape if view.is_filling() => return Some(Meaning::of(Act::Undo)),
        Key::Escape if toolbox.tool != toolbox.usual && has_mover => toolbox.put_down(),
        Key::Escape => {
            toolbox.cursor = None;
            toolbox.palette_open = false;
        }
        Key::Enter if size.is_big() && has_mover && !view.is_filling() => return Some(Meaning::of(MatchAction::Fill)),
        // The runner knows whether the last cell is placed, or about to be.
        Key::Enter => return Some(Meaning::of(Act::Play)),
        Key::Space if has_mover => match toolbox.cursor {
            Some(cell) => return Some(Meaning::of(Act::Place(toolbox.play_at(cell)))),
            None => toolbox.cursor = Some(field.centre_cell()),
        },
        symbol => toolbox.transform(transform_of_key(symbol)?),
    }
    Some(Meaning::Done)
}

/// Drops where the pointer or the cursor is or, with neither on the field, shows the cursor.
fn drop_where_pointed(view: &View, toolbox: &mut Toolbox, field: &FieldView) -> Meaning {
    let Some(cell) = toolbox.cursor.or(toolbox.pointed_at) else {
        toolbox.cursor = Some(field.centre_cell());
        return Meaning::Done;
    };
    drop_request(view, toolbox, cell).map_or(Meaning::Done, Meaning::of)
}

/// Gives the meaning of a person's key for dropping.
pub fn drop_key(player: Player, view: &View, toolbox: &mut Toolbox, field: &FieldView) -> Meaning {
    if view.is_shared() {
        return Meaning::of(view.input(player, Act::TogglePointer));
    }
    drop_where_pointed(view, toolbox, field)
}

/// Gives the meaning of any other key in a match with reinforcements, or `None` if it has no special one.
pub fn dropping_key(key: &KeyPress, view: &View, toolbox: &mut Toolbox, field: &mut FieldView) -> Option<Meaning> {
    view.reinforcements.as_ref().filter(|_| view.phase.is_live())?;
    if view.dropper().is_some() && move_cursor(key, view, toolbox, field).is_some() {
        return Some(Meaning::Done);
    }
    // The field waits for this person, so Space and Esc are free.
    let holder = view.dropper().filter(|_| view.is_shared());
    match (key.symbol?, holder) {
        (Key::Z, _) if key.command && view.settings.in_turns => return Some(key.once(Act::Undo)),
        _ if key.command || key.repeat => return None,
        (Key::Escape, _) if toolbox.palette_open => toolbox.palette_open = false,
        (Key::Escape, Some(player)) => return Some(Meaning::of(view.input(player, Act::TogglePointer))),
        (Key::Space, Some(_)) => return Some(drop_where_pointed(view, toolbox, field)),
        (symbol, _) => toolbox.transform(transform_of_key(symbol)?),
    }
    Some(Meaning::Done)
}
