//! A match between two machines, from PLAY to its end.

use std::time::Duration;

use super::checks::Checks;
use super::context::{MessageError, PeerContext, require};
use super::lockstep::Lockstep;
use super::pauses::Pauses;
use super::round_trips::{TURN_INTERVAL, longest_delay};
use crate::game::{Entry, Reason, Slot};
use crate::life::{Generation, PerPlayer, Player};
use crate::net::{Commitments, Message, Stop};
use crate::opponent::Computer;
use crate::platform::Moment;
use crate::play::runner::{Declined, Gate, LinkState, LinkView, PlayError};

/// Seconds of the match's clock for which a count stays on offer.
const OFFER_SECONDS: Generation = 10;
/// A claim is believed if this end has stood still for so long. The rival's minute may have started a little sooner.
const CREDIBLE_ABSENCE: Duration = Duration::from_secs(50);

/// What each connection starts without.
#[derive(Default)]
struct Handshakes {
    has_said_ready: bool,
    /// The generation at which the rival has said that they are ready.
    rival_is_ready: Option<Generation>,
    has_said_over: bool,
    announced_delay: Option<Generation>,
}

struct Position {
    generation: Generation,
    /// It is `None` if the match already stood there when the program was started.
    reached_at: Option<Moment>,
}

pub struct LivePhase {
    side: Player,
    lockstep: Lockstep,
    pub pauses: Pauses,
    pub checks: Checks,
    handshakes: Handshakes,
    delay: Generation,
    next_turn: Moment,
    /// The last generation at which each player would agree to a count.
    offers: PerPlayer<Option<Generation>>,
    /// The rival has claimed the win at this generation.
    claimed_at: Option<Generation>,
    rival_ended_at: Option<Generation>,
    /// The generation that was last seen, and when it came, if this program saw it come.
    position: Position,
}

impl LivePhase {
    pub fn new(side: Player, commitments: Option<&Commitments>, context: &PeerContext) -> Self {
        let mut offers = PerPlayer::default();
        offers[side] = commitments.and_then(|commitments| commitments.offer);
        Self {
            side,
            lockstep: Lockstep::new(side, context.log(), commitments.unwrap_or(&Commitments::default())),
            pauses: Pauses::new(side),
            checks: Checks::default(),
            handshakes: Handshakes::default(),
            delay: context.inbox.round_trips.delay(context.settings()),
            next_turn: Moment::START,
            offers,
            claimed_at: None,
            rival_ended_at: None,
            position: Position {
                generation: context.generation(),
                reached_at: commitments.is_none().then_some(context.now),
            },
        }
    }

    pub fn write_into(&self, commitments: &mut Commitments, context: &PeerContext) {
        self.lockstep.write_into(commitments, context.log());
        commitments.offer = self.offers[self.side];
    }

    pub fn needs_from(&self) -> Generation {
        self.lockstep.promised(self.side.rival())
    }

    /// Until a player promises anything, the other cannot leave generation 0.
    pub fn may_go_back(&self, player: Player, context: &PeerContext) -> bool {
        self.lockstep.promised(player) == 0 && !context.has_ended()
    }

    /// Nothing is left to say about this match.
    pub fn is_settled(&self, context: &PeerContext) -> bool {
        context.has_ended() && self.rival_ended_at.is_some() && self.checks.differs_at.is_none()
    }

    pub fn lose_link(&mut self, now: Moment) {
        self.handshakes = Handshakes::default();
        self.checks.start_over();
        self.pauses.set_rivals(false, now);
    }

    /// Sends what the rival has missed.
    pub fn rejoin(&mut self, rival_needs_from: Generation, context: &mut PeerContext) -> Result<(), MessageError> {
        for message in self.lockstep.repeat(rival_needs_from)? {
            context.say(&message);
        }
        if let Some(generation) = self.offers[self.side] {
            context.say(&Message::Offer(generation));
        }
        self.announce_claim(context);
        self.pauses.announce(context);
        Ok(())
    }

    pub fn announce_claim(&self, context: &mut PeerContext) {
        if let Some(reason) = context
            .log()
            .end()
            .filter(|&reason| reason == Reason::Abandonment(self.side.rival()))
        {
            context.say(&Message::Stop(Stop {
                generation: context.generation(),
                reason,
            }));
        }
    }

    fn is_open(&self, context: &PeerContext) -> bool {
        !context.has_ended() && self.checks.differs_at.is_none() && self.lockstep.stop_of(self.side).is_none()
    }

    pub fn press(&mut self, slot: Slot, context: &PeerContext) -> Result<(), Declined> {
        if !self.is_open(context) {
            return Err(Declined::NotNow);
        }
        Ok(self.lockstep.press(slot)?)
    }

    pub fn toggle_pause(&mut self, context: &mut PeerContext) -> Result<(), Declined> {
        if !self.is_open(context) {
            return Err(Declined::NotNow);
        }
        self.pauses.toggle(context)?;
        self.wait_for_both_if_paused();
        Ok(())
    }

