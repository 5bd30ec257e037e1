//! Fields with no edges, on every engine, against the reference step on a field that was large enough from the start.

use proptest::prelude::*;

use super::gpu::GpuEngine;
use super::tests::{check, soup};
use super::{AtExtinction, Engine, EngineChoice, EngineError, NoRoom};
use crate::engine::device::test_gpu;
use crate::life::{Cell, Counts, Extent, Player, Point, Random, Rule, Rules, Shape, Size, SparseGrid, reference};
use crate::platform::native::Wait;

const GLIDER_TO_SOUTH_EAST: [(u32, u32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const BLOCK: [(u32, u32); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

fn engines_with(field: &SparseGrid) -> [Engine; 2] {
    let on_processor = EngineChoice::Cpu.start_without_gpu(field.shape()).unwrap();
    let on_device = GpuEngine::start(&test_gpu(), field.shape()).wait().unwrap();
    [Engine::from(on_processor), Engine::from(on_device)].map(|mut engine| {
        engine.load_sparse(field).wait().unwrap();
        engine
    })
}

/// A field with no edges, and no more room than its size leaves around the cells.
fn field_of(size: Size, cells: impl IntoIterator<Item = (u32, u32)>) -> SparseGrid {
    let cells = cells.into_iter().map(|(x, y)| (Cell { x, y }, Player::Red));
    SparseGrid::from_cells(Shape::endless(size), cells)
}

fn on_plane(field: &SparseGrid) -> Vec<(Point, Player)> {
    let placed = |(cell, owner)| (field.shape().on_plane(cell), owner);
    field.owned_cells().map(placed).collect()
}

fn live(engine: &mut Engine) -> Vec<(Point, Player)> {
    on_plane(&engine.read_sparse().wait().unwrap())
}

#[test]
fn cells_that_spread_at_full_speed_never_meet_a_wall_and_every_engine_grows_alike() {
    const STEPS: u32 = 300;
    check(3, any::<u64>(), |seed| {
        let mut random = Random::new(seed);
        let size = Size::new(3 + random.below(70), 3 + random.below(20));
        let start = SparseGrid::from_grid(&soup(Shape::endless(size), seed)).unwrap();
        // A birth from one neighbour spreads by a cell a generation.
        let rules = Rules::from_fn(|_| Rule {
            birth: Counts::from_mask(random.bits() as u16 & !1 | 2),
            survival: Counts::from_mask(random.bits() as u16),
        });
        let mut expected = start.clone();
        for _ in 0..STEPS {
            let roomy = Shape::endless_with_margins(expected.extent().unwrap(), Size::square(1), Size::square(0));
            let next = reference::next_grid(&expected.reframed(roomy).to_grid().unwrap(), rules);
            expected = SparseGrid::from_grid(&next).unwrap();
        }
        assert!(expected.extent().unwrap().size.width > 2 * STEPS);

        let ends = engines_with(&start).map(|mut engine| {
            let mut left = STEPS as usize;
            while left > 0 {
                let schedule = vec![rules; left.min(1 + random.below(200) as usize)];
                left -= engine.advance(&schedule, AtExtinction::CarryOn).wait().unwrap();
            }
            assert!(live(&mut engine) == on_plane(&expected));
            assert_eq!(engine.population(), expected.population());
            (engine.shape(), engine.checksum().wait().unwrap())
        });
        assert_eq!(ends[0], ends[1]);
        let [mut never_grown, _] = engines_with(&expected);
        assert_eq!(never_grown.checksum().wait().unwrap(), ends[0].1);
    });
}

#[test]
fn the_field_follows_a_lone_ship_further_than_the_largest_field_reaches() {
    const CELLS_FLOWN: u32 = 70_000;
    let start = field_of(Size::square(3), GLIDER_TO_SOUTH_EAST);
    let [mut engine, _] = engines_with(&start);
    let schedule = vec![Rules::LIFE; 4 * CELLS_FLOWN as usize];
    engine.run(&schedule, AtExtinction::CarryOn).wait().unwrap();
    let flown = |(point, owner): (Point, Player)| (point.offset(CELLS_FLOWN, CELLS_FLOWN), owner);
    assert_eq!(
        live(&mut engine),
        on_plane(&start).into_iter().map(flown).collect::<Vec<_>>()
    );
    assert!(engine.shape().size.fits_in(Size::square(1024)));
}

#[test]
fn a_run_stops_at_the_last_generation_that_fits_the_largest_field() {
    // The glider's front starts ten columns short of the limit. It gains one at generation 3, and at every fourth after.
    const WEST: u32 = Size::LONGEST_SIDE - 13;
    let cells = BLOCK
        .into_iter()
        .chain(GLIDER_TO_SOUTH_EAST.map(|(x, y)| (WEST + x, y)));
    let start = field_of(Size::new(WEST + 3, 3), cells);
    for mut engine in engines_with(&start) {
        let mut generation = 0;
        let error = loop {
            match engine.advance(&[Rules::LIFE; 100], AtExtinction::CarryOn).wait() {
                Ok(taken) => generation += taken,
                Err(error) => break error,
            }
            assert!(generation < 100);
        };
        assert!(matches!(error, EngineError::NoRoom(NoRoom::TooWide)), "{error}");
        let end = engine.read_sparse().wait().unwrap();
        assert_eq!(
            (generation, end.population().red, end.extent().unwrap().size.width),
            (42, 9, Size::LONGEST_SIDE)
        );
    }
}

#[test]
fn still_cells_may_touch_both_ends_of_the_largest_field() {
    let cells = BLOCK
        .into_iter()
        .chain(BLOCK.map(|(x, y)| (Size::LONGEST_SIDE - 2 + x, y)));
    let start = field_of(Size::new(Size::LONGEST_SIDE, 3), cells);
    let [mut engine, _] = engines_with(&start);
    engine.run(&[Rules::LIFE; 5], AtExtinction::CarryOn).wait().unwrap();
    assert_eq!(live(&mut engine), on_plane(&start));
}

#[test]
fn making_room_moves_no_cell_and_a_refusal_changes_nothing() {
    let start = field_of(Size::square(8), BLOCK);
    let at = |x| Extent {
        corner: Point { x, y: -700 },
        size: Size::square(5),
    };
    for mut engine in engines_with(&start) {
        engine.make_room_for(at(-900)).wait().unwrap();
        let grown = engine.shape();
        assert!(grown.extent().contains(at(-900)));
        for too_far in [70_000, 1 << 50] {
            let refusal = engine.make_room_for(at(too_far)).wait();
            assert!(matches!(refusal, Err(EngineError::NoRoom(NoRoom::TooWide))));
        }
        assert_eq!((engine.shape(), live(&mut engine)), (grown, on_plane(&start)));
    }
}
