//! Compiling compute shaders, once for each device.

use std::collections::HashMap;
use std::sync::MutexGuard;

use wgpu::{ErrorFilter, ErrorScopeGuard};

use super::{Gpu, GpuError, Layout};
use crate::platform::sync::lock;

impl Gpu {
    /// Compiles an entry point, once for each device.
    pub fn compute_pipeline(&self, source: &str, entry: &str, groups: &[&Layout]) -> wgpu::ComputePipeline {
        let key = format!("{entry}\n{source}");
        let known = self.compiled().get(&key).cloned();
        known.unwrap_or_else(|| {
            let pipeline = self.creator(source, entry, groups)();
            self.compiled().insert(key, pipeline.clone());
            pipeline
        })
    }

    /// Compiles an entry point without holding up the device's other work, or gives `None` if the driver cannot. That
    /// leaves the device usable.
    pub async fn try_compute_pipeline(
        &self,
        source: &str,
        entry: &str,
        groups: &[&Layout],
    ) -> Result<Option<wgpu::ComputePipeline>, GpuError> {
        let key = format!("{entry}\n{source}");
        if let Some(known) = self.compiled().get(&key) {
            return Ok(Some(known.clone()));
        }
        let (made, errors) = self.guarded(|| {
            let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
            let scopes = filters.map(|filter| self.device.push_error_scope(filter));
            let create = self.creator(source, entry, groups);
            let made = match self.compile_aside {
                Some(compile_aside) => compile_aside(Box::new(create)),
                None => Box::pin(std::future::ready(Ok(create()))),
            };
            let errors: Vec<_> = scopes.into_iter().rev().map(ErrorScopeGuard::pop).collect();
            (made, errors)
        })?;
        let mut made = made.await;
        for error in errors {
            made = error.await.map_or(made, |error| Err(error.to_string()));
        }
        let pipeline = made
            .inspect_err(|cause| log::info!("cannot compile {entry}: {cause}"))
            .ok();
        self.compiled().extend(pipeline.clone().map(|pipeline| (key, pipeline)));
        Ok(pipeline)
    }

    fn compiled(&self) -> MutexGuard<'_, HashMap<String, wgpu::ComputePipeline>> {
        lock(&self.pipelines)
    }

    /// Readies the module and the layout, and gives the call that makes the pipeline.
    fn creator(&self, source: &str, entry: &str, groups: &[&Layout]) -> impl Fn() -> wgpu::ComputePipeline + use<> {
        let (device, entry) = (self.device.clone(), entry.to_owned());
        let (layout, module) = (self.pipeline_layout(groups), self.shader(source));
        move || {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(&entry),
                layout: Some(&layout),
                module: &module,
                entry_point: Some(&entry),
                compilation_options: Default::default(),
                cache: None,
            })
        }
    }
}

#[test]
fn a_shader_that_does_not_compile_leaves_the_device_usable() {
    use crate::platform::native::Wait;
    let gpu = super::test_gpu();
    let compiles = |source| gpu.try_compute_pipeline(source, "main", &[]).wait().unwrap().is_some();
    assert!(!compiles("not a shader"));
    assert!(compiles("@compute @workgroup_size(1) fn main() {}"));
}
