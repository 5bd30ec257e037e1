//! The rules and the keys, on one page.

use egui::{RichText, Ui};

use crate::game::{PowerUp, Slot};
use crate::life::Player;
use crate::ui::keymap::Keymap;
use crate::ui::theme;
use crate::ui::widgets::describe_rule;

const SIZE: f32 = 13.0;
const KEY_COLUMN: f32 = 118.0;

const RULES: [(&str, &str); 3] = [
    (
        "The goal",
        "Outlive your rival. Take turns to place your cells, then press PLAY. If Esc or a limit ends the match first, more live cells win.",
    ),
    (
        "Life",
        "A live cell survives with 2 or 3 neighbours of its own colour. A dead cell with exactly 3 live neighbours comes alive, in the colour of most of them.",
    ),
    (
        "Power-ups",
        "Each changes those numbers for your cells, for a few generations. One at a time. At the wrong moment it can wipe you out.",
    ),
];

const KEYS: [(&str, &str); 13] = [
    ("Enter", "The main button"),
    ("Esc", "End the match"),
    ("Space", "Pause. In placement: use the keyboard cursor"),
    ("Period, comma", "One generation on, or back in a review"),
    ("+ and -", "Faster, slower"),
    ("Wheel, [ and ]", "Zoom"),
    ("Arrows, right drag", "Pan, or move the keyboard cursor"),
    ("F", "Fit the field"),
    ("R, X, Y", "Rotate or flip the held stamp"),
    ("Ctrl+Z, C, V", "Undo, copy the field, paste a pattern"),
    ("Ctrl+O, S", "Open a file, save the field"),
    ("Tab", "Go from button to button. Esc lets go"),
    ("H or F1, F11", "Help, full screen"),
];

pub fn show(ui: &mut Ui, power_ups: &[PowerUp], keys: &Keymap, can_drop_files: bool) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.columns_const(|[left, right]| {
        left.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.set_max_width(ui.available_width() - 18.0);
            ui.spacing_mut().item_spacing.y = 3.0;
            for (heading, text) in RULES {
                ui.label(theme::strong(heading, theme::BODY));
                ui.label(RichText::new(text).size(SIZE));
                ui.add_space(6.0);
            }
            for (power_up, slot) in power_ups.iter().zip(Slot::ALL) {
                ui.horizontal(|ui| {
                    ui.label(theme::strong(&power_up.name, SIZE));
                    for player in Player::BOTH {
                        ui.label(theme::strong(keys.label(player, slot), SIZE).color(theme::colour(player)));
                    }
                });
                ui.label(theme::muted(describe_rule(power_up)).size(theme::SMALL));
            }
        });
        right.label(theme::strong("Keys", theme::BODY));
        for (key, effect) in KEYS {
            right.horizontal_top(|ui| {
                let key = if cfg!(target_os = "macos") { key.replace("Ctrl", "Cmd") } else { key.into() };
                let used = ui.label(theme::strong(key, SIZE)).rect.width();
                ui.add_space(KEY_COLUMN - used);
                ui.add(egui::Label::new(theme::muted(effect).size(SIZE)).wrap());
            });
        }
        let drops = if can_drop_files {
            "A file can also be dropped on the window."
        } else {
            "On Wayland a file cannot be dropped on the window: use Ctrl+O."
        };
        right.label(theme::muted(drops).size(theme::SMALL));
    });
}
