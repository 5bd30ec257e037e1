//! A player's end of one match: where the two stand with each other, and who deals with each request and message.

use std::time::Duration;

use super::context::{MessageError, PeerContext, require};
use super::inbox::Arrival;
use super::live::LivePhase;
use super::placement_sync::PlacementSync;
use crate::game::{Act, Input, Reason, Refusal, Rematch};
use crate::life::{Cell, Generation, PerPlayer, Player, Random};
use crate::net::{Commitments, Invite, Message, Proposal, Role, SeatKey, SeatRecord, Standing, Terms};
use crate::opponent::Computer;
use crate::platform::Moment;
use crate::play::runner::{Declined, LinkRequest, LinkState, LinkView, PlayError, Request, View};

const POINTER_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Talk {
    Apart,
    /// This end has yet to say where it stands.
    Opening,
    /// The rival has.
    Listening,
    Together,
}

#[derive(Clone, Copy)]
struct Wait {
    since: Moment,
    /// The generation at which the match has stood all that time.
    generation: Generation,
}

pub struct PeerMatch {
    pub role: Role,
    pub key: SeatKey,
    pub side: Player,
    talk: Talk,
    /// From the seat's record, until the runner has set the match up.
    recalled: Option<Commitments>,
    rematch: Option<Rematch>,
    placement_sync: PlacementSync,
    live: Option<LivePhase>,
    computer: Option<Computer>,
    pointers: PerPlayer<Option<Cell>>,
    /// What the rival was last told of this end's, and when it may be told again.
    shown_pointer: (Option<Cell>, Moment),
    /// The wait for the rival, if there is one.
    waiting_since: Option<Wait>,
}

impl PeerMatch {
    pub fn new(role: Role, key: SeatKey, terms: &Terms, commitments: Commitments, seed: u64) -> Self {
        let side = role.side(terms.host_side);
        let seat = terms.settings.seats[side];
        let seed = Random::stream(seed, terms.number.into()).bits();
        Self {
            role,
            key,
            side,
            talk: Talk::Apart,
            rematch: commitments.rematch,
            recalled: Some(commitments),
            placement_sync: PlacementSync::new(side, seed),
            live: None,
            computer: (!seat.is_human()).then(|| Computer::new(side, seat, seed)),
            pointers: PerPlayer::default(),
            shown_pointer: (None, Moment::START),
            waiting_since: None,
        }
    }

    fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(_))
    }

    pub fn live(&self) -> Option<&LivePhase> {
        self.live.as_ref()
    }

    fn has_diverged(&self) -> bool {
        self.live().is_some_and(|live| live.checks.differs_at.is_some())
    }

    /// Gives `None` while there is nothing to come back to.
    pub fn seat_record(&self, context: &PeerContext, invite: &Invite) -> Option<SeatRecord> {
        let is_unproven = self.role == Role::Applicant && self.recalled.is_some() && context.log().moves().is_empty();
        if is_unproven || self.has_diverged() || self.live().is_some_and(|live| live.is_settled(context)) {
            return None;
        }
        let lasting = self.placement_sync.proposals[self.side]
            .iter()
            .filter(|proposal| matches!(proposal, Proposal::Fill | Proposal::Continents));
        let proposals = lasting
            .map(|&proposal| (proposal, self.placement_sync.placement_hash()))
            .collect();
        let mut commitments = self.recalled.clone().unwrap_or(Commitments {
            rematch: self.rematch,
            proposals,
            ..Commitments::default()
        });
        if let Some(live) = &self.live {
            live.write_into(&mut commitments, context);
        }
        Some(SeatRecord {
            role: self.role,
            invite: invite.clone(),
            key: self.key,
            terms: context.terms.clone(),
            commitments,
        })
    }

    /// Takes in what the runner has done. Says whether it is at rest.
    fn follow(&mut self, context: &mut PeerContext) -> bool {
        if !context.runner.is_at_rest() {
            return false;
        }
        self.placement_sync.follow(context);
        let recalled = self.recalled.take();
        if let Some(recalled) = &recalled {
            self.placement_sync.recall(&recalled.proposals);
        }
        if context.log().has_begun() && self.live.is_none() {
            self.live = Some(LivePhase::new(self.side, recalled.as_ref(), context));
            self.placement_sync.proposals = PerPlayer::default();
            self.pointers = PerPlayer::default();
        }
        if self.talk == Talk::Opening {
            self.say_standing(context);
        }
        true
    }

    fn say_standing(&mut self, context: &mut PeerContext) {
        let number = context.terms.number;
        if let Some(kind) = self.rematch {
            context.say(&Message::Rematch(number, kind));
        }
        let needs_from = self.live().map(LivePhase::needs_from);
        context.say(&Message::Sync(Standing {
            number,
            moves: self.placement_sync.moves(),
            placement_hash: self.placement_sync.placement_hash(),
            needs_from,
        }));
        self.talk = Talk::Listening;
    }

    pub async fn work(&mut self, context: &mut PeerContext) -> Result<(), PlayError> {
        while self.follow(context)
            && let Some(arrival) = context.inbox.next()
        {
            let result = match arrival {
                Arrival::Text(text) => self.take(&text, context).await,
                Arrival::Opened(_) => self.part(Talk::Opening, context),
                Arrival::Closed => self.part(Talk::Apart, context),
            };
            if !context.finish_arrival(result)? {
                return Ok(());
            }
        }
        if self.talk == Talk::Together && context.runner.is_at_rest() {
            match self.take_initiative(context).await {
                Err(MessageError::Own(error)) => return Err(error),
                Err(MessageError::Illegal(cause)) => unreachable!("this end checks what it does, but {cause}"),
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

    fn part(&mut self, talk: Talk, context: &PeerContext) -> Result<(), MessageError> {
        self.talk = talk;
        self.pointers[self.side.rival()] = None;
        self.placement_sync.proposals[self.side.rival()].clear();
        if let Some(live) = &mut self.live {
            live.lose_link(context.now);
        }
        Ok(())
    }

    fn note_waiting(&mut self, context: &PeerContext) {
        let is_waiting = !self.has_diverged()
            && (self.talk != Talk::Together || self.live().is_some_and(|live| live.is_kept_waiting(context)));
        let unbroken = self
            .waiting_since
            .filter(|wait| wait.generation == context.generation());
        self.waiting_since = if is_waiting {
            unbroken.or(Some(Wait {
                since: context.now,
                generation: context.generation(),
            }))
        } else {
            None
        };
    }

    async fn take_initiative(&mut self, context: &mut PeerContext) -> Result<(), MessageError> {
        let is_host = self.is_host();
        if self.computer.is_some() {
            self.let_computer_agree_or_place(context).await?;
        }
        let Some(live) = &mut self.live else {
            let pointer = self.pointers[self.side];
            if pointer != self.shown_pointer.0 && context.is_time(self.shown_pointer.1) {
                context.say(&Message::Point(pointer));
                self.shown_pointer = (pointer, context.now + POINTER_INTERVAL);
            }
            return if context.runner.is_at_rest() {
                self.placement_sync.grant_proposals(context).await
            } else {
                Ok(())
            };
        };
        live.talk(is_host, self.computer.as_mut(), context).await?;
        let [own, rivals] = [self.side, self.side.rival()].map(|player| self.rematch_proposed_by(player));
        if let Some(kind) = own
            && is_host
            && rivals.is_some()
        {
            self.start_rematch(kind, context);
        }
        Ok(())
    }

    async fn let_computer_agree_or_place(&mut self, context: &mut PeerContext) -> Result<(), MessageError> {
        for proposal in self.placement_sync.proposals[self.side.rival()].clone() {
            self.placement_sync.propose(proposal, context);
        }
        let is_free = !self.placement_sync.is_frozen() && self.placement_sync.proposals[self.side].is_empty();
        if !is_free {
            return Ok(());
        }
        let Some((computer, placement)) = self.computer.as_mut().zip(context.runner.placement()) else {
            return Ok(());
        };
        let act = match placement.mover() {
            None => Act::Play,
            Some(mover) if mover == self.side => computer.place(placement, context.settings().seats[mover.rival()]).act,
            Some(_) => return Ok(()),
        };
        Ok(self.placement_sync.act(act, context).await??)
    }

    fn rematch_proposed_by(&self, player: Player) -> Option<Rematch> {
        self.placement_sync.proposals[player].iter().rev().find_map(|proposal| {
            if let Proposal::Rematch(kind) = proposal {
                Some(*kind)
            } else {
                None
            }
        })
    }

    fn start_rematch(&mut self, kind: Rematch, context: &mut PeerContext) {
        context.terms.score = context.score();
        context.terms.number += 1;
        context.start(context.log().rematch(kind, context.settings().clone()));
        let commitments = Commitments {
            rematch: self.is_host().then_some(kind),
            ..Commitments::default()
        };
        *self = Self {
            talk: Talk::Opening,
            ..Self::new(self.role, self.key, &context.terms, commitments, context.seed)
        };
    }

    fn go_back(&mut self, context: &mut PeerContext) {
        context.go_back();
        self.live = None;
        self.computer = self.computer.take().map(Computer::rewound);
    }

    async fn take(&mut self, text: &str, context: &mut PeerContext) -> Result<(), MessageError> {
        let rival = self.side.rival();
        let is_host = self.is_host();
        match (
            Message::read(text, context.settings()).map_err(MessageError::Illegal)?,
            &mut self.live,
        ) {
            (Message::Leave, _) => context.inbox.has_left = true,
            (Message::Rematch(number, _), _) if !is_host && number == context.terms.number => {}
            (Message::Rematch(number, kind), _) => {
                let is_wanted = self.rematch_proposed_by(self.side).is_some() && number == context.terms.number + 1;
                require(!is_host && is_wanted, "a rematch needs both players")?;
                self.start_rematch(kind, context);
            }
            (Message::Sync(standing), _) => self.take_standing(standing, context)?,
            // It is about the match before.
            _ if self.talk != Talk::Together => {}
            (Message::Proposal(proposal, placement_hash), _) => {
                self.placement_sync
                    .take_proposal(proposal, placement_hash, context)
                    .await?
            }
            (Message::Point(cell), _) => {
                let size = context.settings().shape.size;
                require(
                    cell.is_none_or(|cell| cell.x < size.width && cell.y < size.height),
                    "it points off the field",
                )?;
                self.pointers[rival] = cell;
            }
            (Message::Back, Some(live)) => {
                require(live.may_go_back(rival, context), "generations have already passed")?;
                self.go_back(context);
            }
            (message, Some(live)) => live.take(message, is_host, context)?,
            (Message::Move(index, action), None) => self.placement_sync.take_move(index, action, context).await?,
            (Message::Undone(left), None) => self.placement_sync.take_undone(left, context).await?,
            (Message::Play, None) => self.placement_sync.take_play(context).await?,
            // It crossed with this end's going back.
            (_, None) => {}
        }
        Ok(())
    }

    fn take_standing(&mut self, rival: Standing, context: &mut PeerContext) -> Result<(), MessageError> {
        if rival.number < context.terms.number {
            return Ok(());
        }
        require(
            rival.number == context.terms.number && self.talk == Talk::Listening,
            "it is in another match",
        )?;
        self.placement_sync.rejoin(rival, context)?;
        match (&mut self.live, rival.needs_from) {
            (Some(live), Some(needs_from)) => live.rejoin(needs_from, context)?,
            // The rival has missed PLAY, or has gone back from it.
            (Some(live), None) => {
                require(
                    live.may_go_back(self.side.rival(), context),
                    "its record has lost the play",
                )?;
                self.go_back(context);
            }
            (None, _) => {}
        }
        self.talk = Talk::Together;
        self.shown_pointer.0 = None;
        Ok(())
    }

    /// Whatever colour an input names, it is this end's player who acts.
    pub async fn answer(
        &mut self,
        request: &Request,
        context: &mut PeerContext,
    ) -> Result<Result<(), Declined>, PlayError> {
        self.follow(context);
        let is_together = self.talk == Talk::Together;
        let is_person = self.computer.is_none();
        Ok(match (request, &mut self.live) {
            (Request::Link(LinkRequest::Point(cell)), _) => {
                self.pointers[self.side] = *cell;
                Ok(())
            }
            (Request::Link(LinkRequest::ClaimWin), _) => return self.claim_win(context).await,
            (
                Request::Input(Input {
                    act: Act::Press(slot), ..
                }),
                Some(live),
            ) if is_together && is_person => live.press(*slot, context),
            (Request::Input(Input { act: Act::Press(_), .. }), _) => Err(Refusal::NotRunning.into()),
            _ if !is_together => Err(Declined::NotNow),
            (Request::Input(Input { act: Act::Esc, .. }), Some(live)) if live.may_go_back(self.side, context) => {
                context.say(&Message::Back);
                self.go_back(context);
                Ok(())
            }
            (Request::Input(Input { act: Act::Esc, .. }), Some(live)) => live.stop(Reason::Esc, context),
            (Request::Input(Input { act: Act::Resign, .. }), Some(live)) => {
                live.stop(Reason::Resignation(self.side), context)
            }
            (Request::Link(LinkRequest::OfferCount), Some(live)) => live.offer_count(context),
            (Request::TogglePause, Some(live)) => live.toggle_pause(context),
            (Request::Link(LinkRequest::Rematch(kind)), Some(live)) if live.is_settled(context) => {
                let kind = self.rematch_proposed_by(self.side.rival()).unwrap_or(*kind);
                self.placement_sync.propose(Proposal::Rematch(kind), context);
                Ok(())
            }
            (Request::Input(Input { act, .. }), None) if is_person => {
                match self.placement_sync.act(act.clone(), context).await {
                    Ok(answer) => answer,
                    Err(MessageError::Own(error)) => return Err(error),
                    Err(MessageError::Later | MessageError::Illegal(_)) => Err(Declined::NotNow),
                }
            }
            _ => Err(Declined::NotNow),
        })
    }

    async fn claim_win(&mut self, context: &mut PeerContext) -> Result<Result<(), Declined>, PlayError> {
        let has_waited = self
            .waiting_since
            .is_some_and(|wait| context.now.since(wait.since) >= LinkView::PATIENCE);
        if !has_waited || context.has_ended() {
            return Ok(Err(Declined::NotNow));
        }
        let Some(live) = self.live() else {
            return Ok(Err(Declined::NotNow));
        };
        context
            .runner
            .stop(Reason::Abandonment(self.side.rival()), context.now)
            .await?;
        context.wake_now();
        if self.talk == Talk::Together {
            live.announce_claim(context);
        }
        Ok(Ok(()))
    }

    pub fn show(&self, context: &PeerContext, view: &mut View, link: &mut LinkView) {
        link.side = Some(self.side);
        if link.state == LinkState::Together && self.talk != Talk::Together {
            link.state = LinkState::Connecting;
        }
        link.waiting_since = self.waiting_since.map(|wait| wait.since);
        link.own_proposals.clone_from(&self.placement_sync.proposals[self.side]);
        link.rivals_proposals
            .clone_from(&self.placement_sync.proposals[self.side.rival()]);
        link.rivals_pointer = self.pointers[self.side.rival()];
        if let Some(placing) = view.placing_mut() {
            placing.can_undo = self.talk == Talk::Together && PlacementSync::may_undo(self.side, context);
        }
        if let Some(live) = &self.live {
            live.show(context, link);
        }
    }
}
