//! Selecting and editing on the workbench, and which edits make one step.

use std::sync::Arc;

use super::{OpenStep, Workbench, loaded};
use crate::engine::EngineError;
use crate::life::{Extent, Size, SparseGrid};
use crate::play::sandbox::edit::{Edit, Failure, Selection};
use crate::play::sandbox::plane::place_on;
use crate::play::sandbox::timeline::Change;

impl Workbench {
    /// Selects a rectangle or nothing, which puts down whatever floats. It changes no cell, so it is no step.
    pub async fn select(&mut self, rectangle: Option<Extent>) -> Result<(), EngineError> {
        let shape = self.engine().await?.shape();
        let largest = Size::square(Size::LONGEST_SIDE);
        let possible = rectangle.filter(|rectangle| rectangle.size.fits_in(largest));
        self.selection = possible.and_then(|wanted| place_on(shape, wanted)).map(Selection::of);
        self.open_step.take_if(|step| *step == OpenStep::Drag);
        Ok(())
    }

    /// Selects the live cells or, with none, the field.
    pub async fn select_all(&mut self) -> Result<(), EngineError> {
        let field = self.engine().await?.read_sparse().await?;
        self.select(field.extent().or(Some(field.shape().extent()))).await
    }

    /// Gives the selected cells or, with no selection, the whole field.
    pub async fn selected_cells(&mut self) -> Result<Arc<SparseGrid>, EngineError> {
        let selection = self.selection.clone();
        let engine = self.engine().await?;
        match selection {
            Some(selection) => selection.cells(engine).await,
            None => Ok(Arc::new(engine.read_sparse().await?)),
        }
    }

    /// Makes an edit and records it. If it `continues`, paint joins the last stroke, and a move takes the place of the
    /// last move.
    pub async fn edit(&mut self, edit: &Edit, continues: bool) -> Result<(), Failure> {
        let (is_paint, is_move) = (matches!(edit, Edit::Paint(..)), matches!(edit, Edit::Move { .. }));
        self.is_in_stroke &= continues && is_paint;
        if continues && is_move && self.open_step == Some(OpenStep::Drag) {
            self.undo().await?;
            self.timeline.forget_undone();
        }
        self.open_step.take_if(|step| *step == OpenStep::Drag);
        self.engine().await?;
        self.is_current = false;
        let edited = edit.apply(loaded(&mut self.engine), self.selection.as_ref()).await;
        // These are found before any cell is changed.
        self.is_current = matches!(
            edited,
            Ok(_) | Err(Failure::TooLarge { .. } | Failure::TooLargeToFill { .. })
        );
        let edited = edited?;
        if edited.deltas.is_empty() {
            self.selection = edited.selection;
            return Ok(());
        }
        let restart = (edited.starts_afresh && self.course.generation > 0).then(|| {
            self.course.restart();
            Change::Restart
        });
        let joins = self.is_in_stroke && self.timeline.rejoin_last_edit();
        let changes = restart.into_iter().chain(edited.deltas.into_iter().map(Change::Edit));
        if joins {
            self.timeline.push(changes, None);
            self.changes += 1;
        } else {
            self.record(changes, edited.selection);
        }
        self.open_step = is_move.then_some(OpenStep::Drag);
        self.is_in_stroke = is_paint;
        if self.timeline.wants_keyframe() {
            self.note_field().await?;
        }
        Ok(())
    }
}
