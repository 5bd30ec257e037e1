//! Random edits, runs and undos against a plain model, and the saving of the work.

use std::sync::Arc;
use std::time::Duration;

use super::timeline::{Keyframe, MOST_BYTES};
use super::workbench::Workbench;
use super::*;
use crate::engine::EngineChoice;
use crate::engine::tests::random_field;
use crate::game::sketch::{About, Sketch};
use crate::game::{KNOWN_RULES, PowerUps, Press, Presses, Slot};
use crate::life::{
    Area, Cell, Edges, Generation, Grid, Player, Point, Random, Rule, Shape, Size, SparseGrid, Transform, reference,
};
use crate::platform::fake::FakeMachine;
use crate::platform::native::Wait;
use crate::play::Closing;
use crate::play::files::{Content, Imported, SketchFolder, SketchSource};

const ON_CPU: EngineMaker = EngineMaker {
    choice: EngineChoice::Cpu,
    gpu: None,
};

/// The sandbox at one moment, kept cell by cell and stepped by the reference.
#[derive(Clone)]
struct Model {
    field: Grid,
    generation: Generation,
    presses: Presses,
    start: Grid,
}

fn cells_of(area: Area) -> impl Iterator<Item = Cell> {
    area.rows()
        .flat_map(move |y| area.columns().map(move |x| Cell { x, y }))
}

impl Model {
    fn edit(&mut self, edit: &Edit) {
        let moved = |corner: Cell, cell: Cell| Cell {
            x: corner.x + cell.x,
            y: corner.y + cell.y,
        };
        let before = self.field.clone();
        match *edit {
            Edit::Paint(ref cells, colour) => cells.iter().for_each(|&cell| self.field.set(cell, colour)),
            Edit::Clear(area) | Edit::Fill { area, .. } => cells_of(area).for_each(|cell| self.field.set(cell, None)),
            Edit::Put { ref cells, corner } => cells
                .owned_cells()
                .for_each(|(cell, owner)| self.field.set(moved(corner, cell), Some(owner))),
            Edit::Move {
                from,
                transform,
                corner,
            } => {
                self.edit(&Edit::Clear(from));
                for cell in cells_of(Area::whole(from.size)) {
                    if let Some(owner) = before.get(moved(from.corner, cell)) {
                        self.field.set(
                            moved(
                                corner,
                                transform.map_or(cell, |transform| transform.place_of(cell, from.size)),
                            ),
                            Some(owner),
                        );
                    }
                }
            }
        }
    }

    fn step(&mut self) {
        if self.generation == 0 {
            self.start = self.field.clone();
        }
        self.field = reference::next_grid(
            &self.field,
            self.presses.schedule(self.generation..self.generation + 1)[0],
        );
        self.generation += 1;
    }
}

fn any_shape(random: &mut Random) -> Shape {
    let size = *random
        .pick(&[
            Size::new(20, 12),
            Size::new(70, 9),
            Size::new(131, 6),
            Size::new(5, 262),
        ])
        .unwrap();
    Shape {
        size,
        edges: Edges::wrapping(random.one_in(2)),
    }
}

fn any_edit(field: Size, random: &mut Random) -> Edit {
    let [one, other, third] = [(); 3].map(|()| Cell {
        x: random.below(field.width),
        y: random.below(field.height),
    });
    let (area, colour) = (Area::spanning(one, other), *random.pick(&Player::BOTH).unwrap());
    let transform = *random
        .pick(&[
            None,
            Some(Transform::Rotate),
            Some(Transform::FlipLeftRight),
            Some(Transform::FlipTopBottom),
        ])
        .unwrap();
    let place = |size| Area::inside(field, Point::from(third), size).map(|area| area.corner);
    match (
        random.below(6),
        place(transform.map_or(area.size, |transform| transform.size_after(area.size))),
    ) {
        (0, _) => Edit::Clear(area),
        (1, _) => Edit::Fill {
            area,
            colour,
            seed: random.bits(),
        },
        (2, _) => Edit::Put {
            cells: SparseGrid::from_grid(&random_field(Shape::plane(area.size), random))
                .unwrap()
                .into(),
            corner: place(area.size).unwrap(),
        },
        (3 | 4, Some(corner)) => Edit::Move {
            from: area,
            transform,
            corner,
        },
        _ => Edit::Paint(vec![one, other, third], Some(colour).filter(|_| !random.one_in(3))),
    }
}

