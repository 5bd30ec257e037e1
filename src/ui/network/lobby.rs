//! Getting into a match over the network: what its dialog remembers, and what is asked of it.

use std::net::SocketAddr;

use super::error::LobbyError;
use super::reaching::{follow, keep_calling};
use crate::game::{BadName, MatchClock, Name, Seat, Settings};
use crate::life::Player;
use crate::net::{BadInvite, Code, Invite, NearbyGames, Place, Reach, Relay, Sockets, Visit, WayBack};
use crate::platform::Job;
use crate::play::files::{CallOutcome, GameOffer};
use crate::play::online::{Entrant, Hosting, NetSetup};
use crate::ui::action::NetworkAction;
use crate::ui::form::Form;
use crate::ui::options::NetworkPreferences;
use crate::ui::services::Services;

/// A page of the lobby.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LobbyPage {
    Host,
    Join,
    /// The page for a game that the player was in before the program started again.
    Return,
}

/// What the command line or a page's address puts in the place of the preferences.
#[derive(Default)]
pub struct LobbyFlags {
    pub name: Option<String>,
    pub relay: Option<String>,
    /// Where a game on this network listens. `None` is every network.
    pub listen_on: Option<SocketAddr>,
}

/// The state of the "Play over the network" dialog.
pub struct Lobby {
    pub page: LobbyPage,
    pub name: String,
    pub form: Form,
    pub side: Player,
    pub coach: bool,
    pub has_time_limits: bool,
    pub reach: Reach,
    pub relay: String,
    listen_on: Option<SocketAddr>,
    /// A whole invite, or just an address.
    pub invite: String,
    pub code: String,
    /// The search for games nearby, once the player has asked for one.
    pub browser: Option<Box<dyn NearbyGames>>,
    /// The call to a host, or the opening of a place to host at.
    work: Option<Job<Result<CallOutcome, LobbyError>>>,
    /// The game that is being called or gone back to.
    destination: Option<WayBack>,
    pub offer: Option<GameOffer>,
    pub problem: Option<String>,
    pub sockets: Sockets,
}

/// Parses a text that may be left empty.
fn read_optional<T: std::str::FromStr>(text: &str) -> Result<Option<T>, T::Err> {
    (!text.trim().is_empty()).then(|| text.parse()).transpose()
}

impl Lobby {
    pub fn new(settings: &Settings, flags: &LobbyFlags, kept: &NetworkPreferences, sockets: Sockets) -> Self {
        let has_own_network = sockets.check_reach(Reach::ThisNetwork).is_ok();
        let mut lobby = Self {
            page: LobbyPage::Host,
            name: flags.name.as_ref().unwrap_or(&kept.name).clone(),
            form: Form::new(settings),
            side: Player::Red,
            coach: false,
            has_time_limits: true,
            reach: if has_own_network {
                Reach::ThisNetwork
            } else {
                Reach::Internet
            },
            relay: flags.relay.as_ref().unwrap_or(&kept.relay).clone(),
            listen_on: flags.listen_on,
            invite: String::new(),
            code: String::new(),
            browser: None,
            work: None,
            destination: None,
            offer: None,
            problem: None,
            sockets,
        };
        lobby.give_clock();
        lobby
    }

    /// Gives the form a clock if it has none, since Esc ends no match over the network.
    pub fn give_clock(&mut self) {
        if self.form.clock() == Some(MatchClock::Off) && !self.form.is_in_turns() {
            self.form.set_clock(MatchClock::OVER_THE_NETWORK);
        }
    }

    pub fn turn_to(&mut self, page: LobbyPage) {
        self.page = page;
        self.problem = None;
        self.work = None;
        self.destination = None;
    }

    pub fn take_invite(&mut self, invite: String) {
        self.turn_to(LobbyPage::Join);
        self.invite = invite;
        let reach = |readings: Vec<Invite>| {
            readings
                .iter()
                .try_for_each(|invite| self.sockets.check_reach(invite.address.reach()))
        };
        let check = || Ok::<_, LobbyError>(reach(self.readings()?)?);
        self.problem = check().err().map(|error| error.to_string());
    }

    /// Carries out an action, and gives the match to go into if that leads to one at once.
    pub fn apply(&mut self, action: NetworkAction, services: &Services) -> Option<NetSetup> {
        let started = match action {
            NetworkAction::Open => Ok(()),
            NetworkAction::Browse => self.browse(),
            NetworkAction::Call(visit) => self.call(visit, services),
            NetworkAction::Host => self.host(services),
            NetworkAction::Return => {
                self.go_back(self.destination.clone()?, services);
                return None;
            }
            NetworkAction::Accept(visit) => return self.accept(visit, services),
        };
        self.problem = started.err().map(|error| error.to_string());
        None
    }

