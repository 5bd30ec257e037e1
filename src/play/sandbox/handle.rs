//! The screen's end of a running sandbox.

use std::sync::Arc;

use super::view::{Copying, SandboxView};
use super::workbench::EngineMaker;
use super::worker::{SandboxMail, SandboxWorker, USUAL_SPEED};
use crate::game::sketch::Sketch;
use crate::life::SparseGrid;
use crate::platform::Platform;
use crate::play::files::{SketchFolder, SketchSource};
use crate::play::task::{Closing, FieldUnavailable, Handle};

/// The way to a running sandbox. Its events are notices for the player.
pub type SandboxHandle = Handle<SandboxWorker>;

impl SandboxHandle {
    /// Opens a sketch in a task of its own, once `after` has finished.
    pub fn start(
        source: SketchSource,
        folder: SketchFolder,
        maker: EngineMaker,
        platform: &Platform,
        after: Closing,
    ) -> Self {
        let view = SandboxView::at_rest(&source.sketch, source.speed.unwrap_or(USUAL_SPEED));
        Self::spawn(view, platform, after, |shared| {
            SandboxWorker::new(source, folder, maker, shared)
        })
    }

    /// Whether a view shows the outcome of every command so far.
    pub fn has_kept_up(&self, view: &SandboxView) -> bool {
        view.commands_done == self.requests_sent()
    }

    pub fn change_engines(&self, maker: EngineMaker) {
        self.post(SandboxMail::Engines(maker));
    }

    /// Asks for the work as it is once all earlier commands are done.
    pub fn copy_sketch(&self) -> impl Future<Output = Result<Sketch, FieldUnavailable>> + Send + use<> {
        self.ask(SandboxMail::CopySketch)
    }

    /// Asks for the selected cells or, with no selection, the whole field.
    pub fn copy_cells(
        &self,
        copying: Copying,
    ) -> impl Future<Output = Result<Arc<SparseGrid>, FieldUnavailable>> + Send + use<> {
        self.ask(move |sender| SandboxMail::CopyCells(copying, sender))
    }

    /// Waits until all earlier commands are saved, or have failed to be.
    pub async fn save(&self) {
        self.ask(SandboxMail::Save).await.ok();
    }
}
