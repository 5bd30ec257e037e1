//! A match between two machines, from PLAY to its end.

mod audit;
mod checks;
mod conclusion;
mod ledger;
mod lockstep;
mod messages;
mod offers;
mod pauses;
mod promising;
mod requests;
mod sequel;
mod turn_sync;

use checks::Checks;
use conclusion::Conclusion;
use lockstep::Lockstep;
use offers::Offers;
use pauses::Pauses;
pub use sequel::NextMatch;
use sequel::Sequel;
use turn_sync::TurnSync;

use super::context::PeerContext;
use super::foul::Foul;
use crate::game::CellDrop;
use crate::life::{Generation, Player};
use crate::net::{Commitments, Finish, Message, Proposal, Standstill};
use crate::opponent::Computer;
use crate::platform::Moment;
use crate::play::PlayError;
use crate::play::runner::{Gate, LinkView, Steering, View};

/// What the two have told each other on the present connection, and must repeat on the next.
#[derive(Default)]
struct Handshakes {
    has_said_ready: bool,
    /// The generation at which the rival has said that they are ready.
    rival_is_ready: Option<Generation>,
    announced_delay: Option<Generation>,
    /// Whether the rival has taken up the offer of this end's computer to resign.
    rival_takes_win: bool,
}

/// One player's side of a match in play.
pub struct LivePhase {
    side: Player,
    is_host: bool,
    lockstep: Lockstep,
    /// The exchange of choices in a match in turns. It is `None` in real time.
    turns: Option<TurnSync>,
    pauses: Pauses,
    offers: Offers,
    checks: Checks,
    conclusion: Conclusion,
    sequel: Sequel,
    handshakes: Handshakes,
    delay: Generation,
    next_promise: Moment,
}

impl LivePhase {
    pub fn new(side: Player, commitments: &Commitments, context: &PeerContext) -> Self {
        let is_host = side == context.terms().host_side;
        Self {
            side,
            is_host,
            lockstep: Lockstep::new(side, context.log(), commitments),
            turns: context
                .settings()
                .in_turns
                .then(|| TurnSync::new(side, commitments, context.settings())),
            pauses: Pauses::new(commitments.pauses),
            offers: Offers::new(commitments.offer),
            checks: Checks::default(),
            conclusion: Conclusion::new(commitments.standstill),
            sequel: Sequel::new(commitments, is_host),
            handshakes: Handshakes::default(),
            delay: context.link().round_trips().delay(context.settings()),
            next_promise: Moment::START,
        }
    }

    pub fn write_into(&self, commitments: &mut Commitments, context: &PeerContext) {
        self.lockstep.write_into(commitments, context.log());
        if let Some(turns) = &self.turns {
            turns.write_into(commitments);
        }
        commitments.pauses = self.pauses.used;
        commitments.offer = self.offers.own;
        commitments.standstill = self.conclusion.standstill;
        commitments.proposals = self.sequel.written_down().collect();
    }

    pub fn promised(&self, player: Player) -> Generation {
        self.lockstep.promised(player)
    }

    pub fn standstill(&self) -> Standstill {
        self.conclusion.standstill
    }

    pub fn finish(&self, context: &PeerContext) -> Option<Finish> {
        self.conclusion.finish(context)
    }

    /// Gives the player whose pause or offer holds the match.
    pub fn held_by(&self) -> Option<Player> {
        self.pauses
            .asker(self.side)
            .or(self.offers.shown(self.side).map(|offer| offer.player))
    }

    /// Whether a player may still go back to the placement, having promised and sealed nothing.
    pub fn may_go_back(&self, player: Player) -> bool {
        self.lockstep.promised(player) == 0 && self.turns.as_ref().is_none_or(|turns| !turns.has_sealed(player))
    }

    /// Whether nothing is left to say about this match.
    pub fn is_settled(&self, context: &PeerContext) -> bool {
        self.conclusion.is_settled(self.lockstep.frontier(), context)
    }

    /// Whether a program that is started again could not take the match up, because the fields differ.
    pub fn is_closed(&self) -> bool {
        self.conclusion.has_difference()
    }

    pub fn has_proposed(&self, proposal: Proposal) -> bool {
        self.sequel.own.contains(&proposal)
    }

    /// Whether this end's player can still do anything in the match.
    fn is_open(&self, context: &PeerContext) -> bool {
        let has_last_word = self.lockstep.stop_of(self.side).is_some() || self.lockstep.count.is_some();
        self.can_be_halted(context) && !has_last_word
    }

    fn is_held(&self) -> bool {
        self.pauses.asker(self.side).is_some() || self.offers.holds_match() || self.standstill().stops_play()
    }

    /// Gives the generation at which the rival waits, once both have said that they are ready.
    fn meeting(&self) -> Option<Generation> {
        self.handshakes
            .rival_is_ready
            .filter(|_| self.handshakes.has_said_ready && !self.is_held())
    }

