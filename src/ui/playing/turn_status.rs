//! Below the field of a match in turns: who is still to choose, and what the last choices did.

use egui::{Align, Label, Layout, RichText, Ui};

use super::context::MatchContext;
use crate::game::{Choice, TURN};
use crate::life::{PerPlayer, Player};
use crate::play::{Revealed, View};
use crate::ui::options::Control;
use crate::ui::widgets::{announce, show_prospect_legend, show_row};
use crate::ui::{theme, words};

const LINE_HEIGHT: f32 = 20.0;

pub fn show_turn_status(ui: &mut Ui, context: &MatchContext<'_>) {
    let view = context.view;
    let Some(turn) = view.turn else { return };
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = LINE_HEIGHT;
    // Each line is always there, so that the field holds still.
    let line = |ui: &mut Ui, text: RichText| {
        ui.horizontal(|ui| announce(&ui.add(Label::new(text).truncate())));
    };
    let heading = match turn.has_chosen {
        Some(has_chosen) => drop_prompt(ui, context).unwrap_or_else(|| prompt(ui, view, has_chosen)),
        None if view.is_closing() => "The closing stretch, and then the count".into(),
        None => format!("Playing turn {}", view.settings.turn_at(view.generation)),
    };
    line(ui, theme::strong(heading, 16.0));
    for player in Player::BOTH {
        let text = match turn.revealed {
            Some(revealed) => RichText::new(report(ui, view, revealed, player)).color(theme::colour(player)),
            None if turn.has_chosen.is_some() => theme::muted(introduction(ui, view)[player.index()]),
            None => "".into(),
        };
        line(ui, text.size(theme::by_width(ui.ctx(), theme::BODY, 13.0)));
    }
    if let Some(person) = view.person_behind(Player::Red) {
        show_row(ui, LINE_HEIGHT, Layout::left_to_right(Align::Center), |ui| {
            show_prospect_legend(ui, person, context.preferences.display.shapes);
            if !theme::is_narrow(ui.ctx()) {
                let more = words::for_mouse_or_finger(ui.ctx(), "Point at any, your rival's too.", "");
                let text = format!("Each card is the field after this turn, if the rival passes. {more}");
                ui.label(theme::muted(text).size(theme::SMALL));
            }
        });
    }
}

fn introduction(ui: &Ui, view: &View) -> [&'static str; 2] {
    let (mouse, finger) = if Player::BOTH.into_iter().all(|player| view.is_played_here(player)) {
        (
            "Keys keep a choice secret. It can change until both are made.",
            "Look away while your rival taps a card.",
        )
    } else {
        (
            "Click a card or press its key. Your rival cannot see it.",
            "Tap a card to look, and again to choose it.",
        )
    };
    [
        words::for_mouse_or_finger(ui.ctx(), mouse, finger),
        "Then both choices are played, for six generations.",
    ]
}

/// Asks for a drop, while the person who has the pointer has something saved.
fn drop_prompt(ui: &Ui, context: &MatchContext<'_>) -> Option<String> {
    let (view, click) = (context.view, words::click(ui.ctx()));
    let player = view.dropper().filter(|&player| view.saved(player) > 0)?;
    if !view.is_shared() {
        let is_undecided = view.own_choice().is_none();
        return is_undecided.then(|| format!("{click} open land to drop. Then choose a card."));
    }
    let keep = words::for_mouse_or_finger(
        ui.ctx(),
        context.preferences.keys.label(player, Control::Drop),
        "Keep".into(),
    );
    let name = words::player(ui.ctx(), &view.settings, player);
    Some(format!(
        "{name}: {} open land to drop, or press {keep} to save them.",
        click.to_lowercase()
    ))
}

fn prompt(ui: &Ui, view: &View, has_chosen: PerPlayer<bool>) -> String {
    let name = |player| words::player(ui.ctx(), &view.settings, player);
    let waiting_for: Vec<Player> = Player::BOTH.into_iter().filter(|&player| !has_chosen[player]).collect();
    match waiting_for[..] {
        [player] if view.is_played_here(player) => {
            format!("{} has chosen. {}, choose a card.", name(player.rival()), name(player))
        }
        [player] if let Some(choice) = view.own_choice() => {
            format!(
                "You have chosen {}. Waiting for {}…",
                words::choice(ui.ctx(), &view.settings, choice),
                name(player)
            )
        }
        [_, _] if view.own_side().is_some_and(|side| view.is_played_here(side)) => "Choose a card.".into(),
        [_, _] if view.is_played_here(Player::Red) && view.is_played_here(Player::Blue) => {
            format!("{} and {}, choose a card each.", name(Player::Red), name(Player::Blue))
        }
        [] => "The next turn follows…".into(),
        _ => "Choosing…".into(),
    }
}

fn report(ui: &Ui, view: &View, revealed: Revealed, player: Player) -> String {
    let choice = revealed.choices[player];
    let name = words::choice(ui.ctx(), &view.settings, choice);
    let is_over = view.generation == revealed.generation + TURN;
    let and_dropped = |verb| match revealed.dropped[player] {
        0 => String::new(),
        cells => format!(" and {verb} {}", words::brief(cells)),
    };
    let (who, drops) = (words::player(ui.ctx(), &view.settings, player), and_dropped("drops"));
    let deed = match (choice, is_over) {
        (Choice::Pass, false) if revealed.was_forced[player] && drops.is_empty() => {
            return format!("{who} has nothing ready, and passes.");
        }
        (Choice::Pass, false) => return format!("{who} passes{drops}."),
        (Choice::Fire(_), false) => return format!("{who} fires {name}{drops}."),
        (Choice::Pass, true) => "passed".into(),
        (Choice::Fire(_), true) => format!("fired {name}"),
    };
    let [before, after] = [revealed.before, view.population].map(|cells| words::brief(cells[player]));
    let verdict = choice.slot().and_then(|slot| view.verdicts[player][slot.index()]);
    let effect = verdict
        .map(|verdict| format!(" ({})", words::against_not_firing(ui.ctx(), verdict.advice)))
        .unwrap_or_default();
    if theme::is_narrow(ui.ctx()) {
        return format!("{who}'s {name}: {before} → {after} cells{effect}");
    }
    format!(
        "{who} {deed}{}, and went from {before} to {after} cells{effect}",
        and_dropped("dropped")
    )
}
