//! The lessons, the ladder and the puzzles, with the player's record in each.

use egui::{Align, Button, Frame, Layout, Margin, RichText, Ui, vec2};

use super::calendar::show_calendar;
use crate::game::{Level, Seat};
use crate::learn::{Attempt, Grade, LessonId, Progress, PuzzleId, Work};
use crate::opponent::Skill;
use crate::ui::action::{Actions, LearnAction, LearnPage};
use crate::ui::theme;
use crate::ui::widgets::{choose, has_entered, main_button};

const BUTTON_WIDTH: f32 = 80.0;
/// The height of every page. It never changes, so that the tabs stay under the pointer.
const PAGE_HEIGHT: f32 = 426.0;

pub fn show_learn_pages(
    ui: &mut Ui,
    page: &mut LearnPage,
    record: &Progress,
    today: jiff::Timestamp,
    actions: &mut Actions,
) {
    let pages = [
        (LearnPage::Lessons, "Lessons"),
        (LearnPage::Ladder, "Ladder"),
        (LearnPage::Puzzles, "Puzzles"),
    ];
    choose(ui, "Page", &pages, page);
    ui.vertical(|ui| {
        ui.set_min_height(PAGE_HEIGHT);
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add_space(4.0);
        match page {
            LearnPage::Lessons => show_lessons(ui, record, actions),
            LearnPage::Ladder => show_ladder(ui, record, actions),
            LearnPage::Puzzles => show_puzzles(ui, record, today, actions),
        }
    });
}

/// Shows one row of a list. The right end is laid out first, from right to left.
fn entry(ui: &mut Ui, padding: i8, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    Frame::new()
        .fill(theme::PANEL)
        .corner_radius(8)
        .inner_margin(Margin::symmetric(10, padding))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                left(ui);
                ui.with_layout(Layout::right_to_left(Align::Center), right);
            });
        });
}

fn name(ui: &mut Ui, text: RichText, width: f32) {
    let size = vec2(width, theme::control_height(ui.ctx()));
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        ui.label(text);
    });
}

/// Shows the button that starts an entry. The one that the page suggests stands out, and Enter presses it.
fn start_button(ui: &mut Ui, text: &str, what: &str, is_suggested: bool) -> bool {
    let size = vec2(BUTTON_WIDTH, theme::control_height(ui.ctx()));
    let button = if is_suggested {
        main_button(ui, text, size)
    } else {
        ui.add_sized(size, Button::new(text))
    };
    button.accessible_name(format!("{text}: {what}")).clicked() || (is_suggested && has_entered(ui))
}

fn achieved(ui: &mut Ui, text: &str) {
    ui.label(theme::note(text).color(theme::GOOD));
}

fn show_lessons(ui: &mut Ui, record: &Progress, actions: &mut Actions) {
    ui.label(theme::muted(
        "Each takes under a minute, on the real field with the real controls.",
    ));
    ui.add_space(4.0);
    let suggested = LessonId::all().find(|&id| !record.has_passed(id));
    for id in LessonId::all() {
        let (title, is_done) = (id.lesson().title, record.has_passed(id));
        let left = |ui: &mut Ui| {
            name(ui, theme::muted(id.number().to_string()), 14.0);
            ui.label(theme::strong(title, theme::BODY));
        };
        entry(ui, 11, left, |ui| {
            let verb = if is_done { "Again" } else { "Start" };
            if start_button(ui, verb, title, suggested == Some(id)) {
                actions.add(LearnAction::Lesson(id));
            }
            if is_done {
                achieved(ui, "Done");
            }
        });
    }
}

