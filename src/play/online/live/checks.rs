//! Comparing this end's field with the rival's.

use std::collections::VecDeque;

use crate::game::TURN;
use crate::life::Generation;
use crate::play::online::checksums;
use crate::play::online::context::PeerContext;
use crate::play::online::foul::{Foul, require};
use crate::play::online::round_trips::longest_delay;
use crate::play::runner::fixed_checksum_interval;

/// The most checksums that are kept. An honest rival is never more than one or two ahead.
const MOST_WAITING: usize = 16;

/// The checksums that have been sent and received.
#[derive(Default)]
pub struct Checks {
    /// The generation of the last checksum that was sent on this connection.
    sent: Option<Generation>,
    /// The rival's checksums, for generations that may still lie ahead.
    waiting: VecDeque<(Generation, u32)>,
    /// The last fixed generation for which the rival has sent one.
    heard: Generation,
}

impl Checks {
    pub fn start_over(&mut self) {
        self.sent = None;
    }

    pub fn note_rivals(&mut self, generation: Generation, checksum: u32, context: &PeerContext) {
        self.waiting.truncate(MOST_WAITING - 1);
        self.waiting.push_back((generation, checksum));
        if generation.is_multiple_of(fixed_checksum_interval(context.settings())) {
            self.heard = self.heard.max(generation);
        }
    }

    /// Requires the rival's checksums up to a little before its promise. A lost device may have cost it one.
    pub fn require_up_to(&self, promised: Generation, context: &PeerContext) -> Result<(), Foul> {
        let settings = context.settings();
        let slack = 2 * (fixed_checksum_interval(settings) + longest_delay(settings) + TURN);
        require(promised <= self.heard + slack, Foul::MissingChecksums)
    }

    /// Gives the first generation at which the fields differ, of those that have not been compared yet.
    pub fn find_difference(&mut self, context: &PeerContext) -> Option<Generation> {
        let differs = |&&(generation, checksum): &&_| checksums::differs(context.log(), generation, checksum);
        let difference = self.waiting.iter().find(differs).map(|&(generation, _)| generation);
        // The present generation may still get a checksum, if the match is stopped there.
        self.waiting
            .retain(|&(generation, _)| generation >= context.generation());
        difference
    }

    pub fn send(&mut self, context: &mut PeerContext) {
        for check in checksums::unsent(context.log(), &mut self.sent) {
            context.say(check);
        }
    }
}
