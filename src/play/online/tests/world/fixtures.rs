//! Short ways to write the settings and the messages that the tests need.

use std::time::Duration;

use crate::game::{Preset, Press, Seat, Settings, Slot, Speed};
use crate::life::{Generation, PerPlayer, Player};
use crate::net::{Message, MoveText, Standstill};
use crate::play::online::{Entrant, Hosting};

pub fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

pub fn classic(rate: u32, limit: u64) -> Settings {
    Settings {
        speed: Some(Speed::PerSecond(rate)),
        limit: Some(limit),
        ..Preset::Classic.settings()
    }
}

/// No colour can die out, so a test decides how it ends.
pub fn endless(rate: u32) -> Settings {
    Settings {
        is_open_ended: false,
        starting_cells: 400,
        ..classic(rate, 1_000_000)
    }
}

/// Gives the message for a move, as a replay spells that.
pub fn a_move(index: usize, text: &str) -> Message {
    Message::Move(index, MoveText(text.into()))
}

/// Gives a promise. Each press is a generation, a colour and a slot's index.
pub fn promise(until: Generation, presses: &[(Generation, Player, usize)]) -> Message {
    let press = |&(generation, player, index): &(_, _, usize)| Press {
        generation,
        player,
        slot: Slot::ALL[index],
    };
    let presses = presses.iter().map(press).collect();
    Message::Promise {
        until,
        presses,
        drops: Vec::new(),
    }
}

/// Gives a standstill. In an odd round, it says that both have halted the match.
pub fn standstill(round: u32, differs_at: Option<Generation>) -> Message {
    Message::Standstill(Standstill {
        round,
        halted_by: PerPlayer::both(round % 2 == 1),
        differs_at,
    })
}

/// Gives what Ada chooses as the host.
pub fn hosting(settings: Settings, seat: Seat) -> Hosting {
    Hosting {
        settings,
        side: Player::Red,
        entrant: Entrant {
            seat,
            name: "Ada".parse().ok(),
        },
        coach: false,
        has_time_limits: true,
        code: "sesame-opens".parse().unwrap(),
    }
}
