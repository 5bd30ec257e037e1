//! The four ways into a match over the network: to host, to join, to watch and to come back.

use super::acceptor::Acceptor;
use super::connector::Connector;
use super::context::PeerContext;
use super::peer_match::PeerMatch;
use super::session::{LinkEnd, OnlineSession};
use crate::game::{MatchLog, Name, Seat, Settings, Start, Venue};
use crate::life::{PerPlayer, Player};
use crate::net::{
    Code, Commitments, Endpoint, Invite, Place, Role, Salt, SeatKey, SeatRecord, SocketError, Sockets, TableId, Tally,
    Terms, Transport,
};
use crate::play::runner::{Mode, Recorder, Setup};
use crate::play::session::SessionStart;

/// Who plays at this end.
pub struct Entrant {
    pub seat: Seat,
    pub name: Option<Name>,
}

/// What a host chooses.
pub struct Hosting {
    /// The settings of the match, of which the seats are not used.
    pub settings: Settings,
    pub side: Player,
    pub entrant: Entrant,
    pub coach: bool,
    pub has_time_limits: bool,
    pub code: Code,
}

#[derive(Debug, thiserror::Error)]
#[error("its seat file belongs to another match")]
pub struct ForeignSeat;

/// What this end does in the match.
enum Participation {
    Inviting,
    Seated(Role, SeatKey, Box<Commitments>),
    Watching,
}

/// All that one end starts with.
pub struct NetSetup {
    terms: Terms,
    pub invite: Invite,
    part: Participation,
    log: MatchLog,
    recorder: Recorder,
    /// The seed of the computer's play.
    pub seed: u64,
    /// The secret that hides this end's choices, and gives its share of a fill's seed.
    pub salt: Salt,
    /// Where a host listens, once it does.
    pub(super) endpoint: Option<Endpoint>,
    /// The connections. It is `None` until the setup is connected.
    transport: Option<Transport>,
}

impl NetSetup {
    fn new(terms: Terms, invite: Invite, part: Participation, recorder: Recorder) -> Self {
        let venue = if let Participation::Watching = part {
            Venue::Watched
        } else {
            Venue::Network
        };
        let log = MatchLog::new(terms.settings.clone(), Start::Placement).at(venue);
        Self {
            terms,
            invite,
            part,
            log,
            recorder,
            seed: 0,
            salt: Salt::made_up(),
            endpoint: None,
            transport: None,
        }
    }

    /// Opens a place for a new game.
    pub async fn host(
        hosting: Hosting,
        place: Place,
        recorder: Recorder,
        sockets: &Sockets,
    ) -> Result<Self, SocketError> {
        let mut transport = Transport::new(sockets);
        let endpoint = transport.listen(place, hosting.settings.shape.size).await?;
        Ok(Self {
            transport: Some(transport),
            ..Self::host_at(hosting, endpoint, recorder)
        })
    }

    pub(super) fn host_at(hosting: Hosting, endpoint: Endpoint, recorder: Recorder) -> Self {
        let (mut seats, mut names) = (PerPlayer::both(Seat::Human), PerPlayer::default());
        seats[hosting.side] = hosting.entrant.seat;
        names[hosting.side] = hosting.entrant.name;
        let terms = Terms {
            table: TableId::made_up(),
            number: 0,
            host_side: hosting.side,
            coach: hosting.coach,
            has_time_limits: hosting.has_time_limits,
            tally: Tally::default(),
            settings: Settings {
                seats,
                names,
                ..hosting.settings
            },
        };
        let invite = Invite {
            address: endpoint.address.clone(),
            code: hosting.code,
        };
        Self {
            endpoint: Some(endpoint),
            ..Self::new(terms, invite, Participation::Inviting, recorder)
        }
    }

    /// Waits again for the first guest of a game, under the same invite.
    pub async fn invite_again(
        place: Place,
        invite: Invite,
        terms: Terms,
        recorder: Recorder,
        sockets: &Sockets,
    ) -> Result<Self, SocketError> {
        Self::new(terms, invite, Participation::Inviting, recorder)
            .listen(place, sockets)
            .await
    }

