//! A match over the network on real sockets.

use std::net::SocketAddr;

use super::setup::Participation;
use super::{Hosting, NetSetup, Online};
use crate::net::{self, LinkEvent, Network, Port, Role};
use crate::play::{Moment, PlayError, Recorder, UnsavedMatch, Wake};

/// An entrance, with the port that a host needs.
pub struct Venue {
    pub entrance: NetSetup,
    port: Option<Port>,
}

impl Venue {
    /// With no address, it listens on every network.
    pub fn host(hosting: Hosting, address: Option<SocketAddr>, recorder: Recorder) -> Result<Self, String> {
        let port = Port::open(address)?;
        Ok(Self { entrance: NetSetup::host(hosting, port.address, port.public_address(), recorder), port: Some(port) })
    }

    /// A host that comes back gets its port again.
    pub fn of(entrance: NetSetup) -> Result<Self, String> {
        let port = match entrance.part {
            Participation::Inviting(address) | Participation::Seated { role: Role::Host(address), .. } => {
                Some(Port::open(Some(address))?)
            }
            Participation::Seated { .. } | Participation::Watching => None,
        };
        Ok(Self { entrance, port })
    }
}

pub struct Wired {
    pub online: Online,
    network: Network,
}

impl Wired {
    /// What `report` is given, from any thread, is for [`Online::handle_event`].
    pub fn open(Venue { entrance, port }: Venue, report: impl Fn(LinkEvent) + Send + Sync + 'static) -> Self {
        let mut network = Network::new(report);
        if let Some(port) = port {
            let key = if let Participation::Seated { key, .. } = entrance.part { Some(key) } else { None };
            network.listen(port, entrance.invite.code.clone(), key, entrance.settings().shape.size);
        }
        Self { online: Online::new(entrance), network }
    }

    pub fn tick(&mut self, now: Moment) -> Result<Wake, PlayError> {
        let wake = self.online.tick(now);
        self.pass_on_orders();
        wake
    }

    fn pass_on_orders(&mut self) {
        for order in self.online.take_orders() {
            self.network.execute(order);
        }
    }

    /// For a match that cannot go on. A guest who has not even got to the host tells it why.
    pub fn note_failure(&self) {
        if self.online.is_unannounced_guest() {
            net::excuse(&self.online.invite);
        }
    }

    /// The last messages go out when it is dropped.
    pub fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        let unsaved = self.online.close(now);
        self.pass_on_orders();
        unsaved
    }
}
