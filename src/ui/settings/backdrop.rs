//! The calm field behind the settings.

use std::sync::Arc;

use crate::engine::cpu;
use crate::game::{MatchLog, Preset, Settings, Speed, Start, stamps};
use crate::life::{Grid, Player, Point, Shape, Size, SparseGrid};
use crate::play::{EngineSource, Mode, Request, SessionStart, Setup};
use crate::ui::live_field::LiveField;
use crate::ui::services::Services;

/// Starts the field behind the settings. It runs on the processor, so the first screen waits for no compiler.
pub fn start_backdrop(services: &Services) -> LiveField {
    let grid = exhibits();
    let settings = Settings {
        shape: grid.shape(),
        is_open_ended: true,
        ..Preset::Classic.settings()
    };
    let log = MatchLog::new(
        settings,
        Start::Field(Arc::new(SparseGrid::from_grid(&grid).expect("the backdrop is small"))),
    );
    let setup = Setup {
        speed: Speed::PerSecond(2),
        ..Setup::of(log, Mode::Backdrop)
    };
    let engine = cpu::start(grid.shape()).map(Into::into);
    LiveField::start(SessionStart::local(setup), EngineSource::Started(engine), services)
}

/// Lets the backdrop run, or holds it. One that nobody is looking at would only use power.
pub fn pace_backdrop(backdrop: &LiveField, runs: bool) {
    if backdrop.view.held == runs {
        backdrop
            .session
            .send_repeat(if runs { Request::Release } else { Request::Hold });
    }
}

/// Gives the backdrop's cells: oscillators, and ships in lanes of their own, so that it never erupts and never stops.
fn exhibits() -> Grid {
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
        for cell in stamp
            .cells()
            .filter_map(|cell| shape.locate(Point { x, y }.offset(cell.x, cell.y)))
        {
            grid.set(cell, Some(player));
        }
    }
    grid
}

#[test]
fn the_backdrop_repeats_for_ever() {
    use crate::engine::AtExtinction;
    let start = exhibits();
    let mut engine = cpu::start_with(&start).unwrap();
    engine
        .run(&[crate::life::Rules::LIFE; 480], AtExtinction::Stop)
        .unwrap();
    assert!(engine.read().unwrap() == start);
}
