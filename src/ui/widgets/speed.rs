//! The speed, between the two buttons that change it.

use egui::{Label, RichText, Ui};

use super::buttons::{Icon, icon_button};
use crate::game::Speed;
use crate::ui::action::{Action, Actions};
use crate::ui::theme;

/// Shows the speed and its buttons, from right to left. `real_rate` is given where that is not the chosen speed.
pub fn show_speed(
    ui: &mut Ui,
    speed: Speed,
    real_rate: Option<f64>,
    [faster, slower]: [impl Into<Action>; 2],
    actions: &mut Actions,
) {
    actions.on(icon_button(ui, Icon::Plus, "Faster", "+"), faster);
    let chosen = speed.rate().map_or("max".into(), |rate| format!("{rate}/s"));
    let real = |rate: f64| match rate {
        ..9.95 => format!("{rate:.1}/s"),
        ..9950.0 => format!("{rate:.0}/s"),
        _ => format!("{:.0}k/s", rate / 1000.0),
    };
    let (text, hint) = match real_rate {
        Some(rate) if speed == Speed::Unlimited => (RichText::new(real(rate)), "As fast as possible".into()),
        Some(rate) => (
            RichText::new(real(rate)).color(theme::WARNING),
            format!("Set to {chosen}, but this device cannot keep up"),
        ),
        None => (chosen.into(), "Generations a second".to_owned()),
    };
    ui.add_sized([48.0, 28.0], Label::new(text).extend())
        .on_hover_text(hint);
    actions.on(icon_button(ui, Icon::Minus, "Slower", "-"), slower);
}