/// A workbench, and beside it the model after each of its steps.
struct Twins {
    bench: Workbench,
    models: Vec<Model>,
    at: usize,
}

impl Twins {
    fn new(maker: EngineMaker, most_bytes: usize, random: &mut Random) -> Self {
        let field = random_field(any_shape(random), random);
        let sketch = Sketch::new(
            About::default(),
            SparseGrid::from_grid(&field).unwrap(),
            Rule::LIFE,
            PowerUps::default(),
        );
        let model = Model {
            start: field.clone(),
            field,
            generation: 0,
            presses: sketch.course.presses.clone(),
        };
        Self {
            bench: Workbench::new(
                Keyframe {
                    field: sketch.field,
                    course: sketch.course,
                },
                maker,
                most_bytes,
            ),
            models: vec![model],
            at: 0,
        }
    }

    fn field(&mut self) -> Grid {
        self.bench.engine().wait().unwrap().read().wait().unwrap()
    }

    fn add(&mut self, model: Model) {
        self.at += 1;
        self.models.truncate(self.at);
        self.models.push(model);
    }

    fn edit(&mut self, mut model: Model, random: &mut Random) {
        let edit = any_edit(model.field.size(), random);
        self.bench.edit(&edit, false).wait().unwrap();
        model.edit(&edit);
        if let Edit::Fill { area, colour, .. } = edit {
            // Which cells a fill takes is its own affair, but not where or in which colour.
            let filled = self.field();
            cells_of(area)
                .filter(|&cell| filled.get(cell).is_some())
                .for_each(|cell| model.field.set(cell, Some(colour)));
        }
        if model.field != self.models[self.at].field {
            self.add(model);
        }
    }

    fn run(&mut self, mut model: Model, random: &mut Random) {
        self.bench.end_step();
        for _ in 0..=random.below(3) {
            let taken = self.bench.run(1 + Generation::from(random.below(4))).wait().unwrap();
            (0..taken).for_each(|_| model.step());
            if random.one_in(3) {
                self.bench.note_field().wait().unwrap();
            }
        }
        self.add(model);
    }

    /// The last generation becomes a step of its own.
    fn step_back(&mut self) {
        let generation = self.models[self.at].generation;
        self.bench.step_back().wait().unwrap();
        self.at = self.models[..self.at]
            .iter()
            .rposition(|model| model.generation < generation)
            .unwrap();
        let mut model = self.models[self.at].clone();
        if model.generation + 1 < generation {
            (model.generation + 1..generation).for_each(|_| model.step());
            self.at += 1;
            self.models.insert(self.at, model);
        }
    }