    pub fn entrant(&self) -> Result<Entrant, BadName> {
        Ok(Entrant {
            seat: Seat::Human,
            name: read_optional::<Name>(&self.name)?,
        })
    }

    pub fn place(&self) -> Result<Place, LobbyError> {
        self.sockets.check_reach(self.reach)?;
        Ok(match self.reach {
            Reach::ThisNetwork => Place::Local(self.listen_on),
            Reach::Internet => Place::on_the_internet(read_optional::<Relay>(&self.relay)?),
        })
    }

    fn host(&mut self, services: &Services) -> Result<(), LobbyError> {
        let hosting = Hosting {
            settings: self.form.settings().ok_or(LobbyError::Setting)?,
            side: self.side,
            entrant: self.entrant()?,
            coach: self.coach,
            has_time_limits: self.has_time_limits,
            code: Code::made_up(),
        };
        let (place, recorder, sockets) = (self.place()?, services.replays.new_recorder(), self.sockets.clone());
        self.work = Some(Job::start(&services.platform, async move |_| {
            let setup = NetSetup::host(hosting, place, recorder, &sockets).await;
            Ok(CallOutcome::OwnSeat(Box::new(setup?)))
        }));
        Ok(())
    }

    fn accept(&mut self, visit: Visit, services: &Services) -> Option<NetSetup> {
        let (entrant, recorder) = (self.entrant().ok()?, services.replays.new_recorder());
        let GameOffer { invite, terms, .. } = self.offer.take()?;
        let setup = match visit {
            Visit::Play => NetSetup::join(invite, terms, entrant, recorder),
            Visit::Watch => NetSetup::watch(invite, terms, recorder),
        };
        Some(setup.with_transport(&self.sockets))
    }

    pub fn needs_code(&self) -> bool {
        !self.invite.trim().is_empty() && !self.invite.contains('/')
    }

    pub fn is_working(&self) -> bool {
        self.work.is_some()
    }

    fn browse(&mut self) -> Result<(), LobbyError> {
        self.browser = Some(self.sockets.browse()?);
        Ok(())
    }

    /// Gives the typed invite, with the code if that was typed apart.
    fn whole_invite(&self) -> String {
        if self.needs_code() && !self.code.trim().is_empty() {
            return format!("{}/{}", self.invite, self.code);
        }
        self.invite.clone()
    }

    pub fn readings(&self) -> Result<Vec<Invite>, BadInvite> {
        Invite::readings(&self.whole_invite(), None)
    }

    fn call(&mut self, visit: Visit, services: &Services) -> Result<(), LobbyError> {
        let (readings, replays, sockets) = (self.readings()?, services.replays.clone(), self.sockets.clone());
        self.destination = Some(WayBack::Joining {
            invite: self.whole_invite(),
            visit: Some(visit),
        });
        self.work =
            Some(services.start_job(async move |_, cancel| {
                Ok(keep_calling(&readings, visit, &replays, &sockets, cancel).await?)
            }));
        Ok(())
    }

    /// Goes on from where an earlier start of the program was. Whoever had not called the host yet still has to.
    pub fn go_back(&mut self, way_back: WayBack, services: &Services) {
        if let WayBack::Joining { invite, visit: None } = way_back {
            return self.take_invite(invite);
        }
        self.turn_to(LobbyPage::Return);
        self.destination = Some(way_back.clone());
        let (replays, sockets) = (services.replays.clone(), self.sockets.clone());
        self.work = Some(services.start_job(async move |_, cancel| follow(way_back, &replays, &sockets, cancel).await));
    }

    /// Gives what would bring this page of the lobby back.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn way_back(&self) -> Option<WayBack> {
        let is_under_way = self.is_working() || self.offer.is_some() || self.page == LobbyPage::Return;
        let typed = (self.page == LobbyPage::Join).then(|| WayBack::Joining {
            invite: self.whole_invite(),
            visit: None,
        });
        self.destination.clone().filter(|_| is_under_way).or(typed)
    }

    /// Gives the match to go into, once there is one.
    pub fn update(&mut self) -> Option<NetSetup> {
        match Job::take_finished(&mut self.work)? {
            Ok(Ok(CallOutcome::OwnSeat(setup))) => return Some(*setup),
            Ok(Ok(CallOutcome::Offer(offer))) => self.offer = Some(*offer),
            Ok(Err(cause)) => self.problem = Some(cause.to_string()),
            Err(fault) => self.problem = Some(fault.to_string()),
        }
        None
    }
}
