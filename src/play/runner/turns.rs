//! The stops of a match in turns. A choice stays in here, out of the log and the view, until both are made.

use std::time::Duration;

use super::PlayError;
use super::state::MatchState;
use crate::engine::Engine;
use crate::game::{Choice, Entry, Game, Refusal};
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
    revealed: Option<Revealed>,
    /// The moment from which the revealed turn is played.
    plays_at: Moment,
    /// When the match came to the stop at which it stands.
    stopped_at: Option<Moment>,
}

impl Turns {
    /// Takes up the turns of a match, or gives `None` for one in real time.
    pub fn of(game: &Game) -> Option<Self> {
        // A press at this very generation means that the choices were revealed before the match was left.
        let is_decided = !game.presses().within(game.generation..game.generation + 1).is_empty();
        game.settings().in_turns.then(|| Self {
            next_stop: game
                .settings()
                .next_stop(game.generation + Generation::from(is_decided)),
            choices: PerPlayer::default(),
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

    /// Takes a person's choice, in the place of any earlier one. `seen` is the generation that was on show.
    pub fn choose(&mut self, player: Player, choice: Choice, seen: Generation, game: &Game) -> Result<(), Refusal> {
        let is_decided = self.choices.red.is_some() && self.choices.blue.is_some();
        if !self.is_choosing(game) || seen != self.next_stop || is_decided {
            return Err(Refusal::BetweenTurns);
        }
        if let Some(press) = choice.press(player, game.generation) {
            game.presses().check(press)?;
        }
        self.choices[player] = Some(choice);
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
        let is_asked = PerPlayer::from_fn(|player| state.is_person(player) && state.game().choices(player).len() > 1);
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
        for press in presses.into_iter().flatten() {
            state.referee.record(Entry::Press(press));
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
                self.choices[player] = Some(computer.choose(state.game(), engine).await?);
                state.computers[index] = computer;
            }
        }
        Ok(())
    }

    /// Shows the choices, and moves on to the next stop. The game already has their presses.
    fn go_on(&mut self, choices: PerPlayer<Choice>, game: &Game) {
        self.revealed = Some(Revealed {
            generation: self.next_stop,
            choices,
            was_forced: PerPlayer::from_fn(|player| game.choices(player).len() == 1),
            before: game.population,
        });
        self.choices = PerPlayer::default();
        self.stopped_at = None;
        self.next_stop = game.settings().next_stop(self.next_stop + 1);
    }
}
