//! Adding up the cues that are sounding.

use std::time::Duration;

use async_channel::Receiver;

use super::TimedCue;
use crate::ui::sound::Cue;

/// The age at which a cue is dropped, since it would belong to nothing on screen.
const STALE: Duration = Duration::from_millis(400);
/// The cue that opens the device may be this late, because opening takes a while.
const STALE_AFTER_OPENING: Duration = Duration::from_secs(2);
/// The least time between two of the same cue. At high speeds it would otherwise become a buzz.
const SHORTEST_REPEAT_SECONDS: f32 = 0.09;
/// The silence after which the stream is closed. An open one keeps the device awake, and a closed one is slow to start.
const IDLE_SECONDS: f32 = 30.0;

struct Voice {
    cue: Cue,
    frames_left: Box<dyn ExactSizeIterator<Item = [f32; 2]> + Send>,
    frames_played: u32,
}

/// The cues that are sounding, which it adds up to one stream.
pub struct Mixer {
    first: Option<TimedCue>,
    orders: Receiver<TimedCue>,
    voices: Vec<Voice>,
    silent_seconds: f32,
}

impl Mixer {
    pub(super) fn new(first: TimedCue, orders: Receiver<TimedCue>) -> Self {
        let first = (first.at.elapsed() < STALE).then_some(first);
        Self {
            first,
            orders,
            voices: Vec::new(),
            silent_seconds: 0.0,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.silent_seconds >= IDLE_SECONDS
    }

    fn take_orders(&mut self, rate: f32) {
        let first = self
            .first
            .take()
            .filter(|order| order.at.elapsed() < STALE_AFTER_OPENING);
        let fresh = std::iter::from_fn(|| self.orders.try_recv().ok()).filter(|order| order.at.elapsed() < STALE);
        for TimedCue { cue, volume, .. } in first.into_iter().chain(fresh) {
            let is_repeat =
                |voice: &Voice| voice.cue == cue && (voice.frames_played as f32) < SHORTEST_REPEAT_SECONDS * rate;
            if !self.voices.iter().any(is_repeat) {
                self.voices.push(Voice {
                    cue,
                    frames_left: Box::new(cue.frames(volume, rate)),
                    frames_played: 0,
                });
            }
        }
    }

    /// Gives the next frames, as left and right, at `rate` frames a second.
    pub fn render(&mut self, frames: usize, rate: u32) -> Vec<[f32; 2]> {
        let rate = rate as f32;
        self.take_orders(rate);
        self.silent_seconds = if self.voices.is_empty() {
            self.silent_seconds + frames as f32 / rate
        } else {
            0.0
        };
        let mut mixed = vec![[0.0; 2]; frames];
        for voice in &mut self.voices {
            for (sum, [left, right]) in mixed.iter_mut().zip(&mut voice.frames_left) {
                *sum = [sum[0] + left, sum[1] + right];
                voice.frames_played += 1;
            }
        }
        self.voices.retain(|voice| voice.frames_left.len() > 0);
        // However many sound at once, nothing clips.
        mixed.into_iter().map(|frame| frame.map(f32::tanh)).collect()
    }
}
