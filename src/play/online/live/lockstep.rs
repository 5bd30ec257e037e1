//! Agreeing on the presses and the drops.
//!
//! Each player promises, a little ahead of the field, that they have named all their deeds before some generation.
//! The field goes only as far as both promises. A deed joins the next promise, so it counts a little late, equally for both.

use super::ledger::{Ledger, unlogged_drops};
use crate::game::{CellDrop, Decision, Deed, MatchLog, Press, Reason, Refusal, Settings, Slot};
use crate::life::{Generation, PerPlayer, Player};
use crate::net::{Commitments, DropText, Message, Stop};
use crate::play::online::foul::{Foul, require};

/// The furthest that a promise may be ahead of the other's. It bounds the deeds that can wait.
const LONGEST_LEAD: Generation = 10_000;

/// Both players' deeds and promises.
pub struct Lockstep {
    side: Player,
    ledgers: PerPlayer<Ledger>,
    promised: PerPlayer<Generation>,
    /// What is written down of this end's promise. It is raised a fifth of a second at a time, and a program
    /// that is started again takes it for its promise.
    ceiling: Generation,
    headroom: Generation,
    /// Each player's resignation. It is their last word, and counts as a promise for its own generation too.
    stops: PerPlayer<Option<Stop>>,
    /// The generation at which both have agreed to a count.
    pub count: Option<Generation>,
    /// The generation before which all deeds are with the runner.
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
            ledgers: PerPlayer::both(Ledger::new(settings)),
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
        // A generation can hold several of the rival's deeds, and the log may have been cut off among those of its last.
        // The rival then names them all again.
        let rivals_until = reached + Generation::from(settings.reinforcements.is_none() || reached == 0);
        let own_drops: Vec<_> = commitments
            .drops
            .iter()
            .filter_map(|text| text.read(settings).ok())
            .collect();
        let logged = Deed::merged(log.presses().list(), log.drops().list());
        let committed = Deed::merged(&commitments.presses, &unlogged_drops(&own_drops, log));
        let is_whole = |deed: &Deed| deed.player() == side || deed.generation() < rivals_until;
        let is_own = |deed: &Deed| deed.player() == side;
        for deed in logged
            .into_iter()
            .filter(is_whole)
            .chain(committed.into_iter().filter(is_own))
        {
            let (player, generation) = (deed.player(), deed.generation());
            // A press that is in both is refused the second time.
            if lockstep.add(deed).is_ok() {
                lockstep.promised[player] = lockstep.promised[player].max(whole(generation + 1));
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

    /// Gives this end's deeds before a generation that the log does not hold yet.
    pub fn pending(&self, log: &MatchLog, before: Generation) -> Vec<Deed> {
        self.ledgers[self.side].unlogged(log.reached()..before, log)
    }

    /// Gives this end's drops that the log does not hold yet, promised or not.
    pub fn pending_drops(&self, log: &MatchLog) -> Vec<CellDrop> {
        unlogged_drops(
            self.ledgers[self.side].drops.within(log.reached()..Generation::MAX),
            log,
        )
    }

    pub fn write_into(&self, commitments: &mut Commitments, log: &MatchLog) {
        let (own, recent) = (&self.ledgers[self.side], log.reached()..self.promised[self.side]);
        commitments.presses = own.unlogged_presses(recent.clone(), log);
        commitments.drops = DropText::all(own.drops.within(recent));
        commitments.ceiling = self.ceiling;
        commitments.stop = self.stops[self.side];
        commitments.count = self.count;
    }

    /// Adds a deed, which must not be earlier than its player's last of that kind.
    pub fn add(&mut self, deed: Deed) -> Result<(), Refusal> {
        self.ledgers[deed.player()].add(deed)
    }

    /// Adds a deed of this end's at the first generation that is not promised yet.
    pub fn act(&mut self, deed: impl Into<Deed>) -> Result<(), Refusal> {
        if self.stops[self.side].is_some() {
            return Err(Refusal::NotRunning);
        }
        let mut deed = deed.into();
        deed.put_off_until(self.promised[self.side]);
        self.add(deed)
    }

    /// Fires the power-ups whose keys are held down, as each gets ready before a generation.
    pub fn fire_held_keys(&mut self, held: &[Slot], until: Generation) {
        let unpromised = self.promised[self.side]..until;
        for press in self.ledgers[self.side].presses.while_held(self.side, held, unpromised) {
            self.act(press).ok();
        }
    }

    fn promises(&self, from: Generation, until: Generation) -> Vec<Message> {
        Message::promises(&self.ledgers[self.side].within(from..until), until)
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
    pub fn promise_turn(&mut self, decision: &Decision, until: Generation) -> Result<(), Refusal> {
        for deed in decision.deeds(self.side, self.promised[self.side]) {
            self.act(deed)?;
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

    pub fn take_promise(
        &mut self,
        until: Generation,
        presses: &[Press],
        drops: &[DropText],
        settings: &Settings,
    ) -> Result<(), Foul> {
        let rival = self.side.rival();
        require(self.stops[rival].is_none(), Foul::PromiseAfterStop)?;
        require(until >= self.promised[rival], Foul::BrokenPromise)?;
        require(until <= self.ceiling + LONGEST_LEAD, Foul::PromiseTooFar)?;
        self.ledgers[rival].take(rival, self.promised[rival]..until, presses, drops, settings)?;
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

    /// Forgets what the runner was handed, since one that ends a match forgets the deeds that lay ahead.
    pub fn hand_over_again(&mut self, log: &MatchLog) {
        self.handed = log.reached();
    }

    /// Gives the newly agreed deeds, in the order of both logs.
    pub fn hand_over(&mut self, log: &MatchLog) -> Vec<Deed> {
        let frontier = self.frontier().max(self.handed);
        let agreed = |player| self.ledgers[player].unlogged(self.handed..frontier, log);
        let mut deeds: Vec<_> = Player::BOTH.into_iter().flat_map(agreed).collect();
        deeds.sort_by_key(Deed::generation);
        self.handed = frontier;
        deeds
    }
}