    fn act(&mut self, maker: &EngineMaker, random: &mut Random) {
        let mut model = self.models[self.at].clone();
        match random.below(20) {
            0..5 => self.edit(model, random),
            5..9 => self.run(model, random),
            9..12 if self.bench.timeline.place_after_undo().is_some() => {
                self.bench.undo().wait().unwrap();
                self.at -= 1;
            }
            12..14 => {
                self.bench.redo().wait().unwrap();
                self.at = (self.at + 1).min(self.models.len() - 1);
            }
            14 if self.bench.timeline.last_run().is_some() => self.step_back(),
            15 if model.generation > 0 => {
                self.bench.return_to_start().wait().unwrap();
                let start = SparseGrid::from_grid(&model.start).unwrap();
                model.field = start.refitted(model.field.shape()).unwrap_or(start).to_grid().unwrap();
                model.generation = 0;
                model.presses.forget_from(0);
                self.add(model);
            }
            16 => {
                let rule = random.pick(&KNOWN_RULES).unwrap().1.parse().unwrap();
                self.bench.set_rule(rule).wait().unwrap();
                if std::mem::replace(&mut model.presses.base_rule, rule) != rule {
                    self.add(model);
                }
            }
            17 => {
                let press = Press {
                    generation: model.generation,
                    player: *random.pick(&Player::BOTH).unwrap(),
                    slot: *random.pick(&Slot::ALL).unwrap(),
                };
                let is_possible = model.presses.add(press).is_ok();
                assert_eq!(self.bench.press(press.player, press.slot).wait().is_ok(), is_possible);
                if is_possible {
                    self.add(model);
                }
            }
            18 => {
                let Size { width, height } = model.field.size();
                let shape = Shape {
                    size: Size::new(width + random.below(4), (height + 1 - random.below(3)).max(3)),
                    edges: Edges::wrapping(random.one_in(2)),
                };
                if self.bench.reshape(shape).wait().is_ok() && shape != model.field.shape() {
                    let trimmed = |field: &Grid| SparseGrid::from_grid(field).unwrap().trimmed();
                    let before = std::mem::replace(&mut model.field, self.field());
                    assert_eq!((model.field.shape(), trimmed(&model.field)), (shape, trimmed(&before)));
                    self.add(model);
                }
            }
            19 => self.bench.change_engines(maker.clone()),
            _ => {}
        }
    }
}

fn play_at_random(maker: &EngineMaker, most_bytes: usize, seed: u64) -> Twins {
    let mut random = Random::new(seed);
    let mut twins = Twins::new(maker.clone(), most_bytes, &mut random);
    for step in 0..120 {
        twins.act(maker, &mut random);
        let (field, model) = (twins.field(), &twins.models[twins.at]);
        assert!(field == model.field, "seed {seed}, step {step}");
        assert_eq!(
            (twins.bench.course.generation, &twins.bench.course.presses),
            (model.generation, &model.presses)
        );
    }
    twins
}

#[test]
fn random_edits_runs_and_undos_agree_with_the_reference() {
    for seed in 0..40 {
        let mut twins = play_at_random(&ON_CPU, MOST_BYTES, seed);
        (0..twins.at).for_each(|_| twins.bench.undo().wait().unwrap());
        assert!(twins.field() == twins.models[0].field && twins.bench.timeline.place_after_undo().is_none());
    }
    let on_gpu = EngineMaker {
        choice: EngineChoice::Gpu,
        gpu: Some(crate::gpu::test_gpu()),
    };
    play_at_random(&on_gpu, MOST_BYTES, 99);
}

#[test]
fn a_full_history_forgets_its_oldest_steps_and_keeps_the_rest_right() {
    const ROOM: usize = 20_000;
    let forgetful = (0..20)
        .map(|seed| play_at_random(&ON_CPU, ROOM, seed))
        .filter_map(|mut twins| {
            assert!(twins.bench.timeline.bytes() < 2 * ROOM);
            let mut undone = 0;
            while twins.bench.timeline.place_after_undo().is_some() {
                twins.bench.undo().wait().unwrap();
                undone += 1;
                assert!(twins.field() == twins.models[twins.at - undone].field);
            }
            (undone < twins.at).then_some(undone)
        });
    assert!(forgetful.count() >= 5);
}

