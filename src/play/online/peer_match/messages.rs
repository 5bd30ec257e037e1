//! Taking each of the rival's messages to the part of the match that it is about.

use super::{PeerMatch, Talk};
use crate::net::{Message, Standing};
use crate::play::online::context::{MessageError, PeerContext};
use crate::play::online::foul::{Foul, require};
use crate::play::online::live::NextMatch;
use crate::play::runner::Steering;

impl PeerMatch {
    pub(super) async fn take(&mut self, message: Message, context: &mut PeerContext) -> Result<(), MessageError> {
        let (is_host, is_together) = (self.role.is_host(), self.is_together());
        match (message, &mut self.live) {
            (Message::Greeting(_), _) => return Err(Foul::LateGreeting.into()),
            (Message::Leave, _) => context.link_mut().note_goodbye(),
            (Message::Rematch(number, kind), _) => self.follow_host(number, NextMatch::Rematch(kind), context).await?,
            (Message::StartWith(number, settings), _) => {
                let is_for_same_players = context.terms().with_same_players((*settings).clone()) == *settings;
                require(is_for_same_players, Foul::OtherPlayers)?;
                self.follow_host(number, NextMatch::With(settings), context).await?;
            }
            (Message::Sync(standing), _) => self.take_standing(standing, context).await?,
            (Message::CatchingUp(generation), Some(live)) => {
                self.patience
                    .note_catching_up(generation.min(live.promised(self.side)), context);
            }
            // It is about the match before.
            _ if !is_together => {}
            (Message::Say(remark), _) => self.presence.take_remark(self.side.rival(), remark, context.now()),
            (Message::Audience(spectators), _) if !is_host => self.presence.audience = spectators,
            (Message::Point(cell), _) => self.presence.take_pointer(cell, context)?,
            (Message::Back, Some(_)) => self.follow_rival_back(Foul::LateBack, context).await?,
            (message, Some(live)) => live.take(message, context)?,
            (message, None) => self.take_while_placing(message, context).await?,
        }
        Ok(())
    }

    /// Starts the match that the host has started, unless it is the one that is under way.
    async fn follow_host(
        &mut self,
        number: u32,
        next: NextMatch,
        context: &mut PeerContext,
    ) -> Result<(), MessageError> {
        require(!self.role.is_host(), Foul::LoneRematch)?;
        if number != context.terms().number {
            let is_wanted = self.live().is_some_and(|live| live.has_proposed(next.proposal()));
            require(is_wanted && number == context.terms().number + 1, Foul::LoneRematch)?;
            self.start_next(next, context).await?;
        }
        Ok(())
    }

    async fn take_while_placing(&mut self, message: Message, context: &mut PeerContext) -> Result<(), MessageError> {
        let placement = &mut self.placement_sync;
        match message {
            Message::Proposal(proposal, hash) => placement.take_proposal(proposal, hash, context).await?,
            Message::Move(index, text) => placement.take_move(index, &text, context).await?,
            Message::Undone(left) => placement.take_undone(left, context).await?,
            Message::SealedShare(seal) => placement.take_sealed_share(seal, context)?,
            Message::Share(share) => placement.fill_seed.take_share(share),
            Message::Play => placement.take_play(context).await?,
            // It crossed with this end's going back.
            _ => {}
        }
        Ok(())
    }

    /// Goes back to the placement, as the rival has. `otherwise` is the foul if the match has gone too far for that.
    async fn follow_rival_back(&mut self, otherwise: Foul, context: &mut PeerContext) -> Result<(), MessageError> {
        let is_allowed = self.live().is_some_and(|live| live.may_go_back(self.side.rival()));
        require(is_allowed && !context.has_counted_end(), otherwise)?;
        if context.log().is_abandoned() {
            context.steer(Steering::Reopen).await?;
            return Err(MessageError::Later);
        }
        Ok(self.go_back(context).await?)
    }

    async fn take_standing(&mut self, rival: Standing, context: &mut PeerContext) -> Result<(), MessageError> {
        if rival.number < context.terms().number {
            return Ok(());
        }
        require(
            rival.number == context.terms().number && self.talk == Talk::Listening,
            Foul::OtherMatch,
        )?;
        require(rival.tally == context.terms().tally, Foul::OtherScore)?;
        // The rival has missed PLAY, or has gone back from it.
        if self.live.is_some() && rival.needs_from.is_none() {
            self.follow_rival_back(Foul::LostPlay, context).await?;
        }
        self.placement_sync.rejoin(rival, context)?;
        if let Some((live, needs_from)) = self.live.as_mut().zip(rival.needs_from) {
            live.rejoin(needs_from, context)?;
        }
        self.talk = Talk::Together;
        Ok(())
    }
}
