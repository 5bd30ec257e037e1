//! Letting the processor take a long way through a small field, on which a graphics card mostly waits for its driver.

use crate::engine::{Engine, EngineError, EngineKind, cpu};
use crate::life::{Generation, Size};

const LARGEST_FIELD: Size = Size::square(512);
/// The fewest generations for which the processor stands in. For fewer, copying the field there and back would cost
/// more than it saves.
const SHORTEST_WAY: Generation = 256;

/// Swaps a match's engine for the processor's over a long way, and back afterwards.
#[derive(Default)]
pub struct StandIn {
    /// The match's own engine, while the processor stands in for it.
    resting: Option<Engine>,
}

impl StandIn {
    /// Puts the engine that suits the generations ahead in the place of `engine`, with the same field.
    pub async fn prepare_for(&mut self, way: Generation, engine: &mut Engine) -> Result<(), EngineError> {
        let shape = engine.shape();
        let is_small = shape.size.area() <= LARGEST_FIELD.area() && !shape.is_endless();
        if way >= SHORTEST_WAY && is_small && engine.kind() == EngineKind::Gpu {
            let processor = cpu::start_with(&engine.read().await?)?;
            self.resting = Some(std::mem::replace(engine, processor.into()));
        } else if let Some(mut own) = self.resting.take_if(|_| way == 0) {
            own.load(&engine.read().await?).await?;
            *engine = own;
        }
        Ok(())
    }
}
