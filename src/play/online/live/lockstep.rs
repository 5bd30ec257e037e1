//! Agreeing on the presses.
//!
//! Each player promises, a little ahead of the field, that they have named all their presses before some generation.
//! The field goes only as far as both promises. A press joins the next promise, so it counts a little late, equally for both.

use crate::game::{Choice, MatchLog, Press, Presses, Reason, Refusal, Slot};
use crate::life::{Generation, PerPlayer, Player};
use crate::net::{Commitments, Message, Stop};
use crate::play::online::foul::{Foul, require};

/// The furthest that a promise may be ahead of the other's. It bounds the presses that can wait.
const LONGEST_LEAD: Generation = 10_000;

/// Both players' presses and promises.
pub struct Lockstep {
    side: Player,
    presses: PerPlayer<Presses>,
    promised: PerPlayer<Generation>,
    /// What is written down of this end's promise. It is raised a fifth of a second at a time, and a program
    /// that is started again takes it for its promise.
    ceiling: Generation,
    headroom: Generation,
    /// Each player's resignation. It is their last word, and counts as a promise for its own generation too.
    stops: PerPlayer<Option<Stop>>,
    /// The generation at which both have agreed to a count.
    pub count: Option<Generation>,
    /// The generation before which all presses are with the runner.
    handed: Generation,
}

impl Lockstep {
    /// Takes a match up where its log and commitments leave it. A new one is at generation 0, with no commitments.
    pub fn new(side: Player, log: &MatchLog, commitments: &Commitments) -> Self {
        let (reached, settings) = (log.reached(), log.settings());
        // In turns, a promise is for a whole turn.
        let whole = |generation| {
            if settings.in_turns {
                settings.next_stop(generation)
            } else {
                generation
            }
        };
        let mut lockstep = Self {
            side,
            presses: PerPlayer::both(Presses::of(settings)),
            promised: PerPlayer::both(whole(reached)),
            ceiling: commitments.ceiling.max(whole(reached)),
            headroom: if settings.in_turns {
                0
            } else {
                settings.nominal_rate() / 5
            },
            stops: PerPlayer::default(),
            count: commitments.count,
            handed: reached,
        };
        for &press in log
            .presses()
            .list()
            .iter()
            .chain(commitments.presses.iter().filter(|press| press.player == side))
        {
            // What is in both is refused the second time.
            if lockstep.add(press).is_ok() {
                lockstep.promised[press.player] = whole(reached.max(press.generation + 1));
            }
        }
        lockstep.raise_promise(lockstep.ceiling);
        if let Some(stop) = commitments.stop {
            lockstep.stops[side] = Some(stop);
            lockstep.promised[side] = stop.generation + 1;
        }
        lockstep
    }

    pub fn promised(&self, player: Player) -> Generation {
        self.promised[player]
    }

    pub fn stop_of(&self, player: Player) -> Option<Stop> {
        self.stops[player]
    }

    /// This end's presses that the log does not hold yet.
    pub fn pending(&self, log: &MatchLog, before: Generation) -> Vec<Press> {
        let recent = self.presses[self.side].within(log.reached()..before).iter().copied();
        recent.filter(|&press| !is_logged(press, log)).collect()
    }

    pub fn write_into(&self, commitments: &mut Commitments, log: &MatchLog) {
        commitments.presses = self.pending(log, self.promised[self.side]);
        commitments.ceiling = self.ceiling;
        commitments.stop = self.stops[self.side];
        commitments.count = self.count;
    }

    /// Adds a press, which must not be earlier than its player's last.
    pub fn add(&mut self, press: Press) -> Result<(), Refusal> {
        let presses = &mut self.presses[press.player];
        if presses
            .list()
            .last()
            .is_some_and(|last| last.generation > press.generation)
        {
            return Err(Refusal::Busy);
        }
        presses.add(press)
    }

    /// Makes a press at the first generation that is not promised yet.
    pub fn press(&mut self, slot: Slot) -> Result<(), Refusal> {
        if self.stops[self.side].is_some() {
            return Err(Refusal::NotRunning);
        }
        self.add(Press {
            generation: self.promised[self.side],
            player: self.side,
            slot,
        })
    }

    fn promises(&self, from: Generation, until: Generation) -> Vec<Message> {
        Message::promises(self.presses[self.side].within(from..until), until)
    }

    fn raise_promise(&mut self, until: Generation) {
        self.promised[self.side] = self.promised[self.side].max(until);
        if self.promised[self.side] > self.ceiling {
            self.ceiling = self.promised[self.side] + self.headroom;
        }
    }

