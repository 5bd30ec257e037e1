//! Compiling the deep kernels beside a match, so that no step waits for them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use super::kernel::Kernel;
use super::passes::Passes;

/// Dropping it waits for the kernel in hand, because a driver must not be unloaded under it.
pub struct Compiler {
    ready: Receiver<Kernel>,
    is_wanted: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Compiler {
    /// `stand_in` is for a tiny field with the same kind of border. The device keeps what it compiles.
    pub fn start(mut stand_in: Passes, kernels: Vec<Kernel>) -> Self {
        let (sender, ready) = mpsc::channel();
        let is_wanted = Arc::new(AtomicBool::new(true));
        let goes_on = is_wanted.clone();
        let thread = std::thread::spawn(move || {
            for kernel in kernels.into_iter().take_while(|_| goes_on.load(Ordering::Relaxed)) {
                if stand_in.warm_up(kernel).is_ok_and(|compiled| compiled) {
                    sender.send(kernel).ok();
                }
            }
        });
        Self { ready, is_wanted, thread: Some(thread) }
    }

    /// Those that have become ready since the last call. One that fails to compile never does.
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
