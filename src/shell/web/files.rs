//! The page's files. They are in memory, and one task keeps the data folder in step with the browser's database.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::{host, scheduler};
use crate::engine::gpu::FINDINGS_FILE;
use crate::platform::memory::{FileState, MemoryStorage};
use crate::platform::mirror::{Change, Mirror, Revision, Settled, Stored};
use crate::platform::storage::named;
use crate::platform::{Platform, Storage};
use crate::play::files::seat_file;

pub const DATA: &str = "life-for-two";
/// The folder whose files are handed to the browser as downloads, and forgotten.
pub const DOWNLOADS: &str = "Downloads";
/// The folder that holds the file that was opened last.
const OPENED: &str = "Opened";
const MERGEABLE: [&str; 3] = ["preferences.toml", "record.json", FINDINGS_FILE];
const RETRY_INTERVAL: Duration = Duration::from_secs(3);
/// After each write the task rests for this many times as long as that took, since a file is always written whole.
const REST: u32 = 3;

#[wasm_bindgen(raw_module = "./store.js")]
extern "C" {
    /// A path, and what the database has there.
    type Row;
    #[wasm_bindgen(method, getter)]
    fn path(this: &Row) -> String;
    /// Gives the file's contents, or `None` if there is no such file.
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Row) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn modified(this: &Row) -> f64;
    #[wasm_bindgen(method, getter)]
    fn revision(this: &Row) -> u32;

    /// Gives the rows that other tabs have changed since the last call. The first call gives all.
    #[wasm_bindgen(catch, js_name = readNews)]
    async fn read_news() -> Result<JsValue, JsValue>;

    /// Writes a row. Gives `undefined` if that worked, and otherwise the row that stood in the way.
    #[wasm_bindgen(catch, js_name = writeRow)]
    async fn write_row(
        path: &str,
        expected: Option<u32>,
        bytes: Option<Box<[u8]>>,
        modified: f64,
        revision: u32,
    ) -> Result<JsValue, JsValue>;

    /// Tells the other tabs which files this one has claimed, and gives theirs.
    #[wasm_bindgen(js_name = exchangeClaims)]
    async fn exchange_claims(paths: Vec<String>) -> JsValue;

    /// Whether the site's data has been cleared since the last call.
    #[wasm_bindgen(js_name = takeWasEmptied)]
    fn take_was_emptied() -> bool;

    /// Whether another tab has changed a file or a claim since they were last read.
    #[wasm_bindgen(js_name = hasNews)]
    fn has_news() -> bool;
}

impl Row {
    fn stored(&self) -> Option<Stored> {
        let modified = jiff::Timestamp::from_millisecond(self.modified() as i64).unwrap_or_default();
        Some(Stored {
            file: FileState::new(self.bytes()?, modified),
            revision: Revision(self.revision()),
        })
    }
}

/// What the task that keeps the database has to tell the page.
pub enum DatabaseNews {
    /// Another tab has changed or let go of a file.
    ChangedElsewhere,
    /// The preferences or the record have to be saved again, on top of another tab's.
    ToBeMerged,
    /// The database has every file as it was a moment ago.
    AllSaved,
    Failed {
        cause: String,
    },
    Notice(String),
}

/// Somebody who waits for the database. Nothing is sent on it: it is dropped when the wait is over.
type Waiter = async_channel::Sender<()>;

/// A way to wait for the database.
#[derive(Clone)]
pub struct SaveWatch {
    nudge: async_channel::Sender<()>,
    waiters: async_channel::Sender<Waiter>,
    is_failing: Arc<AtomicBool>,
}

impl SaveWatch {
    fn nudge(&self) {
        // If the channel is full, the task will look anyway.
        self.nudge.try_send(()).ok();
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    /// Waits until the database has all that was written so far or, having refused it, holds no seat.
    pub async fn saved(&self) {
        if !self.is_failing() {
            let (waiter, over) = async_channel::bounded(1);
            self.waiters.try_send(waiter).ok();
            self.nudge();
            over.recv().await.ok();
        }
    }
}

/// The page's handle to its files, and to the task that keeps them in the database.
pub struct PageFiles {
    pub storage: Arc<MemoryStorage>,
    pub news: Receiver<DatabaseNews>,
    pub saves: SaveWatch,
}

impl PageFiles {
    /// Reads all that the browser has kept into the storage.
    pub async fn open(storage: Arc<MemoryStorage>, platform: Platform) -> Self {
        let (sender, news) = mpsc::channel();
        let (nudge, nudges) = async_channel::bounded(1);
        let (waiters, waiting) = async_channel::unbounded();
        let saves = SaveWatch {
            nudge,
            waiters,
            is_failing: Arc::default(),
        };
        let mut keeper = Keeper {
            waiting,
            is_failing: saves.is_failing.clone(),
            mirror: Mirror::new(storage.clone(), Path::new(DATA), &MERGEABLE),
            storage: storage.clone(),
            platform,
            claims: Vec::new(),
            news: sender,
        };
        keeper.take_round().await;
        scheduler::spawn_here(async move {
            while nudges.recv().await.is_ok() {
                while !keeper.take_round().await {
                    keeper.platform.sleep(RETRY_INTERVAL).await;
                }
            }
        });
        Self { storage, news, saves }
    }

