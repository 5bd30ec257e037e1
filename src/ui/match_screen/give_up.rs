//! What is asked where a match cannot simply be ended or left.

use egui::{Button, Ui};

use super::screen::MatchScreen;
use crate::game::Act;
use crate::play::Phase;
use crate::ui::action::{Action, Actions};
use crate::ui::playing::WayOut;
use crate::ui::theme;
use crate::ui::widgets::add_for_finger;

fn show_choice(ui: &mut Ui, label: &str, effect: &str, action: Option<Action>, actions: &mut Actions) {
    show_way(
        ui,
        label,
        effect,
        [Action::CloseDialog].into_iter().chain(action),
        actions,
    );
}

fn show_way(ui: &mut Ui, label: &str, effect: &str, steps: impl IntoIterator<Item = Action>, actions: &mut Actions) {
    ui.horizontal(|ui| {
        if add_for_finger(ui, [130.0, 32.0], Button::new(label)).clicked() {
            actions.0.extend(steps);
        }
        ui.add(egui::Label::new(theme::muted(effect)).wrap());
    });
}

/// Asks how to end the match on a screen.
pub fn show_give_up(ui: &mut Ui, MatchScreen { live, activity, .. }: &MatchScreen, actions: &mut Actions) {
    show_choice(ui, "Resign", "Your rival wins.", Some(Act::Resign.into()), actions);
    for WayOut { label, effect, action } in activity.ways_out(&live.view, live.session.now()) {
        show_choice(ui, label, effect, Some(action), actions);
    }
    let effect = if live.view.permissions.runs_behind_dialogs {
        "The match has not stopped."
    } else {
        ""
    };
    show_choice(ui, "Play on", effect, None, actions);
}

/// Asks whether to leave a rival. `leave` is what does that, while the question is still open.
pub fn show_leave(ui: &mut Ui, phase: &Phase, leave: Action, actions: &mut Actions) {
    let effect = match phase {
        Phase::Preparing | Phase::Placing(_) => "Nothing is scored, and you can resume it.",
        Phase::Countdown { .. } | Phase::Playing { .. } => {
            "Your rival waits a minute for you to resume. Then the result is unconfirmed."
        }
        Phase::Over(_) | Phase::Review { .. } => "The game ends for both. Another match would need a new invite.",
    };
    show_way(ui, "Leave now", effect, [leave], actions);
}
