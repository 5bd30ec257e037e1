//! The host's end: what becomes of each caller who knew a secret.

use std::collections::VecDeque;
use std::time::Duration;

use super::context::PeerContext;
use super::inbox::Inbox;
use super::peer_match::PeerMatch;
use super::spectators::Spectators;
use crate::game::{MatchLog, Reason, Seat, Start};
use crate::net::{
    Commitments, Endpoint, Greeting, LinkEvent, Message, Name, Order, Peer, Role, Salt, SeatKey, SecretKind, TableId,
    Tally, Visit,
};
use crate::platform::Moment;
use crate::play::runner::PlayError;

/// Past this many callers who have not said what they want, the oldest is hung up on.
const MOST_SILENT: usize = 16;
/// The host is told of a wrong code no more often.
const WARNING_INTERVAL: Duration = Duration::from_secs(10);

pub struct Acceptor {
    pub endpoint: Endpoint,
    silent: VecDeque<Peer>,
    pub spectators: Spectators,
    pub guest_was_unable: bool,
    next_warning: Moment,
}

fn let_in(peer: Peer, context: &mut PeerContext) {
    if context.inbox.is_barred() {
        return context.orders.push(Order::HangUp(peer));
    }
    context.send(peer, Message::Greeting(Greeting::Welcome));
    context.inbox.open(peer, &mut context.orders);
}

impl Acceptor {
    pub fn new(endpoint: Endpoint) -> Self {
        Self {
            endpoint,
            silent: VecDeque::new(),
            spectators: Spectators::default(),
            guest_was_unable: false,
            next_warning: Moment::START,
        }
    }

    pub fn handle_event(&mut self, event: LinkEvent, context: &mut PeerContext, peer_match: &mut Option<PeerMatch>) {
        match context.inbox.take(event, &mut context.orders) {
            Some(LinkEvent::Opened(peer, SecretKind::Seat)) => let_in(peer, context),
            Some(LinkEvent::Opened(peer, SecretKind::Code)) => {
                self.silent.push_front(peer);
                context.orders.extend(
                    self.silent
                        .drain(self.silent.len().min(MOST_SILENT)..)
                        .map(Order::HangUp),
                );
            }
            Some(LinkEvent::Received(peer, Ok(Message::Greeting(greeting)))) if self.silent.contains(&peer) => {
                self.forget(peer);
                self.answer(peer, greeting, context, peer_match);
            }
            // A caller must start with a greeting, and a spectator has nothing to say but goodbye.
            Some(LinkEvent::Received(peer, _) | LinkEvent::Closed(peer)) => {
                self.forget(peer);
                context.orders.push(Order::HangUp(peer));
            }
            Some(LinkEvent::WrongCode) if context.now >= self.next_warning => {
                self.next_warning = context.now + WARNING_INTERVAL;
                context.notify("somebody called with a wrong code".into());
            }
            Some(LinkEvent::Moved(endpoint)) => {
                if endpoint.address != self.endpoint.address {
                    context.notify("this computer's address has changed, and with it the invite".into());
                }
                self.endpoint = endpoint;
            }
            _ => {}
        }
    }

    /// Starts a new run of matches for whoever comes next. A match that is under way stays unconfirmed.
    pub async fn free_seat(&mut self, context: &mut PeerContext) -> Result<(), PlayError> {
        let guest = context.terms.host_side.rival();
        context.runner.stop(Reason::Abandonment(guest), context.now).await?;
        context.orders.extend(context.inbox.newest().map(Order::HangUp));
        context.orders.push(Order::KeepSeat(SeatKey::made_up()));
        context.inbox = Inbox::default();
        context.salt = Salt::made_up();
        context.terms.seat_guest(Seat::Human, None);
        context.terms.table = TableId::made_up();
        context.terms.number = 0;
        context.terms.tally = Tally::default();
        context.start(MatchLog::new(context.settings().clone(), Start::Placement));
        self.guest_was_unable = false;
        Ok(())
    }

    fn forget(&mut self, peer: Peer) {
        self.silent.retain(|&other| other != peer);
        self.spectators.remove(peer);
    }

    fn answer(
        &mut self,
        peer: Peer,
        greeting: Greeting,
        context: &mut PeerContext,
        peer_match: &mut Option<PeerMatch>,
    ) {
        let holder = peer_match.as_ref().map(|peer_match| peer_match.key);
        let last_word = match greeting {
            Greeting::Join { table: id, .. } | Greeting::Watch(id) if id != context.terms.table => {
                Some(Greeting::OtherGame)
            }
            Greeting::Join { key, seat, name, .. } if holder.is_none_or(|holder| holder == key) => {
                if holder.is_none() {
                    *peer_match = Some(self.seat_guest(key, seat, name, context));
                }
                return let_in(peer, context);
            }
            Greeting::Join { .. } | Greeting::Look(Visit::Play) if holder.is_some() => Some(Greeting::Full),
            Greeting::Watch(_) | Greeting::Look(Visit::Watch) if self.spectators.is_full() => {
                Some(Greeting::SpectatorsFull)
            }
            Greeting::Watch(_) => return self.spectators.add(peer),
            Greeting::Look(_) => Some(Greeting::Terms(Box::new(context.terms.clone()))),
            Greeting::Unable => {
                self.guest_was_unable = true;
                None
            }
            _ => None,
        };
        if let Some(answer) = last_word {
            context.send(peer, Message::Greeting(answer));
        }
        context.orders.push(Order::HangUp(peer));
    }

    fn seat_guest(&self, key: SeatKey, seat: Seat, name: Option<Name>, context: &mut PeerContext) -> PeerMatch {
        context.terms.seat_guest(seat, name);
        context.start(MatchLog::new(context.settings().clone(), Start::Placement));
        context.orders.push(Order::KeepSeat(key));
        PeerMatch::new(
            Role::Host(self.endpoint.place.clone()),
            key,
            &context.terms,
            Commitments::default(),
            context.seed,
        )
    }
}
