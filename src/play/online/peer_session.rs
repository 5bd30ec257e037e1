//! The session of a player whose rival is on another machine. It lasts through rematches.

use std::time::Duration;

use super::acceptor::Acceptor;
use super::connector::Connector;
use super::context::{Conversation, PeerContext};
use super::peer_match::PeerMatch;
use crate::net::{Invite, LinkEvent, Message, Order, Role, SeatRecord};
use crate::platform::{LocalFuture, Moment, Wake};
use crate::play::runner::{Declined, Invitation, LinkRequest, LinkState, PlayError, Request, UnsavedMatch, View};
use crate::play::session::{Session, Upkeep};

/// While this end is catching up, it tells the rival so this often.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

/// How this end gets its connection.
pub enum LinkEnd {
    Host(Box<Acceptor>),
    Guest(Connector),
}

pub struct PeerSession {
    pub(super) context: PeerContext,
    invite: Invite,
    end: LinkEnd,
    /// It is `None` while a host waits for a guest.
    pub(super) peer_match: Option<PeerMatch>,
    /// The seat as it was last written down.
    kept_seat: Option<SeatRecord>,
    /// The player has been told that the seat cannot be written down.
    has_failed_to_keep_seat: bool,
    next_progress: Moment,
}

impl PeerSession {
    pub fn new(context: PeerContext, invite: Invite, end: LinkEnd, peer_match: Option<PeerMatch>) -> Self {
        Self {
            context,
            invite,
            end,
            peer_match,
            kept_seat: None,
            has_failed_to_keep_seat: false,
            next_progress: Moment::START,
        }
    }

    fn connect(&mut self) -> Result<(), PlayError> {
        let Self {
            context,
            peer_match,
            invite,
            ..
        } = self;
        while let Some(event) = context.heard.pop_front() {
            match &mut self.end {
                LinkEnd::Host(acceptor) => acceptor.handle_event(event, context, peer_match),
                LinkEnd::Guest(connector) => connector.handle_event(event, context, peer_match.as_mut())?,
            }
        }
        match &mut self.end {
            LinkEnd::Host(acceptor) => invite.address.clone_from(&acceptor.endpoint.address),
            LinkEnd::Guest(connector) => connector.call(context, peer_match.as_ref(), invite),
        }
        Ok(())
    }

    fn tell_of_progress(&mut self) {
        let context = &mut self.context;
        if let Some((generation, peer)) = context.runner.catching_up().zip(context.inbox.newest())
            && context.now >= self.next_progress
        {
            self.next_progress = context.now + PROGRESS_INTERVAL;
            context.send(peer, Message::CatchingUp(generation));
        }
    }

    async fn answer(&mut self, request: &Request) -> Result<Result<(), Declined>, PlayError> {
        let Some(peer_match) = &mut self.peer_match else {
            return Ok(Err(Declined::NotNow));
        };
        match (request, &mut self.end) {
            (Request::Link(LinkRequest::FreeSeat), LinkEnd::Host(acceptor)) if !peer_match.is_together() => {
                self.peer_match = None;
                acceptor.free_seat(&mut self.context).await?;
            }
            (Request::Link(LinkRequest::Redirect(address)), LinkEnd::Guest(_)) => self.invite.address = address.clone(),
            _ => return peer_match.answer(request, &mut self.context).await,
        }
        Ok(Ok(()))
    }

    /// Nothing is sent that a program which is killed just then would not know of again.
    fn write_down(&mut self) {
        let seat = self
            .peer_match
            .as_ref()
            .and_then(|peer_match| peer_match.seat_record(&self.context, &self.invite));
        if seat.is_some() {
            self.context.runner.begin_record();
        }
        self.context.save();
        let is_record_behind = self
            .context
            .runner
            .recorder()
            .is_some_and(|recorder| recorder.is_behind());
        let kept = match &seat {
            Some(_) if is_record_behind => Err("its record cannot be written".into()),
            _ if seat == self.kept_seat => return,
            _ => self.context.keep_seat(seat.as_ref()),
        };
        let Err(cause) = kept else {
            self.kept_seat = seat;
            return;
        };
        // From an outdated seat, this end would go back on its word, and take the rival for the liar.
        self.kept_seat = None;
        self.context.keep_seat(None).ok();
        if !std::mem::replace(&mut self.has_failed_to_keep_seat, true) {
            self.context
                .notify(format!("this match cannot be rejoined after a crash: {cause}"));
        }
    }
}

impl Conversation for PeerSession {
    fn context(&mut self) -> &mut PeerContext {
        &mut self.context
    }

    async fn talk(&mut self) -> Result<(), PlayError> {
        self.connect()?;
        self.tell_of_progress();
        while let Some(request) = self.context.next_shared_request() {
            let answer = self.answer(&request).await?;
            self.context.answer_oldest_request(answer);
        }
        if let Some(peer_match) = &mut self.peer_match {
            let spectators = if let LinkEnd::Host(acceptor) = &self.end {
                Some(acceptor.spectators.count())
            } else {
                None
            };
            peer_match.work(spectators, &mut self.context).await?;
        }
        if let LinkEnd::Host(acceptor) = &mut self.end {
            acceptor
                .spectators
                .update(&mut self.context, self.peer_match.as_ref().and_then(PeerMatch::live));
        }
        Ok(())
    }
}

impl Session for PeerSession {
    fn submit(&mut self, request: Request) {
        self.context.requests.push_back(request);
    }

    fn tick(&mut self, now: Moment) -> LocalFuture<'_, Result<Wake, PlayError>> {
        Box::pin(async move {
            let result = self.talk_and_step(now).await;
            self.write_down();
            result.map(|()| self.context.wake)
        })
    }

    fn upkeep(&mut self) -> Upkeep<'_> {
        Upkeep::of(&mut self.context.runner)
    }

    fn handle_link_event(&mut self, event: LinkEvent) {
        self.context.heard.push_back(event);
    }

    fn poll_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.context.orders)
    }

    /// A guest who has not even got as far as calling the host tells it why.
    fn handle_failure(&mut self) {
        if let (LinkEnd::Guest(connector), Some(peer_match)) = (&self.end, &self.peer_match)
            && peer_match.role == Role::Applicant
            && !connector.has_called
        {
            self.context.orders.push(Order::Decline(self.invite.clone()));
        }
    }

    /// Says goodbye too. A match that is unfinished or unconfirmed can be taken up again.
    fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        if let LinkEnd::Host(acceptor) = &self.end {
            acceptor.spectators.tell_all(&Message::Leave, &mut self.context);
        }
        let was_refused = matches!(&self.end, LinkEnd::Guest(connector) if connector.was_refused);
        if self.context.has_counted_end() || was_refused {
            self.context.keep_seat(None).ok();
        }
        self.context.close(now)
    }

    fn view(&self) -> View {
        let (mut view, mut link) = self.context.view(self.invite.address.reach());
        if let LinkEnd::Host(acceptor) = &self.end {
            link.invitation = Some(Invitation {
                invite: self.invite.clone(),
                endpoint: acceptor.endpoint.clone(),
            });
            link.spectators = acceptor.spectators.count();
            link.side = Some(self.context.terms.host_side);
            if self.peer_match.is_none() {
                link.state = if acceptor.guest_was_unable {
                    LinkState::GuestWasUnable
                } else {
                    LinkState::Inviting
                };
            }
        }
        if let Some(peer_match) = &self.peer_match {
            peer_match.show(&self.context, &mut view, &mut link);
        }
        view.with_link(link)
    }
}
