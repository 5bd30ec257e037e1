//! The one look of every screen: colours, type and spacing.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontFamily, FontId, Frame, Margin, RichText, Stroke, TextStyle, Vec2,
    vec2,
};

use crate::game::PowerUp;
use crate::life::Player;
use crate::life::colours;
use crate::platform::text::is_invisible;
use crate::ui::surroundings::Surroundings;

const fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub const BACKGROUND: Color32 = rgb(colours::OUTSIDE);
pub const DEAD: Color32 = rgb(colours::DEAD);
pub const PANEL: Color32 = rgb([19, 22, 29]);
pub const CARD: Color32 = rgb([25, 29, 38]);
pub const CONTROL: Color32 = rgb([40, 46, 59]);
pub const SELECTED: Color32 = rgb([76, 86, 110]);
pub const LINE: Color32 = rgb([48, 54, 68]);
pub const TEXT: Color32 = rgb([232, 234, 240]);
pub const MUTED: Color32 = rgb([150, 158, 175]);
/// The colour of the main button, which belongs to neither player.
pub const ACCENT: Color32 = rgb([243, 236, 220]);
pub const WARNING: Color32 = rgb([250, 200, 90]);
pub const GOOD: Color32 = rgb([110, 222, 140]);
pub const BAD: Color32 = rgb([240, 84, 110]);

pub const SMALL: f32 = 12.0;
pub const BODY: f32 = 14.0;
pub const LARGE: f32 = 20.0;
pub const TITLE: f32 = 34.0;
/// The height of a control for a mouse, and its least width for anything.
const CONTROL_SIDE: f32 = 28.0;
/// The height of a control for a finger, in the device's own points.
const TOUCH_HEIGHT: f32 = 44.0;
pub const RADIUS: u8 = 6;

/// The size in points that every screen is laid out to fit.
const SMALLEST_LAYOUT: Vec2 = vec2(800.0, 600.0);
/// The size in points that the narrow layout fits.
const SMALLEST_NARROW_LAYOUT: Vec2 = vec2(384.0, 640.0);
/// The size in points that the short layout fits, for a phone on its side.
const SMALLEST_SHORT_LAYOUT: Vec2 = vec2(800.0, 440.0);
/// The size in points above which everything grows with the window.
const LARGEST_LAYOUT: Vec2 = vec2(1600.0, 900.0);

pub fn colour(player: Player) -> Color32 {
    rgb(colours::of(player))
}

pub fn charged_colour(player: Player) -> Color32 {
    rgb(colours::charged(player))
}

/// Gives a player's colour, faded. `strength` runs from 0, a dead cell, to 1.
pub fn faded_colour(player: Player, strength: f32) -> Color32 {
    rgb(colours::faded(colours::of(player), strength))
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(bold(size)).color(TEXT)
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(MUTED)
}

/// Gives the small, muted text of a side remark.
pub fn note(text: impl Into<String>) -> RichText {
    muted(text).size(SMALL)
}

/// Gives a power-up's name, or its rule if the game's type cannot show the name.
pub fn name_of(ctx: &Context, power_up: &PowerUp) -> String {
    let name: String = power_up.name.chars().filter(|&c| !is_invisible(c)).collect();
    if can_show(ctx, &name) {
        name
    } else {
        power_up.rule.to_string()
    }
}

/// Whether a text would be more than blanks and boxes.
pub fn can_show(ctx: &Context, text: &str) -> bool {
    !text.trim().is_empty() && ctx.fonts_mut(|fonts| fonts.has_glyphs(&regular(BODY), text))
}

pub fn card(ctx: &Context) -> Frame {
    let shadow = egui::Shadow {
        offset: [0, 6],
        blur: 24,
        spread: 0,
        color: Color32::from_black_alpha(120),
    };
    Frame::new()
        .fill(CARD)
        .stroke(Stroke::new(1.0, LINE))
        .corner_radius(12)
        .inner_margin(Margin::symmetric(if is_narrow(ctx) { 10 } else { 22 }, 16))
        .shadow(shadow)
}

/// Gives the frame of a panel beside the field. Controls for a finger are tall enough to need little margin.
pub fn bar(ctx: &Context) -> Frame {
    let above = if Surroundings::of(ctx).is_touch { 5 } else { 9 };
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(14, above))
}

/// Whether the screens stack what they would otherwise put side by side.
pub fn is_narrow(ctx: &Context) -> bool {
    ctx.viewport_rect().width().round() < SMALLEST_LAYOUT.x || is_in_column(ctx)
}

fn column_id() -> egui::Id {
    egui::Id::unique("is in a column")
}

/// Whether what is being laid out has only a column of a phone that lies on its side.
pub fn is_in_column(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(column_id())).unwrap_or(false)
}

/// Lays something out as a narrow window would, since it has only a column of this one.
pub fn as_in_narrow_window(ui: &mut egui::Ui, contents: impl FnOnce(&mut egui::Ui)) {
    ui.data_mut(|data| data.insert_temp(column_id(), true));
    contents(ui);
    ui.data_mut(|data| data.insert_temp(column_id(), false));
}

/// Gives the first of two measures or texts, or the second in a narrow window.
pub fn by_width<T>(ctx: &Context, wide: T, narrow: T) -> T {
    if is_narrow(ctx) { narrow } else { wide }
}

