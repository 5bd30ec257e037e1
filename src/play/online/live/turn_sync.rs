//! The choices of a match in turns, which neither program sees before its own is fixed.
//!
//! Each first says only that it has chosen, and may still change its mind. When both have, each sends a seal. A choice
//! is revealed only to a rival whose seal is here.

use std::time::Duration;

use super::lockstep::Lockstep;
use crate::game::{CellDrop, Choice, Decision, Refusal, Settings, TURN};
use crate::life::{Generation, PerPlayer, Player};
use crate::net::{Commitments, DropText, Message, Seal, SealedDecision};
use crate::opponent::Computer;
use crate::platform::Moment;
use crate::play::PlayError;
use crate::play::online::context::PeerContext;
use crate::play::online::foul::{Foul, require};
use crate::play::runner::{Deadline, LinkView};

/// The time that a person who has nothing ready gets to see what the last turn did.
const READING_TIME: Duration = Duration::from_millis(1500);

/// Both players' choices and seals for the latest turn.
pub struct TurnSync {
    side: Player,
    /// The latest choice of this end's, with the generation of its turn.
    chosen: Option<(Generation, Choice)>,
    /// This end's drops for the latest turn in which it made any.
    drops: Vec<CellDrop>,
    sealed: Option<SealedDecision>,
    rivals_seal: Option<(Generation, Seal)>,
    rival_has_chosen: Option<Generation>,
    /// The turn for which `Chosen` has been said on this connection.
    said_chosen: Option<Generation>,
    /// The turn whose seal has been sent on this connection.
    said_seal: Option<Generation>,
    /// Since when the players have been free to choose.
    asked_at: Option<Moment>,
}

/// Gives the generation up to which a turn's choices hold. The last turn runs through the closing stretch.
fn end_of(turn: Generation, context: &PeerContext) -> Generation {
    context.settings().next_stop(turn + 1)
}

impl TurnSync {
    pub fn new(side: Player, commitments: &Commitments, settings: &Settings) -> Self {
        let sealed = commitments.choice.as_ref();
        let drops = sealed.iter().flat_map(|sealed| &sealed.drops);
        Self {
            side,
            chosen: sealed.map(|sealed| (sealed.turn, sealed.choice)),
            drops: drops.filter_map(|text| text.read(settings).ok()).collect(),
            sealed: sealed.cloned(),
            rivals_seal: commitments.rivals_sealed_choice,
            rival_has_chosen: None,
            said_chosen: None,
            said_seal: None,
            asked_at: None,
        }
    }

    pub fn write_into(&self, commitments: &mut Commitments) {
        commitments.choice.clone_from(&self.sealed);
        commitments.rivals_sealed_choice = self.rivals_seal;
    }

    pub fn lose_link(&mut self) {
        self.rival_has_chosen = None;
        self.said_chosen = None;
        self.said_seal = None;
    }

    /// Makes the time for a choice start afresh, as it does after anything that has held the match.
    pub fn stop_clock(&mut self) {
        self.asked_at = None;
    }

    pub fn has_sealed(&self, player: Player) -> bool {
        if player == self.side {
            self.sealed.is_some()
        } else {
            self.rivals_seal.is_some()
        }
    }

    /// Whether this end has sealed its choice for a turn, and so can no longer change it.
    pub fn is_fixed(&self, turn: Generation) -> bool {
        self.sealed.as_ref().is_some_and(|sealed| sealed.turn == turn)
    }

    pub fn drops_for(&self, turn: Generation) -> &[CellDrop] {
        let is_for_turn = self.drops.first().is_some_and(|drop| drop.generation == turn);
        if is_for_turn { &self.drops } else { &[] }
    }

    pub fn choice_for(&self, turn: Generation) -> Option<Choice> {
        self.chosen
            .filter(|&(generation, _)| generation == turn)
            .map(|(_, choice)| choice)
    }

