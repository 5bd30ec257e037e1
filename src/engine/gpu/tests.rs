//! Every variant of the kernel against the reference step.

use std::time::Instant;

use proptest::prelude::*;

use super::kernel::{Border, Logic};
use super::*;
use crate::engine::Engine;
use crate::engine::device::shaders::assert_translates;
use crate::engine::device::test_gpu;
use crate::engine::tests::{
    assert_follows, assert_matches_reference, assert_wakes_after_long_quiet, check, every_neighbourhood, random_field,
    shapes, soup, standard_pairs,
};
use crate::life::circuit::Standard;
use crate::life::{Cell, Counts, Grid, Player, Random, Rule, Size, reference};
use crate::platform::native::Wait;

pub const DEEP: Tuning = Tuning {
    tile_rows: 16,
    workgroup_size: 32,
    life_depth: 7,
    any_rule_depth: 7,
    three_input_gates: false,
};

const BOTH_GATES: [Tuning; 2] = [
    DEEP,
    Tuning {
        three_input_gates: true,
        ..DEEP
    },
];

fn engine(grid: &Grid, tuning: Tuning, side_limit: u32) -> GpuEngine {
    let mut engine =
        GpuEngine::start_tuned(&test_gpu(), grid.shape(), tuning, side_limit.max(tuning.tile_rows)).unwrap();
    engine.load(grid).wait().unwrap();
    engine
}

/// Leaves the engine no better way through the schedule than one sweep of this kernel, and compares the result.
fn assert_sweep_gives(expected: &Grid, engine: &mut GpuEngine, kernel: Kernel, schedule: &[Rules]) {
    engine.kernels = vec![kernel, Kernel::life(1), Kernel::any_rule(1)];
    assert_eq!(next_kernel(schedule, &engine.kernels, engine.tuning.tile_rows), kernel);
    engine.run(schedule, AtExtinction::CarryOn).wait().unwrap();
    let (variant, size, rules) = (engine.variant_of(kernel), expected.shape().size, schedule[0]);
    assert!(engine.passes.has(kernel), "{variant} has failed its check");
    assert!(
        engine.read().wait().unwrap() == *expected,
        "{variant} on {size} under {rules:?}"
    );
}

#[test]
fn random_fields_match_the_reference() {
    let tunings = (
        prop::sample::select(&Tuning::TILE_ROWS),
        prop::sample::select(&[(3, 2), (7, 7)]),
        any::<bool>(),
    )
        .prop_map(|(tile_rows, (life_depth, any_rule_depth), three_input_gates)| Tuning {
            three_input_gates,
            tile_rows,
            life_depth,
            any_rule_depth,
            ..DEEP
        });
    // A limit of 48 texels folds most of these fields, and a tiny allowance slices every sweep.
    let cases = (
        shapes(Size::new(300, 200)),
        tunings,
        prop::sample::select(&[48, 8192]),
        any::<bool>(),
        any::<u64>(),
    );
    check(100, cases, |(shape, tuning, side_limit, sliced, seed)| {
        let allowance = if sliced {
            Allowance::fixed(1000)
        } else {
            Allowance::ALONE
        };
        assert_matches_reference(shape, seed, |grid| {
            Engine::from(GpuEngine {
                allowance,
                ..engine(grid, tuning, side_limit)
            })
        });
    });
}

#[test]
fn every_kernel_runs_on_every_border_and_workgroup_size() {
    let borders = [
        Shape::torus(Size::new(2176, 40)),
        Shape::torus(Size::new(2117, 40)),
        Shape::plane(Size::new(2117, 40)),
    ];
    let sizes = Tuning::WORKGROUP_SIZES.map(|workgroup_size| (borders[0], Tuning { workgroup_size, ..DEEP }));
    let gates = borders.map(|shape| BOTH_GATES.map(|tuning| (shape, tuning)));
    for &(shape, tuning) in gates.as_flattened().iter().chain(&sizes) {
        let mut expected = random_field(shape, &mut Random::new(5));
        // On shorter tiles, the deepest kernel is not worth its halo.
        let mut engine = engine(
            &expected,
            Tuning {
                tile_rows: 32,
                ..tuning
            },
            8192,
        );
        // The kernels for one pair are many, and differ only in their circuits.
        let is_tried = |kernel: &Kernel| match kernel.logic {
            Logic::Pair(one, other) => (one, other) == (Standard::Life, Standard::Explode),
            _ => true,
        };
        for kernel in Kernel::all().filter(is_tried) {
            let red = match kernel.logic {
                Logic::Life => Rule::LIFE,
                Logic::Pair(..) | Logic::AnyPair => Rule::EXPLODE,
                Logic::AnyRule => "B378/S0235678".parse().unwrap(),
            };
            let schedule = vec![Rules { red, ..Rules::LIFE }; kernel.depth as usize];
            expected = reference::after(&expected, &schedule);
            assert_sweep_gives(&expected, &mut engine, kernel, &schedule);
        }
    }
}

