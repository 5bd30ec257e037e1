//! Above the sandbox's field: the pattern's name, its counts, the controls for time, the menu, and its comments.

use egui::{Align, Button, Label, Layout, ScrollArea, Ui, vec2};

use super::hand::Hand;
use crate::game::sketch::About;
use crate::life::Player;
use crate::platform::text::with_commas;
use crate::play::files::FieldFormat;
use crate::play::sandbox::{Command, SandboxView};
use crate::ui::action::{
    Action, Actions, BlankField, DialogKind, DrawingAction, FileAction, FilePurpose, SandboxAction, SandboxQuestion,
    StampAction,
};
use crate::ui::files::show_paste_button;
use crate::ui::surroundings::Surroundings;
use crate::ui::theme;
use crate::ui::widgets::{
    Icon, draw_captioned, icon_button, problem, problem_with_button, quiet_button, show_from_right, show_popup,
    show_speed,
};

const ROW_HEIGHT: f32 = 30.0;
/// The greatest height of the comments. More of them scroll.
const COMMENTS_HEIGHT: f32 = 50.0;
/// No more lines of comment than this are shown, and no more bytes of each.
const MOST_COMMENTS: usize = 500;
const LONGEST_LINE: usize = 1000;

pub fn show_top_bar(ui: &mut Ui, view: &SandboxView, about: &About, hand: &mut Hand, actions: &mut Actions) {
    let is_narrow = theme::is_narrow(ui.ctx());
    show_from_right(ui, ROW_HEIGHT, |ui| {
        show_controls(ui, view, hand, actions);
        if !is_narrow {
            show_counts_and_name(ui, view, about, actions);
        }
    });
    if is_narrow {
        show_from_right(ui, ROW_HEIGHT, |ui| show_counts_and_name(ui, view, about, actions));
    }
    if let Some(stop) = &view.stop {
        problem(ui, stop);
    }
    if let Some(cause) = &view.saving_failure {
        ui.horizontal(|ui| {
            let text = format!("this work is not saved: {cause}");
            let save = problem_with_button(ui, &text, Button::new("Save as RLE…"));
            actions.on(save, FileAction::Choose(FilePurpose::SaveField(FieldFormat::Rle)));
        });
    }
}

/// Shows the menu and the controls for time, from right to left.
fn show_controls(ui: &mut Ui, view: &SandboxView, hand: &mut Hand, actions: &mut Actions) {
    show_popup(&icon_button(ui, Icon::Menu, "Menu", ""), |ui| {
        show_menu(ui, hand, actions)
    });
    actions.on(icon_button(ui, Icon::Help, "Help", "H"), Action::Show(DialogKind::Help));
    let gap = theme::by_width(ui.ctx(), 8.0, 0.0);
    ui.add_space(gap);
    let rate = view.real_rate.filter(|_| view.is_running);
    show_speed(ui, view.speed, rate, [Command::Faster, Command::Slower], actions);
    ui.add_space(gap);
    let (icon, name) = if view.is_running {
        (Icon::Pause, "Pause")
    } else {
        (Icon::Play, "Run")
    };
    let mut control = |icon, name, key, is_enabled, command: Command| {
        let button = ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, name, key));
        actions.on(button.inner, command);
    };
    let (can_step_back, has_run) = (view.can_step_back, view.generation > 0);
    control(Icon::StepForward, "One generation forward", ".", true, Command::Step);
    control(icon, name, "Space", true, Command::ToggleRun);
    control(
        Icon::StepBack,
        "One generation back",
        ",",
        can_step_back,
        Command::StepBack,
    );
    control(
        Icon::ToStart,
        "Back to the start",
        "Home",
        has_run,
        Command::ReturnToStart,
    );
}

