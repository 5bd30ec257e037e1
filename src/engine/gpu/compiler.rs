//! Compiling the deep kernels beside a match, so that no step waits for them.

use async_channel::Receiver;

use super::kernel::{Kernel, Variant};
use crate::engine::device::Gpu;

/// A job that compiles and checks kernels while the match runs. Dropping it stops the work after the kernel in hand.
pub struct Compiler {
    ready: Receiver<Kernel>,
}

impl Compiler {
    /// Starts on some variants. Each variant is checked on a tiny field. The device keeps what it compiles.
    pub fn start(gpu: Gpu, variants: Vec<Variant>) -> Self {
        let (sender, ready) = async_channel::unbounded();
        gpu.platform.clone().spawn(async move || {
            for variant in variants.into_iter().take_while(|_| !sender.is_closed()) {
                match variant.check(&gpu).await {
                    Ok(()) => drop(sender.try_send(variant.kernel)),
                    Err(flaw) => log::info!("{} {flaw}", gpu.name()),
                }
            }
        });
        Self { ready }
    }

    /// Gives the kernels that have become ready since the last call. One that fails its check never does.
    pub fn take_ready(&self) -> impl Iterator<Item = Kernel> {
        std::iter::from_fn(|| self.ready.try_recv().ok())
    }
}

/// A test waits for the kernel in hand. The validation layers crash if the process exits in the middle of one.
#[cfg(test)]
impl Drop for Compiler {
    fn drop(&mut self) {
        self.ready.close();
        while self.ready.sender_count() > 0 {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }
}
