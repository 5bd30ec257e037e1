//! Choosing a stamp: the palette, and the hint with the good starts.

use egui::{Align2, Button, Color32, Panel, Rect, Response, ScrollArea, Ui, Vec2, vec2};

use super::own_stamps::{is_found, show_kept_stamps, show_opened_stamps, show_stamp_search};
use super::toolbox::Toolbox;
use crate::game::Tool;
use crate::game::stamps::{CLASSICS, Classic, GOOD_STARTS, named};
use crate::life::Player;
use crate::ui::action::Actions;
use crate::ui::files::MyStamps;
use crate::ui::playing::MatchContext;
use crate::ui::widgets::{add_for_finger, draw_thumbnail, show_fixed_panel};
use crate::ui::{theme, words};

/// The height of the tools and of a palette that is worth showing.
const ROOM_FOR_PALETTE: f32 = 380.0;

pub fn show_good_starts(ui: &mut Ui, toolbox: &mut Toolbox, mover: Player) {
    let is_narrow = theme::is_narrow(ui.ctx());
    if !is_narrow {
        ui.label(theme::muted("Good starts"));
    }
    for classic in GOOD_STARTS.map(named) {
        show_classic(ui, &mut toolbox.tool, classic, mover, true);
    }
    let hint = format!("{} to place. Next step: × dies, • is born.", words::click(ui.ctx()));
    let hint = theme::muted(hint).size(theme::SMALL);
    if is_narrow {
        ui.end_row();
        ui.label(hint);
    } else {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| ui.label(hint));
    }
}

/// Shows a small button that picks up a classic, with its picture and perhaps its name.
pub fn show_classic(ui: &mut Ui, held: &mut Tool, classic: &Classic, player: Player, has_name: bool) {
    let name = if has_name { classic.name } else { "" };
    let name = ui
        .painter()
        .layout_no_wrap(name.into(), theme::regular(13.0), theme::TEXT);
    let width = if has_name { name.size().x + 42.0 } else { 34.0 };
    let response = stamp_button(ui, held, classic, vec2(width, 34.0));
    let picture = Rect::from_min_size(response.rect.min + Vec2::splat(3.0), Vec2::splat(28.0));
    draw_thumbnail(ui.painter(), picture, &classic.stamp(), theme::colour(player));
    let at = picture.right_center() + vec2(4.0, -name.size().y / 2.0);
    ui.painter().galley(at, name, theme::TEXT);
}

pub fn show_palette(ui: &mut Ui, context: &mut MatchContext<'_>, toolbox: &mut Toolbox, stamps: &mut MyStamps) {
    let view = context.view;
    // In the placement, the palette takes the height that would otherwise stay empty.
    let has_room = view.placing().is_some() && context.spare_height(ui.ctx()) >= ROOM_FOR_PALETTE;
    let holder = match view.placing() {
        Some(placing) => placing.mover.map(|mover| (mover, placing.left[mover])),
        None => (view.dropper().or(view.person_behind(Player::Red))).map(|player| (player, view.saved(player))),
    };
    let Some((mover, budget)) = holder.filter(|_| toolbox.palette_open || has_room) else {
        return;
    };
    show_stamp_panel(ui, &mut toolbox.tool, stamps, mover, budget, context.actions);
}

/// Shows the stamps to choose from. A stamp that costs more than `budget` is greyed.
pub fn show_stamp_panel(
    ui: &mut Ui,
    held: &mut Tool,
    stamps: &mut MyStamps,
    mover: Player,
    budget: u64,
    actions: &mut Actions,
) {
    let (panel, size) = if theme::is_narrow(ui.ctx()) {
        (Panel::bottom("stamps below"), 0.45 * ui.available_height())
    } else {
        (Panel::right("stamps"), 300.0)
    };
    show_fixed_panel(ui, panel, size, 8.0, |ui| {
        show_stamp_search(ui, stamps);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            show_opened_stamps(ui, stamps, held, theme::colour(mover), actions);
            show_kept_stamps(ui, stamps, theme::colour(mover), actions);
            let found: Vec<_> = CLASSICS
                .iter()
                .filter(|classic| is_found(classic.name, &stamps.search))
                .collect();
            for group in found.chunk_by(|one, next| one.behaviour.group() == next.behaviour.group()) {
                ui.label(theme::strong(group[0].behaviour.group(), theme::BODY));
                for classic in group {
                    let ink = if classic.stamp().cost() <= budget {
                        theme::colour(mover)
                    } else {
                        theme::MUTED
                    };
                    show_palette_entry(ui, held, classic, ink);
                }
                ui.add_space(8.0);
            }
        });
    });
}

fn show_palette_entry(ui: &mut Ui, held: &mut Tool, classic: &Classic, ink: Color32) {
    let (rect, stamp) = (
        stamp_button(ui, held, classic, vec2(ui.available_width(), 44.0)).rect,
        classic.stamp(),
    );
    let painter = ui.painter_at(rect);
    draw_thumbnail(
        &painter,
        Rect::from_min_size(rect.min + Vec2::splat(3.0), Vec2::splat(38.0)),
        &stamp,
        ink,
    );
    painter.text(
        rect.min + vec2(48.0, 5.0),
        Align2::LEFT_TOP,
        classic.name,
        theme::bold(13.0),
        theme::TEXT,
    );
    painter.text(
        rect.right_top() + vec2(-8.0, 6.0),
        Align2::RIGHT_TOP,
        format!("{} cells", stamp.cost()),
        theme::regular(theme::SMALL),
        ink,
    );
    painter.text(
        rect.min + vec2(48.0, 24.0),
        Align2::LEFT_TOP,
        classic.purpose,
        theme::regular(11.0),
        theme::MUTED,
    );
}

/// Shows an empty button that picks the stamp up. The caller paints on it.
fn stamp_button(ui: &mut Ui, held: &mut Tool, classic: &Classic, size: Vec2) -> Response {
    let tool = Tool::Stamp(classic.stamp());
    let button = Button::new("").selected(*held == tool);
    let response = add_for_finger(ui, size, button)
        .accessible_name(classic.name)
        .on_hover_text(classic.behaviour.label());
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.clicked() {
        // The keys go back to the field, where the stamp is placed.
        response.surrender_focus();
        *held = tool;
    }
    response
}
