//! Giving a field or a replay to a file or the clipboard.

use std::fs::File;
use std::io;
use std::path::Path;

use super::claim::is_claimed;
use crate::formats::replay::Writer;
use crate::formats::{write_png, write_rle, write_whole};
use crate::game::MatchLog;
use crate::life::Grid;

/// About 50 MB of text. Clipboards and what reads them choke on more.
const MOST_COPIED_CELLS: u64 = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldFormat {
    Rle,
    Png,
}

pub fn field_as_text(grid: &Grid) -> Result<String, String> {
    if grid.population().total() > MOST_COPIED_CELLS {
        return Err("over 20,000,000 live cells are too many for the clipboard: use Save as RLE".into());
    }
    let mut text = Vec::new();
    write_rle(grid, &mut text).expect("memory takes any write");
    Ok(String::from_utf8(text).expect("RLE is ASCII"))
}

pub fn replay_as_text(log: &MatchLog) -> Result<String, String> {
    const MOST_BYTES: usize = 50_000_000;
    let mut text = Vec::new();
    Writer::write_all(log, &mut text).expect("memory takes any write");
    if text.len() > MOST_BYTES {
        return Err("this replay is too long for the clipboard: save it instead".into());
    }
    Ok(String::from_utf8(text).expect("a replay is UTF-8"))
}

pub fn save_field(grid: &Grid, format: FieldFormat, path: &Path) -> io::Result<()> {
    save(path, |out| match format {
        FieldFormat::Rle => write_rle(grid, out),
        FieldFormat::Png => write_png(grid, out),
    })
}

pub fn save_replay(log: &MatchLog, path: &Path) -> io::Result<()> {
    save(path, |out| Writer::write_all(log, out).map(drop))
}

pub fn copy_replay(from: &Path, to: &Path) -> io::Result<()> {
    save(to, |out| io::copy(&mut File::open(from)?, out).map(drop))
}

pub(super) fn save(path: &Path, write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> io::Result<()> {
    if path.is_file() && is_claimed(path) {
        return Err(io::Error::other("a match is being recorded in it"));
    }
    write_whole(path, write)
}
