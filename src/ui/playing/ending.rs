//! Saying who has won a match and why, on its result and in its review.

use egui::{Color32, Label, Ui};

use super::activity::Activity;
use crate::game::{Ending, Outcome, Reason};
use crate::platform::text::with_commas;
use crate::play::{Phase, View};
use crate::ui::widgets::announce;
use crate::ui::{theme, words};

/// Gives the words for who has won, and the colour in which to say them.
pub fn headline(ctx: &egui::Context, view: &View, activity: &dyn Activity, ending: Ending) -> (String, Color32) {
    match activity.outcome(view, ending) {
        _ if !view.permissions.is_contest => ("Stopped".into(), theme::TEXT),
        Some(Outcome::Win(player)) => (
            format!("{} wins", words::player(ctx, &view.settings, player)),
            theme::colour(player),
        ),
        Some(Outcome::Draw) => ("A draw".into(), theme::TEXT),
        None => ("Unconfirmed".into(), theme::TEXT),
    }
}

fn explanation(ctx: &egui::Context, view: &View, activity: &dyn Activity, ending: Ending) -> String {
    let ended = words::for_mouse_or_finger(ctx, "Ended with Esc", "Ended from the menu");
    let generation = match view.phase {
        Phase::Review { length, .. } => length,
        _ => view.generation,
    };
    let moment = view.settings.moment(generation);
    let name = |player| words::player(ctx, &view.settings, player);
    if let Some(own_words) = activity.explain(ctx, view, ending, &moment) {
        return own_words;
    }
    match (ending.reason, ending.outcome) {
        (Reason::Extinction, Some(Outcome::Win(winner))) => format!("{} died out at {moment}.", name(winner.rival())),
        (Reason::Extinction, _) => format!("Both died out at {moment}."),
        (Reason::Esc, _) if matches!(view.phase, Phase::Review { .. }) => format!("Stopped and counted at {moment}."),
        (Reason::Esc, _) if view.permissions.is_contest && !view.scores(ending) => {
            format!("{ended} at {moment}. Against the computer, that scores nothing.")
        }
        (Reason::Esc, _) => format!("{ended} at {moment}."),
        (Reason::Resignation(loser), _) => format!("{} resigned at {moment}.", name(loser)),
        // If both stopped waiting, the record names only one.
        (Reason::Abandonment(_), _) => format!("It was broken off at {moment}, and scores nothing."),
        (Reason::Limit, _) if view.settings.in_turns => format!("The count after {moment}."),
        (Reason::Limit, _) if view.settings.rate().is_some() => format!("Time ran out at {moment}."),
        (Reason::Limit, _) => format!("The limit of {} generations was reached.", with_commas(generation)),
    }
}

/// Shows the headline in a font of this size, with the reason beside it.
pub fn show_ending(ui: &mut Ui, view: &View, activity: &dyn Activity, ending: Ending, size: f32) {
    ui.horizontal(|ui| {
        let (text, colour) = headline(ui.ctx(), view, activity, ending);
        announce(&ui.label(theme::strong(text, size).color(colour)));
        ui.add_space(6.0);
        announce(&ui.add(Label::new(theme::muted(explanation(ui.ctx(), view, activity, ending))).wrap()));
    });
}
