//! The keys that move the camera.

use egui::{Key, Vec2};

use super::FieldView;
use crate::ui::key_press::{KeyPress, Meaning};

const ZOOM_STEP: f64 = 1.5;
const PAN_STEP: f32 = 70.0;

pub fn camera_key(key: &KeyPress, field: &mut FieldView) -> Meaning {
    match (key.symbol, key.direction()) {
        (Some(Key::OpenBracket), _) => field.zoom_by(1.0 / ZOOM_STEP),
        (Some(Key::CloseBracket), _) => field.zoom_by(ZOOM_STEP),
        (Some(Key::F), _) => field.fit(),
        (Some(Key::N), _) => field.visit_next_front(),
        (_, Some((dx, dy))) => field.pan_by(Vec2::new(dx.into(), dy.into()) * -PAN_STEP),
        _ => return Meaning::ForEgui,
    }
    Meaning::Done
}
