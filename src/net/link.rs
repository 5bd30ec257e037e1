//! What a match tells its network, and hears from it. A test can stand in for the network at this seam.

use std::time::Duration;

use super::{Address, Code, Endpoint, Greeting, Invite, Malformed, Message, Route, SeatKey, VERSION};

/// One connection. Whoever connects again is a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Peer(pub u64);

/// Which secret opened a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecretKind {
    Code,
    Seat,
}

/// What a caller proves that it knows.
#[derive(Clone, Debug)]
pub enum Secret {
    Code(Code),
    Seat(SeatKey),
}

impl Secret {
    pub fn secret_kind(&self) -> SecretKind {
        match self {
            Self::Code(_) => SecretKind::Code,
            Self::Seat(_) => SecretKind::Seat,
        }
    }
}

/// Why somebody did not get into a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConnectError {
    #[error("nobody is there: no game answers at {}. {}", .0.describe(), advice_on(.0))]
    NobodyThere(Address),
    #[cfg(feature = "desktop")]
    #[error("no computer is known by the name in {0}: check the invite, or ask for one with numbers")]
    UnknownName(Address),
    #[cfg(any(feature = "internet", feature = "web"))]
    #[error("the relay {} cannot be reached: check the connection to the internet", .0.name())]
    NoRelay(super::Relay),
    /// This program has no way to such a game. The text says why, and what has one.
    #[error("{0}")]
    OutOfReach(String),
    #[error("wrong code: check the end of the invite, or ask the host to send it again")]
    WrongCode,
    #[error("the game is full: it has its two players, but you can watch")]
    Full,
    #[error("the game is full: it has all the spectators that it takes")]
    SpectatorsFull,
    #[error("the host has another version of the game, with protocol {0} against {VERSION} here: update the older one")]
    OtherVersion(u8),
    #[error("the host has started another game since: ask for a new invite")]
    OtherGame,
    #[error("the host's game cannot be understood: {0}")]
    Garbled(#[from] Malformed),
    #[error("the host's game cannot be understood: its answer is out of place")]
    OutOfPlace,
}

fn advice_on(address: &Address) -> &'static str {
    match address {
        Address::Local(_) => "Check the invite and the host's firewall. It works only on the host's own network",
        Address::Internet(..) => "The host may have left, so ask for a new invite",
    }
}

impl ConnectError {
    /// Gives the error for a host's answer that is not the one hoped for.
    pub fn for_answer(answer: &Message) -> Self {
        match answer {
            Message::Greeting(Greeting::Full) => Self::Full,
            Message::Greeting(Greeting::SpectatorsFull) => Self::SpectatorsFull,
            Message::Greeting(Greeting::OtherGame) => Self::OtherGame,
            _ => Self::OutOfPlace,
        }
    }

    /// Whether the same call may get through later.
    pub fn may_pass(&self) -> bool {
        match self {
            Self::NobodyThere(_) => true,
            #[cfg(feature = "desktop")]
            Self::UnknownName(_) => true,
            #[cfg(any(feature = "internet", feature = "web"))]
            Self::NoRelay(_) => true,
            _ => false,
        }
    }
}

/// What the network tells a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    Opened(Peer, SecretKind),
    /// The peer has sent a message, or bytes that are none.
    Received(Peer, Result<Message, Malformed>),
    RoundTrip(Peer, Duration),
    /// A connection on the internet has taken another way.
    Routed(Peer, Route),
    Closed(Peer),
    DialFailed(ConnectError),
    /// Somebody has called the host with a wrong code.
    WrongCode,
    /// The host's addresses have changed.
    Moved(Endpoint),
    /// Whether the host's relay can be reached, which has changed.
    #[cfg(any(test, feature = "internet", feature = "web"))]
    Relay {
        is_reachable: bool,
    },
}

/// What a match tells the network to do.
#[derive(Clone, Debug)]
pub enum Order {
    Send(Peer, Message),
    /// Closes a connection. What was sent before still goes out.
    HangUp(Peer),
    /// Calls a host. The answer is `Opened` or `DialFailed`.
    Dial(Address, Secret),
    /// From now on, this key lets its holder back into the seat.
    KeepSeat(SeatKey),
    /// Tells the host of this invite that this device cannot hold its field.
    Decline(Invite),
}
