//! A guest's or a spectator's end: calling the host, and calling again whenever the link drops.

use std::time::Duration;

use super::Activity;
use super::table::Table;
use crate::net::{ConnectError, Greeting, Invite, LinkEvent, Order, Peer, Role, Secret};
use crate::play::Moment;

const CALL_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Call {
    Due(Moment),
    Ringing,
    /// Through, but not let in yet.
    Knocking(Peer),
    Admitted(Peer),
}

pub struct Dialler {
    call: Call,
    pub has_called: bool,
    /// For good.
    pub was_refused: bool,
}

impl Default for Dialler {
    fn default() -> Self {
        Self { call: Call::Due(Moment::START), has_called: false, was_refused: false }
    }
}

impl Dialler {
    pub fn call(&mut self, table: &mut Table, activity: &Activity, invite: &Invite) {
        let Call::Due(time) = self.call else { return };
        let is_all_over = table.line.has_left && table.has_ended();
        // The first call waits until the device has shown that it can hold the field.
        let is_proven = self.has_called || table.runner.is_at_rest() || table.log().has_begun();
        if is_all_over || !is_proven || table.line.is_barred() || !table.is_time(time) {
            return;
        }
        let secret = match activity {
            Activity::Playing(duel) if duel.role == Role::Guest => Secret::Seat(duel.key),
            _ => Secret::Code(invite.code.clone()),
        };
        table.orders.push(Order::Dial(invite.address.clone(), secret));
        self.call = Call::Ringing;
        self.has_called = true;
    }

    pub fn hear(&mut self, event: LinkEvent, table: &mut Table, activity: &mut Activity) -> Result<(), ConnectError> {
        let again = Call::Due(table.now + CALL_INTERVAL);
        match table.line.take(event, &mut table.orders) {
            Some(LinkEvent::Opened(peer, _)) => self.knock(peer, table, activity),
            Some(LinkEvent::Text(peer, text)) if self.call == Call::Knocking(peer) => {
                self.take_answer(peer, text, table, activity).inspect_err(|_| self.was_refused = true)?;
            }
            Some(LinkEvent::Closed(peer)) if [Call::Knocking(peer), Call::Admitted(peer)].contains(&self.call) => {
                self.call = again
            }
            Some(LinkEvent::DialFailed(error)) => {
                self.call = again;
                let has_seat = matches!(activity, Activity::Playing(duel) if duel.role == Role::Guest);
                match error {
                    ConnectError::NobodyThere(_) => {}
                    // Whoever is there now, one who stayed may wait for the host, or claim the win.
                    _ if has_seat && table.line.has_been_open() => {}
                    ConnectError::WrongCode if has_seat => return Err(ConnectError::OtherGame),
                    _ => return Err(error),
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn knock(&mut self, peer: Peer, table: &mut Table, activity: &Activity) {
        self.call = Call::Knocking(peer);
        let greeting = match activity {
            // The seat's door says it all.
            Activity::Playing(duel) if duel.role == Role::Guest => return,
            Activity::Playing(duel) => {
                Greeting::Join { table: table.terms.table, key: duel.key, seat: table.settings().seats[duel.side] }
            }
            Activity::Inviting | Activity::Watching(_) => Greeting::Watch(table.terms.table),
        };
        table.send(peer, &greeting);
    }

    fn take_answer(
        &mut self,
        peer: Peer,
        text: String,
        table: &mut Table,
        activity: &mut Activity,
    ) -> Result<(), ConnectError> {
        match (text.parse::<Greeting>(), activity) {
            (Ok(Greeting::Welcome), Activity::Playing(duel)) => {
                duel.role = Role::Guest;
                table.line.open(peer, &mut table.orders);
            }
            (Ok(Greeting::Terms(_)), Activity::Watching(_)) => {
                table.line.open(peer, &mut table.orders);
                table.line.take(LinkEvent::Text(peer, text), &mut table.orders);
            }
            // A host that has given a seat cannot talk its holder out of the match.
            (_, Activity::Playing(duel)) if duel.role == Role::Guest => table.orders.push(Order::HangUp(peer)),
            (answer, _) => return Err(answer.map_or_else(ConnectError::Garbled, Greeting::into_refusal)),
        }
        self.call = Call::Admitted(peer);
        Ok(())
    }
}
