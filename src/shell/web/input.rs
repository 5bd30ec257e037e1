//! From the page's events to egui's and the game's.

use egui::{Event, PointerButton, Pos2, TouchPhase};

use super::message::{Key, Modifiers, Pointer, PointerPhase, Wheel};
use crate::ui::{KeyPress, symbol_of};

/// The mouse's buttons, in the order of the DOM's bits.
const BUTTONS: [PointerButton; 3] = [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle];

/// The input that has come since the last frame.
#[derive(Default)]
pub struct PageInput {
    pub events: Vec<Event>,
    modifiers: egui::Modifiers,
    buttons: u8,
    position: Pos2,
    /// The finger that stands in for the mouse.
    leading_finger: Option<u32>,
}

impl PageInput {
    fn note_modifiers(&mut self, Modifiers { alt, shift, command }: Modifiers) {
        let modifiers = egui::Modifiers {
            alt,
            shift,
            command,
            ctrl: command,
            mac_cmd: false,
        };
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.events.push(Event::ModifiersChanged(modifiers));
        }
    }

    /// Takes an event of the mouse or of a finger. `zoom` is the pixels of CSS for each of egui's points.
    pub fn pointer(&mut self, pointer: Pointer, zoom: f32) {
        self.note_modifiers(pointer.modifiers);
        let pos = Pos2::from(pointer.at) / zoom;
        let Some(finger) = pointer.finger else {
            self.move_pointer(pos, pointer.buttons);
            self.events
                .extend((pointer.phase == PointerPhase::Cancel).then_some(Event::PointerGone));
            return;
        };
        self.events.push(Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: egui::TouchId(finger.into()),
            phase: match pointer.phase {
                PointerPhase::Down => TouchPhase::Start,
                PointerPhase::Move => TouchPhase::Move,
                PointerPhase::Up => TouchPhase::End,
                PointerPhase::Cancel => TouchPhase::Cancel,
            },
            pos,
            force: None,
        });
        // A thumb that rests on the margin must not keep the pointer from a finger that taps.
        if pointer.phase == PointerPhase::Down && self.leading_finger.replace(finger).is_some() {
            self.abandon_press();
        }
        if self.leading_finger != Some(finger) {
            return;
        }
        match pointer.phase {
            PointerPhase::Down | PointerPhase::Move => return self.move_pointer(pos, 1),
            PointerPhase::Up => self.move_pointer(pos, 0),
            PointerPhase::Cancel => self.abandon_press(),
        }
        self.leading_finger = None;
        self.events.push(Event::PointerGone);
    }

    /// Lets go of the pointer's button with no click. To egui, a press that has moved away is none.
    fn abandon_press(&mut self) {
        const AWAY: egui::Vec2 = egui::vec2(0.0, 20.0);
        self.move_pointer(self.position + AWAY, 0);
    }

    fn move_pointer(&mut self, pos: Pos2, buttons: u8) {
        self.position = pos;
        self.events.push(Event::PointerMoved(pos));
        let changed = std::mem::replace(&mut self.buttons, buttons) ^ buttons;
        for (bit, button) in BUTTONS.into_iter().enumerate() {
            if changed >> bit & 1 == 1 {
                self.events.push(Event::PointerButton {
                    pos,
                    button,
                    pressed: buttons >> bit & 1 == 1,
                    modifiers: self.modifiers,
                });
            }
        }
    }

    pub fn wheel(&mut self, wheel: Wheel, zoom: f32) {
        self.note_modifiers(wheel.modifiers);
        let by = -egui::Vec2::from(wheel.by);
        let (unit, delta) = if wheel.is_in_lines {
            (egui::MouseWheelUnit::Line, by)
        } else {
            (egui::MouseWheelUnit::Point, by / zoom)
        };
        self.events.push(Event::MouseWheel {
            unit,
            delta,
            phase: TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: self.modifiers,
        });
    }

    /// Offers a press to `use_up`, and leaves it to egui if that says no.
    pub fn key(&mut self, key: Key, use_up: impl FnOnce(&KeyPress) -> bool) {
        self.note_modifiers(key.modifiers);
        let Modifiers { shift, command, .. } = key.modifiers;
        let is_character = key.name.chars().count() == 1;
        let symbol = if is_character {
            symbol_of(&key.name, &key.position)
        } else {
            egui::Key::from_name(&key.name)
        };
        // A browser does not say what a key would type without Shift.
        let is_as_printed = is_character && !shift && !key.modifiers.alt && key.name != " ";
        let press = KeyPress {
            position: key.position,
            symbol,
            label: is_as_printed.then(|| key.name.to_uppercase()),
            command,
            shift,
            repeat: key.repeat,
        };
        if key.is_down && use_up(&press) {
            return;
        }
        if let Some(symbol) = symbol {
            self.press(symbol, key.is_down);
        }
    }

    fn press(&mut self, key: egui::Key, pressed: bool) {
        self.events.push(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: self.modifiers,
        });
    }
}

pub fn name_in_css(cursor: egui::CursorIcon) -> &'static str {
    use egui::CursorIcon as Icon;
    match cursor {
        Icon::None => "none",
        Icon::PointingHand => "pointer",
        Icon::Text => "text",
        Icon::Crosshair => "crosshair",
        Icon::Move | Icon::AllScroll => "move",
        Icon::Grab => "grab",
        Icon::Grabbing => "grabbing",
        Icon::NotAllowed | Icon::NoDrop => "not-allowed",
        Icon::ResizeHorizontal | Icon::ResizeColumn => "ew-resize",
        Icon::ResizeVertical | Icon::ResizeRow => "ns-resize",
        _ => "default",
    }
}
