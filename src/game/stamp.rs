//! Patterns that are placed in one turn.

use std::sync::Arc;

#[cfg(program)]
use crate::life::Transform;
use crate::life::{Cell, Player, Random, Shape, Size, SparseGrid, low_bits, set_bits};

/// A pattern with no colour of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Its cells, all red.
    grid: Arc<SparseGrid>,
    cost: u64,
}

impl Stamp {
    /// Makes a stamp of the live cells of either colour.
    pub fn new(mut grid: SparseGrid) -> Self {
        grid.recolour(Player::Red);
        Self {
            cost: grid.population().red,
            grid: Arc::new(grid),
        }
    }

    pub fn from_cells(size: Size, cells: impl Iterator<Item = Cell>) -> Self {
        Self::new(SparseGrid::from_cells(
            Shape::plane(size),
            cells.map(|cell| (cell, Player::Red)),
        ))
    }

    /// Makes a stamp from rows that are parted by spaces, with `O` for a live cell.
    pub fn from_picture(picture: &str) -> Self {
        let rows = || picture.split_whitespace();
        let size = Size::new(rows().map(str::len).max().unwrap_or(1) as u32, rows().count() as u32);
        let cells = rows()
            .zip(0..)
            .flat_map(|(row, y)| row.match_indices('O').map(move |(x, _)| Cell { x: x as u32, y }));
        Self::from_cells(size, cells)
    }

    pub fn single_cell() -> Self {
        Self::from_cells(Size::square(1), std::iter::once(Cell::default()))
    }

    pub fn grid(&self) -> &SparseGrid {
        &self.grid
    }

    pub fn size(&self) -> Size {
        self.grid.size()
    }

    pub fn cost(&self) -> u64 {
        self.cost
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.grid.live_cells()
    }

    #[cfg(program)]
    pub fn transformed(&self, transform: Transform) -> Self {
        Self::new(self.grid.transformed(transform))
    }
}

/// A round patch of random cells. Replays store only these numbers, so what they give must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colony {
    /// Its diameter, from 1 to `LARGEST_SIDE`.
    pub side: u32,
    pub seed: u64,
}

impl Colony {
    pub const LARGEST_SIDE: u32 = 1024;

    /// Makes a colony, unless its side is out of range.
    pub fn checked(side: u32, seed: u64) -> Option<Self> {
        (1..=Self::LARGEST_SIDE).contains(&side).then_some(Self { side, seed })
    }

    /// Gives the colony's cells, cut short if they would be more than `most_cells`.
    pub fn stamp(self, most_cells: u64) -> Stamp {
        let Self { side, seed } = self;
        let mut random = Random::new(seed);
        let from_centre = |position: u32| (2 * position + 1).abs_diff(side).pow(2);
        let words = (0..side).flat_map(|y| (0..side).step_by(64).map(move |x| (x, y)));
        let cells = words.flat_map(|(x, y)| {
            set_bits(random.lively_bits() & low_bits(side - x)).map(move |bit| Cell { x: x + bit, y })
        });
        let in_disc = cells.filter(|cell| from_centre(cell.x) + from_centre(cell.y) <= side * side);
        Stamp::from_cells(
            Size::square(side),
            in_disc.take(most_cells.try_into().unwrap_or(usize::MAX)),
        )
    }

    /// Gives the colony, made narrower until it has no more than so many cells, or is as narrow as a colony gets.
    pub fn within(mut self, cells: u64) -> Self {
        self.side = self.side.min(Self::side_for(cells));
        while self.side > 1 && self.stamp(u64::MAX).cost() > cells {
            self.side -= 1;
        }
        self
    }

    /// Gives the side of a colony that holds about this many cells. "Fill the rest" depends on it.
    pub fn side_for(cells: u64) -> u32 {
        (cells * 17 / 5).isqrt().clamp(3, Self::LARGEST_SIDE.into()) as u32
    }
}
