//! The connection to the other end: what has arrived and waits for the runner, and what the network is to do.

use std::collections::VecDeque;

use super::round_trips::RoundTrips;
use crate::net::{LinkEvent, Malformed, Message, Order, Peer, Route, Terms};
use crate::play::runner::LinkState;

/// The most bytes that may wait. A peer that sends more is hung up on.
const MOST_WAITING: usize = 32 << 20;
/// The number of fouls after which the other end is not let in again.
const MOST_FOULS: u32 = 5;
const MOST_EARLY_ROUTES: usize = 32;

/// Something that has happened on the link, in the order in which the match must see it.
#[derive(Clone)]
pub enum Arrival {
    Opened(Peer),
    Message(Result<Message, Malformed>),
    Closed,
}

impl Arrival {
    fn weight(&self) -> usize {
        let on_the_heap = match self {
            Self::Message(Ok(Message::Promise { presses, .. })) => size_of_val(&presses[..]),
            Self::Message(Ok(Message::Move(_, text))) => text.0.len(),
            Self::Message(Ok(greeting @ Message::Greeting(_))) => size_of::<Terms>() + greeting.to_bytes().len(),
            _ => 0,
        };
        size_of::<Self>() + on_the_heap
    }
}

/// The link to the rival, or a spectator's to the host. It outlasts each of its connections.
#[derive(Default)]
pub struct PeerLink {
    /// What the network is to do. All that these promise is saved before they are given out.
    orders: Vec<Order>,
    /// The connection whose messages are queued.
    newest: Option<Peer>,
    arrivals: VecDeque<Arrival>,
    weight: usize,
    /// The connection that the match has got to, which may be an older one.
    talking_to: Option<Peer>,
    has_been_open: bool,
    /// Whether the other end has said goodbye.
    has_left: bool,
    fouls: u32,
    round_trips: RoundTrips,
    route: Option<Route>,
    /// The last routes of connections that have not been let in yet, the newest first.
    early_routes: VecDeque<(Peer, Route)>,
}

impl PeerLink {
    pub fn order(&mut self, order: Order) {
        self.orders.push(order);
    }

    pub fn send(&mut self, peer: Peer, message: Message) {
        self.order(Order::Send(peer, message));
    }

    pub fn has_orders(&self) -> bool {
        !self.orders.is_empty()
    }

    pub fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.orders)
    }

    /// Hangs up, and forgets all about the other end.
    pub fn start_afresh(&mut self) {
        self.hang_up();
        *self = Self {
            orders: self.take_orders(),
            ..Self::default()
        };
    }

    pub fn note_goodbye(&mut self) {
        self.has_left = true;
    }

    pub fn round_trips(&self) -> &RoundTrips {
        &self.round_trips
    }

    pub fn route(&self) -> Option<Route> {
        self.route
    }

    pub fn talking_to(&self) -> Option<Peer> {
        self.talking_to
    }

    /// The connection whose messages are being queued, although the match may not have got to it.
    pub fn newest(&self) -> Option<Peer> {
        self.newest
    }

    pub fn has_been_open(&self) -> bool {
        self.has_been_open
    }

    pub fn is_barred(&self) -> bool {
        self.fouls >= MOST_FOULS
    }

    pub fn state(&self) -> LinkState {
        match self.talking_to {
            _ if self.has_left => LinkState::Left,
            Some(_) => LinkState::Together,
            None if self.has_been_open => LinkState::Away,
            None => LinkState::Connecting,
        }
    }

    fn push(&mut self, arrival: Arrival) {
        self.weight += arrival.weight();
        self.arrivals.push_back(arrival);
    }

    /// Takes a new connection. One that still seems alive makes way, since its peer knows better.
    pub fn open(&mut self, peer: Peer) {
        self.hang_up();
        self.newest = Some(peer);
        self.route = self
            .early_routes
            .iter()
            .find(|(early, _)| *early == peer)
            .map(|&(_, route)| route);
        self.push(Arrival::Opened(peer));
    }

    fn hang_up(&mut self) {
        if let Some(peer) = self.newest.take() {
            self.order(Order::HangUp(peer));
            self.push(Arrival::Closed);
        }
    }

    /// Takes an event of its own connection, and gives back any other.
    pub fn take(&mut self, event: LinkEvent) -> Option<LinkEvent> {
        match event {
            LinkEvent::Received(peer, _) if self.newest == Some(peer) && self.weight > MOST_WAITING => self.hang_up(),
            LinkEvent::Received(peer, message) if self.newest == Some(peer) => self.push(Arrival::Message(message)),
            LinkEvent::RoundTrip(peer, time) if self.newest == Some(peer) => self.round_trips.add(time),
            LinkEvent::Routed(peer, route) if self.newest == Some(peer) => self.route = Some(route),
            LinkEvent::Routed(peer, route) => {
                self.early_routes.truncate(MOST_EARLY_ROUTES - 1);
                self.early_routes.push_front((peer, route));
            }
            LinkEvent::Closed(peer) if self.newest == Some(peer) => {
                self.hang_up();
                return Some(event);
            }
            _ => return Some(event),
        }
        None
    }

    /// Gives the oldest arrival, which stays until it is popped.
    pub fn next_arrival(&mut self) -> Option<Arrival> {
        let arrival = self.arrivals.front()?.clone();
        match arrival {
            Arrival::Opened(peer) => {
                self.talking_to = Some(peer);
                self.has_been_open = true;
                self.has_left = false;
            }
            Arrival::Closed => self.talking_to = None,
            Arrival::Message(_) => {}
        }
        Some(arrival)
    }

    pub fn pop_arrival(&mut self) {
        self.weight -= self.arrivals.pop_front().map_or(0, |arrival| arrival.weight());
    }

    /// Drops the rest of what a connection has said, and hangs up on it.
    pub fn cut_for_a_foul(&mut self) {
        self.fouls += 1;
        while let Some(Arrival::Message(_)) = self.arrivals.front() {
            self.pop_arrival();
        }
        if self.newest.take_if(|newest| Some(*newest) == self.talking_to).is_some() {
            self.push(Arrival::Closed);
        }
        self.orders.extend(self.talking_to.take().map(Order::HangUp));
    }
}
