//! The buttons and keys that turn and flip cells.

use egui::{Key, Ui};

use super::keyed_button;
use crate::life::Transform;

const TRANSFORMS: [(Transform, &str, Key); 3] = [
    (Transform::Rotate, "Rotate", Key::R),
    (Transform::FlipLeftRight, "Flip left-right", Key::X),
    (Transform::FlipTopBottom, "Flip top-bottom", Key::Y),
];

pub fn transform_of_key(symbol: Key) -> Option<Transform> {
    TRANSFORMS
        .into_iter()
        .find(|&(_, _, key)| key == symbol)
        .map(|(transform, ..)| transform)
}

/// Shows the buttons, and gives the transform of the one that was clicked.
pub fn transform_buttons(ui: &mut Ui) -> Option<Transform> {
    let mut clicked = None;
    for (transform, label, key) in TRANSFORMS {
        if keyed_button(ui, label, key.name()).accessible_name(label).clicked() {
            clicked = Some(transform);
        }
    }
    clicked
}
