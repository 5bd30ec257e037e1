//! What a screen shows of the link in a match over the network.

use std::time::Duration;

use crate::game::{Choice, Settings};
use crate::life::{Cell, Generation, PerPlayer, Player};
use crate::net::{Endpoint, Finish, Invite, Proposal, Reach, Remark, Route, Tally, WayBack};
use crate::platform::Moment;

/// How the two ends of a match stand with each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LinkState {
    /// The host has no guest yet.
    Inviting,
    /// A guest came whose device could not hold the field.
    GuestWasUnable,
    /// This end has not been through to the other yet.
    #[default]
    Connecting,
    Together,
    /// The link is down, and is being mended.
    Away,
    /// The other end said goodbye.
    Left,
}

/// The finding that the two fields were not the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub generation: Generation,
    /// Whether this end's record fails when the processor plays it again. It is `None` until that is known.
    pub is_own_fault: Option<bool>,
}

/// A pause that holds both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PauseView {
    pub by: Player,
    /// The moment from which this end may resume.
    pub free_at: Moment,
    /// When the pause ends by itself. It is `None` where the host has lifted the limits.
    pub ends_at: Option<Moment>,
}

/// A player, and the moment at which their time is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadline {
    pub player: Player,
    pub at: Moment,
}

/// What the host passes on to a guest, and where it listens.
#[derive(Clone, Debug)]
pub struct Invitation {
    pub invite: Invite,
    pub endpoint: Endpoint,
}

/// All that the screens show of a match over the network, beyond the match itself.
#[derive(Clone, Debug, Default)]
pub struct LinkView {
    /// This end's colour. It is `None` for a spectator.
    pub side: Option<Player>,
    pub state: LinkState,
    pub reach: Reach,
    /// The number of the match, counted from the first between these two players.
    pub number: u32,
    pub invitation: Option<Invitation>,
    /// Whether this end hosts, and cannot reach its relay.
    pub has_lost_relay: bool,
    pub way_back: Option<WayBack>,
    pub spectators: usize,
    pub round_trip: Option<Duration>,
    /// Which way the link takes, if it is over the internet.
    pub route: Option<Route>,
    /// The number of generations by which a press counts later than at one keyboard.
    pub delay: Generation,
    /// The moment since which the other end has kept the match from going on.
    pub waiting_since: Option<Moment>,
    /// The moment from which this end may stop the match, unconfirmed.
    pub halt_at: Option<Moment>,
    pub is_rival_catching_up: bool,
    pub pause: Option<PauseView>,
    /// This end's remaining pauses. It is `None` where the host has lifted the limits.
    pub pauses_left: Option<u32>,
    /// The time for the placement or the choice that is due.
    pub deadline: Option<Deadline>,
    /// What this end has chosen for the turn that is due.
    pub own_choice: Option<Choice>,
    pub own_proposals: Vec<Proposal>,
    pub rivals_proposals: Vec<Proposal>,
    /// The other settings that the host proposes to this guest.
    pub proposed_settings: Option<Box<Settings>>,
    pub rivals_pointer: Option<Cell>,
    /// What each has last said, and when.
    pub remarks: PerPlayer<Option<(Remark, Moment)>>,
    /// Who offers a count, and until when. If both do, it is the rival.
    pub offer: Option<Deadline>,
    /// Whether Esc would go back to PLAY showing.
    pub can_go_back: bool,
    /// Who has stopped the match for the other's absence.
    pub halted_by: PerPlayer<bool>,
    pub difference: Option<Difference>,
    pub finish: Option<Finish>,
    /// Whether both ends have finished the match, and have told each other how.
    pub is_settled: bool,
    /// The results of the run, with this match once it has finished.
    pub tally: Tally,
}

impl LinkView {
    /// What a host is told for as long as it [`Self::has_lost_relay`].
    pub const LOST_RELAY: &str =
        "the relay cannot be reached, so nobody can call you. The game keeps trying, and the invite stays good";
    /// The wait after which the one who stayed may stop the match.
    pub const PATIENCE: Duration = Duration::from_secs(60);
    /// The time for a placement, or for a choice in turns.
    pub const THINKING_TIME: Duration = Duration::from_secs(60);
    pub const PAUSES: u32 = 3;
    pub const PAUSE_TIME: Duration = Duration::from_secs(30);
    pub const OFFER_TIME: Duration = Duration::from_secs(10);

    pub fn has_rivals_offer(&self) -> bool {
        self.offer.is_some_and(|offer| Some(offer.player) != self.side)
    }

    pub fn waited(&self, now: Moment) -> Duration {
        self.waiting_since.map_or(Duration::ZERO, |since| now.since(since))
    }

    pub fn may_halt(&self, now: Moment) -> bool {
        self.halt_at.is_some_and(|at| now >= at)
    }

    /// Whether the rival has let their time pass.
    pub fn is_rival_overdue(&self, now: Moment) -> bool {
        self.deadline
            .is_some_and(|deadline| Some(deadline.player) != self.side && now >= deadline.at)
    }

    /// Whether a halt has stopped the match, and nothing rules out going on with it.
    pub fn can_be_played_on(&self) -> bool {
        self.difference.is_none() && self.finish.is_some_and(|finish| !finish.is_counted())
    }

    /// Whether the end in this machine's record follows from both players' inputs.
    pub fn is_agreed(&self) -> bool {
        self.finish.is_some_and(Finish::is_counted) && !self.is_own_field_wrong()
    }

    pub fn is_own_field_wrong(&self) -> bool {
        self.difference
            .is_some_and(|difference| difference.is_own_fault == Some(true))
    }
}