    fn wait_for_both_if_paused(&mut self) {
        if self.pauses.asker().is_some() {
            self.handshakes.has_said_ready = false;
            self.handshakes.rival_is_ready = None;
        }
    }

    fn is_offered_by(&self, player: Player) -> bool {
        self.offers[player].is_some_and(|last| self.lockstep.promised(player.rival()) <= last)
    }

    pub fn offer_count(&mut self, context: &mut PeerContext) -> Result<(), Declined> {
        if !self.is_open(context) || self.is_offered_by(self.side.rival()) {
            return self.stop(Reason::Esc, context);
        }
        let last = self.lockstep.promised(self.side) + OFFER_SECONDS * context.settings().nominal_rate();
        self.offers[self.side] = Some(last);
        context.say(&Message::Offer(last));
        Ok(())
    }

    /// Resigns, or accepts the rival's offer of a count.
    pub fn stop(&mut self, reason: Reason, context: &mut PeerContext) -> Result<(), Declined> {
        if !self.is_open(context) || (reason == Reason::Esc && !self.is_offered_by(self.side.rival())) {
            return Err(Declined::NotNow);
        }
        context.say(&self.lockstep.stop(reason));
        Ok(())
    }

    pub fn take(&mut self, message: Message, is_host: bool, context: &mut PeerContext) -> Result<(), MessageError> {
        let rival = self.side.rival();
        match message {
            Message::Turn { .. } | Message::Stop(_) if context.has_ended() => {}
            Message::Turn { until, presses } => self.lockstep.take_turn(until, &presses)?,
            Message::Stop(stop) => self.take_stop(stop, context)?,
            Message::Ready(generation) => {
                self.check_reach(generation)?;
                self.handshakes.rival_is_ready.get_or_insert(generation);
            }
            Message::Delay(delay) => {
                require(!is_host, "only the host sets the delay")?;
                require(
                    (1..=longest_delay(context.settings())).contains(&delay),
                    "the delay is out of range",
                )?;
                self.delay = delay;
            }
            Message::Paused(asker) => {
                require(asker != Some(self.side), "it paused for the other colour")?;
                self.pauses.set_rivals(asker.is_some(), context.now);
                if asker.is_some() {
                    self.wait_for_both_if_paused();
                }
            }
            Message::Insist => self.pauses.take_insistence(context),
            Message::Offer(last) => self.offers[rival] = Some(last),
            Message::Check { generation, checksum } => self.checks.note_rivals(generation, checksum),
            Message::Differs(generation) => self.checks.differs_at = self.checks.differs_at.or(Some(generation)),
            Message::Over(generation) => {
                self.check_reach(generation)?;
                self.rival_ended_at.get_or_insert(generation);
            }
            _ => require(false, "play has begun")?,
        }
        Ok(())
    }

    fn check_reach(&self, rivals_generation: Generation) -> Result<(), MessageError> {
        require(
            rivals_generation <= self.lockstep.promised(self.side),
            "it has run further than it was allowed to",
        )
    }

    fn take_stop(&mut self, stop: Stop, context: &PeerContext) -> Result<(), MessageError> {
        let is_allowed = match stop.reason {
            Reason::Resignation(loser) => loser != self.side,
            Reason::Esc => self.offers[self.side].is_some_and(|last| stop.generation <= last),
            Reason::Abandonment(loser) => {
                let stood_still = self
                    .position
                    .reached_at
                    .is_none_or(|since| context.now.since(since) >= CREDIBLE_ABSENCE);
                let is_reachable = Player::BOTH
                    .into_iter()
                    .all(|player| stop.generation <= self.lockstep.promised(player));
                let is_own_doing = self.pauses.asker() == Some(self.side.rival());
                require(
                    loser == self.side && stood_still && is_reachable && !is_own_doing,
                    "it claimed the win too soon",
                )?;
                self.claimed_at = Some(stop.generation);
                return Ok(());
            }
            Reason::Extinction | Reason::Limit => false,
        };
        require(is_allowed, "it cannot end the match so")?;
        self.lockstep.take_stop(stop)
    }

    /// Says what is due. Only while the two are together.
    pub async fn talk(
        &mut self,
        is_host: bool,
        computer: Option<&mut Computer>,
        context: &mut PeerContext,
    ) -> Result<(), PlayError> {
        self.checks.compare(context);
        self.checks.send(context);
        if context.has_ended() && !std::mem::replace(&mut self.handshakes.has_said_over, true) {
            context.say(&Message::Over(context.generation()));
        }
        if !self.is_open(context) {
            return Ok(());
        }
        if is_host {
            self.set_delay(context);
        }
        if self.pauses.asker().is_none() && !self.handshakes.has_said_ready && context.runner.shown_engine().is_some() {
            self.handshakes.has_said_ready = true;
            context.say(&Message::Ready(context.generation()));
        }
        self.promise(computer, context).await
    }

