//! Comparing the machines' records.

use std::fmt::Debug;

use super::{GUEST, HOST, World};
use crate::game::MatchLog;

/// Why no comparison of the records is due, although a player was killed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excuse {
    /// The kill came before the two had met, so nothing was at stake.
    NotYetMet,
    /// The killed player's disk was full, so its record is behind and its seat is gone.
    DiskWasFull,
}

/// No test that kills a player can end without a comparison or an excuse.
impl Drop for World {
    fn drop(&mut self) {
        assert!(
            !self.is_comparison_due || std::thread::panicking(),
            "a player was killed, and the records were never compared"
        );
    }
}

/// What two records of one match must agree on.
fn essence(log: &MatchLog) -> impl PartialEq + Debug + use<> {
    let last = log.checkpoints().last();
    let last = last.map(|last| (last.generation, last.population, last.checksum));
    let (moves, presses) = (log.moves().to_vec(), log.presses().list().to_vec());
    (
        log.settings().clone(),
        moves,
        presses,
        log.drops().list().to_vec(),
        log.end(),
        last,
    )
}

impl World {
    /// Every machine's last record is of the same match, and nobody was taken for a cheat.
    pub fn assert_agreement(&mut self) {
        let hosts: Vec<_> = self.saved(HOST).iter().map(essence).collect();
        for end in 0..self.machines.len() {
            assert!(
                self.notices(end).is_empty() && self.machines[end].failure.is_none(),
                "{}",
                self.describe()
            );
            let own: Vec<_> = self.saved(end).iter().map(essence).collect();
            assert_eq!(own.last(), hosts.last(), "machine {end}");
            assert_eq!(self.link(end).tally, self.link(HOST).tally, "machine {end}");
            assert!(end != GUEST || own == hosts, "an earlier match differs");
        }
        self.is_comparison_due = false;
    }

    /// Every match in the records of a player who is gone for good has ended, and the rival's records say the same.
    pub fn assert_agreement_so_far(&mut self, gone: usize) {
        let (own, rivals) = (self.saved(gone), self.saved(1 - gone));
        assert!(own.iter().all(|log| log.end().is_some()), "a seat was lost");
        assert!((1..=rivals.len()).contains(&own.len()), "a record is missing");
        for (own, rivals) in own.iter().zip(&rivals) {
            assert_eq!(essence(own), essence(rivals));
        }
        self.is_comparison_due = false;
    }

    /// Lets a run end with no comparison, if the excuse is true of the player who is gone.
    pub fn excuse(&mut self, gone: usize, excuse: Excuse) {
        let is_true = match excuse {
            Excuse::NotYetMet => {
                self.saved(gone).is_empty() && self.saved(1 - gone).iter().all(|log| log.moves().is_empty())
            }
            Excuse::DiskWasFull => self.machines[gone].disk.lock().unwrap().is_full,
        };
        assert!(is_true, "{excuse:?} is no excuse");
        self.is_comparison_due = false;
    }
}
