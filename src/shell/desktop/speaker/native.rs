//! Playing through WASAPI on Windows and Core Audio on macOS. Both mix in 32-bit floats.

use std::sync::mpsc;

use anyhow::Context;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Mixer;

/// Plays until the mixer has long been silent, or another device has become the default.
pub fn play(mut mixer: Mixer) -> anyhow::Result<()> {
    let device = cpal::default_host()
        .default_output_device()
        .context("there is no audio device")?;
    let config: cpal::StreamConfig = device.default_output_config()?.into();
    let channels = usize::from(config.channels).max(1);
    let rate = config.sample_rate;
    let (finish, finished) = mpsc::channel();
    let fail = finish.clone();
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        let frames = mixer.render(samples.len() / channels, rate);
        samples.fill(0.0);
        for (speakers, [left, right]) in samples.chunks_mut(channels).zip(frames) {
            match speakers {
                [only] => *only = (left + right) / 2.0,
                _ => speakers[..2].copy_from_slice(&[left, right]),
            }
        }
        if mixer.is_idle() {
            finish.send(Ok(())).ok();
        }
    };
    let report = move |error: cpal::Error| {
        use cpal::ErrorKind::{DeviceChanged, RealtimeDenied, StreamInvalidated, Xrun};
        let ending = match error.kind() {
            DeviceChanged | RealtimeDenied | Xrun => return,
            // Headphones have been plugged in, for example. The next cue opens the new device.
            StreamInvalidated => Ok(()),
            _ => Err(error),
        };
        fail.send(ending).ok();
    };
    let stream = device.build_output_stream(config, fill, report, None)?;
    stream.play()?;
    Ok(finished.recv()??)
}