    /// Makes both say again that they are ready, as they must after anything that holds the match.
    fn wait_for_both(&mut self) {
        self.handshakes.has_said_ready = false;
        self.handshakes.rival_is_ready = None;
    }

    fn change_standstill(&mut self, standstill: Standstill) {
        if self.conclusion.change_to(standstill) {
            self.sequel = Sequel::default();
            self.wait_for_both();
        }
    }

    pub fn lose_link(&mut self) {
        self.handshakes = Handshakes::default();
        self.checks.start_over();
        self.pauses.end_rivals();
        self.offers.lose_link();
        self.conclusion.lose_link();
        self.sequel.rivals = None;
        if let Some(turns) = &mut self.turns {
            turns.lose_link();
            turns.stop_clock();
        }
    }

    /// Sends what the rival has missed.
    pub fn rejoin(&mut self, rival_needs_from: Generation, context: &mut PeerContext) -> Result<(), Foul> {
        self.checks.send(context);
        // It comes first, since the promises may go further.
        if let Some(generation) = self.lockstep.count {
            context.say(Message::Count(generation));
        }
        let from = match &mut self.turns {
            Some(turns) => turns.repeat(rival_needs_from, &self.lockstep, context),
            None => rival_needs_from,
        };
        for message in self.lockstep.repeat(from)? {
            context.say(message);
        }
        self.pauses.announce(context);
        self.conclusion.tell_of_standstill(context);
        Ok(())
    }

    /// Says what is due, while the two are together. Gives the match that the host is to start, if there is one.
    pub async fn talk(
        &mut self,
        computer: Option<&mut Computer>,
        context: &mut PeerContext,
    ) -> Result<Option<NextMatch>, PlayError> {
        let is_computer = computer.is_some();
        self.checks.send(context);
        self.pauses.end_own_if_due(context);
        self.answer_offer(is_computer, context);
        if self.handshakes.rival_takes_win && context.runner().resigner() == Some(self.side) {
            self.resign(context).ok();
        }
        if self.is_open(context) {
            self.say_ready(context);
        }
        if !context.has_counted_end() && self.lockstep.stop_of(self.side).is_none() && self.lockstep.count.is_none() {
            self.promise(computer, context).await?;
        }
        self.steer(context).await?;
        self.checks.send(context);
        self.conclusion.tell_of_standstill(context);
        if self.conclusion.report(self.lockstep.frontier(), context) {
            self.sequel.announce(self.is_host, context);
        }
        Ok(if self.is_settled(context) {
            self.arrange_sequel(is_computer, context)
        } else {
            None
        })
    }

    fn say_ready(&mut self, context: &mut PeerContext) {
        if self.is_host && self.turns.is_none() {
            self.set_delay(context);
        }
        if !self.is_held() && !self.handshakes.has_said_ready && context.shown_engine().is_some() {
            self.handshakes.has_said_ready = true;
            context.say(Message::Ready(context.generation()));
        }
    }

    fn answer_offer(&mut self, is_computer: bool, context: &mut PeerContext) {
        if is_computer || !self.is_open(context) {
            self.offers.decline(context).ok();
        } else if self.offers.is_agreed() && context.generation() == self.lockstep.frontier() {
            self.lockstep.count = Some(context.generation());
            self.offers = Offers::default();
            context.say(Message::Count(context.generation()));
        } else {
            self.offers.decline_if_due(context);
        }
    }

    fn can_play_on(&self, context: &PeerContext) -> bool {
        context.log().is_abandoned() && !self.conclusion.has_difference()
    }

    /// Starts what both have proposed, or gives it if it is a match. A computer agrees with its rival, or plays on.
    fn arrange_sequel(&mut self, is_computer: bool, context: &mut PeerContext) -> Option<NextMatch> {
        let playing_on = self.can_play_on(context).then_some(Proposal::PlayOn);
        if let Some(proposal) = self.sequel.rivals.or(playing_on).filter(|_| is_computer) {
            self.sequel.propose(proposal, self.is_host, context);
        }
        match self.sequel.shared().filter(|_| self.is_host)? {
            Proposal::Rematch(kind) => return Some(NextMatch::Rematch(kind)),
            proposal @ Proposal::Settings(_) => {
                return self
                    .sequel
                    .settings_of(proposal)
                    .cloned()
                    .map(Box::new)
                    .map(NextMatch::With);
            }
            _ if playing_on.is_none() => {}
            _ => {
                self.pauses.resume(context);
                self.change_standstill(self.standstill().next_round());
                self.conclusion.tell_of_standstill(context);
            }
        }
        None
    }

