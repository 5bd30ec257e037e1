//! Keeping tunings for the next start. The file is only a cache: one that cannot be read or written costs a timing run.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use super::kernel::{Border, Kernel};
use crate::gpu::Gpu;
use crate::life::Size;
use crate::platform::Storage;
use crate::sync::lock;
use serde_json::Value;

type Tunings = BTreeMap<String, Value>;

struct Cache {
    file: Option<PathBuf>,
    tunings: Tunings,
}

fn cache() -> MutexGuard<'static, Cache> {
    static CACHE: Mutex<Cache> = Mutex::new(Cache {
        file: None,
        tunings: Tunings::new(),
    });
    lock(&CACHE)
}

/// Until this is called, tunings last as long as the program.
pub fn keep_tunings_in(file: PathBuf) {
    cache().file = Some(file);
}

/// A new driver or a new kernel is timed afresh. Fields within a factor of two share a tuning.
pub fn key(gpu: &Gpu, size: Size) -> String {
    let info = gpu.adapter.get_info();
    let kernel = crc32fast::hash(Kernel::life(1).source(Border::AlignedTorus, 64).as_bytes());
    format!(
        "{}, driver {}, kernel {kernel:08x}, 2^{} cells",
        gpu.name(),
        info.driver_info,
        size.area().ilog2()
    )
}

pub fn recall(storage: &dyn Storage, key: &str) -> Option<Value> {
    let cache = cache();
    cache
        .tunings
        .get(key)
        .cloned()
        .or_else(|| read(storage, cache.file.as_ref()?).remove(key))
}

pub fn keep(storage: &dyn Storage, key: String, tuning: Value) {
    let mut cache = cache();
    if let Some(Err(error)) = cache.file.as_ref().map(|file| add(storage, file, &key, tuning.clone())) {
        log::info!("cannot keep the tuning: {error}");
    }
    cache.tunings.insert(key, tuning);
}

fn read(storage: &dyn Storage, file: &Path) -> Tunings {
    storage
        .open(file)
        .ok()
        .and_then(|text| serde_json::from_reader(io::BufReader::new(text)).ok())
        .unwrap_or_default()
}

fn add(storage: &dyn Storage, file: &Path, key: &str, tuning: Value) -> io::Result<()> {
    let mut tunings = read(storage, file);
    tunings.insert(key.into(), tuning);
    storage.create_folder_of(file)?;
    storage.write_whole(file, &mut |out| Ok(serde_json::to_writer_pretty(out, &tunings)?))
}

#[test]
fn tunings_add_up_in_their_file_and_a_broken_one_is_started_again() {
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
