//! Changing an engine's cells at a cost that goes by the rows that are touched, and taking the change back.

use std::ops::Range;

use super::plane::{bands_of, lay_on, parts_on, populated_rows, wests};
use crate::engine::{Engine, EngineError};
use crate::life::{Area, Extent, Point, SparseBuilder, SparseGrid, Word};

/// The bits that a change has turned over. Applying it once more takes it back, however the field has grown since.
pub struct Delta(SparseGrid);

impl Delta {
    /// Kills the cells of a rectangle.
    pub async fn of_clearing(engine: &mut Engine, rectangle: Extent) -> Result<Self, EngineError> {
        let parts = parts_on(engine.shape(), rectangle);
        let areas: Vec<Area> = parts.iter().map(|part| part.on_field).collect();
        let mut rows = Vec::new();
        for &area in &areas {
            rows.extend(populated_rows(engine, area).await?);
        }
        rows.sort_unstable();
        let shape = engine.shape();
        let mut flips = SparseBuilder::new(shape);
        for band in bands_of(rows) {
            let inside = |west| areas.iter().fold(0, |bits, area| bits | area.mask(west));
            let masks = wests(shape, band.clone()).map(inside);
            let cleared = |word: Word, mask: u64| word.map(|bits| bits & !mask);
            rewrite(engine, band, masks, cleared, &mut flips).await?;
        }
        Ok(Self(flips.finish()))
    }

    /// Puts live cells down, with their top left at `corner`. A field with no edges grows to hold them.
    pub async fn of_putting(engine: &mut Engine, cells: &SparseGrid, corner: Point) -> Result<Self, EngineError> {
        if let Some(Area { corner: first, size }) = cells.bounds() {
            let corner = corner.offset(first.x, first.y);
            engine.make_room_for(Extent { corner, size }).await?;
        }
        let covered = |word: Word, paint: Word| word.map(|bits| bits & !paint.live()).flipped(paint);
        Self::of_mixing(engine, &lay_on(engine.shape(), cells, corner)?, covered).await
    }

    /// Kills the cells that lie under these.
    pub async fn of_erasing(engine: &mut Engine, cells: &SparseGrid, corner: Point) -> Result<Self, EngineError> {
        let erased = |word: Word, rubber: Word| word.map(|bits| bits & !rubber.live());
        Self::of_mixing(engine, &lay_on(engine.shape(), cells, corner)?, erased).await
    }

    /// Mixes the words of a field of the engine's shape into the engine's.
    async fn of_mixing(
        engine: &mut Engine,
        other: &SparseGrid,
        mix: fn(Word, Word) -> Word,
    ) -> Result<Self, EngineError> {
        let mut flips = SparseBuilder::new(other.shape());
        for band in bands_of(other.live_words().map(|(west, _)| west.y)) {
            rewrite(engine, band.clone(), other.rows(band), mix, &mut flips).await?;
        }
        Ok(Self(flips.finish()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.live_words().next().is_none()
    }

    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    pub async fn apply(&self, engine: &mut Engine) -> Result<(), EngineError> {
        let Some(touched) = self.0.extent() else {
            return Ok(());
        };
        engine.make_room_for(touched).await?;
        let flips = lay_on(engine.shape(), &self.0, self.0.shape().corner())?;
        Self::of_mixing(engine, &flips, Word::flipped).await.map(drop)
    }
}

/// Changes each word of some rows by what `others` has for it, and notes the bits that this turns over.
async fn rewrite<T>(
    engine: &mut Engine,
    rows: Range<u32>,
    others: impl IntoIterator<Item = T>,
    change: impl Fn(Word, T) -> Word,
    flips: &mut SparseBuilder,
) -> Result<(), EngineError> {
    let places = wests(engine.shape(), rows.clone());
    let mut words = engine.read_rows(rows.clone()).await?.into_owned();
    let mut has_changed = false;
    for ((word, other), west) in words.iter_mut().zip(others).zip(places) {
        let new = change(*word, other);
        if new != *word {
            flips.reserve_some()?;
            flips.add_word(west, word.flipped(new));
            *word = new;
            has_changed = true;
        }
    }
    if has_changed {
        engine.write_rows(rows.start, &words).await?;
    }
    Ok(())
}
