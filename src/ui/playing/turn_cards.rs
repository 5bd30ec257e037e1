//! Both players' cards in a match in turns: beside the field or, in a narrow window, below it.

use egui::{Panel, Ui, Vec2, vec2};

use super::context::MatchContext;
use super::preview::Preview;
use crate::game::{Choice, TURN};
use crate::life::Player;
use crate::play::View;
use crate::ui::action::MatchAction;
use crate::ui::widgets::{CardState, ChoiceCard, Chooser, is_pointed_at, show_bottom_panel, show_fixed_panel};
use crate::ui::{theme, words};

const GAP: f32 = 6.0;
const MARGIN: f32 = 8.0;
/// The width of a card that has no picture, beside the field.
const BARE_WIDTH: f32 = 88.0;
/// A person's column takes at most this share of the window's width.
const WIDEST_SHARE: f32 = 0.23;
/// Where a person has two columns, each takes at most this share of the window's width.
const WIDEST_SHARE_OF_TWO: f32 = 0.15;
/// Below the field, the cards with pictures take at most this share of the height that is left.
const TALLEST_SHARE: f32 = 0.5;

pub fn show_turn_cards(ui: &mut Ui, context: &mut MatchContext<'_>) {
    if theme::is_narrow(ui.ctx()) {
        let room = ui.available_height();
        show_bottom_panel(ui, "cards", |ui| show_rows(ui, context, room));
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
        let size = if view.is_played_here(player) {
            // The coach's numbers go beside the name if they can, which leaves the picture more height.
            let wanted = (1.4 * tallest).max(if view.coached[player] {
                ChoiceCard::ROOMY_WIDTH
            } else {
                0.0
            });
            let width = widest.min(wanted).floor();
            vec2(width, tallest.min(ChoiceCard::height_for(width, view.coached[player])))
        } else {
            vec2(BARE_WIDTH, ChoiceCard::BARE_HEIGHT)
        };
        let columns = if view.is_played_here(player) {
            picture_columns
        } else {
            1
        };
        let width = columns as f32 * (size.x + GAP) - GAP + 2.0 * MARGIN;
        show_fixed_panel(ui, panel, width, MARGIN, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            show_grid(ui, context, player, columns, size);
        });
    }
}

/// Shows the cards in rows, for a narrow window. One person's cards get two rows, so that their pictures are larger.
fn show_rows(ui: &mut Ui, context: &mut MatchContext<'_>, room: f32) {
    let view = context.view;
    let count = Choice::all(&view.settings.power_ups).count();
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    for player in Player::BOTH {
        let is_only_person = view.is_played_here(player) && !view.is_played_here(player.rival());
        let columns = if is_only_person { 2 } else { count };
        let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
        let height = if view.is_played_here(player) {
            ChoiceCard::height_for(width, view.coached[player]).min(TALLEST_SHARE * room / 2.0)
        } else {
            ChoiceCard::BARE_HEIGHT
        };
        show_grid(ui, context, player, columns, vec2(width, height));
    }
}

fn show_grid(ui: &mut Ui, context: &mut MatchContext<'_>, player: Player, columns: usize, size: Vec2) {
    let choices: Vec<Choice> = Choice::all(&context.view.settings.power_ups).collect();
    for row in choices.chunks(columns) {
        ui.horizontal(|ui| {
            for &choice in row {
                show_card(ui, context, player, choice, size);
            }
        });
    }
}

fn show_card(ui: &mut Ui, context: &mut MatchContext<'_>, player: Player, choice: Choice, size: Vec2) {
    let view = context.view;
    let takes_keys = view.is_played_here(player);
    let state = state_of(view, player, choice);
    let card = ChoiceCard {
        player,
        choice,
        name: words::choice(ui.ctx(), &view.settings, choice),
        chooser: if takes_keys {
            let key = Chooser::Key(context.preferences.keys.label(player, choice));
            words::for_mouse_or_finger(ui.ctx(), key, Chooser::Finger)
        } else {
            Chooser::Nobody
        },
        is_marked: takes_keys && view.own_choice() == Some(choice),
        state,
        outlook: view.outlooks[player].as_deref(),
        has_numbers: view.coached[player],
        has_shapes: context.preferences.display.shapes,
        is_refused: choice
            .slot()
            .is_some_and(|slot| context.bars.refusal(player, slot, context.now).is_some()),
    };
    if card.is_refused {
        ui.request_repaint();
    }
    let response = card.show(ui, size);
    if response.clicked() && takes_keys {
        context.actions.add(MatchAction::Choose(player, choice));
    }
    if is_pointed_at(&response) && state == CardState::Open {
        context.preview = view.outlooks[player].clone().map(|outlook| Preview {
            outlook,
            choice,
            has_numbers: view.coached[player],
        });
    }
}

/// Gives the state that a card shows. It never depends on a choice that has not been revealed.
fn state_of(view: &View, player: Player, choice: Choice) -> CardState {
    let turn = view.turn.filter(|turn| turn.has_chosen.is_none());
    let played = turn
        .and_then(|turn| turn.revealed)
        .map(|revealed| revealed.choices[player]);
    let turns_to_wait = choice.slot().map_or(0, |slot| {
        view.ready_at[player][slot.index()] / TURN - view.generation / TURN
    });
    match turn {
        _ if played == Some(choice) => CardState::Played,
        Some(_) => CardState::LeftOut,
        _ if turns_to_wait > 0 => CardState::Waiting(turns_to_wait),
        _ => CardState::Open,
    }
}
