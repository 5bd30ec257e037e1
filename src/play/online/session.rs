//! The session of a host, a guest or a spectator. It lasts through rematches.

use std::collections::VecDeque;
use std::time::Duration;

use super::acceptor::Acceptor;
use super::connector::{Call, Connector};
use super::context::PeerContext;
use super::peer_match::PeerMatch;
use super::spectator::Spectator;
use crate::net::{Finish, Invite, LinkEvent, Message, Order, Role, Visit, WayBack};
use crate::platform::{LocalFuture, Moment, Wake};
use crate::play::PlayError;
use crate::play::runner::{
    Declined, Invitation, LinkRequest, LinkState, LinkView, Request, Runner, UnsavedMatch, View,
};
use crate::play::session::Session;

/// The time between two reports to the rival while this end is catching up.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

/// Who is at this end, and so how it gets its connection.
pub enum LinkEnd {
    Host(Box<Acceptor>),
    Guest(Connector),
    Spectator(Connector, Box<Spectator>),
}

/// A match whose other end is on another machine.
pub struct OnlineSession {
    context: PeerContext,
    invite: Invite,
    end: LinkEnd,
    /// The player's side of the match. It is `None` for a spectator, and while a host waits for a guest.
    peer_match: Option<PeerMatch>,
    /// What the network has said, and no tick has seen yet.
    heard: VecDeque<LinkEvent>,
    next_progress: Moment,
}

impl OnlineSession {
    pub fn new(context: PeerContext, invite: Invite, end: LinkEnd, peer_match: Option<PeerMatch>) -> Self {
        Self {
            context,
            invite,
            end,
            peer_match,
            heard: VecDeque::new(),
            next_progress: Moment::START,
        }
    }

    #[cfg(test)]
    pub fn parts(&self) -> (&PeerContext, Option<&PeerMatch>) {
        (&self.context, self.peer_match.as_ref())
    }

    /// Steps the runner only when there is nothing to send, so that no message waits for a step.
    async fn talk_and_step(&mut self) -> Result<(), PlayError> {
        self.talk().await?;
        if self.context.link().has_orders() {
            self.context.wake_now();
            return Ok(());
        }
        self.context.step().await?;
        self.talk().await
    }

    /// Deals with what has arrived and what has been requested, and says what is due.
    async fn talk(&mut self) -> Result<(), PlayError> {
        self.connect().await?;
        self.tell_of_progress();
        while let Some(request) = self.context.next_shared_request() {
            let answer = self.answer(&request).await?;
            self.context.answer_oldest_request(answer);
        }
        let context = &mut self.context;
        match (&mut self.end, &mut self.peer_match) {
            (LinkEnd::Host(acceptor), Some(peer_match)) => {
                peer_match.work(Some(acceptor.spectators.count()), context).await?;
                acceptor.spectators.update(context, peer_match.live());
            }
            (LinkEnd::Host(acceptor), None) => acceptor.spectators.update(context, None),
            (LinkEnd::Guest(_), Some(peer_match)) => peer_match.work(None, context).await?,
            (LinkEnd::Guest(_), None) => {}
            (LinkEnd::Spectator(_, spectator), _) => spectator.work(context).await?,
        }
        Ok(())
    }

    async fn connect(&mut self) -> Result<(), PlayError> {
        let (context, peer_match) = (&mut self.context, &mut self.peer_match);
        match &mut self.end {
            LinkEnd::Host(acceptor) => {
                while let Some(event) = self.heard.pop_front() {
                    acceptor.handle_event(event, context, peer_match).await?;
                }
                self.invite.address.clone_from(&acceptor.endpoint.address);
            }
            LinkEnd::Guest(connector) | LinkEnd::Spectator(connector, _) => {
                while let Some(event) = self.heard.pop_front() {
                    connector.handle_event(event, context, peer_match.as_mut())?;
                }
                connector.call(context, peer_match.as_ref(), &self.invite);
            }
        }
        Ok(())
    }

    fn way_back(&self) -> WayBack {
        match &self.end {
            LinkEnd::Host(acceptor) => WayBack::of_host(
                acceptor.endpoint.place.clone(),
                self.invite.clone(),
                self.context.terms(),
            ),
            LinkEnd::Guest(_) => WayBack::of_caller(&self.invite, Visit::Play),
            LinkEnd::Spectator(..) => WayBack::of_caller(&self.invite, Visit::Watch),
        }
    }

