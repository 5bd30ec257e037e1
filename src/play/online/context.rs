//! What every part of a match over the network works on: the runner, the terms, and the way to the other end.

use std::fmt::Display;

use super::inbox::Inbox;
use crate::game::{Act, Game, MatchLog, Score, Settings};
use crate::life::{Generation, Player};
use crate::net::{Message, Order, Peer, SeatRecord, Terms};
use crate::play::{Declined, Event, Gate, Moment, PlayError, Runner, Wake};

/// Why a message did nothing.
pub enum MessageError {
    /// The rules do not allow it, for this reason.
    Illegal(String),
    /// It is looked at again when the runner has done more.
    Later,
    Own(PlayError),
}

impl From<PlayError> for MessageError {
    fn from(error: PlayError) -> Self {
        Self::Own(error)
    }
}

impl From<Declined> for MessageError {
    fn from(why: Declined) -> Self {
        Self::Illegal(why.to_string())
    }
}

/// `otherwise` says what the message did wrong.
pub fn require(condition: bool, otherwise: &str) -> Result<(), MessageError> {
    if condition { Ok(()) } else { Err(MessageError::Illegal(otherwise.into())) }
}

pub struct PeerContext {
    pub runner: Runner,
    pub terms: Terms,
    pub inbox: Inbox,
    pub orders: Vec<Order>,
    pub seed: u64,
    /// Of the present tick.
    pub now: Moment,
    pub wake: Wake,
}

impl PeerContext {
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

    pub fn score(&self) -> Score {
        let mut score = self.terms.score;
        if let Some((reason, last)) = self.log().end().zip(self.log().checkpoints().last()) {
            score.add(reason.outcome(last.population));
        }
        score
    }

    pub fn wake_by(&mut self, wake: Wake) {
        self.wake = self.wake.min(wake);
    }

    /// For after a change to the runner, which then has work to do.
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

    pub fn send(&mut self, peer: Peer, text: &impl Display) {
        self.orders.push(Order::Send(peer, text.to_string()));
    }

    /// To the other end, if it is there.
    pub fn say(&mut self, message: &Message) {
        if let Some(peer) = self.inbox.talking_to() {
            self.send(peer, message);
        }
    }

    pub fn notify(&mut self, text: String) {
        self.runner.tell(Event::Notice(text));
    }

    /// A move, an undo or PLAY, by the rules of one keyboard.
    pub fn act(&mut self, player: Player, act: Act) -> Result<Result<(), Declined>, MessageError> {
        self.wake_now();
        self.runner.act(player, act, self.now)?.ok_or(MessageError::Later)
    }

    pub fn go_back(&mut self) {
        self.runner.go_back();
        self.runner.agree(Vec::new(), Gate::SHUT);
        self.wake_now();
    }

    /// Starts the match that the terms now describe.
    pub fn start(&mut self, log: MatchLog) {
        self.keep_seat(None).ok();
        self.runner.restart(log, self.now);
        self.wake_now();
    }

    pub fn keep_seat(&mut self, seat: Option<&SeatRecord>) -> Result<(), String> {
        let text = seat.map(SeatRecord::to_string);
        self.runner.recorder().map_or(Ok(()), |recorder| recorder.keep_seat(text.as_deref()))
    }

    /// Deals with what became of the oldest arrival. Says whether the next can be looked at.
    pub fn finish_arrival(&mut self, result: Result<(), MessageError>) -> Result<bool, PlayError> {
        match result {
            Ok(()) => self.inbox.pop(),
            Err(MessageError::Later) => return Ok(false),
            Err(MessageError::Own(error)) => return Err(error),
            Err(MessageError::Illegal(cause)) => {
                self.orders.extend(self.inbox.cut_for_a_foul().map(Order::HangUp));
                self.notify(format!("the link was cut, because the other end broke the rules: {cause}"));
            }
        }
        Ok(true)
    }
}
