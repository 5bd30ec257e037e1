//! The calm field behind the settings.

use crate::formats::replay::{Replay, Start};
use crate::game::{Preset, Settings, stamps};
use crate::life::{Grid, Player, Point, Shape, Size};

/// Oscillators, and ships in lanes of their own, so that it never erupts and never stops.
pub fn replay() -> Replay {
    use Player::{Blue, Red};
    let shape = Shape::torus(Size::new(96, 60));
    let mut grid = Grid::new(shape);
    let exhibits = [
        ("Light ship", Red, 6, 3),
        ("Light ship", Red, 54, 3),
        ("Middle ship", Blue, 20, 52),
        ("Middle ship", Blue, 68, 52),
        ("Pulsar", Red, 10, 14),
        ("Pulsar", Blue, 73, 32),
        ("Pentadecathlon", Red, 14, 40),
        ("Pentadecathlon", Blue, 72, 16),
        ("Beacon", Blue, 3, 33),
        ("Beacon", Red, 89, 23),
        ("Toad", Blue, 27, 31),
        ("Toad", Red, 65, 26),
        ("Loaf", Red, 2, 44),
        ("Loaf", Blue, 90, 12),
        ("Blinker", Blue, 28, 13),
        ("Blinker", Red, 65, 45),
    ];
    for (name, player, x, y) in exhibits {
        let stamp = stamps::named(name).stamp();
        stamp
            .cells()
            .filter_map(|cell| shape.locate(Point { x, y }.offset(cell.x, cell.y)))
            .for_each(|cell| grid.set(cell, Some(player)));
    }
    Replay::new(Settings { shape, sandbox: true, ..Preset::Classic.settings() }, Start::from_field(&grid))
}

#[test]
fn the_backdrop_repeats_for_ever() {
    use crate::engine::{AtExtinction, cpu};
    let replay = replay();
    let start = replay.start.field(&replay.game.settings).unwrap();
    let mut engine = cpu::start(&start).unwrap();
    engine.run(&[crate::life::Rules::LIFE; 480], AtExtinction::Stop).unwrap();
    assert!(engine.read().unwrap() == start);
}
