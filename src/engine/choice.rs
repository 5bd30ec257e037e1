//! Picking and starting an engine.

use super::any::Engine;
use super::gpu::{GpuEngine, room};
use super::reference::ReferenceEngine;
use super::{EngineError, EngineKind, SyncEngine, cpu};
use crate::engine::device::{AdapterKind, Gpu};
use crate::life::{Shape, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(any(feature = "desktop", feature = "web"), derive(clap::ValueEnum))]
pub enum EngineChoice {
    /// A hardware GPU if there is one, else what is fastest
    #[default]
    Auto,
    /// Any graphics adapter, software ones too
    Gpu,
    /// Vector instructions on all cores
    Cpu,
    /// The plain, slow step that the others are tested against
    Reference,
}

/// The largest field that a software adapter steps in the window. The CPU engine is several times as fast.
const LARGEST_ON_SOFTWARE: Size = Size::square(2048);

impl EngineChoice {
    /// The engine for a window that draws with an adapter of this kind.
    pub fn in_window(self, adapter: AdapterKind, size: Size) -> EngineKind {
        match self {
            Self::Auto if adapter == AdapterKind::Software && size.area() > LARGEST_ON_SOFTWARE.area() => {
                EngineKind::Cpu
            }
            Self::Auto | Self::Gpu => EngineKind::Gpu,
            Self::Cpu => EngineKind::Cpu,
            Self::Reference => EngineKind::Reference,
        }
    }

    /// An engine with an empty field, which shares a device with whatever draws it.
    pub async fn start_on(self, gpu: &Gpu, shape: Shape) -> Result<Engine, EngineError> {
        match self.in_window(gpu.kind(), shape.size) {
            EngineKind::Gpu => {
                if let Some(largest) = room::smaller_field(gpu, shape.size).await? {
                    return Err(EngineError::BeyondGraphicsMemory {
                        asked: shape.size,
                        largest,
                    });
                }
                let mut engine = GpuEngine::start(gpu, shape).await?;
                engine.share_with_frames().await?;
                let mut engine = Engine::from(engine);
                engine.shares_with_frames = true;
                Ok(engine)
            }
            EngineKind::Cpu | EngineKind::Reference => Ok(self.start_without_gpu(shape)?.into()),
        }
    }

    /// An engine with an empty field that runs on the processor, whatever was chosen.
    pub fn start_without_gpu(self, shape: Shape) -> Result<Box<dyn SyncEngine>, EngineError> {
        if self == Self::Reference {
            Ok(Box::new(ReferenceEngine::start(shape)?))
        } else {
            cpu::start(shape)
        }
    }
}

#[test]
fn the_window_leaves_the_shader_only_for_a_big_field_on_a_software_adapter() {
    let auto = |adapter, side| EngineChoice::Auto.in_window(adapter, Size::square(side));
    assert_eq!(auto(AdapterKind::Hardware, 65_536), EngineKind::Gpu);
    assert_eq!(auto(AdapterKind::Software, 2048), EngineKind::Gpu);
    assert_eq!(auto(AdapterKind::Software, 2049), EngineKind::Cpu);
    assert_eq!(
        EngineChoice::Gpu.in_window(AdapterKind::Software, Size::square(16_384)),
        EngineKind::Gpu
    );
}
