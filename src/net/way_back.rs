//! What a program must remember to get back into a game over the network. A page keeps it through a reload.

use serde::{Deserialize, Serialize};

use super::{Commitments, Invite, Place, Role, Salt, SeatKey, SeatRecord, Tally, Terms, Visit};
use crate::game::Seat;

/// The way back into a game. It is enough before there is a seat, and leads to the seat's file once there is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WayBack {
    /// The text of a host's seat that has no guest, and so no key or salt that counts.
    Hosting(String),
    /// An invite as it was typed, and what it has been called for, if it has been.
    Joining { invite: String, visit: Option<Visit> },
}

impl WayBack {
    pub fn of_host(place: Place, invite: Invite, terms: &Terms) -> Self {
        let seat = SeatRecord {
            role: Role::Host(place),
            invite,
            key: SeatKey(Salt::BLANK),
            salt: Salt::BLANK,
            terms: Terms {
                number: 0,
                tally: Tally::default(),
                ..terms.clone().with_guest(Seat::Human, None)
            },
            commitments: Commitments::default(),
        };
        Self::Hosting(seat.to_string())
    }

    pub fn of_caller(invite: &Invite, visit: Visit) -> Self {
        Self::Joining {
            invite: invite.to_string(),
            visit: Some(visit),
        }
    }
}

#[test]
fn the_ways_back_of_version_1_are_understood() {
    let sample = include_str!("../../tests/samples/way-back-v1.json");
    let [WayBack::Hosting(seat), joining] = serde_json::from_str::<[WayBack; 2]>(sample).unwrap() else {
        panic!("the first is a host's");
    };
    assert!(seat.parse::<SeatRecord>().is_ok());
    let invite = &Invite::readings("192.168.1.20:4242/k7mqx4tp", None).unwrap()[0];
    assert_eq!(joining, WayBack::of_caller(invite, Visit::Watch));
}
