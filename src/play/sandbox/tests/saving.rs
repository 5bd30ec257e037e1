//! The sandbox's task, and the saving of its work.

use std::sync::Arc;
use std::time::Duration;

use super::super::plane::wests;
use super::super::{Command, Copying, Edit, SandboxHandle};
use super::model::cells_of;
use super::{ON_CPU, paint_blue_block, put, sketch_of};
use crate::game::sketch::{About, Sketch};
use crate::game::{PowerUps, Slot, stamps};
use crate::life::{Area, Player, Point, Shape, Size, SparseBuilder, SparseGrid, Word};
use crate::platform::fake::FakeMachine;
use crate::play::Closing;
use crate::play::files::{Content, Imported, SketchFolder, SketchSource};

/// Windows that share a folder in memory.
struct Home {
    machine: FakeMachine,
    folder: SketchFolder,
}

impl Home {
    fn new() -> Self {
        let machine = FakeMachine::default();
        Self {
            folder: SketchFolder::new(Some("/sandbox".into()), machine.platform()),
            machine,
        }
    }

    fn latest(&self) -> (SketchSource, Vec<String>) {
        let imported = Imported::from_sketches(&self.folder, None, PowerUps::default()).unwrap();
        let Content::Sketch(source) = imported.content else {
            panic!("it is no sketch");
        };
        (*source, imported.notices)
    }

    fn saved(&self) -> Sketch {
        self.latest().0.sketch
    }

    fn open(&mut self, commands: impl IntoIterator<Item = Command>) -> SandboxHandle {
        self.start(self.latest().0, commands)
    }

    fn start(&mut self, source: SketchSource, commands: impl IntoIterator<Item = Command>) -> SandboxHandle {
        let (folder, platform) = (self.folder.clone(), self.machine.platform());
        let sandbox = SandboxHandle::start(source, folder, ON_CPU, &platform, Closing::default());
        commands.into_iter().for_each(|command| sandbox.send(command));
        self.wait();
        sandbox
    }

    fn wait(&mut self) {
        (0..30).for_each(|_| self.machine.advance(Duration::from_millis(50)));
    }

    /// Makes a home whose folder has one file, with this text.
    fn holding(text: &str) -> Self {
        let home = Self::new();
        let platform = home.machine.platform();
        platform.storage().create_folder("/sandbox".as_ref()).unwrap();
        platform
            .storage()
            .write_whole("/sandbox/kept.json".as_ref(), &mut |out| out.write_all(text.as_bytes()))
            .unwrap();
        home
    }
}

fn row(y: i64) -> Command {
    Command::Edit(Edit::Paint((5..8).map(|x| Point { x, y }).collect(), Some(Player::Red)))
}

#[test]
fn the_work_is_saved_while_it_is_open_and_two_windows_never_share_a_file() {
    let mut home = Home::new();
    drop(home.open([]));
    assert_eq!(home.folder.list(), []);

    let rule = Command::SetRule("B36/S23".parse().unwrap(), None);
    let first = home.open([row(9), rule, Command::Step, Command::Press(Player::Blue, Slot::ALL[1])]);
    let saved = home.saved();
    let open = home.machine.finish(first.copy_sketch()).unwrap();
    let essence =
        |Sketch { field, course, .. }: &Sketch| (cells_of(field), cells_of(&course.start), course.presses.clone());
    assert_eq!(essence(&saved), essence(&open));
    assert!(saved.course.generation == 1 && saved.course.start != saved.field);

    let _second = home.open([row(30)]);
    let cells = |entry: &crate::play::files::NamedFile| home.folder.load(&entry.path).unwrap().field.population().red;
    let mut counts: Vec<u64> = home.folder.list().iter().map(cells).collect();
    counts.sort_unstable();
    assert_eq!(counts, [3, 6]);
}

#[test]
fn the_first_sample_keeps_its_edges_and_a_bad_file_is_left_as_it_is() {
    let sample = include_str!("../../../../tests/samples/sketch-v1.json");
    let mut home = Home::holding(sample);
    let Sketch { about, field, course } = home.saved();
    assert!(about.authors.is_empty());
    assert_eq!(about.name.as_deref(), Some("Pair"));
    assert_eq!(about.comments, ["Two colours"]);
    assert_eq!(field.shape(), Shape::torus(Size::new(40, 30)));
    assert_eq!((field.population().total(), course.start.population().total()), (7, 3));
    assert_eq!(course.start.shape(), Shape::plane(Size::square(20)));
    assert_eq!(
        (course.generation, course.presses.base_rule.to_string()),
        (12, "B36/S23".into())
    );
    assert_eq!(course.presses.active(Player::Blue, 12), Some(Slot::ALL[1]));

    let damaged = [
        ("\"version\":1", "\"version\":3"),
        ("B36", "B036"),
        ("[11,", "[13,"),
        ("\"width\":40", "\"width\":4"),
        ("}", ""),
    ];
    for text in damaged.map(|(good, bad)| sample.replace(good, bad)) {
        home = Home::holding(&text);
        let (blank, notices) = home.latest();
        assert!(
            blank.path.is_none() && notices[0].ends_with("It is left as it is"),
            "{text}"
        );
        drop(home.open([row(9)]));
        assert_eq!(home.folder.list().len(), 2);
    }
}

