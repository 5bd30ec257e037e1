//! What the desktop does for the screens.

use std::path::Path;
use std::sync::Arc;

use winit::window::{UserAttentionType, Window};

use super::speaker::Speaker;
use super::{file_dialog, network};
use crate::engine::device::{Backend, PassedOver};
use crate::net::Sockets;
use crate::shell::drivers::Drivers;
use crate::ui::sound::Cue;
use crate::ui::{Answer, FileChoice, FilePurpose, Shell};

/// The services that the desktop gives the screens.
pub struct DesktopShell {
    pub window: Arc<Window>,
    pub drivers: Drivers,
    pub speaker: Speaker,
    pub can_drop_files: bool,
}

impl Shell for DesktopShell {
    fn play_sound(&self, cue: Cue, volume: f32) {
        self.speaker.play(cue, volume);
    }

    fn choose_file(&self, purpose: &FilePurpose) -> Answer<FileChoice> {
        file_dialog::choose(&self.window, purpose)
    }

    fn can_drop_files(&self) -> bool {
        self.can_drop_files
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
