//! The host's end: what becomes of each caller who knew a secret.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::context::PeerContext;
use super::peer_match::PeerMatch;
use super::spectators::Spectators;
use crate::game::{MatchLog, Seat, Start};
use crate::net::{Commitments, Greeting, LinkEvent, Order, Peer, Role, SeatKey, SecretKind, Visit};

/// Past this many callers who have not said what they want, the oldest is hung up on.
const MOST_SILENT: usize = 16;

pub struct Acceptor {
    listening: SocketAddr,
    silent: VecDeque<Peer>,
    pub spectators: Spectators,
    pub guest_was_unable: bool,
}

fn let_in(peer: Peer, context: &mut PeerContext) {
    if context.inbox.is_barred() {
        return context.orders.push(Order::HangUp(peer));
    }
    context.send(peer, &Greeting::Welcome);
    context.inbox.open(peer, &mut context.orders);
}

impl Acceptor {
    pub fn new(listening: SocketAddr) -> Self {
        Self {
            listening,
            silent: VecDeque::new(),
            spectators: Spectators::default(),
            guest_was_unable: false,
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
            Some(LinkEvent::Text(peer, text)) if self.silent.contains(&peer) => {
                self.forget(peer);
                self.answer(peer, text.parse().ok(), context, peer_match);
            }
            // A spectator has nothing to say but goodbye.
            Some(LinkEvent::Text(peer, _) | LinkEvent::Closed(peer)) => {
                self.forget(peer);
                context.orders.push(Order::HangUp(peer));
            }
            _ => {}
        }
    }

    fn forget(&mut self, peer: Peer) {
        self.silent.retain(|&other| other != peer);
        self.spectators.remove(peer);
    }

    fn answer(
        &mut self,
        peer: Peer,
        greeting: Option<Greeting>,
        context: &mut PeerContext,
        peer_match: &mut Option<PeerMatch>,
    ) {
        let holder = peer_match.as_ref().map(|peer_match| peer_match.key);
        let last_word = match greeting {
            Some(Greeting::Join { table: id, .. } | Greeting::Watch(id)) if id != context.terms.table => {
                Some(Greeting::OtherGame)
            }
            Some(Greeting::Join { key, seat, .. }) if holder.is_none_or(|holder| holder == key) => {
                if holder.is_none() {
                    *peer_match = Some(self.seat_guest(key, seat, context));
                }
                return let_in(peer, context);
            }
            Some(Greeting::Join { .. } | Greeting::Look(Visit::Play)) if holder.is_some() => Some(Greeting::Full),
            Some(Greeting::Watch(_) | Greeting::Look(Visit::Watch)) if self.spectators.is_full() => {
                Some(Greeting::SpectatorsFull)
            }
            Some(Greeting::Watch(_)) => return self.spectators.add(peer),
            Some(Greeting::Look(_)) => Some(Greeting::Terms(Box::new(context.terms.clone()))),
            Some(Greeting::Unable) => {
                self.guest_was_unable = true;
                None
            }
            _ => None,
        };
        if let Some(answer) = last_word {
            context.send(peer, &answer);
        }
        context.orders.push(Order::HangUp(peer));
    }

    fn seat_guest(&self, key: SeatKey, seat: Seat, context: &mut PeerContext) -> PeerMatch {
        context.terms.seat_guest(seat);
        context.start(MatchLog::new(context.settings().clone(), Start::Placement));
        context.orders.push(Order::KeepSeat(key));
        PeerMatch::new(
            Role::Host(self.listening),
            key,
            &context.terms,
            Commitments::default(),
            context.seed,
        )
    }
}
