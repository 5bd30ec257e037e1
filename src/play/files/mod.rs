//! The files that matches come from and go to.

pub mod backup;
mod calling;
mod export;
mod import;
mod input;
mod library;
mod link;
mod progress_file;
mod record_file;
pub mod seat_file;
mod share;
mod shelf;
mod sketch_file;
mod sketches;
#[cfg(test)]
mod tests;
pub mod versioned;

pub use calling::{CallOutcome, GameOffer, call_host, own_seat};
pub use export::{
    FieldFormat, copy_replay, field_as_text, fits_clipboard, pattern_as_text, replay_as_text, save_field, save_replay,
    save_sketch,
};
#[cfg(feature = "desktop")]
pub use import::Obstacle;
pub use import::{Content, ImportError, ImportOptions, Imported, MatchSource, PatternPurpose, SketchSource};
pub use input::is_replay;
#[cfg(feature = "desktop")]
pub use input::{open_input, open_pattern};
pub use library::{Library, ReplayEntry};
#[cfg(any(test, fuzzing))]
pub use link::Link;
pub use link::{Site, TooLongForLink};
pub use progress_file::ProgressFile;
pub use record_file::ReplayStore;
pub use share::{save_animation, save_picture};
pub use shelf::{NamedFile, NamedStamp, StampFolder};
pub use sketch_file::KnownStart;
pub use sketches::{SketchFolder, SketchPlace};
