//! The engine of a match or a sandbox, whichever kind it is.

use std::borrow::Cow;
use std::ops::Range;

use super::gpu::GpuEngine;
use super::growth::in_whole_blocks;
use super::{
    AtExtinction, EngineChoice, EngineError, EngineKind, NoRoom, Snapshot, SyncEngine, bands, populated_bands,
};
use crate::gpu::Gpu;
use crate::land::Survey;
use crate::life::{
    Area, Cell, Grid, OutOfMemory, Population, Rules, Shape, SparseBuilder, SparseGrid, WORD_CELLS, Word,
};

/// An engine that never blocks. [`SyncEngine`] says what each method does.
///
/// The first poll of a method's future submits the work, and a later one finds it done. On the processor, the first
/// poll does it all. A field with no edges may have another [shape](Self::shape) after any step.
pub struct Engine {
    pub(super) stepper: Stepper,
    /// A window draws from the same device.
    pub(super) shares_with_frames: bool,
    /// The steps that a field with no edges can take before its margins must be measured again.
    safe_steps: u32,
}

pub(super) enum Stepper {
    Processor(Box<dyn SyncEngine>),
    Gpu(Box<GpuEngine>),
}

impl From<Box<dyn SyncEngine>> for Engine {
    fn from(engine: Box<dyn SyncEngine>) -> Self {
        Self::of(Stepper::Processor(engine))
    }
}

impl From<GpuEngine> for Engine {
    fn from(engine: GpuEngine) -> Self {
        Self::of(Stepper::Gpu(Box::new(engine)))
    }
}

impl Engine {
    fn of(stepper: Stepper) -> Self {
        Self {
            stepper,
            shares_with_frames: false,
            safe_steps: 0,
        }
    }

    pub fn kind(&self) -> EngineKind {
        match &self.stepper {
            Stepper::Processor(engine) => engine.kind(),
            Stepper::Gpu(_) => EngineKind::Gpu,
        }
    }

    pub fn shape(&self) -> Shape {
        match &self.stepper {
            Stepper::Processor(engine) => engine.shape(),
            Stepper::Gpu(engine) => engine.shape(),
        }
    }

    pub fn population(&self) -> Population {
        match &self.stepper {
            Stepper::Processor(engine) => engine.population(),
            Stepper::Gpu(engine) => engine.population(),
        }
    }

