//! The host's spectators. Each is sent what it lacks of the host's log, and nobody waits for any of them.

use super::checks;
use super::context::PeerContext;
use super::live::LivePhase;
use super::round_trips::TURN_INTERVAL;
use super::spectator::LONGEST_TURN;
use crate::game::{Game, Move};
use crate::life::{Generation, Player};
use crate::net::{Greeting, Message, Peer, Stop};
use crate::platform::Moment;

const MOST_SPECTATORS: usize = 8;

/// What a spectator has been told of one match.
#[derive(Default)]
struct Told {
    /// `None` until the placement has been sent once.
    moves: Option<Vec<Move>>,
    has_begun: bool,
    generation: Generation,
    checked: Option<Generation>,
    paused_by: Option<Player>,
    has_stopped: bool,
}

struct Place {
    peer: Peer,
    /// The number of a match, and what the spectator has been told of it.
    told: Option<(u32, Told)>,
}

#[derive(Default)]
pub struct Spectators {
    places: Vec<Place>,
    next_turn: Moment,
}

impl Spectators {
    pub fn count(&self) -> usize {
        self.places.len()
    }

    pub fn is_full(&self) -> bool {
        self.count() >= MOST_SPECTATORS
    }

    pub fn add(&mut self, peer: Peer) {
        self.places.push(Place { peer, told: None });
    }

    pub fn remove(&mut self, peer: Peer) {
        self.places.retain(|place| place.peer != peer);
    }

    pub fn tell_all(&self, message: &Message, context: &mut PeerContext) {
        for place in &self.places {
            context.send(place.peer, message);
        }
    }

    pub fn update(&mut self, context: &mut PeerContext, live: Option<&LivePhase>) {
        let is_under_way = context.log().has_begun() && !context.has_ended();
        if self.places.is_empty() || !context.runner.is_at_rest() || (is_under_way && !context.is_time(self.next_turn))
        {
            return;
        }
        for place in &mut self.places {
            place.told.take_if(|(number, _)| *number != context.terms.number);
            let (_, told) = place.told.get_or_insert_with(|| {
                context.send(place.peer, &Greeting::Terms(Box::new(context.terms.clone())));
                (context.terms.number, Told::default())
            });
            for message in told.catch_up(context.game(), live) {
                context.send(place.peer, &message);
                self.next_turn = context.now + TURN_INTERVAL;
            }
        }
    }
}

impl Told {
    fn catch_up(&mut self, game: &Game, live: Option<&LivePhase>) -> Vec<Message> {
        let mut news = Vec::new();
        if self.has_begun && !game.log().has_begun() {
            news.push(Message::Back);
            *self = Self {
                moves: self.moves.take(),
                ..Self::default()
            };
        }
        if !self.has_begun {
            self.follow_placement(game.log().moves(), &mut news);
            self.has_begun = game.log().has_begun();
            news.extend(self.has_begun.then_some(Message::Play));
        }
        if self.has_begun && !self.has_stopped {
            self.follow_play(game, live, &mut news);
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
        news.extend(
            moves
                .iter()
                .cloned()
                .enumerate()
                .skip(kept)
                .map(|(index, action)| Message::Move(index, action)),
        );
        // One who comes back may know of moves that were taken back since.
        if self.moves.as_ref().is_none_or(|told| told.len() > moves.len()) {
            news.push(Message::Undone(moves.len()));
        }
        self.moves = Some(moves.to_vec());
    }

    fn follow_play(&mut self, game: &Game, live: Option<&LivePhase>, news: &mut Vec<Message>) {
        while self.generation < game.generation {
            let until = game.generation.min(self.generation + LONGEST_TURN);
            news.extend(Message::turns(game.presses().within(self.generation..until), until));
            self.generation = until;
        }
        let paused_by = live.and_then(|live| live.pauses.asker());
        if paused_by != self.paused_by {
            news.push(Message::Paused(paused_by));
            self.paused_by = paused_by;
        }
        if let Some(reason) = game.log().end().filter(|reason| reason.is_chosen()) {
            news.push(Message::Stop(Stop {
                generation: game.generation,
                reason,
            }));
        }
        news.extend(checks::latest(game.log(), &mut self.checked));
        let differs = live.and_then(|live| live.checks.differs_at);
        news.extend(differs.map(Message::Differs));
        self.has_stopped = game.log().end().is_some() || differs.is_some();
        news.extend(game.log().end().map(|_| Message::Over(game.generation)));
    }
}

#[test]
fn a_very_long_match_is_told_in_turns_that_a_spectator_takes() {
    use crate::game::{MatchLog, Preset, Start};
    let mut game = Game::new(MatchLog::new(Preset::Classic.settings(), Start::Placement));
    game.generation = 2_500_000;
    let mut news = Vec::new();
    Told::default().follow_play(&game, None, &mut news);
    let texts: Vec<_> = news.iter().map(ToString::to_string).collect();
    assert_eq!(texts, ["turn 1000000", "turn 2000000", "turn 2500000"]);
}
