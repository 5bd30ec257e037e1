//! The keys that mean the same in every phase of a match.

use egui::Key;

use crate::game::Rematch;
use crate::play::files::FieldFormat;
use crate::play::{Direction, Phase, Request, View};
use crate::ui::action::{Action, FileAction, FilePurpose, MatchAction};
use crate::ui::key_press::{KeyPress, Meaning};

/// Gives the meaning of a key that steers the match, or `None` for any other.
pub fn match_key(key: &KeyPress, view: &View) -> Option<Meaning> {
    Some(match key.symbol? {
        Key::S if key.command && !key.repeat => {
            Meaning::of(FileAction::Choose(FilePurpose::SaveField(FieldFormat::Rle)))
        }
        _ if key.command => Meaning::ForEgui,
        Key::Period => key.repeating(Request::Step(Direction::Forward)),
        Key::Comma => key.repeating(Request::Step(Direction::Back)),
        Key::Plus | Key::Equals => key.repeating(Request::Faster),
        Key::Minus => key.repeating(Request::Slower),
        Key::Enter | Key::Space | Key::Escape if key.repeat => Meaning::Done,
        Key::Enter if matches!(view.phase, Phase::Over(_)) => Meaning::of(MatchAction::Rematch(Rematch::Afresh)),
        Key::Space => Meaning::of(Request::TogglePause),
        Key::Escape => match view.phase {
            Phase::Review { target, .. } if target != view.generation => Meaning::of(Request::CancelSeek),
            Phase::Review { .. } if view.long_work.is_some() => Meaning::of(Action::ToSettings),
            Phase::Preparing => Meaning::of(Action::ToSettings),
            _ => Meaning::of(MatchAction::Escape),
        },
        _ => return None,
    })
}
