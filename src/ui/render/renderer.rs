//! Bringing the pictures of one field up to date, whichever engine holds it.

use std::sync::Arc;
use std::time::Duration;

use super::land::LandTexture;
use super::levels::Level;
use super::picture::Picture;
use super::pipelines::{CellTextures, Pipelines};
use super::pyramid::Pyramid;
use super::scene::{Edition, Framing};
use crate::engine::device::GpuError;
use crate::engine::gpu::FieldTextures;
use crate::engine::{EngineError, FieldPicture, Snapshot};
use crate::life::Cell;
use crate::life::land::LandMap;
use crate::platform::Moment;

#[derive(Default)]
pub struct Refreshed {
    /// Whether a picture looks other than it did in the last frame.
    pub has_changed: bool,
    /// How soon one is due again, though nothing else happens.
    pub due_in: Option<Duration>,
}

pub struct FieldRenderer {
    pipelines: Arc<Pipelines>,
    /// The summaries of a field on the GPU, which are made for its first far view.
    pyramid: Option<Pyramid>,
    land: Option<LandTexture>,
}

impl FieldRenderer {
    pub fn new(pipelines: Arc<Pipelines>) -> Self {
        Self {
            pipelines,
            pyramid: None,
            land: None,
        }
    }

    /// Gives the map to the pictures whose style asks for it.
    pub fn show_land(&mut self, map: &Arc<LandMap>) -> Result<(), GpuError> {
        if !self.land.as_ref().is_some_and(|land| Arc::ptr_eq(&land.map, map)) {
            let gpu = &self.pipelines.gpu;
            self.land = Some(gpu.guarded(|| LandTexture::new(gpu, map.clone(), self.land.take()))?);
        }
        Ok(())
    }

    /// Draws the pictures that are due.
    pub fn refresh(
        &mut self,
        field: &FieldPicture,
        pictures: &mut [&mut Picture],
        now: Moment,
    ) -> Result<Refreshed, EngineError> {
        let edition = self.summarise(field, pictures, now)?;
        let changes = |picture: &&mut Picture| picture.due_scene(&edition, now).is_some() || picture.has_moved();
        let has_changed = pictures.iter().any(changes);
        if has_changed {
            self.draw(field, &edition, pictures, now)?;
        }
        let due_in = pictures
            .iter()
            .filter_map(|picture| picture.due_in(&edition, now))
            .min();
        Ok(Refreshed { has_changed, due_in })
    }

    /// Gives the device what the pictures will be drawn from, and says which state of the field that is.
    pub fn summarise(
        &mut self,
        field: &FieldPicture,
        pictures: &mut [&mut Picture],
        now: Moment,
    ) -> Result<Edition, EngineError> {
        let edition = Edition::of(&field.snapshot);
        match &field.snapshot {
            Snapshot::Cells(grid) => {
                self.pyramid = None;
                for picture in pictures {
                    picture.upload(&self.pipelines.gpu, grid, &edition, field.generation, now)?;
                }
            }
            Snapshot::Textures(textures) => {
                // They may be left over from a device that was lost.
                textures.gpu.check()?;
                let mut due = pictures.iter().filter_map(|picture| picture.due_scene(&edition, now));
                let is_due = due.any(|scene| scene.framing.level().is_some());
                // A held picture counts too, or its turn would have to rebuild a level whole.
                let levels = pictures.iter().filter_map(|picture| picture.wanted?.framing.level());
                if is_due && let Some(finest) = levels.min() {
                    self.refresh_pyramid(textures, finest)?;
                }
            }
        }
        Ok(edition)
    }

    fn refresh_pyramid(&mut self, field: &Arc<FieldTextures>, finest: Level) -> Result<(), EngineError> {
        let gpu = &self.pipelines.gpu;
        let pyramid = match self.pyramid.take().filter(|pyramid| Arc::ptr_eq(&pyramid.field, field)) {
            Some(kept) => kept,
            None => match gpu.allocate(|| Pyramid::new(gpu, field)) {
                Err(GpuError::OutOfMemory) => return Err(EngineError::TooLargeForDevice(field.layout.shape.size)),
                made => made?,
            },
        };
        let pyramid = self.pyramid.insert(pyramid);
        Ok(gpu.submit_in_turn(|encoder| pyramid.refresh(gpu, encoder, field.contents(), finest))?)
    }

    pub fn draw(
        &self,
        field: &FieldPicture,
        edition: &Edition,
        pictures: &mut [&mut Picture],
        now: Moment,
    ) -> Result<(), GpuError> {
        let pipelines = &*self.pipelines;
        pipelines.gpu.submit_in_turn(|encoder| {
            for picture in pictures {
                if let Some(scene) = picture.due_scene(edition, now) {
                    let on_gpu = self.textures_of(&field.snapshot, scene.framing);
                    picture.draw(pipelines, encoder, on_gpu, self.land.as_ref(), edition, now);
                }
                picture.line_up(pipelines);
            }
        })
    }

    /// Gives what a picture is drawn from, if the field is on the GPU.
    fn textures_of<'a>(&'a self, snapshot: &'a Snapshot, framing: Framing) -> Option<CellTextures<'a>> {
        let Snapshot::Textures(field) = snapshot else {
            return None;
        };
        let contents = field.contents();
        Some(CellTextures {
            corner: Cell::default(),
            layout: &field.uniform,
            cells: Some([contents.front, contents.front.other()].map(|side| field.side(side))),
            summaries: framing
                .level()
                .and_then(|finer| Some(self.pyramid.as_ref()?.pair(finer))),
            single_step_at: contents.single_step_at,
        })
    }
}
