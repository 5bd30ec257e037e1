//! Comparing two machines' fields by the checksums in their logs.

use std::collections::VecDeque;

use super::context::PeerContext;
use crate::game::MatchLog;
use crate::life::Generation;
use crate::net::Message;

/// An honest rival is never more than one or two ahead.
const MOST_WAITING: usize = 16;

/// The log's newest checksum, unless it has been sent.
pub fn latest(log: &MatchLog, sent: &mut Option<Generation>) -> Option<Message> {
    let unsent = log
        .checkpoints()
        .iter()
        .rev()
        .take_while(|checkpoint| Some(checkpoint.generation) > *sent);
    let (generation, checksum) = unsent
        .filter_map(|checkpoint| Some((checkpoint.generation, checkpoint.checksum?)))
        .next()?;
    *sent = Some(generation);
    Some(Message::Check { generation, checksum })
}

/// Whether the log has another checksum for that generation.
pub fn differs(log: &MatchLog, generation: Generation, checksum: u32) -> bool {
    let found = log
        .checkpoints()
        .binary_search_by_key(&generation, |checkpoint| checkpoint.generation);
    found
        .ok()
        .and_then(|index| log.checkpoints()[index].checksum)
        .is_some_and(|own| own != checksum)
}

#[derive(Default)]
pub struct Checks {
    /// The generation of the last checksum that was sent on this connection.
    sent: Option<Generation>,
    has_told_of_difference: bool,
    /// The rival's, for generations that may still lie ahead.
    waiting: VecDeque<(Generation, u32)>,
    pub differs_at: Option<Generation>,
}

impl Checks {
    pub fn start_over(&mut self) {
        self.sent = None;
        self.has_told_of_difference = false;
    }

    pub fn note_rivals(&mut self, generation: Generation, checksum: u32) {
        self.waiting.truncate(MOST_WAITING - 1);
        self.waiting.push_back((generation, checksum));
    }

    pub fn compare(&mut self, context: &PeerContext) {
        let difference = self
            .waiting
            .iter()
            .find(|&&(generation, checksum)| differs(context.log(), generation, checksum));
        self.differs_at = self.differs_at.or(difference.map(|&(generation, _)| generation));
        // The present generation may still get a checksum, if the match is stopped there.
        self.waiting
            .retain(|&(generation, _)| generation >= context.generation());
    }

    pub fn send(&mut self, context: &mut PeerContext) {
        if let Some(check) = latest(context.log(), &mut self.sent) {
            context.say(&check);
        }
        if let Some(generation) = self.differs_at
            && !self.has_told_of_difference
        {
            context.say(&Message::Differs(generation));
            self.has_told_of_difference = true;
        }
    }
}
