//! Placement: the tools below the field, and pointing and clicking on it.

use egui::{Align, Align2, Button, Layout, PointerButton, Response, Slider, Ui, vec2};

use super::TableScreen;
use super::overlays::draw_pill;
use crate::game::{Act, Misplacement, Stamp};
use crate::life::Player;
use crate::play::{PlacingView, Request, View};
use crate::text::with_commas;
use crate::ui::action::Action;
use crate::ui::theme;
use crate::ui::toolbox::{Tool, Toolbox, Transform};
use crate::ui::widgets::{Viewport, draw_doomed_cells, draw_ghost, main_button, sentence};

/// Checking a larger stamp on every frame would make the pointer lag. A click is checked all the same.
const MOST_CHECKED_CELLS: u64 = 400_000;
const ROW_HEIGHT: f32 = 34.0;

impl TableScreen<'_> {
    pub(super) fn show_placing_panel(&mut self, ui: &mut Ui, view: &View) {
        let Some(&PlacingView { ref placement, mover, can_undo, peeking, .. }) = view.placing() else { return };
        let row = |ui: &mut Ui, content: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), ROW_HEIGHT),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_height(ROW_HEIGHT);
                    content(ui);
                },
            );
        };
        row(ui, &mut |ui| {
            let heading = match mover {
                Some(player) => theme::strong(format!("{player}'s turn"), theme::LARGE).color(theme::colour(player)),
                None => theme::strong(if view.settings.sandbox { "Sandbox" } else { "Ready" }, theme::LARGE),
            };
            ui.allocate_ui_with_layout(vec2(124.0, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(124.0);
                ui.label(heading);
            });
            if mover.is_some() {
                self.show_tools(ui);
                ui.add_space(14.0);
            }
            if placement.is_some() {
                self.actions.on(ui.add_enabled(can_undo, Button::new("Undo")).on_hover_text("Ctrl+Z"), Act::Undo);
            }
            self.actions.on(
                ui.add(Button::new("Peek").selected(peeking)).on_hover_text("Run ahead for a moment, and come back"),
                Request::Peek,
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match mover {
                Some(_) => self.actions.on(
                    ui.add_enabled(!view.is_filling(), Button::new("Fill the rest"))
                        .on_hover_text("Spend what both players have left on mirrored random colonies"),
                    Action::Fill,
                ),
                None => self.actions.on(main_button(ui, "PLAY", vec2(170.0, ROW_HEIGHT)), Act::Play),
            });
        });
        row(ui, &mut |ui| match (mover, &self.session.toolbox.tool) {
            (None, _) => self.show_key_reminder(ui, view),
            (Some(mover), Tool::Cell) => self.show_good_starts(ui, mover),
            (Some(_), Tool::Stamp(_)) => self.show_stamp_controls(ui),
            (Some(_), Tool::Colony) => {
                let range = 3..=Toolbox::largest_colony(view.settings.shape.size);
                let label = ui.label(theme::muted("Colony size"));
                ui.spacing_mut().slider_width = 220.0;
                ui.add(Slider::new(&mut self.session.toolbox.colony.side, range).logarithmic(true))
                    .labelled_by(label.id);
                ui.label(theme::muted("Each click drops a new random patch."));
            }
        });
    }

    fn show_tools(&mut self, ui: &mut Ui) {
        let toolbox = &mut self.session.toolbox;
        let mut tool_button = |ui: &mut Ui, label: &str, tool: Tool, is_held: bool| {
            let response = ui.add(Button::new(label).selected(is_held));
            if response.clicked() {
                // The keys go back to the field.
                response.surrender_focus();
                self.actions.add(Action::Hold(tool));
            }
        };
        tool_button(ui, "Cell", Tool::Cell, toolbox.tool == Tool::Cell);
        if ui
            .add(Button::new("Stamps").selected(toolbox.palette_open || matches!(toolbox.tool, Tool::Stamp(_))))
            .clicked()
        {
            toolbox.palette_open ^= true;
        }
        tool_button(ui, "Colony", Tool::Colony, toolbox.tool == Tool::Colony);
    }

    fn show_stamp_controls(&mut self, ui: &mut Ui) {
        let changes: [(_, _, Transform); 3] = [
            ("Rotate", "R", Stamp::rotated),
            ("Flip left-right", "X", Stamp::flipped_left_right),
            ("Flip top-bottom", "Y", Stamp::flipped_top_bottom),
        ];
        for (label, key, change) in changes {
            if ui.add(Button::new(label).shortcut_text(key)).accessible_name(label).clicked() {
                self.session.toolbox.transform(change);
            }
        }
        self.actions.on(ui.add(Button::new("Put down").shortcut_text("Esc")), Action::Hold(Tool::Cell));
    }

    fn show_key_reminder(&self, ui: &mut Ui, view: &View) {
        if view.settings.sandbox {
            ui.label(theme::muted("The field runs until you press Esc. Space pauses it."));
            return;
        }
        for player in Player::BOTH.into_iter().filter(|&player| view.settings.seats[player].is_human()) {
            let keys: Vec<_> =
                view.settings.power_ups.slots().map(|slot| self.preferences.keys.label(player, slot)).collect();
            ui.label(
                egui::RichText::new(format!("{player} fires with {}.", keys.join(", "))).color(theme::colour(player)),
            );
        }
        ui.label(theme::muted("A power-up at the wrong moment can kill its user."));
    }

    pub(super) fn place_on_field(&mut self, ui: &Ui, view: &View, response: &Response, viewport: Viewport) {
        let Some(PlacingView { placement: Some(placement), mover, left, peeking, .. }) = view.placing() else { return };
        let minimap = self.session.field.minimap_rect(viewport);
        let (painter, toolbox) = (ui.painter_at(viewport.rect), &mut self.session.toolbox);
        let placement = Some(placement).filter(|_| !peeking);
        if let Some(placement) = placement {
            draw_doomed_cells(&painter, viewport, placement.grid());
        }
        let is_person = |player: &Player| view.settings.seats[*player].is_human();
        let Some(player) =
            mover.filter(is_person).or(mover.map(Player::rival).filter(is_person).filter(|&waiting| left[waiting] > 0))
        else {
            return;
        };

        if response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            toolbox.cursor = None;
        }
        // Each press places at once, however quickly they follow and wherever the pointer has gone since.
        let presses: Vec<_> = ui
            .input(|input| input.events.clone())
            .into_iter()
            .filter_map(|event| match event {
                egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => Some(pos),
                _ => None,
            })
            .collect();
        let is_on_field = |&position: &egui::Pos2| {
            viewport.rect.contains(position)
                && !minimap.is_some_and(|map| map.contains(position))
                && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        for cell in presses
            .into_iter()
            .filter(is_on_field)
            .filter(|_| !ui.ctx().any_popup_open())
            .filter_map(|position| viewport.cell_at(position))
        {
            self.actions.add(Act::Place(toolbox.play_at(cell)));
        }

        let Some(cell) = toolbox.cursor.or_else(|| viewport.cell_at(response.hover_pos()?)) else { return };
        let ghost = toolbox.ghost(left[player]);
        let verdict = match placement.filter(|_| *mover == Some(player)) {
            _ if ghost.cost() > left[player] => Err(Misplacement::TooDear { cost: ghost.cost(), left: left[player] }),
            Some(placement) if ghost.cost() <= MOST_CHECKED_CELLS => placement.check(cell, &ghost),
            _ => Ok(()),
        };
        let is_single = toolbox.tool == Tool::Cell;
        let colour = match verdict {
            Ok(()) => theme::colour(player),
            Err(_) if is_single => theme::MUTED.gamma_multiply(0.4),
            Err(_) => theme::WARNING,
        };
        draw_ghost(
            &painter,
            viewport,
            view.settings.shape,
            cell,
            &ghost,
            (player, self.preferences.display.shapes),
            colour,
        );

        let position = format!("{}, {}", cell.x, cell.y);
        let (text, ink) = match verdict {
            _ if is_single => (position, theme::MUTED),
            Ok(()) => (format!("{position}  ·  costs {}", with_commas(ghost.cost())), theme::MUTED),
            Err(refusal) => (format!("{position}  ·  {}", sentence(&refusal.to_string())), theme::WARNING),
        };
        draw_pill(ui, viewport.rect.left_bottom() + vec2(10.0, -10.0), Align2::LEFT_BOTTOM, &text, ink, theme::CARD);
    }
}
