//! What sowings put on the field.

use super::*;
use crate::game::{Move, Placement, Preset};
use crate::life::{Edges, PerPlayer, Word};

#[test]
fn eight_sowings_each_spend_everything_and_change_no_live_cell() {
    let mut random = Random::new(1);
    for round in 0..40 {
        let size = *random
            .pick(&[Size::square(512), Size::new(30_000, 3), Size::new(100, 901)])
            .unwrap();
        let shape = Shape {
            size,
            edges: Edges::wrapping(round % 2 == 0),
        };
        let mut placement = Placement::new(shape, 2000).unwrap();
        for _ in 0..16 {
            let before = placement.grid().clone();
            let centre = random.cell_in(size);
            let spread = *random.pick(&[Spread::Wide, Spread::Narrow]).unwrap();
            let changed = placement
                .place(Move::Sow(centre, Sowing::new(spread, size, 2000, random.bits())))
                .unwrap();
            assert!(
                before
                    .live_cells()
                    .all(|(cell, owner)| placement.grid().get(cell) == Some(owner))
            );
            let is_reported = |y: &u32| changed.iter().any(|rows| rows.contains(y));
            assert!(
                shape
                    .rows()
                    .filter(|y| !is_reported(y))
                    .all(|y| before.row(y) == placement.grid().row(y))
            );
        }
        assert_eq!(
            (placement.mover(), placement.grid().population()),
            (None, PerPlayer::both(2000))
        );
    }
}

#[test]
fn the_cells_lie_at_the_spots_that_the_preview_shows() {
    let settings = Preset::Large.settings();
    let (centre, sowing) = (
        Cell { x: 10, y: 500 },
        Sowing::new(Spread::Wide, settings.shape.size, 40_000, 7),
    );
    let mut placement = Placement::new(settings.shape, 40_000).unwrap();
    placement.place(Move::Sow(centre, sowing)).unwrap();
    let spots: Vec<_> = sowing
        .spots(settings.shape, centre)
        .take(sowing.colonies(40_000))
        .collect();
    let is_at_a_spot = |(cell, _): &(Cell, Player)| {
        spots
            .iter()
            .any(|spot| spot.x.abs_diff(cell.x).max(spot.y.abs_diff(cell.y)) <= Seedling::REACH)
    };
    let shown = placement.grid().live_cells().filter(is_at_a_spot).count();
    assert!(shown > 4800, "{shown}");
    assert_eq!(placement.left().red, 35_000);
}

/// What a sowing gives, with no short cut.
fn sow_plainly(sowing: Sowing, grid: &mut Grid, centre: Cell, player: Player) {
    let mut random = Random::stream(sowing.seed, 1);
    let mut left = sowing.cells;
    let (field, size) = (grid.size(), Size::square(SEEDLING_SIDE).min(grid.size()));
    for spot in sowing.spots(grid.shape(), centre) {
        let x = spot.x.saturating_sub(size.width / 2).min(field.width - size.width);
        let top = spot.y.saturating_sub(size.height / 2).min(field.height - size.height);
        for y in top..top + size.height {
            let start = Cell { x, y };
            let mut bits = random.lively_bits() & oval_row(size, y - top) & !grid.word_at(start.into()).live();
            while u64::from(bits.count_ones()) > left {
                bits &= bits - 1;
            }
            left -= u64::from(bits.count_ones());
            grid.add_word(start, Word::of(player, bits));
        }
    }
}

#[test]
fn crowded_sowings_give_the_same_cells_as_trying_every_spot() {
    let mut random = Random::new(2);
    for round in 0..60 {
        let size = Size::new(3 + random.below(140), 3 + random.below(60));
        let mut grid = Grid::new(Shape {
            size,
            edges: Edges::wrapping(round % 2 == 0),
        });
        for player in [Player::Red, Player::Blue, Player::Red] {
            let centre = random.cell_in(size);
            let diameter = *random.pick(&[1, 2, 5, 12, 40, 300]).unwrap();
            let sowing = Sowing {
                diameter,
                cells: *random.pick(&[30, 900, 20_000]).unwrap(),
                seed: random.bits(),
            };
            let mut expected = grid.clone();
            sow_plainly(sowing, &mut expected, centre, player);
            assert_eq!(sowing.finds_room(&grid, centre), expected != grid);
            sowing.sow(&mut grid, centre, player, u64::MAX);
            assert!(grid == expected, "{sowing:?} at {centre:?} on {:?}", grid.shape());
        }
    }
}

#[test]
fn a_full_disc_is_not_tried_to_the_end() {
    let mut grid = Grid::new(Shape::torus(Size::square(64)));
    let (centre, sowing) = (
        Cell { x: 20, y: 20 },
        Sowing {
            diameter: 3,
            cells: Sowing::MOST_CELLS,
            seed: 1,
        },
    );
    sowing.sow(&mut grid, centre, Player::Red, u64::MAX);
    let mut tries = 0;
    let spots = sowing.spots(grid.shape(), centre).inspect(|_| tries += 1);
    assert!(
        Sower::new(sowing, grid.size(), centre)
            .next_seedling(&grid, spots, 1)
            .is_none()
    );
    assert_eq!(tries, 16);
}
