//! The host's end: what becomes of each caller who knew a secret.

use std::collections::VecDeque;
use std::time::Duration;

use super::context::PeerContext;
use super::peer_match::PeerMatch;
use super::spectators::Spectators;
use crate::game::{Reason, Seat};
use crate::net::{
    Commitments, Endpoint, Greeting, LinkEvent, Message, Order, Peer, Role, SeatKey, SecretKind, TableId, Tally, Terms,
    Visit,
};
use crate::platform::Moment;
use crate::play::PlayError;
use crate::play::runner::Steering;

/// The most callers who have not said what they want. Past that, the oldest is hung up on.
const MOST_SILENT: usize = 16;
/// The least time between two notices of a wrong code.
const WARNING_INTERVAL: Duration = Duration::from_secs(10);

/// The host's callers and spectators.
pub struct Acceptor {
    pub endpoint: Endpoint,
    /// The callers who have not said what they want yet, the newest first.
    silent: VecDeque<Peer>,
    pub spectators: Spectators,
    pub guest_was_unable: bool,
    pub has_lost_relay: bool,
    next_warning: Moment,
}

fn let_in(peer: Peer, context: &mut PeerContext) {
    if context.link().is_barred() {
        return context.link_mut().order(Order::HangUp(peer));
    }
    context.link_mut().send(peer, Message::Greeting(Greeting::Welcome));
    context.link_mut().open(peer);
}

impl Acceptor {
    pub fn new(endpoint: Endpoint) -> Self {
        Self {
            endpoint,
            silent: VecDeque::new(),
            spectators: Spectators::default(),
            guest_was_unable: false,
            has_lost_relay: false,
            next_warning: Moment::START,
        }
    }

    pub async fn handle_event(
        &mut self,
        event: LinkEvent,
        context: &mut PeerContext,
        peer_match: &mut Option<PeerMatch>,
    ) -> Result<(), PlayError> {
        match context.link_mut().take(event) {
            Some(LinkEvent::Opened(peer, SecretKind::Seat)) => let_in(peer, context),
            Some(LinkEvent::Opened(peer, SecretKind::Code)) => {
                self.silent.push_front(peer);
                if self.silent.len() > MOST_SILENT
                    && let Some(oldest) = self.silent.pop_back()
                {
                    context.link_mut().order(Order::HangUp(oldest));
                }
            }
            Some(LinkEvent::Received(peer, Ok(Message::Greeting(greeting)))) if self.silent.contains(&peer) => {
                self.forget(peer);
                self.answer(peer, greeting, context, peer_match).await?;
            }
            // A caller must start with a greeting, and a spectator has nothing to say but goodbye.
            Some(LinkEvent::Received(peer, _) | LinkEvent::Closed(peer)) => {
                self.forget(peer);
                context.link_mut().order(Order::HangUp(peer));
            }
            Some(LinkEvent::WrongCode) if context.now() >= self.next_warning => {
                self.next_warning = context.now() + WARNING_INTERVAL;
                context.notify("somebody called with a wrong code".into());
            }
            Some(LinkEvent::Moved(endpoint)) => {
                if endpoint.address != self.endpoint.address {
                    context.notify("this computer's address has changed, and with it the invite".into());
                }
                self.endpoint = endpoint;
            }
            #[cfg(any(test, feature = "internet", feature = "web"))]
            Some(LinkEvent::Relay { is_reachable }) => self.has_lost_relay = !is_reachable,
            _ => {}
        }
        Ok(())
    }

    /// Starts a new run of matches for whoever comes next. A match that is under way stays unconfirmed.
    pub async fn free_seat(&mut self, context: &mut PeerContext) -> Result<(), PlayError> {
        let guest = context.terms().host_side.rival();
        context.steer(Steering::Stop(Reason::Abandonment(guest))).await?;
        context.forget_rival();
        context.link_mut().order(Order::KeepSeat(SeatKey::made_up()));
        let terms = Terms {
            table: TableId::made_up(),
            number: 0,
            tally: Tally::default(),
            ..context.terms().clone().with_guest(Seat::Human, None)
        };
        context.start(terms, None).await?;
        self.guest_was_unable = false;
        Ok(())
    }

    fn forget(&mut self, peer: Peer) {
        self.silent.retain(|&other| other != peer);
        self.spectators.remove(peer);
    }

    async fn answer(
        &mut self,
        peer: Peer,
        greeting: Greeting,
        context: &mut PeerContext,
        peer_match: &mut Option<PeerMatch>,
    ) -> Result<(), PlayError> {
        let holder = peer_match.as_ref().map(|peer_match| peer_match.key);
        let last_word = match greeting {
            Greeting::Join { table: id, .. } | Greeting::Watch(id) if id != context.terms().table => {
                Some(Greeting::OtherGame)
            }
            Greeting::Join { key, seat, name, .. } if holder.is_none_or(|holder| holder == key) => {
                if holder.is_none() {
                    context
                        .start(context.terms().clone().with_guest(seat, name), None)
                        .await?;
                    *peer_match = Some(self.seat_guest(key, context));
                }
                let_in(peer, context);
                return Ok(());
            }
            Greeting::Join { .. } | Greeting::Look(Visit::Play) if holder.is_some() => Some(Greeting::Full),
            Greeting::Watch(_) | Greeting::Look(Visit::Watch) if self.spectators.is_full() => {
                Some(Greeting::SpectatorsFull)
            }
            Greeting::Watch(_) => {
                self.spectators.add(peer);
                return Ok(());
            }
            Greeting::Look(_) => Some(Greeting::Terms(Box::new(context.terms().clone()))),
            Greeting::Unable => {
                self.guest_was_unable = true;
                None
            }
            _ => None,
        };
        if let Some(answer) = last_word {
            context.link_mut().send(peer, Message::Greeting(answer));
        }
        context.link_mut().order(Order::HangUp(peer));
        Ok(())
    }

    fn seat_guest(&self, key: SeatKey, context: &mut PeerContext) -> PeerMatch {
        context.link_mut().order(Order::KeepSeat(key));
        let role = Role::Host(self.endpoint.place.clone());
        PeerMatch::new(role, key, Commitments::default(), context)
    }
}
