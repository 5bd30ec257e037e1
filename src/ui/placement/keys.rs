//! Placing cells by keyboard.

use egui::Key;

use super::toolbox::Toolbox;
use crate::game::Act;
use crate::life::{Point, Shape};
use crate::play::View;
use crate::ui::action::MatchAction;
use crate::ui::key_press::{KeyPress, Meaning};
use crate::ui::widgets::{FieldView, transform_of_key};

/// Gives the meaning of a key during placement, or `None` if it has no special one.
pub fn placing_key(key: &KeyPress, view: &View, toolbox: &mut Toolbox, field: &mut FieldView) -> Option<Meaning> {
    let has_mover = view.placing()?.mover.is_some();
    let size = view.settings.shape.size;
    if let Some((cursor, (dx, dy))) = toolbox.cursor.as_mut().zip(key.direction()) {
        let stride: i64 = if key.shift { 8 } else { 1 };
        *cursor =
            Shape::torus(size).locate(Point::from(*cursor).offset(stride * i64::from(dx), stride * i64::from(dy)))?;
        field.bring_into_view(*cursor);
        return Some(Meaning::Done);
    }
    match key.symbol? {
        Key::Z if key.command => return Some(key.repeating(view.request_for(Act::Undo))),
        _ if key.command || key.repeat => return None,
        Key::Escape if view.is_filling() => return Some(Meaning::of(Act::Undo)),
        Key::Escape if toolbox.tool != Toolbox::usual_tool(size) && has_mover => {
            toolbox.tool = Toolbox::usual_tool(size)
        }
        Key::Escape => {
            toolbox.cursor = None;
            toolbox.palette_open = false;
        }
        Key::Enter if size.is_big() && has_mover && !view.is_filling() => {
            return Some(Meaning::of(MatchAction::QuickStart));
        }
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
