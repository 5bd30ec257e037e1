//! Compiling the deep kernels beside a match, so that no step waits for them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use super::check::Variant;
use super::kernel::Kernel;
use crate::gpu::Gpu;

/// Dropping it waits for the kernel in hand, because a driver must not be unloaded under it.
pub struct Compiler {
    ready: Receiver<Kernel>,
    is_wanted: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Compiler {
    /// Each variant is checked on a tiny field. The device keeps what it compiles.
    pub fn start(gpu: Gpu, variants: Vec<Variant>) -> Self {
        let (sender, ready) = mpsc::channel();
        let is_wanted = Arc::new(AtomicBool::new(true));
        let goes_on = is_wanted.clone();
        let thread = std::thread::spawn(move || {
            for variant in variants.into_iter().take_while(|_| goes_on.load(Ordering::Relaxed)) {
                match variant.check(&gpu) {
                    Ok(()) => drop(sender.send(variant.kernel)),
                    Err(flaw) => log::info!("{} {flaw}", gpu.name()),
                }
            }
        });
        Self { ready, is_wanted, thread: Some(thread) }
    }

    /// Those that have become ready since the last call. One that fails its check never does.
    pub fn take_ready(&self) -> impl Iterator<Item = Kernel> {
        self.ready.try_iter()
    }
}

impl Drop for Compiler {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
