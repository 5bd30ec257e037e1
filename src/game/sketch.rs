//! The work in a sandbox.

#[cfg(program)]
use std::sync::Arc;

#[cfg(program)]
use super::{PowerUps, Presses};
#[cfg(program)]
use crate::life::{Generation, Rule, Shape, Size, SparseGrid};

/// The name, the authors and the comments of a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub name: Option<String>,
    /// Who found it and when, from its `#O` lines.
    pub authors: Vec<String>,
    pub comments: Vec<String>,
}

/// All that a sandbox's future depends on, apart from its cells.
#[cfg(program)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    pub generation: Generation,
    /// The power-ups that have been fired, and the base rule.
    pub presses: Presses,
    /// The field at generation 0, as it was when it last began to run.
    pub start: Arc<SparseGrid>,
}

/// One piece of work in the sandbox: its cells, its description and how far it has run.
#[cfg(program)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub about: Arc<About>,
    pub field: Arc<SparseGrid>,
    pub course: Course,
}

#[cfg(program)]
impl Course {
    /// Counts from generation 0 again, with every power-up ready.
    pub fn restart(&mut self) {
        self.generation = 0;
        self.presses.forget_from(0);
    }
}

#[cfg(program)]
impl Sketch {
    pub fn new(about: About, field: SparseGrid, rule: Rule, power_ups: PowerUps) -> Self {
        let (field, mut presses) = (Arc::new(field), Presses::new(power_ups));
        presses.base_rule = rule;
        Self {
            about: Arc::new(about),
            course: Course {
                generation: 0,
                presses,
                start: field.clone(),
            },
            field,
        }
    }

    /// Gives the field that a blank sandbox starts with, which has no edges.
    pub fn blank_shape() -> Shape {
        Shape::endless(Size::square(1024))
    }

    pub fn blank(shape: Shape, power_ups: PowerUps) -> Self {
        Self::new(About::default(), SparseGrid::empty(shape), Rule::LIFE, power_ups)
    }

    pub fn rule(&self) -> Rule {
        self.course.presses.base_rule
    }
}
