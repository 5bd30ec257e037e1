//! A field at two bits a cell.

use std::ops::Range;

use super::{Cell, Player, Point, Population, Shape, Size, WORD_CELLS, Word};

/// A word with its lowest `count` bits set.
pub fn low_bits(count: u32) -> u64 {
    1u64.checked_shl(count).map_or(u64::MAX, |bit| bit - 1)
}

/// The positions of the set bits, lowest first.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(position)
    })
}

impl Word {
    /// The live cells of a word that starts at `west`, each with its player.
    pub fn cells(self, west: Cell) -> impl Iterator<Item = (Cell, Player)> {
        let at = move |x| Cell { x, ..west };
        set_bits(self.live()).filter_map(move |bit| Some((at(west.x + bit), self.owner(bit)?)))
    }
}

#[inline(always)]
pub fn count_cells(words: &[Word]) -> Population {
    let mut population = Population::default();
    for word in words {
        population.red += u64::from(word.red.count_ones());
        population.blue += u64::from(word.blue.count_ones());
    }
    population
}

/// Copies words, but only those that differ, so that the empty pages of a huge field are never written.
pub fn copy_live(from: &[Word], to: &mut [Word]) {
    const PAGE_WORDS: usize = 256;
    for (from, to) in from.chunks(PAGE_WORDS).zip(to.chunks_mut(PAGE_WORDS)) {
        if bytemuck::cast_slice::<_, u8>(from) != bytemuck::cast_slice::<_, u8>(to) {
            to.copy_from_slice(from);
        }
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("there is not enough memory for a field of {0} cells")]
pub struct OutOfMemory(pub Size);

/// A field's cells, as rows of [`Word`]s. No cell has both colours, and bits past the width are zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    shape: Shape,
    words: Vec<Word>,
}

impl Grid {
    /// An empty field of any size. Its pages cost nothing until they are written.
    pub fn try_new(shape: Shape) -> Result<Self, OutOfMemory> {
        let length = shape.words_per_row() * shape.size.height as usize;
        let words = bytemuck::try_zeroed_vec(length).map_err(|()| OutOfMemory(shape.size))?;
        Ok(Self { shape, words })
    }

    /// An empty field that is known to be small.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            words: bytemuck::zeroed_vec(shape.words_per_row() * shape.size.height as usize),
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn size(&self) -> Size {
        self.shape.size
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    pub fn words_mut(&mut self) -> &mut [Word] {
        &mut self.words
    }

    fn span(&self, rows: Range<u32>) -> Range<usize> {
        let stride = self.shape.words_per_row();
        rows.start as usize * stride..rows.end as usize * stride
    }

    pub fn rows(&self, rows: Range<u32>) -> &[Word] {
        &self.words[self.span(rows)]
    }

    pub fn rows_mut(&mut self, rows: Range<u32>) -> &mut [Word] {
        let span = self.span(rows);
        &mut self.words[span]
    }

    pub fn row(&self, y: u32) -> &[Word] {
        self.rows(y..y + 1)
    }

    pub fn get(&self, cell: Cell) -> Option<Player> {
        self.row(cell.y)[(cell.x / WORD_CELLS) as usize].owner(cell.x % WORD_CELLS)
    }

    pub fn set(&mut self, cell: Cell, owner: Option<Player>) {
        let bit = 1 << (cell.x % WORD_CELLS);
        let word = &mut self.rows_mut(cell.y..cell.y + 1)[(cell.x / WORD_CELLS) as usize];
        *word = word.map(|bits| bits & !bit);
        word.merge(owner.map_or_else(Word::default, |player| Word::of(player, bit)));
    }

    /// The 64 cells east of a point, with whatever the edges put beyond the field.
    pub fn word_at(&self, start: Point) -> Word {
        let Shape { size, edges } = self.shape;
        let mut word = Word::default();
        let Some(y) = edges.locate(start.y, size.height) else {
            return word;
        };
        let row = self.row(y);
        let mut filled = if edges.wraps() {
            0
        } else {
            (-start.x).clamp(0, 64) as u32
        };
        while filled < WORD_CELLS {
            let Some(x) = edges.locate(start.x + i64::from(filled), size.width) else {
                break;
            };
            let bit = x % WORD_CELLS;
            word.merge(row[(x / WORD_CELLS) as usize].map(|bits| bits >> bit << filled));
            filled += (WORD_CELLS - bit).min(size.width - x);
        }
        word
    }

    /// Brings to life cells east of `start`. They must be dead and inside the field.
    pub fn add_word(&mut self, start: Cell, word: Word) {
        let (index, bit) = ((start.x / WORD_CELLS) as usize, start.x % WORD_CELLS);
        let row = self.rows_mut(start.y..start.y + 1);
        row[index].merge(word.map(|bits| bits << bit));
        if let Some(next) = row.get_mut(index + 1) {
            next.merge(word.map(|bits| bits.unbounded_shr(WORD_CELLS - bit)));
        }
    }

    /// Gives each cell to the other player. It writes only live words, so that the empty pages of a huge field stay
    /// free.
    pub fn swap_colours(&mut self) {
        for word in self.words.iter_mut().filter(|word| word.live() != 0) {
            *word = word.swapped();
        }
    }

    /// A small part of the field, as a field of its own.
    pub fn crop(&self, corner: Point, shape: Shape) -> Self {
        let mut part = Self::new(shape);
        for y in shape.rows() {
            for (word, x) in part.rows_mut(y..y + 1).iter_mut().zip((0..).step_by(64)) {
                let inside = low_bits(shape.size.width - x);
                *word = self.word_at(corner.offset(x, y)).map(|bits| bits & inside);
            }
        }
        part
    }

    /// Each word that holds a live cell, with its westmost cell, in reading order.
    pub fn live_words(&self) -> impl Iterator<Item = (Cell, Word)> + '_ {
        self.shape.rows().flat_map(move |y| {
            let words = (0..).step_by(WORD_CELLS as usize).zip(self.row(y));
            words
                .filter(|(_, word)| word.live() != 0)
                .map(move |(x, &word)| (Cell { x, y }, word))
        })
    }

    /// The live cells in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = (Cell, Player)> + '_ {
        self.live_words().flat_map(|(west, word)| word.cells(west))
    }

    /// The live cells in a square of up to a word's width, as far as it lies on the field.
    #[cfg(program)]
    pub fn population_in(&self, corner: Cell, side: u32) -> Population {
        let inside = low_bits(side.min(self.size().width - corner.x));
        let rows = corner.y..self.size().height.min(corner.y + side);
        rows.map(|y| count_cells(&[self.word_at(Cell { y, ..corner }.into()).map(|bits| bits & inside)]))
            .sum()
    }

    /// The live cells that lie at most so far across and down from a cell, up to 31. It reaches round an edge that wraps.
    pub fn population_around(&self, centre: Cell, reach: u32) -> Population {
        let reach = reach.min(WORD_CELLS / 2 - 1);
        let corner = Point::from(centre).corner_of(Size::square(2 * reach + 1));
        let row = |y: u32| {
            count_cells(&[self
                .word_at(corner.offset(0, y))
                .map(|bits| bits & low_bits(2 * reach + 1))])
        };
        (0..=2 * reach).map(row).sum()
    }

    pub fn population(&self) -> Population {
        count_cells(&self.words)
    }
}
