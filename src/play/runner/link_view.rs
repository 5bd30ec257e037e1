//! What a screen shows of the link in a match over the network.

use std::time::Duration;

use crate::game::Score;
use crate::life::{Cell, Generation, Player};
use crate::net::{Invite, Proposal};
use crate::platform::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkState {
    /// The host has no guest yet.
    Inviting,
    /// One came, whose device could not hold the field.
    GuestWasUnable,
    /// This end has not been through to the other yet.
    Connecting,
    Together,
    /// The link is down, and is being mended.
    Away,
    /// The other end said goodbye.
    Left,
    /// The two fields were not the same at this generation, so the match has stopped.
    Differs(Generation),
}

#[derive(Clone, Debug)]
pub struct LinkView {
    /// It is `None` for a spectator.
    pub side: Option<Player>,
    pub state: LinkState,
    /// The number of the match, counted from the first between these two players.
    pub number: u32,
    /// The invite, which only the host has.
    pub invite: Option<Invite>,
    pub spectators: usize,
    pub round_trip: Option<Duration>,
    /// A press counts this many generations later than at one keyboard.
    pub delay: Generation,
    /// The moment since which the other end has kept the match from going on.
    pub waiting_since: Option<Moment>,
    /// Who asked, and from when on this end may resume.
    pub pause: Option<(Player, Moment)>,
    pub own_proposals: Vec<Proposal>,
    pub rivals_proposals: Vec<Proposal>,
    pub rivals_pointer: Option<Cell>,
    /// Who offers a count. If both do, it is the rival.
    pub offer: Option<Player>,
    /// Esc would go back to PLAY showing.
    pub can_go_back: bool,
    /// Both ends have finished the match, and found the same field.
    pub is_settled: bool,
    /// With this match, once it is over.
    pub score: Score,
}

impl LinkView {
    /// After this long, the one who stayed may claim the win.
    pub const PATIENCE: Duration = Duration::from_secs(60);

    pub fn has_rivals_offer(&self) -> bool {
        self.offer.is_some() && self.offer != self.side
    }

    pub fn waited(&self, now: Moment) -> Duration {
        self.waiting_since.map_or(Duration::ZERO, |since| now.since(since))
    }
}
