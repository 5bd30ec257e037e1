//! Both players' cards in a match in turns: beside the field or, in a narrow window, below it.

use egui::{Panel, Ui, Vec2, vec2};

use super::choice_card::{self, ChoiceCard};
use super::context::MatchContext;
use crate::game::Choice;
use crate::life::Player;
use crate::ui::theme;
use crate::ui::widgets::{show_bottom_panel, show_far_panel, show_fixed_panel};

const GAP: f32 = 6.0;
const MARGIN: f32 = 8.0;
/// The width of a card that has no picture, beside the field.
const BARE_WIDTH: f32 = 96.0;
/// A person's column takes at most this share of the window's width.
const WIDEST_SHARE: f32 = 0.23;
/// Where a person has two columns, each takes at most this share of the window's width.
const WIDEST_SHARE_OF_TWO: f32 = 0.15;
/// Below the field, the cards with pictures take at most this share of the height that is left.
const TALLEST_SHARE: f32 = 0.5;
/// With less height than this, two rows of cards would have no larger pictures than one.
const ROOM_FOR_TWO_ROWS: f32 = 480.0;

pub fn show_turn_cards(ui: &mut Ui, context: &mut MatchContext<'_>) {
    if theme::is_narrow(ui.ctx()) {
        let room = ui.available_height();
        let (near, far) = Player::BOTH.split_at(if context.is_face_to_face(ui.ctx()) { 1 } else { 2 });
        show_bottom_panel(ui, "cards", |ui| show_rows(ui, context, near, room));
        if !far.is_empty() {
            show_far_panel(ui, |ui| show_rows(ui, context, far, room));
        }
        return;
    }
    let view = context.view;
    // On a phone that lies on its side, one column would leave the pictures no height.
    let is_short = theme::is_short(ui.ctx());
    let (picture_columns, widest_share) = if is_short {
        (2, WIDEST_SHARE_OF_TWO)
    } else {
        (1, WIDEST_SHARE)
    };
    let rows = Choice::all(&view.settings.power_ups).count().div_ceil(picture_columns) as f32;
    let tallest = (ui.available_height() - 2.0 * MARGIN + GAP) / rows - GAP;
    let widest = widest_share * ui.available_width();
    for (player, panel) in [
        (Player::Red, Panel::left("red cards")),
        (Player::Blue, Panel::right("blue cards")),
    ] {
        let (columns, size) = if ChoiceCard::has_picture(view, player) {
            let has_numbers = view.coached[player];
            // The coach's numbers go beside the name if they can, which leaves the picture more height.
            let least = if has_numbers { choice_card::ROOMY_WIDTH } else { 0.0 };
            let width = widest.min((1.4 * tallest).max(least)).floor();
            let height = tallest.min(choice_card::height_for(width, has_numbers));
            (picture_columns, vec2(width, height))
        } else {
            (
                picture_columns,
                vec2(BARE_WIDTH, theme::for_finger(ui.ctx(), choice_card::BARE_HEIGHT)),
            )
        };
        let width = columns as f32 * (size.x + GAP) - GAP + 2.0 * MARGIN;
        show_fixed_panel(ui, panel, width, MARGIN, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            show_grid(ui, context, player, columns, size);
        });
    }
}

/// Shows the cards in rows, for a narrow window. One person's cards get two rows, so that their pictures are larger.
fn show_rows(ui: &mut Ui, context: &mut MatchContext<'_>, players: &[Player], room: f32) {
    let view = context.view;
    let count = Choice::all(&view.settings.power_ups).count();
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    for &player in players {
        let is_only_person = ChoiceCard::has_picture(view, player) && !view.is_played_here(player.rival());
        let columns = if is_only_person && room >= ROOM_FOR_TWO_ROWS {
            2
        } else {
            count
        };
        let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
        let height = if ChoiceCard::has_picture(view, player) {
            choice_card::height_for(width, view.coached[player]).min(TALLEST_SHARE * room / 2.0)
        } else {
            theme::for_finger(ui.ctx(), choice_card::BARE_HEIGHT)
        };
        show_grid(ui, context, player, columns, vec2(width, height));
    }
}

fn show_grid(ui: &mut Ui, context: &mut MatchContext<'_>, player: Player, columns: usize, size: Vec2) {
    let view = context.view;
    let choices: Vec<Choice> = Choice::all(&view.settings.power_ups).collect();
    for row in choices.chunks(columns) {
        ui.horizontal(|ui| {
            for &choice in row {
                ChoiceCard { view, player, choice }.show(ui, context, size);
            }
        });
    }
}
