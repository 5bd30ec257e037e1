//! Picking the day whose puzzles to play.

use egui::{Button, Label, Ui, Vec2, vec2};
use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::learn::{Grade, Progress, PuzzleId};
use crate::ui::theme;

/// The earliest day that can be picked. Earlier days have puzzles too, but the arrows must stop somewhere.
const FIRST_DAY: Date = date(1970, 1, 1);
const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];
const MOST_WEEKS: i8 = 6;
const DAY_HEIGHT: f32 = 26.0;
const GAP: f32 = 3.0;

/// Shows the month of the picked day, with a dot for each grade that is solved.
pub fn show_calendar(ui: &mut Ui, picked: &mut Date, today: Date, record: &Progress) {
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    ui.spacing_mut().interact_size.y = 16.0;
    show_month_arrows(ui, picked, today);
    let size = vec2(
        ((ui.available_width() + GAP) / WEEKDAYS.len() as f32 - GAP).floor(),
        theme::for_finger(ui.ctx(), DAY_HEIGHT),
    );
    ui.horizontal(|ui| {
        for name in WEEKDAYS {
            ui.add_sized([size.x, 16.0], Label::new(theme::note(name)));
        }
    });
    let first = picked.first_of_month();
    for week in 0..MOST_WEEKS {
        ui.horizontal(|ui| {
            for weekday in 0..7 {
                let number = 7 * week + weekday + 1 - first.weekday().to_monday_zero_offset();
                match Date::new(first.year(), first.month(), number) {
                    Ok(day) => show_day(ui, day, picked, today, record, size),
                    Err(_) => drop(ui.allocate_space(size)),
                }
            }
        });
    }
}

fn show_month_arrows(ui: &mut Ui, picked: &mut Date, today: Date) {
    let size = [36.0, theme::control_height(ui.ctx())];
    let shown = *picked;
    let mut arrow = |ui: &mut Ui, sign: &str, name: &str, months: i32| {
        let goal = shown.saturating_add(months.months()).max(FIRST_DAY).min(today);
        let button = ui.add_enabled_ui(goal.first_of_month() != shown.first_of_month(), |ui| {
            ui.add_sized(size, Button::new(sign))
        });
        if button.inner.accessible_name(name).on_hover_text(name).clicked() {
            *picked = goal;
        }
    };
    ui.horizontal(|ui| {
        arrow(ui, "«", "A year back", -12);
        arrow(ui, "‹", "A month back", -1);
        let month = theme::strong(shown.strftime("%B %Y").to_string(), theme::BODY);
        ui.add_sized(
            [ui.available_width() - 2.0 * (size[0] + GAP), size[1]],
            Label::new(month),
        );
        arrow(ui, "›", "A month on", 1);
        arrow(ui, "»", "A year on", 12);
    });
}

fn show_day(ui: &mut Ui, day: Date, picked: &mut Date, today: Date, record: &Progress, size: Vec2) {
    let button = Button::new(day.day().to_string()).selected(day == *picked).small();
    let response = ui.add_enabled_ui(day <= today, |ui| ui.add_sized(size, button)).inner;
    for (place, grade) in [-6.0, 0.0, 6.0].into_iter().zip(Grade::ALL) {
        if record.has_solved(PuzzleId::of_day(day, grade)) {
            ui.painter()
                .circle_filled(response.rect.right_center() + vec2(-6.0, place), 2.2, theme::GOOD);
        }
    }
    if response.accessible_name(day.to_string()).clicked() {
        *picked = day;
    }
}
