//! Taking each request of this end's player to the part of the match that answers it.

use super::PeerMatch;
use crate::game::{Act, Choice, Input, Refusal};
use crate::net::{Message, Proposal};
use crate::play::PlayError;
use crate::play::online::context::{MessageError, PeerContext};
use crate::play::runner::{Declined, LinkRequest, Request};

impl PeerMatch {
    pub async fn answer(
        &mut self,
        request: &Request,
        context: &mut PeerContext,
    ) -> Result<Result<(), Declined>, PlayError> {
        self.follow(context);
        let is_together = self.is_together();
        Ok(match (request, &mut self.live) {
            (Request::Link(request), _) => self.answer_link(request, context),
            (Request::TogglePause, Some(live)) if is_together => live.toggle_pause(context),
            (Request::AcceptResignation, Some(live)) if is_together => live.take_win(context),
            (Request::Input(Input { act: Act::Esc, .. }), Some(live))
                if is_together && live.may_go_back(self.side) && live.can_be_halted(context) =>
            {
                context.say(Message::Back);
                Ok(self.go_back(context).await?)
            }
            (Request::Input(input), Some(_)) => self.answer_in_play(input, context),
            (Request::Input(Input { act: Act::Press(_), .. }), None) => Err(Refusal::NotRunning.into()),
            (Request::Input(Input { act, .. }), None) if is_together && self.computer.is_none() => {
                match self.placement_sync.act(act.clone(), context).await {
                    Ok(answer) => answer,
                    Err(MessageError::Own(error)) => return Err(error),
                    Err(MessageError::Later | MessageError::Foul(_)) => Err(Declined::NotNow),
                }
            }
            _ => Err(Declined::NotNow),
        })
    }

    /// Answers an input during play. Whatever colour it names, it is this end's player who acts.
    fn answer_in_play(&mut self, input: &Input, context: &mut PeerContext) -> Result<(), Declined> {
        let (is_together, is_person) = (self.is_together(), self.computer.is_none());
        let live = self.live.as_mut().ok_or(Declined::NotNow)?;
        match input.act {
            Act::Press(slot) if is_together && is_person => live.choose(slot.into(), input.generation, context),
            Act::Pass if is_together && is_person => live.choose(Choice::Pass, input.generation, context),
            Act::Drop(ref action) if is_together && is_person => live.drop(action.clone(), input.generation, context),
            Act::Undo if is_person => live.undo_drop(context),
            Act::Press(_) | Act::Drop(_) => Err(Refusal::NotRunning.into()),
            _ if !is_together => Err(Declined::NotNow),
            Act::Esc => live.decline_count(context),
            Act::Resign => live.resign(context),
            _ => Err(Declined::NotNow),
        }
    }

    fn answer_link(&mut self, request: &LinkRequest, context: &mut PeerContext) -> Result<(), Declined> {
        let is_together = self.is_together();
        let has_waited = self.patience.halt_at().is_some_and(|at| context.now() >= at);
        match (request, &mut self.live) {
            (&LinkRequest::Point(cell), _) => {
                self.presence.own_pointer = cell;
                Ok(())
            }
            (LinkRequest::Halt, Some(live)) if has_waited => live.halt(context),
            _ if !is_together => Err(Declined::NotNow),
            (&LinkRequest::Say(remark), _) => self.presence.say(self.side, remark, context),
            (LinkRequest::OfferCount, Some(live)) => live.offer_count(context),
            (LinkRequest::AcceptCount, Some(live)) => live.accept_count(context),
            (LinkRequest::OtherSettings(settings), Some(live)) => live.propose_settings((**settings).clone(), context),
            (LinkRequest::DeclineCount, Some(live)) => live.decline_count(context),
            (LinkRequest::PlayOn, Some(live)) => live.propose(Proposal::PlayOn, context),
            (&LinkRequest::Rematch(kind), Some(live)) => live.propose(Proposal::Rematch(kind), context),
            _ => Err(Declined::NotNow),
        }
    }
}
