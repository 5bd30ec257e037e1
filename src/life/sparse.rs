//! A field that costs its live cells rather than its area.

use std::ops::Range;

use super::{Cell, Grid, OutOfMemory, Player, Population, Shape, Size, WORD_CELLS, Word, count_cells};

/// The words of a [`Grid`] that hold a live cell, in reading order, each with its index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SparseGrid {
    shape: Shape,
    words: Vec<(u32, Word)>,
}

impl SparseGrid {
    pub fn from_grid(grid: &Grid) -> Result<Self, OutOfMemory> {
        let live = || {
            (0..)
                .zip(grid.words().iter().copied())
                .filter(|(_, word)| word.live() != 0)
        };
        let mut words = Vec::new();
        words
            .try_reserve_exact(live().count())
            .map_err(|_| OutOfMemory(grid.size()))?;
        words.extend(live());
        Ok(Self {
            shape: grid.shape(),
            words,
        })
    }

    /// Gives the cells of several fields of one shape together, but for those that have both colours among them.
    pub fn uncontested(shape: Shape, fields: impl IntoIterator<Item = Self>) -> Self {
        let mut words: Vec<_> = fields.into_iter().flat_map(|field| field.words).collect();
        // This sort merges the fields, which are each in order already.
        words.sort_by_key(|&(index, _)| index);
        let mut all = SparseBuilder(Self { shape, words }).finish();
        all.words.retain_mut(|(_, word)| {
            *word = word.map(|bits| bits & (word.red ^ word.blue));
            word.live() != 0
        });
        all
    }

    pub fn to_grid(&self) -> Result<Grid, OutOfMemory> {
        let mut grid = Grid::try_new(self.shape)?;
        for &(index, word) in &self.words {
            grid.words_mut()[index as usize] = word;
        }
        Ok(grid)
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn size(&self) -> Size {
        self.shape.size
    }

    /// The memory that a field takes if every word holds a live cell.
    #[cfg(program)]
    pub fn most_bytes(shape: Shape) -> u64 {
        shape.bytes() / size_of::<Word>() as u64 * size_of::<(u32, Word)>() as u64
    }

    /// The memory that the cells take.
    #[cfg(program)]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// Whole rows, as a [`Grid`] holds them.
    pub fn rows(&self, rows: Range<u32>) -> Vec<Word> {
        let stride = self.shape.words_per_row();
        let mut words: Vec<Word> = bytemuck::zeroed_vec(stride * rows.len());
        for &(index, word) in self.words_in(rows.clone()) {
            words[index as usize - rows.start as usize * stride] = word;
        }
        words
    }

    fn words_in(&self, rows: Range<u32>) -> &[(u32, Word)] {
        let stride = self.shape.words_per_row() as u32;
        let first_of = |row: u32| self.words.partition_point(|&(index, _)| index < row * stride);
        &self.words[first_of(rows.start)..first_of(rows.end)]
    }

    /// Each word with its westmost cell, in reading order.
    pub fn live_words(&self) -> impl Iterator<Item = (Cell, Word)> + '_ {
        self.live_words_in(self.shape.rows())
    }

    /// The same for some of the rows.
    pub fn live_words_in(&self, rows: Range<u32>) -> impl Iterator<Item = (Cell, Word)> + '_ {
        let stride = self.shape.words_per_row() as u32;
        self.words_in(rows).iter().map(move |&(index, word)| {
            let (x, y) = (index % stride * WORD_CELLS, index / stride);
            (Cell { x, y }, word)
        })
    }

    pub fn live_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.owned_cells().map(|(cell, _)| cell)
    }

    pub fn population(&self) -> Population {
        self.words.iter().map(|&(_, word)| count_cells(&[word])).sum()
    }

    #[cfg(program)]
    pub fn swap_colours(&mut self) {
        for (_, word) in &mut self.words {
            *word = word.swapped();
        }
    }

    /// Gives every live cell to one player.
    pub fn recolour(&mut self, player: Player) {
        for (_, word) in &mut self.words {
            *word = Word::of(player, word.live());
        }
    }
}

/// Collects the cells of a [`SparseGrid`] in any order.
pub struct SparseBuilder(SparseGrid);

impl SparseBuilder {
    pub fn new(shape: Shape) -> Self {
        Self(SparseGrid {
            shape,
            words: Vec::new(),
        })
    }

    /// Makes room for this many words, so that a lack of memory is an error.
    pub fn reserve(&mut self, words: usize) -> Result<(), OutOfMemory> {
        self.0
            .words
            .try_reserve_exact(words)
            .map_err(|_| OutOfMemory(self.0.size()))
    }

    /// Makes room for one more [`add_word`](Self::add_word), where the number of words is not known ahead.
    pub fn reserve_some(&mut self) -> Result<(), OutOfMemory> {
        self.0.words.try_reserve(2).map_err(|_| OutOfMemory(self.0.size()))
    }

    /// Brings to life cells east of `start`. They must be dead and inside the field.
    pub fn add_word(&mut self, start: Cell, word: Word) {
        let index = start.y * self.0.shape.words_per_row() as u32 + start.x / WORD_CELLS;
        let bit = start.x % WORD_CELLS;
        self.merge(index, word.map(|bits| bits << bit));
        self.merge(index + 1, word.map(|bits| bits.unbounded_shr(WORD_CELLS - bit)));
    }

    fn merge(&mut self, index: u32, word: Word) {
        match self.0.words.last_mut() {
            _ if word.live() == 0 => {}
            Some((last, known)) if *last == index => known.merge(word),
            _ => self.0.words.push((index, word)),
        }
    }

    pub fn finish(mut self) -> SparseGrid {
        self.0.words.sort_unstable_by_key(|&(index, _)| index);
        self.0.words.dedup_by(|later, kept| {
            let is_same_word = later.0 == kept.0;
            if is_same_word {
                kept.1.merge(later.1);
            }
            is_same_word
        });
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Random;

    #[test]
    fn cells_added_in_any_order_give_the_same_field_as_a_grid() {
        let shape = Shape::plane(Size::new(200, 9));
        let mut random = Random::new(1);
        let mut grid = Grid::new(shape);
        let mut builder = SparseBuilder::new(shape);
        for _ in 0..40 {
            let start = Cell {
                x: random.below(200 - 64),
                y: random.below(9),
            };
            let free = random.lively_bits() & !grid.word_at(start.into()).live();
            let word = Word::of(*random.pick(&Player::BOTH).unwrap(), free);
            grid.add_word(start, word);
            builder.add_word(start, word);
        }
        let sparse = builder.finish();
        assert_eq!(sparse, SparseGrid::from_grid(&grid).unwrap());
        assert_eq!(sparse.to_grid().unwrap(), grid);
        assert_eq!(sparse.rows(2..7), grid.rows(2..7));
        assert_eq!(sparse.population(), grid.population());
    }
}
