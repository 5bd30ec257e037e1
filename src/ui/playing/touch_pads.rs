//! The power-ups and the reinforcements on a touch screen: each player has one end of it.

use egui::{Panel, Ui, Vec2, vec2};

use super::context::MatchContext;
use super::power_bars::{self, bar_of};
use super::savings_bar::{self, savings_of};
use crate::life::Player;
use crate::play::View;
use crate::ui::options::Control;
use crate::ui::surroundings::Surroundings;
use crate::ui::widgets::show_fixed_panel;

const GAP: f32 = 8.0;
/// How far a person's pads reach in from a side, and from the top or the bottom at least and at most.
const SIDE_DEPTH: f32 = 140.0;
const END_DEPTHS: [f32; 2] = [84.0, 150.0];
/// How far the computer's pads reach in. Nobody touches those, so they leave the field more room.
const WATCHED_SIDE_DEPTH: f32 = 112.0;
const WATCHED_END_DEPTH: f32 = 60.0;

/// Shows the pads, and says whether it has. They are not for a keyboard, and have no room for the coach's lanes.
pub fn show_touch_pads(ui: &mut Ui, context: &mut MatchContext<'_>) -> bool {
    let view = context.view;
    let has_lanes = power_bars::lanes_of(context);
    if has_lanes.red || has_lanes.blue || !Surroundings::of(ui.ctx()).is_touch {
        return false;
    }
    let (room, field) = (ui.available_size(), view.settings.shape.size);
    let is_upright = room.y > room.x;
    let near = view.person_behind(Player::Red).unwrap_or(Player::Red);
    let spare_height = room.y - room.x * field.height as f32 / field.width as f32;
    let end_depth = (spare_height / 2.0 - 3.0 * GAP)
        .clamp(END_DEPTHS[0], END_DEPTHS[1])
        .floor();
    for player in Player::BOTH {
        let is_person = view.is_played_here(player);
        let id = format!("{player}'s pads, upright: {is_upright}");
        let (panel, depths) = match player {
            _ if is_upright && player == near => (Panel::bottom(id), [end_depth, WATCHED_END_DEPTH]),
            _ if is_upright => (Panel::top(id), [end_depth, WATCHED_END_DEPTH]),
            Player::Red => (Panel::left(id), [SIDE_DEPTH, WATCHED_SIDE_DEPTH]),
            Player::Blue => (Panel::right(id), [SIDE_DEPTH, WATCHED_SIDE_DEPTH]),
        };
        let depth = depths[usize::from(!is_person)];
        show_fixed_panel(ui, panel, depth + 2.0 * GAP, GAP, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            let count = controls(view).len() as f32;
            let share = |length: f32| ((length + GAP) / count - GAP).floor();
            if is_upright {
                let size = vec2(share(ui.available_width()), depth);
                ui.horizontal(|ui| show_pads(ui, context, player, size, is_person && player != near));
            } else {
                let size = vec2(depth, share(ui.available_height()));
                show_pads(ui, context, player, size, false);
            }
        });
    }
    true
}

fn controls(view: &View) -> Vec<Control> {
    let power_ups = view.settings.power_ups.slots().map(Control::from);
    power_ups
        .chain(view.reinforcements.is_some().then_some(Control::Drop))
        .collect()
}

fn show_pads(ui: &mut Ui, context: &mut MatchContext<'_>, player: Player, size: Vec2, is_upside_down: bool) {
    let mut controls = controls(context.view);
    if is_upside_down {
        controls.reverse();
    }
    for control in controls {
        let Some(slot) = control.slot() else {
            let response = savings_of(context, player).show_as_pad(ui, size, is_upside_down);
            savings_bar::take_touch(&response, context, player);
            continue;
        };
        let response = bar_of(ui.ctx(), context, player, slot).show_as_pad(ui, size, is_upside_down);
        if context.view.is_played_here(player) {
            power_bars::take_touch(&response, context, player, slot);
        }
    }
}
