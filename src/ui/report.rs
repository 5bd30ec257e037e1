//! What a player can send to the developers when something goes wrong.
//!
//! A report never holds a code, a key or an invite. So it has no arguments, no environment and no log, and of a
//! panic's message only what stands in the source code.

#[cfg(feature = "desktop")]
use std::backtrace::Backtrace;
use std::io::{self, Read};
#[cfg(feature = "desktop")]
use std::panic::PanicHookInfo;
use std::path::{Path, PathBuf};

use crate::engine::device::{AdapterDescription, AdapterKind};
#[cfg(feature = "desktop")]
use crate::platform::Platform;
use crate::platform::Storage;

/// The most bytes of a report that are read. A longer file was not written by the game.
const LONGEST_REPORT: u64 = 64 << 10;

/// Gives the first line of every report: the version and the machine.
pub fn heading() -> String {
    use std::env::consts::{ARCH, OS};
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    format!(
        "Life for Two {} on {OS} ({ARCH}), with {threads} processor threads",
        env!("CARGO_PKG_VERSION")
    )
}

pub fn describe(adapter: &AdapterDescription) -> String {
    let kind = match adapter.kind {
        AdapterKind::Hardware => "hardware",
        AdapterKind::Software => "software",
        AdapterKind::Unknown => return adapter.to_string(),
    };
    format!("{adapter} ({kind}, driver {})", adapter.driver)
}

/// The report of the latest panic, in the data folder.
#[derive(Clone)]
pub struct PanicReport {
    pub path: PathBuf,
}

impl PanicReport {
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            path: folder.join("panic.txt"),
        }
    }

    /// Gives the path of a file that exists from the panic until a window has pointed to the report.
    fn unseen_mark(&self) -> PathBuf {
        self.path.with_extension("unseen")
    }

    #[cfg(feature = "desktop")]
    pub fn write(&self, platform: &Platform, panic: &PanicHookInfo<'_>) -> io::Result<()> {
        let message = match panic.payload().downcast_ref::<&'static str>() {
            Some(literal) => literal,
            None => "(left out, because it was put together from data that may be private)",
        };
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        let time = platform.date_and_time().timestamp().strftime("%Y-%m-%d %H:%M:%S UTC");
        let backtrace = Backtrace::force_capture();
        let text = format!(
            "{}\nPanicked on {time}, at {place}\nMessage: {message}\n\n{backtrace}",
            heading()
        );
        let storage = platform.storage();
        storage.create_folder_of(&self.path)?;
        storage.write_secret(&self.path, &text)?;
        storage.write_secret(&self.unseen_mark(), "")
    }

    pub fn read(&self, storage: &dyn Storage) -> Option<String> {
        io::read_to_string(storage.open(&self.path).ok()?.take(LONGEST_REPORT)).ok()
    }

    /// Says whether the report is news. It is that only once.
    pub fn take_news(&self, storage: &dyn Storage) -> bool {
        storage.remove(&self.unseen_mark()).is_ok() && storage.is_file(&self.path)
    }
}
