//! A link as a picture for a phone's camera.

use super::describe;

use egui::{Color32, Mesh, Rect, Role, Sense, Ui, Vec2, vec2};
use qrcodegen::QrCodeEcc;

/// The standard asks for this many light modules all round.
const QUIET_ZONE: i32 = 4;

/// A text and its QR code.
pub struct QrCode {
    pub text: String,
    modules: qrcodegen::QrCode,
}

impl QrCode {
    /// Makes the code for a text, or gives `None` if that is too long for one.
    pub fn of(text: String) -> Option<Self> {
        let modules = qrcodegen::QrCode::encode_text(&text, QrCodeEcc::Low).ok()?;
        Some(Self { text, modules })
    }

    /// Shows the code. Each module is a whole number of pixels, so it may come out smaller than `side`.
    pub fn show(&self, ui: &mut Ui, side: f32) {
        let (count, scale) = (self.modules.size(), ui.pixels_per_point());
        let across = (count + 2 * QUIET_ZONE) as f32;
        let module = (side * scale / across).floor().max(1.0) / scale;
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(module * across), Sense::hover());
        describe(&response, Role::Image, "The link as a QR code");
        let corner = (rect.min * scale).round() / scale;
        // A mesh has no soft edges, which would leave seams between the modules.
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(Rect::from_min_size(corner, rect.size()), Color32::WHITE);
        let all = (0..count).flat_map(|y| (0..count).map(move |x| (x, y)));
        for (x, y) in all.filter(|&(x, y)| self.modules.get_module(x, y)) {
            let at = corner + module * vec2((x + QUIET_ZONE) as f32, (y + QUIET_ZONE) as f32);
            mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(module)), Color32::BLACK);
        }
        ui.painter().add(mesh);
    }
}
