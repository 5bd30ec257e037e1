//! What the desktop does for the screens.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::window::{UserAttentionType, Window};

use super::speaker::Speaker;
use super::{is_wayland, network};
use crate::engine::device::{Backend, PassedOver};
use crate::net::Sockets;
use crate::shell::drivers::Drivers;
use crate::ui::sound::Cue;
use crate::ui::{Answer, FileChoice, FileKind, FilePurpose, Shell};

/// The time within which an empty answer means that there was no dialog. Nobody cancels one this quickly.
const INSTANTLY: Duration = Duration::from_millis(400);

/// The services that the desktop gives the screens.
pub struct DesktopShell {
    pub window: Arc<Window>,
    pub drivers: Drivers,
    pub speaker: Speaker,
}

impl Shell for DesktopShell {
    fn play_sound(&self, cue: Cue, volume: f32) {
        self.speaker.play(cue, volume);
    }

    /// Opens a file dialog. It belongs to the window, so that it stays in front of it.
    fn choose_file(&self, purpose: &FilePurpose) -> Answer<FileChoice> {
        let dialog = rfd::AsyncFileDialog::new()
            .set_title(purpose.title())
            .set_parent(&*self.window);
        let started = Instant::now();
        let kind = purpose.writes();
        // macOS makes its dialogs on the main thread, so only the waiting goes to another.
        let choice: Pin<Box<dyn Future<Output = _> + Send>> = match &kind {
            Some(kind) => Box::pin(
                dialog
                    .add_filter(kind.name, &[kind.extension])
                    .set_file_name(kind.suggested_name())
                    .save_file(),
            ),
            None => Box::pin(dialog.pick_file()),
        };
        Box::pin(async move {
            match (choice.await, kind) {
                (Some(file), Some(kind)) => FileChoice::File(with_extension(file.path().into(), &kind)),
                (Some(file), None) => FileChoice::File(file.path().into()),
                (None, _) if started.elapsed() < INSTANTLY => FileChoice::NoDialog,
                (None, _) => FileChoice::Cancelled,
            }
        })
    }

    fn can_drop_files(&self) -> bool {
        !is_wayland(&self.window)
    }

    fn show_folder(&self, folder: &Path) {
        let folder = folder.to_owned();
        // A desktop without a file manager still has the notice that names the folder.
        std::thread::spawn(move || opener::open(folder).ok());
    }

    fn sockets(&self) -> Sockets {
        network::sockets()
    }

    fn call_for_attention(&self) {
        if !self.window.has_focus() {
            self.window.request_user_attention(Some(UserAttentionType::Critical));
        }
    }

    fn passed_over(&self) -> Vec<PassedOver> {
        self.drivers.passed_over()
    }

    fn try_backend(&self, backend: Backend) -> Answer<Result<(), PassedOver>> {
        let drivers = self.drivers.clone();
        // The probe blocks the thread that waits for it, which is a job's own.
        Box::pin(async move { drivers.probe(backend, true) })
    }
}

/// Completes a bare name, unless that would replace a file that the dialog did not ask about.
fn with_extension(path: PathBuf, kind: &FileKind) -> PathBuf {
    let completed = kind.complete(&crate::platform::native::Disk, path.clone());
    if completed.exists() { path } else { completed }
}

#[test]
fn a_bare_name_gets_its_extension_unless_that_file_exists() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name| folder.path().join(name);
    std::fs::write(file("old.rle"), "o!").unwrap();
    let kind = FileKind {
        name: "Life pattern",
        stem: "field",
        extension: "rle",
    };
    let chosen = ["new", "new.txt", "old"].map(|name| with_extension(file(name), &kind));
    assert_eq!(chosen, ["new.rle", "new.txt", "old"].map(file));
}
