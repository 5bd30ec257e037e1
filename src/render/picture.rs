//! A drawn field, kept until it is out of date. A frame in which only a button changes does not
//! draw the field again, and "reduce flashing" can hold the picture while the match runs on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bytemuck::{Pod, Zeroable};

use super::renderer::{FieldRenderer, PICTURE_FORMAT};
use super::scene::{Detail, Scene};
use crate::engine::gpu::Contents;

/// Mirrors `Crop` in shaders/present.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct PresentUniform {
    offset: [f32; 2],
    scale: [f32; 2],
    gamma: [f32; 4],
}

struct Drawn {
    texture: wgpu::TextureView,
    scene: Scene,
    version: u64,
    fading: bool,
    at: Instant,
}

pub struct Picture {
    renderer: Arc<FieldRenderer>,
    drawn: Option<Drawn>,
    present_group: Option<wgpu::BindGroup>,
}

/// How far the last step's births and deaths have come, from 0 to 1.
fn fade(scene: Scene, contents: Contents, now: Instant) -> f32 {
    let fades = Detail::of(scene.framing) == Detail::Tiles && !scene.style.fade.is_zero();
    contents
        .single_step_at
        .filter(|_| fades)
        .map_or(1.0, |stepped| now.saturating_duration_since(stepped).div_duration_f32(scene.style.fade).min(1.0))
}

impl Picture {
    pub fn new(renderer: Arc<FieldRenderer>) -> Self {
        Self { renderer, drawn: None, present_group: None }
    }

    /// How long until the picture should be drawn again. `None` while it is up to date.
    fn due_in(&self, scene: Scene, contents: Contents, now: Instant) -> Option<Duration> {
        let Some(drawn) = &self.drawn else { return Some(Duration::ZERO) };
        let is_stale = drawn.fading || drawn.scene != scene || drawn.version != contents.version;
        is_stale.then(|| (drawn.at + scene.style.hold).saturating_duration_since(now))
    }

    /// How soon after the coming frame another is needed, though nothing else happens.
    pub fn next_frame_in(&self, scene: Scene, now: Instant) -> Option<Duration> {
        let contents = self.renderer.field.contents();
        self.due_in(scene, contents, now).filter(|wait| !wait.is_zero() || fade(scene, contents, now) < 1.0)
    }

    /// Draws the field if that is due. Hold the device's turn from here until the commands are submitted.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, scene: Scene, now: Instant) {
        let (pipelines, contents) = (&self.renderer.pipelines, self.renderer.field.contents());
        let gpu = &pipelines.gpu;
        if self.due_in(scene, contents, now) == Some(Duration::ZERO) {
            let kept = self.drawn.take().filter(|drawn| drawn.scene.framing.pixels == scene.framing.pixels);
            let texture = kept.map_or_else(
                || gpu.render_texture("picture", scene.framing.pixels, PICTURE_FORMAT),
                |drawn| drawn.texture,
            );
            let fade = fade(scene, contents, now);
            self.renderer.draw(encoder, &texture, scene, contents, fade);
            self.drawn = Some(Drawn { texture, scene, version: contents.version, fading: fade < 1.0, at: now });
        }
        let Some(drawn) = &self.drawn else { return };
        // A held picture still follows the camera.
        let (then, now) = (drawn.scene.framing, scene.framing);
        let cells = |framing: super::Framing, axis: usize| f64::from(framing.pixels[axis]) * framing.cells_per_pixel;
        let crop = PresentUniform {
            offset: [0, 1].map(|axis| ((now.origin[axis] - then.origin[axis]) / cells(then, axis)) as f32),
            scale: [0, 1].map(|axis| (cells(now, axis) / cells(then, axis)) as f32),
            gamma: [if pipelines.screen_format.is_srgb() { 2.2 } else { 1.0 }; 4],
        };
        let crop = gpu.uniform("crop", &crop);
        self.present_group = Some(
            pipelines
                .present_bindings
                .bind(gpu, [crop.as_entire_binding(), wgpu::BindingResource::TextureView(&drawn.texture)]),
        );
    }

    /// Fills the pass's viewport with the picture.
    pub fn present(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(group) = &self.present_group {
            pass.set_pipeline(&self.renderer.pipelines.present);
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
