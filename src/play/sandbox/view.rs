//! What a sandbox is told, and what it shows.

use std::path::PathBuf;

use super::Edit;
use crate::game::sketch::Sketch;
use crate::game::{Presses, Slot, Speed};
use crate::life::{Extent, Generation, Player, Population, Rule, Shape};

/// What a player asks of a sandbox.
#[derive(Clone, Debug)]
pub enum Command {
    Edit(Edit),
    /// One more piece of the last stroke, or a move in the place of the last move. So a whole drag is one step.
    ContinueEdit(Edit),
    /// Selects a rectangle or nothing, and puts down whatever floats.
    Select(Option<Extent>),
    /// Selects the live cells or, with none, the field.
    SelectAll,
    Undo,
    Redo,
    ToggleRun,
    Pause,
    Step,
    /// Brings back the cells of the generation before, under the present rule and within the present edges if they fit.
    StepBack,
    /// Does the same for generation 0.
    ReturnToStart,
    /// Goes back to a generation, or runs to it as fast as possible.
    GoTo(Generation),
    Faster,
    Slower,
    /// Changes the base rule and, if a shape is given, the field in the same step.
    SetRule(Rule, Option<Shape>),
    /// Changes the field's size and edges. For a shape with no edges, the size does not count.
    Reshape(Shape),
    Press(Player, Slot),
    /// Gives the work a file, even if nothing has been done to it.
    Keep,
}

/// What becomes of cells that are copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Copying {
    Leave,
    /// The cells are cleared, unless they are too many for the clipboard.
    Cut,
}

/// All that a screen shows of a sandbox at one moment, apart from the field.
#[derive(Clone, Debug)]
pub struct SandboxView {
    pub shape: Shape,
    pub generation: Generation,
    pub population: Population,
    /// The presses that still matter, with the base rule.
    pub presses: Presses,
    pub selection: Option<Extent>,
    /// Whether the selected cells lie over the field, rather than being part of it.
    pub is_floating: bool,
    pub is_running: bool,
    /// Why the last run could not go on, until something else is done.
    pub stop: Option<String>,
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
    /// Where the work is saved. It is `None` for a blank field or a pattern that nothing has been done to.
    pub path: Option<PathBuf>,
    /// Why the work cannot be saved, if it cannot.
    pub saving_failure: Option<String>,
}

impl SandboxView {
    /// Gives the view of a sketch that has just been opened.
    pub(super) fn at_rest(Sketch { field, course, .. }: &Sketch, speed: Speed) -> Self {
        Self {
            shape: field.shape(),
            generation: course.generation,
            population: field.population(),
            presses: course.presses.latest(),
            selection: None,
            is_floating: false,
            is_running: false,
            stop: None,
            speed,
            real_rate: None,
            load: 0.0,
            can_undo: false,
            can_redo: false,
            can_step_back: false,
            commands_done: 0,
            path: None,
            saving_failure: None,
        }
    }
}
