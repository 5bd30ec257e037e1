//! The four ways into a match over the network: to host, to join, to watch and to come back.

use std::net::SocketAddr;

use crate::game::{MatchLog, Score, Seat, Settings, Start};
use crate::life::{PerPlayer, Player};
use crate::net::{Address, Code, Commitments, Invite, Role, SeatKey, SeatRecord, TableId, Terms};
use crate::play::Recorder;

/// What a host chooses.
pub struct Hosting {
    /// Its seats are not used.
    pub settings: Settings,
    pub side: Player,
    pub seat: Seat,
    pub coach: bool,
    pub code: Code,
}

pub(super) enum Participation {
    Inviting(SocketAddr),
    Seated { role: Role, key: SeatKey, commitments: Commitments },
    Watching,
}

/// All that one end starts with.
pub struct NetSetup {
    pub(super) terms: Terms,
    pub invite: Invite,
    pub(super) part: Participation,
    pub(super) log: MatchLog,
    pub(super) recorder: Recorder,
    /// For the computer's play.
    pub seed: u64,
}

impl NetSetup {
    fn new(terms: Terms, invite: Invite, part: Participation, recorder: Recorder) -> Self {
        let log = MatchLog::new(terms.settings.clone(), Start::Placement);
        Self { terms, invite, part, log, recorder, seed: 0 }
    }

    /// It listens at `listening`, and guests are told to call `public`.
    pub fn host(hosting: Hosting, listening: SocketAddr, public: Address, recorder: Recorder) -> Self {
        let Hosting { settings, side, seat, coach, code } = hosting;
        let seats = PerPlayer::from_fn(|player| if player == side { seat } else { Seat::Human });
        let settings = Settings { seats, ..settings };
        let terms =
            Terms { table: TableId::made_up(), number: 0, host_side: side, coach, score: Score::default(), settings };
        Self::new(terms, Invite { address: public, code }, Participation::Inviting(listening), recorder)
    }

    pub fn join(invite: Invite, mut terms: Terms, seat: Seat, recorder: Recorder) -> Self {
        terms.seat_guest(seat);
        let part = Participation::Seated {
            role: Role::Applicant,
            key: SeatKey::made_up(),
            commitments: Commitments::default(),
        };
        Self::new(terms, invite, part, recorder)
    }

    pub fn watch(invite: Invite, terms: Terms, recorder: Recorder) -> Self {
        Self::new(terms, invite, Participation::Watching, recorder)
    }

    pub fn resume(seat: SeatRecord, log: MatchLog, recorder: Recorder) -> Result<Self, String> {
        let SeatRecord { role, invite, key, terms, commitments } = seat;
        if terms.settings != *log.settings() || *log.start() != Start::Placement {
            return Err("its seat file belongs to another match".into());
        }
        Ok(Self { terms, invite, part: Participation::Seated { role, key, commitments }, log, recorder, seed: 0 })
    }

    pub fn settings(&self) -> &Settings {
        &self.terms.settings
    }
}
