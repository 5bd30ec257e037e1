//! Giving a field or a replay to a file or the clipboard.

use std::io;
use std::path::Path;

use crate::formats::replay::Writer;
use crate::formats::{Label, write_labelled_field, write_pattern, write_png, write_rle, write_rle_in_slices, written};
use crate::game::MatchLog;
use crate::game::sketch::Sketch;
use crate::life::{Grid, Rule, SparseGrid};
use crate::platform::Storage;
use crate::platform::slices::in_one_go;

/// The most live cells that go to the clipboard. They are about 50 MB of text, and clipboards choke on more.
const MOST_COPIED_CELLS: u64 = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldFormat {
    Rle,
    Png,
}

#[derive(Debug, thiserror::Error)]
pub enum TooLongToCopy {
    #[error("over 20,000,000 live cells are too many for the clipboard: use Save as RLE")]
    Field,
    #[error("this replay is too long for the clipboard: save it instead")]
    Replay,
}

pub fn field_as_text(grid: &Grid, label: Label<'_>) -> Result<String, TooLongToCopy> {
    fits_clipboard(grid.population().total())?;
    Ok(written(|out| write_rle(grid, label, out)))
}

pub fn pattern_as_text(cells: &SparseGrid, rule: Rule) -> Result<String, TooLongToCopy> {
    fits_clipboard(cells.population().total())?;
    Ok(written(|out| write_pattern(cells, Label::of_rule(rule), out)))
}

pub fn fits_clipboard(live_cells: u64) -> Result<(), TooLongToCopy> {
    if live_cells > MOST_COPIED_CELLS {
        return Err(TooLongToCopy::Field);
    }
    Ok(())
}

pub fn replay_as_text(log: &MatchLog) -> Result<String, TooLongToCopy> {
    const MOST_BYTES: usize = 50_000_000;
    let text = written(|out| Writer::write_all(log, out));
    (text.len() <= MOST_BYTES).then_some(text).ok_or(TooLongToCopy::Replay)
}

pub async fn save_field(
    storage: &dyn Storage,
    grid: &Grid,
    label: Label<'_>,
    format: FieldFormat,
    path: &Path,
) -> io::Result<()> {
    let write = async |out: &mut dyn io::Write| match format {
        FieldFormat::Rle => write_rle_in_slices(grid, label, out).await,
        FieldFormat::Png => write_png(grid, out).await,
    };
    save_in_slices(storage, path, write).await
}

pub async fn save_sketch(storage: &dyn Storage, sketch: &Sketch, format: FieldFormat, path: &Path) -> io::Result<()> {
    let label = Label::new(sketch.rule(), &sketch.about);
    if format == FieldFormat::Png {
        // A sandbox has far more room than cells.
        let cells = sketch.field.trimmed().as_ref().unwrap_or(&sketch.field).to_grid();
        return save_field(storage, &cells.map_err(io::Error::other)?, label, format, path).await;
    }
    let write = async |out: &mut dyn io::Write| write_labelled_field(&sketch.field, label, out).await;
    save_in_slices(storage, path, write).await
}

/// Saves what takes long to write. A disk takes the bytes as they come, since they may be gigabytes.
async fn save_in_slices(
    storage: &dyn Storage,
    path: &Path,
    write: impl AsyncFn(&mut dyn io::Write) -> io::Result<()>,
) -> io::Result<()> {
    if !storage.is_in_memory() {
        return save(storage, path, |out| in_one_go(write(out)));
    }
    let mut bytes = Vec::new();
    write(&mut bytes).await?;
    save(storage, path, |out| out.write_all(&bytes))
}

pub fn save_replay(storage: &dyn Storage, log: &MatchLog, path: &Path) -> io::Result<()> {
    save(storage, path, |out| Writer::write_all(log, out).map(drop))
}

pub fn copy_replay(storage: &dyn Storage, from: &Path, to: &Path) -> io::Result<()> {
    save(storage, to, |out| io::copy(&mut storage.open(from)?, out).map(drop))
}

/// Writes a whole file, unless a match is being recorded in it.
pub(super) fn save(
    storage: &dyn Storage,
    path: &Path,
    mut write: impl FnMut(&mut dyn io::Write) -> io::Result<()>,
) -> io::Result<()> {
    if storage.is_file(path) && storage.is_claimed(path) {
        return Err(io::Error::other("a match is being recorded in it"));
    }
    storage.write_whole(path, &mut write)
}
