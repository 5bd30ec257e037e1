//! Going through the back ends and their adapters until one does everything right.

use super::probe::{self, ProbeError, ProbeTask, Stage};
use super::{Drivers, StartMark};
use crate::engine::device::{
    Adapter, AdapterDescription, AdapterKind, Backend, Gpu, GpuError, PassedOver, catch_quietly,
};
use crate::engine::gpu::{Flaw, Variant};
use crate::platform::native::{self, Wait};

/// After this many starts in a row have died, a probe's word no longer counts, since it cannot do all that the game
/// does.
const MOST_DEATHS: u32 = 3;

/// Whoever wants a device: a window, or a command.
pub trait Client {
    type Product;
    const HAS_WINDOW: bool;

    fn instance_descriptor(&self) -> wgpu::InstanceDescriptor;

    /// Whether the adapter is worth trying.
    fn accepts(&self, adapter: &AdapterDescription) -> bool;

    /// Makes what the client needs on a device that has passed its checks. An error passes the adapter over.
    fn build(&self, gpu: Gpu, instance: &wgpu::Instance) -> anyhow::Result<Self::Product>;
}

pub struct Opened<T> {
    pub product: T,
    /// The note that this process is inside a driver. The start counts as finished when this is dropped. A window keeps
    /// it until it has shown a frame.
    pub mark: StartMark,
}

/// One pass through the back ends.
struct Search<'a, C> {
    drivers: &'a Drivers,
    client: &'a C,
    tell: &'a dyn Fn(String),
    /// Why each adapter so far would not do.
    refusals: Vec<String>,
}

impl Drivers {
    /// Starts the back ends one at a time, and takes software only when none of them has hardware that works.
    /// `tell` is given what the player should know.
    pub fn open<C: Client>(
        &self,
        backends: &[Backend],
        client: &C,
        tell: &dyn Fn(String),
    ) -> Result<Opened<C::Product>, GpuError> {
        let mut search = Search {
            drivers: self,
            client,
            tell,
            refusals: Vec::new(),
        };
        let (mut usable, mut left_out) = (Vec::new(), Vec::new());
        for &backend in backends {
            match self.notes.failure(backend) {
                Some(failure) if !backend.is_asked_for() => left_out.push(failure),
                _ => usable.push(backend),
            }
        }
        let mut found = search.go_through(&usable);
        for failure in left_out {
            // A window has nothing else to fall back on, and the driver may have been updated since.
            if found.is_none() && C::HAS_WINDOW {
                found = search.go_through(&[failure.backend]);
            } else {
                search.pass_over(&failure);
            }
        }
        let Search { refusals, .. } = search;
        found.ok_or_else(|| {
            GpuError::NoAdapter(if refusals.is_empty() {
                String::new()
            } else {
                format!(" ({})", refusals.join("; "))
            })
        })
    }

    /// Starts a back end in a probe, and notes what happened.
    pub fn probe(&self, backend: Backend, with_window: bool) -> Result<(), PassedOver> {
        match probe::run(ProbeTask::Start { backend, with_window }, &|_| ()) {
            Ok(_) => self.notes.note_success(backend, with_window),
            Err(ProbeError::Crashed { stage, .. }) => {
                return Err(self.condemn(backend, format!("crashed while {stage}")));
            }
            Err(error @ ProbeError::Hung(_)) => return Err(self.condemn(backend, error.to_string())),
            // These say nothing about the driver.
            Err(error @ (ProbeError::Killed | ProbeError::CannotRun(_))) => log::info!("{backend} {error}"),
        }
        Ok(())
    }

    fn condemn(&self, backend: Backend, cause: String) -> PassedOver {
        let failure = PassedOver { backend, cause };
        self.notes.note_failure(&failure);
        failure
    }

    /// Decides whether a back end may be loaded into this process.
    fn admit(&self, backend: Backend, has_window: bool) -> Result<(), PassedOver> {
        let deaths = self.notes.deaths_in_a_row(backend);
        if deaths >= MOST_DEATHS && !backend.is_asked_for() {
            return Err(self.condemn(backend, format!("ended the last {deaths} starts")));
        }
        // A start that died may only have been killed. The probe tells that from a crash.
        let is_in_doubt = deaths > 0 || self.notes.failure(backend).is_some();
        let is_untried = has_window && !self.notes.works_with_a_window(backend);
        if (is_in_doubt || is_untried) && !probe::is_inside_one() {
            self.probe(backend, has_window)
        } else {
            Ok(())
        }
    }
}

impl<C: Client> Search<'_, C> {
    fn go_through(&mut self, backends: &[Backend]) -> Option<Opened<C::Product>> {
        let mut software = Vec::new();
        for &backend in backends {
            if let Err(failure) = self.drivers.admit(backend, C::HAS_WINDOW) {
                self.pass_over(&failure);
                continue;
            }
            let mark = self.drivers.notes.mark_start(backend);
            for adapter in self.start(backend) {
                if adapter.description.kind == AdapterKind::Software {
                    software.push(adapter);
                } else if let Some(product) = self.try_adapter(&adapter) {
                    return Some(Opened { product, mark });
                }
            }
        }
        software.into_iter().find_map(|adapter| {
            let mark = self.drivers.notes.mark_start(adapter.description.backend);
            Some(Opened {
                product: self.try_adapter(&adapter)?,
                mark,
            })
        })
    }

    fn start(&mut self, backend: Backend) -> Vec<Adapter> {
        log::info!("starting {backend}");
        probe::announce(Stage::Loading);
        let started = catch_quietly(|| backend.start(self.client.instance_descriptor()).wait());
        if started.is_err() {
            self.refusals.push(format!("{backend} could not be started"));
        }
        let mut adapters = started.unwrap_or_default();
        adapters.retain(|adapter| self.client.accepts(&adapter.description));
        adapters
    }

    fn pass_over(&mut self, failure: &PassedOver) {
        self.refusals.push(failure.to_string());
        // A window shows these on its first screen, beside a button.
        if !C::HAS_WINDOW {
            (self.tell)(format!(
                "{failure}. To try it again, set WGPU_BACKEND={}",
                failure.backend.id()
            ));
        }
    }

    fn try_adapter(&mut self, adapter: &Adapter) -> Option<C::Product> {
        let tried = catch_quietly(|| self.check_and_build(adapter));
        let error = match tried.unwrap_or_else(|_| Err(anyhow::anyhow!("failed inside its driver"))) {
            Ok(product) => return Some(product),
            Err(error) => error,
        };
        let description = &adapter.description;
        log::info!("{description} {error:#}");
        if let Some(Flaw::WrongCells(_)) = error.downcast_ref() {
            (self.tell)(format!(
                "{description} computes wrong cells, so it is passed over. A newer driver may help"
            ));
        }
        self.refusals.push(format!("{description} {error}"));
        None
    }

    fn check_and_build(&self, adapter: &Adapter) -> anyhow::Result<C::Product> {
        probe::announce(Stage::OpeningDevice);
        let gpu = adapter.request_device(&native::platform()).wait()?;
        for variant in Variant::first_for(&gpu) {
            probe::announce(Stage::Checking(variant.to_string()));
            variant.check(&gpu).wait()?;
        }
        probe::announce(Stage::Drawing);
        self.client.build(gpu, &adapter.instance)
    }
}
