//! Random edits, selections, runs, steps back and undos against the model. Nothing may ever be lost.

use super::super::timeline::MOST_BYTES;
use super::super::workbench::Workbench;
use super::super::{Edit, EngineMaker};
use super::model::{Cells, Model, cells_of};
use super::{ON_CPU, on_gpu, sketch_of};
use crate::engine::tests::random_field;
use crate::game::sketch::Sketch;
use crate::game::{KNOWN_RULES, Press, Slot};
use crate::life::{Extent, Generation, Player, Point, Random, Shape, Size, SparseGrid, Transform};
use crate::platform::native::Wait;

fn any_shape(random: &mut Random) -> Shape {
    let sizes = [
        Size::new(20, 12),
        Size::new(70, 9),
        Size::new(131, 6),
        Size::new(5, 262),
    ];
    let kinds = [Shape::torus, Shape::plane, Shape::endless, Shape::endless];
    random.pick(&kinds).unwrap()(*random.pick(&sizes).unwrap())
}

fn any_cells(shape: Shape, random: &mut Random) -> SparseGrid {
    SparseGrid::from_grid(&random_field(shape, random)).unwrap()
}

/// Gives the cells with their top left at (0, 0).
fn outline(cells: &Cells) -> Cells {
    let (left, top) = (cells.keys().map(|key| key.0).min(), cells.keys().map(|key| key.1).min());
    let moved = |(&(x, y), &owner): (&(i64, i64), &Player)| ((x - left.unwrap(), y - top.unwrap()), owner);
    cells.iter().map(moved).collect()
}

/// A workbench, and beside it the model at each end of each of its steps.
struct Twins {
    bench: Workbench,
    maker: EngineMaker,
    random: Random,
    now: Model,
    /// What Undo leads to, the next last.
    done: Vec<Model>,
    undone: Vec<Model>,
    was_stepping_back: bool,
    /// How often a field with no edges has grown.
    growths: u32,
}

impl Twins {
    fn field(&mut self) -> SparseGrid {
        self.bench.engine().wait().unwrap().read_sparse().wait().unwrap()
    }

    fn check(&mut self, context: &str) {
        let (field, Self { bench, now, .. }) = (self.field(), &*self);
        assert!(cells_of(&field) == now.cells(), "{context}");
        assert_eq!(Model::of(&field).edges, now.edges, "{context}");
        let selection = bench.selection.as_ref();
        let rectangle = selection.map(|selection| selection.rectangle);
        assert_eq!(rectangle, now.selection, "{context}");
        let floats = selection.map(|selection| selection.floating.is_some());
        assert_eq!(floats, now.selection.map(|_| now.floating.is_some()), "{context}");
        assert_eq!(bench.course.generation, now.generation, "{context}");
        assert_eq!(bench.course.presses, now.presses, "{context}");
    }

    /// Notes that a step has led from `before` to the present.
    fn note_step(&mut self, before: Model) {
        self.done.push(before);
        self.undone.clear();
        self.was_stepping_back = false;
    }

    /// Gives a point near a live cell or, now and then, one that is beyond any field so far.
    fn any_point(&mut self) -> Point {
        let live: Vec<_> = self.now.cells().into_keys().collect();
        let (x, y) = self.random.pick(&live).copied().unwrap_or_default();
        let reach = if self.random.one_in(8) { 600 } else { 6 };
        let [dx, dy] = [(); 2].map(|()| i64::from(self.random.below(2 * reach + 1)) - i64::from(reach));
        Point { x, y }.offset(dx, dy)
    }

    fn any_size(&mut self) -> Size {
        let widest = if self.random.one_in(6) { 70 } else { 9 };
        Size::new(1 + self.random.below(widest), 1 + self.random.below(8))
    }

    fn any_move(&mut self) -> Edit {
        let from = self.now.selection.map_or(Point::default(), |from| from.corner);
        let to = self.any_point();
        let turns = [Transform::Rotate, Transform::FlipLeftRight, Transform::FlipTopBottom];
        Edit::Move {
            by: if self.random.one_in(4) {
                Point::default()
            } else {
                to.offset(-from.x, -from.y)
            },
            transforms: (0..self.random.below(3))
                .map(|_| *self.random.pick(&turns).unwrap())
                .collect(),
        }
    }

