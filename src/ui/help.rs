//! The rules and the power-ups on one page, and the keys on another.

use egui::{RichText, Ui};

use crate::game::{Choice, PowerUp, Slot};
use crate::life::Player;
use crate::ui::options::{Control, Preferences};
use crate::ui::widgets::{explain_power_up, segments};
use crate::ui::{theme, words};

const SIZE: f32 = 13.0;
const KEY_COLUMN: f32 = 170.0;

const RULES: [(&str, &str); 3] = [
    (
        "The goal",
        "Outlive your rival. Take turns to place your cells, then press PLAY. If {ending} or the clock ends the match first, more live cells win.",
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

const GESTURES: [(&str, &str); 4] = [
    ("Tap the field", "Place what you hold"),
    ("Touch a power-up", "Fire it. Both players can at once"),
    ("Drag", "Pan. In the sandbox: draw"),
    ("Two fingers", "Zoom and pan"),
];

const KEYS: [(&str, &str); 16] = [
    ("Enter", "The main button"),
    (
        "Esc",
        "End the match, or ask to resign. In the opening countdown: go back",
    ),
    ("Space", "Pause. In placement: use the keyboard cursor"),
    ("Period, comma", "One generation on, or back in a review or the sandbox"),
    (
        "Left, Right; Home, End",
        "In a review: a generation or a turn; the start, the end",
    ),
    ("+ and -", "Faster, slower"),
    ("Wheel, [ and ]", "Zoom"),
    ("Arrows, drag", "Pan, or move the keyboard cursor"),
    ("F, N", "Fit the field; go to the next front of a big one"),
    ("M", "Sound on or off"),
    ("R, X, Y", "Rotate or flip the held stamp"),
    ("Ctrl+Z, C, V", "Undo, copy the field, paste a pattern"),
    (
        "1 to 5; G",
        "In the sandbox: RED, BLUE, erase, select, pan; go to a generation",
    ),
    ("Ctrl+O, S", "Open a file, save the field"),
    ("Tab", "Go from button to button. Esc lets go"),
    ("H or F1, F11", "Help, full screen"),
];

#[derive(Clone, Copy, Default, PartialEq)]
enum HelpPage {
    #[default]
    Rules,
    Keys,
}

pub fn show_help(ui: &mut Ui, power_ups: &[PowerUp], preferences: &Preferences, can_drop_files: bool) {
    let id = egui::Id::unique("help page");
    let page = ui.data(|data| data.get_temp::<HelpPage>(id)).unwrap_or_default();
    let pages = [
        (HelpPage::Rules, "Rules and power-ups".into()),
        (
            HelpPage::Keys,
            words::for_mouse_or_finger(ui.ctx(), "Keys", "Touch and keys").into(),
        ),
    ];
    if let Some(chosen) = segments(ui, "Page", &pages, |other| other == page) {
        ui.data_mut(|data| data.insert_temp(id, chosen));
        ui.request_repaint();
    }
    ui.spacing_mut().interact_size.y = 16.0;
    match page {
        HelpPage::Rules => show_rules(ui, power_ups, preferences),
        HelpPage::Keys => show_keys(ui, can_drop_files),
    }
}

fn show_rules(ui: &mut Ui, power_ups: &[PowerUp], preferences: &Preferences) {
    let show_rule = |ui: &mut Ui, (heading, text): (&str, &str)| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(theme::strong(heading, theme::BODY));
            let ending = words::for_mouse_or_finger(ui.ctx(), "Esc", "the menu");
            ui.label(RichText::new(text.replace("{ending}", ending)).size(SIZE));
        });
    };
    if theme::is_narrow(ui.ctx()) {
        RULES.into_iter().for_each(|rule| show_rule(ui, rule));
    } else {
        ui.columns(RULES.len(), |columns| {
            columns
                .iter_mut()
                .zip(RULES)
                .for_each(|(column, rule)| show_rule(column, rule));
        });
    }
    let keys = |control: Control| Player::BOTH.map(|player| preferences.keys.label(player, control));
    let ([red_pass, blue_pass], [red_drop, blue_drop]) = (keys(Choice::Pass.into()), keys(Control::Drop));
    let options = format!(
        "In turns, both choose unseen every six generations, and pass with {red_pass} or {blue_pass}. With \
         reinforcements, click to drop what you have earned; two at one keyboard first press {red_drop} or {blue_drop}."
    );
    let for_fingers = "In turns, both choose unseen every six generations: tap a card to look, and again to choose it. With \
                       reinforcements, tap the field to drop what you have earned; two at one screen first tap Drop.";
    let options = words::for_mouse_or_finger(ui.ctx(), &*options, for_fingers);
    ui.label(theme::muted(options).size(theme::SMALL));
    for (power_up, slot) in power_ups.iter().zip(Slot::ALL) {
        ui.separator();
        explain_power_up(ui, power_up, Player::Red, preferences.display.reduce_flashing, |ui| {
            for &player in words::for_mouse_or_finger(ui.ctx(), &Player::BOTH[..], &[]) {
                ui.label(theme::strong(preferences.keys.label(player, slot), SIZE).color(theme::colour(player)));
            }
        });
    }
}

fn show_keys(ui: &mut Ui, can_drop_files: bool) {
    let gestures = words::for_mouse_or_finger(ui.ctx(), &[][..], &GESTURES);
    for &(key, effect) in gestures.iter().chain(&KEYS) {
        ui.horizontal_top(|ui| {
            let key = if cfg!(target_os = "macos") {
                key.replace("Ctrl", "Cmd")
            } else {
                key.into()
            };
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
    ui.label(theme::muted(drops).size(theme::SMALL));
}
