//! A folder as a zip file, which unpacks into what the desktop would have kept.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;

use crate::platform::memory::MemoryStorage;

pub fn of_folder(storage: &MemoryStorage, folder: &Path) -> Vec<u8> {
    pack(storage, folder).expect("memory takes any write, and no two files have one name")
}

fn pack(storage: &MemoryStorage, folder: &Path) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, file) in storage.kept_in(folder) {
        let time = file.modified.to_zoned(jiff::tz::TimeZone::UTC);
        let [month, day, hour, minute] = [time.month(), time.day(), time.hour(), time.minute()].map(|part| part as u8);
        let modified = zip::DateTime::from_date_and_time(time.year() as u16, month, day, hour, minute, 0);
        let options = SimpleFileOptions::default().last_modified_time(modified.unwrap_or_default());
        let name = folder.parent().and_then(|above| path.strip_prefix(above).ok());
        archive.start_file(name.unwrap_or(&path).to_string_lossy(), options)?;
        archive.write_all(&file.bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
