//! A network for tests, on which there is room for one host. All bytes arrive at once, and no socket is opened.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_channel::{Receiver, Sender};

use super::wire::{CarrierEnd, WireEvent};
use super::*;
use crate::life::Size;
use crate::platform::sync::lock;
use crate::platform::{LocalFuture, Platform};

/// A carrier whose clones are all on one network.
#[derive(Clone)]
pub struct FakeNetwork {
    host: Arc<Mutex<Option<Sender<ListenerEvent>>>>,
    platform: Platform,
}

impl FakeNetwork {
    pub fn new(platform: Platform) -> Self {
        let host = Arc::default();
        Self { host, platform }
    }

    pub fn sockets(&self) -> Sockets {
        Sockets::new(self.clone(), self.platform.clone())
    }

    /// Takes the host's place, and gives the calls that come there.
    pub fn take_calls(&self) -> Receiver<ListenerEvent> {
        let (sender, calls) = async_channel::unbounded();
        *lock(&self.host) = Some(sender);
        calls
    }

    /// Tells the host whether its relay can be reached.
    pub fn report_relay(&self, is_reachable: bool) {
        let host = lock(&self.host).clone().expect("somebody hosts");
        host.try_send(ListenerEvent::Relay { is_reachable }).ok();
    }

    /// Gives a wire to the host, if there is one.
    pub fn call(&self) -> Option<Wire> {
        let [(own, own_end), (hosts, hosts_end)] = [(); 2].map(|()| Wire::with_carrier_end());
        let call = ListenerEvent::Caller(hosts, Origin::Hidden);
        lock(&self.host).as_ref()?.try_send(call).ok()?;
        let CarrierEnd { arrived, leaving } = own_end;
        for (from, to) in [(leaving, hosts_end.arrived), (hosts_end.leaving, arrived)] {
            self.platform.spawn(async move || {
                while let Ok(bytes) = from.recv().await
                    && to.send(WireEvent::Bytes(bytes)).await.is_ok()
                {}
            });
        }
        Some(own)
    }
}

impl Carrier for FakeNetwork {
    fn check_reach(&self, _: Reach) -> Result<(), ConnectError> {
        Ok(())
    }

    fn listen(&self, place: Place, _: Size) -> LocalFuture<'_, Result<Listener, SocketError>> {
        let address = match &place {
            Place::Local(_) => "127.0.0.1:1".parse().unwrap(),
            Place::Internet(..) => Address::Internet(HostId([7; 32]), "https://relay.example".parse().unwrap()),
        };
        Box::pin(std::future::ready(Ok(Listener {
            endpoint: Endpoint::only_at(place, address),
            events: Box::pin(self.take_calls()),
            guard: Box::new(()),
        })))
    }

    fn dial<'a>(&'a self, address: &'a Address, _: Duration) -> LocalFuture<'a, Result<Wire, ConnectError>> {
        Box::pin(async { self.call().ok_or_else(|| ConnectError::NobodyThere(address.clone())) })
    }

    fn browse(&self, _: &Platform) -> Result<Box<dyn NearbyGames>, SocketError> {
        Err(SocketError::CannotBrowse("this network has no discovery".into()))
    }
}
