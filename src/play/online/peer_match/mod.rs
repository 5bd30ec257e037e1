//! A player's end of one match: where the two stand with each other, and which of its parts is at work.

mod messages;
mod requests;

use super::context::{MessageError, PeerContext};
use super::foul::Foul;
use super::live::{LivePhase, NextMatch};
use super::patience::Patience;
use super::peer_link::Arrival;
use super::placement_sync::PlacementSync;
use super::presence::Presence;
use crate::game::Act;
use crate::life::{PerPlayer, Player};
use crate::net::{Commitments, Invite, Message, Proposal, Role, SeatKey, SeatRecord, Standing, Terms};
use crate::opponent::Computer;
use crate::play::PlayError;
use crate::play::runner::{LinkState, LinkView, Steering, View};

/// How far the two ends have got in telling each other where they stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Talk {
    Apart,
    /// This end has yet to say where it stands.
    Opening,
    /// This end has said where it stands, and the rival has yet to.
    Listening,
    Together,
}

/// One player's side of one match.
pub struct PeerMatch {
    pub role: Role,
    pub key: SeatKey,
    pub side: Player,
    talk: Talk,
    /// The commitments from the seat's file, which wait here until the runner has set the match up.
    recalled: Option<Commitments>,
    /// The proposal on which this end, as the host, has started the match.
    rematch: Option<Proposal>,
    placement_sync: PlacementSync,
    live: Option<LivePhase>,
    computer: Option<Computer>,
    presence: Presence,
    patience: Patience,
}

impl PeerMatch {
    pub fn new(role: Role, key: SeatKey, commitments: Commitments, context: &PeerContext) -> Self {
        let side = role.side(context.terms().host_side);
        let (seat, seed) = (context.settings().seats[side], context.match_seed());
        Self {
            role,
            key,
            side,
            talk: Talk::Apart,
            rematch: commitments.rematch,
            recalled: Some(commitments),
            placement_sync: PlacementSync::new(side),
            live: None,
            computer: (!seat.is_human()).then(|| Computer::new(side, seat, seed)),
            presence: Presence::default(),
            patience: Patience::default(),
        }
    }

    pub fn live(&self) -> Option<&LivePhase> {
        self.live.as_ref()
    }

    pub fn is_together(&self) -> bool {
        self.talk == Talk::Together
    }

    /// Gives what the seat's file must hold, or `None` while there is nothing to come back to. A result is
    /// something, since it has the score and leads to a rematch.
    pub fn seat_record(&self, context: &PeerContext, invite: &Invite) -> Option<SeatRecord> {
        let is_unproven = self.role == Role::Applicant && self.recalled.is_some() && context.log().moves().is_empty();
        if is_unproven || self.live().is_some_and(LivePhase::is_closed) {
            return None;
        }
        Some(SeatRecord {
            role: self.role.clone(),
            invite: invite.clone(),
            key: self.key,
            salt: context.salt(),
            terms: context.terms().clone(),
            commitments: self.recalled.clone().unwrap_or_else(|| self.commitments(context)),
        })
    }

    fn commitments(&self, context: &PeerContext) -> Commitments {
        let mut commitments = Commitments {
            rematch: self.rematch,
            ..Commitments::default()
        };
        match &self.live {
            Some(live) => live.write_into(&mut commitments, context),
            None => self.placement_sync.write_into(&mut commitments),
        }
        commitments
    }

    /// Takes in what the runner has done. Says whether it is at rest.
    fn follow(&mut self, context: &mut PeerContext) -> bool {
        if !context.runner().is_at_rest() {
            return false;
        }
        self.placement_sync.follow(context);
        let recalled = self.recalled.take();
        if let Some(recalled) = &recalled {
            self.placement_sync.recall(recalled);
        }
        if context.log().has_begun() && self.live.is_none() {
            self.live = Some(LivePhase::new(self.side, &recalled.unwrap_or_default(), context));
            self.placement_sync.proposals = PerPlayer::default();
            (self.presence.own_pointer, self.presence.rivals_pointer) = (None, None);
        }
        if self.talk == Talk::Opening {
            self.say_standing(context);
        }
        true
    }

    fn say_standing(&mut self, context: &mut PeerContext) {
        let number = context.terms().number;
        match self.rematch {
            Some(Proposal::Rematch(kind)) => context.say(Message::Rematch(number, kind)),
            Some(_) => context.say(Message::StartWith(number, Box::new(context.settings().clone()))),
            None => {}
        }
        context.say(Message::Sync(Standing {
            number,
            tally: context.terms().tally,
            moves: self.placement_sync.moves(),
            placement_hash: self.placement_sync.placement_hash(),
            needs_from: self.live().map(|live| live.promised(self.side.rival())),
        }));
        self.talk = Talk::Listening;
    }

