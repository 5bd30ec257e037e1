//! The sandbox's keys.

use egui::Key;

use super::hand::Hand;
use super::toolbar::{COLOUR_KEYS, TOOL_KEYS};
use crate::play::files::FieldFormat;
use crate::play::sandbox::Command;
use crate::ui::action::{DrawingAction, FileAction, FilePurpose, SandboxQuestion};
use crate::ui::key_press::{KeyPress, Meaning};
use crate::ui::options::Keymap;
use crate::ui::widgets::transform_of_key;

/// Gives the meaning of a key in the sandbox, or `None` if it has no special one.
pub fn sandbox_key(key: &KeyPress, keys: &Keymap, hand: &mut Hand) -> Option<Meaning> {
    let repeating = |command| {
        Meaning::of(if key.repeat {
            DrawingAction::SendAgain(command)
        } else {
            DrawingAction::Send(command)
        })
    };
    if hand.shows_power_ups
        && !key.command
        && let Some((player, control)) = keys.find(&key.position)
        && let Some(slot) = control.slot()
    {
        return Some(key.once(Command::Press(player, slot)));
    }
    Some(match (key.symbol?, key.command) {
        (Key::Z, true) => repeating(if key.shift { Command::Redo } else { Command::Undo }),
        (Key::Y, true) => repeating(Command::Redo),
        (Key::A, true) => key.once(DrawingAction::SelectAll),
        (Key::X, true) => key.once(DrawingAction::Cut),
        (Key::S, true) => key.once(FileAction::Choose(FilePurpose::SaveField(FieldFormat::Rle))),
        (_, true) => Meaning::ForEgui,
        (Key::Space | Key::Enter, _) => key.once(Command::ToggleRun),
        (Key::Period, _) => repeating(Command::Step),
        (Key::Comma, _) => repeating(Command::StepBack),
        (Key::Plus | Key::Equals, _) => repeating(Command::Faster),
        (Key::Minus, _) => repeating(Command::Slower),
        (Key::Home, _) => key.once(Command::ReturnToStart),
        (Key::F, _) => key.once(DrawingAction::Fit),
        (Key::Delete | Key::Backspace, _) => key.once(DrawingAction::Clear),
        (Key::G, _) => key.once(SandboxQuestion::Generation),
        (Key::Escape, _) => key.once(DrawingAction::Escape),
        (symbol, _) => {
            return transform_of_key(symbol)
                .map(|transform| key.once(DrawingAction::Transform(transform)))
                .or_else(|| tool_key(key, hand));
        }
    })
}

/// Takes a key that chooses a tool or a colour. The digits go by position, since some layouts type them only with Shift.
fn tool_key(key: &KeyPress, hand: &mut Hand) -> Option<Meaning> {
    let digit = Key::from_name(key.position.strip_prefix("Digit")?)?;
    match COLOUR_KEYS.into_iter().find(|&(_, key)| key == digit) {
        Some((colour, _)) => hand.take_colour(colour),
        None => hand.take_tool(TOOL_KEYS.into_iter().find(|&(_, key)| key == digit)?.0),
    }
    Some(Meaning::Done)
}
