//! Adding up the cues that are sounding.

use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::TimedCue;
use crate::ui::sound::{Cue, Note};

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
    notes: Vec<Note>,
    gains: [f32; 2],
    frames_played: u32,
}

/// The cues that are sounding, which it adds up to one stream.
pub struct Mixer {
    first: Option<TimedCue>,
    orders: Arc<Mutex<Receiver<TimedCue>>>,
    voices: Vec<Voice>,
    silent_seconds: f32,
}

impl Mixer {
    pub(super) fn new(first: TimedCue, orders: Arc<Mutex<Receiver<TimedCue>>>) -> Self {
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
        let Ok(orders) = self.orders.lock() else { return };
        let first = self
            .first
            .take()
            .filter(|order| order.at.elapsed() < STALE_AFTER_OPENING);
        let fresh = orders.try_iter().filter(|order| order.at.elapsed() < STALE);
        for TimedCue { cue, volume, .. } in first.into_iter().chain(fresh) {
            let is_repeat =
                |voice: &Voice| voice.cue == cue && (voice.frames_played as f32) < SHORTEST_REPEAT_SECONDS * rate;
            if !self.voices.iter().any(is_repeat) {
                let gains = cue.gains(volume);
                self.voices.push(Voice {
                    cue,
                    notes: cue.notes(),
                    gains,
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
            for [left, right] in &mut mixed {
                let sample: f32 = voice
                    .notes
                    .iter()
                    .map(|note| note.sample(voice.frames_played as f32 / rate))
                    .sum();
                *left += sample * voice.gains[0];
                *right += sample * voice.gains[1];
                voice.frames_played += 1;
            }
        }
        self.voices.retain(|voice| {
            voice
                .notes
                .iter()
                .any(|note| note.end() * rate > voice.frames_played as f32)
        });
        // However many sound at once, nothing clips.
        mixed.into_iter().map(|frame| frame.map(f32::tanh)).collect()
    }
}
