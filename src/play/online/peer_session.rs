//! The session of a player whose rival is on another machine. It lasts through rematches.

use super::acceptor::Acceptor;
use super::connector::Connector;
use super::context::{Conversation, PeerContext};
use super::peer_match::PeerMatch;
use crate::net::{Invite, LinkEvent, Message, Order, Role, SeatRecord};
use crate::platform::{LocalFuture, Moment, Wake};
use crate::play::runner::{Declined, LinkState, PlayError, Request, UnsavedMatch, View};
use crate::play::session::{Session, Upkeep};

/// How this end gets its connection.
pub enum End {
    Host(Acceptor),
    Guest(Connector),
}

pub struct PeerSession {
    pub(super) context: PeerContext,
    invite: Invite,
    end: End,
    /// It is `None` while a host waits for a guest.
    pub(super) peer_match: Option<PeerMatch>,
    /// The seat as it was last written down.
    kept_seat: Option<SeatRecord>,
    /// The player has been told that the seat cannot be written down.
    has_failed_to_keep_seat: bool,
}

impl PeerSession {
    pub fn new(context: PeerContext, invite: Invite, end: End, peer_match: Option<PeerMatch>) -> Self {
        Self {
            context,
            invite,
            end,
            peer_match,
            kept_seat: None,
            has_failed_to_keep_seat: false,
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
                End::Host(acceptor) => acceptor.handle_event(event, context, peer_match),
                End::Guest(connector) => connector.handle_event(event, context, peer_match.as_mut())?,
            }
        }
        if let End::Guest(connector) = &mut self.end {
            connector.call(context, peer_match.as_ref(), invite);
        }
        Ok(())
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
        if seat == self.kept_seat {
            return;
        }
        match self.context.keep_seat(seat.as_ref()) {
            Ok(()) => self.kept_seat = seat,
            Err(cause) if !self.has_failed_to_keep_seat => {
                self.has_failed_to_keep_seat = true;
                self.context
                    .notify(format!("this match cannot be rejoined after a crash: {cause}"));
            }
            Err(_) => {}
        }
    }
}

impl Conversation for PeerSession {
    fn context(&mut self) -> &mut PeerContext {
        &mut self.context
    }

    async fn talk(&mut self) -> Result<(), PlayError> {
        self.connect()?;
        while let Some(request) = self.context.next_shared_request() {
            let answer = match &mut self.peer_match {
                Some(peer_match) => peer_match.answer(&request, &mut self.context).await?,
                None => Err(Declined::NotNow),
            };
            self.context.answer_oldest_request(answer);
        }
        if let Some(peer_match) = &mut self.peer_match {
            peer_match.work(&mut self.context).await?;
        }
        if let End::Host(acceptor) = &mut self.end {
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
        if let (End::Guest(connector), Some(peer_match)) = (&self.end, &self.peer_match)
            && peer_match.role == Role::Applicant
            && !connector.has_called
        {
            self.context.orders.push(Order::Decline(self.invite.clone()));
        }
    }

    /// Says goodbye too. An unfinished match can be taken up again.
    fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        if let End::Host(acceptor) = &self.end {
            acceptor.spectators.tell_all(&Message::Leave, &mut self.context);
        }
        let was_refused = matches!(&self.end, End::Guest(connector) if connector.was_refused);
        if self.context.has_ended() || was_refused {
            self.context.keep_seat(None).ok();
        }
        self.context.close(now)
    }

    fn view(&self) -> View {
        let (mut view, mut link) = self.context.view();
        if let End::Host(acceptor) = &self.end {
            link.invite = Some(self.invite.clone());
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