    fn tell_of_progress(&mut self) {
        let context = &mut self.context;
        if let Some((generation, peer)) = context.runner().catching_up().zip(context.link().newest())
            && self.peer_match.is_some()
            && context.now() >= self.next_progress
        {
            self.next_progress = context.now() + PROGRESS_INTERVAL;
            context.link_mut().send(peer, Message::CatchingUp(generation));
        }
    }

    async fn answer(&mut self, request: &Request) -> Result<Result<(), Declined>, PlayError> {
        match (request, &mut self.end, &mut self.peer_match) {
            (Request::Link(LinkRequest::Redirect(address)), LinkEnd::Guest(_) | LinkEnd::Spectator(..), _) => {
                self.invite.address = address.clone();
            }
            (Request::Link(LinkRequest::FreeSeat), LinkEnd::Host(acceptor), Some(peer_match))
                if !peer_match.is_together() =>
            {
                self.peer_match = None;
                acceptor.free_seat(&mut self.context).await?;
            }
            (_, _, Some(peer_match)) => return peer_match.answer(request, &mut self.context).await,
            (_, _, None) => return Ok(Err(Declined::NotNow)),
        }
        Ok(Ok(()))
    }
}

impl Session for OnlineSession {
    fn submit(&mut self, request: Request) {
        self.context.submit(request);
    }

    fn tick(&mut self, now: Moment) -> LocalFuture<'_, Result<Wake, PlayError>> {
        Box::pin(async move {
            self.context.begin_tick(now);
            let mut result = self.talk_and_step().await;
            if result.as_ref().is_err_and(PlayError::is_loss) {
                result = self.runner().lose_engine().and(result);
            }
            let player = self.peer_match.as_ref();
            let seat = player.and_then(|peer_match| peer_match.seat_record(&self.context, &self.invite));
            let wake = self.context.finish_tick(seat);
            result.map(|()| wake)
        })
    }

    fn runner(&mut self) -> &mut Runner {
        self.context.runner_mut()
    }

    fn handle_link_event(&mut self, event: LinkEvent) {
        self.heard.push_back(event);
    }

    fn poll_orders(&mut self) -> Vec<Order> {
        self.context.link_mut().take_orders()
    }

    /// Tells the host why, if this is a guest who has not even got as far as calling it.
    fn handle_failure(&mut self) {
        if let (LinkEnd::Guest(connector), Some(peer_match)) = (&self.end, &self.peer_match)
            && peer_match.role == Role::Applicant
            && connector.call == Call::First
        {
            self.context.link_mut().order(Order::Decline(self.invite.clone()));
        }
    }

    /// Closes the match, and says goodbye. One that is unfinished or unconfirmed can be taken up again.
    fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        if let LinkEnd::Host(acceptor) = &self.end {
            acceptor.spectators.tell_all(&Message::Leave, &mut self.context);
        }
        let was_refused = matches!(&self.end, LinkEnd::Guest(connector) if connector.was_refused);
        if self.context.has_counted_end() || was_refused {
            self.context.forget_seat();
        }
        if was_refused {
            self.context.discard_blank_record();
        }
        self.context.close(now)
    }

    fn view(&self) -> View {
        let mut view = self.context.runner().view();
        if let Some(placing) = view.placing_mut() {
            placing.can_undo = false;
        }
        let (terms, peer_link) = (self.context.terms(), self.context.link());
        view.settings.names.clone_from(&terms.settings.names);
        let mut link = LinkView {
            state: peer_link.state(),
            number: terms.number,
            reach: self.invite.address.reach(),
            round_trip: peer_link.round_trips().usual(),
            route: peer_link.route(),
            finish: Finish::of(self.context.log()),
            tally: terms.tally,
            way_back: Some(self.way_back()),
            ..LinkView::default()
        };
        if let LinkEnd::Host(acceptor) = &self.end {
            link.invitation = Some(Invitation {
                invite: self.invite.clone(),
                endpoint: acceptor.endpoint.clone(),
            });
            link.has_lost_relay = acceptor.has_lost_relay;
            link.spectators = acceptor.spectators.count();
            link.side = Some(terms.host_side);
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
        if let LinkEnd::Spectator(_, spectator) = &self.end {
            spectator.show(&self.context, &view, &mut link);
        }
        view.with_link(link)
    }
}
