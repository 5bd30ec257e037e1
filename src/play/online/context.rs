//! What every part of a match over the network works on: the runner, the terms, and the way to the other end.

use std::collections::VecDeque;

use super::foul::Foul;
use super::inbox::Inbox;
use crate::game::{Act, Game, MatchLog, Settings};
use crate::life::{Generation, PerPlayer, Player};
use crate::net::{Finish, LinkEvent, Message, Order, Peer, Reach, Salt, SeatRecord, Terms};
use crate::platform::{Moment, Wake};
use crate::play::runner::{Declined, Event, Gate, LinkView, PlayError, Request, Runner, Setup, UnsavedMatch, View};

/// Why a message did nothing.
pub enum MessageError {
    Foul(Foul),
    /// It is looked at again when the runner has done more.
    Later,
    Own(PlayError),
}

impl From<PlayError> for MessageError {
    fn from(error: PlayError) -> Self {
        Self::Own(error)
    }
}

impl From<Foul> for MessageError {
    fn from(foul: Foul) -> Self {
        Self::Foul(foul)
    }
}

impl From<Declined> for MessageError {
    fn from(why: Declined) -> Self {
        Self::Foul(why.into())
    }
}

/// What a player's and a spectator's session do alike in a tick.
pub trait Conversation {
    fn context(&mut self) -> &mut PeerContext;

    /// Deals with what has arrived and what has been requested, and says what is due.
    async fn talk(&mut self) -> Result<(), PlayError>;

    /// The runner steps only when the talk has nothing to send, so that no message waits for a step.
    async fn talk_and_step(&mut self, now: Moment) -> Result<(), PlayError> {
        self.context().now = now;
        self.context().wake = Wake::OnRequest;
        let work = async {
            self.talk().await?;
            if !self.context().orders.is_empty() {
                self.context().wake_now();
                return Ok(());
            }
            let wake = self.context().runner.tick(now).await?;
            self.context().wake_by(wake);
            self.talk().await
        };
        let result = work.await;
        if result.as_ref().is_err_and(PlayError::is_loss) {
            self.context().runner.lose_engine()?;
        }
        result
    }
}

pub struct PeerContext {
    pub runner: Runner,
    pub terms: Terms,
    pub inbox: Inbox,
    /// What the network has said, and no tick has seen yet.
    pub heard: VecDeque<LinkEvent>,
    pub requests: VecDeque<Request>,
    /// All that these promise is in the stores before they are given out.
    pub orders: Vec<Order>,
    pub seed: u64,
    /// Every salt of this end follows from it.
    pub salt: Salt,
    /// The time of the present tick.
    pub now: Moment,
    pub wake: Wake,
}

impl PeerContext {
    pub fn new(setup: Setup, terms: Terms, salt: Salt) -> Self {
        Self {
            seed: setup.seed,
            runner: Runner::new(setup),
            terms,
            salt,
            inbox: Inbox::default(),
            heard: VecDeque::new(),
            requests: VecDeque::new(),
            orders: Vec::new(),
            now: Moment::START,
            wake: Wake::Now,
        }
    }

    /// Deals with the requests that are this end's own affair, up to the first that concerns the other end too.
    /// That one stays in the queue until it is answered. Requests wait while the runner is in the middle of a move.
    pub fn next_shared_request(&mut self) -> Option<Request> {
        while self.runner.is_at_rest() {
            let request = self.requests.front()?.clone();
            let is_for_the_runner = match request {
                Request::Peek => true,
                Request::Input(_) | Request::Link(_) => false,
                _ => self.has_ended(),
            };
            if is_for_the_runner {
                self.requests.pop_front();
                self.runner.submit(request);
                self.wake_now();
            } else if matches!(request, Request::Hold | Request::Release) {
                // Nothing on one screen holds both players up.
                self.answer_oldest_request(Ok(()));
            } else {
                return Some(request);
            }
        }
        None
    }

    pub fn answer_oldest_request(&mut self, answer: Result<(), Declined>) {
        if let Some(request) = self.requests.pop_front() {
            self.runner.tell(Event::Answered(request, answer));
        }
    }

    pub fn save(&mut self) {
        let next_try = self.runner.save(self.now);
        self.wake_by(next_try);
    }

