//! What the rival can say once play has begun, and what it may not.

use super::LivePhase;
use crate::game::{Press, Reason};
use crate::life::Generation;
use crate::net::{DropText, Message, Proposal, SettingsHash, Standstill, Stop};
use crate::play::online::context::PeerContext;
use crate::play::online::foul::{Foul, require};
use crate::play::online::round_trips::longest_delay;

impl LivePhase {
    pub fn take(&mut self, message: Message, context: &mut PeerContext) -> Result<(), Foul> {
        match (message, &mut self.turns) {
            (Message::Promise { .. } | Message::Stop(_) | Message::Count(_), _) if context.has_counted_end() => {}
            (Message::Promise { until, presses, drops }, _) => self.take_promise(until, &presses, &drops, context)?,
            (Message::Chosen(turn), Some(turns)) => turns.take_chosen(turn),
            (Message::SealedChoice(turn, seal), Some(turns)) => turns.take_seal(turn, seal, &self.lockstep)?,
            (Message::Reveal(decision), Some(turns)) => {
                self.checks.require_up_to(decision.turn, context)?;
                turns.take_reveal(&decision, &mut self.lockstep, context)?;
            }
            (Message::Stop(stop), _) => self.take_resignation(stop)?,
            (Message::Ready(generation), _) => {
                self.check_reach(generation)?;
                self.handshakes.rival_is_ready.get_or_insert(generation);
            }
            (Message::Delay(delay), _) => {
                require(!self.is_host, Foul::DelayFromGuest)?;
                require(
                    (1..=longest_delay(context.settings())).contains(&delay),
                    Foul::DelayOutOfRange,
                )?;
                self.delay = delay;
            }
            (Message::Pause(number), _) => {
                self.pauses.take_pause(number, context)?;
                self.wait_for_both();
            }
            (Message::Resume, _) => self.pauses.end_rivals(),
            (Message::Insist, _) => self.pauses.take_insistence(context),
            (Message::Offer(_), _) => {
                self.offers.take_offer(context);
                self.wait_for_both();
            }
            (Message::Decline, _) => self.offers.close_own(),
            (Message::Count(generation), _) => self.take_count(generation, context)?,
            (Message::Check { generation, checksum }, _) => {
                self.check_reach(generation)?;
                self.checks.note_rivals(generation, checksum, context);
            }
            (Message::Standstill(standstill), _) => self.take_standstill(standstill, context)?,
            (Message::Over(report), _) => {
                self.check_reach(report.generation)?;
                self.conclusion.rivals_report = Some(report);
                self.sequel.rivals = None;
            }
            (Message::Proposal(proposal, _), _) if proposal.is_sequel() => {
                // Without a report, it is about a standstill that is over.
                self.sequel.rivals = self.conclusion.rivals_report.map(|_| proposal);
            }
            (Message::ProposeSettings(settings), _) => {
                require(!self.is_host, Foul::SettingsFromGuest)?;
                let proposal = Proposal::Settings(SettingsHash::of(&settings));
                self.sequel.rivals = self.conclusion.rivals_report.map(|_| proposal);
                self.sequel.settings = Some(*settings);
            }
            (Message::TakeWin, _) => self.handshakes.rival_takes_win = true,
            // It crossed with PLAY.
            (Message::Proposal(..), _) => {}
            _ => return Err(Foul::PlayHasBegun),
        }
        Ok(())
    }

    fn check_reach(&self, rivals_generation: Generation) -> Result<(), Foul> {
        require(
            rivals_generation <= self.lockstep.promised(self.side),
            Foul::RanPastPromise,
        )
    }

    fn take_promise(
        &mut self,
        until: Generation,
        presses: &[Press],
        drops: &[DropText],
        context: &PeerContext,
    ) -> Result<(), Foul> {
        if self.turns.is_some() {
            // In turns, a bare promise only acknowledges a resignation.
            let promised = self.lockstep.promised(self.side.rival());
            let is_resigned_there = self
                .lockstep
                .stop_of(self.side)
                .is_some_and(|stop| stop.generation == promised);
            let furthest = promised + Generation::from(is_resigned_there);
            require(
                presses.is_empty() && drops.is_empty() && until <= furthest,
                Foul::UnsealedChoice,
            )?;
        }
        self.checks.require_up_to(until, context)?;
        self.lockstep.take_promise(until, presses, drops, context.settings())
    }

    fn take_resignation(&mut self, stop: Stop) -> Result<(), Foul> {
        require(
            stop.reason == Reason::Resignation(self.side.rival()),
            Foul::ForbiddenEnd,
        )?;
        self.lockstep.take_stop(stop)
    }

    fn take_count(&mut self, generation: Generation, context: &PeerContext) -> Result<(), Foul> {
        let is_offered = self
            .offers
            .own
            .is_some_and(|last| (context.generation()..=last).contains(&generation));
        require(
            is_offered || self.lockstep.count == Some(generation),
            Foul::UnofferedCount,
        )?;
        self.lockstep.count = Some(generation);
        self.offers.close_own();
        Ok(())
    }

    /// Takes the rival's standstill. A halt is always believed: it gains nothing that pulling the cable would not.
    fn take_standstill(&mut self, rivals: Standstill, context: &mut PeerContext) -> Result<(), Foul> {
        let own = self.standstill();
        if rivals.round > own.round && !rivals.is_halted() {
            let is_agreed =
                !self.is_host && rivals.round == own.round + 1 && self.sequel.own.contains(&Proposal::PlayOn);
            require(is_agreed, Foul::LonePlayOn)?;
            self.pauses.resume(context);
        }
        self.offers.drop_stale();
        self.conclusion.note_rivals(rivals);
        self.change_standstill(own.merged_with(rivals));
        Ok(())
    }
}
