//! What a player can send to the developers when something goes wrong.
//!
//! A report never holds a code, a key or an invite. So it has no arguments, no environment and no log, and of a
//! panic's message only what stands in the source code.

use crate::gpu::{AdapterDescription, AdapterKind};

/// The first line of every report: the version and the machine.
pub fn heading() -> String {
    use std::env::consts::{ARCH, OS};
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    format!("Life for Two {} on {OS} ({ARCH}), with {threads} processor threads", env!("CARGO_PKG_VERSION"))
}

pub fn describe(adapter: &AdapterDescription) -> String {
    let kind = match adapter.kind {
        AdapterKind::Hardware => "hardware",
        AdapterKind::Software => "software",
        AdapterKind::Unknown => return adapter.to_string(),
    };
    format!("{adapter} ({kind}, driver {})", adapter.driver)
}
