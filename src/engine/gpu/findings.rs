//! What checks and timings have found out about an adapter, kept for the next start.
//!
//! The file is only a cache: if it cannot be read or written, they are done again.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::kernel::Variant;
use crate::engine::device::Gpu;
use crate::platform::Storage;
use crate::platform::sync::lock;

pub const FINDINGS_FILE: &str = "tuning.json";

type Findings = BTreeMap<String, Value>;

struct Cache {
    file: Option<PathBuf>,
    findings: Findings,
}

fn cache() -> MutexGuard<'static, Cache> {
    static CACHE: Mutex<Cache> = Mutex::new(Cache {
        file: None,
        findings: Findings::new(),
    });
    lock(&CACHE)
}

/// Names the folder that keeps the findings. Until this is called, they last only as long as the program.
pub fn keep_findings_in(folder: &Path) {
    cache().file = Some(folder.join(FINDINGS_FILE));
}

/// Something that can be found out about an adapter. A new driver or a new shader makes it another question.
pub struct Question<'a> {
    /// Where the answer is kept, or `None` if it is not to outlast the program.
    storage: Option<&'a dyn Storage>,
    key: String,
}

impl<'a> Question<'a> {
    pub fn new(gpu: &'a Gpu, shader: Variant, subject: impl Display) -> Self {
        let (adapter, driver) = (gpu.name(), &gpu.description.driver);
        let shader = crc32fast::hash(shader.source().as_bytes());
        Self {
            storage: Some(gpu.platform.storage()),
            key: format!("{adapter}, driver {driver}, kernel {shader:08x}, {subject}"),
        }
    }

    pub fn for_this_run(self) -> Self {
        Self { storage: None, ..self }
    }

    pub fn recall<T: DeserializeOwned>(&self) -> Option<T> {
        let mut cache = cache();
        if !cache.findings.contains_key(&self.key) {
            let kept = read(self.storage?, cache.file.as_ref()?).remove(&self.key)?;
            cache.findings.insert(self.key.clone(), kept);
        }
        T::deserialize(&cache.findings[&self.key]).ok()
    }

    pub fn keep(self, answer: impl Serialize) {
        let answer = serde_json::json!(answer);
        if self.recall().as_ref() == Some(&answer) {
            return;
        }
        let mut cache = cache();
        if let Some((storage, file)) = self.storage.zip(cache.file.as_ref())
            && let Err(error) = add(storage, file, &self.key, answer.clone())
        {
            log::info!("cannot keep a finding: {error}");
        }
        cache.findings.insert(self.key, answer);
    }
}

fn read(storage: &dyn Storage, file: &Path) -> Findings {
    storage
        .open(file)
        .ok()
        .and_then(|text| serde_json::from_reader(io::BufReader::new(text)).ok())
        .unwrap_or_default()
}

fn add(storage: &dyn Storage, file: &Path, key: &str, finding: Value) -> io::Result<()> {
    let mut findings = read(storage, file);
    findings.insert(key.into(), finding);
    storage.create_folder_of(file)?;
    storage.write_whole(file, &mut |out| Ok(serde_json::to_writer_pretty(out, &findings)?))
}

#[test]
fn findings_add_up_in_their_file_and_a_broken_one_is_started_again() {
    use crate::platform::native::Disk;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tuning.json");
    std::fs::write(&file, "{ broken").unwrap();
    let tuning = |tile_rows: u32| serde_json::json!({ "tile_rows": tile_rows });
    add(&Disk, &file, "one", tuning(16)).unwrap();
    add(&Disk, &file, "other", tuning(64)).unwrap();
    assert_eq!(
        read(&Disk, &file),
        [("one".into(), tuning(16)), ("other".into(), tuning(64))].into()
    );
}
