//! Mixing the sounds, and playing them on a thread of their own.

mod mixer;
#[cfg(any(windows, target_os = "macos"))]
#[path = "native.rs"]
mod output;
#[cfg(target_os = "linux")]
#[path = "pulse.rs"]
mod output;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use mixer::Mixer;

use crate::ui::sound::Cue;

#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
mod output {
    pub fn play(_: super::Mixer) -> anyhow::Result<()> {
        anyhow::bail!("there is no sound on this platform")
    }
}

/// The wait after a failure, so that a missing device costs nothing and one that is plugged in is found.
const RETRY_AFTER: Duration = Duration::from_secs(5);

/// A cue to play, and when that was asked for.
#[derive(Clone, Copy)]
struct TimedCue {
    cue: Cue,
    /// The volume, from 0 to 1.
    volume: f32,
    at: Instant,
}

/// Plays cues without ever waiting. With no audio device it is silent.
pub struct Speaker(Sender<TimedCue>);

impl Speaker {
    /// Starts the speaker's thread. The device is opened for the first cue, and closed again after a long silence.
    pub fn start() -> Self {
        let (sender, orders) = mpsc::channel();
        std::thread::spawn(move || serve(orders));
        Self(sender)
    }

    pub fn play(&self, cue: Cue, volume: f32) {
        self.0
            .send(TimedCue {
                cue,
                volume,
                at: Instant::now(),
            })
            .ok();
    }
}

fn serve(orders: Receiver<TimedCue>) {
    let orders = std::sync::Arc::new(std::sync::Mutex::new(orders));
    let next = || orders.lock().ok()?.recv().ok();
    while let Some(first) = next() {
        if let Err(error) = output::play(Mixer::new(first, orders.clone())) {
            log::info!("no sound: {error:#}");
            std::thread::sleep(RETRY_AFTER);
        }
    }
}
