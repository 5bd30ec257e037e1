//! The lobby's work that waits for the network: calling a host, and going back to a game.

use std::time::Duration;

use super::error::LobbyError;
use crate::net::{Address, ConnectError, Invite, Role, SeatError, SeatRecord, Sockets, Visit, WayBack};
use crate::platform::Cancel;
use crate::play::files::{CallOutcome, ReplayStore, call_host, own_seat};
use crate::play::online::NetSetup;

/// A host on the internet who does not answer is called for this long.
const LONGEST_CALLING: Duration = Duration::from_secs(300);

/// Calls a host less and less often, since a phone puts the host's page to sleep while they are sending the link.
pub async fn keep_calling(
    readings: &[Invite],
    visit: Visit,
    replays: &ReplayStore,
    sockets: &Sockets,
    cancel: &Cancel,
) -> Result<CallOutcome, ConnectError> {
    let platform = &replays.platform;
    let (mut failures, gives_up_at) = (0, platform.now() + LONGEST_CALLING);
    loop {
        match call_host(readings, visit, replays, sockets).await {
            Err(ConnectError::NobodyThere(address @ Address::Internet(..))) if platform.now() < gives_up_at => {
                failures += 1;
                platform.sleep(address.wait_after(failures)).await;
                cancel.check().map_err(|_| ConnectError::NobodyThere(address))?;
            }
            outcome => return outcome,
        }
    }
}

/// Takes the player's seat again. With none, a host invites again, a guest is asked again, and a spectator watches on.
pub async fn follow(
    way_back: WayBack,
    replays: &ReplayStore,
    sockets: &Sockets,
    cancel: &Cancel,
) -> Result<CallOutcome, LobbyError> {
    let (invite, visit) = match way_back {
        WayBack::Hosting(seat) => return Ok(CallOutcome::OwnSeat(host_again(seat.parse()?, replays, sockets).await?)),
        WayBack::Joining { invite, visit } => (invite, visit.unwrap_or(Visit::Play)),
    };
    let readings = Invite::readings(&invite, None)?;
    for invite in readings.iter().filter(|_| visit == Visit::Play) {
        if let Some(setup) = own_seat(&invite.code, false, replays, sockets).await? {
            return Ok(CallOutcome::OwnSeat(setup));
        }
    }
    Ok(match keep_calling(&readings, visit, replays, sockets, cancel).await? {
        CallOutcome::Offer(offer) if visit == Visit::Watch => {
            let setup = NetSetup::watch(offer.invite, offer.terms, replays.new_recorder());
            CallOutcome::OwnSeat(Box::new(setup.with_transport(sockets)))
        }
        outcome => outcome,
    })
}

async fn host_again(seat: SeatRecord, replays: &ReplayStore, sockets: &Sockets) -> Result<Box<NetSetup>, LobbyError> {
    if let Some(setup) = own_seat(&seat.invite.code, true, replays, sockets).await? {
        return Ok(setup);
    }
    let Role::Host(place) = seat.role else {
        return Err(SeatError::UnknownRole.into());
    };
    let setup = NetSetup::invite_again(place, seat.invite, seat.terms, replays.new_recorder(), sockets).await?;
    Ok(Box::new(setup))
}
