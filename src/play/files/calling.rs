//! Calling the host of an invite. A player who already has the seat there gets it back.

use super::import::{Content, ImportError, Imported};
use super::record_file::ReplayStore;
use crate::net::{Code, ConnectError, Invite, SeatRecord, Sockets, Terms, Visit};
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
            Err(ConnectError::Full) => {
                let Ok(Some(mut setup)) = own_seat(&invite.code, false, replays, sockets).await else {
                    return Err(ConnectError::Full);
                };
                setup.invite = invite;
                return Ok(CallOutcome::OwnSeat(setup));
            }
            Err(error) => return Err(error),
        }
    }
    Err(ConnectError::WrongCode)
}

/// Takes the host's or the guest's seat in the game that has this code, if the player has it.
pub async fn own_seat(
    code: &Code,
    is_host: bool,
    replays: &ReplayStore,
    sockets: &Sockets,
) -> Result<Option<Box<NetSetup>>, ImportError> {
    let is_wanted = |seat: &SeatRecord| seat.role.is_host() == is_host && seat.invite.code == *code;
    let library = replays.library.as_ref();
    let Some(path) = library.and_then(|library| library.find_seat(&replays.platform, is_wanted)) else {
        return Ok(None);
    };
    let resumed = Imported::to_resume(&path, replays, sockets, &Cancel::default()).await?;
    Ok(match resumed.content {
        Content::Online(setup) => Some(setup),
        _ => None,
    })
}
