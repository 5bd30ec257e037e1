//! Moving, turning and trimming the cells of a sparse field, in their colours.

use super::{Area, Cell, Player, Point, Shape, SparseBuilder, SparseGrid, Word};
#[cfg(program)]
use super::{Grid, low_bits};
#[cfg(program)]
use super::{Size, WORD_CELLS};

#[cfg(program)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// A quarter turn clockwise.
    Rotate,
    FlipLeftRight,
    FlipTopBottom,
}

#[cfg(program)]
impl Transform {
    pub fn size_after(self, size: Size) -> Size {
        if self == Self::Rotate {
            Size::new(size.height, size.width)
        } else {
            size
        }
    }

    /// Gives where a cell of a field of this size goes.
    pub fn place_of(self, Cell { x, y }: Cell, size: Size) -> Cell {
        match self {
            Self::Rotate => Cell {
                x: size.height - 1 - y,
                y: x,
            },
            Self::FlipLeftRight => Cell {
                x: size.width - 1 - x,
                y,
            },
            Self::FlipTopBottom => Cell {
                x,
                y: size.height - 1 - y,
            },
        }
    }
}

impl SparseGrid {
    pub fn from_cells(shape: Shape, cells: impl IntoIterator<Item = (Cell, Player)>) -> Self {
        let mut builder = SparseBuilder::new(shape);
        for (cell, player) in cells {
            builder.add_word(cell, Word::of(player, 1));
        }
        builder.finish()
    }

    pub fn owned_cells(&self) -> impl Iterator<Item = (Cell, Player)> + '_ {
        self.live_words().flat_map(|(west, word)| word.cells(west))
    }

    /// Gives the smallest area that holds the live cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Area> {
        self.live_words()
            .map(|(west, word)| Area::of_live_cells(west, word))
            .reduce(Area::union)
    }

    /// Gives the same cells on another field, where this one's top-left lies at `corner`. They must all fit.
    pub fn placed(&self, shape: Shape, corner: Point) -> Self {
        let mut builder = SparseBuilder::new(shape);
        for (west, word) in self.live_words() {
            let lead = word.live().trailing_zeros();
            let start = corner.offset(west.x + lead, west.y);
            builder.add_word(
                Cell {
                    x: start.x as u32,
                    y: start.y as u32,
                },
                word.map(|bits| bits >> lead),
            );
        }
        builder.finish()
    }

    /// Gives the cells of an area that holds them all, as a field of their own.
    pub fn cut_to(&self, area: Area) -> Self {
        let corner = Point::default().offset(-i64::from(area.corner.x), -i64::from(area.corner.y));
        self.placed(Shape::plane(area.size), corner)
    }
}

#[cfg(program)]
impl SparseGrid {
    pub fn empty(shape: Shape) -> Self {
        SparseBuilder::new(shape).finish()
    }

    /// Gives a part that is at most a word wide, as [`Grid::crop`](super::Grid::crop) would.
    pub fn crop(&self, corner: Point, part: Shape) -> Self {
        let mut cells = SparseBuilder::new(part);
        let mut row = Grid::new(Shape {
            size: Size::new(self.size().width, 1),
            ..self.shape()
        });
        for y in part.rows() {
            if let Some(source) = self.shape().edges.locate(corner.y + i64::from(y), self.size().height) {
                row.words_mut().copy_from_slice(&self.rows(source..source + 1));
                let word = row.word_at(Point { y: 0, ..corner });
                cells.add_word(Cell { x: 0, y }, word.map(|bits| bits & low_bits(part.size.width)));
            }
        }
        cells.finish()
    }

    /// Gives the live cells with no room around them, or `None` if there are none.
    pub fn trimmed(&self) -> Option<Self> {
        self.bounds().map(|bounds| self.cut_to(bounds))
    }

    /// Gives the same cells on another field. The middles of the two meet, unless cells would fall off: then all move in.
    /// Gives the size that they need if they cannot fit.
    pub fn refitted(&self, shape: Shape) -> Result<Self, Size> {
        let Some(bounds) = self.bounds() else {
            return Ok(Self::empty(shape));
        };
        let [old, new] = [self.size(), shape.size].map(|size| Area::whole(size).middle());
        let wanted = Point::from(bounds.corner).offset(new.x - old.x, new.y - old.y);
        let area = Area::inside(shape.size, wanted, bounds.size).ok_or(bounds.size)?;
        Ok(self.placed(
            shape,
            Point::from(area.corner).offset(-i64::from(bounds.corner.x), -i64::from(bounds.corner.y)),
        ))
    }

    pub fn transformed(&self, transform: Transform) -> Self {
        let shape = Shape {
            size: transform.size_after(self.size()),
            ..self.shape()
        };
        let (size, mut turned) = (self.size(), SparseBuilder::new(shape));
        if transform == Transform::Rotate {
            self.rotate_into(&mut turned);
            return turned.finish();
        }
        for (west, word) in self.live_words() {
            if transform == Transform::FlipTopBottom {
                turned.add_word(transform.place_of(west, size), word);
            } else {
                let spare = word.live().leading_zeros();
                let east = Cell {
                    x: west.x + (WORD_CELLS - 1 - spare),
                    ..west
                };
                turned.add_word(
                    transform.place_of(east, size),
                    word.map(|bits| bits.reverse_bits() >> spare),
                );
            }
        }
        turned.finish()
    }

    /// Adds the cells to another field, a quarter turn clockwise. Each band of 64 rows becomes a column of words. So it
    /// takes no memory for single cells.
    fn rotate_into(&self, turned: &mut SparseBuilder) {
        let place_of = |cell| Transform::Rotate.place_of(cell, self.size());
        let mut column = vec![Word::default(); self.size().width as usize];
        let mut cells = self
            .owned_cells()
            .map(|(cell, owner)| (place_of(cell), owner))
            .peekable();
        while let Some(&(first, _)) = cells.peek() {
            let x = first.x / WORD_CELLS * WORD_CELLS;
            while let Some((cell, owner)) = cells.next_if(|(cell, _)| cell.x >= x) {
                column[cell.y as usize].merge(Word::of(owner, 1 << (cell.x - x)));
            }
            for (word, y) in column.iter_mut().zip(0..) {
                turned.add_word(Cell { x, y }, std::mem::take(word));
            }
        }
    }
}

#[test]
fn every_transform_puts_each_cell_in_its_place() {
    let mut random = super::Random::new(1);
    for size in [Size::new(1, 1), Size::new(64, 65), Size::new(131, 200)] {
        let mut any_cell = |player| {
            let (x, y) = (random.below(size.width), random.below(size.height));
            (Cell { x, y }, player)
        };
        let cells: std::collections::BTreeMap<Cell, Player> =
            Player::BOTH.repeat(900).into_iter().map(&mut any_cell).collect();
        let field = SparseGrid::from_cells(Shape::plane(size), cells.clone());
        for transform in [Transform::Rotate, Transform::FlipLeftRight, Transform::FlipTopBottom] {
            let moved = cells
                .iter()
                .map(|(&cell, &owner)| (transform.place_of(cell, size), owner));
            let shape = Shape::plane(transform.size_after(size));
            assert_eq!(field.transformed(transform), SparseGrid::from_cells(shape, moved));
        }
    }
}
