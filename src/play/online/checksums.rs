//! The checksums in a log, as two machines compare them.

use crate::game::MatchLog;
use crate::life::Generation;
use crate::net::Message;
use crate::play::runner::fixed_checksum_interval;

/// Gives the log's newest checksum at a fixed generation and the one at its end, unless they have been sent.
pub fn unsent(log: &MatchLog, sent: &mut Option<Generation>) -> Vec<Message> {
    let interval = fixed_checksum_interval(log.settings());
    let newer = log
        .checkpoints()
        .iter()
        .rev()
        .take_while(|checkpoint| Some(checkpoint.generation) > *sent);
    let mut summed = newer.filter_map(|checkpoint| Some((checkpoint.generation, checkpoint.checksum?)));
    let last = summed.clone().next().filter(|_| log.end().is_some());
    let fixed = summed.find(|(generation, _)| generation.is_multiple_of(interval));
    let mut checks: Vec<_> = fixed.into_iter().chain(last).collect();
    checks.dedup();
    *sent = checks.last().map(|&(generation, _)| generation).or(*sent);
    checks
        .into_iter()
        .map(|(generation, checksum)| Message::Check { generation, checksum })
        .collect()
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
