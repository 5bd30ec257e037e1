//! The camera, and the fragment passes that draw a field straight from the engine's textures.

mod camera;
mod picture;
mod renderer;
mod scene;
mod summary;
#[cfg(test)]
mod tests;

pub use camera::Camera;
pub use picture::Picture;
pub use renderer::{FieldRenderer, Pipelines};
pub use scene::{Framing, Scene, Style};

/// The graphics memory that a field needs: two sides, and a third as much again as its finest summary.
pub fn memory_needed(shape: crate::life::Shape) -> u64 {
    2 * shape.bytes() + shape.bytes() / 3
}
