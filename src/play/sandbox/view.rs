//! What a sandbox is told, and what it shows.

use std::path::PathBuf;

use super::Edit;
use crate::game::{Presses, Slot, Speed};
use crate::life::{Generation, Player, Population, Rule, Shape};

#[derive(Clone, Debug)]
pub enum Command {
    Edit(Edit),
    /// One more piece of the last edit, such as of a stroke. Undo takes them back together.
    ContinueEdit(Edit),
    Undo,
    Redo,
    ToggleRun,
    Pause,
    Step,
    StepBack,
    /// Brings back the cells of generation 0, under the present rule and on the present field if they fit.
    ReturnToStart,
    Faster,
    Slower,
    SetRule(Rule),
    Reshape(Shape),
    Press(Player, Slot),
}

#[derive(Clone, Debug)]
pub struct SandboxView {
    pub shape: Shape,
    pub generation: Generation,
    pub population: Population,
    /// Those that still matter, with the base rule.
    pub presses: Presses,
    pub is_running: bool,
    pub speed: Speed,
    /// Generations a second, where that is not the chosen speed.
    pub real_rate: Option<f64>,
    /// The share of the time that goes into stepping.
    pub load: f32,
    pub can_undo: bool,
    pub can_redo: bool,
    pub can_step_back: bool,
    /// The number of commands that this view shows the outcome of.
    pub commands_done: u64,
    /// Where the work is saved. It is `None` until the sandbox has started.
    pub path: Option<PathBuf>,
    /// Why the work cannot be saved, if it cannot.
    pub saving_failure: Option<String>,
}
