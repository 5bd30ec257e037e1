//! The sandbox without its screen.

mod model;
mod random_work;
mod saving;
mod stories;

use super::{Edit, EngineMaker};
use crate::engine::EngineChoice;
use crate::game::sketch::{About, Sketch};
use crate::game::{PowerUps, stamps};
use crate::life::{Player, Point, Rule, SparseGrid};

const ON_CPU: EngineMaker = EngineMaker {
    choice: EngineChoice::Cpu,
    gpu: None,
};

fn sketch_of(field: SparseGrid) -> Sketch {
    Sketch::new(About::default(), field, Rule::LIFE, PowerUps::default())
}

fn on_gpu() -> EngineMaker {
    EngineMaker {
        choice: EngineChoice::Gpu,
        gpu: Some(crate::engine::device::test_gpu()),
    }
}

fn put(stamp: &str, x: i64, y: i64) -> Edit {
    Edit::Put {
        cells: stamps::named(stamp).stamp().grid().clone().into(),
        corner: Point { x, y },
    }
}

fn paint_blue_block(x: i64, y: i64) -> Edit {
    let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| Point { x, y }.offset(dx, dy));
    Edit::Paint(block.into(), Some(Player::Blue))
}