    pub fn promise(&mut self, until: Generation) -> Vec<Message> {
        let from = self.promised[self.side];
        self.raise_promise(until);
        self.promises(from, until)
    }

    /// Promises the next turn of a match in turns, which lasts until this generation. The caller tells the rival.
    pub fn promise_turn(&mut self, choice: Choice, until: Generation) -> Result<(), Refusal> {
        if let Some(slot) = choice.slot() {
            self.press(slot)?;
        }
        self.raise_promise(until);
        Ok(())
    }

    /// Resigns at the first generation that is not promised yet, and gives the message that says so.
    pub fn resign(&mut self) -> Message {
        let stop = Stop {
            generation: self.promised[self.side],
            reason: Reason::Resignation(self.side),
        };
        self.stops[self.side] = Some(stop);
        self.raise_promise(stop.generation + 1);
        Message::Stop(stop)
    }

    /// Says again all that the rival needs from a generation on.
    pub fn repeat(&self, from: Generation) -> Result<Vec<Message>, Foul> {
        require(from <= self.promised[self.side], Foul::InventedPromise)?;
        if let Some(stop) = self.stops[self.side] {
            let mut messages = if from <= stop.generation {
                self.promises(from, stop.generation)
            } else {
                Vec::new()
            };
            messages.push(Message::Stop(stop));
            return Ok(messages);
        }
        Ok(self.promises(from, self.promised[self.side]))
    }

    pub fn take_promise(&mut self, until: Generation, presses: &[Press]) -> Result<(), Foul> {
        let rival = self.side.rival();
        require(self.stops[rival].is_none(), Foul::PromiseAfterStop)?;
        require(until >= self.promised[rival], Foul::BrokenPromise)?;
        require(until <= self.ceiling + LONGEST_LEAD, Foul::PromiseTooFar)?;
        let mut tried = self.presses[rival].latest();
        let mut earliest = self.promised[rival];
        for &press in presses {
            require(press.player == rival, Foul::PressForRival)?;
            require((earliest..until).contains(&press.generation), Foul::PressInPast)?;
            tried.add(press).map_err(Foul::RefusedPress)?;
            earliest = press.generation + 1;
        }
        for &press in presses {
            self.add(press).expect("each was tried");
        }
        self.promised[rival] = until;
        Ok(())
    }

    pub fn take_stop(&mut self, stop: Stop) -> Result<(), Foul> {
        let rival = self.side.rival();
        if self.stops[rival] != Some(stop) {
            require(
                self.stops[rival].is_none() && stop.generation == self.promised[rival],
                Foul::StopInPast,
            )?;
            self.stops[rival] = Some(stop);
            self.promised[rival] += 1;
        }
        Ok(())
    }

    fn agreed_until(&self) -> Generation {
        self.promised.red.min(self.promised.blue)
    }

    /// The end that both will come to, once no earlier one can follow. At one generation, RED's counts.
    pub fn agreed_stop(&self) -> Option<Stop> {
        if let Some(generation) = self.count {
            return Some(Stop {
                generation,
                reason: Reason::Esc,
            });
        }
        let first = [self.stops.red, self.stops.blue]
            .into_iter()
            .flatten()
            .min_by_key(|stop| stop.generation);
        first.filter(|stop| stop.generation < self.agreed_until())
    }

    /// The generation up to which the match can run.
    pub fn frontier(&self) -> Generation {
        let end = self.agreed_stop().map_or(Generation::MAX, |stop| stop.generation);
        self.agreed_until().min(end)
    }

    /// Forgets what the runner was handed, since one that ends a match drops the presses that lay ahead.
    pub fn hand_over_again(&mut self, log: &MatchLog) {
        self.handed = log.reached();
    }

    /// The newly agreed presses, in the order of both logs.
    pub fn hand_over(&mut self, log: &MatchLog) -> Vec<Press> {
        let frontier = self.frontier().max(self.handed);
        let agreed = Player::BOTH
            .into_iter()
            .flat_map(|player| self.presses[player].within(self.handed..frontier));
        let mut presses: Vec<Press> = agreed.copied().filter(|&press| !is_logged(press, log)).collect();
        presses.sort_by_key(|press| press.generation);
        self.handed = frontier;
        presses
    }
}

fn is_logged(press: Press, log: &MatchLog) -> bool {
    log.presses().last_of(press.player, press.slot, press.generation) == Some(press)
}