#[test]
fn a_stroke_on_a_huge_running_field_is_one_step_that_costs_what_it_touched() {
    let blank = Sketch::new(
        About::default(),
        SparseGrid::empty(Shape::plane(Size::square(16_384))),
        Rule::LIFE,
        PowerUps::default(),
    );
    let mut bench = Workbench::new(
        Keyframe {
            field: blank.field,
            course: blank.course,
        },
        ON_CPU,
        MOST_BYTES,
    );
    let block = |x: u32| {
        Edit::Paint(
            cells_of(Area {
                corner: Cell { x, y: 9000 },
                size: Size::square(2),
            })
            .collect(),
            Some(Player::Blue),
        )
    };
    for piece in 0..5 {
        bench.run(3).wait().unwrap();
        bench.edit(&block(100 * piece), piece > 0).wait().unwrap();
    }
    assert_eq!(bench.engine().wait().unwrap().population().blue, 20);
    assert!(bench.timeline.bytes() < 4000, "{}", bench.timeline.bytes());
    bench.undo().wait().unwrap();
    assert_eq!(
        (
            bench.engine().wait().unwrap().population().blue,
            bench.course.generation
        ),
        (0, 3)
    );
}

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
        let Imported {
            content: Content::Sketch(source),
            notices,
            ..
        } = Imported::from_sketches(&self.folder, None, PowerUps::default()).unwrap()
        else {
            panic!("it is no sketch");
        };
        (*source, notices)
    }

    fn open(&mut self, commands: impl IntoIterator<Item = Command>) -> SandboxHandle {
        let mut sandbox = SandboxHandle::start(
            self.latest().0,
            self.folder.clone(),
            ON_CPU,
            &self.machine.platform(),
            Closing::default(),
        );
        commands.into_iter().for_each(|command| sandbox.send(command));
        self.wait();
        sandbox
    }

    fn wait(&mut self) {
        (0..30).for_each(|_| self.machine.advance(Duration::from_millis(50)));
    }

    fn put(&self, text: &str) {
        let platform = self.machine.platform();
        platform.storage().create_folder("/sandbox".as_ref()).unwrap();
        platform
            .storage()
            .write_whole("/sandbox/kept.json".as_ref(), &mut |out| out.write_all(text.as_bytes()))
            .unwrap();
    }
}

fn row(y: u32) -> Command {
    Command::Edit(Edit::Paint((5..8).map(|x| Cell { x, y }).collect(), Some(Player::Red)))
}

#[test]
fn the_work_is_saved_while_it_is_open_and_two_windows_never_share_a_file() {
    let mut home = Home::new();
    drop(home.open([]));
    assert_eq!(home.folder.list(), []);

    let rule = Command::SetRule("B36/S23".parse().unwrap());
    let first = home.open([row(9), rule, Command::Step, Command::Press(Player::Blue, Slot::ALL[1])]);
    let saved = home.latest().0.sketch;
    assert_eq!(saved, home.machine.finish(first.copy_sketch()).unwrap());
    assert!(saved.course.generation == 1 && saved.course.start != saved.field);

    let _second = home.open([row(30)]);
    let cells = |entry: &crate::play::files::SketchEntry| home.folder.load(&entry.path).unwrap().field.population().red;
    let mut counts: Vec<u64> = home.folder.list().iter().map(cells).collect();
    counts.sort_unstable();
    assert_eq!(counts, [3, 6]);
}

#[test]
fn the_frozen_sample_opens_whole_and_a_bad_file_is_left_as_it_is() {
    let (mut home, sample) = (Home::new(), include_str!("../../../tests/samples/sketch-v1.json"));
    home.put(sample);
    let Sketch { about, field, course } = home.latest().0.sketch;
    assert_eq!(
        about,
        Arc::new(About {
            authors: Vec::new(),
            name: Some("Pair".into()),
            comments: vec!["Two colours".into()]
        })
    );
    assert_eq!(
        (
            field.shape(),
            field.population().total(),
            course.start.population().total()
        ),
        (Shape::torus(Size::new(40, 30)), 7, 3)
    );
    assert_eq!(
        (course.generation, course.presses.base_rule.to_string()),
        (12, "B36/S23".into())
    );
    assert_eq!(course.presses.active(Player::Blue, 12), Some(Slot::ALL[1]));

    let damaged = [
        ("\"version\":1", "\"version\":2"),
        ("B36", "B036"),
        ("[11,", "[13,"),
        ("\"width\":40", "\"width\":4"),
        ("}", ""),
    ];
    for text in damaged.map(|(good, bad)| sample.replace(good, bad)) {
        home = Home::new();
        home.put(&text);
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
    assert_eq!(home.latest().0.sketch.field.population().red, 3);
}