    pub async fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError> {
        self.safe_steps = 0;
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.write_rows(top, words),
            Stepper::Gpu(engine) => engine.write_rows(top, words).await,
        }
    }

    pub async fn load(&mut self, grid: &Grid) -> Result<(), EngineError> {
        self.safe_steps = 0;
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.load(grid),
            Stepper::Gpu(engine) => engine.load(grid).await,
        }
    }

    /// Replaces the field with one of any shape. If a field of another shape cannot be had, the old one stays.
    pub async fn load_sparse(&mut self, field: &SparseGrid) -> Result<(), EngineError> {
        let shape = field.shape();
        if shape == self.shape() {
            for rows in bands(shape, shape.rows()) {
                self.write_rows(rows.start, &field.rows(rows)).await?;
            }
            return Ok(());
        }
        let mut other = self.another(shape).await?;
        for rows in field.bounds().into_iter().flat_map(|live| bands(shape, live.rows())) {
            other.write_rows(rows.start, &field.rows(rows)).await?;
        }
        *self = other;
        Ok(())
    }

    /// Replaces the field with an empty one of another shape.
    #[expect(dead_code)]
    pub async fn reshape(&mut self, shape: Shape) -> Result<(), EngineError> {
        self.load_sparse(&SparseGrid::empty(shape)).await
    }

    /// Starts an engine of the same kind, on the same device.
    async fn another(&mut self, shape: Shape) -> Result<Self, EngineError> {
        Ok(match self.device() {
            Some(gpu) if self.shares_with_frames => EngineChoice::Gpu.start_on(&gpu, shape).await?,
            Some(gpu) => GpuEngine::start(&gpu, shape).await?.into(),
            None if self.kind() == EngineKind::Reference => EngineChoice::Reference.start_without_gpu(shape)?.into(),
            None => EngineChoice::Cpu.start_without_gpu(shape)?.into(),
        })
    }

    fn device(&self) -> Option<Gpu> {
        let Stepper::Gpu(engine) = &self.stepper else {
            return None;
        };
        match engine.snapshot() {
            Snapshot::Textures(textures) => Some(textures.gpu.clone()),
            Snapshot::Cells(_) => None,
        }
    }

    /// On a field with no edges it may fail with [`EngineError::NoRoom`], and has then taken no step.
    pub async fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        if !self.shape().is_endless() || schedule.is_empty() || at_extinction.stops(self.population()) {
            return self.advance_within_edges(schedule, at_extinction).await;
        }
        // If the steps fail, nothing is known of the margins.
        let safe = match std::mem::take(&mut self.safe_steps) {
            0 => match Box::pin(self.look_ahead(schedule[0])).await {
                Err(EngineError::OutOfMemory(OutOfMemory(size))) => return Err(NoRoom::Memory(size).into()),
                safe => safe?,
            },
            safe => safe,
        };
        let schedule = &schedule[..schedule.len().min(safe as usize)];
        let taken = self.advance_within_edges(schedule, at_extinction).await?;
        self.safe_steps = safe - taken as u32;
        Ok(taken)
    }

    async fn advance_within_edges(
        &mut self,
        schedule: &[Rules],
        at_extinction: AtExtinction,
    ) -> Result<usize, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.advance(schedule, at_extinction),
            Stepper::Gpu(engine) => engine.advance(schedule, at_extinction).await,
        }
    }

    pub async fn run(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        let is_endless = self.shape().is_endless();
        match &mut self.stepper {
            Stepper::Processor(engine) if !is_endless => engine.run(schedule, at_extinction),
            Stepper::Gpu(engine) if !is_endless => engine.run(schedule, at_extinction).await,
            _ => {
                let mut done = 0;
                while done < schedule.len() && !at_extinction.stops(self.population()) {
                    done += self.advance(&schedule[done..], at_extinction).await?;
                }
                Ok(done)
            }
        }
    }

    pub async fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.read_rows(rows),
            Stepper::Gpu(engine) => Ok(engine.read_rows(rows).await?.into()),
        }
    }

    pub async fn read(&mut self) -> Result<Grid, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.read(),
            Stepper::Gpu(engine) => engine.read().await,
        }
    }

    /// Reads the live cells, and spends next to nothing on empty land.
    pub async fn read_sparse(&mut self) -> Result<SparseGrid, EngineError> {
        let mut cells = SparseBuilder::new(self.shape());
        let mut add = |west, word| {
            cells.reserve_some()?;
            cells.add_word(west, word);
            Ok(())
        };
        self.visit_live_words(&mut add).await?;
        Ok(cells.finish())
    }

    /// Gives the smallest area of whole survey blocks that holds the live cells. Every engine gives the same.
    pub(super) async fn live_blocks(&mut self) -> Result<Option<Area>, EngineError> {
        let field = self.shape().size;
        if let Stepper::Gpu(engine) = &mut self.stepper {
            return Ok(engine
                .survey()
                .await?
                .live_corners()
                .map(|area| in_whole_blocks(area, field)));
        }
        let mut bounds: Option<Area> = None;
        let mut include = |west, word| {
            let area = Area::of_live_cells(west, word);
            bounds = Some(bounds.map_or(area, |bounds| bounds.union(area)));
            Ok(())
        };
        self.visit_live_words(&mut include).await?;
        Ok(bounds.map(|area| in_whole_blocks(area, field)))
    }

    /// Gives each word that holds a live cell to `visit`, with its westmost cell, in any order.
    async fn visit_live_words(
        &mut self,
        visit: &mut impl FnMut(Cell, Word) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        let shape = self.shape();
        let occupied = match &mut self.stepper {
            Stepper::Processor(engine) => engine.occupied_areas()?,
            Stepper::Gpu(engine) => populated_bands(shape, &engine.census().await?),
        };
        for area in occupied {
            let across = area.corner.x / WORD_CELLS..area.columns().end.div_ceil(WORD_CELLS);
            let words = self.read_rows(area.rows()).await?;
            for (row, y) in words.chunks(shape.words_per_row()).zip(area.rows()) {
                let in_area = row[across.start as usize..].iter().zip(across.clone());
                for (&word, index) in in_area.filter(|(word, _)| word.live() != 0) {
                    visit(
                        Cell {
                            x: index * WORD_CELLS,
                            y,
                        },
                        word,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// With no edges it depends only on where the cells lie on the plane, and not on how the field has grown.
    pub async fn checksum(&mut self) -> Result<u32, EngineError> {
        if self.shape().is_endless() {
            return Ok(checksum_on_plane(&self.read_sparse().await?));
        }
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.checksum(),
            Stepper::Gpu(engine) => engine.checksum().await,
        }
    }

    pub async fn census(&mut self) -> Result<Vec<Population>, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.census(),
            Stepper::Gpu(engine) => engine.census().await,
        }
    }

    pub async fn survey(&mut self) -> Result<Survey, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.survey(),
            Stepper::Gpu(engine) => engine.survey().await,
        }
    }

    pub fn snapshot(&mut self) -> Result<Snapshot, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.snapshot(),
            Stepper::Gpu(engine) => Ok(engine.snapshot()),
        }
    }
}

/// The CRC-32 of where the live cells start on the plane, and of each live word of the trimmed field with its place.
fn checksum_on_plane(field: &SparseGrid) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    if let Some(bounds) = field.bounds() {
        let corner = field.shape().on_plane(bounds.corner);
        hasher.update([corner.x, corner.y].map(i64::to_le_bytes).as_flattened());
        for (west, word) in field.cut_to(bounds).live_words() {
            hasher.update([west.x, west.y].map(u32::to_le_bytes).as_flattened());
            hasher.update([word.red, word.blue].map(u64::to_le_bytes).as_flattened());
        }
    }
    hasher.finalize()
}
