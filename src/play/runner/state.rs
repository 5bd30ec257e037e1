//! What belongs to a match through all of its stages.

use super::pacer::Pacer;
use super::{Event, History, Mode, Recorder, Setup, UnsavedMatch};
use crate::game::{CellDrop, Game, Input, MatchLog, Slot};
use crate::learn::Mastery;
use crate::life::{Generation, PerPlayer, Player};
use crate::opponent::{Computer, Verdicts};
use crate::platform::Moment;
use crate::play::Referee;

/// How far a match over the network may run, and how far it must hurry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    /// The generation before which all presses are known. The match waits there.
    pub frontier: Generation,
    /// The generation up to which the match runs as fast as it can, even while it is held.
    pub hurry_to: Generation,
}

impl Gate {
    pub const OPEN: Self = Self {
        frontier: Generation::MAX,
        hurry_to: 0,
    };
    pub const SHUT: Self = Self {
        frontier: 0,
        hurry_to: 0,
    };
}

/// What a match keeps through all of its stages.
pub struct MatchState {
    pub mode: Mode,
    seed: u64,
    pub referee: Referee<Option<Recorder>>,
    pub next_checkpoint: Moment,
    pub next_checksum: Moment,
    pub computers: Vec<Computer>,
    pub history: History,
    pub verdicts: Verdicts,
    pub pacer: Pacer,
    /// Whether something covers the match, so that no generation may pass.
    pub held: bool,
    pub gate: Gate,
    /// The drops that a person here has made, and that the log does not hold yet. A computer's are never among them.
    pub intended: Vec<CellDrop>,
    /// The power-ups whose keys each person holds down, in the order in which they went down.
    pub keys_down: PerPlayer<Vec<Slot>>,
    /// How well the lesson was played, once it is over.
    pub mastery: Option<Mastery>,
    /// Whether the end needs no event, because it is an old one or its event has been given.
    pub is_end_known: bool,
    pub events: Vec<Event>,
}

impl MatchState {
    pub fn new(setup: Setup) -> Self {
        let Setup { log, mode, seed, .. } = setup;
        let seats = log.settings().seats;
        let is_end_known = log.end().is_some();
        let computers = Player::BOTH
            .into_iter()
            .filter(|&player| !mode.is_steered() && !seats[player].is_human());
        Self {
            mode,
            seed,
            referee: Referee::new(Game::new(log), setup.recorder),
            next_checkpoint: Moment::START,
            next_checksum: Moment::START,
            computers: computers
                .map(|player| Computer::new(player, seats[player], seed))
                .collect(),
            history: History::default(),
            verdicts: Verdicts::default(),
            pacer: Pacer::new(setup.speed),
            held: false,
            gate: if mode.is_steered() { Gate::SHUT } else { Gate::OPEN },
            intended: Vec::new(),
            keys_down: PerPlayer::default(),
            mastery: None,
            is_end_known,
            events: Vec::new(),
        }
    }

    /// Gives the setup of a match that follows this one, at the same speed and with a record of its own.
    pub fn sequel(&self, log: MatchLog, mode: Mode) -> Setup {
        Setup {
            recorder: self.referee.recorder.as_ref().map(Recorder::another),
            speed: self.pacer.speed(),
            seed: self.seed,
            ..Setup::of(log, mode)
        }
    }

    pub fn game(&self) -> &Game {
        self.referee.game()
    }

    /// Whether a player's inputs come from outside the runner.
    pub fn is_person(&self, player: Player) -> bool {
        self.computers.iter().all(|computer| computer.player() != player)
    }

    /// Whether two people play here, and so take turns with the pointer.
    pub fn shares_pointer(&self) -> bool {
        !self.mode.is_steered() && self.computers.is_empty()
    }

    /// Gives the cells that a player has saved, less those that they intend to drop.
    pub fn unspent(&self, player: Player) -> u64 {
        let own = self.intended.iter().filter(|drop| drop.player == player);
        self.game().saved(player).saturating_sub(own.map(CellDrop::cost).sum())
    }

    /// Whether somebody watches a match that can be won.
    pub fn is_watched_contest(&self) -> bool {
        self.mode.is_watched() && !self.game().settings().is_open_ended
    }

    /// Gives the computer's colour in a contest between it and a person, here or over the network.
    pub fn computer_facing_a_person(&self) -> Option<Player> {
        let seats = self.game().settings().seats;
        let faces_person = |&player: &Player| !seats[player].is_human() && seats[player.rival()].is_human();
        Player::BOTH
            .into_iter()
            .find(faces_person)
            .filter(|_| self.is_watched_contest())
    }

    /// Stops recording. Gives the record if its store has not taken all of it.
    pub fn take_record(&mut self) -> Option<UnsavedMatch> {
        let recorder = self.referee.recorder.take().filter(Recorder::is_behind)?;
        Some(UnsavedMatch {
            recorder,
            log: self.game().log().clone(),
        })
    }

    /// Fires the power-ups whose keys are held down and that are ready now. Gives where a batch towards `end` must stop
    /// for the next of them. Over the network they join a promise instead.
    pub fn fire_held_keys(&mut self, mut end: Generation) -> Generation {
        let now = self.game().generation;
        if self.mode.is_steered() {
            return end;
        }
        for player in Player::BOTH {
            for press in self
                .referee
                .game()
                .presses()
                .while_held(player, &self.keys_down[player], now..end)
            {
                if press.generation == now {
                    self.referee.enter(press);
                } else {
                    end = end.min(press.generation);
                }
            }
        }
        end
    }

    /// Answers the requests of the presses and drops that the referee has ruled on.
    pub fn answer_deeds(&mut self) {
        for (deed, result) in self.referee.take_rulings() {
            let request = Input::from(deed).into();
            self.events.push(Event::Answered(request, result.map_err(Into::into)));
        }
    }

    /// Refuses the presses and drops that wait, which will now never count.
    pub fn abandon_deeds(&mut self) {
        self.referee.refuse_waiting_deeds();
        self.answer_deeds();
    }

    pub fn tell_of_end(&mut self) {
        if !self.is_end_known && self.game().log().end().is_some() {
            self.is_end_known = true;
            self.events.extend(self.game().ending().map(Event::Ended));
        }
    }

    pub fn computer(&mut self, player: Player) -> Option<&mut Computer> {
        self.computers.iter_mut().find(|computer| computer.player() == player)
    }
}
