//! Finding out, behind the settings screen, whether this device is too slow for the chosen field.

use crate::engine::device::Gpu;
use crate::engine::gpu::GpuEngine;
use crate::engine::{Capacity, EngineChoice, EngineError, EngineKind, cpu};
use crate::game::{PowerUps, Press, Presses, Slot};
use crate::life::{Player, Rules, Size};
use crate::platform::{Job, Platform};
use crate::ui::form::Form;

/// What the settings screen tells a device that cannot keep up.
#[derive(Clone, Copy)]
pub struct Shortfall {
    /// The generations a second that the chosen field would get.
    pub rate: f64,
    pub suited: Size,
}

/// The trials of how fast each engine is on this device.
#[derive(Default)]
pub struct DeviceTrial {
    /// What each engine can do, or `None` if it could not be tried or is being tried. One that is being tried is the
    /// last.
    known: Vec<(EngineKind, Option<Capacity>)>,
    running: Option<Job<Option<Capacity>>>,
}

/// Gives the rules of a trial, in which both players fire Gnarl and Explode, out of step.
fn typical_schedule() -> Vec<Rules> {
    let [_, gnarl, explode] = Slot::ALL;
    let mut presses = Presses::new(PowerUps::default());
    let fired = [
        (0, Player::Red, gnarl),
        (2, Player::Red, explode),
        (9, Player::Blue, gnarl),
        (11, Player::Blue, explode),
    ];
    for (generation, player, slot) in fired {
        presses
            .add(Press {
                generation,
                player,
                slot,
            })
            .expect("each is ready");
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

impl DeviceTrial {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Gives how far the device falls short of the form's field, and starts a trial if that needs one. Until the trial
    /// is over, there is no shortfall.
    pub fn shortfall(
        &mut self,
        form: &Form,
        engine: EngineChoice,
        gpu: &Gpu,
        platform: &Platform,
    ) -> Option<Shortfall> {
        if let Some(Ok(measured)) = Job::take_finished(&mut self.running)
            && let Some((_, capacity)) = self.known.last_mut()
        {
            *capacity = measured;
        }
        let (size, rate) = (form.shape()?.size, form.speed.rate()?);
        Capacity::LEAST.smaller_field(size, rate)?;
        let kind = Some(engine.in_window(gpu.kind(), size)).filter(|&kind| kind != EngineKind::Reference)?;
        let Some(&(_, capacity)) = self.known.iter().find(|&&(tried, _)| tried == kind) else {
            if self.running.is_none() {
                let gpu = gpu.clone();
                self.known.push((kind, None));
                self.running = Some(Job::start(platform, async move |_| try_engine(kind, &gpu).await.ok()));
            }
            return None;
        };
        Some(Shortfall {
            rate: capacity?.rate_on(size),
            suited: capacity?.smaller_field(size, rate)?,
        })
    }
}
