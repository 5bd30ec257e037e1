//! What the screens need of the program that shows them.

use std::path::{Path, PathBuf};
use std::pin::Pin;

use crate::engine::device::{Backend, PassedOver};
use crate::net::Sockets;
use crate::ui::action::FilePurpose;
use crate::ui::sound::Cue;

/// Something that the shell will say later. A job waits for it.
pub type Answer<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// The answer of the shell's file dialog.
pub enum FileChoice {
    File(PathBuf),
    Cancelled,
    /// The desktop has no file dialog.
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "every browser has a file dialog")
    )]
    NoDialog,
}

/// The services that the desktop or the page gives the screens. Frames go through a [`Pane`](super::Pane) instead.
pub trait Shell {
    /// Plays a sound, at a volume from 0 to 1.
    fn play_sound(&self, cue: Cue, volume: f32);

    /// Opens the desktop's file dialog.
    fn choose_file(&self, purpose: &FilePurpose) -> Answer<FileChoice>;

    fn can_drop_files(&self) -> bool {
        true
    }

    /// Hands a folder to the player: in the file manager if there is one, and on a page as a download.
    fn show_folder(&self, folder: &Path);

    fn sockets(&self) -> Sockets;

    /// Asks a player who is looking elsewhere to come back.
    fn call_for_attention(&self);

    /// Gives the address of the page that shows the screens, if a page does.
    fn page_address(&self) -> Option<String> {
        None
    }

    fn can_share(&self) -> bool {
        false
    }

    /// Whether files that seem written will not outlast the window. On the desktop, the write itself fails.
    fn is_storage_failing(&self) -> bool {
        false
    }

    /// Gives the graphics back ends that are left out, and why. A page tries every one at each start.
    fn passed_over(&self) -> Vec<PassedOver> {
        Vec::new()
    }

    /// Tries one of those again, in such a way that the window stays usable even if its driver hangs.
    fn try_backend(&self, _: Backend) -> Answer<Result<(), PassedOver>> {
        Box::pin(async { Ok(()) })
    }
}
