//! The flags of `host` and `join`.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use clap::Args;

use crate::engine::EngineChoice;
use crate::game::Seat;
use crate::life::Player;
use crate::net::{Address, Code, Name, Relay};
use crate::shell::flags::{MatchArgs, seats};

#[derive(Debug, Args)]
pub struct HostArgs {
    /// Where to listen; port 0 takes a free one [default: every network, port 4242]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = socket_address)]
    pub listen: Option<SocketAddr>,

    /// Lets a guest in another home join, through iroh's public relays unless --relay names one
    #[arg(long, conflicts_with = "listen")]
    pub internet: bool,

    /// The only server that is contacted; the invite carries it
    #[arg(long, value_name = "URL", requires = "internet")]
    pub relay: Option<Relay>,

    /// Plays in turns of six generations, 30 of them unless --limit says otherwise
    #[arg(long)]
    pub turns: bool,

    /// Lifts the limits on pauses, placements and choices
    #[arg(long)]
    pub no_time_limits: bool,

    /// The host's colour
    #[arg(long, value_name = "red|blue", default_value = "red")]
    pub side: Player,

    /// Gives both players the coach
    #[arg(long)]
    pub coach: bool,

    #[command(flatten)]
    pub rules: MatchArgs,

    #[command(flatten)]
    pub link: LinkArgs,
}

#[derive(Debug, Args)]
pub struct JoinArgs {
    /// The host's invite or link, or an address beside --code
    pub invite: String,

    /// Watches instead of playing
    #[arg(long)]
    pub watch: bool,

    #[command(flatten)]
    pub link: LinkArgs,
}

#[derive(Debug, Args)]
pub struct LinkArgs {
    /// The game's secret, of 8 to 64 characters; a host without one makes one up
    #[arg(long, allow_hyphen_values = true)]
    pub code: Option<Code>,

    /// What the rival sees this player called, in up to 20 characters
    #[arg(long, allow_hyphen_values = true)]
    pub name: Option<Name>,

    /// Who plays this end
    #[arg(long, value_name = "SEAT", default_value = "human", ignore_case = true, value_parser = seats(Seat::all()))]
    pub seat: Seat,

    /// Makes the computer's play and random colonies repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// What computes the steps
    #[arg(long, value_enum, default_value_t)]
    pub engine: EngineChoice,

    /// Records the match here; the same command carries on from it after a crash
    #[arg(long, value_name = "REPLAY")]
    pub record: Option<PathBuf>,

    /// Plays one match and exits; needs a computer seat or --watch
    #[arg(long)]
    pub no_window: bool,

    /// Prints one JSON object at the end
    #[arg(long)]
    pub json: bool,
}

/// Why a flag's value is no address to listen on.
#[derive(Debug, thiserror::Error)]
enum BadSocketAddress {
    #[error("it is an address and a port, such as 0.0.0.0:4242")]
    Form,
    #[error("that name is not known")]
    UnknownName,
}

fn socket_address(text: &str) -> Result<SocketAddr, BadSocketAddress> {
    let Ok(Address::Local(address)) = text.parse() else {
        return Err(BadSocketAddress::Form);
    };
    address
        .to_socket_addrs()
        .into_iter()
        .flatten()
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or(BadSocketAddress::UnknownName)
}
