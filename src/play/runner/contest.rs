//! What belongs to a match through all of its stages.

use super::journal::Journal;
use super::pacer::Pacer;
use super::{Event, History, Purpose, Recorder};
use crate::game::{Game, Speed};
use crate::life::Player;
use crate::opponent::{Opponent, Verdicts};

pub struct Contest {
    pub purpose: Purpose,
    pub journal: Journal,
    pub computers: Vec<Opponent>,
    pub history: History,
    pub verdicts: Verdicts,
    pub pacer: Pacer,
    /// Something covers the match.
    pub held: bool,
    pub events: Vec<Event>,
}

impl Contest {
    pub fn new(game: Game, purpose: Purpose, recorder: Option<Recorder>, speed: Speed, seed: u64) -> Self {
        let seats = game.settings().seats;
        let computers = Player::BOTH.into_iter().filter(|&player| !seats[player].is_human());
        Self {
            purpose,
            journal: Journal::new(game, recorder, purpose.checksums()),
            computers: computers.map(|player| Opponent::new(player, seats[player], seed)).collect(),
            history: History::default(),
            verdicts: Verdicts::default(),
            pacer: Pacer::new(speed),
            held: false,
            events: Vec::new(),
        }
    }

    pub fn game(&self) -> &Game {
        self.journal.game()
    }

    pub fn is_person(&self, player: Player) -> bool {
        self.game().settings().seats[player].is_human()
    }

    pub fn computer(&mut self, player: Player) -> Option<&mut Opponent> {
        self.computers.iter_mut().find(|computer| computer.player() == player)
    }
}
