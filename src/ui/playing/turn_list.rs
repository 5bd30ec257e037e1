//! The review's list of turns: both players' choices, and the card that would have been much better.

use egui::{Align2, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::context::MatchContext;
use crate::game::Choice;
use crate::life::Player;
use crate::play::{PastChoice, Request, View};
use crate::ui::widgets::describe;
use crate::ui::{theme, words};

/// The size of one turn in the list: its number, and two lines for each player.
const ENTRY: Vec2 = vec2(116.0, 5.0 * LINE_HEIGHT + 6.0);
const LINE_HEIGHT: f32 = 13.0;

pub fn show_turn_list(ui: &mut Ui, context: &mut MatchContext<'_>) {
    let view = context.view;
    let on_show = view.reviewed_turn().map(|turn| turn.start);
    let id = ui.scope_id().with("turn on show");
    let has_moved = ui.data(|data| data.get_temp(id)) != Some(on_show);
    ui.data_mut(|data| data.insert_temp(id, on_show));
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for turn in &view.past_turns {
                let (rect, response) = ui.allocate_exact_size(ENTRY, Sense::CLICK);
                let heading = format!("Turn {}", view.settings.turn_at(turn.start));
                let lines = Player::BOTH.map(|player| lines_of(ui, view, turn.choices[player]));
                let told = Player::BOTH.map(|player| format!("{player} {}", lines[player.index()].join(", ")));
                describe(&response, Role::Button, format_args!("{heading}: {}", told.join("; ")));
                let is_on_show = on_show == Some(turn.start);
                if is_on_show && has_moved {
                    response.scroll_to_me(Some(egui::Align::Center));
                }
                let outline = if is_on_show { theme::ACCENT } else { theme::LINE };
                ui.painter().rect(
                    rect,
                    4,
                    theme::BACKGROUND,
                    Stroke::new(1.0, outline),
                    StrokeKind::Inside,
                );
                draw_entry(ui, rect, &heading, &lines);
                context.actions.on(response, Request::Seek(turn.start));
            }
        });
    });
}

/// Gives what a player did and, if there was one, the better card.
fn lines_of(ui: &Ui, view: &View, past: PastChoice) -> Vec<String> {
    let name = |choice: Choice| words::choice(ui.ctx(), &view.settings, choice);
    let deed = match past.dropped {
        0 => name(past.choice),
        cells => format!("{}, drop {}", name(past.choice), words::brief(cells)),
    };
    let better = past
        .better
        .map(|card| format!("better: {} {}", name(card.choice), words::signed(card.gain)));
    [deed].into_iter().chain(better).collect()
}

fn draw_entry(ui: &Ui, rect: Rect, heading: &str, lines: &[Vec<String>; 2]) {
    let painter = ui.painter().with_clip_rect(rect.shrink(2.0));
    let write = |line: usize, text: &str, font, ink| {
        let at = rect.min + vec2(5.0, 2.0 + LINE_HEIGHT * line as f32);
        painter.text(at, Align2::LEFT_TOP, text, font, ink);
    };
    write(0, heading, theme::regular(11.0), theme::MUTED);
    for player in Player::BOTH {
        let (first, own) = (1 + 2 * player.index(), &lines[player.index()]);
        write(first, &own[0], theme::bold(11.0), theme::colour(player));
        if let Some(better) = own.get(1) {
            write(first + 1, better, theme::regular(11.0), theme::GOOD);
        }
    }
}
