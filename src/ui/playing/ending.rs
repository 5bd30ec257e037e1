//! Saying who has won a match and why, on its result and in its review.

use egui::{Color32, Label, Ui};

use crate::game::{Ending, Outcome, Reason};
use crate::net::Finish;
use crate::platform::text::with_commas;
use crate::play::{LinkView, Phase, View};
use crate::ui::{theme, words};

/// Who has won, and in which colour to say so.
pub fn headline(ctx: &egui::Context, ending: Ending, view: &View) -> (String, Color32) {
    let outcome = match view.link.as_ref().and_then(|link| link.finish) {
        Some(Finish::Counted(outcome)) => ending.outcome.and(Some(outcome)),
        Some(Finish::Unconfirmed(_)) => None,
        None => ending.outcome,
    };
    match outcome {
        _ if !view.permissions.is_contest => ("Stopped".into(), theme::TEXT),
        Some(Outcome::Win(player)) => (
            format!("{} wins", words::player(ctx, view, player)),
            theme::colour(player),
        ),
        Some(Outcome::Draw) => ("A draw".into(), theme::TEXT),
        None => ("Unconfirmed".into(), theme::TEXT),
    }
}

fn explanation(ctx: &egui::Context, ending: Ending, view: &View) -> String {
    let ended = words::for_mouse_or_finger(ctx, "Ended with Esc", "Ended from the menu");
    let generation = match view.phase {
        Phase::Review { length, .. } => length,
        _ => view.generation,
    };
    let moment = view.settings.moment(generation);
    let name = |player| words::player(ctx, view, player);
    match (ending.reason, ending.outcome) {
        _ if view.link.as_ref().is_some_and(LinkView::is_own_field_wrong) => "This device's field was wrong.".into(),
        (Reason::Extinction, Some(Outcome::Win(winner))) => format!("{} died out at {moment}.", name(winner.rival())),
        (Reason::Extinction, _) => format!("Both died out at {moment}."),
        (Reason::Esc, _) if view.link.is_some() => format!("Both agreed to a count at {moment}."),
        (Reason::Esc, _) if matches!(view.phase, Phase::Review { .. }) => format!("Stopped and counted at {moment}."),
        (Reason::Esc, _) if view.permissions.is_contest && !view.scores(ending) => {
            format!("{ended} at {moment}. Against the computer, that scores nothing.")
        }
        (Reason::Esc, _) => format!("{ended} at {moment}."),
        (Reason::Resignation(loser), _) => format!("{} resigned at {moment}.", name(loser)),
        (Reason::Abandonment(absentee), _) => match (&view.link, &view.phase) {
            (Some(link), Phase::Over(_)) => {
                let ahead = words::who_was_ahead(ctx, view, Outcome::by_count(view.population));
                let who = if link.halted_by.red && link.halted_by.blue {
                    "both".into()
                } else {
                    name(absentee.rival())
                };
                format!("{ahead} at {moment}, when {who} stopped waiting. It scores nothing.")
            }
            // If both stopped waiting, the record names only one.
            _ => format!("It was broken off at {moment}, and scores nothing."),
        },
        (Reason::Limit, _) if view.settings.in_turns => format!("The count after {moment}."),
        (Reason::Limit, _) if view.settings.rate().is_some() => format!("Time ran out at {moment}."),
        (Reason::Limit, _) => format!("The limit of {} generations was reached.", with_commas(generation)),
    }
}

/// Shows the headline in a font of this size, with the reason beside it.
pub fn show_ending(ui: &mut Ui, view: &View, ending: Ending, size: f32) {
    ui.horizontal(|ui| {
        let (text, colour) = headline(ui.ctx(), ending, view);
        ui.label(theme::strong(text, size).color(colour));
        ui.add_space(6.0);
        ui.add(Label::new(theme::muted(explanation(ui.ctx(), ending, view))).wrap());
    });
}
