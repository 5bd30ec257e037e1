//! The sandbox in the window.

use egui::{Event, Key, Pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::harness::{Game, primary_button};
use crate::game::{Preset, Tool, stamps};
use crate::life::{Edges, PerPlayer, Size, SparseGrid};
use crate::play::files::FieldFormat;
use crate::ui::action::{Action, BlankField, FileAction, FilePurpose, SandboxAction};

/// A blank field opens with cells of about this size.
const CELL: f32 = 13.0;

impl Game {
    pub(super) fn open_gun(&mut self) {
        let gun = "#N Gosper glider gun\n#C The first gun that was found.\nx = 36, y = 9\n\
                   24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
        self.open_text("gun.rle", gun);
        self.see("The first gun that was found.");
        self.see("live cells 36");
    }

    pub(super) fn in_sandbox() -> Self {
        let mut game = Self::new(Preset::Classic);
        game.click("Sandbox");
        game.see("live cells 0");
        game
    }

    /// Gives the position of a place, which is counted in cells from the middle of the view.
    fn position_of(&self, (x, y): (f32, f32)) -> Pos2 {
        self.harness.get_by_label("Field").rect().center() + CELL * vec2(x + 0.5, y + 0.5)
    }

    fn set_button(&mut self, place: (f32, f32), pressed: bool) {
        let pos = self.position_of(place);
        let events = [Event::PointerMoved(pos), primary_button(pos, pressed)];
        self.harness.input_mut().events.extend(events);
    }

    /// Starts a drag, and keeps the button down.
    fn drag_and_hold(&mut self, places: &[(f32, f32)]) {
        self.set_button(places[0], true);
        for &place in places {
            let moved = Event::PointerMoved(self.position_of(place));
            self.harness.input_mut().events.push(moved);
        }
    }

    /// Drags through some places, all between two frames.
    pub(super) fn drag(&mut self, places: &[(f32, f32)]) {
        self.drag_and_hold(places);
        self.set_button(places[places.len() - 1], false);
        self.settle();
    }

    /// Types over whatever has the keys, and presses Enter.
    fn type_and_enter(&mut self, text: &str) {
        self.settle();
        self.harness.event(Event::Text(text.into()));
        self.settle();
        self.harness.key_press(Key::Enter);
        self.settle();
    }

    pub(super) fn open_text(&mut self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        self.gui().apply(FileAction::Chosen(FilePurpose::Open, path));
    }

    fn export(&mut self) -> String {
        let path = self.folder.path().join("out.rle");
        let purpose = FilePurpose::SaveField(FieldFormat::Rle);
        self.gui().apply(FileAction::Chosen(purpose, path.clone()));
        self.wait_until("the export", |_| path.exists());
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::remove_file(path).unwrap();
        text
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
    assert_eq!(game.drawing().size(), Size::new(1, 3));
    game.drag(&[(0.0, 0.0), (-9.0, 0.0)]);
    game.click("Copy");
    game.see("Copied as RLE");
    game.click("Keep as stamp");
    game.click("KEEP");
    game.wait_until("the thumbnail", |game| {
        let thumbnails = &game.gui().files.stamps.thumbnails;
        thumbnails.values().flatten().any(|stamp| stamp.cost() == 3)
    });
    game.keys(&["Escape", "Escape"]);
    game.click("Paste");
    game.drag(&[(0.0, 0.0)]);
    game.see("live cells 6");
    assert!(game.drawing().size().width > 5);

    game.paste("x = 2, y = 1\nAB!");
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
fn a_gun_opens_with_no_edges_keeps_the_earlier_work_and_goes_into_a_match_either_way() {
    let mut game = Game::in_sandbox();
    game.drag(&[(0.0, 0.0)]);
    game.open_gun();
    game.see("Gosper glider gun");
    game.see("Field: no edges");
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
    game.type_and_enter("B03/S23");
    game.see("B0 cannot work");
    game.click("HighLife");
    game.click("APPLY");
    for (width, outcome) in [("35", "The live cells span 36 × 9"), ("36", "Field: 36 × 32, wraps")] {
        game.click("Field: no edges");
        game.click("As in a match: 48 × 32");
        game.fill_in("Field Width", width);
        game.click("APPLY");
        game.see(outcome);
    }
    let text = game.export();
    let head = "#N Gosper glider gun\n#C The first gun that was found.\nx = 36, y = 32, rule = B36/S23:T36,32\n";
    assert!(text.contains(head), "{text}");
    let view = game.gui().screen.as_sandbox().unwrap().view.clone();
    assert_eq!((view.population.red, view.shape.edges), (36, Edges::Torus));
}

#[test]
fn keys_during_a_drag_act_on_the_dragged_cells_alone() {
    let mut game = Game::in_sandbox();
    game.drag(&[(-1.0, 0.0), (1.0, 0.0)]);
    game.drag(&[(7.0, 0.0), (9.0, 0.0)]);
    let both = game.drawing();
    game.click("Select");
    let room = game.harness.get_by_label("Field").rect();
    game.drag(&[(-2.0, -2.0), (2.0, 2.0)]);
    assert_eq!(game.harness.get_by_label("Field").rect(), room);
    for (keys, size, cells) in [
        (&["KeyR", "Escape"][..], both.size(), 6),
        (&["Delete"], Size::new(3, 1), 3),
        (&["KeyR"], Size::new(3, 3), 5),
    ] {
        game.drag_and_hold(&[(0.0, 0.0), (8.0, 0.0)]);
        game.settle();
        game.keys(keys);
        game.set_button((8.0, 0.0), false);
        game.settle();
        let drawing = game.drawing();
        assert_eq!((drawing.size(), drawing.population().red), (size, cells), "{keys:?}");
        while game.drawing() != both {
            game.click("Undo");
        }
    }
}

#[test]
fn the_view_holds_still_while_the_field_grows_and_an_export_keeps_its_place() {
    let mut game = Game::new(Preset::Classic);
    game.open_text("pair.rle", "#CXRLE Pos=10,20\nx = 7, y = 3\n2o3bo$2o4bo$4b3o!");
    game.see("live cells 9");
    game.drag(&[(-9.0, -3.0)]);
    let marked = game.export();
    game.click("Undo");
    game.key("KeyG");
    game.type_and_enter("4,000");
    game.see("generation 4,000");
    assert!(
        game.export()
            .starts_with("#CXRLE Pos=10,20\n#N pair\nx = 1007, y = 1003, rule = B3/S23\n")
    );
    let corner = |text: &str| text.lines().next().unwrap().to_owned();
    game.drag(&[(-9.0, -3.0)]);
    assert_eq!(corner(&game.export()), corner(&marked));
    assert_ne!(corner(&marked), "#CXRLE Pos=10,20");

    game.click("Go to a generation");
    game.type_and_enter("8");
    game.see("generation 8");
    assert!(game.export().contains("x = 9, y = 5,"));
}

#[test]
fn the_rule_box_takes_what_people_type_and_a_stamp_gets_its_name_and_that_rule() {
    let mut game = Game::in_sandbox();
    game.drag(&[(-1.0, 0.0), (1.0, 0.0)]);
    let mut button = "Rule: B3/S23".to_owned();
    for (typed, rule) in [
        ("HighLife", "B36/S23"),
        ("Life", "B3/S23"),
        ("B2 / S23", "B2/S23"),
        ("B36/S23:T20,20", "B36/S23"),
    ] {
        game.click(&button);
        game.type_and_enter(typed);
        button = format!("Rule: {rule}");
    }
    game.see("Field: 20 × 20, wraps");
    game.click(&button);
    game.type_and_enter("345/2/4");
    game.see("is a Generations rule");
    game.type_and_enter("Seeds");
    game.click("Rule: B2/S");
    game.key("Escape");
    assert!(game.gui().dialog.is_none());

    for label in ["Select", "Select all", "Keep as stamp"] {
        game.click(label);
    }
    game.see("KEEP");
    game.type_and_enter("Three in a row");
    game.see("My stamps");
    let text = std::fs::read_to_string(game.home.path().join("stamps/Three in a row.rle")).unwrap();
    assert_eq!(text, "#N Three in a row\nx = 3, y = 1, rule = B2/S\n3o!\n");
}

#[test]
fn a_pattern_under_a_rule_that_the_game_lacks_opens_only_by_choice() {
    let mut game = Game::new(Preset::Classic);
    game.open_text("dying.rle", "x = 2, y = 1, rule = 345/2/4\nAB!");
    game.see("is a Generations rule");
    assert!(game.gui().dialog.is_none());
    game.open_text("other.rle", "x = 3, y = 1, rule = B2-a/S12\n3o!");
    game.see("isotropic");
    assert!(game.gui().screen.as_sandbox().is_none());
    game.click("Open as cells only");
    game.see("live cells 3");
    game.see("Rule: B3/S23");
}

#[test]
fn a_sketch_from_elsewhere_opens_whole_by_its_path_and_is_never_written_to() {
    let mut game = Game::new(Preset::Classic);
    let sample = include_str!("../../../tests/samples/sketch-v1.json");
    game.open_text("copy.json", sample);
    for text in ["generation 12", "Field: 40 × 30, wraps", "Rule: B36/S23"] {
        game.see(text);
    }
    game.key("Period");
    assert!(game.may_close());
    assert_eq!(
        std::fs::read_to_string(game.folder.path().join("copy.json")).unwrap(),
        sample
    );
    let own = game.gui().services.sketches.list().remove(0).path;
    game.gui().apply(FileAction::Chosen(FilePurpose::Open, own));
    game.see("That is the work that you have open");
}

#[test]
fn a_blank_field_of_a_matchs_size_is_offered_and_a_phone_has_the_minimap_only_on_request() {
    let mut game = Game::narrow(Preset::Classic);
    game.open_gun();
    assert!(game.harness.query_by_label("Minimap").is_none());
    game.click("Menu");
    game.click("Show the minimap");
    game.see("Minimap");
    game.gui().apply(SandboxAction::OpenBlank(BlankField::OfMatch));
    game.see("Field: 48 × 32, wraps");
}

#[test]
fn the_replay_of_a_run_with_no_end_opens_for_review_and_starts_no_such_match() {
    let mut game = Game::new(Preset::Classic);
    game.open_text("run.l42", include_str!("../../../tests/samples/replay-v5-endless.l42"));
    game.see("Timeline");
    assert!(game.view().settings.is_open_ended);
    for label in ["Play on from here", "Rematch"] {
        assert!(game.harness.get_by_label(label).accesskit_node().is_disabled());
    }
}