    fn is_rival_bound(&self, turn: Generation, lockstep: &Lockstep) -> bool {
        self.rivals_seal.is_some_and(|(generation, _)| generation == turn)
            || lockstep.promised(self.side.rival()) > turn
    }

    pub fn who_has_chosen(&self, turn: Generation, lockstep: &Lockstep) -> PerPlayer<bool> {
        let mut has_chosen = PerPlayer::both(self.choice_for(turn).is_some());
        has_chosen[self.side.rival()] = self.rival_has_chosen == Some(turn) || self.is_rival_bound(turn, lockstep);
        has_chosen
    }

    /// Gives this end's deadline while it has not chosen, and then the rival's.
    pub fn deadline(&self, lockstep: &Lockstep, context: &PeerContext) -> Option<Deadline> {
        let has_chosen = self.who_has_chosen(context.generation(), lockstep);
        Some(Deadline {
            player: [self.side, self.side.rival()]
                .into_iter()
                .find(|&player| !has_chosen[player])?,
            at: self.asked_at.filter(|_| context.terms().has_time_limits)? + LinkView::THINKING_TIME,
        })
    }

    /// Takes this end's choice. `seen` is the generation that was on show.
    pub fn choose(
        &mut self,
        choice: Choice,
        seen: Generation,
        lockstep: &Lockstep,
        context: &PeerContext,
    ) -> Result<(), Refusal> {
        self.check_open(seen, lockstep, context)?;
        if let Some(press) = choice.press(self.side, seen) {
            context.game().presses().check(press)?;
        }
        self.chosen = Some((seen, choice));
        Ok(())
    }

    /// Adds a drop to this end's choice.
    pub fn drop(
        &mut self,
        drop: CellDrop,
        seen: Generation,
        lockstep: &Lockstep,
        context: &PeerContext,
    ) -> Result<(), Refusal> {
        self.check_open(seen, lockstep, context)?;
        self.drops.retain(|earlier| earlier.generation == seen);
        context.game().drops().latest_with(&self.drops).check(&drop)?;
        self.drops.push(drop);
        Ok(())
    }

    /// Takes back the last drop of a turn, and says whether it could.
    pub fn undo(&mut self, turn: Generation) -> bool {
        !self.is_fixed(turn) && self.drops.pop_if(|drop| drop.generation == turn).is_some()
    }

    fn check_open(&self, seen: Generation, lockstep: &Lockstep, context: &PeerContext) -> Result<(), Refusal> {
        if self.due_turn(lockstep, context) != Some(seen) || self.is_fixed(seen) {
            return Err(Refusal::BetweenTurns);
        }
        Ok(())
    }

    fn due_turn(&self, lockstep: &Lockstep, context: &PeerContext) -> Option<Generation> {
        let generation = context.generation();
        let is_stop = generation.is_multiple_of(TURN) && generation < context.settings().open_until();
        (generation == lockstep.promised(self.side) && is_stop).then_some(generation)
    }

    /// Takes the turn that is due as far as the rival's messages allow.
    pub async fn talk(
        &mut self,
        lockstep: &mut Lockstep,
        computer: Option<&mut Computer>,
        context: &mut PeerContext,
    ) -> Result<(), PlayError> {
        let Some(turn) = self.due_turn(lockstep, context) else {
            return Ok(());
        };
        let asked_at = *self.asked_at.get_or_insert(context.now());
        if self.choice_for(turn).is_none() {
            let choice = self.choose_unasked(asked_at, computer, context).await?;
            self.chosen = choice.map(|choice| (turn, choice));
        }
        let Some(choice) = self.choice_for(turn) else {
            return Ok(());
        };
        if self.said_chosen.replace(turn) != Some(turn) {
            // The rival keeps only its last reveal, so the record must never need an earlier one again.
            context.note_position();
            context.say(Message::Chosen(turn));
        }
        if self.who_has_chosen(turn, lockstep)[self.side.rival()] {
            let salt = context.match_salt().derive(format_args!("turn {turn}"));
            let drops = DropText::all(self.drops_for(turn));
            self.sealed = Some(SealedDecision {
                turn,
                choice,
                drops,
                salt,
            });
            self.say_seal(context);
        }
        if self.is_rival_bound(turn, lockstep) {
            let drops = self.drops_for(turn).to_vec();
            lockstep
                .promise_turn(&Decision { choice, drops }, end_of(turn, context))
                .expect("the choice was checked when it was made");
            self.say_reveal(context);
            self.asked_at = None;
        }
        Ok(())
    }