#[test]
fn each_circuit_steps_all_neighbourhoods_with_either_colour_firing() {
    let start = every_neighbourhood();
    let mut engines = BOTH_GATES.map(|tuning| engine(&start, tuning, 8192));
    for rules in standard_pairs() {
        let schedule = [rules; Kernel::PAIR_DEPTH as usize];
        let expected = reference::after(&start, &schedule);
        let own = next_kernel(&schedule, &Kernel::all().collect::<Vec<_>>(), DEEP.tile_rows);
        assert_eq!(own.is_for_one_pair(), rules != Rules::LIFE);
        let general = Kernel {
            logic: Logic::AnyPair,
            ..own
        };
        for kernel in [own, general].into_iter().take(1 + usize::from(own.is_for_one_pair())) {
            for engine in &mut engines {
                engine.load(&start).wait().unwrap();
                assert_sweep_gives(&expected, engine, kernel, &schedule);
            }
        }
    }
}

/// One colour has each count alone, while the other has all the rest.
#[test]
fn the_general_kernel_looks_up_each_count_in_all_neighbourhoods() {
    let start = every_neighbourhood();
    let mut engine = engine(&start, DEEP, 8192);
    let rule = |counts: u16| Rule {
        birth: Counts::from_mask(counts & !1),
        survival: Counts::from_mask(counts),
    };
    for counts in (0..=8).flat_map(|count| [1 << count, !(1 << count)]) {
        let schedule = [Rules {
            red: rule(counts),
            blue: rule(!counts),
        }];
        engine.load(&start).wait().unwrap();
        let expected = reference::after(&start, &schedule);
        assert_sweep_gives(&expected, &mut engine, Kernel::any_rule(1), &schedule);
    }
}

/// The seam passes through every cell of the first two texels, and through those of the third that the second reads.
#[test]
fn the_edges_are_right_at_every_width() {
    let schedule = [Rules::LIFE; DEEP.life_depth as usize];
    for width in 3..=137 {
        for shape in [Shape::torus, Shape::plane].map(|shape| shape(Size::new(width, 32))) {
            let start = soup(shape, width.into());
            let mut engine = engine(&start, Tuning { tile_rows: 32, ..DEEP }, 8192);
            let expected = reference::after(&start, &schedule);
            assert_sweep_gives(&expected, &mut engine, Kernel::life(DEEP.life_depth), &schedule);
        }
    }
}

#[test]
fn sleeping_tiles_wake() {
    for shape in [
        Shape::torus(Size::new(197, 197)),
        Shape::torus(Size::square(192)),
        Shape::plane(Size::new(200, 140)),
    ] {
        for tuning in BOTH_GATES {
            assert_wakes_after_long_quiet(shape, |grid| engine(grid, tuning, 64).into());
        }
    }
}

#[test]
fn settled_tiles_sleep() {
    let mut grid = Grid::new(Shape::torus(Size::square(512)));
    (63..66).for_each(|x| grid.set(Cell { x, y: 64 }, Some(Player::Red)));
    let mut engine = engine(&grid, DEEP, 8192);
    for batch in [1, 7, 3] {
        engine
            .run(&vec![Rules::LIFE; batch], AtExtinction::CarryOn)
            .wait()
            .unwrap();
    }
    assert_eq!(engine.awake_tiles, Some(0));
    assert_eq!(
        engine.read().wait().unwrap().get(Cell { x: 64, y: 63 }),
        Some(Player::Red)
    );
}

#[test]
fn long_thin_fields_cross_the_real_texture_limit() {
    for size in [Size::new(5, 65_536), Size::new(65_536, 5)] {
        let mut random = Random::new(3);
        let mut grid = Grid::new(Shape::torus(size));
        for _ in 0..size.area() / 2 {
            let cell = random.cell_in(size);
            grid.set(cell, random.pick(&Player::BOTH).copied());
        }
        let mut engine = GpuEngine::start(&test_gpu(), grid.shape()).wait().unwrap();
        engine.load(&grid).wait().unwrap();
        assert_follows(
            &mut engine.into(),
            &grid,
            &[Rules::LIFE; 12],
            AtExtinction::Stop,
            &mut random,
        );
    }
}

