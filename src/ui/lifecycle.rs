//! Losing a device, and closing the window.

use std::sync::Arc;

use super::Gui;
use crate::play::Saving;
use crate::render::Pipelines;

impl Gui {
    /// Lets go of all that was made on a lost device. DirectX 12 gives no new one before that.
    pub fn release_device(&mut self) {
        self.pipelines = None;
        self.device_trial.release_device();
        let session = self.screen.session();
        session.runner.release_device();
        session.field.release_device();
    }

    /// Carries on with a new device.
    pub fn attach_device(&mut self, pipelines: Pipelines) {
        self.pipelines = Some(Arc::new(pipelines));
        if let Some((table, engine)) = self.screen.table().zip(self.engine_supplier()) {
            table.runner.supply(engine);
        }
    }

    /// Says no, once, while the match could not be saved.
    pub fn may_close(&mut self) -> bool {
        let is_unsaved = self.screen.table().is_some_and(|table| matches!(table.view.saving, Saving::Failing(_)));
        if !is_unsaved || self.warned_of_closing {
            return true;
        }
        self.warned_of_closing = true;
        self.notice("this match is not saved: choose “Save the replay” in the menu, or close again to lose it");
        false
    }

    /// Waits until the match and every export are saved, and says where the match is.
    pub fn shut_down(&mut self) -> Option<String> {
        self.report_linked_match();
        let runner = &mut self.screen.session().runner;
        runner.stop().wait();
        let saving = runner.frame().view.saving.clone();
        self.screen.session().refresh();
        self.enter_in_record();
        self.progress.wait_until_saved();
        self.jobs.wait_for_exports();
        self.device_trial.release_device();
        if let Saving::SavedAt(place) = saving { Some(place) } else { None }
    }
}

/// A driver must not be unloaded under a runner that is still using it.
impl Drop for Gui {
    fn drop(&mut self) {
        self.shut_down();
    }
}
