//! What a picture of the field should show.

use std::time::Duration;

use bytemuck::{Pod, Zeroable};

use super::land::{LandTexture, strength_at};
use crate::life::colours;
use crate::life::{Cell, PerPlayer, Player};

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

    /// The same view of a part of the field that starts at `corner`.
    pub fn seen_from(self, corner: Cell) -> Self {
        Self {
            origin: [
                self.origin[0] - f64::from(corner.x),
                self.origin[1] - f64::from(corner.y),
            ],
            ..self
        }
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

/// Mirrors `View` in shaders/draw.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct DrawUniform {
    colours: [[f32; 4]; 4],
    origin: [i32; 2],
    origin_fraction: [f32; 2],
    summary_scales: [[f32; 2]; 2],
    land_placing: [[f32; 2]; 2],
    cells_per_pixel: f32,
    coarser_share: f32,
    fade: f32,
    marks: u32,
    land_strength: f32,
    padding: [f32; 3],
}

impl DrawUniform {
    pub fn new(Scene { framing, style }: Scene, fade: f32, summary_scales: [[f32; 2]; 2], coarser_share: f32) -> Self {
        let colour = |player| {
            if style.charged[player] {
                colours::charged(player)
            } else {
                colours::of(player)
            }
        };
        let colours = [
            colour(Player::Red),
            colour(Player::Blue),
            colours::DEAD,
            colours::OUTSIDE,
        ];
        Self {
            colours: colours.map(colours::shares),
            origin: framing.origin.map(|along| along.floor() as i32),
            origin_fraction: framing.origin.map(|along| (along - along.floor()) as f32),
            summary_scales,
            cells_per_pixel: framing.cells_per_pixel as f32,
            coarser_share,
            fade,
            marks: u32::from(style.shapes)
                | u32::from(style.cores.red) << 1
                | u32::from(style.cores.blue) << 2
                | u32::from(style.is_endless) << 3,
            land_placing: Default::default(),
            land_strength: 0.0,
            padding: Default::default(),
        }
    }

    /// Adds the map of the land. `corner` is where the cells that are drawn from start in the field.
    pub fn with_land(self, land: &LandTexture, corner: Cell) -> Self {
        let [across, down] = land.scale();
        let offset = [corner.x as f32 * across, corner.y as f32 * down];
        Self {
            land_placing: [[across, down], offset],
            land_strength: strength_at(self.cells_per_pixel.into()),
            ..self
        }
    }
}
