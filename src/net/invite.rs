//! What lets somebody into a game: where it is, its code, and the key to a seat.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use crate::text::is_invisible;

pub(super) fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    bytes
}

/// A host's name or IP address, and its port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(String);

impl Address {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self(address.to_string())
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_name = |host: &str| {
            (1..=253).contains(&host.len())
                && host
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte))
        };
        let has_name = text
            .rsplit_once(':')
            .is_some_and(|(host, port)| is_name(host) && port.parse::<u16>().is_ok());
        if has_name || text.parse::<SocketAddr>().is_ok() {
            return Ok(Self(text.into()));
        }
        Err("an invite starts with an address and a port, such as 192.168.1.20:4242".into())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The secret that the host shares with guests and spectators.
#[derive(Clone, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// Makes a code of about 39 bits, in signs that are not mistaken for one another.
    pub fn made_up() -> Self {
        const SIGNS: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
        let sign = |_| SIGNS[(u64::from_le_bytes(random_bytes()) % SIGNS.len() as u64) as usize];
        Self((0..8).map(sign).map(char::from).collect())
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if (8..=64).contains(&text.chars().count()) {
            Ok(Self(text.into()))
        } else {
            Err("a code has 8 to 64 characters".into())
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |c: char| {
            if c.is_control() || is_invisible(c) {
                c.escape_unicode().to_string()
            } else {
                c.into()
            }
        };
        f.write_str(&self.0.chars().map(spell).collect::<String>())
    }
}

/// Keeps the code out of logs.
impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Code")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub address: Address,
    pub code: Code,
}

impl Invite {
    /// `ADDRESS:PORT/CODE`, or `ADDRESS:PORT` with the code given apart, which then wins.
    pub fn read(text: &str, code: Option<Code>) -> Result<Self, String> {
        let (address, written) = text
            .split_once('/')
            .map_or((text, None), |(address, code)| (address, Some(code)));
        let address = address.trim().parse()?;
        let code = match (code, written) {
            (Some(code), _) => code,
            (None, Some(written)) => written.parse()?,
            (None, None) => return Err("the code is missing: an invite is ADDRESS:PORT/CODE".into()),
        };
        Ok(Self { address, code })
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.code)
    }
}

/// The secret of the two players alone. After a break, it is how each knows the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SeatKey(u128);

impl SeatKey {
    pub fn made_up() -> Self {
        Self(u128::from_le_bytes(random_bytes()))
    }
}

impl FromStr for SeatKey {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u128::from_str_radix(text, 16).map(Self)
    }
}

impl fmt::Display for SeatKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl fmt::Debug for SeatKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SeatKey")
    }
}
