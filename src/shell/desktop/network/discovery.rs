//! Finding games on the local network, with multicast DNS. An announcement holds a name and a size, never a code.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use mdns_sd::{IfKind, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::life::Size;
use crate::net::{Nearby, NearbyGames, SocketError, random_bytes};
use crate::platform::sync::lock;
use crate::platform::text::excerpt;

const SERVICE: &str = "_life-for-two._tcp.local.";
const MOST_LISTED: usize = 32;

/// The thread that speaks multicast DNS. Dropping it says goodbye, and closes its sockets.
pub struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        if let Ok(stopped) = self.0.shutdown() {
            stopped.recv_timeout(Duration::from_millis(300)).ok();
        }
    }
}

/// Announces a game until the daemon is dropped. It gives `None` on loopback and on failure: the invite still works.
pub fn announce(address: SocketAddr, field: Size) -> Option<Daemon> {
    let daemon = (!address.ip().to_canonical().is_loopback()).then(|| register(address, field))?;
    daemon
        .inspect_err(|error| log::info!("cannot announce the game: {error}"))
        .ok()
}

fn register(address: SocketAddr, field: Size) -> mdns_sd::Result<Daemon> {
    let daemon = Daemon(ServiceDaemon::new()?);
    if address.ip().is_unspecified() {
        daemon.0.disable_interface(vec![IfKind::IPv6, IfKind::LoopbackV4])?;
    } else {
        daemon.0.disable_interface(IfKind::All)?;
        daemon.0.enable_interface(address.ip())?;
    }
    let id = format!("game-{:08x}", u32::from_le_bytes(random_bytes()));
    let notes = [
        ("name", computer_name()),
        ("field", format!("{}x{}", field.width, field.height)),
    ];
    let service = ServiceInfo::new(SERVICE, &id, &format!("{id}.local."), (), address.port(), &notes[..])?;
    daemon.0.register(service.enable_addr_auto())?;
    Ok(daemon)
}

fn computer_name() -> String {
    excerpt(gethostname::gethostname().to_string_lossy().trim_end_matches(".local"))
}

impl Nearby {
    fn of(service: &ResolvedService) -> Option<Self> {
        let addresses = service.get_addresses().iter().map(|scoped| scoped.to_ip_addr());
        let ip: IpAddr = addresses.min_by_key(|&ip| (ip.is_ipv6(), ip))?;
        Some(Self {
            address: SocketAddr::new(ip, service.get_port()),
            name: excerpt(service.get_property_val_str("name").unwrap_or_default()),
            field: service.get_property_val_str("field").and_then(|size| size.parse().ok()),
        })
    }
}

/// A search for games, which goes on until it is dropped.
pub struct Browser {
    _daemon: Daemon,
    found: Arc<Mutex<BTreeMap<String, Nearby>>>,
}

impl Browser {
    pub fn start(on_change: impl Fn() + Send + 'static) -> Result<Self, SocketError> {
        let failed = |error| SocketError::CannotBrowse(Box::new(error));
        let daemon = Daemon(ServiceDaemon::new().map_err(failed)?);
        let events = daemon.0.browse(SERVICE).map_err(failed)?;
        let found = Arc::<Mutex<BTreeMap<_, _>>>::default();
        let list = found.clone();
        std::thread::spawn(move || {
            for event in events {
                match event {
                    ServiceEvent::ServiceResolved(service) if lock(&list).len() < MOST_LISTED => {
                        lock(&list).extend(Nearby::of(&service).map(|game| (service.fullname.clone(), game)));
                    }
                    ServiceEvent::ServiceRemoved(_, name) => drop(lock(&list).remove(&name)),
                    _ => continue,
                }
                on_change();
            }
        });
        Ok(Self { _daemon: daemon, found })
    }
}

impl NearbyGames for Browser {
    /// Gives each address once, since a host that was killed is still announced for a while.
    fn games(&self) -> Vec<Nearby> {
        let mut games: Vec<Nearby> = lock(&self.found).values().cloned().collect();
        games.sort_by_key(|game| game.address);
        games.dedup_by_key(|game| game.address);
        games
    }
}

#[test]
fn a_host_on_loopback_announces_nothing() {
    for address in ["127.0.0.1:4242", "[::1]:4242", "[::ffff:127.0.0.1]:4242"] {
        assert!(announce(address.parse().unwrap(), Size::square(8)).is_none());
    }
}
