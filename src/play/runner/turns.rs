//! The stops of a match in turns. A choice and its drops stay out of the log until both are made.

use std::time::Duration;

use super::state::MatchState;
use super::{Declined, PlayError};
use crate::engine::Engine;
use crate::game::{CellDrop, Choice, Entry, Game, Refusal, TURN};
use crate::life::{Generation, PerPlayer, Player, Population};
use crate::platform::{Moment, Wake};

/// The time for which both choices are on show before they are played.
const REVEAL: Duration = Duration::from_millis(700);
/// The time for which the last turn's outcome stays on show, where no person has to choose.
const READING_TIME: Duration = Duration::from_millis(1500);

/// A turn whose choices are known to both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revealed {
    pub generation: Generation,
    pub choices: PerPlayer<Choice>,
    /// The cells that each dropped.
    pub dropped: PerPlayer<u64>,
    /// Who had nothing ready.
    pub was_forced: PerPlayer<bool>,
    /// The live cells at its start.
    pub before: Population,
}

/// All that may be shown of the turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnView {
    /// Who has chosen. It is `None` while a turn is being played.
    pub has_chosen: Option<PerPlayer<bool>>,
    /// The turn that is being played or, during a choice, the one before.
    pub revealed: Option<Revealed>,
}

/// The next stop of a match in turns, and the choices that have been made there.
pub struct Turns {
    /// The generation that the match runs up to, where the players choose.
    pub next_stop: Generation,
    choices: PerPlayer<Option<Choice>>,
    /// The computers' drops, which nobody sees before the choices are revealed.
    hidden_drops: Vec<CellDrop>,
    /// Which of two people who share the pointer keep the rest of their savings in this turn.
    keeps_rest: PerPlayer<bool>,
    revealed: Option<Revealed>,
    /// The moment from which the revealed turn is played.
    plays_at: Moment,
    /// When the match came to the stop at which it stands.
    stopped_at: Option<Moment>,
}

impl Turns {
    /// Takes up the turns of a match, or gives `None` for one in real time.
    pub fn of(game: &Game) -> Option<Self> {
        // A deed at this very generation means that the choices were revealed before the match was left.
        let now = game.generation;
        let is_decided = !game.presses().within(now..now + 1).is_empty() || !game.drops().at(now).is_empty();
        game.settings().in_turns.then(|| Self {
            next_stop: game
                .settings()
                .next_stop(game.generation + Generation::from(is_decided)),
            choices: PerPlayer::default(),
            hidden_drops: Vec::new(),
            keeps_rest: PerPlayer::default(),
            revealed: None,
            plays_at: Moment::START,
            stopped_at: None,
        })
    }

    pub fn is_choosing(&self, game: &Game) -> bool {
        game.generation == self.next_stop && game.ending().is_none()
    }

    pub fn view(&self, game: &Game) -> TurnView {
        TurnView {
            has_chosen: self
                .is_choosing(game)
                .then(|| PerPlayer::from_fn(|player| self.choices[player].is_some())),
            revealed: self.revealed,
        }
    }

    /// Gives those of two people who have yet to drop openly, in their order. The first alternates with each income.
    fn open_droppers(&self, state: &MatchState) -> Vec<Player> {
        let period = state
            .game()
            .settings()
            .reinforcements
            .filter(|_| state.shares_pointer());
        let Some(period) = period else { return Vec::new() };
        let first = Player::BOTH[usize::from((self.next_stop / period.max(TURN)).is_multiple_of(2))];
        let has_to_drop = |&player: &Player| !self.keeps_rest[player] && state.unspent(player) > 0;
        [first, first.rival()].into_iter().filter(has_to_drop).collect()
    }

    pub fn open_dropper(&self, state: &MatchState) -> Option<Player> {
        self.open_droppers(state).first().copied()
    }

    /// Checks that a person can still act on the turn at `seen`, which is the generation that was on show.
    fn check_open(&self, seen: Generation, game: &Game) -> Result<(), Refusal> {
        let is_decided = self.choices.red.is_some() && self.choices.blue.is_some();
        if !self.is_choosing(game) || seen != self.next_stop || is_decided {
            return Err(Refusal::BetweenTurns);
        }
        Ok(())
    }

    /// Takes a person's choice, in the place of any earlier one. The last to drop openly need not say that they are done.
    pub fn choose(
        &mut self,
        player: Player,
        choice: Choice,
        seen: Generation,
        state: &MatchState,
    ) -> Result<(), Refusal> {
        self.check_open(seen, state.game())?;
        if self.open_droppers(state).contains(&player.rival()) {
            return Err(Refusal::DropsFirst);
        }
        if let Some(press) = choice.press(player, seen) {
            state.game().presses().check(press)?;
        }
        (self.choices[player], self.keeps_rest[player]) = (Some(choice), true);
        Ok(())
    }

