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

use std::time::{Duration, Instant};

use async_channel::{Receiver, Sender};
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
        let (sender, orders) = async_channel::unbounded();
        std::thread::spawn(move || serve(orders));
        Self(sender)
    }

    pub fn play(&self, cue: Cue, volume: f32) {
        let at = Instant::now();
        self.0.try_send(TimedCue { cue, volume, at }).ok();
    }
}

fn serve(orders: Receiver<TimedCue>) {
    while let Ok(first) = orders.recv_blocking() {
        if let Err(error) = output::play(Mixer::new(first, orders.clone())) {
            log::info!("no sound: {error:#}");
            std::thread::sleep(RETRY_AFTER);
        }
    }
}
