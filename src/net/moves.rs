//! The moves of a placement as they travel, and the hash by which two ends know that they have the same ones.

use serde::{Deserialize, Serialize};

use crate::formats::Words;
use crate::formats::replay::{BadLine, move_text, read_move};
use crate::game::{Move, Settings};
use crate::platform::text::excerpt;

/// A move as a replay spells it. It stays text until a match reads it, whose settings limit a stamp's memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveText(pub String);

impl MoveText {
    pub fn of(action: &Move) -> Self {
        Self(move_text(action))
    }

    pub fn read(&self, settings: &Settings) -> Result<Move, BadLine> {
        let words = &mut Words::of(&self.0);
        let action = read_move(words.text()?, words, settings)?;
        match words.text() {
            Ok(surplus) => Err(BadLine::UnknownEntry(excerpt(surplus))),
            Err(_) => Ok(action),
        }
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
