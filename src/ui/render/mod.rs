//! The camera, and the fragment passes that draw a field from either engine.

mod camera;
mod crop;
mod density;
mod land;
mod levels;
mod meshes;
mod pace;
mod painter;
mod picture;
mod pipelines;
mod pyramid;
mod renderer;
mod scene;
mod surface;
#[cfg(test)]
mod tests;

#[cfg(feature = "desktop")]
pub use camera::CLOSE_CELL;
pub use camera::Camera;
#[cfg(feature = "desktop")]
pub use pace::{USUAL_REFRESH, USUAL_WINDOW};
pub use pace::{frame_beat, frame_interval};
#[cfg(test)]
pub use painter::Painter;
pub use painter::{Frame, Images};
pub use picture::Picture;
pub use pipelines::Pipelines;
pub use renderer::{FieldRenderer, Refreshed};
pub use scene::{Framing, Scene, Style};
pub use surface::Surface;

/// The graphics memory that a field needs: two sides, and a third as much again as its finest summary.
pub fn memory_needed(shape: crate::life::Shape) -> u64 {
    2 * shape.bytes() + shape.bytes() / 3
}
