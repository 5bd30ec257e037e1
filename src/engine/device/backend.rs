//! The ways of reaching a graphics card, and the order in which they are tried.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Backend {
    Dx12,
    Metal,
    Vulkan,
    Gl,
    /// A browser's WebGPU. On a page, [`Gl`](Self::Gl) is WebGL2.
    WebGpu,
}

impl Backend {
    pub fn flag(self) -> wgpu::Backends {
        match self {
            Self::Dx12 => wgpu::Backends::DX12,
            Self::Metal => wgpu::Backends::METAL,
            Self::Vulkan => wgpu::Backends::VULKAN,
            Self::Gl => wgpu::Backends::GL,
            Self::WebGpu => wgpu::Backends::BROWSER_WEBGPU,
        }
    }
}

#[cfg(not(target_family = "wasm"))]
impl Backend {
    /// The back ends in the order in which they are tried. DirectX 12 leads because every Windows driver is tested on
    /// it, while some crash under Vulkan.
    const BEST_FIRST: [Self; 4] = [Self::Dx12, Self::Metal, Self::Vulkan, Self::Gl];

    /// Those that this platform has and `WGPU_BACKEND` allows, the best first.
    pub fn in_order() -> Vec<Self> {
        Self::among(wgpu::Instance::enabled_backend_features() & wgpu::Backends::all().with_env())
    }

    fn among(allowed: wgpu::Backends) -> Vec<Self> {
        Self::BEST_FIRST
            .into_iter()
            .filter(|backend| allowed.contains(backend.flag()))
            .collect()
    }

    /// Whether `WGPU_BACKEND` names it.
    #[cfg(program)]
    pub fn is_asked_for(self) -> bool {
        wgpu::Backends::from_env().is_some_and(|named| named.contains(self.flag()))
    }

    /// Its name in JSON, in file names and in `WGPU_BACKEND`.
    #[cfg(program)]
    pub fn id(self) -> &'static str {
        match self {
            Self::Dx12 => "dx12",
            Self::Metal => "metal",
            Self::Vulkan => "vulkan",
            Self::Gl => "gl",
            Self::WebGpu => "webgpu",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dx12 => "DirectX 12",
            Self::Metal => "Metal",
            Self::Vulkan => "Vulkan",
            Self::Gl => "OpenGL",
            Self::WebGpu => "WebGPU",
        })
    }
}

/// A back end that starts leave out.
#[cfg(program)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassedOver {
    pub backend: Backend,
    /// What its driver did, such as "crashed while loading".
    pub cause: String,
}

#[cfg(program)]
impl fmt::Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is passed over, because its driver {}", self.backend, self.cause)
    }
}

#[test]
fn directx_comes_first_on_windows_and_opengl_last_everywhere() {
    let on_windows = wgpu::Backends::VULKAN | wgpu::Backends::GL | wgpu::Backends::DX12;
    assert_eq!(
        Backend::among(on_windows),
        [Backend::Dx12, Backend::Vulkan, Backend::Gl]
    );
    assert_eq!(
        Backend::among(on_windows - wgpu::Backends::DX12),
        [Backend::Vulkan, Backend::Gl]
    );
}