    pub fn join(invite: Invite, terms: Terms, entrant: Entrant, recorder: Recorder) -> Self {
        let terms = terms.with_guest(entrant.seat, entrant.name);
        let part = Participation::Seated(Role::Applicant, SeatKey::made_up(), Box::default());
        Self::new(terms, invite, part, recorder)
    }

    pub fn watch(invite: Invite, terms: Terms, recorder: Recorder) -> Self {
        Self::new(terms, invite, Participation::Watching, recorder)
    }

    pub fn resume(seat: SeatRecord, log: MatchLog, recorder: Recorder) -> Result<Self, ForeignSeat> {
        // The replay of an earlier release has no names.
        if seat.terms.settings
            != (Settings {
                names: seat.terms.settings.names.clone(),
                ..log.settings().clone()
            })
            || *log.start() != Start::Placement
        {
            return Err(ForeignSeat);
        }
        let part = Participation::Seated(seat.role, seat.key, Box::new(seat.commitments));
        Ok(Self {
            log,
            salt: seat.salt,
            ..Self::new(seat.terms, seat.invite, part, recorder)
        })
    }

    #[cfg(any(test, feature = "desktop"))]
    pub fn settings(&self) -> &Settings {
        &self.terms.settings
    }

    /// Gives a guest, a spectator or a returning player their connections. A host that comes back gets its place again.
    pub async fn connect(self, sockets: &Sockets) -> Result<Self, SocketError> {
        sockets.check_reach(self.invite.address.reach())?;
        match &self.part {
            Participation::Seated(Role::Host(place), ..) => {
                let place = place.clone();
                self.listen(place, sockets).await
            }
            _ => Ok(self.with_transport(sockets)),
        }
    }

    async fn listen(mut self, place: Place, sockets: &Sockets) -> Result<Self, SocketError> {
        let transport = self.transport.insert(Transport::new(sockets));
        let endpoint = transport.listen(place, self.terms.settings.shape.size).await?;
        self.invite.address = endpoint.address.clone();
        self.endpoint = Some(endpoint);
        Ok(self)
    }

    /// Gives their connections to a guest or a spectator who has just got through to the host.
    pub fn with_transport(self, sockets: &Sockets) -> Self {
        Self {
            transport: Some(Transport::new(sockets)),
            ..self
        }
    }

    /// Makes the session. From now on, a host answers callers.
    pub fn open(mut self) -> SessionStart {
        let mut transport = self.transport.take();
        if let Some(transport) = &mut transport {
            let key = match self.part {
                Participation::Seated(_, key, _) => Some(key),
                _ => None,
            };
            transport.answer_callers(self.invite.code.clone(), key);
        }
        SessionStart {
            session: Box::new(self.into_session()),
            transport,
            has_window: true,
        }
    }

    pub(super) fn into_session(self) -> OnlineSession {
        let playing = |side| Mode::Network {
            side,
            has_coach: self.terms.coach,
        };
        let mode = match &self.part {
            Participation::Inviting => playing(self.terms.host_side),
            Participation::Seated(role, ..) => playing(role.side(self.terms.host_side)),
            Participation::Watching => Mode::Spectator,
        };
        let end = match (self.endpoint, &self.part) {
            (Some(endpoint), _) => LinkEnd::Host(Box::new(Acceptor::new(endpoint))),
            (None, Participation::Watching) => LinkEnd::Spectator(Connector::default(), Box::default()),
            (None, _) => LinkEnd::Guest(Connector::default()),
        };
        let setup = Setup {
            recorder: Some(self.recorder),
            seed: self.seed,
            ..Setup::of(self.log, mode)
        };
        let context = PeerContext::new(setup, self.terms, self.salt);
        let peer_match = match self.part {
            Participation::Seated(role, key, commitments) => Some(PeerMatch::new(role, key, *commitments, &context)),
            Participation::Inviting | Participation::Watching => None,
        };
        OnlineSession::new(context, self.invite, end, peer_match)
    }
}
