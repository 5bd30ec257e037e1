//! What a list of matches shows of a replay, from its start and its end alone.

use std::io::{Read, Seek, SeekFrom};

use super::entries::{ReplayHeader, read_entry};
use super::read::SealedLines;
use super::{ReplayError, SEAL_MARK};
use crate::formats::text::{decode, decoded};
use crate::game::{Entry, Outcome, Reason, Settings, Venue};
use crate::life::Generation;

/// How much is read at each end. It holds all the settings, or far more entries than come between two checkpoints.
const GLANCE_BYTES: u64 = 8192;

#[derive(Clone, Debug)]
pub struct MatchSummary {
    /// The match's settings, except for the Starting Cells.
    pub settings: Settings,
    /// The last generation that was recorded, or `None` during placement.
    pub reached: Option<Generation>,
    /// Who has won, or `None` if the match is unfinished or unconfirmed.
    pub outcome: Option<Outcome>,
    /// Whether it has ended only by one player's word.
    pub is_unconfirmed: bool,
    pub venue: Venue,
}

impl MatchSummary {
    /// Reads the two ends of a replay. Damage between them shows only when the replay is opened.
    pub fn read(mut file: impl Read + Seek) -> Result<Self, ReplayError> {
        let header = header_at_start(file.by_ref().take(GLANCE_BYTES))?;
        let length = file.seek(SeekFrom::End(0))?;
        // An even offset keeps UTF-16 in step.
        file.seek(SeekFrom::Start(length.saturating_sub(GLANCE_BYTES) & !1))?;
        let end = decode(file.take(GLANCE_BYTES + 1))?;

        let mut summary = Self {
            settings: header.settings().map_err(|_| ReplayError::CutOff)?,
            reached: None,
            outcome: None,
            is_unconfirmed: false,
            venue: header.venue,
        };
        let mut last_count = None;
        for line in end.split(['\n', '\r']).skip(1) {
            let Some((text, seal)) = super::sent::bare(line).rsplit_once(SEAL_MARK) else {
                continue;
            };
            if seal.len() < 8 || text.starts_with("stamp ") || text.starts_with("drop ") {
                continue;
            }
            match read_entry(&summary.settings, text) {
                Ok(Entry::Checkpoint(checkpoint)) => {
                    summary.reached = Some(checkpoint.generation);
                    last_count = Some(checkpoint.population);
                }
                Ok(Entry::Press(press)) => summary.reached = Some(press.generation),
                Ok(Entry::Back) => summary.reached = None,
                Ok(Entry::End(reason)) => {
                    summary.outcome = last_count.and_then(|count| reason.outcome(count));
                    summary.is_unconfirmed = matches!(reason, Reason::Abandonment(_));
                }
                Ok(Entry::Reopen) => summary.is_unconfirmed = false,
                Ok(Entry::Move(_) | Entry::Undo | Entry::Drop(_)) | Err(_) => {}
            }
        }
        Ok(summary)
    }
}

fn header_at_start(start: impl Read) -> Result<ReplayHeader, ReplayError> {
    let mut lines = SealedLines::open(decoded(start))?;
    let mut header = ReplayHeader::default();
    // A long `start` line is cut short here, and so ends the lines.
    while let Some(text) = lines.next(GLANCE_BYTES)?.filter(|text| !ReplayHeader::ends_at(text)) {
        header.read(&text).map_err(|cause| lines.damaged(cause))?;
    }
    Ok(header)
}
