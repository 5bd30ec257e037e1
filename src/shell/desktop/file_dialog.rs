//! The desktop's file dialog.

use std::path::PathBuf;
use std::pin::Pin;
use std::time::{Duration, Instant};

use winit::window::Window;

use crate::ui::{Answer, FileChoice, FileKind, FilePurpose};

/// The time within which an empty answer means that there was no dialog. Nobody cancels one this quickly.
const INSTANTLY: Duration = Duration::from_millis(400);

/// Opens a file dialog. It belongs to the window, so that it stays in front of it.
pub fn choose(window: &Window, purpose: &FilePurpose) -> Answer<FileChoice> {
    let dialog = rfd::AsyncFileDialog::new()
        .set_title(purpose.title())
        .set_parent(window);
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
