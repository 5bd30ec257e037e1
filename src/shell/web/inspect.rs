//! What the conformance test and the benchmark ask of the page's engines. A player has no use for any of it.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use super::graphics::Backends;
use super::scheduler::{self, OneThread};
use crate::engine::{AtExtinction, EngineChoice, cpu};
use crate::formats::Label;
use crate::formats::replay;
use crate::life::{Generation, Size};
use crate::platform::Platform;
use crate::platform::memory::MemoryStorage;
use crate::play::Playback;
use crate::play::files::field_as_text;
use crate::shell::workload::Workload;

/// Plays replays to their ends, on the shader or on the processor, and gives each last field as RLE.
#[wasm_bindgen(js_name = playReplays)]
pub async fn play_replays(replays: Vec<String>, on_shader: bool) -> Result<Vec<String>, JsError> {
    let platform = Platform::new(Arc::new(OneThread), Arc::new(MemoryStorage::default()));
    let (surface, _) = Backends::all().open(&platform).await?;
    let choice = if on_shader {
        EngineChoice::Gpu
    } else {
        EngineChoice::Cpu
    };
    let mut fields = Vec::new();
    for text in replays {
        let log = replay::read(text.as_bytes())?;
        let end = log.reached();
        let mut engine = choice.start_on(&surface.gpu, log.settings().shape).await?;
        let mut playback = Playback::new(log)?;
        while !playback.is_at(end) {
            playback.work(&mut engine, end).await?;
        }
        fields.push(field_as_text(&engine.read().await?, Label::OF_MATCH)?);
    }
    Ok(fields)
}

/// Steps the benchmark's soup on the processor. Gives the seconds that it took.
#[wasm_bindgen(js_name = timeSoup)]
pub fn time_soup(side: u32, seed: u32, warm_up: u32, generations: u32) -> Result<f64, JsError> {
    let mut engine = cpu::start_with(&Workload::Soup.field(Size::square(side), seed.into())?)?;
    let [start, end] = [warm_up, warm_up + generations].map(Generation::from);
    let presses = Workload::Soup.presses(end);
    engine.run(&presses.schedule(0..start), AtExtinction::CarryOn)?;
    let started = scheduler::now();
    engine.run(&presses.schedule(start..end), AtExtinction::CarryOn)?;
    Ok(scheduler::now().since(started).as_secs_f64())
}
