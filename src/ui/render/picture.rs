//! A drawn field, kept until it is out of date. A frame in which only a button changes does not
//! draw the field again, and "reduce flashing" can hold the picture while the match runs on.

use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use wgpu::BindingResource::TextureView;

use super::crop::{Crop, Need};
use super::land::{LandTexture, strength_at};
use super::pipelines::{CellTextures, PICTURE_FORMAT, Pipelines};
use super::scene::{Detail, Edition, Framing, Scene};
use crate::engine::EngineError;
use crate::engine::device::Gpu;
use crate::life::{Generation, Grid, colours};
use crate::platform::Moment;

/// The least time between two pictures that are mostly map. Far out, nearly all of the colour is the map's, which
/// changes only a few times a second. Summarising the cells behind it for every frame would take the cores of a
/// software adapter from the step.
const MAP_REST: Duration = Duration::from_millis(200);

/// Mirrors `Crop` in shaders/present.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct PresentUniform {
    offset: [f32; 2],
    scale: [f32; 2],
    outside: [f32; 4],
}

struct Drawn {
    texture: wgpu::TextureView,
    scene: Scene,
    edition: Edition,
    fading: bool,
    at: Moment,
    /// Whether a change of the cells alone has the picture drawn again only after [`MAP_REST`].
    rests: bool,
}

#[derive(Default)]
pub struct Picture {
    /// What the coming frame shows. `None` if it does not show this picture.
    pub wanted: Option<Scene>,
    /// The part in view of a field that lies in memory.
    crop: Option<Crop>,
    drawn: Option<Drawn>,
    presentation: Option<(wgpu::RenderPipeline, wgpu::BindGroup)>,
    /// The view that the presentation fills.
    lined_up: Option<Framing>,
}

/// How far the last step's births and deaths have come, from 0 to 1.
fn fade(scene: Scene, single_step_at: Option<Moment>, now: Moment) -> f32 {
    let fades = Detail::of(scene.framing) == Detail::Tiles && !scene.style.fade.is_zero();
    let progress = |stepped| now.since(stepped).div_duration_f32(scene.style.fade).min(1.0);
    single_step_at.filter(|_| fades).map_or(1.0, progress)
}

impl Picture {
    /// How long until the picture should be drawn again. `None` while it is up to date, or not wanted.
    pub(super) fn due_in(&self, edition: &Edition, now: Moment) -> Option<Duration> {
        let scene = self.wanted?;
        let Some(drawn) = &self.drawn else {
            return Some(Duration::ZERO);
        };
        let is_stale = drawn.fading || drawn.scene != scene || drawn.edition != *edition;
        let rests = drawn.rests && drawn.scene == scene;
        let rest = if rests { MAP_REST } else { Duration::ZERO };
        is_stale.then(|| (drawn.at + scene.style.hold.max(rest)).since(now))
    }

    pub(super) fn due_scene(&self, edition: &Edition, now: Moment) -> Option<Scene> {
        self.wanted
            .filter(|_| self.due_in(edition, now) == Some(Duration::ZERO))
    }

    /// Copies to the device what a picture that is due shows of a field in memory.
    pub(super) fn upload(
        &mut self,
        gpu: &Gpu,
        grid: &Grid,
        edition: &Edition,
        generation: Generation,
        now: Moment,
    ) -> Result<(), EngineError> {
        let Some(scene) = self.due_scene(edition, now) else {
            return Ok(());
        };
        let need = Need::of(grid.size(), scene.framing);
        let mut crop = match self.crop.take().filter(|crop| crop.need == need) {
            Some(kept) => kept,
            None => gpu
                .allocate(|| Crop::new(gpu, need))?
                .ok_or(EngineError::TooLargeForDevice(grid.size()))?,
        };
        if crop.edition.replace(edition.clone()).as_ref() != Some(edition) {
            gpu.guarded(|| crop.fill(gpu, grid, generation, now))?;
        }
        self.crop = Some(crop);
        Ok(())
    }

    /// Draws from the textures of a field on the GPU or, with none, from what was uploaded.
    pub(super) fn draw(
        &mut self,
        pipelines: &Pipelines,
        encoder: &mut wgpu::CommandEncoder,
        on_gpu: Option<CellTextures<'_>>,
        land: Option<&LandTexture>,
        edition: &Edition,
        now: Moment,
    ) {
        let source = on_gpu.or_else(|| self.crop.as_ref().map(Crop::source));
        let Some((scene, source)) = self.wanted.zip(source) else {
            return;
        };
        let (gpu, pixels) = (&pipelines.gpu, scene.framing.pixels);
        let texture = match self.drawn.take().filter(|drawn| drawn.scene.framing.pixels == pixels) {
            Some(drawn) => drawn.texture,
            None => gpu.render_texture("picture", pixels, PICTURE_FORMAT),
        };
        let fade = fade(scene, source.single_step_at, now);
        pipelines.draw_field(encoder, &texture, &source, land, scene, fade);
        let is_map = scene.style.land.is_some() && strength_at(scene.framing.cells_per_pixel) == 1.0;
        self.drawn = Some(Drawn {
            texture,
            scene,
            edition: edition.clone(),
            fading: fade < 1.0,
            at: now,
            rests: is_map && gpu.is_software(),
        });
    }

    pub(super) fn has_moved(&self) -> bool {
        self.wanted.is_some_and(|wanted| Some(wanted.framing) != self.lined_up)
    }

    /// Places what was last drawn in the wanted view, so that a held picture still follows the camera.
    pub(super) fn line_up(&mut self, pipelines: &Pipelines) {
        let Some((wanted, drawn)) = self.wanted.zip(self.drawn.as_ref()) else {
            return;
        };
        let (then, now) = (drawn.scene.framing, wanted.framing);
        self.lined_up = Some(now);
        let crop = PresentUniform {
            offset: [0, 1].map(|axis| ((now.origin[axis] - then.origin[axis]) / then.span(axis)) as f32),
            scale: [0, 1].map(|axis| (now.span(axis) / then.span(axis)) as f32),
            outside: colours::shares(if wanted.style.is_endless {
                colours::DEAD
            } else {
                colours::OUTSIDE
            }),
        };
        let crop = pipelines.gpu.uniform("crop", &crop);
        let resources = [crop.as_entire_binding(), TextureView(&drawn.texture)];
        let group = pipelines.present_bindings.bind(&pipelines.gpu, resources);
        self.presentation = Some((pipelines.present.clone(), group));
    }

    /// Fills the pass's viewport with the picture.
    pub fn present(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some((pipeline, group)) = &self.presentation {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
