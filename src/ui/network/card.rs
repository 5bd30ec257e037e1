//! What the link's cards and remarks have in common.

use std::time::Duration;

use egui::{Align2, Area, Id, ScrollArea, Ui};

use crate::platform::Moment;
use crate::play::{LinkView, View};
use crate::ui::action::Action;
use crate::ui::playing::MatchContext;
use crate::ui::widgets::announce;
use crate::ui::{theme, words};

/// The shortest wait that is mentioned. A shorter one is over before it could be read.
pub const NOTICEABLE: Duration = Duration::from_millis(500);
const CARD_WIDTH: f32 = 440.0;
/// The height of the top bar, and of a card's margins.
const CHROME_HEIGHT: f32 = 130.0;

/// Gives what a sentence calls the other end: "BLUE", a name, or for a spectator "the host".
pub fn other_end(ui: &Ui, view: &View, link: &LinkView) -> String {
    link.side.map_or("the host".into(), |side| {
        words::player(ui.ctx(), &view.settings, side.rival())
    })
}

/// Gives how long the match has been kept waiting, not counting the time that one generation takes anyway.
pub fn delay(view: &View, link: &LinkView, now: Moment) -> Duration {
    let generation = Duration::from_secs(1) / view.speed.rate().unwrap_or(u32::MAX);
    link.waited(now).saturating_sub(generation)
}

pub fn seconds_until(moment: Moment, now: Moment) -> u64 {
    moment.since(now).as_secs_f32().ceil() as u64
}

/// Shows a card in the middle of the window. `kind` tells the cards apart, so that each is measured afresh.
pub fn show_card(ui: &Ui, kind: &str, title: &str, content: impl FnOnce(&mut Ui)) {
    let room = ui.ctx().content_rect().height() - CHROME_HEIGHT;
    Area::new(Id::unique(("link", kind)))
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .show(ui.ctx(), |ui| {
            theme::card(ui.ctx()).show(ui, |ui| {
                ui.set_width(theme::card_width(ui.ctx(), CARD_WIDTH));
                ui.set_max_height(room + 40.0);
                announce(&ui.label(theme::strong(title, theme::LARGE)));
                ScrollArea::vertical()
                    .max_height(room)
                    .auto_shrink([false, true])
                    .show(ui, content);
            });
        });
}

pub fn show_leave_button(ui: &mut Ui, context: &mut MatchContext<'_>) {
    context.actions.on(ui.button("Leave"), Action::ToSettings);
}

pub fn show_note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(theme::note(text)).wrap());
}