    /// Lets the runner go as far as is agreed, and ends the match where it is to end.
    pub async fn steer(&mut self, context: &mut PeerContext) -> Result<(), PlayError> {
        let frontier = self.lockstep.frontier();
        let stop = self
            .lockstep
            .agreed_stop()
            .filter(|stop| context.generation() >= stop.generation);
        let due_end = stop
            .map(|stop| stop.reason)
            .or(self.conclusion.abandonment(frontier, context));
        if context.log().is_abandoned() && context.log().end() != due_end {
            context.steer(Steering::Reopen).await?;
            self.lockstep.hand_over_again(context.log());
        }
        if !context.runner().is_at_rest() {
            return Ok(());
        }
        if !context.has_ended() {
            self.move_gate(frontier, context).await?;
            if let Some(reason) = due_end {
                context.steer(Steering::Stop(reason)).await?;
            }
        }
        let intended = if context.has_ended() {
            Vec::new()
        } else {
            self.intended_drops(context)
        };
        context.steer(Steering::Intend(intended)).await?;
        // A review must not wait for the rival.
        if context.has_ended() {
            context.steer(Steering::Hold(false)).await?;
        }
        if let Some(generation) = self.checks.find_difference(context) {
            self.conclusion.note_difference(generation);
        }
        self.conclusion.test_rivals_report(context);
        self.conclusion.audit_if_needed(context).await;
        Ok(())
    }

    /// Gives this end's drops that the log does not hold yet.
    fn intended_drops(&self, context: &PeerContext) -> Vec<CellDrop> {
        let unpromised = self
            .turns
            .iter()
            .flat_map(|turns| turns.drops_for(self.promised(self.side)));
        let mut drops = self.lockstep.pending_drops(context.log());
        drops.extend(unpromised.cloned());
        drops
    }

    async fn move_gate(&mut self, frontier: Generation, context: &mut PeerContext) -> Result<(), PlayError> {
        let meeting = self.meeting();
        // Nobody promises more while the match is held, so both come to rest on the same field.
        let is_coming_to_rest = self.is_held() && self.conclusion.has_met();
        let hurry_to = if is_coming_to_rest || self.lockstep.agreed_stop().is_some() {
            frontier
        } else {
            let rivals_end = self.conclusion.rivals_report.map(|report| report.generation);
            rivals_end.or(meeting).unwrap_or(0)
        };
        let deeds = self.lockstep.hand_over(context.log());
        context
            .steer(Steering::Agree(deeds, Gate { frontier, hurry_to }))
            .await?;
        let may_run = meeting.is_some_and(|meeting| context.generation() >= meeting);
        context.steer(Steering::Hold(!may_run)).await.map(drop)
    }

    /// Tells whether it is the rival who keeps the match from going on, while the two are together.
    pub fn is_kept_waiting(&self, context: &mut PeerContext) -> bool {
        if !self.can_be_halted(context) {
            return false;
        }
        let rivals_promise = self.promised(self.side.rival());
        let lacks_promise = context.runner().is_running()
            && match &self.turns {
                Some(turns) => turns.is_kept_waiting(&self.lockstep, context),
                None => context.generation() >= rivals_promise,
            };
        let is_only_one_ready = self.handshakes.has_said_ready && self.handshakes.rival_is_ready.is_none();
        let last_word = self
            .lockstep
            .stop_of(self.side)
            .map(|stop| stop.generation + 1)
            .or(self.lockstep.count);
        lacks_promise
            || is_only_one_ready
            || last_word.is_some_and(|needed| rivals_promise < needed)
            || self.pauses.is_rivals_overdue(context)
            || self.offers.is_answer_overdue(context)
    }

    pub fn show(&self, context: &PeerContext, view: &mut View, link: &mut LinkView) {
        let is_open = self.is_open(context);
        link.delay = if self.turns.is_none() { self.delay } else { 0 };
        link.pause = self.pauses.shown(self.side, context).filter(|_| is_open);
        link.pauses_left = self.pauses.left(context);
        link.offer = self.offers.shown(self.side).filter(|_| is_open);
        link.can_go_back = is_open && self.may_go_back(self.side);
        link.halted_by = self.standstill().halted_by;
        link.difference = self.conclusion.difference();
        link.finish = self.finish(context);
        link.is_settled = self.is_settled(context);
        link.own_proposals = self.sequel.own.last().into_iter().copied().collect();
        link.rivals_proposals = self.sequel.rivals.into_iter().collect();
        let proposed = self.sequel.rivals.filter(|_| !self.is_host);
        link.proposed_settings = proposed
            .and_then(|proposal| self.sequel.settings_of(proposal))
            .cloned()
            .map(Box::new);
        let has_chosen = view.turn.as_mut().and_then(|turn| turn.has_chosen.as_mut());
        if let Some((turns, has_chosen)) = self.turns.as_ref().zip(has_chosen) {
            *has_chosen = turns.who_has_chosen(context.generation(), &self.lockstep);
            link.own_choice = turns.choice_for(context.generation());
            if let Some(reinforcements) = view
                .reinforcements
                .as_mut()
                .filter(|_| turns.is_fixed(context.generation()))
            {
                (reinforcements.dropper, reinforcements.can_undo) = (None, false);
            }
            link.deadline = turns.deadline(&self.lockstep, context).filter(|_| is_open);
        }
    }
}