    async fn choose_unasked(
        &mut self,
        asked_at: Moment,
        computer: Option<&mut Computer>,
        context: &mut PeerContext,
    ) -> Result<Option<Choice>, PlayError> {
        if let Some(computer) = computer {
            let game = context.game().clone();
            let Some(engine) = context.shown_engine() else {
                return Ok(None);
            };
            let decision = computer.choose(&game, engine).await?;
            self.drops = decision.drops;
            return Ok(Some(decision.choice));
        }
        let time = if !context.game().has_options(self.side) {
            Some(READING_TIME)
        } else {
            context.terms().has_time_limits.then_some(LinkView::THINKING_TIME)
        };
        Ok(time
            .filter(|&time| context.is_time(asked_at + time))
            .map(|_| Choice::Pass))
    }

    fn say_seal(&mut self, context: &mut PeerContext) {
        if let Some(sealed) = &self.sealed
            && self.said_seal.replace(sealed.turn) != Some(sealed.turn)
        {
            context.say(Message::SealedChoice(sealed.turn, Seal::of_decision(self.side, sealed)));
        }
    }

    fn say_reveal(&self, context: &mut PeerContext) {
        if let Some(sealed) = &self.sealed {
            context.say(Message::Reveal(sealed.clone()));
        }
    }

    /// Reveals again what the rival has missed, and gives the generation from which it then needs more.
    pub fn repeat(&mut self, from: Generation, lockstep: &Lockstep, context: &mut PeerContext) -> Generation {
        if !self.is_fixed(from) || lockstep.promised(self.side) < end_of(from, context) {
            return from;
        }
        self.say_seal(context);
        self.say_reveal(context);
        end_of(from, context)
    }

    pub fn take_chosen(&mut self, turn: Generation) {
        self.rival_has_chosen = Some(turn);
    }

    pub fn take_seal(&mut self, turn: Generation, seal: Seal, lockstep: &Lockstep) -> Result<(), Foul> {
        require(turn == lockstep.promised(self.side.rival()), Foul::SealForOtherTurn)?;
        let is_changed = self
            .rivals_seal
            .is_some_and(|(generation, earlier)| generation == turn && earlier != seal);
        require(!is_changed, Foul::ChangedChoice)?;
        self.rivals_seal = Some((turn, seal));
        Ok(())
    }

    pub fn take_reveal(
        &self,
        decision: &SealedDecision,
        lockstep: &mut Lockstep,
        context: &PeerContext,
    ) -> Result<(), Foul> {
        let (rival, turn) = (self.side.rival(), decision.turn);
        let is_as_sealed = self.rivals_seal == Some((turn, Seal::of_decision(rival, decision)));
        require(is_as_sealed && turn == lockstep.promised(rival), Foul::FalseReveal)?;
        let press = decision.choice.press(rival, turn);
        lockstep.take_promise(
            end_of(turn, context),
            press.as_slice(),
            &decision.drops,
            context.settings(),
        )
    }

    /// Tells whether the rival owes this end something that its player has had the time for.
    pub fn is_kept_waiting(&self, lockstep: &Lockstep, context: &mut PeerContext) -> bool {
        let turn = context.generation();
        let has_chosen = self.who_has_chosen(turn, lockstep);
        let is_late = self
            .deadline(lockstep, context)
            .is_some_and(|deadline| context.is_time(deadline.at));
        turn >= lockstep.promised(self.side.rival())
            && has_chosen[self.side]
            && (has_chosen[self.side.rival()] || is_late)
    }
}