fn show_ladder(ui: &mut Ui, record: &Progress, actions: &mut Actions) {
    ui.label(theme::muted(
        "Classic field, 90 seconds, no coach. A win opens the next rival.",
    ));
    ui.add_space(4.0);
    for level in Level::all() {
        let is_open = record.is_open(level);
        let left = |ui: &mut Ui| {
            let ink = if is_open { theme::TEXT } else { theme::MUTED };
            name(ui, theme::strong(level.to_string(), theme::BODY).color(ink), 60.0);
            let alias = Seat::NAMED.into_iter().find(|seat| seat.level() == Some(level));
            let mut note = alias.map(|seat| format!("{seat}. ")).unwrap_or_default();
            // A narrow window has no room for the manner.
            if !theme::is_narrow(ui.ctx()) {
                note += Skill::of(level).manner;
            }
            ui.label(theme::note(note));
        };
        entry(ui, 4, left, |ui| {
            if !is_open {
                ui.add_enabled_ui(false, |ui| {
                    ui.add_sized([BUTTON_WIDTH, theme::control_height(ui.ctx())], Button::new("Locked"))
                });
                return;
            }
            if start_button(ui, "Play", &level.to_string(), level == record.top_rival()) {
                actions.add(LearnAction::Climb(level));
            }
            show_tally(ui, record, level);
        });
    }
}

fn show_tally(ui: &mut Ui, record: &Progress, level: Level) {
    let (wins, losses) = (record.count(level, Attempt::Won), record.losses(level));
    let [draws, unfinished] = [Attempt::Drawn, Attempt::Unfinished].map(|attempt| record.count(level, attempt));
    if wins + losses + draws > 0 {
        let ink = if wins > 0 { theme::GOOD } else { theme::MUTED };
        let details =
            format!("Drawn: {draws}. Unfinished, and so lost until resumed from Recent matches: {unfinished}.");
        let tally = theme::note(format!("{wins} won, {losses} lost")).color(ink);
        ui.label(tally).on_hover_text(details);
    }
}

fn show_puzzles(ui: &mut Ui, record: &Progress, now: jiff::Timestamp, actions: &mut Actions) {
    ui.label(theme::muted(
        "Get RED ahead with a few presses. A day's puzzles are the same for everybody.",
    ))
    .on_hover_text("The day changes at midnight UTC");
    let (today, id) = (PuzzleId::day_at(now), egui::Id::unique("day of the puzzles"));
    let mut day = ui.data(|data| data.get_temp(id)).unwrap_or(today);
    let day_label = if day == today {
        "Today's".into()
    } else {
        day.strftime("%-d %b").to_string()
    };
    let puzzles = Grade::ALL.map(|grade| PuzzleId::of_day(day, grade));
    let is_open = |&id: &PuzzleId| !record.has_solved(id) && !record.work_on(id).is_revealed;
    let suggested = puzzles.into_iter().find(is_open);
    for (puzzle, effort) in puzzles.into_iter().zip(["One press", "Two presses", "Three presses"]) {
        let grade = puzzle.grade;
        let left = |ui: &mut Ui| {
            name(ui, theme::strong(grade.to_string(), theme::BODY), 58.0);
            if !theme::is_narrow(ui.ctx()) {
                name(ui, theme::muted(effort), 100.0);
                ui.label(theme::note(format!("{} solved", record.solved(grade))));
            }
        };
        entry(ui, 4, left, |ui| {
            if start_button(ui, "Another", &grade.to_string(), false) {
                actions.add(LearnAction::AnyPuzzle(grade));
            }
            if start_button(ui, &day_label, &grade.to_string(), suggested == Some(puzzle)) {
                actions.add(LearnAction::Puzzle(puzzle));
            }
            let work = record.work_on(puzzle);
            if record.has_solved(puzzle) {
                achieved(ui, "Solved");
            } else if work != Work::default() {
                ui.label(theme::note(if work.is_revealed { "Revealed" } else { "Begun" }));
            }
        });
    }
    ui.add_space(4.0);
    let before = day;
    show_calendar(ui, &mut day, today, record);
    if day != before {
        ui.data_mut(|data| data.insert_temp(id, day));
        ui.request_repaint();
    }
}
