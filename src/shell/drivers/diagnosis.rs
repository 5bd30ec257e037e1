//! Trying every adapter in a process of its own.

use super::probe::{self, Findings, ProbeTask, Stage};
use crate::engine::device::{Adapter, AdapterDescription, AdapterKind, Backend, catch_quietly};
use crate::engine::gpu::Variant;
use crate::platform::native::{self, Wait};

/// How one adapter did.
pub struct Examined {
    pub adapter: AdapterDescription,
    /// What went wrong, or `None` if every kernel variant gave the reference's cells.
    pub problem: Option<String>,
}

/// Goes through all back ends, passed over or not. `progress` is told what is being tried.
pub fn examine_adapters(progress: &dyn Fn(String)) -> Vec<Examined> {
    let mut examined = Vec::new();
    for backend in Backend::in_order() {
        progress(format!("{backend}: {}", Stage::Loading));
        let listed = probe::run(ProbeTask::List(backend), &|_| ());
        let Findings { adapters, problem } = listed.unwrap_or_else(Findings::of_problem);
        if problem.is_some() {
            // The back end got no further than loading, so its adapters have no names.
            let name = "Unknown adapter".into();
            let adapter = AdapterDescription {
                name,
                backend,
                kind: AdapterKind::Unknown,
                driver: String::new(),
            };
            examined.push(Examined { adapter, problem });
        }
        for (index, adapter) in adapters.into_iter().enumerate() {
            let checked = probe::run(ProbeTask::Check { backend, index }, &|stage| {
                progress(format!("{adapter}: {stage}"))
            });
            examined.push(Examined {
                adapter,
                problem: checked.unwrap_or_else(Findings::of_problem).problem,
            });
        }
    }
    examined
}

impl Findings {
    fn of_problem(problem: impl ToString) -> Self {
        Self {
            adapters: Vec::new(),
            problem: Some(problem.to_string()),
        }
    }
}

fn start(backend: Backend) -> Vec<Adapter> {
    probe::announce(Stage::Loading);
    backend
        .start(wgpu::InstanceDescriptor::new_without_display_handle())
        .wait()
}

/// Lists the adapters of a back end, inside a probe.
pub(super) fn list(backend: Backend) -> Findings {
    match catch_quietly(|| start(backend)) {
        Ok(adapters) => Findings {
            adapters: adapters.into_iter().map(|adapter| adapter.description).collect(),
            problem: None,
        },
        Err(_) => Findings::of_problem("could not be started"),
    }
}

/// Checks every kernel variant on one adapter, inside a probe.
pub(super) fn check(backend: Backend, index: usize) -> Findings {
    let check_all_variants = || -> anyhow::Result<()> {
        let adapters = start(backend);
        let adapter = adapters
            .get(index)
            .ok_or_else(|| anyhow::anyhow!("is no longer listed"))?;
        probe::announce(Stage::OpeningDevice);
        let gpu = adapter.request_device(&native::platform()).wait()?;
        for variant in Variant::all_for(&gpu) {
            probe::announce(Stage::Checking(variant.to_string()));
            variant.check(&gpu).wait()?;
        }
        Ok(())
    };
    match catch_quietly(check_all_variants) {
        Ok(checked) => checked.map_or_else(Findings::of_problem, |()| Findings::default()),
        Err(_) => Findings::of_problem("failed inside its driver"),
    }
}
