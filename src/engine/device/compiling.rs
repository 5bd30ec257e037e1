//! Compiling compute shaders, once for each device.

use std::collections::HashMap;
use std::sync::MutexGuard;

use wgpu::ErrorFilter;

use super::handle::error_so_far;
use super::{Gpu, GpuError, Layout};
use crate::platform::sync::lock;

impl Gpu {
    /// Compiles an entry point, once for each device.
    pub fn compute_pipeline(&self, source: &str, entry: &str, groups: &[&Layout]) -> wgpu::ComputePipeline {
        let key = format!("{entry}\n{source}");
        let known = self.compiled().get(&key).cloned();
        known.unwrap_or_else(|| {
            let pipeline = self.compile(source, entry, groups);
            self.compiled().insert(key, pipeline.clone());
            pipeline
        })
    }

    /// Compiles an entry point, or gives `None` if the driver cannot. That leaves the device usable.
    pub fn try_compute_pipeline(
        &self,
        source: &str,
        entry: &str,
        groups: &[&Layout],
    ) -> Result<Option<wgpu::ComputePipeline>, GpuError> {
        let key = format!("{entry}\n{source}");
        if let Some(known) = self.compiled().get(&key) {
            return Ok(Some(known.clone()));
        }
        let (pipeline, error) = self.guarded(|| {
            let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
            let scopes = filters.map(|filter| self.device.push_error_scope(filter));
            let pipeline = self.compile(source, entry, groups);
            let errors: Vec<_> = scopes.into_iter().rev().filter_map(error_so_far).collect();
            (pipeline, errors.first().map(ToString::to_string))
        })?;
        if let Some(error) = error {
            log::info!("cannot compile {entry}: {error}");
            return Ok(None);
        }
        self.compiled().insert(key, pipeline.clone());
        Ok(Some(pipeline))
    }

    fn compiled(&self) -> MutexGuard<'_, HashMap<String, wgpu::ComputePipeline>> {
        lock(&self.pipelines)
    }

    fn compile(&self, source: &str, entry: &str, groups: &[&Layout]) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: Some(&self.pipeline_layout(groups)),
            module: &self.shader(source),
            entry_point: Some(entry),
            compilation_options: Default::default(),
            cache: None,
        })
    }
}

#[test]
fn a_shader_that_does_not_compile_leaves_the_device_usable() {
    let gpu = super::test_gpu();
    assert!(gpu.try_compute_pipeline("not a shader", "main", &[]).unwrap().is_none());
    assert!(
        gpu.try_compute_pipeline("@compute @workgroup_size(1) fn main() {}", "main", &[])
            .unwrap()
            .is_some()
    );
}
