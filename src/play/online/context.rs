//! What every part of a match over the network works on: the runner, the terms, the link and the time.
//!
//! The parts can read all of it. They change it only through the methods here, which also ask for the next tick.

use std::collections::VecDeque;

use super::foul::Foul;
use super::peer_link::PeerLink;
use super::seat_keeper::SeatKeeper;
use crate::engine::Engine;
use crate::game::{Act, Game, MatchLog, Rematch, Settings, Start};
use crate::life::{Generation, Player, Random};
use crate::net::{Message, Salt, SeatRecord, Terms};
use crate::platform::{Moment, Wake};
use crate::play::PlayError;
use crate::play::runner::{Declined, Event, Reply, Request, Runner, Setup, Steering, UnsavedMatch};

/// Why a message did nothing.
#[derive(Debug, thiserror::Error)]
pub enum MessageError {
    #[error(transparent)]
    Foul(#[from] Foul),
    #[error("it is looked at again when the runner has done more")]
    Later,
    /// This end has failed, through no fault of the message.
    #[error(transparent)]
    Own(#[from] PlayError),
}

impl From<Declined> for MessageError {
    fn from(why: Declined) -> Self {
        Self::Foul(why.into())
    }
}

/// The state that the parts of one end share.
pub struct PeerContext {
    runner: Runner,
    terms: Terms,
    link: PeerLink,
    /// The player's requests that have not been answered yet.
    requests: VecDeque<Request>,
    seat_keeper: SeatKeeper,
    seed: u64,
    salt: Salt,
    now: Moment,
    wake: Wake,
}

/// What there is to read.
impl PeerContext {
    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    pub fn game(&self) -> &Game {
        self.runner.game()
    }

    pub fn log(&self) -> &MatchLog {
        self.game().log()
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

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn settings(&self) -> &Settings {
        &self.terms.settings
    }

    pub fn link(&self) -> &PeerLink {
        &self.link
    }

    /// Gives the secret from which every salt of this end follows.
    pub fn salt(&self) -> Salt {
        self.salt
    }

    pub fn match_salt(&self) -> Salt {
        self.salt.derive(format_args!("match {}", self.terms.number))
    }

    /// Gives the seed of the computer's play in this match.
    pub fn match_seed(&self) -> u64 {
        Random::stream(self.seed, self.terms.number.into()).bits()
    }

    /// Gives the time of the present tick.
    pub fn now(&self) -> Moment {
        self.now
    }
}

/// What the parts of a match can do.
impl PeerContext {
    pub fn link_mut(&mut self) -> &mut PeerLink {
        &mut self.link
    }

    /// Sends a message to the other end, if that is there.
    pub fn say(&mut self, message: Message) {
        if let Some(peer) = self.link.talking_to() {
            self.link.send(peer, message);
        }
    }

    /// Deals with what became of the oldest arrival. Says whether the next can be looked at.
    pub fn finish_arrival(&mut self, result: Result<(), MessageError>) -> Result<bool, PlayError> {
        match result {
            Ok(()) => self.link.pop_arrival(),
            Err(MessageError::Later) => return Ok(false),
            Err(MessageError::Own(error)) => return Err(error),
            Err(MessageError::Foul(foul)) => {
                self.link.cut_for_a_foul();
                self.notify(format!(
                    "the link was cut, because the other end's word cannot be taken: {foul}"
                ));
            }
        }
        Ok(true)
    }

    /// Shows this end's player a notice.
    pub fn notify(&mut self, text: String) {
        self.runner.tell(Event::Notice(text));
    }

    /// Asks for another tick at once.
    pub fn wake_now(&mut self) {
        self.wake = Wake::Now;
    }

    /// Whether a time has come. If it has not, the next tick comes no later.
    pub fn is_time(&mut self, time: Moment) -> bool {
        if self.now < time {
            self.wake = self.wake.min(Wake::At(time));
        }
        self.now >= time
    }

    /// Gives the engine, if it holds the match's present field.
    pub fn shown_engine(&mut self) -> Option<&mut Engine> {
        self.runner.shown_engine()
    }

    /// Has the runner do something to the match at once.
    pub async fn steer(&mut self, steering: Steering) -> Result<Option<Reply>, PlayError> {
        let reply = self.runner.steer(steering, self.now).await?;
        if reply.is_some() {
            self.wake_now();
        }
        Ok(reply)
    }

    /// Makes a move, takes one back or starts play, and says whether the rules have allowed that.
    pub async fn act(&mut self, player: Player, act: Act) -> Result<Result<(), Declined>, MessageError> {
        match self.steer(Steering::Act(player, act)).await? {
            Some(Reply::Done) | None => Ok(Ok(())),
            Some(Reply::Declined(why)) => Ok(Err(why)),
            Some(Reply::Later | Reply::Kept) => Err(MessageError::Later),
        }
    }

    /// Puts the present generation into the record.
    pub fn note_position(&mut self) {
        self.runner.note_position();
    }

    /// Starts another match, which keeps as much of this one's opening as `kind` says.
    pub async fn start(&mut self, terms: Terms, kind: Option<Rematch>) -> Result<(), PlayError> {
        let settings = terms.settings.clone();
        let log = match kind {
            Some(kind) => self.log().rematch(kind, settings),
            None => MatchLog::new(settings, Start::Placement),
        };
        self.terms = terms;
        self.forget_seat();
        let log = Box::new(log.at(self.log().venue()));
        self.steer(Steering::Restart(log)).await.map(drop)
    }

    /// Hangs up on the rival, and makes up a new secret for whoever comes next.
    pub fn forget_rival(&mut self) {
        self.link.start_afresh();
        self.salt = Salt::made_up();
    }
}

/// What the session does around the parts, in each tick and at its end.
impl PeerContext {
    pub fn new(setup: Setup, terms: Terms, salt: Salt) -> Self {
        Self {
            seed: setup.seed,
            runner: Runner::new(setup),
            terms,
            link: PeerLink::default(),
            requests: VecDeque::new(),
            seat_keeper: SeatKeeper::default(),
            salt,
            now: Moment::START,
            wake: Wake::Now,
        }
    }

    pub fn runner_mut(&mut self) -> &mut Runner {
        &mut self.runner
    }

    pub fn submit(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    /// Deals with the requests that are this end's own affair, up to the first that concerns the other end too.
    /// That one stays in the queue until it is answered. Requests wait while the runner is in the middle of a move.
    pub fn next_shared_request(&mut self) -> Option<Request> {
        while self.runner.is_at_rest() {
            let request = self.requests.front()?.clone();
            let is_for_the_runner = match request {
                Request::Peek | Request::KeysDown(_) => true,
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

    pub fn begin_tick(&mut self, now: Moment) {
        (self.now, self.wake) = (now, Wake::OnRequest);
    }

    /// Lets the runner do one piece of its work.
    pub async fn step(&mut self) -> Result<(), PlayError> {
        let wake = self.runner.tick(self.now).await?;
        self.wake = self.wake.min(wake);
        Ok(())
    }

    /// Saves the record and the seat, before any of the tick's messages goes out. Says when the next tick is due.
    pub fn finish_tick(&mut self, seat: Option<SeatRecord>) -> Wake {
        if seat.is_some() {
            self.runner.begin_record();
        }
        let next_try = self.runner.save(self.now);
        let recorder = self.runner.recorder();
        if let Some(notice) = recorder.and_then(|recorder| self.seat_keeper.keep(seat, recorder)) {
            self.notify(notice);
        }
        self.wake.min(next_try)
    }

    pub fn forget_seat(&mut self) {
        if let Some(recorder) = self.runner.recorder() {
            self.seat_keeper.forget(recorder);
        }
    }

    /// Removes the record if it was begun only so that a seat could be kept beside it.
    pub fn discard_blank_record(&mut self) {
        if self.log().moves().is_empty()
            && !self.log().has_begun()
            && let Some(recorder) = self.runner.recorder()
        {
            recorder.discard();
        }
    }

    /// Says goodbye, and closes the runner.
    pub fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        self.say(Message::Leave);
        for request in self.requests.drain(..) {
            self.runner.submit(request);
        }
        self.runner.close(now)
    }
}
