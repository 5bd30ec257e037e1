//! The pixels that the real passes draw.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::*;
use crate::colours;
use crate::engine::gpu::GpuEngine;
use crate::engine::{AtExtinction, Engine};
use crate::game::{Move, Placement, stamps};
use crate::gpu::{begin_drawing, test_gpu};
use crate::life::{Cell, Player, Rules, Shape, Size};

const SIDE: u32 = 64;

struct Stage {
    engine: GpuEngine,
    picture: Picture,
}

impl Stage {
    /// A red glider and a blue block.
    fn new(side: u32, glider: Cell, block: Cell) -> Self {
        let mut placement = Placement::new(Shape::torus(Size::square(side)), 5).unwrap();
        placement.place(Move::Stamp(glider, stamps::named("Glider").stamp())).unwrap();
        placement.place(Move::Stamp(block, stamps::named("Block").stamp())).unwrap();
        let engine = GpuEngine::start(&test_gpu(), placement.grid()).unwrap();
        let pipelines = Arc::new(Pipelines::new(&test_gpu(), wgpu::TextureFormat::Rgba8Unorm));
        Self {
            picture: Picture::new(Arc::new(FieldRenderer::new(pipelines, engine.textures().clone()).unwrap())),
            engine,
        }
    }

    fn step(&mut self, generations: usize) {
        self.engine.run(&vec![Rules::LIFE; generations], AtExtinction::CarryOn).unwrap();
    }

    /// Rows of RGB pixels.
    fn shoot(&mut self, origin: [f64; 2], cells_per_pixel: f64, style: Style, now: Instant) -> Vec<Vec<[u8; 3]>> {
        let gpu = test_gpu();
        let screen = gpu.render_texture("screen", [SIDE; 2], wgpu::TextureFormat::Rgba8Unorm);
        let mut encoder = gpu.encoder();
        self.picture.prepare(
            &mut encoder,
            Scene { framing: Framing { pixels: [SIDE; 2], origin, cells_per_pixel }, style },
            now,
        );
        self.picture.present(&mut begin_drawing(&mut encoder, &screen, wgpu::Color::BLACK));
        gpu.finish(encoder).unwrap();
        let rows = |rows: &mut dyn Iterator<Item = &[u8]>| {
            rows.map(|row| row.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect()).collect()
        };
        gpu.read_texture(screen.texture(), rows).unwrap()
    }
}

fn looks_like(player: Player, [red, _, blue]: [u8; 3]) -> bool {
    match player {
        Player::Red => red > 70 && red > blue,
        Player::Blue => blue > 80 && blue > red,
    }
}

#[test]
fn close_up_each_cell_has_its_colour_and_shape() {
    let mut stage = Stage::new(8, Cell { x: 6, y: 4 }, Cell { x: 6, y: 7 });
    let mut shot = |shapes| stage.shoot([5.0, 4.0], 1.0 / 16.0, Style { shapes, ..Style::default() }, Instant::now());
    let (tiles, diamonds) = (shot(false), shot(true));
    assert_eq!(
        [tiles[8][8], tiles[24][8], tiles[40][8], tiles[8][56]],
        [colours::DEAD, colours::of(Player::Red), colours::of(Player::Blue), colours::OUTSIDE]
    );
    let corners = |pixels: &[Vec<[u8; 3]>]| [pixels[18][2], pixels[34][2]];
    assert_eq!(corners(&tiles), Player::BOTH.map(colours::of));
    assert_eq!(corners(&diamonds), [colours::of(Player::Red), colours::DEAD]);
}

#[test]
fn a_lone_glider_stays_visible_at_every_zoom_as_it_moves() {
    let mut stage = Stage::new(4096, Cell { x: 2040, y: 2040 }, Cell { x: 9, y: 9 });
    for round in 1..=24 {
        stage.step(28);
        let (cells_per_pixel, glider) = (0.2 * 1.4f64.powi(round), f64::from(2040 + 7 * round));
        let pixels =
            stage.shoot([glider - 32.3 * cells_per_pixel; 2], cells_per_pixel, Style::default(), Instant::now());
        let red: Vec<_> =
            (0..SIDE as usize).filter(|&y| pixels[y].iter().any(|&pixel| looks_like(Player::Red, pixel))).collect();
        assert!(
            !red.is_empty() && red.iter().all(|y| y.abs_diff(32) <= 7),
            "at {cells_per_pixel} cells a pixel: rows {red:?}"
        );
    }
}

#[test]
fn the_far_view_forgets_cells_that_have_gone() {
    let mut stage = Stage::new(512, Cell { x: 100, y: 100 }, Cell { x: 300, y: 100 });
    let mut shot = |generations| {
        stage.step(generations);
        stage.shoot([0.0; 2], 8.0, Style::default(), Instant::now())
    };
    assert!(looks_like(Player::Red, shot(1)[12][12]));
    let later = shot(800);
    assert_eq!(later[12][12], colours::DEAD);
    assert!(looks_like(Player::Red, later[37][37]) && looks_like(Player::Blue, later[12][37]));
}

#[test]
fn a_held_picture_changes_only_when_its_time_is_up() {
    let (mut stage, start) = (Stage::new(16, Cell { x: 3, y: 3 }, Cell { x: 12, y: 12 }), Instant::now());
    let style = Style { hold: Duration::from_millis(334), ..Style::default() };
    let first = stage.shoot([0.0; 2], 0.25, style, start);
    stage.step(4);
    assert_eq!(stage.shoot([0.0; 2], 0.25, style, start + Duration::from_millis(333)), first);
    assert_ne!(stage.shoot([0.0; 2], 0.25, style, start + Duration::from_millis(334)), first);
}

#[test]
fn a_dying_cell_fades() {
    let mut stage = Stage::new(16, Cell { x: 1, y: 1 }, Cell { x: 12, y: 12 });
    stage.step(1);
    let (stepped, style) = (
        stage.engine.textures().contents().single_step_at.unwrap(),
        Style { fade: Duration::from_secs(2), ..Style::default() },
    );
    let reds = [0, 1, 2]
        .map(|seconds| stage.shoot([0.0; 2], 1.0 / 16.0, style, stepped + Duration::from_secs(seconds))[8][24][0]);
    assert_eq!(reds, [colours::of(Player::Red)[0], 127, colours::DEAD[0]]);
}
