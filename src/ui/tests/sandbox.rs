//! The sandbox in the window.

use egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::harness::Game;
use crate::game::{Preset, stamps};
use crate::life::{Edges, PerPlayer, SparseGrid};
use crate::play::files::FieldFormat;
use crate::ui::action::{Action, FileAction, FilePurpose};
use crate::ui::placement::Tool;

/// A blank field opens with cells of about this size.
const CELL: f32 = 13.0;

impl Game {
    pub(super) fn open_gun(&mut self) {
        let gun = "#N Gosper glider gun\n#C The first gun that was found.\nx = 36, y = 9\n\
                   24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
        let path = self.folder.path().join("gun.rle");
        std::fs::write(&path, gun).unwrap();
        self.gui().apply(FileAction::Chosen(FilePurpose::Open, path));
        self.see("The first gun that was found.");
        self.see("live cells 36");
    }

    fn in_sandbox() -> Self {
        let mut game = Self::new(Preset::Classic);
        game.click("Sandbox");
        game.see("live cells 0");
        game
    }

    /// All of it happens between two frames. The places are in cells from the middle of the view.
    fn drag(&mut self, places: &[(f32, f32)]) {
        let middle = self.harness.get_by_label("Field").rect().center();
        let path: Vec<Pos2> = places
            .iter()
            .map(|&(x, y)| middle + CELL * vec2(x + 0.5, y + 0.5))
            .collect();
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let events = &mut self.harness.input_mut().events;
        events.extend([Event::PointerMoved(path[0]), button(path[0], true)]);
        events.extend(path.iter().map(|&position| Event::PointerMoved(position)));
        events.push(button(path[path.len() - 1], false));
        self.settle();
    }

    fn drawing(&mut self) -> SparseGrid {
        let sketch = self.finish(async |gui| gui.screen.as_sandbox().unwrap().handle.copy_sketch().await);
        sketch.unwrap().field.trimmed().unwrap()
    }
}

#[test]
fn a_glider_is_drawn_run_stepped_back_and_undone_and_comes_back_later() {
    let mut game = Game::in_sandbox();
    game.drag(&[(0.0, -1.0), (1.0, 0.0), (1.0, 1.0), (-1.0, 1.0)]);
    game.see("live cells 5");
    let glider = game.drawing();
    assert_eq!(&glider, stamps::named("Glider").stamp().grid());
    game.keys(&["Period", "Period", "Period", "Period", "Period", "Comma"]);
    game.see("generation 4");
    assert_eq!(game.drawing(), glider);

    game.gui().apply(Action::ToSettings);
    game.click("Sandbox");
    game.see("generation 4");
    game.click("Back to the start");
    game.see("generation 0");
    game.click("Draw BLUE");
    game.drag(&[(-12.0, 5.0), (12.0, 9.0)]);
    let line = game.drawing().population().blue;
    assert!(line > 10);
    game.see(&format!("BLUE {line}"));
    game.click("Undo");
    game.see("live cells 5");
    game.click("Undo");
    game.see("generation 4");
}

#[test]
fn a_selection_is_turned_moved_copied_pasted_filled_and_kept_with_a_thumbnail() {
    let mut game = Game::in_sandbox();
    game.drag(&[(-1.0, 0.0), (1.0, 0.0)]);
    game.click("Select");
    game.drag(&[(-2.0, -2.0), (2.0, 2.0)]);
    game.click("Rotate");
    assert_eq!(game.drawing().size(), crate::life::Size::new(1, 3));
    game.drag(&[(0.0, 0.0), (-9.0, 0.0)]);
    game.click("Copy");
    game.see("Copied as RLE");
    game.click("Keep as stamp");
    game.wait_until("the thumbnail", |game| {
        game.gui()
            .files
            .stamps
            .thumbnails
            .values()
            .flatten()
            .any(|stamp| stamp.cost() == 3)
    });
    game.keys(&["Escape", "Escape"]);
    game.click("Paste");
    game.drag(&[(0.0, 0.0)]);
    game.see("live cells 6");
    assert!(game.drawing().size().width > 5);

    game.gui().apply(FileAction::Paste("x = 2, y = 1\nAB!".into()));
    game.see("Click to put it");
    game.drag(&[(0.0, 8.0)]);
    game.see("BLUE 1");
    game.click("Put away");
    game.click("Select all");
    game.click("Fill at random");
    assert!(game.drawing().population().red > 15);
    game.click("Clear");
    game.see("live cells 0");
}

#[test]
fn a_gun_opens_between_far_walls_keeps_the_earlier_work_and_goes_into_a_match_either_way() {
    let mut game = Game::in_sandbox();
    game.drag(&[(0.0, 0.0)]);
    game.open_gun();
    game.see("Gosper glider gun");
    game.see("Field: 4,036 × 4,009, walls");
    game.click("Play from here");
    game.click("Mirrored for BLUE");
    game.see("PLAY");
    assert_eq!(game.view().population, PerPlayer::both(36));

    game.gui().apply(Action::ToSettings);
    game.click("Sandbox");
    game.click("Play from here");
    game.click("As a stamp");
    game.see("RED's turn");
    assert!(matches!(&game.gui().screen.as_match().unwrap().toolbox.tool, Tool::Stamp(stamp) if stamp.cost() == 36));

    game.gui().apply(Action::ToSettings);
    game.click("Sandbox");
    game.see("Gosper glider gun");
    game.click("Menu");
    game.click("Earlier work…");
    game.click("2026-12-25 1200 Drawing");
    game.see("live cells 1");
}

#[test]
fn the_rule_and_the_field_change_without_losing_cells_and_an_export_names_both() {
    let mut game = Game::new(Preset::Classic);
    game.open_gun();
    game.click("Rule: B3/S23");
    game.fill_in("Rule", "B03/S23");
    game.see("B0 cannot work");
    game.click("HighLife");
    game.click("APPLY");
    for (width, outcome) in [("35", "The live cells span 36 × 9"), ("36", "Field: 36 × 4,009, wraps")] {
        game.click("Field: 4,036 × 4,009, walls");
        game.fill_in("Field Width", width);
        game.harness
            .get_by_role_and_label(egui::Role::CheckBox, "Edge Wrapping")
            .click_accesskit();
        game.click("APPLY");
        game.see(outcome);
    }
    let path = game.folder.path().join("out.rle");
    game.gui().apply(FileAction::Chosen(
        FilePurpose::SaveField(FieldFormat::Rle),
        path.clone(),
    ));
    game.wait_until("the export", |_| path.exists());
    let text = std::fs::read_to_string(path).unwrap();
    assert!(
        text.contains(
            "#N Gosper glider gun\n#C The first gun that was found.\nx = 36, y = 4009, rule = B36/S23:T36,4009\n"
        ),
        "{text}"
    );
    let view = game.gui().screen.as_sandbox().unwrap().view.clone();
    assert_eq!((view.population.red, view.shape.edges), (36, Edges::Torus));
}
