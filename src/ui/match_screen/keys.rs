//! The keys that mean the same in every phase of a match.

use egui::Key;

use crate::game::Rematch;
use crate::net::Proposal;
use crate::play::files::FieldFormat;
use crate::play::{Direction, LinkRequest, Phase, Request, View};
use crate::ui::action::{Action, FileAction, FilePurpose, MatchAction};
use crate::ui::key_press::{KeyPress, Meaning};

/// Gives `None` for a key that does not steer the match.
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
        Key::Enter if matches!(view.phase, Phase::Over(_)) => Meaning::of(sequel(view)),
        Key::Space => Meaning::of(Request::TogglePause),
        Key::Escape => match view.phase {
            Phase::Review { target, .. } if target != view.generation => Meaning::of(Request::CancelSeek),
            Phase::Review { .. } if view.task.is_some() => Meaning::of(Action::ToSettings),
            Phase::Preparing => Meaning::of(Action::ToSettings),
            _ => Meaning::of(MatchAction::Escape),
        },
        _ => return None,
    })
}

/// Gives what Enter asks for after a match. Over the network, it agrees with the rival if they have asked first.
fn sequel(view: &View) -> Action {
    match view
        .link
        .as_ref()
        .map(|link| (link.rivals_proposals.last(), link.can_be_played_on()))
    {
        Some((Some(&Proposal::Rematch(kind)), _)) => MatchAction::Rematch(kind).into(),
        Some((_, true)) => Request::Link(LinkRequest::PlayOn).into(),
        _ => MatchAction::Rematch(Rematch::Afresh).into(),
    }
}
