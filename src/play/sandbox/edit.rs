//! Changing an engine's cells, and reading them, at a cost that goes by the rows that are touched.

use std::ops::Range;
use std::sync::Arc;

use crate::engine::{CENSUS_ROWS, Engine, EngineError};
use crate::life::{Area, Cell, Player, Point, Random, Shape, SparseBuilder, SparseGrid, Transform, WORD_CELLS, Word};

/// Its cells and areas lie inside the field.
#[derive(Clone, Debug)]
pub enum Edit {
    /// With no colour it erases.
    Paint(Vec<Cell>, Option<Player>),
    Clear(Area),
    Fill {
        area: Area,
        colour: Player,
        seed: u64,
    },
    /// Only the live cells are put down.
    Put {
        cells: Arc<SparseGrid>,
        corner: Cell,
    },
    /// Lifts the cells of an area, and puts them down with their top-left at `corner`.
    Move {
        from: Area,
        transform: Option<Transform>,
        corner: Cell,
    },
}

/// The words that an edit has changed, in reading order. Applying it once more takes it back.
pub struct Delta(Vec<Flip>);

struct Flip {
    west: Cell,
    bits: Word,
}

impl Edit {
    /// Gives the areas that it needs.
    fn areas(&self) -> Vec<Area> {
        match self {
            Self::Paint(cells, _) => cells.iter().map(|&cell| Area::spanning(cell, cell)).collect(),
            Self::Clear(area) | Self::Fill { area, .. } => vec![*area],
            Self::Put { cells, corner } => vec![Area {
                corner: *corner,
                size: cells.size(),
            }],
            Self::Move {
                from,
                transform,
                corner,
            } => {
                vec![
                    *from,
                    Area {
                        corner: *corner,
                        size: transform.map_or(from.size, |transform| transform.size_after(from.size)),
                    },
                ]
            }
        }
    }

    /// An edit may have been meant for a field that has changed its size since.
    pub fn fits(&self, shape: Shape) -> bool {
        self.areas()
            .into_iter()
            .all(|area| Area::whole(shape.size).contains(area.last()))
    }

    pub async fn apply(&self, engine: &mut Engine) -> Result<Delta, EngineError> {
        let shape = engine.shape();
        let (cleared, cells) = match *self {
            Self::Paint(ref cells, colour) => (
                None,
                SparseGrid::from_cells(shape, cells.iter().map(|&cell| (cell, colour.unwrap_or(Player::Red)))),
            ),
            Self::Clear(area) => (Some(area), SparseGrid::empty(shape)),
            Self::Fill { area, colour, seed } => (Some(area), soup(shape, area, colour, seed)?),
            Self::Put { ref cells, corner } => (None, cells.placed(shape, corner.into())),
            Self::Move {
                from,
                transform,
                corner,
            } => {
                let lifted = read_area(engine, from).await?;
                let turned = transform
                    .map(|transform| lifted.transformed(transform))
                    .unwrap_or(lifted);
                (Some(from), turned.placed(shape, Point::from(corner)))
            }
        };
        let erases = matches!(self, Self::Paint(_, None));
        let mut rows: Vec<u32> = cleared
            .into_iter()
            .flat_map(Area::rows)
            .chain(cells.live_words().map(|(west, _)| west.y))
            .collect();
        rows.sort_unstable();
        let mut flips = Vec::new();
        for band in bands_of(rows) {
            let painted = cells.rows(band.clone());
            let mut words = engine.read_rows(band.clone()).await?.into_owned();
            let known_flips = flips.len();
            for ((word, paint), west) in words.iter_mut().zip(painted).zip(wests(shape, band.clone())) {
                let kept = !(paint.live() | cleared.map_or(0, |area| area.mask(west)));
                let mut new = word.map(|bits| bits & kept);
                new.merge(if erases { Word::default() } else { paint });
                if new != *word {
                    flips.push(Flip {
                        west,
                        bits: word.flipped(new),
                    });
                    *word = new;
                }
            }
            if flips.len() > known_flips {
                engine.write_rows(band.start, &words).await?;
            }
        }
        Ok(Delta(flips))
    }
}

impl Delta {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    pub async fn apply(&self, engine: &mut Engine) -> Result<(), EngineError> {
        let stride = engine.shape().words_per_row();
        let mut flips = self.0.iter().peekable();
        for band in bands_of(self.0.iter().map(|flip| flip.west.y)) {
            let mut words = engine.read_rows(band.clone()).await?.into_owned();
            while let Some(Flip { west, bits }) = flips.next_if(|flip| flip.west.y < band.end) {
                let word = &mut words[(west.y - band.start) as usize * stride + (west.x / WORD_CELLS) as usize];
                *word = word.flipped(*bits);
            }
            engine.write_rows(band.start, &words).await?;
        }
        Ok(())
    }
}

/// Gathers rows, which are in order, into a few stretches that each lie in one band of the census.
fn bands_of(rows: impl IntoIterator<Item = u32>) -> Vec<Range<u32>> {
    let mut bands: Vec<Range<u32>> = Vec::new();
    for y in rows {
        match bands.last_mut() {
            Some(band) if band.start / CENSUS_ROWS == y / CENSUS_ROWS => band.end = y + 1,
            _ => bands.push(y..y + 1),
        }
    }
    bands
}

/// Gives the westmost cell of each word of some rows.
fn wests(shape: Shape, rows: Range<u32>) -> impl Iterator<Item = Cell> {
    rows.flat_map(move |y| {
        (0..shape.size.width)
            .step_by(WORD_CELLS as usize)
            .map(move |x| Cell { x, y })
    })
}

fn soup(shape: Shape, area: Area, colour: Player, seed: u64) -> Result<SparseGrid, EngineError> {
    let (mut random, mut cells) = (Random::new(seed), SparseBuilder::new(shape));
    cells.reserve(area.size.height as usize * (area.size.width / WORD_CELLS + 2) as usize)?;
    for west in wests(shape, area.rows()).filter(|&west| area.mask(west) != 0) {
        let live = random.lively_bits() & area.mask(west);
        cells.add_word(west, Word::of(colour, live));
    }
    Ok(cells.finish())
}

/// Gives the field with only the cells of an area.
pub async fn read_within(engine: &mut Engine, area: Area) -> Result<SparseGrid, EngineError> {
    let (shape, census) = (engine.shape(), engine.census().await?);
    let mut cells = SparseBuilder::new(shape);
    for band in bands_of(area.rows().filter(|y| census[(y / CENSUS_ROWS) as usize].total() > 0)) {
        let words = engine.read_rows(band.clone()).await?;
        for (word, west) in words
            .iter()
            .zip(wests(shape, band))
            .filter(|(word, _)| word.live() != 0)
        {
            cells.add_word(west, word.map(|bits| bits & area.mask(west)));
        }
    }
    Ok(cells.finish())
}

/// Gives an area as a field of its own.
pub async fn read_area(engine: &mut Engine, area: Area) -> Result<SparseGrid, EngineError> {
    Ok(read_within(engine, area).await?.cut_to(area))
}
