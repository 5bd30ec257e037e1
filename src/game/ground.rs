//! What a sowing is made on: a real field, or an empty one that costs only what is sown.

use crate::life::{Cell, Grid, Player, Shape, SparseBuilder, SparseGrid, WORD_CELLS, Word};

/// A field, as far as a sowing needs it.
pub trait Ground {
    fn shape(&self) -> Shape;

    /// Gives the live cells of a row's word with this index.
    fn live_word(&self, column: u32, y: u32) -> u64;

    /// Brings to life cells east of `start`. They must be dead and inside the field.
    fn plant(&mut self, start: Cell, bits: u64, player: Player);
}

impl Ground for Grid {
    fn shape(&self) -> Shape {
        self.shape()
    }

    fn live_word(&self, column: u32, y: u32) -> u64 {
        self.row(y)[column as usize].live()
    }

    fn plant(&mut self, start: Cell, bits: u64, player: Player) {
        self.add_word(start, Word::of(player, bits));
    }
}

const PLOT_ROWS: u32 = 16;

/// A part of the field that is one word wide.
type Plot = [u64; PLOT_ROWS as usize];

/// An empty field for one player's cells, which has memory only for the plots that hold some.
pub struct FreshGround {
    shape: Shape,
    /// For each plot of the field, in reading order, its place in `plots`.
    places: Vec<u32>,
    /// The plots. The first stays empty, and stands for all that are.
    plots: Vec<Plot>,
}

impl FreshGround {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            places: vec![0; shape.words_per_row() * shape.size.height.div_ceil(PLOT_ROWS) as usize],
            plots: vec![Plot::default()],
        }
    }

    fn plot_of(&self, column: u32, y: u32) -> usize {
        (y / PLOT_ROWS) as usize * self.shape.words_per_row() + column as usize
    }

    pub fn into_cells(self, player: Player) -> SparseGrid {
        let mut cells = SparseBuilder::new(self.shape);
        for (places, top) in self
            .places
            .chunks(self.shape.words_per_row())
            .zip((0..).step_by(PLOT_ROWS as usize))
        {
            let used: Vec<_> = (0..).zip(places).filter(|&(_, &place)| place != 0).collect();
            for row in 0..PLOT_ROWS {
                for &(column, &place) in &used {
                    let (x, y) = (column * WORD_CELLS, top + row);
                    cells.add_word(
                        Cell { x, y },
                        Word::of(player, self.plots[place as usize][row as usize]),
                    );
                }
            }
        }
        cells.finish()
    }
}

impl Ground for FreshGround {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn live_word(&self, column: u32, y: u32) -> u64 {
        self.plots[self.places[self.plot_of(column, y)] as usize][(y % PLOT_ROWS) as usize]
    }

    fn plant(&mut self, start: Cell, bits: u64, _: Player) {
        let (west, shift) = (start.x / WORD_CELLS, start.x % WORD_CELLS);
        let words = [
            (west, bits << shift),
            (west + 1, bits.unbounded_shr(WORD_CELLS - shift)),
        ];
        for (column, bits) in words.into_iter().filter(|&(_, bits)| bits != 0) {
            let plot = self.plot_of(column, start.y);
            if self.places[plot] == 0 {
                self.places[plot] = self.plots.len() as u32;
                self.plots.push(Plot::default());
            }
            self.plots[self.places[plot] as usize][(start.y % PLOT_ROWS) as usize] |= bits;
        }
    }
}
