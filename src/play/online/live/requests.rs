//! What this end's player can ask for once play has begun.

use super::LivePhase;
use crate::game::{CellDrop, Choice, Move, Refusal, Settings};
use crate::life::Generation;
use crate::net::{DropText, Message, Proposal, SettingsHash};
use crate::play::online::context::PeerContext;
use crate::play::runner::Declined;

fn only_if(condition: bool) -> Result<(), Declined> {
    condition.then_some(()).ok_or(Declined::NotNow)
}

impl LivePhase {
    /// Fires a power-up or, in turns, chooses. `seen` is the generation that was on show.
    pub fn choose(&mut self, choice: Choice, seen: Generation, context: &PeerContext) -> Result<(), Declined> {
        only_if(self.is_open(context))?;
        Ok(match &mut self.turns {
            Some(turns) => turns.choose(choice, seen, &self.lockstep, context),
            None => self
                .lockstep
                .act(choice.press(self.side, 0).ok_or(Refusal::NotRunning)?),
        }?)
    }

    /// Drops reinforcements or, in turns, adds a drop to the choice.
    pub fn drop(&mut self, action: Move, seen: Generation, context: &PeerContext) -> Result<(), Declined> {
        only_if(self.is_open(context))?;
        let drop = CellDrop::new(self.promised(self.side), self.side, action);
        if DropText::bytes_of(self.intended_drops(context).iter().chain([&drop])) > DropText::MOST_BYTES {
            return Err(Declined::TooLargeToSend);
        }
        Ok(match &mut self.turns {
            Some(turns) => turns.drop(drop, seen, &self.lockstep, context),
            None => self.lockstep.act(drop),
        }?)
    }

    pub fn undo_drop(&mut self, context: &PeerContext) -> Result<(), Declined> {
        only_if(
            self.is_open(context)
                && self
                    .turns
                    .as_mut()
                    .is_some_and(|turns| turns.undo(context.generation())),
        )
    }

    pub fn toggle_pause(&mut self, context: &mut PeerContext) -> Result<(), Declined> {
        only_if(self.is_open(context))?;
        self.pauses.toggle(context)?;
        if self.is_held() {
            self.wait_for_both();
        }
        Ok(())
    }

    pub fn offer_count(&mut self, context: &mut PeerContext) -> Result<(), Declined> {
        if self.offers.has_rivals() {
            return self.accept_count(context);
        }
        // At generation 0 the rival may still be going back to the placement.
        let is_under_way = self.conclusion.has_heard_rival() && self.lockstep.frontier() > 0;
        only_if(self.is_open(context) && is_under_way && self.offers.own.is_none())?;
        self.offers.make(self.lockstep.promised(self.side), context)?;
        self.wait_for_both();
        Ok(())
    }

    pub fn accept_count(&mut self, context: &PeerContext) -> Result<(), Declined> {
        only_if(self.is_open(context))?;
        self.offers.accept()
    }

    pub fn decline_count(&mut self, context: &mut PeerContext) -> Result<(), Declined> {
        self.offers.decline(context)
    }

    /// Resigns, unless this end's offer is unanswered: the two could cross, and each end count another ending.
    pub fn resign(&mut self, context: &mut PeerContext) -> Result<(), Declined> {
        only_if(self.is_open(context) && self.offers.own.is_none())?;
        context.say(self.lockstep.resign());
        Ok(())
    }

    /// Whether a halt would stop anything.
    pub fn can_be_halted(&self, context: &PeerContext) -> bool {
        !context.has_ended() && !self.standstill().stops_play()
    }

    pub fn halt(&mut self, context: &PeerContext) -> Result<(), Declined> {
        only_if(self.can_be_halted(context))?;
        self.change_standstill(self.standstill().with_halt_by(self.side));
        Ok(())
    }

    pub fn propose(&mut self, proposal: Proposal, context: &mut PeerContext) -> Result<(), Declined> {
        only_if(self.is_settled(context) && (proposal != Proposal::PlayOn || self.can_play_on(context)))?;
        self.sequel.propose(proposal, self.is_host, context);
        Ok(())
    }

    /// Proposes a match with other settings, as the host. A guest can only agree to those that the host has proposed.
    pub fn propose_settings(&mut self, settings: Settings, context: &mut PeerContext) -> Result<(), Declined> {
        let settings = context.terms().with_same_players(settings);
        let proposal = Proposal::Settings(SettingsHash::of(&settings));
        only_if(self.is_settled(context) && (self.is_host || self.sequel.rivals == Some(proposal)))?;
        self.sequel.settings = Some(settings);
        self.propose(proposal, context)
    }

    /// Takes up the offer of the rival's computer to resign.
    pub fn take_win(&mut self, context: &mut PeerContext) -> Result<(), Declined> {
        only_if(self.is_open(context) && context.runner().resigner() == Some(self.side.rival()))?;
        context.say(Message::TakeWin);
        Ok(())
    }
}