#[test]
fn a_timing_run_gives_a_tuning_that_works() {
    let size = Size::new(256, 130);
    let (tuning, timings) = Tuning::survey(&test_gpu(), size).wait().unwrap();
    assert!(
        timings
            .iter()
            .any(|timing| (timing.tile_rows, timing.workgroup_size) == (tuning.tile_rows, tuning.workgroup_size))
    );
    assert_matches_reference(Shape::torus(size), 1, |grid| engine(grid, tuning, 8192).into());
}

#[test]
fn a_field_too_large_for_the_device_is_refused() {
    let grid = Grid::new(Shape::torus(Size::square(1024)));
    let refusal = GpuEngine::start_tuned(&test_gpu(), grid.shape(), DEEP, 64)
        .err()
        .unwrap();
    assert!(
        refusal.to_string().contains("1,024 × 1,024 cells is too large"),
        "{refusal}"
    );
}

#[test]
fn every_kernel_translates_to_hlsl_and_msl() {
    for border in Border::ALL {
        for kernel in Kernel::all() {
            for tuning in BOTH_GATES {
                assert_translates(&tuning.variant(kernel, border).source());
            }
        }
    }
}

/// A change in any one cell of a sleeping field must wake whatever it reaches, wherever it lies in its tile.
#[test]
fn a_lone_glider_crosses_every_seam_at_every_depth() {
    for shape in [
        Shape::torus(Size::new(128, 45)),
        Shape::torus(Size::new(131, 45)),
        Shape::plane(Size::new(128, 133)),
    ] {
        for (life_depth, is_westward) in [1, 3, 7].into_iter().flat_map(|depth| [(depth, false), (depth, true)]) {
            let mut start = Grid::new(shape);
            for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
                let x = if is_westward { 90 - x } else { 40 + x };
                start.set(Cell { x, y }, Some(Player::Blue));
            }
            let mut engine = engine(&start, Tuning { life_depth, ..DEEP }, 8192);
            let mut expected = start;
            for _ in 0..420 / life_depth {
                let schedule = vec![Rules::LIFE; life_depth as usize];
                let sweep = Sweep {
                    kernel: Kernel::life(life_depth),
                    uniform: SweepUniform::new(engine.front(), &schedule, AtExtinction::CarryOn),
                    rouse: !engine.passes.has(Kernel::life(life_depth)),
                };
                assert!(engine.admit(sweep.kernel).wait().unwrap());
                engine.run_batch(&[sweep]).wait().unwrap();
                expected = reference::after(&expected, &schedule);
                assert!(
                    engine.read().wait().unwrap() == expected,
                    "depth {life_depth} on {shape:?}"
                );
            }
        }
    }
}

#[test]
fn in_a_window_the_deep_kernels_join_in_as_they_are_compiled() {
    let mut random = Random::new(2);
    let grid = random_field(Shape::torus(Size::new(640, 420)), &mut random);
    let mut engine = engine(&grid, DEEP, 8192);
    engine.share_with_frames().wait().unwrap();
    assert_eq!(engine.kernels, [Kernel::life(1), Kernel::any_rule(1)]);
    let deadline = Instant::now() + std::time::Duration::from_secs(300);
    while !Kernel::all().eq(engine.kernels.iter().copied()) {
        assert!(Instant::now() < deadline, "only {:?} were compiled", engine.kernels);
        std::thread::sleep(std::time::Duration::from_millis(20));
        engine
            .plan_with_admitted_kernels(&[], AtExtinction::CarryOn)
            .wait()
            .unwrap();
    }
    engine.kernels.retain(|&kernel| kernel != Kernel::life(7));
    assert_follows(
        &mut engine.into(),
        &grid,
        &[Rules::LIFE; 10],
        AtExtinction::Stop,
        &mut random,
    );
}

#[test]
fn where_nothing_may_block_a_step_is_submitted_and_then_polled() {
    let mut machine = crate::platform::fake::FakeMachine::default();
    machine.forbid_blocking();
    let mut gpu = test_gpu();
    gpu.platform = machine.platform();
    let start = crate::engine::tests::soup(Shape::torus(Size::square(512)), 1);
    let expected = reference::after(&start, &[Rules::LIFE; 9]);
    let mut job = Some(crate::platform::Job::start(&machine.platform(), async move |_| {
        let mut engine = GpuEngine::start(&gpu, start.shape()).await?;
        engine.load(&start).await?;
        engine.run(&[Rules::LIFE; 9], AtExtinction::CarryOn).await?;
        engine.read().await
    }));
    let result = loop {
        machine.advance(std::time::Duration::from_millis(1));
        if let Some(result) = crate::platform::Job::take_finished(&mut job) {
            break result;
        }
    };
    assert!(result.unwrap().unwrap() == expected);
    assert!(machine.has_refused_to_block(), "the device was never waited for");
}