/// Whether the screens must save height, as on a phone that lies on its side.
pub fn is_short(ctx: &Context) -> bool {
    ctx.viewport_rect().height().round() < SMALLEST_LAYOUT.y && Surroundings::of(ctx).is_touch && !is_in_column(ctx)
}

/// Gives the height of an ordinary control.
pub fn control_height(ctx: &Context) -> f32 {
    for_finger(ctx, CONTROL_SIDE)
}

/// Gives a control's height: the one for a mouse, or as much as a finger needs however small the screens are scaled.
pub fn for_finger(ctx: &Context, height: f32) -> f32 {
    if Surroundings::of(ctx).is_touch {
        height.max((TOUCH_HEIGHT / ctx.zoom_factor()).ceil())
    } else {
        height
    }
}

/// Gives the width that the contents of a [`card`] can have, up to what they want.
pub fn card_width(ctx: &Context, wanted: f32) -> f32 {
    wanted.min(ctx.viewport_rect().width() - card(ctx).total_margin().sum().x - 8.0)
}

/// Scales the interface to suit the window, whatever its scale factor, and its controls to suit the pointer.
pub fn fit_to_window(ui: &mut egui::Ui) {
    let ctx = &ui.ctx().clone();
    let (height, gap) = (
        control_height(ctx),
        if Surroundings::of(ctx).is_touch { 4.0 } else { 6.0 },
    );
    let set = |spacing: &mut egui::Spacing| (spacing.interact_size.y, spacing.item_spacing.y) = (height, gap);
    set(ui.spacing_mut());
    ctx.global_style_mut(|style| set(&mut style.spacing));
    let points = ctx.viewport_rect().size() * ctx.zoom_factor();
    let short = if Surroundings::of(ctx).is_touch {
        (points / SMALLEST_SHORT_LAYOUT).min_elem().min(1.0)
    } else {
        0.0
    };
    let zoom = (points / SMALLEST_LAYOUT)
        .min_elem()
        .max(short)
        .max((points / SMALLEST_NARROW_LAYOUT).min_elem().min(1.0))
        .min((points / LARGEST_LAYOUT).min_elem().max(1.0));
    // The zoom goes in steps, so that dragging the window's edge does not redraw every glyph at every size.
    let stepped = ((zoom * 16.0 + 0.01).floor() / 16.0).max(0.25);
    if stepped != ctx.zoom_factor() {
        ctx.set_zoom_factor(stepped);
    }
}

pub fn install(ctx: &Context) {
    let mut fonts = egui::FontDefinitions::empty();
    let faces: [(&str, &[u8], _); 2] = [
        (
            "Inter",
            include_bytes!("../../assets/fonts/Inter-Regular.otf"),
            FontFamily::Proportional,
        ),
        (
            "Inter SemiBold",
            include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
            bold(BODY).family,
        ),
    ];
    for (name, bytes, family) in faces {
        fonts
            .font_data
            .insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, vec![name.into()]);
    }
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, regular(SMALL)),
            (TextStyle::Body, regular(BODY)),
            (TextStyle::Button, regular(BODY)),
            (TextStyle::Monospace, regular(BODY)),
            (TextStyle::Heading, bold(LARGE)),
        ]);
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
            (vec2(8.0, 6.0), vec2(11.0, 4.0), Vec2::splat(CONTROL_SIDE));
        (spacing.icon_width, spacing.icon_width_inner, spacing.icon_spacing) = (18.0, 10.0, 8.0);
        (spacing.scroll, spacing.menu_margin) = (egui::style::ScrollStyle::solid(), Margin::same(8));

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, CARD, BACKGROUND);
        (visuals.window_stroke, visuals.weak_text_color) = (Stroke::new(1.0, LINE), Some(MUTED));
        (visuals.selection.bg_fill, visuals.selection.stroke) = (SELECTED, Stroke::new(1.0, TEXT));
        // A blinking caret would keep an idle window drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        let states = [
            (&mut widgets.noninteractive, CARD, Stroke::new(1.0, LINE)),
            (&mut widgets.inactive, CONTROL, Stroke::new(1.0, Color32::TRANSPARENT)),
            (&mut widgets.hovered, rgb([56, 64, 82]), Stroke::new(1.0, SELECTED)),
            (&mut widgets.active, SELECTED, Stroke::new(1.0, ACCENT)),
            (&mut widgets.open, CONTROL, Stroke::new(1.0, SELECTED)),
        ];
        for (state, fill, outline) in states {
            (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, outline);
            (state.fg_stroke, state.corner_radius, state.expansion) =
                (Stroke::new(1.5, TEXT), CornerRadius::same(RADIUS), 0.0);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Full protanopia, deuteranopia and tritanopia in linear RGB, by Machado, Oliveira and Fernandes (2009).
    const VISIONS: [[[f32; 3]; 3]; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];

    #[test]
    fn the_players_differ_in_brightness_under_colour_blindness() {
        for vision in VISIONS {
            let luminance = |colour: Color32| {
                let linear = egui::Rgba::from(colour);
                let [red, green, blue] = vision.map(|row| {
                    (0..3)
                        .map(|channel| row[channel] * linear[channel])
                        .sum::<f32>()
                        .clamp(0.0, 1.0)
                });
                0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
            };
            let [dead, red, blue] = [rgb(colours::DEAD), colour(Player::Red), colour(Player::Blue)].map(luminance);
            assert!(
                red / dead >= 3.0 && blue / red >= 1.5,
                "{vision:?}: {dead} {red} {blue}"
            );
        }
    }
}
