//! The network between the machines, which delays, cuts and kills as it is told.

use std::time::Duration;

use super::{HOST, PLAYERS, World};
use crate::net::{ConnectError, LinkEvent, Message, Order, Peer, Secret, SecretKind};
use crate::platform::Moment;

/// The time that a message takes, give or take a fifth.
const LATENCY: Duration = Duration::from_millis(50);

/// An event on its way to a machine.
pub(super) struct Flight {
    pub arrival: Moment,
    pub to: usize,
    pub event: LinkEvent,
}

#[derive(Clone, Copy, Debug)]
pub enum Mishap {
    Cut,
    Kill(usize),
    KillBoth,
}

impl World {
    pub(super) fn fly(&mut self, to: usize, event: LinkEvent, extra: Duration) {
        let time = LATENCY.mul_f64(0.8 + 0.004 * f64::from(self.random.below(101))) + extra;
        let peer = connection_of(&event);
        let ahead = self
            .flights
            .iter()
            .filter(|flight| flight.to == to && connection_of(&flight.event) == peer);
        let arrival = ahead.map(|flight| flight.arrival).fold(self.now + time, Moment::max);
        self.flights.push(Flight { arrival, to, event });
    }

    /// What is on its way is lost, and each end notices in its own time.
    pub(super) fn cut_where(&mut self, is_cut: impl Fn(usize) -> bool) {
        let mut cut: Vec<_> = self.callers.extract_if(|_, caller| is_cut(*caller)).collect();
        cut.sort_by_key(|(peer, _)| peer.0);
        for (peer, caller) in cut {
            self.flights
                .retain(|flight| !matches!(flight.event, LinkEvent::Received(on, _) if on == peer));
            for end in [HOST, caller] {
                let lateness = Duration::from_millis(self.random.below(1500).into());
                self.fly(end, LinkEvent::Closed(peer), lateness);
            }
        }
    }

    pub fn cut(&mut self) {
        self.cut_where(|_| true);
    }

    fn dial(&mut self, caller: usize, secret: &Secret) {
        let handshake = 5 * LATENCY;
        let refusal = match secret {
            _ if self.is_down || !self.is_on(HOST) => Some(ConnectError::NobodyThere(self.invite.address.clone())),
            Secret::Seat(key) if Some(*key) != self.seat_key => Some(ConnectError::WrongCode),
            _ => None,
        };
        if let Some(error) = refusal {
            return self.fly(caller, LinkEvent::DialFailed(error), handshake);
        }
        self.calls += 1;
        let peer = Peer(self.calls);
        self.callers.insert(peer, caller);
        for (end, secret_kind) in [(HOST, secret.secret_kind()), (caller, SecretKind::Code)] {
            self.fly(end, LinkEvent::Opened(peer, secret_kind), handshake);
        }
    }

    pub(super) fn execute(&mut self, from: usize, order: Order) {
        match order {
            Order::Send(peer, message) => {
                let Some(&caller) = self.callers.get(&peer) else { return };
                let to = if from == HOST { caller } else { HOST };
                let tampered = match &mut self.tampering {
                    Some((liar, tamper)) if *liar == from && PLAYERS.contains(&to) => tamper(message),
                    _ => Some(message),
                };
                let Some(message) = tampered else { return };
                let bytes = message.to_bytes();
                self.heard.push((from, message));
                self.sent = (self.sent.0 + 1, self.sent.1 + bytes.len());
                self.fly(
                    to,
                    LinkEvent::Received(peer, Message::from_bytes(&bytes)),
                    Duration::ZERO,
                );
                let round_trip = LATENCY.mul_f64(1.6 + 0.008 * f64::from(self.random.below(101)));
                self.fly(to, LinkEvent::RoundTrip(peer, round_trip), Duration::ZERO);
                self.have_mishap();
            }
            Order::HangUp(peer) => {
                for end in self.callers.remove(&peer).into_iter().flat_map(|caller| [HOST, caller]) {
                    self.fly(end, LinkEvent::Closed(peer), Duration::ZERO);
                }
            }
            Order::Dial(_, secret) => self.dial(from, &secret),
            Order::Decline(_) => panic!("every machine here can hold the field"),
            Order::KeepSeat(key) => self.seat_key = Some(key),
        }
    }

    fn have_mishap(&mut self) {
        match self.mishap.take_if(|(number, _)| *number == self.sent.0) {
            Some((_, Mishap::Cut)) => self.cut(),
            Some((_, Mishap::Kill(end))) => self.kill(end),
            Some((_, Mishap::KillBoth)) => PLAYERS.into_iter().for_each(|end| self.kill(end)),
            None => {}
        }
    }
}

fn connection_of(event: &LinkEvent) -> Option<Peer> {
    match *event {
        LinkEvent::Opened(peer, _)
        | LinkEvent::Received(peer, _)
        | LinkEvent::RoundTrip(peer, _)
        | LinkEvent::Routed(peer, _)
        | LinkEvent::Closed(peer) => Some(peer),
        LinkEvent::DialFailed(_) | LinkEvent::Relay { .. } | LinkEvent::WrongCode | LinkEvent::Moved(_) => None,
    }
}
