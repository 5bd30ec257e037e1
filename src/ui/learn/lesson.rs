//! A lesson: its words above the field, and below it the few controls that it needs.

use egui::{Align, Button, Layout, RichText, Stroke, Ui, vec2};

use crate::game::Act;
use crate::learn::{Achievement, LessonId, Mastery};
use crate::life::Player;
use crate::play::{PlacingView, Request, View};
use crate::ui::action::{Action, Actions, LearnAction, LearnPage};
use crate::ui::playing::{Activity, MatchContext, show_bars_of, show_savings, show_turn_cards};
use crate::ui::surroundings::Surroundings;
use crate::ui::theme;
use crate::ui::widgets::{
    RowEnd, Viewport, announce, main_button, main_button_if, show_bottom_panel, show_prospect_legend, show_tall_panel,
    show_task_panel, show_two_parts,
};

/// The height of a lesson's words. It is two lines, so that the field holds still when they change.
const WORDS_HEIGHT: f32 = 38.0;
const MAIN_BUTTON: egui::Vec2 = vec2(190.0, 40.0);

/// What a lesson adds to the match screen.
pub struct LessonActivity(pub LessonId);

impl Activity for LessonActivity {
    fn show_panels(&mut self, ui: &mut Ui, context: &mut MatchContext<'_>) -> bool {
        show_task_panel(ui, |ui| show_lesson_words(ui, context, self.0));
        if context.view.coached.red && !context.view.settings.in_turns {
            show_tall_panel(ui, "lesson", |ui| show_lesson_panel(ui, context, self.0));
        } else {
            show_bottom_panel(ui, "lesson", |ui| show_lesson_panel(ui, context, self.0));
        }
        if context.view.turn.is_some() {
            show_turn_cards(ui, context);
        }
        true
    }

    fn draw_on_field(&self, ui: &Ui, viewport: Viewport) {
        if let Some(square) = self.0.lesson().marked_cell().map(|cell| viewport.cell_rect(cell)) {
            let stroke = Stroke::new(2.0, theme::ACCENT);
            ui.painter_at(viewport.rect)
                .circle_stroke(square.center(), 0.62 * square.width(), stroke);
        }
    }

    fn sequel(&self, view: &View) -> Option<Action> {
        Some(LearnAction::after_mastery(self.0, view.mastery?).into())
    }

    fn exit(&self) -> Action {
        LearnAction::Open(LearnPage::Lessons).into()
    }

    fn achievement(&self, view: &View) -> Option<Achievement> {
        (view.mastery == Some(Mastery::Passed)).then_some(Achievement::Lesson(self.0))
    }
}

/// Puts RED's key in the place of each power-up's name in braces. A finger presses its bar instead.
fn with_keys(ui: &Ui, text: &str, context: &MatchContext<'_>) -> String {
    let power_ups = &context.view.settings.power_ups;
    let for_finger = text
        .replace("Click", "Tap")
        .replace("click", "tap")
        .replace("Point at", "Tap");
    let mut text = crate::ui::words::for_mouse_or_finger(ui.ctx(), text.to_owned(), for_finger);
    for slot in power_ups.slots() {
        let name = &power_ups[slot].name;
        let gap = format!("{{{name}}}");
        text = if Surroundings::of(ui.ctx()).is_touch {
            text.replace(&format!(" ({gap})"), "")
                .replace(&gap, &format!("the {name} bar"))
        } else {
            text.replace(&gap, &context.preferences.keys.label(Player::Red, slot))
        };
    }
    text
}

fn show_lesson_words(ui: &mut Ui, context: &mut MatchContext<'_>, id: LessonId) {
    let (view, lesson, actions) = (context.view, id.lesson(), &mut *context.actions);
    show_two_parts(ui, theme::control_height(ui.ctx()), |ui, part| match part {
        RowEnd::Start => {
            ui.label(theme::muted(format!("Lesson {} of {}", id.number(), LessonId::COUNT)));
            ui.label(theme::strong(lesson.title, 16.0));
        }
        RowEnd::End => {
            actions.on(ui.button("All lessons"), LearnAction::Open(LearnPage::Lessons));
            actions.on(ui.button("Skip"), LearnAction::after_lesson(id));
            actions.on(ui.button("Retry"), LearnAction::Lesson(id));
        }
    });
    let (text, ink) = match view.mastery {
        None => (lesson.task, theme::TEXT),
        Some(Mastery::Passed) => (lesson.success, theme::GOOD),
        Some(Mastery::Failed) => (lesson.failure, theme::WARNING),
    };
    ui.vertical(|ui| {
        ui.set_min_height(WORDS_HEIGHT * if theme::is_narrow(ui.ctx()) { 2.0 } else { 1.0 });
        announce(&ui.label(RichText::new(with_keys(ui, text, context)).size(15.0).color(ink)));
    });
}

fn show_lesson_panel(ui: &mut Ui, context: &mut MatchContext<'_>, id: LessonId) {
    let view = context.view;
    if id.lesson().is_dropping() {
        show_savings(
            ui,
            context,
            Player::Red,
            vec2(ui.available_width(), theme::for_finger(ui.ctx(), MAIN_BUTTON.y)),
        );
    } else if !id.lesson().is_placing() && !view.settings.in_turns {
        show_bars_of(ui, context, Player::Red);
    }
    ui.horizontal(|ui| {
        ui.set_min_height(theme::for_finger(ui.ctx(), MAIN_BUTTON.y));
        if let Some(placing) = view.placing() {
            show_lesson_opening(ui, placing, context.actions);
        } else if let Some(mastery) = view.mastery {
            let (verdict, ink, next) = match mastery {
                Mastery::Passed if id.next().is_none() => ("You know the game", theme::GOOD, "TO THE LADDER"),
                Mastery::Passed => ("Well done", theme::GOOD, "NEXT LESSON"),
                Mastery::Failed => ("Not yet", theme::WARNING, "TRY AGAIN"),
            };
            ui.label(theme::strong(verdict, if theme::is_narrow(ui.ctx()) { 16.0 } else { 26.0 }).color(ink));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let button = main_button(ui, next, MAIN_BUTTON);
                context.actions.on(button, LearnAction::after_mastery(id, mastery));
            });
        } else if view.settings.in_turns {
            show_prospect_legend(ui, Player::Red, context.preferences.display.shapes);
        }
    });
}

fn show_lesson_opening(ui: &mut Ui, placing: &PlacingView, actions: &mut Actions) {
    if placing.placement.is_some() {
        actions.on(ui.add_enabled(placing.can_undo, Button::new("Undo")), Act::Undo);
        actions.on(ui.add(Button::new("Peek").selected(placing.peeking)), Request::Peek);
        if !theme::is_narrow(ui.ctx()) {
            ui.label(theme::muted("Next generation: × dies, • is born."));
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let play = main_button_if(ui, "PLAY", MAIN_BUTTON, placing.mover.is_none());
        actions.on(play, Act::Play);
    });
}
