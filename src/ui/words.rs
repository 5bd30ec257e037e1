//! How the screens put times and counts.

use crate::game::Settings;
use crate::life::Generation;
use crate::text::{minutes_and_seconds, with_commas};

/// "0:41", or "generation 246" where a match has no starting speed.
pub fn moment(settings: &Settings, generation: Generation) -> String {
    match settings.rate() {
        Some(rate) => minutes_and_seconds(generation / rate),
        None => format!("generation {}", with_commas(generation)),
    }
}
