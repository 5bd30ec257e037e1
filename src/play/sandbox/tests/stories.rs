//! Single things that are done to a workbench, and what must come of them.

use super::super::edit::{Edit, Failure};
use super::super::timeline::MOST_BYTES;
use super::super::workbench::Workbench;
use super::model::{Cells, cells_of};
use super::{ON_CPU, on_gpu, paint_blue_block, put, sketch_of};
use crate::game::sketch::Sketch;
use crate::life::{Extent, Generation, Player, Point, Shape, Size, SparseGrid, Transform};
use crate::platform::native::Wait;

fn blank(shape: Shape) -> Workbench {
    Workbench::new(sketch_of(SparseGrid::empty(shape)), ON_CPU, MOST_BYTES)
}

impl Workbench {
    fn cells(&mut self) -> Cells {
        cells_of(&self.keyframe().wait().unwrap().field)
    }

    fn make(&mut self, edit: Edit) {
        self.edit(&edit, false).wait().unwrap();
    }

    fn select_at(&mut self, x: i64, y: i64, size: Size) {
        let corner = Point { x, y };
        self.select(Some(Extent { corner, size })).wait().unwrap();
    }

    fn shift(&mut self, x: i64, transforms: &[Transform]) {
        self.make(Edit::Move {
            by: Point { x, y: 0 },
            transforms: transforms.into(),
        });
    }

    fn run_for(&mut self, generations: Generation) {
        let end = self.course.generation + generations;
        self.end_step();
        while self.course.generation < end {
            self.run(end - self.course.generation).wait().unwrap();
        }
    }
}

#[test]
fn a_step_back_keeps_the_field_and_undo_brings_back_what_was_drawn() {
    let mut bench = blank(Sketch::blank_shape());
    bench.make(put("Glider", 0, 0));
    bench.run_for(2);
    bench.make(put("Block", 9, 9));
    let (drawn, torus) = (bench.cells(), Shape::torus(Size::square(40)));
    bench.set_up(None, Some(torus)).wait().unwrap();
    bench.step_back().wait().unwrap();
    assert_eq!(bench.engine().wait().unwrap().shape(), torus);
    bench.run_for(1);
    assert_eq!(bench.cells().len(), 5);
    (0..2).for_each(|_| bench.undo().wait().unwrap());
    assert_eq!(bench.cells(), drawn);
}

#[test]
fn a_selection_floats_over_what_it_passes_and_undo_takes_its_rectangle_along() {
    let mut bench = blank(Sketch::blank_shape());
    bench.make(put("Glider", 0, 0));
    bench.make(put("Block", 1, 3));
    let before = bench.cells();
    bench.select_at(-3, 0, Size::new(9, 3));
    bench.shift(0, &[Transform::Rotate]);
    let turned = bench.cells();
    bench.undo().wait().unwrap();
    bench.shift(0, &[Transform::Rotate]);
    assert_eq!(bench.cells(), turned);
    (0..3).for_each(|_| bench.shift(0, &[Transform::Rotate]));
    assert_eq!(bench.cells(), before);

    bench.make(put("Block", 20, 1));
    bench.select_at(0, 0, Size::square(3));
    bench.shift(20, &[]);
    bench.make(Edit::Clear);
    assert_eq!(bench.cells().len(), 8);
}

#[test]
fn a_field_that_is_cleared_counts_from_the_new_drawing() {
    let mut bench = blank(Sketch::blank_shape());
    bench.make(put("Glider", 0, 0));
    bench.run_for(5);
    bench.select_all().wait().unwrap();
    bench.make(Edit::Clear);
    bench.make(put("Blinker", 0, 0));
    let drawing = bench.cells();
    bench.run_for(3);
    assert_eq!(bench.course.generation, 3);
    bench.return_to_start().wait().unwrap();
    assert_eq!(bench.cells(), drawing);
}

#[test]
fn a_paste_wraps_round_a_torus() {
    let mut bench = blank(Shape::torus(Size::square(10)));
    bench.make(put("Block", 4, 4));
    assert!(bench.cells().into_keys().eq([(-5, -5), (-5, 4), (4, -5), (4, 4)]));
}

#[test]
fn a_fill_of_the_largest_field_is_refused_and_changes_nothing() {
    let mut bench = blank(Shape::plane(Size::square(Size::LONGEST_SIDE)));
    bench.make(put("Block", -40_000, -40_000));
    bench.make(put("Block", 40_000, 40_000));
    bench.select_all().wait().unwrap();
    let (colour, seed) = (Player::Red, 1);
    let filled = bench.edit(&Edit::Fill { colour, seed }, false).wait();
    assert!(matches!(filled, Err(Failure::TooLargeToFill { .. })));
    assert_eq!(bench.cells().len(), 8);
}

#[test]
fn a_size_that_the_device_refuses_leaves_redo_as_it_was() {
    let mut bench = blank(Shape::torus(Size::square(20)));
    bench.change_engines(on_gpu());
    bench.make(put("Block", 0, 0));
    bench.undo().wait().unwrap();
    // Its rows are too long for any texture.
    let refused = bench.set_up(None, Some(Shape::torus(Size::new(1 << 20, 3)))).wait();
    assert!(matches!(refused, Err(Failure::Engine(_))));
    bench.redo().wait().unwrap();
    assert_eq!(bench.cells().len(), 4);
}

#[test]
fn ships_that_outrun_the_field_are_stepped_back_and_undone_across_its_growth() {
    let mut bench = blank(Sketch::blank_shape());
    bench.make(put("Glider", 0, 0));
    bench.make(put("Block", -20, 0));
    let start = bench.cells();
    let at = |generation: i64| -> Cells {
        let flown = |x: i64| if x < 0 { 0 } else { generation / 4 };
        start
            .iter()
            .map(|(&(x, y), &owner)| ((x + flown(x), y + flown(x)), owner))
            .collect()
    };
    bench.run_for(6000);
    assert_eq!(bench.cells(), at(6000));
    bench.go_back_to(40).wait().unwrap();
    assert_eq!(bench.cells(), at(40));
    bench.undo().wait().unwrap();
    assert_eq!(bench.cells(), at(6000));
    bench.return_to_start().wait().unwrap();
    assert_eq!(bench.cells(), start);
}

#[test]
fn a_stroke_on_a_huge_running_field_is_one_step_that_costs_what_it_touched() {
    let mut bench = blank(Shape::plane(Size::square(16_384)));
    bench.make(put("Block", -50, 0));
    for piece in 0..5 {
        bench.run(3).wait().unwrap();
        let stroke = paint_blue_block(100 * piece, 900);
        bench.edit(&stroke, piece > 0).wait().unwrap();
    }
    assert_eq!(bench.cells().len(), 24);
    assert!(bench.timeline.bytes < 4000, "{}", bench.timeline.bytes);
    bench.undo().wait().unwrap();
    assert_eq!((bench.cells().len(), bench.course.generation), (4, 3));
}
