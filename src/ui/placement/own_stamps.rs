//! The top of the palette: the search, and the player's own stamps.

use egui::{AtomExt, Button, Color32, Rect, Sense, Ui, Vec2, vec2};

use crate::game::Tool;
use crate::platform::text::with_commas;
use crate::ui::action::{Action, Actions, StampAction};
use crate::ui::files::MyStamps;
use crate::ui::theme;
use crate::ui::widgets::{add_for_finger, draw_thumbnail, quiet_button, show_from_right, text_line};

/// The most stamps of one collection that are shown, so that it does not bury the rest.
const MOST_SHOWN: usize = 6;
const MOST_FOUND: usize = 60;
const ROW_HEIGHT: f32 = 30.0;
const THUMBNAIL_SIDE: f32 = 26.0;

/// Whether a name holds each word of a search.
pub fn is_found(name: &str, search: &str) -> bool {
    search
        .split_whitespace()
        .all(|word| name.to_lowercase().contains(&word.to_lowercase()))
}

fn row(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    show_from_right(ui, ROW_HEIGHT, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        content(ui);
    });
}

pub fn show_stamp_search(ui: &mut Ui, stamps: &mut MyStamps) {
    let entry = text_line(ui, &mut stamps.search).hint_text("Search");
    ui.add(entry.desired_width(f32::INFINITY))
        .accessible_name("Search the stamps");
}

pub fn show_opened_stamps(ui: &mut Ui, stamps: &mut MyStamps, held: &mut Tool, ink: Color32, actions: &mut Actions) {
    if stamps
        .opened
        .iter()
        .any(|opened| is_found(&opened.name, &stamps.search))
    {
        ui.label(theme::strong("Opened or pasted", theme::BODY));
    }
    let mut forgotten = None;
    let found = stamps
        .opened
        .iter_mut()
        .enumerate()
        .filter(|(_, opened)| is_found(&opened.name, &stamps.search));
    for (index, opened) in found {
        row(ui, |ui| {
            if quiet_button(ui, "×")
                .accessible_name(format!("Forget {}", opened.name))
                .clicked()
            {
                forgotten = Some(index);
            }
            let keep = ui.button("Keep").accessible_name(format!("Keep {}", opened.name));
            actions.on(
                keep.on_hover_text("Save it for good, under this name"),
                Action::Stamps(StampAction::Keep(opened.clone())),
            );
            let tool = Tool::Stamp(opened.stamp.clone());
            let name = text_line(ui, &mut opened.name).char_limit(40).margin(vec2(6.0, 5.0));
            ui.add(name.desired_width(ui.available_width() - 48.0))
                .accessible_name("Name of the stamp");
            let button = Button::new("").selected(*held == tool).sense(Sense::CLICK);
            let picture =
                add_for_finger(ui, [44.0, ROW_HEIGHT], button).accessible_name(format!("Pick up {}", opened.name));
            draw_thumbnail(
                ui.painter(),
                Rect::from_center_size(picture.rect.center(), Vec2::splat(THUMBNAIL_SIDE)),
                &opened.stamp,
                ink,
            );
            if picture
                .on_hover_text(format!("Pick up: {} cells", with_commas(opened.stamp.cost())))
                .clicked()
            {
                *held = tool;
            }
        });
    }
    forgotten.map(|index| stamps.opened.remove(index));
}

pub fn show_kept_stamps(ui: &mut Ui, stamps: &mut MyStamps, ink: Color32, actions: &mut Actions) {
    let found: Vec<_> = stamps
        .kept
        .iter()
        .filter(|kept| is_found(&kept.name, &stamps.search))
        .collect();
    if found.is_empty() {
        return;
    }
    ui.label(theme::strong("My stamps", theme::BODY));
    let most = if stamps.search.trim().is_empty() {
        MOST_SHOWN
    } else {
        MOST_FOUND
    };
    for kept in found.iter().take(most) {
        row(ui, |ui| {
            if stamps.removing.as_ref() == Some(&kept.path) {
                actions.on(
                    ui.button("Delete the file"),
                    Action::Stamps(StampAction::Delete(kept.path.clone())),
                );
            } else if quiet_button(ui, "×")
                .accessible_name(format!("Remove {}", kept.name))
                .clicked()
            {
                stamps.removing = Some(kept.path.clone());
            }
            let pick = add_for_finger(
                ui,
                [ui.available_width(), ROW_HEIGHT],
                Button::new((
                    egui::Atom::from("").atom_size(Vec2::splat(THUMBNAIL_SIDE - 4.0)),
                    &kept.name,
                ))
                .right_text("")
                .truncate(),
            )
            .accessible_name(&kept.name);
            let middle = pick.rect.left_center() + Vec2::X * (2.0 + THUMBNAIL_SIDE / 2.0);
            let picture = Rect::from_center_size(middle, Vec2::splat(THUMBNAIL_SIDE));
            match stamps.thumbnails.get(&kept.path) {
                Some(Some(stamp)) => draw_thumbnail(ui.painter(), picture, stamp, ink),
                Some(None) => {}
                None => drop(stamps.wanted_thumbnails.insert(kept.path.clone())),
            }
            if pick.clicked() {
                // The keys go back to the field.
                pick.surrender_focus();
                stamps.removing = None;
                actions.add(Action::Stamps(StampAction::PickUp(kept.path.clone())));
            }
        });
    }
    if found.len() > most {
        ui.label(
            theme::muted(format!(
                "{} more: search to find them",
                with_commas((found.len() - most) as u64)
            ))
            .size(theme::SMALL),
        );
    }
    ui.add_space(8.0);
}
