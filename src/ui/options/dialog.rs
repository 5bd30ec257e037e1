//! Display, sound, coach and keys.

use egui::{Button, Checkbox, Grid, Slider, Ui};

use super::keymap::{BadKey, Control, Keymap};
use super::preferences::Preferences;
use crate::game::{Choice, PowerUp, Seat, Slot};
use crate::life::{PerPlayer, Player};
use crate::ui::action::{Action, Actions, FileAction, FilePurpose};
use crate::ui::key_press::KeyPress;
use crate::ui::sound::Cue;
use crate::ui::surroundings::Surroundings;
use crate::ui::theme;
use crate::ui::widgets::{problem, text_line};

/// Shows a switch for the coach of each seat that a person has.
pub fn coach_switches(ui: &mut Ui, preferences: &mut Preferences, seats: PerPlayer<Seat>) {
    ui.spacing_mut().item_spacing.x = if theme::is_narrow(ui.ctx()) { 8.0 } else { 20.0 };
    let mut coached = preferences.coached(seats);
    for player in Player::BOTH {
        let switch = ui.add_enabled(
            seats[player].is_human(),
            Checkbox::new(&mut coached[player], format!("Coach {player}")),
        );
        if switch
            .on_hover_text("Shows the good and bad moments to fire. In turns, it puts numbers on the cards")
            .changed()
        {
            preferences.switch_coach(seats, coached);
        }
    }
}

fn show_sound(ui: &mut Ui, preferences: &mut Preferences, actions: &mut Actions) {
    let sound = &mut preferences.sound;
    ui.horizontal(|ui| {
        let mut is_on = !sound.muted;
        let switch = ui.checkbox(&mut is_on, "Sound").on_hover_text("M");
        sound.muted = !is_on;
        ui.spacing_mut().slider_width = ui.available_width().min(300.0) - 80.0;
        let slider = ui
            .add_enabled(is_on, Slider::new(&mut sound.volume, 0..=100).suffix(" %"))
            .accessible_name("Volume");
        if switch.changed() || slider.changed() {
            actions.add(Action::Sound(Cue::Countdown));
        }
    });
}

fn show_files(ui: &mut Ui, preferences: &mut Preferences, actions: &mut Actions) {
    let show_import = |ui: &mut Ui, actions: &mut Actions| {
        let import = ui
            .button("Import…")
            .on_hover_text("Adds what a page has exported to what is here");
        actions.on(import, FileAction::Choose(FilePurpose::Open));
    };
    if Surroundings::of(ui.ctx()).is_page {
        ui.horizontal_wrapped(|ui| {
            actions.on(ui.button("Export everything"), Action::ShowDataFolder);
            show_import(ui, actions);
            ui.label(theme::muted("matches, record, stamps, drawings and options").size(theme::SMALL));
        });
        return;
    }
    let links = &mut preferences.links;
    ui.horizontal(|ui| {
        actions.on(ui.button("Show my files"), Action::ShowDataFolder);
        show_import(ui, actions);
        let site = text_line(ui, &mut links.site).hint_text("The game's web address, for links");
        ui.add(site.char_limit(500).desired_width(f32::INFINITY))
            .accessible_name("Web address");
    });
    if !links.site.trim().is_empty() && links.site().is_none() {
        problem(ui, "a web address starts with https://, and has no spaces");
    }
}

/// The state of the Options dialog.
#[derive(Default)]
pub struct OptionsDialog {
    /// The control that the next key will be bound to.
    rebinding: Option<(Player, Control)>,
    /// Why the last key could not be bound.
    refusal: Option<BadKey>,
}

impl OptionsDialog {
    /// Takes the key if one is being rebound, and says whether it has.
    pub fn capture_key(&mut self, key: &KeyPress, keys: &mut Keymap) -> bool {
        let Some((player, control)) = self.rebinding else {
            return false;
        };
        if !key.repeat {
            self.refusal = match key.symbol {
                Some(egui::Key::Escape) => None,
                _ => keys.rebind(player, control, key).err(),
            };
            self.rebinding.take_if(|_| self.refusal.is_none());
        }
        true
    }

    /// Shows the dialog's body. `coachable` is `None` where the coach is not the player's to choose.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        preferences: &mut Preferences,
        power_ups: &[PowerUp],
        coachable: Option<PerPlayer<Seat>>,
        actions: &mut Actions,
    ) {
        show_sound(ui, preferences, actions);
        let display = &mut preferences.display;
        for (switch, label, effect) in [
            (&mut display.shapes, "A shape for each player", "squares and diamonds"),
            (
                &mut display.reduce_flashing,
                "Reduce flashing",
                "three pictures a second at most",
            ),
            (&mut display.live_chart, "Chart during play", "live cells over time"),
            (&mut display.close_ups, "Close-ups", "of the fronts, beside a big field"),
        ] {
            ui.horizontal_wrapped(|ui| {
                ui.checkbox(switch, label);
                ui.label(theme::muted(effect).size(theme::SMALL));
            });
        }
        if let Some(seats) = coachable {
            ui.horizontal(|ui| coach_switches(ui, preferences, seats));
        }
        ui.separator();
        self.show_keys(ui, preferences, power_ups);
        ui.separator();
        show_files(ui, preferences, actions);
    }

    fn show_keys(&mut self, ui: &mut Ui, preferences: &mut Preferences, power_ups: &[PowerUp]) {
        ui.label(theme::strong("Keys", theme::BODY));
        let column = (ui.available_width() / 3.0 - 12.0).min(120.0);
        Grid::new("bindings")
            .spacing([12.0, 6.0])
            .min_col_width(column)
            .show(ui, |ui| {
                ui.label("");
                for player in Player::BOTH {
                    ui.label(theme::strong(player.to_string(), theme::BODY).color(theme::colour(player)));
                }
                ui.end_row();
                let ctx = ui.ctx().clone();
                let names = power_ups.iter().map(|power_up| theme::name_of(&ctx, power_up));
                let fired = names.zip(Slot::ALL.map(Control::from));
                let others = [
                    ("Pass, in turns".into(), Choice::Pass.into()),
                    ("Drop".into(), Control::Drop),
                ];
                for (name, control) in fired.chain(others) {
                    ui.label(&name);
                    for player in Player::BOTH {
                        let is_waiting = self.rebinding == Some((player, control));
                        let label = if is_waiting {
                            "Press a key…".into()
                        } else {
                            preferences.keys.label(player, control)
                        };
                        let name = format!("{player}'s key for {name}: {label}");
                        if ui
                            .add_sized(
                                [column, theme::control_height(ui.ctx())],
                                Button::new(label).selected(is_waiting),
                            )
                            .accessible_name(name)
                            .clicked()
                        {
                            self.rebinding = (!is_waiting).then_some((player, control));
                        }
                    }
                    ui.end_row();
                }
            });
        ui.horizontal(|ui| {
            if ui.button("Standard keys").clicked() {
                preferences.keys.reset();
                self.rebinding = None;
            }
            if self.rebinding.is_some()
                && let Some(cause) = &self.refusal
            {
                problem(ui, &cause.to_string());
            }
        });
    }
}
