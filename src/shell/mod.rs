//! What starts the game and connects it to a machine: the library, the desktop's program and the page.

#[cfg(feature = "desktop")]
#[allow(clippy::disallowed_methods)]
mod bench;
#[cfg(feature = "desktop")]
#[allow(clippy::disallowed_methods)]
pub mod cli;
#[cfg(feature = "desktop")]
#[allow(clippy::disallowed_methods)]
pub mod desktop;
#[cfg(feature = "desktop")]
#[allow(clippy::disallowed_methods)]
mod drivers;
#[cfg(any(feature = "desktop", feature = "web"))]
mod flags;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods)]
pub mod library;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod web;
#[cfg(any(feature = "desktop", feature = "web"))]
mod workload;
