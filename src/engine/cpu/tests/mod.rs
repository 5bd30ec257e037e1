//! Each way of stepping on the processor, against the reference step.

mod logic;
mod tiles;

use fearless_simd::Level;
use proptest::prelude::*;

use super::Patch;
use super::blocked::BlockedEngine;
use crate::engine::tests::{assert_matches_reference, assert_wakes_after_long_quiet, check, driven, shapes, soup};
use crate::engine::{AtExtinction, CENSUS_ROWS, Snapshot, SyncEngine};
use crate::life::{Rules, Shape, Size, reference};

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
            assert_matches_reference(shape, seed, |grid| driven(Patch::with_level(grid, level).unwrap()));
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
                    driven(engine)
                });
            });
        }
    }
}

#[test]
fn skipped_space_wakes_on_the_cpu() {
    for shape in [Shape::torus(Size::new(197, 261)), Shape::plane(Size::new(192, 140))] {
        assert_wakes_after_long_quiet(shape, |grid| super::start_with(grid).unwrap().into());
    }
}

#[test]
fn a_snapshot_stays_as_it_was_while_the_cpu_engine_goes_on() {
    let shape = Shape::torus(Size::new(200, 300));
    let mut expected = soup(shape, 1);
    let mut engine = super::start_with(&expected).unwrap();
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
