//! Finding out, behind a form, whether its field fits the graphics memory.

use crate::engine::device::Gpu;
use crate::engine::gpu::room;
use crate::engine::{EngineChoice, EngineKind};
use crate::life::Size;
use crate::platform::{Job, Platform};
use crate::play::Closing;
use crate::ui::form::{Form, TooLarge};

/// The answer for the size that was last asked about.
#[derive(Default)]
pub struct MemoryCheck {
    asked: Option<Size>,
    running: Option<Job<Option<Size>>>,
    /// The largest field that fits, if that size does not.
    largest: Option<Size>,
}

impl MemoryCheck {
    /// Shrinks a preset that does not fit, and says whether it has. A typed size is marked as too large.
    /// `last_match` must have given its memory back before any is tried.
    pub fn follow(
        &mut self,
        form: &mut Form,
        engine: EngineChoice,
        gpu: &Gpu,
        last_match: &Closing,
        platform: &Platform,
    ) -> bool {
        if let Some(answer) = Job::take_finished(&mut self.running) {
            self.largest = answer.ok().flatten();
        }
        form.too_large = None;
        let Some(asked) = form.shape().map(|shape| shape.size) else {
            return false;
        };
        if self.is_running() || !room::is_in_doubt(asked) || engine.in_window(gpu.kind(), asked) != EngineKind::Gpu {
            return false;
        }
        if self.asked != Some(asked) {
            let (gpu, last_match) = (gpu.clone(), last_match.clone());
            self.asked = Some(asked);
            self.running = Some(Job::start(platform, async move |_| {
                last_match.finished().await;
                room::smaller_field(&gpu, asked).await.ok().flatten()
            }));
            return false;
        }
        let Some(largest) = self.largest else { return false };
        if !form.has_size_of_preset() {
            form.too_large = Some(TooLarge { asked, largest });
            return false;
        }
        log::info!("the graphics memory cannot hold a field of {asked}, so it has shrunk to {largest}");
        form.shrink_to(largest);
        form.shrunk = Some(TooLarge { asked, largest });
        true
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Makes the next form be tried afresh, since the free memory may have changed.
    pub fn forget(&mut self) {
        self.asked = None;
    }
}
