//! A guest's or a spectator's end: calling the host, and calling again whenever the link drops.

use super::context::PeerContext;
use super::peer_match::PeerMatch;
use crate::net::{ConnectError, Greeting, Invite, LinkEvent, Malformed, Message, Order, Peer, Role, Secret};
use crate::platform::Moment;
use crate::play::runner::LinkState;

/// How far the present call to the host has got.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Call {
    #[default]
    First,
    /// The last call ended at this moment.
    Ended(Moment),
    Ringing,
    /// The connection is through, but has not been let in yet.
    Knocking(Peer),
    Admitted(Peer),
}

/// The caller of the host.
#[derive(Default)]
pub struct Connector {
    pub call: Call,
    /// Whether the host has refused this end for good.
    pub was_refused: bool,
    /// The calls in a row that have not got through.
    failures: u32,
}

/// In each of these methods, `player` is `None` for a spectator.
impl Connector {
    pub fn call(&mut self, context: &mut PeerContext, player: Option<&PeerMatch>, invite: &Invite) {
        let is_all_over = context.link().state() == LinkState::Left && context.has_ended();
        // The first call waits until the device has shown that it can hold the field.
        let is_proven = context.runner().is_at_rest() || context.log().has_begun();
        let is_due = match self.call {
            _ if is_all_over || context.link().is_barred() => false,
            Call::First => is_proven,
            Call::Ended(time) => context.is_time(time + invite.address.wait_after(self.failures)),
            Call::Ringing | Call::Knocking(_) | Call::Admitted(_) => false,
        };
        if !is_due {
            return;
        }
        let secret = match player {
            Some(peer_match) if peer_match.role == Role::Guest => Secret::Seat(peer_match.key),
            _ => Secret::Code(invite.code.clone()),
        };
        context.link_mut().order(Order::Dial(invite.address.clone(), secret));
        self.call = Call::Ringing;
    }

    pub fn handle_event(
        &mut self,
        event: LinkEvent,
        context: &mut PeerContext,
        player: Option<&mut PeerMatch>,
    ) -> Result<(), ConnectError> {
        let again = Call::Ended(context.now());
        match context.link_mut().take(event) {
            Some(LinkEvent::Opened(peer, _)) => self.knock(peer, context, player.as_deref()),
            Some(LinkEvent::Received(peer, answer)) if self.call == Call::Knocking(peer) => {
                self.take_answer(peer, answer, context, player)
                    .inspect_err(|_| self.was_refused = true)?;
            }
            Some(LinkEvent::Closed(peer)) if [Call::Knocking(peer), Call::Admitted(peer)].contains(&self.call) => {
                self.call = again
            }
            Some(LinkEvent::DialFailed(error)) => {
                (self.call, self.failures) = (again, self.failures + 1);
                let has_seat = matches!(player, Some(peer_match) if peer_match.role == Role::Guest);
                match error {
                    _ if error.may_pass() => {}
                    // Whoever is there now, one who stayed may wait for the host, or halt the match.
                    _ if has_seat && context.link().has_been_open() => {}
                    ConnectError::WrongCode if has_seat => return Err(ConnectError::OtherGame),
                    _ => return Err(error),
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn knock(&mut self, peer: Peer, context: &mut PeerContext, player: Option<&PeerMatch>) {
        self.call = Call::Knocking(peer);
        let greeting = match player {
            // Knowing the seat's key says it all.
            Some(peer_match) if peer_match.role == Role::Guest => return,
            Some(peer_match) => Greeting::Join {
                table: context.terms().table,
                key: peer_match.key,
                seat: context.settings().seats[peer_match.side],
                name: context.settings().names[peer_match.side].clone(),
            },
            None => Greeting::Watch(context.terms().table),
        };
        context.link_mut().send(peer, Message::Greeting(greeting));
    }

    fn take_answer(
        &mut self,
        peer: Peer,
        answer: Result<Message, Malformed>,
        context: &mut PeerContext,
        player: Option<&mut PeerMatch>,
    ) -> Result<(), ConnectError> {
        match (&answer, player) {
            (Ok(Message::Greeting(Greeting::Welcome)), Some(peer_match)) => {
                peer_match.role = Role::Guest;
                context.link_mut().open(peer);
            }
            (Ok(Message::Greeting(Greeting::Terms(_))), None) => {
                context.link_mut().open(peer);
                context.link_mut().take(LinkEvent::Received(peer, answer));
            }
            // A host that has given a seat cannot talk its holder out of the match.
            (_, Some(peer_match)) if peer_match.role == Role::Guest => context.link_mut().order(Order::HangUp(peer)),
            _ => return Err(ConnectError::for_answer(&answer?)),
        }
        (self.call, self.failures) = (Call::Admitted(peer), 0);
        Ok(())
    }
}
