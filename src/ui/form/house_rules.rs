//! The "Power-ups" section of the settings.

use egui::{Button, ComboBox, DragValue, Frame, Ui};

use crate::game::{KNOWN_RULES, PowerUp, PowerUps};
use crate::life::{Counts, Player};
use crate::ui::errand::Errand;
use crate::ui::form::Form;
use crate::ui::widgets::{add_for_finger, problem, show_demonstration, text_box};
use crate::ui::{theme, words};

pub fn show(ui: &mut Ui, form: &mut Form, is_calm: bool) {
    ui.spacing_mut().item_spacing.y = 6.0;
    let tidy = form.tidy_power_ups();
    for (index, power_up) in form.power_ups.iter_mut().enumerate() {
        Frame::new()
            .fill(theme::PANEL)
            .corner_radius(8)
            .inner_margin(8)
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.push_id(index, |ui| edit(ui, power_up, &format!("Power-up {}", index + 1)));
                if let Err(cause) = PowerUps::check_entry(&tidy, index) {
                    problem(ui, &cause.to_string());
                } else if theme::name_of(ui.ctx(), &tidy[index]) != tidy[index].name {
                    problem(
                        ui,
                        "the game's type cannot show all of that name, so its bar may show the rule",
                    );
                }
                ui.collapsing(format!("See power-up {} at work", index + 1), |ui| {
                    show_demonstration(ui, power_up, Player::Red, is_calm)
                });
            });
    }
    let standard = PowerUps::default();
    if ui
        .add_enabled(
            form.power_ups != standard.list(),
            Button::new("Back to the standard set"),
        )
        .clicked()
    {
        form.power_ups = standard.list().to_vec();
    }
}

/// Shows the controls of one power-up. `which` starts the accessible name of every control.
fn edit(ui: &mut Ui, power_up: &mut PowerUp, which: &str) {
    ui.horizontal(|ui| {
        text_box(
            ui,
            &mut power_up.name,
            if theme::is_narrow(ui.ctx()) { 120.0 } else { 170.0 },
        )
        .accessible_name(format!("{which} name"));
        let known = ComboBox::from_id_salt("known")
            .selected_text(power_up.rule.to_string())
            .width(ui.available_width())
            .height(420.0)
            .show_ui(ui, |ui| {
                for (name, spelling) in KNOWN_RULES {
                    let rule = spelling.parse().expect("a known rule is well spelled");
                    if ui
                        .add(Button::selectable(power_up.rule == rule, name).right_text(theme::muted(spelling)))
                        .clicked()
                    {
                        (power_up.name, power_up.rule) = (name.into(), rule);
                    }
                }
            });
        known.response.accessible_name(format!("{which} rule"));
    });
    count_row(
        ui,
        which,
        ("Survive", &mut power_up.rule.survival),
        ("Duration", &mut power_up.duration),
    );
    count_row(
        ui,
        which,
        ("Come alive", &mut power_up.rule.birth),
        ("Cooldown", &mut power_up.cooldown),
    );
}

fn count_row(ui: &mut Ui, which: &str, (kind, counts): (&str, &mut Counts), (time, generations): (&str, &mut u32)) {
    let caption = |ui: &mut Ui, text: &str, width: f32| {
        add_for_finger(
            ui,
            [width, 28.0],
            egui::Label::new(theme::muted(text).size(theme::SMALL)),
        )
    };
    ui.horizontal_wrapped(|ui| {
        let spacing = ui.spacing_mut();
        (
            spacing.item_spacing.x,
            spacing.button_padding.x,
            spacing.interact_size.x,
        ) = (2.0, 2.0, 20.0);
        caption(ui, kind, 68.0);
        for count in 0..=8 {
            let is_set = counts.contains(count);
            let digit = if is_set {
                theme::strong(count.to_string(), theme::BODY)
            } else {
                theme::muted(count.to_string())
            };
            if add_for_finger(ui, [21.0, 28.0], Button::new(digit).selected(is_set))
                .accessible_name(format!("{which}: {kind} with {count}"))
                .clicked()
            {
                counts.toggle(count);
            }
        }
        if theme::is_narrow(ui.ctx()) {
            ui.end_row();
        }
        caption(ui, time, 68.0);
        // A finger that lands here to scroll the list must change nothing.
        let speed = words::for_mouse_or_finger(ui.ctx(), 0.1, 0.0);
        let value = DragValue::new(generations)
            .range(0..=PowerUp::LONGEST_TIME)
            .speed(speed);
        let entry = add_for_finger(ui, [ui.available_size_before_wrap().x.min(205.0), 28.0], value);
        Errand::TypeNumber.mark(&entry.accessible_name(format!("{which} {}", time.to_lowercase())));
    });
}
