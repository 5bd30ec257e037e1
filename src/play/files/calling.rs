//! Calling the host of an invite. A player who already has the seat there gets it back.

use super::import::{Content, Imported};
use super::record_file::ReplayStore;
use crate::net::{ConnectError, Invite, SeatRecord, Sockets, Terms, Visit};
use crate::platform::Cancel;
use crate::play::online::NetSetup;

/// A game that a host has described.
pub struct GameOffer {
    pub invite: Invite,
    pub terms: Terms,
    pub visit: Visit,
}

pub enum CallOutcome {
    Offer(Box<GameOffer>),
    OwnSeat(Box<NetSetup>),
}

/// `readings` is what the invite may mean. The next is tried when the host refuses a code.
pub async fn call_host(
    readings: &[Invite],
    visit: Visit,
    replays: &ReplayStore,
    sockets: &Sockets,
) -> Result<CallOutcome, ConnectError> {
    for invite in readings.iter().cloned() {
        match sockets.ask_for_terms(&invite, visit).await {
            Ok(terms) => return Ok(CallOutcome::Offer(Box::new(GameOffer { invite, terms, visit }))),
            Err(ConnectError::WrongCode) => {}
            Err(ConnectError::Full) => return own_seat(invite, replays, sockets).await.ok_or(ConnectError::Full),
            Err(error) => return Err(error),
        }
    }
    Err(ConnectError::WrongCode)
}

async fn own_seat(invite: Invite, replays: &ReplayStore, sockets: &Sockets) -> Option<CallOutcome> {
    let is_wanted = |seat: &SeatRecord| !seat.role.is_host() && seat.invite.code == invite.code;
    let path = replays.library.as_ref()?.find_seat(&replays.platform, is_wanted)?;
    let resumed = Imported::to_resume(&path, replays, sockets, &Cancel::default()).await;
    let Content::Online(mut setup) = resumed.ok()?.content else {
        return None;
    };
    setup.invite = invite;
    Some(CallOutcome::OwnSeat(setup))
}
