//! The link's part of the top bar: its way and its round trip, and things to say.

use egui::{Label, RichText, Ui};

use super::card::{NOTICEABLE, delay};
use crate::net::{Remark, Route};
use crate::play::{LinkRequest, LinkState, LinkView};
use crate::ui::action::Action;
use crate::ui::playing::MatchContext;
use crate::ui::theme;
use crate::ui::widgets::show_popup;

/// Shows the Say menu and the state of the link, from right to left.
pub fn show_link_in_bar(ui: &mut Ui, context: &mut MatchContext<'_>, link: &LinkView) {
    if link.side.is_some() && link.number > 0 {
        let say = ui.add_enabled(link.state == LinkState::Together, egui::Button::new("Say"));
        show_popup(&say, |ui| show_remarks(ui, context));
    }
    let is_narrow = theme::is_narrow(ui.ctx());
    let is_waiting = context.view.phase.is_live() && delay(context.view, link, context.now) >= NOTICEABLE;
    let text = if is_waiting {
        RichText::new("Waiting").color(theme::WARNING)
    } else {
        theme::muted(describe(link, is_narrow))
    };
    let width = if is_narrow { 56.0 } else { 120.0 };
    let label = ui.add_sized([width, 28.0], Label::new(text.size(theme::SMALL)).extend());
    if link.delay > 0 {
        label.on_hover_text(format!(
            "Generations by which both players' presses are delayed: {}",
            link.delay
        ));
    }
}

fn describe(link: &LinkView, is_narrow: bool) -> String {
    let Some(time) = link.round_trip.filter(|_| link.state == LinkState::Together) else {
        return if link.number == 0 { "No guest yet" } else { "No link" }.into();
    };
    let way = match link.route {
        Some(Route::Direct) => "Direct",
        Some(Route::Relayed) => "Relayed",
        None if is_narrow => "Link",
        None => "Round trip",
    };
    let first = format!("{way}{}{} ms", if is_narrow { '\n' } else { ' ' }, time.as_millis());
    match link.spectators {
        _ if is_narrow => first,
        _ if link.side.is_none() => format!("{first}\nYou are watching"),
        0 => first,
        spectators => format!("{first}\n{spectators} watching"),
    }
}

fn show_remarks(ui: &mut Ui, context: &mut MatchContext<'_>) {
    ui.set_min_width(170.0);
    ui.spacing_mut().button_padding.x = 8.0;
    for remark in Remark::ALL {
        context.actions.on(ui.button(remark.text()), LinkRequest::Say(remark));
    }
    ui.separator();
    let mut is_muted = context.preferences.network.muted;
    if ui.checkbox(&mut is_muted, "Mute my rival").changed() {
        context.actions.add(Action::Mute(is_muted));
    }
}