    /// Says goodbye, and closes the runner.
    pub fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        self.say(Message::Leave);
        for request in self.requests.drain(..) {
            self.runner.submit(request);
        }
        self.runner.close(now)
    }

    /// Gives the runner's view, and what any end knows of the link. Each session fills in the rest.
    pub fn view(&self, reach: Reach) -> (View, LinkView) {
        let mut view = self.runner.view();
        if let Some(placing) = view.placing_mut() {
            placing.can_undo = false;
        }
        let link = LinkView {
            side: None,
            state: self.inbox.state(),
            number: self.terms.number,
            reach,
            names: self.terms.names.clone(),
            invitation: None,
            spectators: 0,
            round_trip: self.inbox.round_trips.usual(),
            route: self.inbox.route,
            delay: 0,
            waiting_since: None,
            halt_at: None,
            is_rival_catching_up: false,
            pause: None,
            pauses_left: None,
            deadline: None,
            own_choice: None,
            own_proposals: Vec::new(),
            rivals_proposals: Vec::new(),
            rivals_pointer: None,
            remarks: PerPlayer::default(),
            offer: None,
            can_go_back: false,
            halted_by: PerPlayer::default(),
            difference: None,
            finish: Finish::of(self.log()),
            is_settled: false,
            tally: self.terms.tally,
        };
        (view, link)
    }

    pub fn game(&self) -> &Game {
        self.runner.game()
    }

    pub fn log(&self) -> &MatchLog {
        self.game().log()
    }

    pub fn settings(&self) -> &Settings {
        &self.terms.settings
    }

    pub fn generation(&self) -> Generation {
        self.game().generation
    }

    pub fn has_ended(&self) -> bool {
        self.log().end().is_some()
    }

    /// Whether the match has an end that nothing can take back.
    pub fn has_counted_end(&self) -> bool {
        self.has_ended() && !self.log().is_abandoned()
    }

    pub fn match_salt(&self) -> Salt {
        self.salt.derive(format_args!("match {}", self.terms.number))
    }

    pub fn wake_by(&mut self, wake: Wake) {
        self.wake = self.wake.min(wake);
    }

    /// Asks for a tick at once. It is called after a change to the runner, which then has work to do.
    pub fn wake_now(&mut self) {
        self.wake = Wake::Now;
    }

    /// Whether a time has come. If it has not, the next tick comes no later.
    pub fn is_time(&mut self, time: Moment) -> bool {
        if self.now < time {
            self.wake_by(Wake::At(time));
        }
        self.now >= time
    }

    pub fn send(&mut self, peer: Peer, message: Message) {
        self.orders.push(Order::Send(peer, message));
    }

    /// Sends a message to the other end, if that is there.
    pub fn say(&mut self, message: Message) {
        if let Some(peer) = self.inbox.talking_to() {
            self.send(peer, message);
        }
    }

    pub fn notify(&mut self, text: String) {
        self.runner.tell(Event::Notice(text));
    }

    /// A move, an undo or PLAY, by the rules of one keyboard.
    pub async fn act(&mut self, player: Player, act: Act) -> Result<Result<(), Declined>, MessageError> {
        self.wake_now();
        self.runner.act(player, act, self.now).await?.ok_or(MessageError::Later)
    }

    pub fn go_back(&mut self) {
        self.runner.go_back();
        self.runner.agree(Vec::new(), Gate::SHUT);
        self.wake_now();
    }

    /// Takes back an end by abandonment.
    pub fn reopen(&mut self) {
        self.runner.reopen();
        self.wake_now();
    }

    /// Starts the match that the terms now describe.
    pub fn start(&mut self, log: MatchLog) {
        self.keep_seat(None).ok();
        self.runner.restart(log.at(self.log().venue()), self.now);
        self.wake_now();
    }

    pub fn keep_seat(&mut self, seat: Option<&SeatRecord>) -> Result<(), String> {
        let text = seat.map(SeatRecord::to_string);
        self.runner
            .recorder()
            .map_or(Ok(()), |recorder| recorder.keep_seat(text.as_deref()))
            .map_err(|error| error.to_string())
    }

    /// Deals with what became of the oldest arrival. Says whether the next can be looked at.
    pub fn finish_arrival(&mut self, result: Result<(), MessageError>) -> Result<bool, PlayError> {
        match result {
            Ok(()) => self.inbox.pop(),
            Err(MessageError::Later) => return Ok(false),
            Err(MessageError::Own(error)) => return Err(error),
            Err(MessageError::Foul(foul)) => {
                self.orders.extend(self.inbox.cut_for_a_foul().map(Order::HangUp));
                self.notify(format!(
                    "the link was cut, because the other end's word cannot be taken: {foul}"
                ));
            }
        }
        Ok(true)
    }
}
