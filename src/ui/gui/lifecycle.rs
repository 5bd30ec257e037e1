//! Losing a graphics device, and carrying on with another.

use std::sync::Arc;

use crate::play::Request;
use crate::render::Pipelines;
use crate::ui::Gui;

impl Gui {
    /// Lets go of all that was made on a lost device. DirectX 12 gives no new one before that.
    pub fn release_device(&mut self) {
        self.pipelines = None;
        self.device_trial.release_device();
        self.memory_check.release_device();
        let session = self.screen.session();
        // A match on the processor could go on, but nobody would see it.
        session.runner.send(Request::Hold);
        session.runner.release_device();
        session.field.release_device();
    }

    /// Carries on with a new device.
    pub fn attach_device(&mut self, pipelines: Pipelines) {
        self.pipelines = Some(Arc::new(pipelines));
        if let Some((table, engine)) = self.screen.table().zip(self.engine_supplier()) {
            table.runner.supply(engine);
            if self.dialog.is_none() {
                table.runner.send(Request::Release);
            }
        }
        self.driver_news.refresh();
    }

    /// Whether a back end has just become usable, so that the choice of a device should be made again.
    pub fn take_wish_for_new_device(&mut self) -> bool {
        self.screen.table().is_none() && std::mem::take(&mut self.driver_news.wants_new_device)
    }
}