    fn any_edit(&mut self) -> Edit {
        let colour = *self.random.pick(&Player::BOTH).unwrap();
        match self.random.below(if self.now.selection.is_some() { 10 } else { 3 }) {
            0 => Edit::Put {
                cells: any_cells(Shape::plane(self.any_size()), &mut self.random).into(),
                corner: self.any_point(),
            },
            1 | 2 => Edit::Paint(
                (0..3).map(|_| self.any_point()).collect(),
                Some(colour).filter(|_| !self.random.one_in(3)),
            ),
            3 => Edit::Clear,
            4 => Edit::Fill {
                colour,
                seed: self.random.bits(),
            },
            _ => self.any_move(),
        }
    }

    fn edit(&mut self) {
        let (before, edit) = (self.now.clone(), self.any_edit());
        // A drag passes other places on its way, and leaves no trace there.
        let is_drag = matches!(edit, Edit::Move { .. }) && self.random.one_in(2);
        let mut has_passed = false;
        if is_drag {
            let passing = self.any_move();
            self.bench.edit(&passing, false).wait().ok();
            has_passed = before
                .clone()
                .edit(&passing, &SparseGrid::empty(Shape::plane(Size::square(1))));
        }
        self.bench.edit(&edit, is_drag).wait().ok();
        // Which cells a fill takes is its own affair, but not where or in which colour.
        let filled = self.bench.selected_cells().wait().unwrap();
        if self.now.edit(&edit, &filled) {
            self.note_step(before);
        } else if has_passed {
            self.undone.clear();
            self.was_stepping_back = false;
        }
    }

    fn select(&mut self) {
        if self.random.one_in(6) {
            self.bench.select_all().wait().unwrap();
            let all = self.bench.selection.as_ref().unwrap().rectangle;
            // The model would take long over a large one.
            if all.size.area() < 4000 {
                return self.now.select(Some(all));
            }
        }
        let (corner, size) = (self.any_point(), self.any_size());
        let corner = corner.corner_of(size);
        let rectangle = Some(Extent { corner, size }).filter(|_| !self.random.one_in(6));
        self.bench.select(rectangle).wait().unwrap();
        self.now.select(rectangle);
    }

    fn run(&mut self) {
        let before = self.now.clone();
        self.bench.end_step();
        for _ in 0..=self.random.below(2) {
            let most = 1 + Generation::from(self.random.below(3));
            let taken = self.bench.run(most).wait().unwrap();
            (0..taken).for_each(|_| self.now.step());
            if self.random.one_in(3) {
                self.bench.note_field().wait().unwrap();
            }
        }
        self.note_step(before);
    }

    /// Takes up cells that have come from within these edges. Other edges may have moved them, but only all together.
    fn take_up(&mut self, (edges, cells): (Option<Shape>, Cells)) {
        let (found, wanted) = (Model::of(&self.field()), self.now.edges);
        assert!(found.edges == wanted || found.edges == edges);
        assert!(outline(&found.ground) == outline(&cells));
        assert!(found.ground == cells || (found.edges != edges && found.edges.is_some()));
        self.now.selection.take_if(|_| found.edges != wanted);
        (self.now.edges, self.now.ground, self.now.floating) = (found.edges, found.ground, None);
    }

    fn step_back(&mut self) {
        let before = self.now.clone();
        self.bench.step_back().wait().unwrap();
        let past = self.now.past.pop().unwrap();
        self.take_up(past);
        self.now.presses.forget_from(self.now.generation);
        self.now.generation -= 1;
        if !self.was_stepping_back {
            self.note_step(before);
        }
        self.was_stepping_back = true;
    }

    fn return_to_start(&mut self) {
        let before = self.now.clone();
        self.bench.return_to_start().wait().unwrap();
        self.take_up(self.now.past[0].clone());
        self.now.restart();
        self.note_step(before);
    }

    fn reshape(&mut self) {
        let before = self.now.clone();
        let size = self.now.edges.map_or(Size::new(150, 280), |shape| shape.size);
        let size = Size::new(
            size.width + self.random.below(4),
            (size.height + 1 - self.random.below(3)).max(3),
        );
        let shapes = [Shape::torus(size), Shape::plane(size), Sketch::blank_shape()];
        let shape = *self.random.pick(&shapes).unwrap();
        let edges = Some(shape).filter(|shape| !shape.is_endless());
        if self.bench.set_up(None, Some(shape)).wait().is_ok() && edges != before.edges {
            self.now.select(None);
            self.now.edges = edges;
            self.take_up((before.edges, before.cells()));
            assert_eq!(self.now.edges, edges);
            self.note_step(before);
        }
    }

