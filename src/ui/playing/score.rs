//! The score between two players.

use egui::{Label, Ui};

use super::context::MatchContext;
use crate::game::Score;
use crate::ui::{theme, words};

/// Shows the score of a series and, of two people who have played before it, that of all their matches.
pub fn show_score(ui: &mut Ui, context: &MatchContext<'_>, score: Score) {
    let settings = &context.view.settings;
    let text_of = |ui: &Ui, heading, score| format!("{heading}: {}", words::score(ui.ctx(), settings, score));
    ui.add(Label::new(theme::strong(text_of(ui, "Score", score), 13.0)).wrap());
    if let Some(all) = context
        .record
        .rivalry(settings)
        .filter(|&all| all != score && all != Score::default())
    {
        ui.add(Label::new(theme::note(text_of(ui, "In all", all))).wrap());
    }
}