    /// Takes what has arrived, and says what is due. `spectators` is their number, which only the host knows.
    pub async fn work(&mut self, spectators: Option<usize>, context: &mut PeerContext) -> Result<(), PlayError> {
        while self.follow(context)
            && let Some(arrival) = context.link_mut().next_arrival()
        {
            let result = match arrival {
                Arrival::Message(Ok(message)) => self.take(message, context).await,
                Arrival::Message(Err(malformed)) => Err(Foul::from(malformed).into()),
                Arrival::Opened(_) => self.part(Talk::Opening),
                Arrival::Closed => self.part(Talk::Apart),
            };
            if !context.finish_arrival(result)? {
                return Ok(());
            }
        }
        if self.is_together() && context.runner().is_at_rest() {
            if let Some(spectators) = spectators {
                self.presence.tell_of_audience(spectators, context);
            }
            match self.take_initiative(context).await {
                Err(MessageError::Own(error)) => return Err(error),
                Err(MessageError::Foul(foul)) => unreachable!("this end checks what it does, but {foul}"),
                Err(MessageError::Later) | Ok(()) => {}
            }
        }
        if self.follow(context) {
            if let Some(live) = &mut self.live {
                live.steer(context).await?;
            }
            self.note_waiting(context);
        }
        Ok(())
    }

    fn part(&mut self, talk: Talk) -> Result<(), MessageError> {
        self.talk = talk;
        self.presence.lose_link();
        self.placement_sync.proposals[self.side.rival()].clear();
        if let Some(live) = &mut self.live {
            live.lose_link();
        }
        Ok(())
    }

    fn note_waiting(&mut self, context: &mut PeerContext) {
        let is_waiting = !self.is_together() || self.live().is_some_and(|live| live.is_kept_waiting(context));
        if !is_waiting && self.live().is_none_or(|live| !live.can_be_halted(context)) {
            // Old waits must not count against play that begins, or goes on, by agreement.
            self.patience = Patience::default();
        }
        self.patience.note(is_waiting, context);
    }

    async fn take_initiative(&mut self, context: &mut PeerContext) -> Result<(), MessageError> {
        if let Some(live) = &mut self.live {
            if let Some(next) = live.talk(self.computer.as_mut(), context).await? {
                self.start_next(next, context).await?;
            }
            return Ok(());
        }
        if self.computer.is_some() {
            self.let_computer_agree_or_place(context).await?;
        }
        self.presence.show_pointer(context);
        if context.runner().is_at_rest() {
            self.placement_sync.grant_proposals(context).await?;
        }
        Ok(())
    }

    async fn let_computer_agree_or_place(&mut self, context: &mut PeerContext) -> Result<(), MessageError> {
        for proposal in self.placement_sync.proposals[self.side.rival()].clone() {
            self.placement_sync.propose(proposal, context);
        }
        let is_free = self.placement_sync.is_free() && self.placement_sync.proposals[self.side].is_empty();
        if !is_free {
            return Ok(());
        }
        let Some((computer, placement)) = self.computer.as_mut().zip(context.runner().placement()) else {
            return Ok(());
        };
        let act = match placement.mover() {
            None => Act::Play,
            Some(mover) if mover == self.side => computer.place(placement, context.settings().seats[mover.rival()]).act,
            Some(_) => return Ok(()),
        };
        Ok(self.placement_sync.act(act, context).await??)
    }

    async fn start_next(&mut self, next: NextMatch, context: &mut PeerContext) -> Result<(), PlayError> {
        let finish = self.live().and_then(|live| live.finish(context));
        let mut terms = context.terms().clone();
        terms.tally = terms.tally.with(finish);
        terms.number += 1;
        let proposal = next.proposal();
        match next {
            NextMatch::Rematch(kind) => context.start(terms, Some(kind)).await?,
            NextMatch::With(settings) => {
                context
                    .start(
                        Terms {
                            settings: *settings,
                            ..terms
                        },
                        None,
                    )
                    .await?
            }
        }
        let commitments = Commitments {
            rematch: self.role.is_host().then_some(proposal),
            ..Commitments::default()
        };
        *self = Self {
            talk: Talk::Opening,
            ..Self::new(self.role.clone(), self.key, commitments, context)
        };
        Ok(())
    }

    async fn go_back(&mut self, context: &mut PeerContext) -> Result<(), PlayError> {
        context.steer(Steering::GoBack).await?;
        self.live = None;
        self.placement_sync.restart_clock(context.now());
        self.computer = self.computer.take().map(Computer::rewound);
        Ok(())
    }

    pub fn show(&self, context: &PeerContext, view: &mut View, link: &mut LinkView) {
        link.side = Some(self.side);
        if link.state == LinkState::Together && !self.is_together() {
            link.state = LinkState::Connecting;
        }
        link.waiting_since = self.patience.waiting_since;
        link.is_rival_catching_up = self.patience.caught_up_to > 0;
        self.presence.show(link);
        if let Some(live) = &self.live {
            link.halt_at = self.patience.halt_at().filter(|_| live.can_be_halted(context));
            return live.show(context, view, link);
        }
        link.own_proposals.clone_from(&self.placement_sync.proposals[self.side]);
        link.rivals_proposals
            .clone_from(&self.placement_sync.proposals[self.side.rival()]);
        link.deadline = self.placement_sync.deadline(context).filter(|_| self.is_together());
        if let Some(placing) = view.placing_mut() {
            placing.can_undo = self.is_together() && PlacementSync::may_undo(self.side, context);
        }
    }
}
