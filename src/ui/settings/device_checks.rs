//! Finding out, behind the settings screen, whether this device is too slow or too small for the chosen field.

use crate::engine::device::Gpu;
use crate::engine::gpu::{GpuEngine, room};
use crate::engine::{Capacity, EngineError, EngineKind, cpu};
use crate::game::{PowerUps, Press, Presses, Slot};
use crate::life::{Player, Rules, Size};
use crate::platform::Job;
use crate::ui::form::{Form, TooLarge};
use crate::ui::services::Services;

/// What the settings screen tells a device that cannot keep up.
#[derive(Clone, Copy)]
pub struct Shortfall {
    /// The generations a second that the chosen field would get.
    pub rate: f64,
    pub suited: Size,
}

/// The trials of how fast each engine is on this device, and of whether a field fits its memory.
#[derive(Default)]
pub struct DeviceChecks {
    /// What each engine can do, or `None` if it could not be tried or is being tried. One that is being tried is the
    /// last.
    known: Vec<(EngineKind, Option<Capacity>)>,
    speed_trial: Option<Job<Option<Capacity>>>,
    shortfall: Option<Shortfall>,
    /// The size whose memory was last asked about. Clear it when the free memory may have changed.
    pub asked: Option<Size>,
    memory_trial: Option<Job<Option<Size>>>,
    /// The largest field that fits, if that size does not.
    largest: Option<Size>,
}

/// Gives the rules of a trial, in which both players fire Gnarl and Explode, out of step.
fn typical_schedule() -> Vec<Rules> {
    let [_, gnarl, explode] = Slot::ALL;
    let mut presses = Presses::new(PowerUps::default());
    for (player, start) in [(Player::Red, 0), (Player::Blue, 9)] {
        for (generation, slot) in [(start, gnarl), (start + 2, explode)] {
            let press = Press {
                generation,
                player,
                slot,
            };
            presses.add(press).expect("each is ready");
        }
    }
    presses.schedule(0..22)
}

async fn try_engine(kind: EngineKind, gpu: &Gpu) -> Result<Capacity, EngineError> {
    let mut engine = match kind {
        EngineKind::Gpu => GpuEngine::start(gpu, Capacity::TRIAL_FIELD).await?.into(),
        EngineKind::Cpu | EngineKind::Reference => cpu::start(Capacity::TRIAL_FIELD)?.into(),
    };
    Capacity::measure(&mut engine, &typical_schedule(), &gpu.platform).await
}

impl DeviceChecks {
    /// Finds out whether the device is quick enough for `form`, and then whether the field fits its memory. The second
    /// question is asked of the form in a dialog, if there is one. Says whether that has shrunk a field.
    pub fn follow(&mut self, form: &mut Form, form_in_dialog: Option<&mut Form>, services: &Services) -> bool {
        let Some(gpu) = services.gpu() else { return false };
        // Each trial takes memory, which would spoil the other's answer, so they never run together.
        if self.memory_trial.is_none() {
            self.shortfall = self.check_speed(form, gpu, services);
        }
        self.speed_trial.is_none() && self.check_memory(form_in_dialog.unwrap_or(form), gpu, services)
    }

    /// Gives how far the device falls short of the chosen field. Until the trials are over, there is no shortfall.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.shortfall.filter(|_| self.memory_trial.is_none())
    }

    fn check_speed(&mut self, form: &Form, gpu: &Gpu, services: &Services) -> Option<Shortfall> {
        if let Some(Ok(measured)) = Job::take_finished(&mut self.speed_trial)
            && let Some((_, capacity)) = self.known.last_mut()
        {
            *capacity = measured;
        }
        let (size, rate) = (form.shape()?.size, form.speed.rate()?);
        Capacity::LEAST.smaller_field(size, rate)?;
        let kind = Some(services.engine.in_window(gpu.kind(), size)).filter(|&kind| kind != EngineKind::Reference)?;
        let Some(&(_, capacity)) = self.known.iter().find(|&&(tried, _)| tried == kind) else {
            if self.speed_trial.is_none() {
                let gpu = gpu.clone();
                self.known.push((kind, None));
                self.speed_trial = Some(services.start_job(async move |_, _| try_engine(kind, &gpu).await.ok()));
            }
            return None;
        };
        Some(Shortfall {
            rate: capacity?.rate_on(size),
            suited: capacity?.smaller_field(size, rate)?,
        })
    }

    /// Shrinks a preset that does not fit, and says whether it has. A typed size is marked as too large.
    fn check_memory(&mut self, form: &mut Form, gpu: &Gpu, services: &Services) -> bool {
        if let Some(answer) = Job::take_finished(&mut self.memory_trial) {
            self.largest = answer.ok().flatten();
        }
        form.too_large = None;
        let Some(asked) = form.shape().map(|shape| shape.size) else {
            return false;
        };
        let is_on_gpu = services.engine.in_window(gpu.kind(), asked) == EngineKind::Gpu;
        if self.memory_trial.is_some() || !room::is_in_doubt(asked) || !is_on_gpu {
            return false;
        }
        if self.asked != Some(asked) {
            let (gpu, last_match) = (gpu.clone(), services.closing.clone());
            self.asked = Some(asked);
            self.memory_trial = Some(services.start_job(async move |_, _| {
                // The last match must have given its memory back.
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
}
