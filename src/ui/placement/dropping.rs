//! Drops on the field: the click that makes one, what the pointer shows, and the marks of the latest ones.

use egui::{Response, Stroke, Ui};

use super::aim::Aim;
use super::pointing::follow_pointer;
use super::toolbox::Toolbox;
use crate::game::{Act, CellDrop, Move};
use crate::life::{Cell, Player};
use crate::platform::text::with_commas;
use crate::play::{Phase, Request, View};
use crate::ui::action::Action;
use crate::ui::options::Control;
use crate::ui::playing::MatchContext;
use crate::ui::surroundings::Surroundings;
use crate::ui::widgets::{FieldView, Viewport, sentence};
use crate::ui::{theme, words};

/// The radius in points below which a mark would be overlooked.
const SMALLEST_MARK: f32 = 7.0;

/// Gives the request for a drop on a cell, if somebody may drop now.
pub fn drop_request(view: &View, toolbox: &mut Toolbox, cell: Cell) -> Option<Request> {
    let player = view.dropper()?;
    let action = toolbox.drop_at(cell, view.saved(player), &view.settings);
    toolbox.shuffle();
    Some(view.input(player, Act::Drop(action)))
}

pub fn drop_on_field(
    ui: &Ui,
    context: &mut MatchContext<'_>,
    toolbox: &mut Toolbox,
    field: &FieldView,
    response: &Response,
    viewport: Viewport,
) {
    let view = context.view;
    if view.reinforcements.is_none() || !view.phase.is_live() {
        return;
    }
    let clicks = follow_pointer(ui, toolbox, field, response, viewport);
    let Some(player) = view.dropper() else {
        if !clicks.is_empty() && view.is_shared() && !view.is_closing() {
            let advice = if view.settings.in_turns {
                "nobody has cells to drop just now".into()
            } else {
                how_to_take_the_pointer(ui, context)
            };
            context.actions.add(Action::Notice(advice));
        }
        return;
    };
    for cell in clicks {
        context
            .actions
            .0
            .extend(drop_request(view, toolbox, cell).map(Action::from));
    }
    context.hint = hint(ui, context, toolbox, player);
    if let Some(centre) = toolbox.pointed_at {
        let aim = Aim {
            ui,
            viewport,
            field: view.settings.shape,
            player,
            centre,
        };
        show_aim(&aim, context, toolbox);
    }
}

fn how_to_take_the_pointer(ui: &Ui, context: &MatchContext<'_>) -> String {
    let [red, blue] = Player::BOTH.map(|player| {
        let name = words::player(ui.ctx(), &context.view.settings, player);
        format!("{} for {name}", context.preferences.keys.label(player, Control::Drop))
    });
    let keys = format!("to drop, first press {red} or {blue}");
    words::for_mouse_or_finger(ui.ctx(), keys, "to drop, first tap your own Drop".into())
}

/// Says what to do, to whoever the field waits for or has never dropped. In turns, the prompt does that.
fn hint(ui: &Ui, context: &MatchContext<'_>, toolbox: &Toolbox, player: Player) -> Option<String> {
    let (view, click) = (context.view, words::click(ui.ctx()));
    if view.settings.in_turns {
        return None;
    }
    let place = words::where_to_drop(&view.settings);
    if !view.is_shared() {
        let is_new = toolbox.last_placed.is_none() && view.saved(player) > 0;
        return is_new.then(|| format!("{click} {place} to drop. In a crowd, cells are wasted."));
    }
    let name = words::player(ui.ctx(), &view.settings, player);
    let way_back = if Surroundings::of(ui.ctx()).is_touch {
        String::new()
    } else {
        format!(" {} goes back.", context.preferences.keys.label(player, Control::Drop))
    };
    Some(format!("{name}: {} {place}.{way_back}", click.to_lowercase()))
}

