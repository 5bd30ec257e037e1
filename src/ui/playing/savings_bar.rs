//! What a player has saved of their reinforcements, and when more comes.

use egui::{Color32, Response, Ui, Vec2};

use super::context::MatchContext;
use crate::game::Act;
use crate::life::Player;
use crate::ui::action::Action;
use crate::ui::options::Control;
use crate::ui::surroundings::Surroundings;
use crate::ui::widgets::{Gauge, is_fired};
use crate::ui::{theme, words};

/// Gives a player's bar, without its key. It is full at the most that can be saved, and the next income grows on it.
pub(super) fn savings_of(context: &MatchContext<'_>, player: Player) -> Gauge {
    let (view, own) = (context.view, theme::colour(player));
    let (settings, saved) = (&view.settings, view.saved(player));
    let coming = settings.income().min(settings.starting_cells - saved);
    let wait = settings.next_income(view.generation).map(|at| at - view.generation);
    let (state, earned) = match wait.zip(settings.reinforcements) {
        None => ("no more to come".into(), 0.0),
        Some(_) if coming == 0 => ("full".into(), 0.0),
        Some((wait, period)) => (
            format!("+{} in {}", words::brief(coming), words::span(settings, wait)),
            coming as f32 * (1.0 - wait as f32 / period as f32).max(0.0),
        ),
    };
    let has_pointer = view.is_shared() && view.dropper() == Some(player);
    let ink = if saved > 0 { theme::TEXT } else { theme::MUTED };
    let share = |cells: f32| cells / settings.starting_cells as f32;
    let gauge = Gauge {
        player,
        name: match has_pointer {
            true if settings.in_turns => (format!("Keep {}", words::brief(saved)), ink),
            _ => (format!("Drop {}", words::brief(saved)), ink),
        },
        key: None,
        is_ready: saved > 0,
        fills: vec![
            (share(saved as f32 + earned), theme::CONTROL),
            (share(saved as f32), own.gamma_multiply(0.5)),
        ],
        outline: if has_pointer {
            theme::ACCENT
        } else {
            Color32::TRANSPARENT
        },
        state: (state, ink),
        effect: None,
        alert: None,
        shake: None,
    };
    let refusal = context.bars.refusal(player, Control::Drop, context.now);
    let gauge = gauge.refusing(refusal, context.preferences.display.reduce_flashing);
    match context.last_call() {
        _ if view.is_closing() => gauge.closed(),
        Some(time) if saved > 0 => gauge.closing_in(&time),
        _ => gauge,
    }
}

/// Answers a click or a touch on a player's bar.
pub(super) fn take_touch(response: &Response, context: &mut MatchContext<'_>, player: Player) {
    let view = context.view;
    if !is_fired(response) || !view.is_played_here(player) {
        return;
    }
    if view.is_shared() {
        return context.actions.add(view.input(player, Act::TogglePointer));
    }
    let advice = format!("{} the field where the cells should land", words::click(&response.ctx));
    context.actions.add(Action::Notice(advice));
}

pub fn show_savings(ui: &mut Ui, context: &mut MatchContext<'_>, player: Player, size: Vec2) {
    let has_key = context.view.is_played_here(player) && !Surroundings::of(ui.ctx()).is_touch;
    let gauge = Gauge {
        key: has_key.then(|| context.preferences.keys.label(player, Control::Drop)),
        ..savings_of(context, player)
    };
    take_touch(&gauge.show(ui, size), context, player);
}
