//! A sparse field, kept tile by tile.

use std::ops::Range;

use crate::engine::cpu::occupancy::Rect;
use crate::life::{Cell, Grid, Player, Point, Population, Shape, Size, WORD_CELLS, Word};

/// A tile is a square of this many cells a side.
pub const SIDE: u32 = 32;
const TILES_IN_A_WORD: u32 = WORD_CELLS / SIDE;

/// One colour of a tile, with a word for each row and the westmost cell in bit 0.
pub type Plane = [u32; SIDE as usize];

/// Where a tile lies, counted in tiles.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub x: u32,
    pub y: u32,
}

impl Place {
    pub fn of(cell: Cell) -> Self {
        Self {
            x: cell.x / SIDE,
            y: cell.y / SIDE,
        }
    }

    pub fn corner(self) -> Point {
        Point {
            x: (self.x * SIDE).into(),
            y: (self.y * SIDE).into(),
        }
    }
}

/// A rectangle of the field's cells.
#[derive(Clone)]
pub struct Bounds {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
}

impl Bounds {
    /// The rectangle around some cells of a tile, from a bit for each column and each row that has one.
    pub fn around(place: Place, columns: u32, rows: u32) -> Option<Self> {
        let span = |tile: u32, bits: u32| tile * SIDE + bits.trailing_zeros()..(tile + 1) * SIDE - bits.leading_zeros();
        (columns != 0).then(|| Self {
            columns: span(place.x, columns),
            rows: span(place.y, rows),
        })
    }
}

/// A tile in one generation.
#[derive(Clone, Copy, Default)]
pub struct Phase {
    pub planes: [Plane; 2],
    pub counts: [u16; 2],
}

impl Phase {
    #[inline(always)]
    pub fn recount(&mut self, player: Player) {
        let pairs = self.planes[player.index()].as_chunks().0.iter();
        let count = |&[upper, lower]: &[u32; 2]| (u64::from(upper) | u64::from(lower) << 32).count_ones();
        self.counts[player.index()] = pairs.map(count).sum::<u32>() as u16;
    }

    pub fn population(&self) -> Population {
        Population::from_fn(|player| self.counts[player.index()].into())
    }

    /// The rectangle around the cells of one colour.
    pub fn area_of(&self, player: Player, place: Place) -> Option<Bounds> {
        if self.counts[player.index()] == 0 {
            return None;
        }
        let (mut columns, mut rows) = (0, 0);
        for (y, row) in self.planes[player.index()].iter().enumerate() {
            columns |= row;
            rows |= u32::from(*row != 0) << y;
        }
        Bounds::around(place, columns, rows)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub place: Place,
    /// The last even generation and the last odd one. So a blinker needs no work.
    pub phases: [Phase; 2],
}

impl Tile {
    pub fn is_empty(&self) -> bool {
        self.phases.iter().all(|phase| phase.counts == [0; 2])
    }

    /// The words and rows of a field that it lies in.
    pub fn rect(&self, field: Size) -> Rect {
        let (word, top) = (self.place.x / TILES_IN_A_WORD, self.place.y * SIDE);
        Rect {
            words: word..word + 1,
            rows: top..field.height.min(top + SIDE),
        }
    }

    /// Reads one phase from a grid.
    pub fn copied(grid: &Grid, place: Place) -> Self {
        let mut phase = Phase::default();
        for (y, row) in (place.y * SIDE..grid.size().height).zip(0..SIDE as usize) {
            let word = grid.row(y)[(place.x / TILES_IN_A_WORD) as usize];
            for player in Player::BOTH {
                phase.planes[player.index()][row] = (word.bits(player) >> (place.x % TILES_IN_A_WORD * SIDE)) as u32;
            }
        }
        Player::BOTH.into_iter().for_each(|player| phase.recount(player));
        Self {
            place,
            phases: [phase, Phase::default()],
        }
    }

    /// Adds one phase to rows of words that start with the tile's first.
    pub fn paint(&self, phase: usize, rows: &mut [Word], words_per_row: usize) {
        let [red, blue] = &self.phases[phase].planes;
        let words = rows[(self.place.x / TILES_IN_A_WORD) as usize..]
            .iter_mut()
            .step_by(words_per_row);
        for ((word, &red), &blue) in words.zip(red).zip(blue) {
            if red | blue != 0 {
                let (red, blue) = (red.into(), blue.into());
                word.merge(Word { red, blue }.map(|bits| bits << (self.place.x % TILES_IN_A_WORD * SIDE)));
            }
        }
    }
}

/// The tiles that have a live cell in either phase.
pub struct Store {
    pub shape: Shape,
    /// The field's size in tiles.
    pub size: Size,
    /// For each place, where its tile is in `tiles`.
    index: Vec<u32>,
    /// The tiles. The first is empty, and stands for every place that has none.
    tiles: Vec<Tile>,
}

impl Store {
    /// Makes an empty store, or gives `None` if there is no memory for it.
    pub fn new(shape: Shape) -> Option<Self> {
        let size = Size::new(shape.size.width.div_ceil(SIDE), shape.size.height.div_ceil(SIDE));
        Some(Self {
            shape,
            size,
            index: bytemuck::try_zeroed_vec(size.area() as usize).ok()?,
            tiles: vec![Tile::default()],
        })
    }

    /// Gives a place's number, in reading order.
    #[inline(always)]
    pub fn number_of(&self, place: Place) -> usize {
        (place.y * self.size.width + place.x) as usize
    }

    #[inline(always)]
    pub fn get(&self, place: Place) -> &Tile {
        &self.tiles[self.index[self.number_of(place)] as usize]
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles[1..]
    }

    /// Says whether there is memory for this many more tiles.
    pub fn make_room(&mut self, more: usize) -> bool {
        self.tiles.try_reserve(more).is_ok()
    }

    /// Replaces the tile at a place.
    pub fn put(&mut self, tile: &Tile) {
        let number = self.number_of(tile.place);
        match (self.index[number] as usize, tile.is_empty()) {
            (0, true) => {}
            (0, false) => {
                self.index[number] = self.tiles.len() as u32;
                self.tiles.push(*tile);
            }
            (at, false) => self.tiles[at] = *tile,
            (at, true) => {
                let last = self.number_of(self.tiles[self.tiles.len() - 1].place);
                self.index[last] = at as u32;
                self.index[number] = 0;
                self.tiles.swap_remove(at);
            }
        }
    }
}
