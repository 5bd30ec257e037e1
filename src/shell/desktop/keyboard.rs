//! From winit's key events to the game's.

use winit::event::KeyEvent;
use winit::keyboard::{Key, ModifiersState, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::ui::{KeyPress, symbol_of};

pub fn translate(event: &KeyEvent, modifiers: ModifiersState) -> KeyPress {
    // winit's names for keys are the W3C's, as are most of egui's.
    let position = match event.physical_key {
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(_) => String::new(),
    };
    let symbol = match &event.logical_key {
        Key::Named(name) => egui::Key::from_name(&format!("{name:?}")),
        Key::Character(text) => symbol_of(text, &position),
        _ => None,
    };
    let label = match event.key_without_modifiers() {
        Key::Character(text) => Some(text.to_uppercase()),
        _ => None,
    };
    // AltGr arrives as Ctrl and Alt on Windows.
    let command = if cfg!(target_os = "macos") {
        modifiers.super_key()
    } else {
        modifiers.control_key() && !modifiers.alt_key()
    };
    KeyPress {
        position,
        symbol,
        label,
        command,
        shift: modifiers.shift_key(),
        repeat: event.repeat,
    }
}