/// Shows the counts from right to left, and the pattern's name in the room that is left.
fn show_counts_and_name(ui: &mut Ui, view: &SandboxView, about: &About, actions: &mut Actions) {
    let cells = view.population;
    if cells.blue == 0 {
        show_count(ui, "live cells", cells.red, theme::TEXT);
    } else {
        for player in [Player::Blue, Player::Red] {
            show_count(ui, &player.to_string(), cells[player], theme::colour(player));
        }
    }
    let generation = show_count(ui, "generation", view.generation, theme::TEXT);
    let button = ui.interact(generation, ui.scope_id().with("go to"), egui::Sense::CLICK);
    button.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "Go to a generation"));
    let button = button.on_hover_cursor(egui::CursorIcon::PointingHand);
    actions.on(
        button.on_hover_text("Go to a generation (G)"),
        SandboxQuestion::Generation,
    );
    let name = theme::strong(shortened(about.name.as_deref().unwrap_or("Sandbox")), 17.0);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(name).truncate())
    });
}

/// Shows a count with its caption, and gives the place that it takes.
fn show_count(ui: &mut Ui, caption: &str, count: u64, ink: egui::Color32) -> egui::Rect {
    let text = with_commas(count);
    // The width changes only with the number of digits, so that nothing jitters.
    let width = (10.0 * text.len() as f32).max(6.5 * caption.len() as f32) + 12.0;
    let (rect, response) = ui.allocate_exact_size(
        vec2(width, theme::for_finger(ui.ctx(), ROW_HEIGHT)),
        egui::Sense::hover(),
    );
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{caption} {text}")));
    draw_captioned(
        ui.painter(),
        rect,
        egui::Align2::CENTER_CENTER,
        (&text, 17.0, ink),
        caption,
    );
    rect
}

fn show_menu(ui: &mut Ui, hand: &mut Hand, actions: &mut Actions) {
    ui.set_min_width(230.0);
    ui.spacing_mut().button_padding.x = 8.0;
    let save = |format| FileAction::Choose(FilePurpose::SaveField(format)).into();
    let blank = |field| SandboxAction::OpenBlank(field).into();
    let mut shows_minimap = hand.shows_minimap(ui.ctx());
    if ui.checkbox(&mut shows_minimap, "Show the minimap").changed() {
        hand.wants_minimap = Some(shows_minimap);
    }
    let stamps = Surroundings::of(ui.ctx()).stamps_label();
    let groups: [Vec<(&str, Action)>; 4] = [
        vec![("Go to a generation…", SandboxQuestion::Generation.into())],
        vec![
            ("New blank field", blank(BlankField::Endless)),
            ("New field of a match's size", blank(BlankField::OfMatch)),
            ("Open…", FileAction::Choose(FilePurpose::Open).into()),
            ("Earlier work…", SandboxQuestion::EarlierWork.into()),
        ],
        vec![
            ("Copy as RLE", DrawingAction::Copy.into()),
            ("Save as RLE…", save(FieldFormat::Rle)),
            ("Save as PNG…", save(FieldFormat::Png)),
            (stamps, Action::Stamps(StampAction::ShowFolder)),
        ],
        vec![
            ("Full screen", Action::ToggleFullScreen),
            ("Options", Action::Show(DialogKind::Options)),
            ("Leave for the settings", Action::ToSettings),
        ],
    ];
    show_paste_button(ui);
    for group in groups {
        for (label, action) in group {
            actions.on(ui.button(label), action);
        }
        ui.separator();
    }
    let promise = if Surroundings::of(ui.ctx()).is_storage_failing {
        "Your work is not being saved."
    } else {
        "Your work is saved as you go."
    };
    ui.label(theme::note(promise));
}

/// Gives as much of a line as is worth laying out. Files and exports keep all of it.
fn shortened(line: &str) -> &str {
    &line[..line.floor_char_boundary(LONGEST_LINE)]
}

pub fn show_comments(ui: &mut Ui, about: &About, hand: &mut Hand) {
    let all = about.authors.iter().chain(&about.comments);
    let lines: Vec<&str> = all.take(MOST_COMMENTS).map(|line| shortened(line)).collect();
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if quiet_button(ui, "×").accessible_name("Hide the comments").clicked() {
            hand.shows_comments = false;
        }
        ui.vertical(|ui| {
            ScrollArea::vertical()
                .min_scrolled_height(COMMENTS_HEIGHT)
                .max_height(COMMENTS_HEIGHT)
                .auto_shrink([false, true])
                .show(ui, |ui| ui.label(theme::muted(lines.join("\n")).size(13.0)));
        });
    });
}
