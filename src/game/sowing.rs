//! Sowing: one turn that scatters small colonies over a wide disc.
//! Replays store only a sowing's numbers, so what they give must never change.

use std::ops::Range;

use super::fill::oval_row;
use super::ground::{FreshGround, Ground};
use crate::life::{Cell, Grid, Player, Point, Random, Shape, Size, SparseGrid, WORD_CELLS};

const SEEDLING_SIDE: u32 = 12;
/// The cells that a seedling has on open land, roughly. It bounds a sowing's tries, so replays depend on it.
const SEEDLING_CELLS: u64 = 41;

/// The two ways to sow that players choose between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    /// A wide disc, which takes more land, slowly.
    Wide,
    /// A narrow disc, which holds what it takes.
    Narrow,
}

/// The numbers from which a sowing's colonies follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sowing {
    /// The width of the disc, from 1 to `WIDEST`.
    pub diameter: u32,
    /// The cells to sow, from 1 to `MOST_CELLS`. It costs less if the player has fewer left, or if they find no room.
    pub cells: u64,
    pub seed: u64,
}

impl Sowing {
    pub const WIDEST: u32 = 2 * Size::LONGEST_SIDE;
    /// The most cells in one sowing. More would make a turn take noticeably long.
    pub const MOST_CELLS: u64 = 8_000_000;
    /// The number of sowings in which a player's cells are spent.
    const TURNS: u64 = 8;

    pub fn new(spread: Spread, field: Size, starting_cells: u64, seed: u64) -> Self {
        let cells = starting_cells.div_ceil(Self::TURNS).max(SEEDLING_CELLS);
        Self::of_cells(spread, field, cells, seed)
    }

    /// Makes a sowing of so many cells, or of the most that one can have.
    pub fn of_cells(spread: Spread, field: Size, cells: u64, seed: u64) -> Self {
        const LEAST_ROOM_FOR_A_CELL: u64 = 8;
        let cells = cells.clamp(1, Self::MOST_CELLS);
        let wide = field.area() / Self::TURNS;
        let area = if spread == Spread::Wide { wide } else { wide / 5 }.max(LEAST_ROOM_FOR_A_CELL * cells);
        // On a long, thin field the disc is only a strip.
        let diameter = (area * 14 / 11)
            .isqrt()
            .max(area / u64::from(field.width.min(field.height)));
        Self {
            diameter: diameter.clamp(1, Self::WIDEST.into()) as u32,
            cells,
            seed,
        }
    }

    /// Makes a sowing, unless a number is out of range.
    pub fn checked(diameter: u32, cells: u64, seed: u64) -> Option<Self> {
        let is_in_range = (1..=Self::WIDEST).contains(&diameter) && (1..=Self::MOST_CELLS).contains(&cells);
        is_in_range.then_some(Self { diameter, cells, seed })
    }

    /// Gives roughly the number of colonies that it makes on open land.
    pub fn colonies(self, left: u64) -> usize {
        self.cells.min(left).div_ceil(SEEDLING_CELLS) as usize
    }

    /// Gives the offsets from the centre, across and down, at which a spot can be tried.
    fn reaches(self, field: Shape, centre: Cell) -> [Range<i64>; 2] {
        let radius = i64::from(self.diameter / 2);
        let reach = |centre: u32, side: u32| {
            let before = i64::from(if field.edges.wraps() { side / 2 } else { centre });
            (-before).max(-radius)..(i64::from(side) - before).min(radius + 1)
        };
        [reach(centre.x, field.size.width), reach(centre.y, field.size.height)]
    }

    /// Gives the cell at an offset from the centre, if it is in the disc and on the field.
    fn spot_at(self, field: Shape, centre: Cell, x: i64, y: i64) -> Option<Cell> {
        let radius = i64::from(self.diameter / 2);
        if x * x + y * y > radius * radius {
            return None;
        }
        field.locate(Point::from(centre).offset(x, y))
    }

    /// Gives the centres of its colonies, in order. There are more than it needs, because some find no room.
    pub fn spots(self, field: Shape, centre: Cell) -> impl Iterator<Item = Cell> {
        let mut random = Random::stream(self.seed, 0);
        let [across, down] = self.reaches(field, centre);
        let tries = 64 + 8 * self.colonies(self.cells);
        (0..tries).filter_map(move |_| {
            let x = across.start + i64::from(random.below((across.end - across.start) as u32));
            let y = down.start + i64::from(random.below((down.end - down.start) as u32));
            self.spot_at(field, centre, x, y)
        })
    }

    /// Whether it would bring any cell to life. The centre must be on the field.
    pub fn finds_room(self, grid: &Grid, centre: Cell) -> bool {
        let mut spots = self.spots(grid.shape(), centre);
        Sower::new(self, grid.size(), centre)
            .next_seedling(grid, &mut spots, 1)
            .is_some()
    }

    /// Puts the colonies on the field, around whatever lives there.
    pub(super) fn sow(self, grid: &mut impl Ground, centre: Cell, player: Player, left: u64) -> Vec<Seedling> {
        let mut left = left.min(self.cells);
        let mut spots = self.spots(grid.shape(), centre);
        let mut sower = Sower::new(self, grid.shape().size, centre);
        let mut seedlings = Vec::new();
        while left > 0
            && let Some(seedling) = sower.next_seedling(grid, &mut spots, left)
        {
            seedling.plant(grid, player);
            left -= seedling.cost();
            seedlings.push(seedling);
        }
        seedlings
    }

