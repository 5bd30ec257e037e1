//! A GPU device: asking for one, surviving its failures, and the plumbing that every pass needs.

mod adapter;
mod backend;
mod binding;
mod budget;
mod compiling;
mod description;
mod handle;
pub mod shaders;

pub use adapter::Adapter;
pub use backend::Backend;
#[cfg(program)]
pub use backend::PassedOver;
#[cfg(program)]
pub use binding::begin_drawing;
pub use binding::{Binding, Layout};
pub use description::{AdapterDescription, AdapterKind};
#[cfg(program)]
pub use handle::catch_quietly;
#[cfg(feature = "desktop")]
pub use handle::is_guarded_panic;
pub use handle::{Gpu, free_in_browser};

#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no usable graphics adapter was found{0}: install or update a driver with Vulkan, DirectX 12, \
         Metal or OpenGL 4.3 (on Debian or Ubuntu: apt install mesa-vulkan-drivers)"
    )]
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "a page says so in its own words")
    )]
    NoAdapter(String),
    #[error("the graphics device ran out of memory")]
    OutOfMemory,
    #[error("the graphics device failed ({0})")]
    Lost(String),
}

/// One device for all the tests, so that each kernel compiles once.
#[cfg(test)]
pub fn test_gpu() -> Gpu {
    static SHARED: std::sync::OnceLock<Gpu> = std::sync::OnceLock::new();
    SHARED.get_or_init(new_test_gpu).clone()
}

/// A device of a test's own, from the first adapter that gives one.
#[cfg(test)]
pub fn new_test_gpu() -> Gpu {
    use crate::platform::native::{self, Wait};
    let start = |backend: Backend| {
        backend
            .start(wgpu::InstanceDescriptor::new_without_display_handle())
            .wait()
    };
    let found = Backend::in_order()
        .into_iter()
        .flat_map(start)
        .find_map(|adapter| adapter.request_device(&native::platform()).wait().ok());
    found.unwrap_or_else(|| panic!("{}", GpuError::NoAdapter(String::new())))
}