    fn change_rules(&mut self) {
        let before = self.now.clone();
        if self.random.one_in(2) {
            let rule = self.random.pick(&KNOWN_RULES).unwrap().1.parse().unwrap();
            self.bench.set_up(Some(rule), None).wait().unwrap();
            self.now.presses.base_rule = rule;
        } else {
            let press = Press::new(
                self.now.generation,
                *self.random.pick(&Player::BOTH).unwrap(),
                *self.random.pick(&Slot::ALL).unwrap(),
            );
            let is_possible = self.now.presses.add(press).is_ok();
            assert_eq!(self.bench.press(press.player, press.slot).wait().is_ok(), is_possible);
        }
        if self.now.presses != before.presses {
            self.note_step(before);
        }
    }

    /// Says whether the history had a step to undo.
    fn undo(&mut self) -> bool {
        let can_undo = self.bench.timeline.place_after_undo().is_some();
        self.bench.undo().wait().unwrap();
        if can_undo {
            self.undone
                .push(std::mem::replace(&mut self.now, self.done.pop().unwrap()));
            self.was_stepping_back = false;
        }
        can_undo
    }

    fn redo(&mut self) {
        self.bench.redo().wait().unwrap();
        if let Some(next) = self.undone.pop() {
            self.done.push(std::mem::replace(&mut self.now, next));
        }
    }

    fn act(&mut self) {
        let shape = self.bench.engine().wait().unwrap().shape();
        match self.random.below(32) {
            0..9 => self.edit(),
            9..13 => self.select(),
            13..18 => self.run(),
            18..22 => drop(self.undo()),
            22..24 => self.redo(),
            24..27 if self.bench.can_go_back_to(self.now.generation.saturating_sub(1)) => self.step_back(),
            27 if self.now.generation > 0 => self.return_to_start(),
            28 | 29 => self.change_rules(),
            30 => self.reshape(),
            31 => self.bench.change_engines(self.maker.clone()),
            _ => {}
        }
        let later = self.bench.engine().wait().unwrap().shape();
        self.growths += u32::from(shape.is_endless() && later.is_endless() && later.size.area() > shape.size.area());
    }

    /// Undoes all that can be, and redoes it, with a check at each step. Gives the steps that were out of reach.
    fn go_there_and_back(&mut self, context: &str) -> usize {
        while self.undo() {
            self.check(context);
        }
        let forgotten = self.done.len();
        while !self.undone.is_empty() {
            self.redo();
            self.check(context);
        }
        assert!(self.bench.timeline.place_after_redo().is_none());
        forgotten
    }
}

fn work_at_random(maker: &EngineMaker, most_bytes: usize, seed: u64) -> Twins {
    let mut random = Random::new(seed);
    let field = any_cells(any_shape(&mut random), &mut random);
    let mut twins = Twins {
        now: Model::of(&field),
        bench: Workbench::new(sketch_of(field), maker.clone(), most_bytes),
        maker: maker.clone(),
        random,
        done: Vec::new(),
        undone: Vec::new(),
        was_stepping_back: false,
        growths: 0,
    };
    for action in 0..100 {
        twins.act();
        twins.check(&format!("seed {seed}, action {action}"));
    }
    twins
}

#[test]
fn random_edits_selections_runs_steps_back_and_undos_lose_nothing() {
    let mut growths = 0;
    for seed in 0..60 {
        let mut twins = work_at_random(&ON_CPU, MOST_BYTES, seed);
        let generation = twins.now.generation;
        assert!((0..generation).all(|earlier| twins.bench.can_go_back_to(earlier)));
        assert_eq!(twins.go_there_and_back(&format!("seed {seed}")), 0);
        growths += twins.growths;
    }
    assert!(growths > 100, "{growths}");
}

#[test]
fn random_work_loses_nothing_on_the_gpu() {
    let grows = |&seed: &u64| work_at_random(&ON_CPU, MOST_BYTES, seed).growths > 2;
    let seed = (0..60).find(grows).unwrap();
    let mut twins = work_at_random(&on_gpu(), MOST_BYTES, seed);
    assert_eq!(twins.go_there_and_back("on the GPU"), 0);
}

#[test]
fn a_full_history_forgets_its_oldest_steps_and_keeps_the_rest_right() {
    const ROOM: usize = 30_000;
    let forgets = |&seed: &u64| {
        let mut twins = work_at_random(&ON_CPU, ROOM, seed);
        assert!(twins.bench.timeline.bytes < 2 * ROOM, "seed {seed}");
        twins.go_there_and_back(&format!("seed {seed}")) > 0
    };
    assert!((0..20).filter(forgets).count() >= 5);
}