#[test]
fn work_that_cannot_be_saved_says_so_and_stays_in_memory() {
    let mut home = Home::new();
    home.folder = SketchFolder::new(None, home.machine.platform());
    let sandbox = home.open([row(9)]);
    assert_eq!(
        sandbox.frame().view.saving_failure.as_deref(),
        Some("there is no data folder")
    );
    drop(sandbox);
    home.wait();
    assert!(home.folder.failure().is_some());
    assert_eq!(home.saved().field.population().red, 3);
}

#[test]
fn the_sample_with_no_edges_opens_whole_and_is_saved_as_it_was() {
    let sample = include_str!("../../../../tests/samples/sketch-v2.json");
    let mut home = Home::holding(sample);
    let sketch = home.saved();
    assert_eq!(sketch.about.authors, ["Richard K. Guy, 1969"]);
    assert!(sketch.field.shape().is_endless() && sketch.course.start.shape().is_endless());
    let corners = [&sketch.field, &sketch.course.start].map(|field| field.extent().unwrap().corner);
    assert_eq!(corners, [Point { x: 999, y: -7 }, Point { x: -1, y: -1007 }]);
    let path = "/sandbox/again.json".as_ref();
    home.folder.save(path, sketch.clone(), &Default::default()).unwrap();
    assert_eq!(home.folder.load(path).unwrap(), sketch);

    for (good, bad) in [("\"wrap\":false", "\"wrap\":true"), ("[990,", "[9223372036854775807,")] {
        home = Home::holding(&sample.replace(good, bad));
        assert!(home.latest().1[0].contains("it is broken"));
    }
}

#[test]
fn a_pattern_becomes_a_sketch_only_once_something_is_done_to_it_and_keeps_its_whole_name() {
    let mut home = Home::new();
    let mut sketch = sketch_of(
        stamps::named("Glider")
            .stamp()
            .grid()
            .refitted(Shape::torus(Size::square(9)))
            .unwrap(),
    );
    sketch.about = Arc::new(About {
        name: Some("Längé ".repeat(200)),
        authors: vec!["Somebody".into()],
        comments: vec!["word ".repeat(200)],
    });
    drop(home.start(
        SketchSource::of(sketch.clone()),
        [Command::SelectAll, Command::Undo, Command::Pause],
    ));
    home.wait();
    assert_eq!(home.folder.list(), []);
    let _sandbox = home.start(SketchSource::of(sketch.clone()), [Command::Step]);
    assert_eq!(home.saved().about, sketch.about);
}

#[test]
fn a_running_soup_is_rarely_saved_and_an_edit_of_it_within_a_second() {
    let mut home = Home::new();
    let (colour, seed) = (Player::Red, 1);
    let blank = sketch_of(SparseGrid::empty(Shape::torus(Size::square(1024))));
    let fill = Command::Edit(Edit::Fill { colour, seed });
    let sandbox = home.start(SketchSource::of(blank), [Command::SelectAll, fill, Command::ToggleRun]);
    let first = home.saved().course.generation;
    (0..5).for_each(|_| home.wait());
    assert!(sandbox.frame().view.generation > first + 80);
    assert_eq!(home.saved().course.generation, first);

    for y in [0, 100] {
        let edited_at = sandbox.frame().view.generation;
        sandbox.send(Command::Edit(paint_blue_block(0, y)));
        (0..12).for_each(|_| home.machine.advance(Duration::from_millis(50)));
        assert!(home.saved().course.generation >= edited_at);
    }
    sandbox.send(Command::Pause);
    home.wait();
    assert_eq!(home.saved().course.generation, sandbox.frame().view.generation);
}

#[test]
fn a_cut_that_the_clipboard_would_refuse_clears_nothing() {
    let shape = Shape::plane(Size::square(5000));
    let mut solid = SparseBuilder::new(shape);
    for west in wests(shape, shape.rows()) {
        solid.add_word(west, Word::of(Player::Red, Area::whole(shape.size).mask(west)));
    }
    let mut home = Home::new();
    let sandbox = home.start(SketchSource::of(sketch_of(solid.finish())), [Command::SelectAll]);
    home.machine.finish(sandbox.copy_cells(Copying::Cut)).unwrap();
    home.wait();
    assert_eq!(sandbox.frame().view.population.red, 25_000_000);
}

#[test]
fn a_run_stops_at_the_last_generation_that_the_largest_field_holds_and_says_why() {
    let mut home = Home::new();
    let edits = [put("Block", 0, 0), put("Glider", 65_523, 0), put("Glider", 70_000, 0)].map(Command::Edit);
    let sandbox = home.open(edits.into_iter().chain([Command::GoTo(1000)]));
    assert_eq!(
        sandbox.events(),
        ["the cells would spread over more than 65,536 a side"]
    );
    let view = sandbox.frame().view;
    assert!(!view.is_running && view.population.red == 9);
    let wording = format!(
        "the run stopped at generation {}, the last that is right",
        view.generation
    );
    assert!(view.stop.as_ref().unwrap().starts_with(&wording));
    let mut model = super::model::Model::of(&home.saved().course.start);
    (0..view.generation).for_each(|_| model.step());
    assert_eq!(cells_of(&home.saved().field), model.ground);
    model.step();
    assert_eq!(model.ground.keys().last().unwrap().0, 65_536);
}

#[test]
fn each_new_start_reaches_the_file() {
    let mut home = Home::new();
    let sandbox = home.open([row(9), Command::Step]);
    for command in [Command::ReturnToStart, row(20), Command::Step] {
        sandbox.send(command);
    }
    home.wait();
    assert_eq!(home.saved().course.start.population().red, 6);
}