    /// Gives the cells that it makes on an empty field, without the memory for one.
    pub fn on_empty_field(self, field: Shape, centre: Cell, player: Player) -> SparseGrid {
        let mut ground = FreshGround::new(field);
        self.sow(&mut ground, centre, player, self.cells);
        ground.into_cells(player)
    }
}

/// One bit for each cell of a seedling's square, row by row.
type SeedlingRows = [u16; SEEDLING_SIDE as usize];

/// Grows the seedlings of one sowing.
struct Sower {
    sowing: Sowing,
    centre: Cell,
    random: Random,
    /// A seedling's square, cut down to fit a narrow field.
    size: Size,
    /// The cells of the square that a seedling can have.
    oval: SeedlingRows,
}

impl Sower {
    fn new(sowing: Sowing, field: Size, centre: Cell) -> Self {
        let size = Size::square(SEEDLING_SIDE).min(field);
        let mut oval = SeedlingRows::default();
        for y in 0..size.height {
            oval[y as usize] = oval_row(size, y) as u16;
        }
        Self {
            sowing,
            centre,
            random: Random::stream(sowing.seed, 1),
            size,
            oval,
        }
    }

    /// Tries spots until one gives a seedling of from one to `most` cells. `None` if none ever will.
    fn next_seedling(&mut self, grid: &impl Ground, spots: impl Iterator<Item = Cell>, most: u64) -> Option<Seedling> {
        // Looking over the whole disc costs as much as this many tries, so it at most doubles their cost.
        let patience = u64::from(self.sowing.diameter + 1).pow(2);
        for (tries, spot) in (1..).zip(spots) {
            let seedling = self.grow(grid, spot, most);
            if seedling.rows != SeedlingRows::default() {
                return Some(seedling);
            }
            if tries == patience && self.is_disc_full(grid) {
                return None;
            }
        }
        None
    }

    fn is_disc_full(&self, grid: &impl Ground) -> bool {
        let [across, down] = self.sowing.reaches(grid.shape(), self.centre);
        let offsets = down.flat_map(|y| across.clone().map(move |x| (x, y)));
        let mut spots = offsets.filter_map(|(x, y)| self.sowing.spot_at(grid.shape(), self.centre, x, y));
        spots.all(|spot| self.room_at(grid, spot).rows == SeedlingRows::default())
    }

    /// Gives every dead cell that a seedling at the spot could have. At an edge the seedling moves inwards.
    fn room_at(&self, grid: &impl Ground, spot: Cell) -> Seedling {
        let start = |centre: u32, side: u32, length: u32| centre.saturating_sub(side / 2).min(length - side);
        let corner = Cell {
            x: start(spot.x, self.size.width, grid.shape().size.width),
            y: start(spot.y, self.size.height, grid.shape().size.height),
        };
        let west = corner.x / WORD_CELLS;
        let east = (corner.x + self.size.width - 1) / WORD_CELLS;
        let shift = corner.x % WORD_CELLS;
        let mut rows = self.oval;
        for (y, row) in (corner.y..corner.y + self.size.height).zip(&mut rows) {
            let both_words = u128::from(grid.live_word(west, y)) | u128::from(grid.live_word(east, y)) << 64;
            *row &= !(both_words >> shift) as u16;
        }
        Seedling { corner, rows }
    }

    /// Finds up to `most` cells, all of them dead now. Every try uses up the same random numbers, whatever it finds.
    fn grow(&mut self, grid: &impl Ground, spot: Cell, mut most: u64) -> Seedling {
        let mut seedling = self.room_at(grid, spot);
        if seedling.rows == SeedlingRows::default() {
            self.random.skip_lively_bits(self.size.height);
            return seedling;
        }
        for row in &mut seedling.rows[..self.size.height as usize] {
            *row &= self.random.lively_bits() as u16;
            while u64::from(row.count_ones()) > most {
                *row &= *row - 1;
            }
            most -= u64::from(row.count_ones());
        }
        seedling
    }
}

/// One colony of a sowing, as it landed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seedling {
    corner: Cell,
    rows: SeedlingRows,
}

impl Seedling {
    pub fn cost(&self) -> u64 {
        self.rows.iter().map(|row| u64::from(row.count_ones())).sum()
    }

    /// Gives each of its rows that has a cell, with the row's first cell.
    fn live_rows(&self) -> impl Iterator<Item = (Cell, u64)> {
        let rows = (0..).zip(self.rows).filter(|&(_, bits)| bits != 0);
        rows.map(|(y, bits)| (self.corner.offset(0, y), bits.into()))
    }

    fn plant(&self, ground: &mut impl Ground, player: Player) {
        self.live_rows()
            .for_each(|(start, bits)| ground.plant(start, bits, player));
    }

    /// Gives its cells to a player, or with `None` takes them away again.
    #[cfg(program)]
    pub fn draw(&self, grid: &mut Grid, owner: Option<Player>) {
        if let Some(player) = owner {
            return self.plant(grid, player);
        }
        for (start, bits) in self.live_rows() {
            crate::life::set_bits(bits).for_each(|x| grid.set(start.offset(x, 0), None));
        }
    }

    /// How far its cells can lie from the spot that it was meant for.
    pub const REACH: u32 = SEEDLING_SIDE;
}

#[cfg(test)]
mod tests;
