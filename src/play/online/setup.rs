//! The four ways into a match over the network: to host, to join, to watch and to come back.

use std::net::SocketAddr;

use super::acceptor::Acceptor;
use super::connector::Connector;
use super::context::PeerContext;
use super::peer_match::PeerMatch;
use super::peer_session::{End, PeerSession};
use super::spectator_session::SpectatorSession;
use crate::game::{MatchLog, Score, Seat, Settings, Start};
use crate::life::{PerPlayer, Player};
use crate::net::{
    Code, Commitments, Endpoint, Invite, Role, SeatKey, SeatRecord, SocketError, Sockets, TableId, Terms, Transport,
};
use crate::play::runner::{Mode, Recorder, Setup};
use crate::play::session::{Session, SessionStart};

/// What a host chooses.
pub struct Hosting {
    /// Its seats are not used.
    pub settings: Settings,
    pub side: Player,
    pub seat: Seat,
    pub coach: bool,
    pub code: Code,
}

#[derive(Debug, thiserror::Error)]
#[error("its seat file belongs to another match")]
pub struct ForeignSeat;

/// A session that is made, and still has its own type.
pub(super) enum NetSession {
    Peer(Box<PeerSession>),
    Spectator(Box<SpectatorSession>),
}

enum Participation {
    Inviting(SocketAddr),
    Seated {
        role: Role,
        key: SeatKey,
        commitments: Commitments,
    },
    Watching,
}

/// All that one end starts with.
pub struct NetSetup {
    pub(super) terms: Terms,
    pub invite: Invite,
    part: Participation,
    log: MatchLog,
    recorder: Recorder,
    /// The seed of the computer's play.
    pub seed: u64,
    /// It is `None` until the setup is connected. The tests carry the messages themselves.
    transport: Option<Box<dyn Transport>>,
}

impl NetSetup {
    fn new(terms: Terms, invite: Invite, part: Participation, recorder: Recorder) -> Self {
        let log = MatchLog::new(terms.settings.clone(), Start::Placement);
        Self {
            terms,
            invite,
            part,
            log,
            recorder,
            seed: 0,
            transport: None,
        }
    }

    /// Takes a port for a new game. With no address, it listens on every network.
    pub fn host(
        hosting: Hosting,
        address: Option<SocketAddr>,
        recorder: Recorder,
        sockets: &dyn Sockets,
    ) -> Result<Self, SocketError> {
        let mut transport = sockets.transport();
        let endpoint = transport.bind(address)?;
        Ok(Self {
            transport: Some(transport),
            ..Self::host_at(hosting, endpoint, recorder)
        })
    }

    pub(super) fn host_at(
        hosting: Hosting,
        Endpoint {
            local: listening,
            public,
        }: Endpoint,
        recorder: Recorder,
    ) -> Self {
        let Hosting {
            settings,
            side,
            seat,
            coach,
            code,
        } = hosting;
        let seats = PerPlayer::from_fn(|player| if player == side { seat } else { Seat::Human });
        let settings = Settings { seats, ..settings };
        let terms = Terms {
            table: TableId::made_up(),
            number: 0,
            host_side: side,
            coach,
            score: Score::default(),
            settings,
        };
        Self::new(
            terms,
            Invite { address: public, code },
            Participation::Inviting(listening),
            recorder,
        )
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

    pub fn resume(seat: SeatRecord, log: MatchLog, recorder: Recorder) -> Result<Self, ForeignSeat> {
        let SeatRecord {
            role,
            invite,
            key,
            terms,
            commitments,
        } = seat;
        if terms.settings != *log.settings() || *log.start() != Start::Placement {
            return Err(ForeignSeat);
        }
        Ok(Self {
            terms,
            invite,
            part: Participation::Seated { role, key, commitments },
            log,
            recorder,
            seed: 0,
            transport: None,
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.terms.settings
    }

    /// Gives a guest, a spectator or a returning player their connections. A host that comes back gets its port again.
    pub fn connect(mut self, sockets: &dyn Sockets) -> Result<Self, SocketError> {
        let transport = self.transport.insert(sockets.transport());
        if let Participation::Seated {
            role: Role::Host(address),
            ..
        } = self.part
        {
            transport.bind(Some(address))?;
        }
        Ok(self)
    }

    /// Makes the session. From now on, a host answers its port.
    pub fn open(mut self) -> SessionStart {
        let mut transport = self.transport.take();
        if let Some(transport) = &mut transport {
            let key = if let Participation::Seated { key, .. } = self.part {
                Some(key)
            } else {
                None
            };
            transport.answer_callers(self.invite.code.clone(), key, self.settings().shape.size);
        }
        let session: Box<dyn Session> = match self.into_session() {
            NetSession::Peer(session) => session,
            NetSession::Spectator(session) => session,
        };
        SessionStart {
            session,
            transport,
            has_window: true,
        }
    }

    pub(super) fn into_session(self) -> NetSession {
        let Self {
            terms,
            invite,
            part,
            log,
            recorder,
            seed,
            ..
        } = self;
        let context = |mode| {
            PeerContext::new(
                Setup {
                    recorder: Some(recorder),
                    seed,
                    ..Setup::of(log, mode)
                },
                terms.clone(),
            )
        };
        let (role, peer_match) = match part {
            Participation::Watching => {
                return NetSession::Spectator(Box::new(SpectatorSession::new(context(Mode::Spectator), invite)));
            }
            Participation::Inviting(address) => (Role::Host(address), None),
            Participation::Seated { role, key, commitments } => {
                (role, Some(PeerMatch::new(role, key, &terms, commitments, seed)))
            }
        };
        let end = match role {
            Role::Host(address) => End::Host(Acceptor::new(address)),
            Role::Applicant | Role::Guest => End::Guest(Connector::default()),
        };
        let mode = Mode::Network {
            side: role.side(terms.host_side),
            has_coach: terms.coach,
        };
        NetSession::Peer(Box::new(PeerSession::new(context(mode), invite, end, peer_match)))
    }
}
