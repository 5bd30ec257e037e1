//! Earning, saving and dropping, by the rules.

use super::*;
use crate::game::{Colony, Move, Placement, Sowing, Spread, Stamp, Tool};
use crate::life::{Cell, Edges, Random, Size, SparseGrid};
use Player::{Blue, Red};

fn classic() -> Settings {
    Preset::Classic.settings().with_reinforcements(true)
}

fn row_at(generation: Generation, player: Player, x: u32, length: usize) -> CellDrop {
    let stamp = Stamp::from_picture(&"O".repeat(length));
    CellDrop::new(generation, player, Move::Stamp(Cell { x, y: 3 }, stamp))
}

#[test]
fn the_switch_sets_five_seconds_or_two_turns_and_follows_the_pace() {
    let periods = Preset::ALL.map(|preset| preset.settings().with_reinforcements(true).reinforcements);
    assert_eq!(periods, [30, 75, 150].map(Some));
    assert_eq!(classic().with_turns(true).reinforcements, Some(12));
    assert_eq!(classic().at_speed(Preset::Large.speed()).reinforcements, Some(75));
    let chosen = Settings {
        reinforcements: Some(7),
        ..classic()
    };
    assert_eq!(chosen.with_turns(true).reinforcements, Some(7));
}

#[test]
fn a_quarter_comes_in_each_period_and_no_more_than_the_starting_cells_is_saved() {
    let mut drops = Drops::of(&Settings {
        starting_cells: 21,
        ..classic()
    });
    let saved = |drops: &Drops, player| [0, 29, 30, 60, 119, 120, 150, 180].map(|at| drops.saved(player, at));
    assert_eq!(saved(&drops, Red), [0, 0, 6, 12, 18, 21, 21, 21]);
    drops.add(row_at(150, Red, 20, 11)).unwrap();
    drops.add(row_at(150, Red, 20, 9)).unwrap();
    assert_eq!(saved(&drops, Red), [0, 0, 6, 12, 18, 21, 1, 7]);
    assert_eq!(drops.saved(Blue, Settings::MOST_GENERATIONS), 21);
    drops.forget_from(150);
    assert_eq!(
        drops,
        Drops::of(&Settings {
            starting_cells: 21,
            ..classic()
        })
    );
}

#[test]
fn a_drop_is_refused_whole_and_costs_nothing() {
    let walled = Settings {
        shape: Shape::plane(Size::new(48, 32)),
        limit: Some(120),
        ..classic()
    };
    let too_dear = Misplacement::TooDear { cost: 6, left: 5 };
    for (settings, drop, refusal) in [
        (&walled, row_at(30, Red, 20, 6), too_dear.into()),
        (&walled, row_at(30, Red, 1, 5), Misplacement::OffField.into()),
        (&classic(), row_at(30, Red, 48, 1), Misplacement::OffField.into()),
        (
            &walled,
            CellDrop::new(30, Red, Move::Fill { seed: 1 }),
            Misplacement::Empty.into(),
        ),
        (&walled, row_at(96, Red, 20, 5), Refusal::Closing),
        (
            &classic().with_turns(true),
            row_at(13, Red, 20, 5),
            Refusal::BetweenTurns,
        ),
        (
            &Preset::Classic.settings(),
            row_at(30, Red, 20, 1),
            Refusal::NoReinforcements,
        ),
    ] {
        let mut drops = Drops::of(settings);
        assert_eq!((drops.add(drop), drops), (Err(refusal), Drops::of(settings)));
    }
}

#[test]
fn a_drop_wraps_and_a_cell_on_which_both_drop_is_left_out() {
    let drops = [row_at(30, Red, 0, 3), row_at(30, Red, 0, 1), row_at(30, Blue, 2, 3)];
    let cells: Vec<_> = CellDrop::all_cells(&drops, classic().shape).owned_cells().collect();
    let expected = [(0, Red), (2, Blue), (3, Blue), (47, Red)];
    assert_eq!(cells, expected.map(|(x, owner)| (Cell { x, y: 3 }, owner)));
}

#[test]
fn each_tool_drops_what_it_would_place_on_an_empty_field_and_no_more_than_is_saved() {
    let mut random = Random::new(5);
    for (size, starting_cells) in [
        (Size::new(300, 290), 5000),
        (Size::new(1000, 70), 900),
        (Size::square(90), 300),
    ] {
        for (tool, wrap) in [(Tool::Sow, true), (Tool::Sow, false), (Tool::Colony, true)] {
            let shape = Shape {
                size,
                edges: Edges::wrapping(wrap),
            };
            let settings = Settings {
                shape,
                starting_cells,
                ..classic()
            };
            let saved = 1 + u64::from(random.below(starting_cells as u32));
            let colony = Colony {
                side: 70,
                seed: random.bits(),
            };
            let spread = *random.pick(&[Spread::Wide, Spread::Narrow]).unwrap();
            let action = tool.drop_at(random.cell_in(size), saved, colony, spread, &settings);
            let mut placement = Placement::new(shape, starting_cells).unwrap();
            placement.place(action.clone()).unwrap();
            let drop = CellDrop::new(30, Red, action);
            assert_eq!(drop.cells(shape), SparseGrid::from_grid(placement.grid()).unwrap());
            assert_eq!(drop.cost(), placement.grid().population().red);
            assert!(drop.cost() <= saved);
        }
    }
    assert_eq!(
        Sowing::of_cells(Spread::Wide, Size::square(65_536), u64::MAX, 0).cells,
        Sowing::MOST_CELLS
    );
}
