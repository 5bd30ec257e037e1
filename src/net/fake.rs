//! A network for tests, on which there is room for one host. Every message arrives at once, and no socket is opened.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use async_channel::{Receiver, Sender};

use super::{
    Address, Code, ConnectError, Endpoint, Greeting, HostId, Invite, LinkEvent, Message, NearbyGames, Order, Peer,
    Place, Reach, SeatKey, Secret, SocketError, Sockets, Terms, Transport, Visit,
};
use crate::life::Size;
use crate::platform::sync::lock;
use crate::platform::{LocalFuture, Platform};

struct Host {
    events: Sender<LinkEvent>,
    code: Code,
    seat: Option<SeatKey>,
}

#[derive(Default)]
struct Wires {
    host: Option<Host>,
    /// The two ends of each open connection.
    ends: HashMap<Peer, [Sender<LinkEvent>; 2]>,
    opened: u64,
}

impl Wires {
    fn dial(&mut self, caller: &Sender<LinkEvent>, address: &Address, secret: &Secret) -> Result<Peer, ConnectError> {
        let host = self
            .host
            .as_ref()
            .ok_or_else(|| ConnectError::NobodyThere(address.clone()))?;
        match secret {
            Secret::Code(code) if *code == host.code => {}
            Secret::Seat(key) if Some(*key) == host.seat => {}
            _ => {
                host.events.try_send(LinkEvent::WrongCode).ok();
                return Err(ConnectError::WrongCode);
            }
        }
        self.opened += 1;
        let (peer, ends) = (Peer(self.opened), [caller.clone(), host.events.clone()]);
        for end in &ends {
            end.try_send(LinkEvent::Opened(peer, secret.secret_kind())).ok();
        }
        self.ends.insert(peer, ends);
        Ok(peer)
    }

    fn send(&self, from: &Sender<LinkEvent>, peer: Peer, message: &Message) {
        for end in self
            .ends
            .get(&peer)
            .into_iter()
            .flatten()
            .filter(|end| !end.same_channel(from))
        {
            end.try_send(LinkEvent::Received(peer, Message::from_bytes(&message.to_bytes())))
                .ok();
        }
    }

    fn hang_up(&mut self, peer: Peer) {
        for end in self.ends.remove(&peer).into_iter().flatten() {
            end.try_send(LinkEvent::Closed(peer)).ok();
        }
    }
}

#[derive(Clone, Default)]
pub struct FakeSockets(Arc<Mutex<Wires>>);

impl Sockets for FakeSockets {
    fn check_reach(&self, _: Reach) -> Result<(), ConnectError> {
        Ok(())
    }

    fn transport(&self) -> Box<dyn Transport> {
        let (sender, events) = async_channel::unbounded();
        Box::new(FakeTransport {
            wires: self.0.clone(),
            sender,
            events,
        })
    }

    fn ask_for_terms<'a>(&'a self, invite: &'a Invite, visit: Visit) -> LocalFuture<'a, Result<Terms, ConnectError>> {
        let wires = self.0.clone();
        Box::pin(async move {
            let (sender, events) = async_channel::unbounded();
            let peer = lock(&wires).dial(&sender, &invite.address, &Secret::Code(invite.code.clone()))?;
            lock(&wires).send(&sender, peer, &Message::Greeting(Greeting::Look(visit)));
            loop {
                if let Ok(LinkEvent::Received(_, answer)) = events.recv().await {
                    return answer?.into_terms();
                }
            }
        })
    }

    fn browse(&self, _: &Platform) -> Result<Box<dyn NearbyGames>, SocketError> {
        Err(SocketError::CannotBrowse("this network has no discovery".into()))
    }
}

struct FakeTransport {
    wires: Arc<Mutex<Wires>>,
    sender: Sender<LinkEvent>,
    events: Receiver<LinkEvent>,
}

impl Transport for FakeTransport {
    fn listen(&mut self, place: Place, _: Size) -> LocalFuture<'_, Result<Endpoint, SocketError>> {
        let address = match &place {
            Place::Local(_) => "127.0.0.1:1".parse().unwrap(),
            Place::Internet(..) => Address::Internet(HostId([7; 32]), "https://relay.example".parse().unwrap()),
        };
        Box::pin(async { Ok(Endpoint::only_at(place, address)) })
    }

    /// Only a host is the first to call this.
    fn answer_callers(&mut self, code: Code, seat: Option<SeatKey>) {
        lock(&self.wires).host.get_or_insert(Host {
            events: self.sender.clone(),
            code,
            seat,
        });
    }

    fn execute(&mut self, order: Order) {
        let mut wires = lock(&self.wires);
        match order {
            Order::Send(peer, message) => wires.send(&self.sender, peer, &message),
            Order::HangUp(peer) => wires.hang_up(peer),
            Order::Dial(address, secret) => {
                if let Err(error) = wires.dial(&self.sender, &address, &secret) {
                    self.sender.try_send(LinkEvent::DialFailed(error)).ok();
                }
            }
            Order::KeepSeat(key) => wires.host.as_mut().expect("only a host keeps a seat").seat = Some(key),
            Order::Decline(_) => unreachable!("the tests' device holds every field"),
        }
    }

    fn events(&self) -> Receiver<LinkEvent> {
        self.events.clone()
    }

    fn close(self: Box<Self>) -> LocalFuture<'static, ()> {
        Box::pin(async {})
    }
}

impl Drop for FakeTransport {
    fn drop(&mut self) {
        let mut wires = lock(&self.wires);
        let is_own = |end: &Sender<LinkEvent>| end.same_channel(&self.sender);
        wires.host.take_if(|host| is_own(&host.events));
        let peers: Vec<Peer> = wires
            .ends
            .iter()
            .filter(|(_, ends)| ends.iter().any(is_own))
            .map(|(&peer, _)| peer)
            .collect();
        for peer in peers {
            wires.hang_up(peer);
        }
    }
}
