//! Putting egui's output on a texture.

use std::collections::HashMap;

use egui::epaint::{ClippedPrimitive, ImageDelta, Primitive, ViewportInPixels};
use egui::{TextureId, TexturesDelta};
use egui_wgpu::ScreenDescriptor;

use super::meshes::MeshPipelines;
use crate::engine::device::{Gpu, begin_drawing};

/// Every image that egui has sent, so that a new device can be given them too.
#[derive(Default)]
pub struct Images {
    history: HashMap<TextureId, Vec<ImageDelta>>,
    unsent: Vec<(TextureId, ImageDelta)>,
    freed: Vec<TextureId>,
}

impl Images {
    pub fn take_in(&mut self, mut changes: TexturesDelta) {
        for (id, changes) in changes.set.drain() {
            for change in changes {
                let history = self.history.entry(id).or_default();
                history.retain(|_| !change.is_whole());
                history.push(change.clone());
                self.unsent.push((id, change));
            }
        }
        for id in changes.free.iter() {
            self.history.remove(id);
            self.freed.push(*id);
        }
        changes.clear();
    }

    pub fn has_news(&self) -> bool {
        !self.unsent.is_empty()
    }

    pub fn send_all_again(&mut self) {
        self.unsent.clear();
        for (&id, history) in &self.history {
            self.unsent.extend(history.iter().map(|change| (id, change.clone())));
        }
    }
}

/// All that a frame shows, apart from its images and the pictures of the field.
pub struct Frame {
    /// Neither side is zero.
    pub pixels: [u32; 2],
    pub pixels_per_point: f32,
    pub primitives: Vec<ClippedPrimitive>,
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        let are_alike = |(one, other): (&ClippedPrimitive, &ClippedPrimitive)| {
            one.clip_rect == other.clip_rect
                && match (&one.primitive, &other.primitive) {
                    (Primitive::Mesh(one), Primitive::Mesh(other)) => one == other,
                    (Primitive::Callback(one), Primitive::Callback(other)) => one.rect == other.rect,
                    (Primitive::Clear(one), Primitive::Clear(other)) => one == other,
                    _ => false,
                }
        };
        let outline = |frame: &Self| (frame.pixels, frame.pixels_per_point, frame.primitives.len());
        outline(self) == outline(other) && self.primitives.iter().zip(&other.primitives).all(are_alike)
    }
}

pub struct Painter {
    gpu: Gpu,
    renderer: egui_wgpu::Renderer,
    /// Without these, egui's renderer draws the meshes too.
    meshes: Option<MeshPipelines>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions {
            dithering: false,
            ..Default::default()
        };
        Self {
            gpu: gpu.clone(),
            renderer: egui_wgpu::Renderer::new(&gpu.device, format, options),
            meshes: (gpu.is_software() && !format.is_srgb()).then(|| MeshPipelines::new(gpu, format)),
        }
    }

    /// Submits the work of drawing a frame on a texture of its size.
    pub fn paint(&mut self, target: &wgpu::TextureView, frame: &Frame, images: &mut Images) {
        let Self { gpu, renderer, meshes } = self;
        let screen = ScreenDescriptor {
            size_in_pixels: frame.pixels,
            pixels_per_point: frame.pixels_per_point,
        };
        let _turn = gpu.take_turn();
        for (id, change) in images.unsent.drain(..) {
            renderer.update_texture(&gpu.device, &gpu.queue, id, &change);
        }
        let mut encoder = gpu.encoder();
        let mut commands = Vec::new();
        if meshes.is_none() {
            commands = renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &frame.primitives, &screen);
        }
        let mut pass = begin_drawing(&mut encoder, target, wgpu::Color::BLACK).forget_lifetime();
        match meshes {
            Some(meshes) => draw_with_own_pipelines(&mut pass, frame, &screen, renderer, meshes),
            None => renderer.render(&mut pass, &frame.primitives, &screen),
        }
        drop(pass);
        commands.push(encoder.finish());
        gpu.queue.submit(commands);
        for id in images.freed.drain(..) {
            renderer.free_texture(&id);
        }
    }
}

