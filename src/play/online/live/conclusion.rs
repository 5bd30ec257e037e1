//! Coming to one result on both machines.
//!
//! An ending that follows from both players' inputs counts at once. A halt or a difference only makes both stop
//! promising. Once they have told each other so, both run to the last generation that both have promised. If the match
//! ends on the way, that counts. Otherwise it is unconfirmed, with the same field on both screens.

use super::audit::Audit;
use crate::game::{Outcome, Reason};
use crate::life::{Generation, Player, Population};
use crate::net::{FinalReport, Finish, Message, Soundness, Standstill};
use crate::play::online::context::PeerContext;
use crate::play::runner::Difference;

/// What each end has said about how the match stands, and how it has finished.
#[derive(Default)]
pub struct Conclusion {
    pub standstill: Standstill,
    /// What each end has last said on this connection.
    said_standstill: Option<Standstill>,
    rivals_standstill: Option<Standstill>,
    said_report: Option<FinalReport>,
    pub rivals_report: Option<FinalReport>,
    audit: Option<Audit>,
}

impl Conclusion {
    pub fn new(standstill: Standstill) -> Self {
        Self {
            standstill,
            ..Self::default()
        }
    }

    pub fn lose_link(&mut self) {
        self.said_standstill = None;
        self.rivals_standstill = None;
        self.said_report = None;
        if !self.has_difference() {
            self.forget_unconfirmed_report();
        }
    }

    fn forget_unconfirmed_report(&mut self) {
        self.rivals_report.take_if(|report| !report.finish.is_counted());
    }

    /// Whether the rival has repeated all that this end had missed.
    pub fn has_heard_rival(&self) -> bool {
        self.rivals_standstill.is_some()
    }

    /// Whether the rival knows how the match stands. If it stands still, all promises have then arrived.
    pub fn has_met(&self) -> bool {
        let gist = |standstill: Standstill| (standstill.round, standstill.differs_at.is_some());
        self.rivals_standstill.map(gist) == Some(gist(self.standstill))
    }

    pub fn has_difference(&self) -> bool {
        self.standstill.differs_at.is_some()
    }

    /// Takes on a standstill, and says whether that begins a new round.
    pub fn change_to(&mut self, standstill: Standstill) -> bool {
        let is_new_round = std::mem::replace(&mut self.standstill, standstill).round != standstill.round;
        if is_new_round {
            self.said_report = None;
            self.forget_unconfirmed_report();
        }
        is_new_round
    }

    pub fn note_rivals(&mut self, standstill: Standstill) {
        self.rivals_standstill = Some(standstill);
    }

    pub fn note_difference(&mut self, generation: Generation) {
        let found = Standstill {
            differs_at: Some(generation),
            ..Standstill::default()
        };
        self.standstill = self.standstill.merged_with(found);
    }

    /// Notes a difference if the rival has counted a result that this end has passed without finding it.
    pub fn test_rivals_report(&mut self, context: &PeerContext) {
        if let Some(report) = self.rivals_report
            && report.finish.is_counted()
            && context.generation() >= report.generation
            && (context.generation(), Finish::of(context.log())) != (report.generation, Some(report.finish))
        {
            self.note_difference(report.generation);
        }
    }

    pub async fn audit_if_needed(&mut self, context: &mut PeerContext) {
        if self.has_difference() && self.soundness().is_none() {
            context.note_position();
            self.audit.get_or_insert_with(|| Audit::of(context.log())).work().await;
            context.wake_now();
        }
    }

    fn soundness(&self) -> Option<Soundness> {
        if self.has_difference() {
            self.audit.as_ref()?.result()
        } else {
            Some(Soundness::Unchecked)
        }
    }

    pub fn difference(&self) -> Option<Difference> {
        Some(Difference {
            generation: self.standstill.differs_at?,
            is_own_fault: self.soundness().map(|soundness| soundness == Soundness::Faulty),
        })
    }

    /// Gives the end that a halt puts into the record, if one is due where the match stands.
    pub fn abandonment(&self, frontier: Generation, context: &PeerContext) -> Option<Reason> {
        let has_further_to_go = self.has_met() && context.generation() < frontier;
        let absentee = self.absentee(context.game().population);
        (self.standstill.is_halted() && !has_further_to_go).then_some(Reason::Abandonment(absentee))
    }

    /// Gives the player whom the record names as absent. If both have halted, it is the one who is behind.
    fn absentee(&self, population: Population) -> Player {
        let halted_by = self.standstill.halted_by;
        let is_red = if halted_by.red == halted_by.blue {
            population.red < population.blue
        } else {
            halted_by.blue
        };
        if is_red { Player::Red } else { Player::Blue }
    }

    fn own_finish(&self, context: &PeerContext) -> Option<Finish> {
        let by_difference = Finish::Unconfirmed(Outcome::by_count(context.game().population));
        Finish::of(context.log()).or(self.has_difference().then_some(by_difference))
    }

    /// Gives the result. An end that has found its own field wrong takes the rival's word.
    pub fn finish(&self, context: &PeerContext) -> Option<Finish> {
        if self.soundness() != Some(Soundness::Faulty) {
            return self.own_finish(context);
        }
        let trusted = self
            .rivals_report
            .filter(|report| report.soundness != Soundness::Faulty);
        Some(trusted.map_or(Finish::Unconfirmed(Outcome::Draw), |report| report.finish))
    }

    /// Gives this end's final report, or `None` while it may yet come to another.
    fn own_report(&self, frontier: Generation, context: &PeerContext) -> Option<FinalReport> {
        let (finish, generation) = (self.own_finish(context)?, context.generation());
        let is_final = finish.is_counted() || (self.has_met() && generation >= frontier);
        is_final.then_some(FinalReport {
            generation,
            finish,
            soundness: self.soundness()?,
        })
    }

    /// Whether nothing is left to say about this match.
    pub fn is_settled(&self, frontier: Generation, context: &PeerContext) -> bool {
        match (self.own_report(frontier, context), self.rivals_report) {
            (Some(_), Some(rivals)) if self.has_difference() => rivals.soundness != Soundness::Unchecked,
            (own, rivals) => own.is_some() && own == rivals,
        }
    }

    pub fn tell_of_standstill(&mut self, context: &mut PeerContext) {
        if self.said_standstill.replace(self.standstill) != Some(self.standstill) {
            context.say(Message::Standstill(self.standstill));
        }
    }

    /// Sends this end's final report if that is due, and says whether it did.
    pub fn report(&mut self, frontier: Generation, context: &mut PeerContext) -> bool {
        let Some(report) = self
            .own_report(frontier, context)
            .filter(|&report| self.said_report != Some(report))
        else {
            return false;
        };
        self.said_report = Some(report);
        context.say(Message::Over(report));
        true
    }
}
