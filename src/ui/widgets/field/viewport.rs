//! A rectangle of the screen through which a field is seen.

use std::sync::{Arc, Mutex};

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Ui, Vec2};

use crate::life::{Area, Cell, Size};
use crate::platform::sync::lock;
use crate::ui::render::{Camera, Framing, Picture, Scene, Style};

/// A picture that the frame asks for, and that egui's painter then presents.
pub type SharedPicture = Arc<Mutex<Picture>>;

struct Paint(SharedPicture);

impl egui_wgpu::CallbackTrait for Paint {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        lock(&self.0).present(pass);
    }
}

/// Where the field is on screen in this frame.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub rect: Rect,
    pub(super) camera: Camera,
}

pub fn pair(vector: Vec2) -> [f64; 2] {
    [vector.x.into(), vector.y.into()]
}

impl Viewport {
    pub fn cell_side(&self) -> f32 {
        self.camera.scale() as f32
    }

    pub fn to_screen(self, field: [f64; 2]) -> Pos2 {
        self.rect.center() + Vec2::from(self.camera.to_screen(field).map(|along| along as f32))
    }

    pub fn to_field(self, screen: Pos2) -> [f64; 2] {
        self.camera.to_field(pair(screen - self.rect.center()))
    }

    pub fn cell_at(&self, screen: Pos2) -> Option<Cell> {
        self.camera.cell_at(pair(screen - self.rect.center()))
    }

    pub fn cell_rect(&self, cell: Cell) -> Rect {
        Rect::from_min_size(
            self.to_screen([cell.x.into(), cell.y.into()]),
            Vec2::splat(self.cell_side()),
        )
    }

    pub fn area_rect(&self, area: Area) -> Rect {
        self.cell_rect(area.corner).union(self.cell_rect(area.last()))
    }

    /// Gives the rectangle of the whole field, on screen or not.
    pub fn field_rect(&self, size: Size) -> Rect {
        Rect::from_min_max(
            self.to_screen([0.0; 2]),
            self.to_screen([size.width.into(), size.height.into()]),
        )
    }

    pub(super) fn paint(&self, ui: &Ui, size: Size, picture: &SharedPicture, style: Style) {
        // Pixels beyond the field's edges are the panel's, and cost nothing.
        let covered = if style.is_endless {
            self.rect
        } else {
            self.field_rect(size).expand(1.0)
        };
        let rect = self
            .rect
            .intersect(ui.clip_rect())
            .intersect(covered)
            .round_to_pixels(ui.pixels_per_point());
        let pixels = pair(rect.size() * ui.pixels_per_point()).map(|along| along.round().max(1.0) as u32);
        let cells_per_pixel = 1.0 / (self.camera.scale() * f64::from(ui.pixels_per_point()));
        let framing = Framing {
            pixels,
            origin: self.to_field(rect.min),
            cells_per_pixel,
        };
        lock(picture).wanted = Some(Scene { framing, style });
        ui.painter()
            .add(egui_wgpu::Callback::new_paint_callback(rect, Paint(picture.clone())));
    }
}