/// egui's renderer still holds the images, and draws whatever is no mesh.
fn draw_with_own_pipelines(
    pass: &mut wgpu::RenderPass<'static>,
    frame: &Frame,
    screen: &ScreenDescriptor,
    renderer: &egui_wgpu::Renderer,
    meshes: &MeshPipelines,
) {
    let size = egui::Vec2::from(frame.pixels.map(|side| side as f32));
    for clipped in &frame.primitives {
        let Primitive::Mesh(mesh) = &clipped.primitive else {
            renderer.render(pass, std::slice::from_ref(clipped), screen);
            pass.set_viewport(0.0, 0.0, size.x, size.y, 0.0, 1.0);
            continue;
        };
        let clip = ViewportInPixels::from_points(&clipped.clip_rect, frame.pixels_per_point, frame.pixels);
        let [left, top, width, height] =
            [clip.left_px, clip.top_px, clip.width_px, clip.height_px].map(i32::unsigned_abs);
        if let Some(image) = renderer.texture(&mesh.texture_id).filter(|_| width > 0 && height > 0) {
            pass.set_scissor_rect(left, top, width, height);
            meshes.draw(pass, mesh, image, size / frame.pixels_per_point);
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{Color32, ColorImage, Pos2, Rect, TextureOptions, vec2};

    use super::*;
    use crate::engine::device::test_gpu;
    use crate::platform::native::Wait;

    const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// Panels, text, a translucent shape, a clipped one, and an image with each filter.
    fn sample_frame(text: &str, images: &mut Images) -> Frame {
        let ctx = egui::Context::default();
        crate::ui::theme::install(&ctx);
        let squares = ColorImage::new(
            [2, 2],
            vec![Color32::RED, Color32::BLUE, Color32::TRANSPARENT, Color32::WHITE],
        );
        let textures = [TextureOptions::NEAREST, TextureOptions::LINEAR]
            .map(|filter| ctx.load_texture("", squares.clone(), filter));
        let mut input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(200.0, 160.0))),
            ..Default::default()
        };
        input
            .viewports
            .entry(input.viewport_id)
            .or_default()
            .native_pixels_per_point = Some(1.5);
        let output = ctx.run_ui(input, |ui| {
            egui::CentralPanel::default().show(ui, |ui| {
                ui.button(text).on_hover_text(text);
                for texture in &textures {
                    ui.image((texture.id(), vec2(40.0, 40.0)));
                }
                let clip = Rect::from_min_size(Pos2::new(20.3, 10.6), vec2(120.0, 100.0));
                ui.painter_at(clip)
                    .circle_filled(Pos2::new(90.0, 80.0), 70.0, Color32::from_white_alpha(90));
            });
        });
        images.take_in(output.textures_delta);
        Frame {
            pixels: [300, 240],
            pixels_per_point: output.pixels_per_point,
            primitives: ctx.tessellate(output.shapes, output.pixels_per_point),
        }
    }

    #[test]
    fn our_pipelines_draw_the_pixels_that_egui_draws() {
        let gpu = test_gpu();
        let [ours, eguis] = [Some(MeshPipelines::new(&gpu, FORMAT)), None].map(|meshes| {
            let mut images = Images::default();
            let frame = sample_frame("Life for Two", &mut images);
            let target = gpu.render_texture("screen", frame.pixels, FORMAT);
            Painter {
                meshes,
                ..Painter::new(&gpu, FORMAT)
            }
            .paint(&target, &frame, &mut images);
            let bytes = gpu.read_texture(target.texture(), |rows| rows.flatten().copied().collect::<Vec<u8>>());
            bytes.wait().unwrap()
        });
        assert!(
            ours.chunks(4).any(|pixel| pixel == [255, 0, 0, 255]),
            "the image is missing"
        );
        let worst = ours.iter().zip(&eguis).map(|(one, other)| one.abs_diff(*other)).max();
        assert!(worst <= Some(2), "a channel is off by {worst:?}");
    }

    #[test]
    fn frames_are_equal_only_if_they_show_the_same() {
        let frame = |text| sample_frame(text, &mut Images::default());
        assert!(frame("PLAY") == frame("PLAY") && frame("PLAY") != frame("PALY"));
    }
}
