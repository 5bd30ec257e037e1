//! What the page does for the screens.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use async_channel::Sender;

use super::files::DOWNLOADS;
use super::message::ToPage;
use super::{archive, host};
use crate::engine::device::{Backend, PassedOver};
use crate::net::Sockets;
use crate::platform::memory::MemoryStorage;
use crate::ui::sound::Cue;
use crate::ui::{Answer, FileChoice, FilePurpose, Shell};

const SOUND_FRAMES_PER_SECOND: f32 = 48_000.0;

/// Where the answer goes while the browser's file dialog is open.
pub type Picking = Rc<RefCell<Option<Sender<FileChoice>>>>;

/// The services that the page gives the screens.
pub struct PageShell {
    pub address: String,
    pub storage: Arc<MemoryStorage>,
    pub picking: Picking,
    pub sockets: Sockets,
}

impl Shell for PageShell {
    fn play_sound(&self, cue: Cue, volume: f32) {
        let frames = cue.frames(volume, SOUND_FRAMES_PER_SECOND);
        let (left, right): (Vec<_>, Vec<_>) = frames.map(|[left, right]| (left, right)).unzip();
        host::play(&left, &right, SOUND_FRAMES_PER_SECOND);
    }

    fn choose_file(&self, purpose: &FilePurpose) -> Answer<FileChoice> {
        if let Some(kind) = purpose.writes() {
            let path = Path::new(DOWNLOADS).join(kind.suggested_name());
            return Box::pin(async { FileChoice::File(path) });
        }
        let (sender, choice) = async_channel::bounded(1);
        self.picking.replace(Some(sender));
        host::tell(&ToPage::PickFile);
        Box::pin(async move { choice.recv().await.unwrap_or(FileChoice::Cancelled) })
    }

    fn can_drop_files(&self) -> bool {
        true
    }

    fn show_folder(&self, folder: &Path) {
        let name = format!("{}.zip", folder.file_name().unwrap_or_default().display());
        host::download(&name, &archive::of_folder(&self.storage, folder));
    }

    fn sockets(&self) -> Sockets {
        self.sockets.clone()
    }

    fn call_for_attention(&self) {
        host::tell(&ToPage::Attention);
    }

    fn page_address(&self) -> Option<String> {
        Some(self.address.clone())
    }

    /// A page tries every back end at each start, so it passes over none.
    fn passed_over(&self) -> Vec<PassedOver> {
        Vec::new()
    }

    fn try_backend(&self, _: Backend) -> Answer<Result<(), PassedOver>> {
        Box::pin(async { Ok(()) })
    }
}