/// Shows what a click would drop, or why it would not.
fn show_aim(aim: &Aim<'_>, context: &MatchContext<'_>, toolbox: &Toolbox) {
    let (view, player) = (context.view, aim.player);
    let saved = view.saved(player);
    let drop = CellDrop::new(
        view.generation,
        player,
        toolbox.drop_at(aim.centre, saved, &view.settings),
    );
    let [cost, stock] = [drop.cost(), saved].map(with_commas);
    let (caption, colour, ink) = match drop.check_fit(aim.field) {
        _ if drop.cost() > saved => (
            format!("Costs {cost}, and you have {stock}"),
            theme::MUTED.gamma_multiply(0.35),
            theme::MUTED,
        ),
        Err(why) => (sentence(&why.to_string()), theme::WARNING, theme::WARNING),
        Ok(()) => match share_wasted(view, &drop) {
            Some(share) => (
                format!("Costs {cost}. {:.0} % of this is your own land", 100.0 * share),
                theme::colour(player),
                theme::TEXT,
            ),
            None => (
                format!("Costs {cost} of your {stock}"),
                theme::colour(player),
                theme::TEXT,
            ),
        },
    };
    // With nothing saved it would only hide the drop that was just made.
    if saved > 0 {
        aim.draw_drop(drop.action(), context.preferences.display.shapes, colour);
        aim.draw_caption_beside(&caption, ink, reach(drop.action()));
    }
}

/// Gives the share of a sowing that would fall on its player's own land, where the field has a map.
fn share_wasted(view: &View, drop: &CellDrop) -> Option<f32> {
    const SPOTS: usize = 200;
    let (&Move::Sow(centre, sowing), Some(land)) = (drop.action(), &view.land) else {
        return None;
    };
    let spots: Vec<Cell> = sowing.spots(view.settings.shape, centre).take(SPOTS).collect();
    let held: f32 = spots.iter().map(|&spot| land.share_at(spot, drop.player)).sum();
    Some(held / spots.len().max(1) as f32)
}

/// Rings the latest drops, which fade as they age. One that has not landed shows its cells too.
pub fn draw_drop_marks(ui: &Ui, context: &MatchContext<'_>, viewport: Viewport) {
    let view = context.view;
    let Some(reinforcements) = &view.reinforcements else {
        return;
    };
    if matches!(view.phase, Phase::Over(_)) {
        return;
    }
    let painter = ui.painter_at(viewport.rect.intersect(viewport.field_rect(view.settings.shape.size)));
    for drop in &reinforcements.marked {
        let Some(centre) = drop.action().centre() else { continue };
        let (player, field) = (drop.player, view.settings.shape);
        if drop.generation >= view.generation {
            let aim = Aim {
                ui,
                viewport,
                field,
                player,
                centre,
            };
            aim.draw_drop(drop.action(), context.preferences.display.shapes, theme::colour(player));
        }
        let age = view.generation.saturating_sub(drop.generation) as f32 / reinforcements.marked_for as f32;
        let strength = (2.5 * (1.0 - age)).min(1.0);
        let radius = (reach(drop.action()) * viewport.cell_side()).max(SMALLEST_MARK);
        // The dark stroke keeps the bright one plain on any land.
        for (width, colour) in [(5.0, theme::BACKGROUND), (2.5, theme::colour(player))] {
            let stroke = Stroke::new(width, colour.gamma_multiply(strength));
            painter.circle_stroke(viewport.cell_rect(centre).center(), radius, stroke);
        }
    }
}

/// Gives the radius in cells of a ring that holds a drop.
fn reach(action: &Move) -> f32 {
    let diameter = match action {
        Move::Sow(_, sowing) => sowing.diameter as f32,
        Move::Colony(_, colony) => colony.side as f32,
        Move::Stamp(_, stamp) => (stamp.size().width as f32).hypot(stamp.size().height as f32),
        _ => 1.0,
    };
    diameter / 2.0 + 1.0
}
