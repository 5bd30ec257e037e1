//! The sandbox without its screen.

mod model;
mod random_work;
mod saving;
mod stories;

use super::EngineMaker;
use super::timeline::Keyframe;
use super::workbench::Workbench;
use crate::engine::EngineChoice;
use crate::game::PowerUps;
use crate::game::sketch::{About, Sketch};
use crate::life::{Rule, SparseGrid};

const ON_CPU: EngineMaker = EngineMaker {
    choice: EngineChoice::Cpu,
    gpu: None,
};

fn sketch_of(field: SparseGrid) -> Sketch {
    Sketch::new(About::default(), field, Rule::LIFE, PowerUps::default())
}

fn workbench(field: SparseGrid, maker: EngineMaker, most_bytes: usize) -> Workbench {
    let Sketch { field, course, .. } = sketch_of(field);
    Workbench::new(Keyframe { field, course }, maker, most_bytes)
}
