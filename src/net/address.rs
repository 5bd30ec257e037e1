//! Where a host is found, and where it listens.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::secrets::HostKey;
use std::time::Duration;

/// The port on which a host listens unless it is told otherwise.
pub const USUAL_PORT: u16 = 4242;
/// The start of an address on the internet. The version of its format follows.
const INTERNET_MARK: &str = "internet-";
const INTERNET_VERSION: &str = "1";

/// How far a game reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    #[default]
    ThisNetwork,
    Internet,
}

/// The address of a server that passes on packets which it cannot read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relay(String);

impl Relay {
    /// Gives its name and port, for a person to read.
    pub fn name(&self) -> &str {
        let (_, name) = self.0.split_once("://").expect("it has been checked");
        name.trim_end_matches('.')
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a relay is an address such as https://relay.example.org, with no path")]
pub struct BadRelay;

impl FromStr for Relay {
    type Err = BadRelay;

    fn from_str(text: &str) -> Result<Self, BadRelay> {
        let url = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let place = url.strip_prefix("https://").or(url.strip_prefix("http://"));
        let has_host = |place: &str| is_host_and_port(place) || is_host_and_port(&format!("{place}:443"));
        if place.is_some_and(has_host) {
            Ok(Self(url))
        } else {
            Err(BadRelay)
        }
    }
}

impl fmt::Display for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The public key by which a relay knows a host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostId(pub [u8; 32]);

/// Where a guest calls a host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    /// A name or an IP address, and a port.
    Local(String),
    Internet(HostId, Relay),
}

impl Address {
    pub fn reach(&self) -> Reach {
        match self {
            Self::Local(_) => Reach::ThisNetwork,
            Self::Internet(..) => Reach::Internet,
        }
    }

    /// Gives the wait before the next call, after so many in a row have failed. Relays limit how often one may call, so
    /// there it grows.
    pub fn wait_after(&self, failures: u32) -> Duration {
        const SHORTEST: Duration = Duration::from_millis(250);
        match self {
            Self::Local(_) => SHORTEST,
            Self::Internet(..) => SHORTEST * (1 << failures.min(6)),
        }
    }

    /// Gives the address in a form that a person can make sense of.
    pub fn describe(&self) -> String {
        match self {
            Self::Local(text) => text.clone(),
            Self::Internet(_, relay) => format!("the relay {}", relay.name()),
        }
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self::Local(address.to_string())
    }
}

fn is_host_and_port(text: &str) -> bool {
    let is_sign = |byte: u8| byte.is_ascii_alphanumeric() || b".-_".contains(&byte);
    let is_name = |host: &str| (1..=253).contains(&host.len()) && host.bytes().all(is_sign);
    let has_name = text
        .rsplit_once(':')
        .is_some_and(|(host, port)| is_name(host) && port.parse::<u16>().is_ok());
    has_name || text.parse::<SocketAddr>().is_ok()
}

/// Gives the version and the data, if the text is meant as an address on the internet.
pub(super) fn internet_parts(text: &str) -> Option<(&str, &str)> {
    let (mark, rest) = text.split_at_checked(INTERNET_MARK.len())?;
    let (version, data) = rest.split_once('.')?;
    // A computer may have such a name too, but that has a port or more full stops.
    let is_marked = mark.eq_ignore_ascii_case(INTERNET_MARK) && version.parse::<u32>().is_ok();
    (is_marked && !data.contains([':', '.'])).then_some((version, data))
}

fn read_internet(data: &str) -> Option<Address> {
    let bytes = URL_SAFE_NO_PAD.decode(data).ok()?;
    let (content, checksum) = bytes.split_last_chunk()?;
    let (host, relay) = content.split_first_chunk()?;
    let address = Address::Internet(HostId(*host), str::from_utf8(relay).ok()?.parse().ok()?);
    (crc32fast::hash(content).to_le_bytes() == *checksum).then_some(address)
}

/// Why the start of an invite is not an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadAddress {
    #[error("the invite is cut off or changed: paste all of it")]
    Damaged,
    #[error("the invite is from a newer Life for Two: update the game")]
    Newer,
    #[error("an invite starts with an address, such as 192.168.1.20:4242")]
    Unrecognised,
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        match internet_parts(text) {
            Some((INTERNET_VERSION, data)) => read_internet(data).ok_or(BadAddress::Damaged),
            Some(_) => Err(BadAddress::Newer),
            None if is_host_and_port(text) => Ok(Self::Local(text.into())),
            None => Err(BadAddress::Unrecognised),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Local(text) => f.write_str(text),
            Self::Internet(host, relay) => {
                let mut bytes = [&host.0[..], relay.0.as_bytes()].concat();
                bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
                write!(f, "{INTERNET_MARK}{INTERNET_VERSION}.{}", URL_SAFE_NO_PAD.encode(bytes))
            }
        }
    }
}

/// Where a host is to listen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A socket on this network. With no address it is on every network: on the usual port, or else on any free one.
    Local(Option<SocketAddr>),
    /// A key at a relay. With no relay it is at the nearest public one.
    Internet(HostKey, Option<Relay>),
}

impl Place {
    pub fn on_the_internet(relay: Option<Relay>) -> Self {
        Self::Internet(HostKey::made_up(), relay)
    }
}

/// Where a host does listen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    /// The place with nothing left to choose, so that a host who comes back is found by the same invite.
    pub place: Place,
    /// The address that guests are told to call.
    pub address: Address,
    /// The host's addresses on other networks, the likeliest first.
    pub other_addresses: Vec<Address>,
    /// Whether another program has the usual port.
    pub has_spare_port: bool,
}

#[cfg(any(test, feature = "internet", feature = "web"))]
impl Endpoint {
    pub fn only_at(place: Place, address: Address) -> Self {
        Self {
            place,
            address,
            other_addresses: Vec::new(),
            has_spare_port: false,
        }
    }
}