    /// It shrinks only by a good step, so that it does not flicker under the players' fingers.
    fn set_delay(&mut self, context: &mut PeerContext) {
        let wanted = context.inbox.round_trips.delay(context.settings());
        if wanted > self.delay || 3 * wanted <= 2 * self.delay || !context.runner.is_running() {
            self.delay = wanted;
        }
        if self.handshakes.announced_delay.replace(self.delay) != Some(self.delay) {
            context.say(&Message::Delay(self.delay));
        }
    }

    async fn promise(&mut self, computer: Option<&mut Computer>, context: &mut PeerContext) -> Result<(), PlayError> {
        let promised = self.lockstep.promised(self.side);
        let until = match self.lockstep.stop_of(self.side.rival()) {
            Some(stop) => stop.generation + 1,
            None if promised == 0 && !context.runner.is_running() => return Ok(()),
            None => context.generation() + self.delay,
        };
        if until <= promised || !context.is_time(self.next_turn) {
            return Ok(());
        }
        if let Some(computer) = computer {
            self.let_computer_act(computer, until, context).await?;
        }
        for turn in self.lockstep.promise(until) {
            context.say(&turn);
        }
        self.next_turn = context.now + TURN_INTERVAL;
        Ok(())
    }

    /// It decides for the generations that are about to be promised, on the field as it would be by then.
    async fn let_computer_act(
        &mut self,
        computer: &mut Computer,
        until: Generation,
        context: &mut PeerContext,
    ) -> Result<(), PlayError> {
        loop {
            let turn = computer.next_turn().max(self.lockstep.promised(self.side));
            if turn >= until.min(context.game().last_generation()) {
                return Ok(());
            }
            let mut ahead = context.game().clone();
            for press in self.lockstep.pending(context.log(), turn + 1) {
                ahead.apply(Entry::Press(press)).ok();
            }
            let lead = ahead.presses().schedule(ahead.generation..turn);
            #[cfg(test)]
            let lead = if IGNORES_DELAY.get() { Vec::new() } else { lead };
            ahead.generation = turn;
            let Some(engine) = context.runner.shown_engine() else {
                return Ok(());
            };
            for press in computer.act(&ahead, engine, &lead).await? {
                // A program that was started again may plan a press that it has made already.
                self.lockstep.add(press).ok();
            }
        }
    }

    /// Lets the runner go as far as is agreed.
    pub async fn steer(&mut self, context: &mut PeerContext) -> Result<(), PlayError> {
        if self.position.generation != context.generation() {
            self.position = Position {
                generation: context.generation(),
                reached_at: Some(context.now),
            };
        }
        if context.has_ended() {
            return Ok(());
        }
        let (presses, frontier) = self.lockstep.hand_over(context.log());
        let claim = self.claimed_at.map(|generation| Stop {
            generation,
            reason: Reason::Abandonment(self.side),
        });
        let stop = claim.or(self.lockstep.agreed_stop());
        let meeting = if self.handshakes.has_said_ready {
            self.handshakes.rival_is_ready
        } else {
            None
        };
        let gate = match stop {
            _ if self.checks.differs_at.is_some() => Gate::SHUT,
            Some(Stop { generation, .. }) => Gate {
                frontier: frontier.min(generation),
                hurry_to: generation,
            },
            None => Gate {
                frontier,
                hurry_to: self.rival_ended_at.or(meeting).unwrap_or(0),
            },
        };
        let may_run =
            meeting.is_some_and(|meeting| context.generation() >= meeting) && self.checks.differs_at.is_none();
        let has_moved_gate = context.runner.agree(presses, gate);
        if context.runner.hold(!may_run) || has_moved_gate {
            context.wake_now();
        }
        if let Some(stop) = stop
            && context.generation() >= gate.frontier
            && self.checks.differs_at.is_none()
        {
            context.runner.stop(stop.reason, context.now).await?;
            context.wake_now();
        }
        Ok(())
    }

    /// Tells whether it is the rival who keeps the match from going on, while the two are together.
    pub fn is_kept_waiting(&self, context: &PeerContext) -> bool {
        let rivals_promise = self.needs_from();
        let own_stop = self.lockstep.stop_of(self.side);
        let is_at_frontier = context.runner.is_running() && context.generation() >= rivals_promise;
        let is_only_one_ready = self.handshakes.has_said_ready && self.handshakes.rival_is_ready.is_none();
        let is_stop_unanswered = own_stop.is_some_and(|stop| rivals_promise <= stop.generation);
        !context.has_ended() && (is_at_frontier || is_only_one_ready || is_stop_unanswered || self.pauses.has_insisted)
    }

    pub fn show(&self, context: &PeerContext, link: &mut LinkView) {
        link.state = self.checks.differs_at.map_or(link.state, LinkState::Differs);
        link.delay = self.delay;
        link.pause = if context.has_ended() { None } else { self.pauses.shown() };
        link.offer = [self.side.rival(), self.side]
            .into_iter()
            .find(|&player| self.is_open(context) && self.is_offered_by(player));
        link.can_go_back = self.may_go_back(self.side, context);
        link.is_settled = self.is_settled(context);
    }
}

#[cfg(test)]
thread_local! {
    /// A test sets this to show that a computer plays worse without its allowance for the delay.
    pub static IGNORES_DELAY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}
