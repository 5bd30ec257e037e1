//! What starts the game and connects it to a machine: the library, the desktop's program and the page.

#[cfg(feature = "desktop")]
#[expect(clippy::disallowed_methods, reason = "a shell may block")]
mod bench;
#[cfg(feature = "desktop")]
#[expect(clippy::disallowed_methods, reason = "a shell may block")]
pub mod cli;
#[cfg(feature = "desktop")]
#[expect(clippy::disallowed_methods, reason = "a shell may block")]
pub mod desktop;
#[cfg(feature = "desktop")]
#[expect(clippy::disallowed_methods, reason = "a shell may block")]
mod drivers;
#[cfg(program)]
mod flags;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
#[cfg(not(target_family = "wasm"))]
#[expect(clippy::disallowed_methods, reason = "a shell may block")]
pub mod library;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod web;
#[cfg(feature = "desktop")]
mod workload;
