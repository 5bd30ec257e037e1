//! Getting a graphics device from drivers that may crash, hang or compute wrong cells.
//!
//! A driver runs inside the program that loads it, so its crash is the program's. A back end that is not known to
//! work is therefore started in a child process first, which is called a probe. What the probes find is kept in
//! the data folder for later starts.

mod choice;
mod diagnosis;
mod notes;
pub mod probe;

use std::path::Path;

use notes::Notes;
use probe::{Findings, ProbeTask};

use crate::engine::device::{AdapterDescription, AdapterKind, Backend, Gpu, GpuError, PassedOver};
use crate::engine::gpu::GpuEngine;
use crate::engine::{Engine, EngineChoice, EngineError, cpu};
use crate::life::Shape;
use crate::platform::native::Wait;
use crate::platform::terminal::notice;

pub use choice::Client;
pub use diagnosis::{Examined, examine_adapters};
pub use notes::StartMark;

/// This computer's graphics drivers, and what is known of them.
#[derive(Clone)]
pub struct Drivers {
    notes: Notes,
}

/// A client that has no window, and takes any adapter that passes the test.
struct Headless(fn(&AdapterDescription) -> bool);

impl Client for Headless {
    type Product = Gpu;
    const HAS_WINDOW: bool = false;

    fn instance_descriptor(&self) -> wgpu::InstanceDescriptor {
        wgpu::InstanceDescriptor::new_without_display_handle()
    }

    fn accepts(&self, adapter: &AdapterDescription) -> bool {
        self.0(adapter)
    }

    fn build(&self, gpu: Gpu, _: &wgpu::Instance) -> anyhow::Result<Gpu> {
        Ok(gpu)
    }
}

impl Drivers {
    /// Takes up what is noted in the data folder. Without one, nothing is remembered from one start to the next.
    pub fn new(data_folder: Option<&Path>) -> Self {
        Self {
            notes: Notes::new(data_folder.map(|folder| folder.join("drivers"))),
        }
    }

    /// The back ends that starts leave out, and why.
    pub fn passed_over(&self) -> Vec<PassedOver> {
        Backend::in_order()
            .into_iter()
            .filter_map(|backend| self.notes.failure(backend))
            .collect()
    }

    /// A device for work without a window. Notices go to the terminal.
    pub fn open_headless(&self) -> Result<Gpu, GpuError> {
        self.open_for(&Headless(|_| true))
    }

    fn open_for(&self, client: &Headless) -> Result<Gpu, GpuError> {
        let tell = |text: String| notice(text);
        Ok(self.open(&Backend::in_order(), client, &tell)?.product)
    }

    /// An engine with an empty field, for work without a window.
    pub fn start_engine(&self, choice: EngineChoice, shape: Shape) -> Result<Engine, EngineError> {
        let start_on = |client: Headless| -> Result<Engine, EngineError> {
            Ok(GpuEngine::start(&self.open_for(&client)?, shape).wait()?.into())
        };
        match choice {
            EngineChoice::Auto => {
                start_on(Headless(|adapter| adapter.kind == AdapterKind::Hardware)).or_else(|error| {
                    log::info!("using the CPU engine: {error}");
                    Ok(cpu::start(shape)?.into())
                })
            }
            EngineChoice::Gpu => start_on(Headless(|_| true)),
            EngineChoice::Cpu | EngineChoice::Reference => Ok(choice.start_without_gpu(shape)?.into()),
        }
    }
}

/// Does a probe's task, inside the probe. `open_window` starts a back end on a hidden window.
pub fn serve_probe(task: ProbeTask, open_window: fn(Backend)) {
    probe::serve(|| match task {
        ProbeTask::Start {
            backend,
            with_window: true,
        } => {
            open_window(backend);
            Findings::default()
        }
        ProbeTask::Start {
            backend,
            with_window: false,
        } => {
            Drivers::new(None).open(&[backend], &Headless(|_| true), &drop).ok();
            Findings::default()
        }
        ProbeTask::List(backend) => diagnosis::list(backend),
        ProbeTask::Check { backend, index } => diagnosis::check(backend, index),
    });
}
