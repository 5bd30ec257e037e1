//! Moving sparse fields in and out of an engine, at the cost of their live cells rather than their area.

use super::any::{Engine, Stepper};
use super::gpu::GpuEngine;
use super::{EngineChoice, EngineError, EngineKind, bands, populated_bands};
use crate::life::{Cell, Shape, SparseBuilder, SparseGrid, WORD_CELLS, Word};

impl Engine {
    /// Replaces the field with one of any shape. If a field of another shape cannot be had, the old one stays.
    pub async fn load_sparse(&mut self, field: &SparseGrid) -> Result<(), EngineError> {
        let shape = field.shape();
        if shape != self.shape() {
            let mut other = self.another(shape).await?;
            other.fill_with(field).await?;
            *self = other;
        } else if self.population().total() == 0 {
            self.fill_with(field).await?;
        } else {
            for rows in bands(shape, shape.rows()) {
                self.write_rows(rows.start, &field.rows(rows)).await?;
            }
        }
        Ok(())
    }

    /// Puts cells on an empty field, and touches no memory for the land between them.
    async fn fill_with(&mut self, field: &SparseGrid) -> Result<(), EngineError> {
        if let Stepper::Processor(_) = self.stepper {
            return self.add_cells(field).await;
        }
        for rows in field
            .bounds()
            .into_iter()
            .flat_map(|live| bands(field.shape(), live.rows()))
        {
            self.write_rows(rows.start, &field.rows(rows)).await?;
        }
        Ok(())
    }

    /// Starts an engine of the same kind, on the same device.
    async fn another(&mut self, shape: Shape) -> Result<Self, EngineError> {
        Ok(match &self.stepper {
            Stepper::Gpu(old) if self.shares_with_frames => {
                EngineChoice::Gpu.start_on(&old.textures().gpu, shape).await?
            }
            Stepper::Gpu(old) => GpuEngine::start(&old.textures().gpu, shape).await?.into(),
            _ if self.kind() == EngineKind::Reference => EngineChoice::Reference.start_without_gpu(shape)?.into(),
            _ => EngineChoice::Cpu.start_without_gpu(shape)?.into(),
        })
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

    /// Gives each word that holds a live cell to `visit`, with its westmost cell, in any order.
    pub(super) async fn visit_live_words(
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

    /// The CRC-32 of where the live cells start on the plane, and of each live word of the trimmed field with its place.
    pub(super) async fn checksum_on_plane(&mut self) -> Result<u32, EngineError> {
        let field = self.read_sparse().await?;
        let mut hasher = crc32fast::Hasher::new();
        if let Some(bounds) = field.bounds() {
            let corner = field.shape().on_plane(bounds.corner);
            hasher.update([corner.x, corner.y].map(i64::to_le_bytes).as_flattened());
            for (west, word) in field.cut_to(bounds).live_words() {
                hasher.update([west.x, west.y].map(u32::to_le_bytes).as_flattened());
                hasher.update([word.red, word.blue].map(u64::to_le_bytes).as_flattened());
            }
        }
        Ok(hasher.finalize())
    }
}
