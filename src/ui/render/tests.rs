//! The pixels that the real passes draw.

use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::engine::device::{begin_drawing, test_gpu};
use crate::engine::{AtExtinction, Engine, EngineChoice, FieldPicture};
use crate::game::{Move, Placement, stamps};
use crate::life::colours;
use crate::life::land::LandMap;
use crate::life::{Cell, Generation, Grid, PerPlayer, Player, Rules, Shape, Size};
use crate::platform::Moment;
use crate::platform::native::Wait;

const SIDE: u32 = 64;
const ENGINES: [EngineChoice; 2] = [EngineChoice::Gpu, EngineChoice::Cpu];

struct Stage {
    engine: Engine,
    field: FieldPicture,
    renderer: FieldRenderer,
    picture: Picture,
    style: Style,
}

impl Stage {
    fn of(grid: &Grid, engine: EngineChoice) -> Self {
        let mut engine = engine.start_on(&test_gpu(), grid.shape()).wait().unwrap();
        engine.load(grid).wait().unwrap();
        let pipelines = Arc::new(Pipelines::new(&test_gpu(), wgpu::TextureFormat::Rgba8Unorm));
        let field = FieldPicture {
            generation: 0,
            snapshot: engine.snapshot().unwrap(),
        };
        Self {
            engine,
            field,
            renderer: FieldRenderer::new(pipelines),
            picture: Picture::default(),
            style: Style::default(),
        }
    }

    /// A red glider and a blue block, on each engine.
    fn both(side: u32, glider: Cell, block: Cell) -> [Self; 2] {
        let mut placement = Placement::new(Shape::torus(Size::square(side)), 5).unwrap();
        for (name, cell) in [("Glider", glider), ("Block", block)] {
            placement.place(Move::Stamp(cell, stamps::named(name).stamp())).unwrap();
        }
        ENGINES.map(|engine| Self::of(placement.grid(), engine))
    }

    fn step(&mut self, generations: usize) {
        self.engine
            .run(&vec![Rules::LIFE; generations], AtExtinction::CarryOn)
            .wait()
            .unwrap();
        self.field.generation += generations as Generation;
        self.field.snapshot = self.engine.snapshot().unwrap();
    }

    /// Brings the picture up to date, and says whether it has changed.
    fn refresh(&mut self, origin: [f64; 2], cells_per_pixel: f64, now: Moment) -> bool {
        let framing = Framing {
            pixels: [SIDE; 2],
            origin,
            cells_per_pixel,
        };
        let style = self.style;
        self.picture.wanted = Some(Scene { framing, style });
        let refreshed = self.renderer.refresh(&self.field, &mut [&mut self.picture], now);
        refreshed.unwrap().has_changed
    }

    fn shoot(&mut self, origin: [f64; 2], cells_per_pixel: f64) -> Vec<Vec<[u8; 3]>> {
        self.shoot_at(origin, cells_per_pixel, test_gpu().platform.now())
    }

