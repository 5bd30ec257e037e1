//! The review: a timeline, the coach's verdicts, and the cooldown bars as they were.

use egui::{Align, Button, Layout, RichText, Slider, Ui, vec2};

use super::TableScreen;
use crate::opponent::{Advice, Verdict};
use crate::play::{Direction, Phase, Request, View};
use crate::text::with_commas;
use crate::ui::action::Action;
use crate::ui::theme;
use crate::ui::widgets::{Chart, Icon, icon_button, main_button};

impl TableScreen<'_> {
    pub(super) fn show_review_panel(&mut self, ui: &mut Ui, view: &View) {
        let Phase::Review { target, length, can_play_on } = view.phase else { return };
        self.show_power_bars(ui, view);
        let mut wanted =
            Chart { view, length, detailed: true, playhead: Some(target) }.show(ui, 104.0).unwrap_or(target);
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            Chart::legend(ui, view);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for &verdict in view.verdicts.iter().rev() {
                    self.show_verdict(ui, view, verdict);
                }
            });
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            self.actions
                .on(icon_button(ui, Icon::StepBack, "One generation back", ","), Request::Step(Direction::Back));
            let (icon, name) = if view.paused { (Icon::Play, "Play") } else { (Icon::Pause, "Pause") };
            self.actions.on(icon_button(ui, icon, name, "Space"), Request::TogglePause);
            self.actions.on(
                icon_button(ui, Icon::StepForward, "One generation forward", "."),
                Request::Step(Direction::Forward),
            );
            ui.add_space(8.0);
            ui.spacing_mut().slider_width = ui.available_width() - 376.0;
            ui.add(Slider::new(&mut wanted, 0..=length).show_value(false).trailing_fill(true).smart_aim(false))
                .accessible_name("Timeline");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                let play_on = ui.add_enabled_ui(can_play_on && target == view.generation, |ui| {
                    main_button(ui, "Play on from here", vec2(176.0, 30.0))
                });
                self.actions.on(play_on.inner.on_hover_text("Start a new match at this generation"), Request::PlayOn);
                self.actions.on(ui.button("Rematch"), Action::Rematch);
                self.actions.on(ui.button("Settings"), Action::ToSettings);
            });
        });
        if wanted != target {
            self.actions.add(Request::Seek(wanted));
        }
    }

    /// A click goes to the press.
    fn show_verdict(&mut self, ui: &mut Ui, view: &View, Verdict { press, advice }: Verdict) {
        let name = &view.settings.power_ups[press.slot].name;
        let is_best = advice.gain > 0 && !advice.wipes_out;
        let worth = if advice.wipes_out { "fatal".into() } else { advice.signed_gain() };
        let text = RichText::new(format!("{} {worth}", if is_best { "Best" } else { "Worst" }))
            .size(theme::SMALL)
            .color(theme::colour(press.player));
        let hint = format!(
            "{}'s {name} at generation {}: {} cells of lead {} generations on, against not firing",
            press.player,
            with_commas(press.generation),
            advice.signed_gain(),
            Advice::GENERATIONS
        );
        self.actions.on(ui.add(Button::new(text).small()).on_hover_text(hint), Request::Seek(press.generation));
    }
}
