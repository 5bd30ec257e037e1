//! What can go wrong in the lobby.

use crate::game::BadName;
use crate::net::{BadInvite, BadRelay, ConnectError, SeatError, SocketError};
use crate::play::files::ImportError;

/// Why a game cannot be hosted, looked for or called.
#[derive(Debug, thiserror::Error)]
pub enum LobbyError {
    #[error("a setting cannot work")]
    Setting,
    #[error(transparent)]
    Name(#[from] BadName),
    #[error(transparent)]
    Relay(#[from] BadRelay),
    #[error(transparent)]
    Invite(#[from] BadInvite),
    #[error(transparent)]
    Socket(#[from] SocketError),
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[error(transparent)]
    Seat(#[from] ImportError),
    #[error("the game cannot be found again: {0}")]
    WayBack(#[from] SeatError),
}