    /// Gives the picture at a moment, as rows of RGB pixels.
    fn shoot_at(&mut self, origin: [f64; 2], cells_per_pixel: f64, now: Moment) -> Vec<Vec<[u8; 3]>> {
        self.refresh(origin, cells_per_pixel, now);
        let gpu = test_gpu();
        let screen = gpu.render_texture("screen", [SIDE; 2], wgpu::TextureFormat::Rgba8Unorm);
        let mut encoder = gpu.encoder();
        self.picture
            .present(&mut begin_drawing(&mut encoder, &screen, wgpu::Color::BLACK));
        gpu.finish(encoder).wait().unwrap();
        let rows = |rows: &mut dyn Iterator<Item = &[u8]>| {
            rows.map(|row| row.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect())
                .collect()
        };
        gpu.read_texture(screen.texture(), rows).wait().unwrap()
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
    for mut stage in Stage::both(8, Cell { x: 6, y: 4 }, Cell { x: 6, y: 7 }) {
        let mut shot = |shapes| {
            stage.style.shapes = shapes;
            stage.shoot([5.0, 4.0], 1.0 / 16.0)
        };
        let (tiles, diamonds) = (shot(false), shot(true));
        let [red, blue] = Player::BOTH.map(colours::of);
        let middles = [tiles[8][8], tiles[24][8], tiles[40][8], tiles[8][56]];
        assert_eq!(middles, [colours::DEAD, red, blue, colours::OUTSIDE]);
        let corners = |pixels: &[Vec<[u8; 3]>]| [pixels[18][2], pixels[34][2]];
        assert_eq!(corners(&tiles), [red, blue]);
        assert_eq!(corners(&diamonds), [red, colours::DEAD]);
    }
}

#[test]
fn a_lone_glider_stays_visible_at_every_zoom_as_it_moves() {
    for mut stage in Stage::both(4096, Cell { x: 2040, y: 2040 }, Cell { x: 9, y: 9 }) {
        for round in 1..=24 {
            stage.step(28);
            let (cells_per_pixel, glider) = (0.2 * 1.4f64.powi(round), f64::from(2040 + 7 * round));
            let pixels = stage.shoot([glider - 32.3 * cells_per_pixel; 2], cells_per_pixel);
            let red: Vec<_> = (0..SIDE as usize)
                .filter(|&y| pixels[y].iter().any(|&pixel| looks_like(Player::Red, pixel)))
                .collect();
            assert!(
                !red.is_empty() && red.iter().all(|y| y.abs_diff(32) <= 7),
                "at {cells_per_pixel} cells a pixel: rows {red:?}"
            );
        }
    }
}

#[test]
fn the_far_view_forgets_cells_that_have_gone() {
    for mut stage in Stage::both(512, Cell { x: 100, y: 100 }, Cell { x: 300, y: 100 }) {
        let mut shot = |generations| {
            stage.step(generations);
            stage.shoot([0.0; 2], 8.0)
        };
        assert!(looks_like(Player::Red, shot(1)[12][12]));
        let later = shot(800);
        assert_eq!(later[12][12], colours::DEAD);
        assert!(looks_like(Player::Red, later[37][37]) && looks_like(Player::Blue, later[12][37]));
    }
}

#[test]
fn a_held_picture_changes_only_when_its_time_is_up() {
    for mut stage in Stage::both(16, Cell { x: 3, y: 3 }, Cell { x: 12, y: 12 }) {
        let start = test_gpu().platform.now();
        let shot = |stage: &mut Stage, millis| stage.shoot_at([0.0; 2], 0.25, start + Duration::from_millis(millis));
        stage.style.hold = Duration::from_millis(334);
        let first = shot(&mut stage, 0);
        stage.step(4);
        assert_eq!(shot(&mut stage, 333), first);
        assert_ne!(shot(&mut stage, 334), first);
    }
}

#[test]
fn a_dying_cell_fades() {
    for mut stage in Stage::both(16, Cell { x: 1, y: 1 }, Cell { x: 12, y: 12 }) {
        stage.style.fade = Duration::from_secs(2000);
        stage.shoot([0.0; 2], 1.0 / 16.0);
        stage.step(1);
        let stepped = test_gpu().platform.now();
        let reds = [0, 1000, 2000]
            .map(|seconds| stage.shoot_at([0.0; 2], 1.0 / 16.0, stepped + Duration::from_secs(seconds))[8][24][0]);
        assert_eq!(reds, [colours::of(Player::Red)[0], 127, colours::DEAD[0]]);
    }
}

#[test]
fn the_two_engines_give_the_same_picture_at_every_zoom() {
    let mut placement = Placement::new(Shape::torus(Size::new(4001, 3003)), 300_000).unwrap();
    placement.place(Move::Fill { seed: 3 }).unwrap();
    let mut stages = ENGINES.map(|engine| Stage::of(placement.grid(), engine));
    // Out and in again, so that levels that were left out have to be rebuilt.
    for cells_per_pixel in [0.1, 0.7, 3.0, 7.0, 15.0, 30.0, 70.0, 100.0, 200.0, 700.0, 14.0, 8.0] {
        let mut live_pixels = 0;
        for stage in &mut stages {
            stage.step(3);
        }
        let live = crate::life::SparseGrid::from_grid(&stages[1].engine.read().wait().unwrap())
            .unwrap()
            .live_cells()
            .nth(50_000)
            .unwrap();
        for centre in [[live.x.into(), live.y.into()], [0.0, 0.0], [4001.0, 3003.0]] {
            let origin = centre.map(|along: f64| along - 31.6 * cells_per_pixel);
            let [on_gpu, on_cpu] = stages
                .each_mut()
                .map(|stage| stage.shoot(origin, cells_per_pixel).concat());
            let differences = on_gpu
                .as_flattened()
                .iter()
                .zip(on_cpu.as_flattened())
                .map(|(one, other)| one.abs_diff(*other));
            // Filtering rounds differently in textures of different sizes.
            let allowed = if cells_per_pixel < 6.0 { 0 } else { 6 };
            let largest = differences.max().unwrap();
            assert!(
                largest <= allowed,
                "{largest} at {cells_per_pixel} cells a pixel, around {centre:?}"
            );
            live_pixels += on_gpu
                .iter()
                .filter(|pixel| pixel.iter().any(|&channel| channel > 80))
                .count();
        }
        assert!(live_pixels > 0, "nothing to compare at {cells_per_pixel} cells a pixel");
    }
}

#[test]
fn a_charged_player_looks_different_and_the_other_does_not() {
    for mut stage in Stage::both(8, Cell { x: 6, y: 4 }, Cell { x: 6, y: 7 }) {
        let only_red = PerPlayer { red: true, blue: false };
        (stage.style.charged, stage.style.cores) = (only_red, only_red);
        let pixels = stage.shoot([5.0, 4.0], 1.0 / 16.0);
        assert_eq!(
            [pixels[19][8], pixels[40][8]],
            [colours::charged(Player::Red), colours::of(Player::Blue)]
        );
        assert!(pixels[24][8].iter().all(|&channel| channel > 220), "the core is white");
    }
}

#[test]
fn far_out_the_map_lies_on_its_land_on_either_engine() {
    for mut stage in Stage::both(4096, Cell { x: 9, y: 9 }, Cell { x: 29, y: 9 }) {
        // RED holds the north-east quarter, and BLUE has just taken the south-east one.
        let quarter = |index: u32| match (index % 16 >= 8, index / 16 >= 8) {
            (true, false) => [255, 0, 0, 128],
            (true, true) => [0, 255, 0, 0],
            (false, _) => [0, 0, 0, 128],
        };
        let map = LandMap {
            edition: 1,
            generation: 0,
            size: Size::square(16),
            district_side: 256,
            texels: (0..256).map(quarter).collect(),
            shares: PerPlayer::both(0.25),
            fronts: Vec::new(),
        };
        stage.renderer.show_land(&Arc::new(map)).unwrap();
        stage.style.land = Some(1);
        let pixels = stage.shoot([1536.0; 2], 16.0);
        let [empty, held, gained] = [pixels[10][10], pixels[10][54], pixels[54][54]];
        assert_eq!(empty, colours::DEAD);
        assert!(looks_like(Player::Red, held) && held[0] < 130, "{held:?}");
        assert!(looks_like(Player::Blue, gained) && gained[2] > 220, "{gained:?}");
    }
}

#[test]
fn a_picture_says_that_it_has_changed_only_after_a_step_or_a_move() {
    for mut stage in Stage::both(16, Cell { x: 4, y: 4 }, Cell { x: 12, y: 12 }) {
        let has_changed = |stage: &mut Stage, left: f64| stage.refresh([left, 0.0], 0.25, Moment::START);
        assert_eq!(
            [0.0, 0.0, 1.0, 1.0].map(|left| has_changed(&mut stage, left)),
            [true, false, true, false]
        );
        stage.step(1);
        assert_eq!([1.0, 1.0].map(|left| has_changed(&mut stage, left)), [true, false]);
    }
}
