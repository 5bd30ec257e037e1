//! Tiles that sleep, and the changes between them and blocks.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::Level;
use proptest::prelude::*;

use super::levels;
use crate::engine::cpu::adaptive::AdaptiveEngine;
use crate::engine::tests::{
    assert_follows, assert_matches_reference, assert_wakes_after_long_quiet, check, driven, shapes, soup,
};
use crate::engine::{AtExtinction, EngineError, EngineKind, SyncEngine};
use crate::life::{Grid, Player, Point, Population, Random, Rule, Rules, Shape, Size, Word};

/// An engine that steps in tiles however busy its field is. Given a generator, it goes to blocks and back at random.
struct Tiled(AdaptiveEngine, Option<Random>);

impl Tiled {
    fn start(grid: &Grid, level: Level, random: Option<Random>) -> Self {
        let mut engine = AdaptiveEngine::start(grid.shape(), level).unwrap();
        engine.load(grid).unwrap();
        Self(engine, random)
    }
}

impl SyncEngine for Tiled {
    fn kind(&self) -> EngineKind {
        self.0.kind()
    }

    fn shape(&self) -> Shape {
        self.0.shape()
    }

    fn population(&self) -> Population {
        self.0.population()
    }

    fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError> {
        self.0.write_rows(top, words)
    }

    fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        self.0
            .insist_on_tiles(self.1.as_mut().is_none_or(|random| !random.one_in(4)));
        self.0.advance(schedule, at_extinction)
    }

    fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError> {
        self.0.read_rows(rows)
    }

    fn census(&mut self) -> Result<Vec<Population>, EngineError> {
        self.0.census()
    }
}

const GLIDER: &[(i64, i64)] = &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const BLINKER: &[(i64, i64)] = &[(0, 0), (1, 0), (2, 0)];
const BLOCK: &[(i64, i64)] = &[(0, 0), (1, 0), (0, 1), (1, 1)];

fn draw(grid: &mut Grid, player: Player, corner: Point, cells: &[(i64, i64)]) {
    for &(x, y) in cells {
        if let Some(cell) = grid.shape().locate(Point {
            x: corner.x + x,
            y: corner.y + y,
        }) {
            grid.set(cell, Some(player));
        }
    }
}

#[test]
fn tiles_match_the_reference_alone_and_in_turn_with_blocks() {
    for level in levels() {
        check(60, (shapes(Size::new(260, 180)), any::<u64>()), |(shape, seed)| {
            let random = || (seed % 2 == 0).then(|| Random::new(seed));
            assert_matches_reference(shape, seed, |grid| driven(Tiled::start(grid, level, random())));
        });
    }
}

#[test]
fn tiles_shared_among_threads_match_the_reference() {
    let start = soup(Shape::torus(Size::new(1000, 700)), 4);
    let mut engine = driven(Tiled::start(&start, Level::new(), None));
    assert_follows(
        &mut engine,
        &start,
        &[Rules::LIFE; 20],
        AtExtinction::Stop,
        &mut Random::new(1),
    );
}

#[test]
fn sleeping_tiles_are_woken_by_a_glider_from_across_an_edge_and_by_a_power_up() {
    for shape in [
        Shape::torus(Size::new(197, 197)),
        Shape::torus(Size::square(192)),
        Shape::plane(Size::new(200, 140)),
    ] {
        assert_wakes_after_long_quiet(shape, |grid| driven(Tiled::start(grid, Level::new(), None)));
    }
}

#[test]
fn ash_that_sleeps_between_gliders_and_short_power_ups_matches_the_reference() {
    check(24, (shapes(Size::new(260, 200)), any::<u64>()), |(shape, seed)| {
        let mut random = Random::new(seed);
        let mut grid = Grid::new(shape);
        for cells in [
            GLIDER, GLIDER, BLOCK, BLINKER, BLOCK, BLINKER, BLOCK, BLINKER, BLOCK, BLINKER,
        ] {
            let corner = random.cell_in(shape.size);
            draw(&mut grid, *random.pick(&Player::BOTH).unwrap(), corner.into(), cells);
        }
        let mut schedule = Vec::new();
        while schedule.len() < 250 {
            schedule.extend(vec![Rules::LIFE; random.below(120) as usize]);
            let mut fired = Rules::LIFE;
            fired[*random.pick(&Player::BOTH).unwrap()] =
                *random.pick(&[Rule::AMOEBA, Rule::GNARL, Rule::EXPLODE]).unwrap();
            schedule.extend(vec![fired; 1 + random.below(3) as usize]);
        }
        let mut engine = driven(Tiled::start(&grid, Level::new(), None));
        assert_follows(&mut engine, &grid, &schedule, AtExtinction::CarryOn, &mut random);
    });
}

#[test]
fn only_the_tiles_near_a_change_are_stepped_and_a_busy_field_goes_back_to_blocks() {
    let mut grid = Grid::new(Shape::torus(Size::square(2048)));
    for place in (0..10).flat_map(|x| {
        (0..10).map(move |y| Point {
            x: 200 * x + 100,
            y: 200 * y,
        })
    }) {
        draw(&mut grid, Player::Blue, place, BLINKER);
    }
    draw(&mut grid, Player::Red, Point { x: 20, y: 500 }, GLIDER);
    let mut engine = AdaptiveEngine::start(grid.shape(), Level::new()).unwrap();
    engine.load(&grid).unwrap();
    engine.run(&[Rules::LIFE; 100], AtExtinction::Stop).unwrap();
    assert!(
        matches!(engine.awake_tiles(), Some(1..=4)),
        "{:?}",
        engine.awake_tiles()
    );

    // Every blue cell wakes, and fills the field.
    let growth = Rules {
        blue: "B12345678/S012345678".parse().unwrap(),
        ..Rules::LIFE
    };
    engine.run(&[growth; 100], AtExtinction::CarryOn).unwrap();
    engine
        .run(&[Rules::both(Rule::GNARL); 100], AtExtinction::CarryOn)
        .unwrap();
    engine
        .run(&[Rules::both(Rule::GNARL); 100], AtExtinction::CarryOn)
        .unwrap();
    assert_eq!(engine.awake_tiles(), None);
}

/// Gives a field with a copy of these cells at regular places, across and down.
fn dotted_with(cells: &[(i64, i64)], spacing: usize) -> Grid {
    let mut grid = Grid::new(Shape::torus(Size::square(2048)));
    let places = || (16..2048).step_by(spacing);
    for place in places().flat_map(|x| places().map(move |y| Point { x, y })) {
        draw(&mut grid, Player::Red, place, cells);
    }
    grid
}

#[test]
fn the_choice_between_tiles_and_blocks_follows_the_pace() {
    let is_in_tiles = |grid: &Grid, batch: usize, is_each_read: bool| {
        let mut engine = AdaptiveEngine::start(grid.shape(), Level::new()).unwrap();
        engine.load(grid).unwrap();
        engine.insist_on_tiles(true);
        for _ in 0..96 / batch {
            engine.run(&vec![Rules::LIFE; batch], AtExtinction::CarryOn).unwrap();
            if is_each_read {
                engine.census().unwrap();
            }
        }
        engine.awake_tiles().is_some()
    };
    let gliders = dotted_with(GLIDER, 96);
    assert!(is_in_tiles(&gliders, 24, false));
    assert!(
        !is_in_tiles(&gliders, 1, false),
        "a visit does not pay for one generation"
    );

    let ash = dotted_with(BLINKER, 32);
    assert!(is_in_tiles(&ash, 1, false));
    assert!(!is_in_tiles(&ash, 1, true), "each read copies the tiles that sleep");
}
