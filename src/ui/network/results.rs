//! Results over the network: the tally, the reasons for an end, and the card for fields that differ.

use egui::{Button, Ui};

use super::card::{show_card, show_leave_button, show_note};
use crate::game::{Ending, Outcome, Reason, Rematch, Score};
use crate::life::Player;
use crate::net::{Finish, Tally};
use crate::play::{Difference, LinkView, Phase, RematchRule, View};
use crate::ui::action::MatchAction;
use crate::ui::playing::{MatchContext, show_score};
use crate::ui::{theme, words};

pub fn show_tally(ui: &mut Ui, context: &MatchContext<'_>, Tally { score, unconfirmed }: Tally) {
    show_score(ui, context, score);
    if unconfirmed == Score::default() {
        return;
    }
    let Score { wins, draws } = unconfirmed;
    let ahead = |player| {
        (
            wins[player],
            format!("{} ahead", words::player(ui.ctx(), &context.view.settings, player)),
        )
    };
    let counts = [ahead(Player::Red), ahead(Player::Blue), (draws, "level".into())];
    let parts: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, how)| format!("{how} in {count}"))
        .collect();
    show_note(ui, &format!("Unconfirmed: {}", parts.join(", ")));
}

/// Says why a match has ended at `moment`, for the reasons that only the network has.
pub fn explain_ending(
    ctx: &egui::Context,
    view: &View,
    link: &LinkView,
    ending: Ending,
    moment: &str,
) -> Option<String> {
    match (ending.reason, &view.phase) {
        _ if link.is_own_field_wrong() => Some("This device's field was wrong.".into()),
        (Reason::Esc, _) => Some(format!("Both agreed to a count at {moment}.")),
        (Reason::Abandonment(absentee), Phase::Over(_)) => {
            let ahead = words::who_was_ahead(ctx, view, Outcome::by_count(view.population));
            let who = if link.halted_by.red && link.halted_by.blue {
                "both".into()
            } else {
                words::player(ctx, &view.settings, absentee.rival())
            };
            Some(format!(
                "{ahead} at {moment}, when {who} stopped waiting. It scores nothing."
            ))
        }
        _ => None,
    }
}

pub fn show_difference(ui: &Ui, context: &mut MatchContext<'_>, link: &LinkView, difference: Difference) {
    let view = context.view;
    show_card(ui, "difference", "The two fields differ", |ui| {
        let moment = view.settings.moment(difference.generation);
        let result = match link.finish {
            Some(Finish::Unconfirmed(outcome)) => {
                let ahead = words::who_was_ahead(ui.ctx(), view, outcome);
                format!("The result is unconfirmed. {ahead}.")
            }
            Some(Finish::Counted(_)) => "The result from the other machine counts.".into(),
            None => String::new(),
        };
        ui.label(format!(
            "At {moment} the machines no longer had the same cells. {result}"
        ));
        ui.label(theme::muted(match difference.is_own_fault {
            _ if link.side.is_none() => "This device's record is kept.",
            None => "The processor is playing the match again, to check this device…",
            Some(false) => "This device's field is right: the processor has played the match again.",
            Some(true) => "This device computed a wrong field. Help has a report to send us.",
        }));
        show_tally(ui, context, link.tally);
        ui.horizontal(|ui| {
            if link.side.is_some() {
                let can_rematch = view.permissions.rematch != RematchRule::NotNow;
                let rematch = ui.add_enabled(can_rematch, Button::new("New match"));
                context.actions.on(rematch, MatchAction::Rematch(Rematch::Afresh));
            }
            show_leave_button(ui, context);
        });
    });
}
