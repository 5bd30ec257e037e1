//! Giving the field on screen to the clipboard or a file.

use super::{Event, Export};
use crate::engine::{Engine, EngineError};
use crate::formats::{write_png, write_rle, write_whole};

/// About 50 MB of text. Clipboards and what reads them choke on more.
const MOST_COPIED_CELLS: u64 = 20_000_000;

/// Only the engine can fail this. A disk that fails gives a notice.
pub fn export(engine: &mut dyn Engine, kind: &Export) -> Result<Vec<Event>, EngineError> {
    let notice = |text: &str| Event::Notice(text.into());
    if *kind == Export::Clipboard && engine.population().total() > MOST_COPIED_CELLS {
        return Ok(vec![notice("over 20,000,000 live cells are too many for the clipboard: use Save as RLE")]);
    }
    let grid = match engine.read() {
        Err(EngineError::OutOfMemory(error)) => return Ok(vec![notice(&error.to_string())]),
        grid => grid?,
    };
    let (path, written) = match kind {
        Export::Rle(path) => (path, write_whole(path, |out| write_rle(&grid, out))),
        Export::Png(path) => (path, write_whole(path, |out| write_png(&grid, out))),
        Export::Clipboard => {
            let mut text = Vec::new();
            write_rle(&grid, &mut text).expect("memory takes any write");
            return Ok(vec![Event::Copied(String::from_utf8_lossy(&text).into()), notice("copied the field as RLE")]);
        }
    };
    Ok(vec![Event::Notice(match written {
        Ok(()) => format!("saved {}", path.display()),
        Err(error) => format!("cannot write {}: {error}", path.display()),
    })])
}