    /// Adds a drop to a person's choice.
    pub fn drop(&mut self, drop: CellDrop, state: &mut MatchState) -> Result<(), Declined> {
        self.check_open(drop.generation, state.game())?;
        if state.shares_pointer() && self.open_dropper(state) != Some(drop.player) {
            return Err(Declined::OutOfTurn);
        }
        state.game().drops().latest_with(&state.intended).check(&drop)?;
        state.intended.push(drop);
        Ok(())
    }

    /// Ends a person's open dropping for this turn.
    pub fn keep_rest(&mut self, player: Player, seen: Generation, state: &MatchState) -> Result<(), Declined> {
        self.check_open(seen, state.game())?;
        if self.open_dropper(state) != Some(player) {
            return Err(Declined::OutOfTurn);
        }
        self.keeps_rest[player] = true;
        Ok(())
    }

    /// Takes back the last drop of this turn. What two people have done since is open again too.
    pub fn undo(&mut self, state: &mut MatchState) -> Result<(), Declined> {
        self.check_open(self.next_stop, state.game())?;
        state.intended.pop().ok_or(Declined::NotNow)?;
        if state.shares_pointer() {
            (self.choices, self.keeps_rest) = Default::default();
        }
        Ok(())
    }

    /// Does what is due at a stop. Gives when to come back, or `None` if generations may pass.
    pub async fn tick(
        &mut self,
        state: &mut MatchState,
        engine: &mut Engine,
        now: Moment,
    ) -> Result<Option<Wake>, PlayError> {
        if !self.is_choosing(state.game()) {
            return Ok((now < self.plays_at).then_some(Wake::At(self.plays_at)));
        }
        state.pacer.interrupt();
        state.referee.note_position(None);
        if state.mode.is_steered() {
            let is_agreed = self.follow_agreement(state);
            self.plays_at = now + REVEAL;
            return Ok(Some(if is_agreed { Wake::Now } else { Wake::OnRequest }));
        }
        self.let_computers_choose(state, engine).await?;
        let is_asked = PerPlayer::from_fn(|player| state.is_person(player) && state.game().has_options(player));
        for player in Player::BOTH.into_iter().filter(|&player| !is_asked[player]) {
            self.choices[player].get_or_insert(Choice::Pass);
        }
        let is_read_at = *self.stopped_at.get_or_insert(now) + READING_TIME;
        if self.revealed.is_some() && !is_asked.red && !is_asked.blue && now < is_read_at {
            return Ok(Some(Wake::At(is_read_at)));
        }
        let Some((red, blue)) = self.choices.red.zip(self.choices.blue) else {
            return Ok(Some(Wake::OnRequest));
        };
        let presses = [
            red.press(Player::Red, self.next_stop),
            blue.press(Player::Blue, self.next_stop),
        ];
        let drops = std::mem::take(&mut state.intended)
            .into_iter()
            .chain(self.hidden_drops.drain(..));
        for entry in drops
            .map(Entry::Drop)
            .chain(presses.into_iter().flatten().map(Entry::Press))
        {
            state.referee.record(entry);
        }
        self.go_on(PerPlayer { red, blue }, state.game());
        self.plays_at = now + REVEAL;
        Ok(Some(Wake::Now))
    }

    /// Takes the choices of a match over the network from its agreed presses. Says whether those of the present stop
    /// have come.
    pub fn follow_agreement(&mut self, state: &MatchState) -> bool {
        let game = state.game();
        if !self.is_choosing(game) || state.gate.frontier <= self.next_stop {
            return false;
        }
        let mut choices = PerPlayer::both(Choice::Pass);
        for press in game.presses().within(self.next_stop..self.next_stop + 1) {
            choices[press.player] = press.slot.into();
        }
        self.go_on(choices, game);
        true
    }

    async fn let_computers_choose(&mut self, state: &mut MatchState, engine: &mut Engine) -> Result<(), PlayError> {
        for index in 0..state.computers.len() {
            let player = state.computers[index].player();
            if self.choices[player].is_none() {
                // It chooses on a copy, so that an engine that fails halfway changes nothing of how a seed plays.
                let mut computer = state.computers[index].clone();
                let decision = computer.choose(state.game(), engine).await?;
                self.choices[player] = Some(decision.choice);
                self.hidden_drops.extend(decision.drops);
                state.computers[index] = computer;
            }
        }
        Ok(())
    }

    /// Shows the choices, and moves on to the next stop. The game already has their presses and drops.
    fn go_on(&mut self, choices: PerPlayer<Choice>, game: &Game) {
        let drops_of = |player| {
            game.drops()
                .at(self.next_stop)
                .iter()
                .filter(move |drop| drop.player == player)
        };
        self.revealed = Some(Revealed {
            dropped: PerPlayer::from_fn(|player| drops_of(player).map(CellDrop::cost).sum()),
            generation: self.next_stop,
            choices,
            was_forced: PerPlayer::from_fn(|player| game.choices(player).len() == 1),
            before: game.population,
        });
        (self.choices, self.keeps_rest) = Default::default();
        self.stopped_at = None;
        self.next_stop = game.settings().next_stop(self.next_stop + 1);
    }
}
