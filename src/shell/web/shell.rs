//! What the page does for the screens.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use async_channel::Sender;

use super::files::{DOWNLOADS, SaveWatch};
use super::message::ToPage;
use super::{host, scheduler};
use crate::net::Sockets;
use crate::platform::memory::MemoryStorage;
use crate::play::files::backup;
use crate::ui::sound::Cue;
use crate::ui::{Answer, FileChoice, FilePurpose, Shell};

const SOUND_FRAMES_PER_SECOND: f32 = 48_000.0;

/// Where the answer goes while the browser's file dialog is open.
pub type Picking = Rc<RefCell<Option<Sender<FileChoice>>>>;

/// The services that the page gives the screens.
pub struct PageShell {
    pub address: String,
    pub can_share: bool,
    pub saves: SaveWatch,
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
            // A download has no dialog in which to name it.
            let time = scheduler::timestamp().strftime("%Y-%m-%d-%H%M%S");
            let path = Path::new(DOWNLOADS).join(format!("{}-{time}.{}", kind.stem, kind.extension));
            return Box::pin(async { FileChoice::File(path) });
        }
        let (sender, choice) = async_channel::bounded(1);
        self.picking.replace(Some(sender));
        host::tell(&ToPage::PickFile);
        Box::pin(async move { choice.recv().await.unwrap_or(FileChoice::Cancelled) })
    }

    fn show_folder(&self, folder: &Path) {
        let name = format!("{}.zip", folder.file_name().unwrap_or_default().display());
        let archive =
            backup::export(&*self.storage, folder).expect("memory takes any write, and no two files have one name");
        host::download(&name, &archive);
    }

    fn sockets(&self) -> Sockets {
        self.sockets.clone()
    }

    fn call_for_attention(&self) {
        host::tell(&ToPage::Attention);
    }

    fn can_share(&self) -> bool {
        self.can_share
    }

    fn is_storage_failing(&self) -> bool {
        self.saves.is_failing()
    }

    fn page_address(&self) -> Option<String> {
        Some(self.address.clone())
    }
}
