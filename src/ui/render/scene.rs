//! What a picture of the field should show.

use std::any::Any;
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::levels::{Blend, Level};
use crate::engine::Snapshot;
use crate::life::PerPlayer;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub pixels: [u32; 2],
    /// The field position of the picture's top-left corner.
    pub origin: [f64; 2],
    pub cells_per_pixel: f64,
}

impl Framing {
    /// The cells that the picture spans along an axis.
    pub fn span(self, axis: usize) -> f64 {
        f64::from(self.pixels[axis]) * self.cells_per_pixel
    }

    /// Gives the finer of the summaries that the picture shows, if it shows any.
    pub fn level(self) -> Option<Level> {
        (Detail::of(self) == Detail::Summary).then(|| Blend::at(self.cells_per_pixel).finer)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    /// Whether BLUE is drawn as diamonds.
    pub shapes: bool,
    /// Whose cells have a core, close up.
    pub cores: PerPlayer<bool>,
    /// Whose cells have their charged colour.
    pub charged: PerPlayer<bool>,
    /// Whether the field has no edges, so that dead cells lie beyond it.
    pub is_endless: bool,
    /// The edition of the map of the land to show, far out.
    pub land: Option<u64>,
    /// How long births and deaths take to show.
    pub fade: Duration,
    /// The least time for which the picture is kept.
    pub hold: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    pub framing: Framing,
    pub style: Style,
}

/// The entry points of shaders/draw.wgsl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Tiles,
    Counted,
    Summary,
}

impl Detail {
    pub const ENTRY_POINTS: [&str; 3] = ["draw_tiles", "draw_counted", "draw_summary"];

    pub fn of(framing: Framing) -> Self {
        match framing.cells_per_pixel {
            ..=0.25 => Self::Tiles,
            ..6.0 => Self::Counted,
            _ => Self::Summary,
        }
    }
}

/// Tells one state of a field from another, without keeping the field alive.
#[derive(Clone)]
pub struct Edition {
    field: Weak<dyn Any + Send + Sync>,
    /// Which contents it has. Only a field on the GPU changes in place.
    version: u64,
}

impl Edition {
    pub fn of(snapshot: &Snapshot) -> Self {
        let (field, version): (Weak<dyn Any + Send + Sync>, _) = match snapshot {
            Snapshot::Cells(grid) => (Arc::downgrade(grid) as _, 0),
            Snapshot::Textures(field) => (Arc::downgrade(field) as _, field.contents().version),
        };
        Self { field, version }
    }
}

impl PartialEq for Edition {
    fn eq(&self, other: &Self) -> bool {
        self.field.ptr_eq(&other.field) && self.version == other.version
    }
}
