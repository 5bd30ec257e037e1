//! Moves and drops as they travel, and the hash by which two ends know that they have the same placement.

use serde::{Deserialize, Serialize};

use crate::formats::Words;
use crate::formats::replay::{BadLine, drop_text, move_text, read_drop, read_move};
use crate::game::{CellDrop, Move, Settings};
use crate::platform::text::excerpt;

/// A move as a replay spells it. It stays text until a match reads it, whose settings limit a stamp's memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveText(pub String);

impl MoveText {
    pub fn of(action: &Move) -> Self {
        Self(move_text(action))
    }

    pub fn read(&self, settings: &Settings) -> Result<Move, BadLine> {
        read_whole(&self.0, |words| read_move(words.text()?, words, settings))
    }
}

/// A drop as a replay spells it, with its generation and its player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DropText(pub String);

impl DropText {
    /// The most bytes of one player's drops in one generation, or of those that they have yet to see land.
    pub const MOST_BYTES: usize = 128 << 10;

    pub fn of(drop: &CellDrop) -> Self {
        Self(drop_text(drop))
    }

    pub fn all(drops: &[CellDrop]) -> Vec<Self> {
        drops.iter().map(Self::of).collect()
    }

    /// Gives the bytes that some drops take, with their lengths.
    pub fn bytes_of<'a>(drops: impl IntoIterator<Item = &'a CellDrop>) -> usize {
        drops.into_iter().map(|drop| drop_text(drop).len() + 3).sum()
    }

    pub fn read(&self, settings: &Settings) -> Result<CellDrop, BadLine> {
        read_whole(&self.0, |words| read_drop(words, settings))
    }
}

fn read_whole<T>(text: &str, read: impl FnOnce(&mut Words<'_>) -> Result<T, BadLine>) -> Result<T, BadLine> {
    let words = &mut Words::of(text);
    let value = read(words)?;
    match words.text() {
        Ok(surplus) => Err(BadLine::UnknownEntry(excerpt(surplus))),
        Err(_) => Ok(value),
    }
}

/// A checksum of the moves so far, which says what placement a message is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacementHash(pub u32);

impl PlacementHash {
    /// Gives the hash with one more move.
    pub fn after(self, action: &Move) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(move_text(action).as_bytes());
        Self(hasher.finalize())
    }
}
