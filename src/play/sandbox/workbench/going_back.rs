//! Going back to an earlier generation. That is a step like any other, so Undo brings back whatever it leaves behind.

use std::sync::Arc;

use super::{OpenStep, Workbench};
use crate::engine::EngineError;
use crate::game::sketch::Sketch;
use crate::life::{Generation, Shape};
use crate::play::sandbox::edit::Selection;
use crate::play::sandbox::plane::{have_same_edges, with_edges_of};

impl Workbench {
    /// Whether the history still has the run that led on from an earlier generation.
    pub fn can_go_back_to(&self, generation: Generation) -> bool {
        generation < self.course.generation && self.timeline.run_from(generation).is_some()
    }

    /// Brings back the cells that were run on from at an earlier generation. Steps back that follow one another are one
    /// step for Undo.
    pub async fn go_back_to(&mut self, generation: Generation) -> Result<(), EngineError> {
        let run = self.timeline.run_from(generation);
        let Some(run) = run.filter(|_| generation < self.course.generation) else {
            return Ok(());
        };
        let shape = self.engine().await?.shape();
        let present = self.course.clone();
        let past = self.look_back(run, generation).await;
        self.course = present;
        let mut past = past?;
        past.course.presses.base_rule = self.course.presses.base_rule;
        let joins = self.open_step == Some(OpenStep::GoingBack);
        self.bring_back(past, shape, joins).await?;
        self.open_step = Some(OpenStep::GoingBack);
        Ok(())
    }

    pub async fn step_back(&mut self) -> Result<(), EngineError> {
        self.engine().await?;
        self.go_back_to(self.course.generation.saturating_sub(1)).await
    }

    /// Brings back the cells of generation 0.
    pub async fn return_to_start(&mut self) -> Result<(), EngineError> {
        let shape = self.engine().await?.shape();
        if self.course.generation == 0 {
            return Ok(());
        }
        let mut course = self.course.clone();
        course.restart();
        let (about, field) = (self.about.clone(), course.start.clone());
        self.bring_back(Sketch { about, field, course }, shape, false).await
    }

    /// Makes an earlier keyframe the present. Its cells get the present edges, unless they do not fit those.
    async fn bring_back(&mut self, mut past: Sketch, present: Shape, joins: bool) -> Result<(), EngineError> {
        if !have_same_edges(past.field.shape(), present)
            && let Ok(field) = with_edges_of(present, &past.field)
        {
            past.field = Arc::new(field);
        }
        let keeps_edges = have_same_edges(past.field.shape(), present);
        let selection = self.selection.as_ref().filter(|_| keeps_edges).map(Selection::put_down);
        self.jump_to(past, selection, joins).await
    }
}
