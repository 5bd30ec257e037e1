//! Turns, undo and the fills.

use super::*;
use crate::game::stamps;
use crate::life::{Random, Size};

fn at(x: u32, y: u32) -> Cell {
    Cell { x, y }
}

fn sow(centre: Cell, diameter: u32, cells: u64, seed: u64) -> Move {
    Move::Sow(centre, Sowing { diameter, cells, seed })
}

#[test]
fn a_sowing_that_finds_no_room_is_refused() {
    let mut placement = Placement::new(Shape::plane(Size::square(40)), 800).unwrap();
    placement.place(sow(at(20, 20), 1, 500, 1)).unwrap();
    assert_eq!(placement.place(sow(at(20, 20), 1, 500, 2)), Err(Misplacement::Occupied));
    assert_eq!(placement.mover(), Some(Player::Blue));
}

#[test]
fn turns_alternate_until_one_player_runs_out() {
    let mut placement = Placement::new(Shape::torus(Size::square(16)), 4).unwrap();
    placement
        .place(Move::Stamp(at(0, 0), stamps::named("Block").stamp()))
        .unwrap();
    assert_eq!(placement.grid().get(at(15, 15)), Some(Player::Red), "the stamp wraps");
    assert_eq!(placement.place(Move::Cell(at(0, 0))), Err(Misplacement::Occupied));
    let glider = Move::Stamp(at(8, 8), stamps::named("Glider").stamp());
    assert_eq!(placement.place(glider), Err(Misplacement::TooDear { cost: 5, left: 4 }));
    for x in 4..8 {
        assert_eq!(placement.mover(), Some(Player::Blue));
        placement.place(Move::Cell(at(x, 4))).unwrap();
    }
    assert_eq!(placement.mover(), None);
}

#[test]
fn a_stamp_may_not_hang_over_a_wall() {
    let mut placement = Placement::new(Shape::plane(Size::square(16)), 9).unwrap();
    assert_eq!(
        placement.place(Move::Stamp(at(0, 5), stamps::named("Block").stamp())),
        Err(Misplacement::OffField)
    );
}

#[test]
fn undo_restores_the_field_the_budgets_and_the_turn() {
    let mut placement = Placement::new(Shape::torus(Size::new(70, 33)), 60).unwrap();
    let mut states = Vec::new();
    for action in [
        Move::Cell(at(9, 9)),
        Move::Colony(at(68, 1), Colony { side: 9, seed: 1 }),
        sow(at(60, 5), 30, 45, 3),
        Move::Fill { seed: 2 },
        Move::Swap,
    ] {
        states.push((placement.grid().clone(), placement.left(), placement.mover()));
        placement.place(action).unwrap();
    }
    while placement.undo().unwrap().is_some() {
        assert_eq!(placement.try_clone().unwrap().grid(), placement.grid());
        assert_eq!(
            Some((placement.grid().clone(), placement.left(), placement.mover())),
            states.pop()
        );
    }
    assert!(states.is_empty());
}

#[test]
fn a_copy_catches_up_with_one_turn_or_one_undo_and_with_nothing_else() {
    let mut placement = Placement::new(Shape::torus(Size::square(90)), 500).unwrap();
    let mut copy = placement.try_clone().unwrap();
    let mut assert_follows = |placement: &Placement| {
        assert!(copy.catch_up(placement));
        assert_eq!((copy.grid(), copy.left()), (placement.grid(), placement.left()));
    };
    for action in [Move::Cell(at(9, 9)), sow(at(9, 9), 40, 200, 3)] {
        placement.place(action).unwrap();
        assert_follows(&placement);
    }
    placement.undo().unwrap();
    assert_follows(&placement);
    placement.place(Move::Fill { seed: 1 }).unwrap();
    assert!(!copy.catch_up(&placement));
}

#[test]
fn fill_spends_everything_and_mirrors_what_both_have() {
    let mut random = Random::new(1);
    for seed in 0..300 {
        let size = Size::new(3 + random.below(140), 3 + random.below(20));
        let most = size.area() / 2;
        let cells = if random.one_in(3) {
            most
        } else {
            1 + u64::from(random.below(most as u32))
        };
        let mut placement = Placement::new(Shape::torus(size), cells).unwrap();
        let by_hand = (cells > 1 && random.one_in(2)).then(|| random.cell_in(size));
        if let Some(cell) = by_hand {
            placement.place(Move::Cell(cell)).unwrap();
        }
        placement
            .place(if seed % 3 == 0 {
                Move::Continents { seed }
            } else {
                Move::Fill { seed }
            })
            .unwrap();

        let grid = placement.grid();
        assert_eq!(grid.population(), PerPlayer::both(cells), "{size}");
        let is_mirrored = |&(cell, owner): &(Cell, Player)| grid.get(cell.half_turned(size)) == Some(owner.rival());
        let unmatched = grid.live_cells().filter(|cell| !is_mirrored(cell)).count();
        assert!(
            unmatched <= if by_hand.is_some() { 2 } else { 0 },
            "{size}: {unmatched}"
        );
    }
}

#[test]
fn nearly_every_cell_of_the_quick_start_lies_on_its_own_continent() {
    let land = Continents {
        field: Size::new(2000, 1500),
        seed: 5,
    };
    let mut placement = Placement::new(Shape::torus(land.field), 40_000).unwrap();
    placement.place(Move::Continents { seed: land.seed }).unwrap();
    let abroad = placement
        .grid()
        .live_cells()
        .filter(|&(cell, owner)| land.owner(cell) == Some(owner.rival()));
    assert!(abroad.count() < 400);
}
