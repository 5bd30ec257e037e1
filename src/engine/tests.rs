//! Random trials that hold an engine to the reference step.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{AtExtinction, CENSUS_ROWS, Engine, SyncEngine, split_rows};
use crate::life::circuit::Standard;
use crate::life::land::{BLOCK_SIDE, Survey};
use crate::life::{
    Cell, Counts, Edges, Grid, Player, Point, Population, Random, Rule, Rules, Shape, Size, SparseGrid, count_cells,
    reference,
};
use crate::platform::native::Wait;

/// Runs a property on the same cases every time.
pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&strategy, |case| {
        property(case);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Shapes up to a size, with many widths at and near the ends of words.
pub fn shapes(largest: Size) -> impl Strategy<Value = Shape> {
    let near_word = (1..=largest.width / 64, -17..=17)
        .prop_map(|(words, more): (u32, i32)| (words * 64).saturating_add_signed(more));
    let widths = prop_oneof![
        3..20u32,
        3..=largest.width,
        near_word,
        (1..=largest.width / 64).prop_map(|words| words * 64)
    ];
    (
        widths,
        prop_oneof![1 => 3..20u32, 3 => 3..=largest.height],
        any::<bool>(),
    )
        .prop_map(move |(width, height, wrap)| Shape {
            size: Size::new(width, height).min(largest),
            edges: Edges::wrapping(wrap),
        })
}

/// Soup, a few colonies, or so few cells that a colour soon dies out.
pub fn random_field(shape: Shape, random: &mut Random) -> Grid {
    let mut grid = Grid::new(shape);
    let Size { width, height } = shape.size;
    let (colonies, side) = *random.pick(&[(2, 4), (3, 6), (6, 12), (2, width.max(height))]).unwrap();
    for colony in 0..colonies {
        let corner = Point {
            x: random.below(width).into(),
            y: random.below(height).into(),
        };
        let crowding = 2 + random.below(7);
        for (x, y) in (0..side.min(width)).flat_map(|x| (0..side.min(height)).map(move |y| (x, y))) {
            if random.below(10) < crowding {
                let cell = Shape::torus(shape.size).locate(corner.offset(x, y)).unwrap();
                grid.set(cell, Some(Player::BOTH[colony % 2]));
            }
        }
    }
    grid
}

/// Every pair of rules that a match without house rules can have.
pub fn standard_pairs() -> impl Iterator<Item = Rules> {
    let rules = Standard::ALL.map(Rule::standard);
    rules
        .into_iter()
        .flat_map(move |red| rules.map(|blue| Rules { red, blue }))
}

/// All 3^9 ways to fill a square of three cells a side, row by row.
pub fn neighbourhoods() -> impl Iterator<Item = [Option<Player>; 9]> {
    let states = [None, Some(Player::Red), Some(Player::Blue)];
    (0..3usize.pow(9)).map(move |number| std::array::from_fn(|at| states[number / 3usize.pow(at as u32) % 3]))
}

/// A torus of whole words that holds them all, side by side.
pub fn every_neighbourhood() -> Grid {
    const ACROSS: u32 = 128;
    let mut grid = Grid::new(Shape::torus(Size::new(3 * ACROSS, 3 * 3u32.pow(9).div_ceil(ACROSS))));
    for (cells, number) in neighbourhoods().zip(0..) {
        for (owner, at) in cells.into_iter().zip(0..) {
            grid.set(
                Cell {
                    x: number % ACROSS * 3 + at % 3,
                    y: number / ACROSS * 3 + at / 3,
                },
                owner,
            );
        }
    }
    grid
}

/// Half of the cells live.
pub fn soup(shape: Shape, seed: u64) -> Grid {
    let mut random = Random::new(seed);
    let mut grid = Grid::new(shape);
    for y in shape.rows() {
        for x in 0..shape.size.width {
            grid.set(
                Cell { x, y },
                *random
                    .pick(&[None, None, Some(Player::Red), Some(Player::Blue)])
                    .unwrap(),
            );
        }
    }
    grid
}

fn random_schedule(random: &mut Random) -> Vec<Rules> {
    let mut schedule = Vec::new();
    while schedule.len() < 60 {
        let mut any_rule = || Rule {
            birth: Counts::from_mask(random.bits() as u16 & !1),
            survival: Counts::from_mask(random.bits() as u16),
        };
        let [red, blue] = [any_rule(), any_rule()];
        // The engines have a circuit for each pair of these.
        let standard = Rules::from_fn(|_| {
            *random
                .pick(&[Rule::LIFE, Rule::AMOEBA, Rule::GNARL, Rule::EXPLODE])
                .unwrap()
        });
        let pairs = [
            Rules { red, blue },
            Rules { blue, ..Rules::LIFE },
            Rules { red, ..Rules::LIFE },
            standard,
        ];
        let (rules, longest) = if random.one_in(3) {
            (*random.pick(&pairs).unwrap(), 4)
        } else {
            (Rules::LIFE, 30)
        };
        schedule.extend(vec![rules; 1 + random.below(longest) as usize]);
    }
    schedule
}

/// Gives a stepper for the processor as the engine that a match would drive.
pub fn driven(stepper: impl SyncEngine + 'static) -> Engine {
    Engine::from(Box::new(stepper) as Box<dyn SyncEngine>)
}

/// Follows a schedule in batches of random length, comparing every cell after each. Gives the last field.
pub fn assert_follows(
    engine: &mut Engine,
    start: &Grid,
    mut schedule: &[Rules],
    at_extinction: AtExtinction,
    random: &mut Random,
) -> Grid {
    let mut expected = start.clone();
    while !schedule.is_empty() {
        let longest = *random.pick(&[1, 3, 12, 100]).unwrap();
        let (batch, rest) = schedule.split_at(schedule.len().min(1 + random.below(longest) as usize));
        let mut steps = 0;
        while steps < batch.len() && !at_extinction.stops(expected.population()) {
            expected = reference::next_grid(&expected, batch[steps]);
            steps += 1;
        }
        assert_eq!(engine.run(batch, at_extinction).wait().unwrap(), steps, "steps taken");
        assert!(
            engine.read().wait().unwrap() == expected,
            "cells differ with {} generations to go",
            rest.len()
        );
        assert_eq!(engine.population(), expected.population());
        schedule = rest;
    }
    let bands = split_rows(expected.shape().rows(), CENSUS_ROWS);
    assert_survey_is_true(&engine.survey().wait().unwrap(), &expected);
    assert_eq!(
        engine.census().wait().unwrap(),
        bands.map(|rows| count_cells(expected.rows(rows))).collect::<Vec<_>>()
    );
    expected
}

/// Adds some cells that lie anywhere, across the edges and on live cells too, and follows what becomes of them.
fn assert_takes_added_cells(engine: &mut Engine, mut field: Grid, random: &mut Random) {
    for generations in [1, 2, 23] {
        let mut added = random_field(field.shape(), random);
        // A lone cell dies at once, and must not come back from the other side of a sleeping tile.
        added.set(random.cell_in(field.size()), Some(Player::Blue));
        for (cell, owner) in added.live_cells() {
            field.set(cell, field.get(cell).or(Some(owner)));
        }
        engine
            .add_cells(&SparseGrid::from_grid(&added).unwrap())
            .wait()
            .unwrap();
        assert!(engine.read().wait().unwrap() == field, "cells differ after adding");
        assert_eq!(engine.population(), field.population());
        field = assert_follows(
            engine,
            &field,
            &vec![Rules::LIFE; generations],
            AtExtinction::CarryOn,
            random,
        );
    }
}

/// Two random fields in turn, so that the second finds what the first left behind.
pub fn assert_matches_reference(shape: Shape, seed: u64, start: impl Fn(&Grid) -> Engine) {
    let mut random = Random::new(seed);
    let mut grid = random_field(shape, &mut random);
    let mut engine = start(&grid);
    for at_extinction in [AtExtinction::CarryOn, AtExtinction::Stop] {
        assert_follows(
            &mut engine,
            &grid,
            &random_schedule(&mut random),
            at_extinction,
            &mut random,
        );
        grid = random_field(shape, &mut random);
        engine.load(&grid).wait().unwrap();
    }
    assert_takes_added_cells(&mut engine, grid, &mut random);
}

/// Gliders that cross sleeping ground and the edges to hit blinkers, then a change of rule. In a second
/// run, cells are added to the sleeping ground.
pub fn assert_wakes_after_long_quiet(shape: Shape, start: impl Fn(&Grid) -> Engine) {
    let mut grid = Grid::new(shape);
    let Size { width, height } = shape.size;
    let mut draw = |player, (x, y): (u32, u32), cells: &[(u32, u32)]| {
        cells
            .iter()
            .for_each(|(dx, dy)| grid.set(Cell { x: x + dx, y: y + dy }, Some(player)));
    };
    draw(
        Player::Red,
        (width - 30, height - 30),
        &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    );
    draw(Player::Blue, (90, 20), &[(0, 0), (1, 0), (2, 0), (0, 1), (1, 2)]);
    for corner in [(62, 62), (62, 31), (126, 100), (0, 80)] {
        draw(Player::Red, corner, &[(0, 1), (1, 1), (2, 1)]);
    }
    draw(Player::Blue, (127, 63), &[(0, 0), (1, 0), (0, 1), (1, 1)]);
    let gnarl = Rules::both("B1/S1".parse().unwrap());
    let schedule = [vec![Rules::LIFE; 501], vec![gnarl; 2], vec![Rules::LIFE; 40]].concat();
    let follow = |engine: &mut Engine, schedule: &[Rules]| {
        assert_follows(engine, &grid, schedule, AtExtinction::CarryOn, &mut Random::new(1))
    };
    follow(&mut start(&grid), &schedule);

    let mut engine = start(&grid);
    let quiet = follow(&mut engine, &schedule[..200]);
    assert_takes_added_cells(&mut engine, quiet, &mut Random::new(3));
}

fn assert_survey_is_true(survey: &Survey, field: &Grid) {
    let across = survey.size().width;
    let mut counts = vec![Population::default(); survey.size().area() as usize];
    for (cell, owner) in field.live_cells() {
        counts[(cell.y / BLOCK_SIDE * across + cell.x / BLOCK_SIDE) as usize][owner] += 1;
    }
    for (block, cells) in (0..survey.size().height).flat_map(|y| survey.row(y)).zip(counts) {
        assert_eq!(
            Player::BOTH.map(|player| block.is_held_by(player)),
            [cells.red > cells.blue, cells.blue > cells.red]
        );
        assert_eq!(block.is_contested(), !cells.has_extinction());
    }
}
