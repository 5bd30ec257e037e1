//! The host's spectators. Each is sent what it lacks of the host's log, and nobody waits for any of them.

use super::checksums;
use super::context::PeerContext;
use super::live::LivePhase;
use super::round_trips::PROMISE_INTERVAL;
use crate::game::{Deed, Game, Move};
use crate::life::{Generation, Player};
use crate::net::{FinalReport, Finish, Greeting, Message, MoveText, Peer, Soundness, Stop};
use crate::platform::Moment;

const MOST_SPECTATORS: usize = 8;

/// What a spectator has been told of one match.
#[derive(Default)]
struct Told {
    /// The number of the match, or `None` until its terms have been sent.
    number: Option<u32>,
    /// The moves that have been sent. It is `None` until the placement has been sent once.
    moves: Option<Vec<Move>>,
    has_begun: bool,
    generation: Generation,
    checked: Option<Generation>,
    paused_by: Option<Player>,
    stop: Option<Stop>,
    differs_at: Option<Generation>,
    finish: Option<Finish>,
}

/// The host's spectators.
#[derive(Default)]
pub struct Spectators {
    /// Each spectator, with what it has been told of the present match.
    viewers: Vec<(Peer, Told)>,
    next_promise: Moment,
}

impl Spectators {
    pub fn count(&self) -> usize {
        self.viewers.len()
    }

    pub fn is_full(&self) -> bool {
        self.count() >= MOST_SPECTATORS
    }

    pub fn add(&mut self, peer: Peer) {
        self.viewers.push((peer, Told::default()));
    }

    pub fn remove(&mut self, peer: Peer) {
        self.viewers.retain(|&(viewer, _)| viewer != peer);
    }

    pub fn tell_all(&self, message: &Message, context: &mut PeerContext) {
        for &(peer, _) in &self.viewers {
            context.link_mut().send(peer, message.clone());
        }
    }

    pub fn update(&mut self, context: &mut PeerContext, live: Option<&LivePhase>) {
        let is_under_way = context.log().has_begun() && !context.has_ended();
        if self.viewers.is_empty()
            || !context.runner().is_at_rest()
            || (is_under_way && !context.is_time(self.next_promise))
        {
            return;
        }
        for &mut (peer, ref mut told) in &mut self.viewers {
            for message in told.catch_up(context, live) {
                context.link_mut().send(peer, message);
                self.next_promise = context.now() + PROMISE_INTERVAL;
            }
        }
    }
}

impl Told {
    fn catch_up(&mut self, context: &PeerContext, live: Option<&LivePhase>) -> Vec<Message> {
        let (game, mut news) = (context.game(), Vec::new());
        if self.number != Some(context.terms().number) {
            *self = Self::default();
            self.number = Some(context.terms().number);
            news.push(Message::Greeting(Greeting::Terms(Box::new(context.terms().clone()))));
        }
        if self.stop.take_if(|told| Some(*told) != chosen_end(game)).is_some() {
            news.push(Message::Reopen);
            self.finish = None;
        }
        if self.has_begun && !game.log().has_begun() {
            news.push(Message::Back);
            *self = Self {
                number: self.number,
                moves: self.moves.take(),
                ..Self::default()
            };
        }
        if !self.has_begun {
            self.follow_placement(game.log().moves(), &mut news);
            self.has_begun = game.log().has_begun();
            news.extend(self.has_begun.then_some(Message::Play));
        }
        if let Some(live) = live.filter(|_| self.has_begun) {
            self.follow_play(game, live, &mut news);
            self.follow_finish(live, context, &mut news);
        }
        news
    }

    fn follow_placement(&mut self, moves: &[Move], news: &mut Vec<Message>) {
        if self.moves.as_deref() == Some(moves) {
            return;
        }
        let kept = self
            .moves
            .iter()
            .flatten()
            .zip(moves)
            .take_while(|(told, made)| told == made)
            .count();
        let fresh = moves.iter().enumerate().skip(kept);
        news.extend(fresh.map(|(index, action)| Message::Move(index, MoveText::of(action))));
        // One who comes back may know of moves that were taken back since.
        if self.moves.as_ref().is_none_or(|told| told.len() > moves.len()) {
            news.push(Message::Undone(moves.len()));
        }
        self.moves = Some(moves.to_vec());
    }

    fn follow_play(&mut self, game: &Game, live: &LivePhase, news: &mut Vec<Message>) {
        if self.generation < game.generation {
            let untold = self.generation..game.generation;
            let deeds = Deed::merged(game.presses().within(untold.clone()), game.drops().within(untold));
            news.extend(Message::promises(&deeds, game.generation));
            self.generation = game.generation;
        }
        let paused_by = live.held_by().filter(|_| game.log().end().is_none());
        if std::mem::replace(&mut self.paused_by, paused_by) != paused_by {
            news.push(Message::Paused(paused_by));
        }
        if self.stop.is_none() {
            self.stop = chosen_end(game);
            news.extend(self.stop.map(Message::Stop));
        }
        news.extend(checksums::unsent(game.log(), &mut self.checked));
    }

    fn follow_finish(&mut self, live: &LivePhase, context: &PeerContext, news: &mut Vec<Message>) {
        let standstill = live.standstill();
        if std::mem::replace(&mut self.differs_at, standstill.differs_at) != standstill.differs_at {
            news.push(Message::Standstill(standstill));
        }
        if let Some(finish) = live.finish(context)
            && self.finish.replace(finish) != Some(finish)
        {
            news.push(Message::Over(FinalReport {
                generation: context.generation(),
                finish,
                soundness: Soundness::Unchecked,
            }));
        }
    }
}

/// Gives the end of a match that the spectator's own field would not show.
fn chosen_end(game: &Game) -> Option<Stop> {
    let reason = game.log().end().filter(|reason| reason.is_chosen())?;
    Some(Stop {
        generation: game.generation,
        reason,
    })
}