    /// Passes on whatever has been written.
    pub fn tend(&self) {
        for (path, file) in self.storage.kept_in(Path::new(DOWNLOADS)) {
            host::download(&path.file_name().unwrap_or_default().to_string_lossy(), &file.bytes);
            self.storage.remove(&path).ok();
        }
        if has_news() || self.storage.take_has_changed() {
            self.saves.nudge();
        }
    }

    /// Gives a file from outside a place from which the screens can open it.
    pub fn take_in(&self, name: &str, bytes: Vec<u8>) -> PathBuf {
        for path in self.storage.kept_in(Path::new(OPENED)).keys() {
            self.storage.remove(path).ok();
        }
        let path = Path::new(OPENED).join(sanitize_filename::sanitize(name).as_ref() as &str);
        self.storage.put(&path, FileState::new(bytes, scheduler::timestamp()));
        path
    }
}

struct Keeper {
    mirror: Mirror,
    storage: Arc<MemoryStorage>,
    platform: Platform,
    /// The claims that the other tabs have been told of.
    claims: Vec<PathBuf>,
    news: Sender<DatabaseNews>,
    waiting: async_channel::Receiver<Waiter>,
    is_failing: Arc<AtomicBool>,
}

impl Keeper {
    fn tell(&self, news: DatabaseNews) {
        self.news.send(news).ok();
        self.platform.request_frame();
    }

    /// Brings the storage and the database into step once, and says whether that worked.
    async fn take_round(&mut self) -> bool {
        let result = self.exchange().await;
        if result.is_err() {
            // After a reload, an outdated seat would have this end go back on its promises. Deleting needs no room.
            for change in self.mirror.withdrawals(seat_file::is_named_so) {
                self.write(change).await.ok();
            }
        }
        self.is_failing.store(result.is_err(), Ordering::Relaxed);
        let Err(error) = result else { return true };
        drop(self.take_waiters());
        let cause = error.as_string().unwrap_or_else(|| format!("{error:?}"));
        self.tell(DatabaseNews::Failed { cause });
        false
    }

    fn take_waiters(&self) -> Vec<Waiter> {
        std::iter::from_fn(|| self.waiting.try_recv().ok()).collect()
    }

    async fn exchange(&mut self) -> Result<(), JsValue> {
        if take_was_emptied() {
            self.mirror.forget_store();
        }
        let (claims, is_news) = (self.storage.own_claims(), has_news());
        if is_news || claims != self.claims {
            let names = claims.iter().map(|path| path.display().to_string()).collect();
            let theirs: js_sys::Array = exchange_claims(names).await.unchecked_into();
            let paths = theirs.iter().filter_map(|path| path.as_string());
            self.storage.note_claims_elsewhere(paths.map(PathBuf::from).collect());
            self.claims = claims;
            for row in read_news().await?.unchecked_into::<js_sys::Array>().iter() {
                let row: Row = row.unchecked_into();
                self.mirror.receive(Path::new(&row.path()), row.stored());
            }
            if is_news {
                self.tell(DatabaseNews::ChangedElsewhere);
            }
        }
        let started = self.platform.now();
        let (waiters, mut changes) = (self.take_waiters(), self.mirror.changes());
        if changes.is_empty() {
            return Ok(());
        }
        // A full database may still have room for the small files, above all after a deletion.
        // A seat leaves out what its replay holds, so it must not be ahead of that.
        changes.sort_by_key(|change| {
            let is_seat = change.new.is_some() && seat_file::is_named_so(&change.path);
            (is_seat, change.new.as_ref().map(|new| new.file.bytes.len()))
        });
        for change in changes {
            self.write(change).await?;
        }
        if self.mirror.changes().is_empty() {
            self.tell(DatabaseNews::AllSaved);
        }
        // A match over the network cannot wait for a rest.
        if waiters.is_empty() && self.waiting.is_empty() {
            self.platform.sleep(REST * self.platform.now().since(started)).await;
        }
        Ok(())
    }

    async fn write(&mut self, change: Change) -> Result<(), JsValue> {
        let new = change.new.as_ref();
        let obstacle = write_row(
            &change.path.to_string_lossy(),
            change.expected.map(|Revision(number)| number),
            new.map(|new| new.file.bytes[..].into()),
            new.map_or(0.0, |new| new.file.modified.as_millisecond() as f64),
            new.map_or(0, |new| new.revision.0),
        )
        .await?;
        if obstacle.is_undefined() {
            self.mirror.confirm(change);
            return Ok(());
        }
        match self
            .mirror
            .settle(&change.path, obstacle.unchecked_into::<Row>().stored())
        {
            Settled::Quietly => {}
            Settled::ToBeMerged => self.tell(DatabaseNews::ToBeMerged),
            Settled::MovedTo(path) => self.tell(DatabaseNews::Notice(format!(
                "another tab has saved a file of the same name, so this one's is now {}",
                named(&path)
            ))),
        }
        Ok(())
    }
}
