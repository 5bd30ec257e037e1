//! Bringing the pictures of one field up to date, whichever engine holds it.

use std::sync::Arc;
use std::time::Duration;

use super::land::LandTexture;
use super::levels::{Blend, Level};
use super::picture::{Edition, Picture};
use super::pipelines::{CellTextures, Pipelines};
use super::pyramid::Pyramid;
use super::scene::{Detail, Scene};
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

/// The finer of the summaries that a scene shows, if it shows any.
fn level_of(scene: Scene) -> Option<Level> {
    (Detail::of(scene.framing) == Detail::Summary).then(|| Blend::at(scene.framing.cells_per_pixel).finer)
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
        let has_changed = pictures
            .iter()
            .any(|picture| picture.due_scene(&edition, now).is_some() || picture.has_moved());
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
                    picture.upload(&self.pipelines.gpu, grid, field.generation, now)?;
                }
            }
            Snapshot::Textures(textures) => {
                // They may be left over from a device that was lost.
                textures.gpu.check()?;
                let is_due = pictures
                    .iter()
                    .any(|picture| picture.due_scene(&edition, now).and_then(level_of).is_some());
                // A held picture counts too, or its turn would have to rebuild a level whole.
                let finest = pictures.iter().filter_map(|picture| level_of(picture.wanted?)).min();
                if let Some(finest) = finest
                    && is_due
                {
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
                match (picture.due_scene(edition, now), &field.snapshot) {
                    (None, _) => {}
                    (Some(_), Snapshot::Cells(_)) => picture.draw_upload(pipelines, encoder, self.land.as_ref(), now),
                    (Some(scene), Snapshot::Textures(textures)) => {
                        let contents = textures.contents();
                        let source = CellTextures {
                            corner: Cell::default(),
                            land: self.land.as_ref(),
                            layout: &textures.uniform,
                            cells: Some([contents.front, contents.front.other()].map(|side| textures.side(side))),
                            summaries: self
                                .pyramid
                                .as_ref()
                                .zip(level_of(scene))
                                .map(|(pyramid, finer)| pyramid.pair(finer)),
                        };
                        picture.draw(
                            pipelines,
                            encoder,
                            &source,
                            edition.clone(),
                            contents.single_step_at,
                            now,
                        );
                    }
                }
                picture.line_up(pipelines);
            }
        })
    }
}
