//! The end of a match: who won, why, and what to play next. It stands below the field, which stays in sight.

use egui::{Align, Button, Layout, Ui, vec2};

use crate::game::{Ending, Rematch, Score, Start};
use crate::platform::Moment;
use crate::play::{RematchRule, Request, Saving, View};
use crate::ui::action::{Action, Actions, FileAction, FilePurpose, MatchAction};
use crate::ui::files::show_share_menu;
use crate::ui::playing::{Activity, MatchContext, NextSteps, show_ending};
use crate::ui::widgets::{add_for_finger, main_button, problem, show_chart, show_chart_legend, show_row};
use crate::ui::{theme, words};

const BUTTON_COLUMN: f32 = 244.0;
const BUTTON_HEIGHT: f32 = 32.0;

/// The panel below the field of a match that is over.
pub struct ResultPanel {
    /// What the match started from.
    pub start: Start,
    /// The score of this match and the rematches before it.
    pub score: Score,
    /// When the result appeared.
    pub ended_at: Option<Moment>,
}

impl ResultPanel {
    pub fn show(&self, ui: &mut Ui, context: &mut MatchContext<'_>, activity: &dyn Activity, ending: Ending) {
        let view = context.view;
        if let Saving::Failing(cause) = &view.saving {
            ui.horizontal(|ui| {
                context.actions.on(
                    ui.button("Save elsewhere…"),
                    FileAction::Choose(FilePurpose::SaveReplay),
                );
                problem(ui, &format!("this match is not saved yet: {cause}"));
            });
        }
        if theme::is_narrow(ui.ctx()) {
            ui.vertical(|ui| self.show_story(ui, context, activity, ending));
            ui.vertical_centered(|ui| self.show_next_steps(ui, context, activity, ending));
            return;
        }
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - BUTTON_COLUMN - 16.0);
                self.show_story(ui, context, activity, ending);
            });
            ui.add_space(8.0);
            ui.allocate_ui_with_layout(vec2(BUTTON_COLUMN, 0.0), Layout::top_down(Align::Center), |ui| {
                self.show_next_steps(ui, context, activity, ending)
            });
        });
    }

    fn show_story(&self, ui: &mut Ui, context: &mut MatchContext<'_>, activity: &dyn Activity, ending: Ending) {
        let view = context.view;
        ui.spacing_mut().item_spacing.y = 3.0;
        show_ending(ui, view, activity, ending, theme::TITLE);
        self.show_turning_point(ui, view, context.actions);
        ui.spacing_mut().interact_size.y = 14.0;
        show_chart(ui, view, 76.0);
        ui.horizontal(|ui| show_chart_legend(ui, view));
    }

    fn show_turning_point(&self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        if !view.permissions.is_contest {
            return;
        }
        let Some(point) = view.turning_point else { return };
        ui.horizontal_wrapped(|ui| {
            ui.label(words::turning_point(ui.ctx(), &view.settings, point));
            if ui
                .button("Show me")
                .on_hover_text("Opens the review just before it")
                .clicked()
            {
                // In turns the review opens where the choice was made.
                let lead_in = if view.settings.in_turns {
                    0
                } else {
                    view.settings.rate().unwrap_or(0).max(3)
                };
                actions.add(Request::Review);
                actions.add(Request::Seek(point.generation().saturating_sub(lead_in)));
            }
        });
    }

    fn show_next_steps(&self, ui: &mut Ui, context: &mut MatchContext<'_>, activity: &dyn Activity, ending: Ending) {
        let view = context.view;
        ui.spacing_mut().button_padding.x = 4.0;
        ui.add_space(8.0);
        if let Some(steps) = ending
            .outcome
            .and_then(|outcome| activity.next_steps(outcome, context.record))
        {
            return self.show_own_steps(ui, context.actions, steps, activity.exit());
        }
        if view.permissions.is_contest {
            activity.show_score(ui, context, self.score);
            ui.add_space(4.0);
        }
        let can_rematch = view.permissions.rematch != RematchRule::NotNow;
        ui.add_enabled_ui(can_rematch, |ui| {
            self.show_main_buttons(ui, context.actions, activity.play_on(view));
            self.show_rematch_buttons(ui, context.actions);
            show_reinforced_rematch(ui, view, activity, context.actions);
        });
        let (label, to_settings) = activity.other_settings(view);
        self.show_last_row(ui, context.actions, label, to_settings);
    }

    fn show_own_steps(&self, ui: &mut Ui, actions: &mut Actions, steps: NextSteps, exit: Action) {
        ui.label(theme::strong(steps.heading, 13.0));
        ui.add_space(4.0);
        actions.on(
            main_button(ui, &steps.main_label, vec2(ui.available_width(), 44.0)),
            steps.main_action,
        );
        show_row(ui, BUTTON_HEIGHT, Layout::top_down(Align::Center), |ui| {
            ui.label(theme::muted(steps.remark).size(theme::SMALL));
        });
        self.show_last_row(ui, actions, steps.exit_label, exit);
    }

    fn show_last_row(&self, ui: &mut Ui, actions: &mut Actions, exit: &str, leave: Action) {
        ui.horizontal(|ui| {
            let third = [(ui.available_width() - 16.0) / 3.0, BUTTON_HEIGHT];
            actions.on(add_for_finger(ui, third, Button::new("Review")), Request::Review);
            show_share_menu(&add_for_finger(ui, third, Button::new("Share")), actions);
            actions.on(add_for_finger(ui, third, Button::new(exit)), leave);
        });
    }

    fn show_main_buttons(&self, ui: &mut Ui, actions: &mut Actions, play_on: Option<Action>) {
        ui.horizontal(|ui| {
            let mut size = vec2(ui.available_width(), 44.0);
            let rematch = if let Some(play_on) = play_on {
                size.x = (size.x - 8.0) / 2.0;
                actions.on(main_button(ui, "PLAY ON", size), play_on);
                add_for_finger(ui, size, Button::new("REMATCH"))
            } else {
                main_button(ui, "REMATCH", size)
            };
            actions.on(rematch, MatchAction::Rematch(Rematch::Afresh));
        });
    }

    fn show_rematch_buttons(&self, ui: &mut Ui, actions: &mut Actions) {
        let half = [(ui.available_width() - 8.0) / 2.0, BUTTON_HEIGHT];
        ui.horizontal(|ui| {
            // A field from a file is the same opening in any rematch.
            let mut size = [ui.available_width(), BUTTON_HEIGHT];
            if self.start == Start::Placement {
                size = half;
                let same = add_for_finger(ui, size, Button::new("Same opening"))
                    .on_hover_text("A rematch from the same cells");
                actions.on(same, MatchAction::Rematch(Rematch::SameOpening));
            }
            let swap = add_for_finger(ui, size, Button::new("Swap colours"))
                .on_hover_text("A rematch in which each has the other's opening");
            actions.on(swap, MatchAction::Rematch(Rematch::ColoursSwapped));
        });
    }
}

/// Offers a rematch with reinforcements, after a match that had none.
fn show_reinforced_rematch(ui: &mut Ui, view: &View, activity: &dyn Activity, actions: &mut Actions) {
    let is_new = view.settings.reinforcements.is_none() && view.permissions.is_contest;
    let rematch = activity.rematch_with(view, view.settings.clone().with_reinforcements(true));
    if let Some(rematch) = rematch.filter(|_| is_new) {
        let button = add_for_finger(
            ui,
            [ui.available_width(), BUTTON_HEIGHT],
            Button::new("Rematch with reinforcements"),
        );
        actions.on(
            button.on_hover_text("Both earn cells as they play, and drop them where they like"),
            rematch,
        );
    }
}
