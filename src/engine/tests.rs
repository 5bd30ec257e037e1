//! Random trials that hold an engine to the reference step, and the CPU engines' turn at them.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::cpu::{BlockedEngine, Patch};
use super::{AtExtinction, CENSUS_ROWS, Snapshot, SyncEngine, split_rows};
use crate::land::{BLOCK_SIDE, Survey};
use crate::life::{
    Cell, Counts, Edges, Grid, Player, Point, Population, Random, Rule, Rules, Shape, Size, count_cells, reference,
};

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
        // The CPU engine has a circuit for each pair of these.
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

/// Follows a schedule in batches of random length, comparing every cell after each.
pub fn assert_follows(
    engine: &mut dyn SyncEngine,
    start: &Grid,
    mut schedule: &[Rules],
    at_extinction: AtExtinction,
    random: &mut Random,
) {
    let mut expected = start.clone();
    while !schedule.is_empty() {
        let longest = *random.pick(&[1, 3, 12, 100]).unwrap();
        let (batch, rest) = schedule.split_at(schedule.len().min(1 + random.below(longest) as usize));
        let mut steps = 0;
        while steps < batch.len() && !at_extinction.stops(expected.population()) {
            expected = reference::next_grid(&expected, batch[steps]);
            steps += 1;
        }
        assert_eq!(engine.run(batch, at_extinction).unwrap(), steps, "steps taken");
        assert!(
            engine.read().unwrap() == expected,
            "cells differ with {} generations to go",
            rest.len()
        );
        assert_eq!(engine.population(), expected.population());
        schedule = rest;
    }
    let bands = split_rows(expected.shape().rows(), CENSUS_ROWS);
    assert_survey_is_true(&engine.survey().unwrap(), &expected);
    assert_eq!(
        engine.census().unwrap(),
        bands.map(|rows| count_cells(expected.rows(rows))).collect::<Vec<_>>()
    );
}

/// Two random fields in turn, so that the second finds what the first left behind.
pub fn assert_matches_reference(shape: Shape, seed: u64, start: impl Fn(&Grid) -> Box<dyn SyncEngine>) {
    let mut random = Random::new(seed);
    let mut grid = random_field(shape, &mut random);
    let mut engine = start(&grid);
    for at_extinction in [AtExtinction::CarryOn, AtExtinction::Stop] {
        assert_follows(
            &mut *engine,
            &grid,
            &random_schedule(&mut random),
            at_extinction,
            &mut random,
        );
        grid = random_field(shape, &mut random);
        engine.load(&grid).unwrap();
    }
}

/// Gliders that cross sleeping ground and the edges to hit blinkers, then a change of rule.
pub fn assert_wakes_after_long_quiet(shape: Shape, start: impl Fn(&Grid) -> Box<dyn SyncEngine>) {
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
    assert_follows(
        &mut *start(&grid),
        &grid,
        &schedule,
        AtExtinction::CarryOn,
        &mut Random::new(1),
    );
}

/// The instruction sets that this machine can run.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [
            Level::new().as_sse4_2().map(Level::Sse4_2),
            Level::new().as_avx2().map(Level::Avx2),
        ]
        .into_iter()
        .flatten(),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

#[test]
fn patches_match_the_reference() {
    for level in levels() {
        check(150, (shapes(Patch::LARGEST), any::<u64>()), |(shape, seed)| {
            assert_matches_reference(shape, seed, |grid| Box::new(Patch::with_level(grid, level).unwrap()));
        });
    }
}

#[test]
fn blocks_match_the_reference() {
    for level in levels() {
        for (cases, largest) in [
            (40, Size::new(300, 60)),
            (8, Size::new(9300, 12)),
            (10, Size::new(130, 1100)),
        ] {
            check(cases, (shapes(largest), any::<u64>()), |(shape, seed)| {
                assert_matches_reference(shape, seed, |grid| {
                    let mut engine = BlockedEngine::with_block_rows(shape, level, CENSUS_ROWS << (seed % 2)).unwrap();
                    engine.load(grid).unwrap();
                    Box::new(engine)
                });
            });
        }
    }
}

#[test]
fn skipped_space_wakes_on_the_cpu() {
    for shape in [Shape::torus(Size::new(197, 261)), Shape::plane(Size::new(192, 140))] {
        assert_wakes_after_long_quiet(shape, |grid| super::cpu::start_with(grid).unwrap());
    }
}

#[test]
fn a_snapshot_stays_as_it_was_while_the_cpu_engine_goes_on() {
    let shape = Shape::torus(Size::new(200, 300));
    let mut expected = soup(shape, 1);
    let mut engine = super::cpu::start_with(&expected).unwrap();
    let mut kept = Vec::new();
    for round in 0..12 {
        let Snapshot::Cells(cells) = engine.snapshot().unwrap() else {
            panic!("the CPU has no textures")
        };
        kept.push((cells, expected.clone()));
        if round % 3 == 0 {
            let fresh = soup(shape, round);
            engine.write_rows(250, fresh.rows(250..260)).unwrap();
            expected.rows_mut(250..260).copy_from_slice(fresh.rows(250..260));
        } else {
            engine.run(&[Rules::LIFE], AtExtinction::CarryOn).unwrap();
            expected = reference::next_grid(&expected, Rules::LIFE);
        }
        assert!(kept.iter().all(|(cells, then)| **cells == *then), "round {round}");
        assert_eq!(engine.population(), expected.population());
        kept.drain(..kept.len().saturating_sub(2));
    }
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

#[test]
fn the_cpu_circuit_for_each_pair_of_standard_rules_matches_the_reference() {
    let rules = [Rule::LIFE, Rule::AMOEBA, Rule::GNARL, Rule::EXPLODE];
    assert_eq!(
        rules.map(|rule| rule.to_string()),
        ["B3/S23", "B357/S1358", "B1/S1", "B37/S235678"]
    );
    let start = soup(Shape::torus(Size::new(200, 130)), 1);
    for pair in rules.into_iter().flat_map(|red| rules.map(|blue| Rules { red, blue })) {
        let mut engine = super::cpu::start_with(&start).unwrap();
        assert_follows(
            &mut *engine,
            &start,
            &[pair; 3],
            AtExtinction::CarryOn,
            &mut Random::new(1),
        );
    }
}
