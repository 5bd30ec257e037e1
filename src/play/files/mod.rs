//! The files that matches come from and go to.

mod claim;
mod export;
mod import;
mod library;
mod progress_file;
mod record_file;
pub mod seat_file;
mod share;
mod shelf;
#[cfg(test)]
mod tests;

pub use export::{FieldFormat, copy_replay, field_as_text, replay_as_text, save_field, save_replay};
pub use import::{Content, ImportOptions, Imported, MatchSource};
pub use library::{Library, ReplayEntry, unused_path};
pub use progress_file::ProgressFile;
pub use record_file::ReplayStore;
pub use share::{save_animation, save_picture};
pub use shelf::{NamedStamp, StampFile, StampFolder};
