//! The session of somebody who watches a match between two other machines.

use super::connector::Connector;
use super::context::{Conversation, PeerContext};
use super::spectator::Spectator;
use crate::net::{Invite, LinkEvent, Order};
use crate::platform::{LocalFuture, Moment, Wake};
use crate::play::runner::{Declined, LinkRequest, PlayError, Request, UnsavedMatch, View};
use crate::play::session::{Session, Upkeep};

pub struct SpectatorSession {
    pub(super) context: PeerContext,
    invite: Invite,
    connector: Connector,
    spectator: Spectator,
}

impl SpectatorSession {
    pub fn new(context: PeerContext, invite: Invite) -> Self {
        Self {
            context,
            invite,
            connector: Connector::default(),
            spectator: Spectator::default(),
        }
    }
}

impl Conversation for SpectatorSession {
    fn context(&mut self) -> &mut PeerContext {
        &mut self.context
    }

    async fn talk(&mut self) -> Result<(), PlayError> {
        while let Some(event) = self.context.heard.pop_front() {
            self.connector.handle_event(event, &mut self.context, None)?;
        }
        self.connector.call(&mut self.context, None, &self.invite);
        while let Some(request) = self.context.next_shared_request() {
            let answer = if let Request::Link(LinkRequest::Redirect(address)) = request {
                self.invite.address = address;
                Ok(())
            } else {
                Err(Declined::NotNow)
            };
            self.context.answer_oldest_request(answer);
        }
        self.spectator.work(&mut self.context).await
    }
}

impl Session for SpectatorSession {
    fn submit(&mut self, request: Request) {
        self.context.requests.push_back(request);
    }

    fn tick(&mut self, now: Moment) -> LocalFuture<'_, Result<Wake, PlayError>> {
        Box::pin(async move {
            let result = self.talk_and_step(now).await;
            self.context.save();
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

    fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        self.context.close(now)
    }

    fn view(&self) -> View {
        let (view, mut link) = self.context.view(self.invite.address.reach());
        self.spectator.show(&self.context, &view, &mut link);
        view.with_link(link)
    }
}
