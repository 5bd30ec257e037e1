//! Getting into a match over the network: what its dialog remembers, and what is asked of it.

use std::sync::Arc;

use crate::game::{MatchClock, Seat, Settings};
use crate::life::Player;
use crate::net::{Code, ConnectError, Invite, NearbyGames, Sockets, Terms, Visit};
use crate::platform::{Job, Platform};
use crate::play::online::{Hosting, NetSetup};
use crate::ui::action::NetworkAction;
use crate::ui::form::Form;
use crate::ui::services::Services;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Host,
    Join,
}

/// A game that a host has described.
pub struct Offer {
    pub invite: Invite,
    pub terms: Terms,
    pub visit: Visit,
}

pub struct Lobby {
    pub page: Page,
    pub form: Form,
    pub side: Player,
    pub coach: bool,
    /// A whole invite, or just an address.
    pub invite: String,
    pub code: String,
    /// It is `None` until the player asks to look.
    pub browser: Option<Box<dyn NearbyGames>>,
    calling: Option<Job<Result<Offer, ConnectError>>>,
    pub offer: Option<Offer>,
    pub problem: Option<String>,
}

impl Lobby {
    pub fn new(settings: &Settings) -> Self {
        let mut form = Form::new(&settings.clone().with_turns(false));
        if form.clock() == Some(MatchClock::Off) {
            form.set_clock(MatchClock::OVER_THE_NETWORK);
        }
        Self {
            page: Page::Host,
            form,
            side: Player::Red,
            coach: false,
            invite: String::new(),
            code: String::new(),
            browser: None,
            calling: None,
            offer: None,
            problem: None,
        }
    }

    /// Carries out an action, and gives the match to go into if that leads to one.
    /// A host listens on `address`, or on every network if that is `None`.
    pub fn apply(
        &mut self,
        action: NetworkAction,
        address: Option<std::net::SocketAddr>,
        services: &Services,
    ) -> Option<NetSetup> {
        let (recorder, sockets) = (services.replays.new_recorder(), services.shell.sockets()?);
        let setup = match action {
            NetworkAction::Open => return None,
            NetworkAction::Browse => {
                self.browse(&*sockets, &services.platform);
                return None;
            }
            NetworkAction::Call(visit) => {
                self.call(visit, sockets, &services.platform);
                return None;
            }
            NetworkAction::Host => NetSetup::host(self.hosting()?, address, recorder, &*sockets),
            NetworkAction::Accept => {
                let Offer { invite, terms, visit } = self.offer.take()?;
                let setup = match visit {
                    Visit::Play => NetSetup::join(invite, terms, Seat::Human, recorder),
                    Visit::Watch => NetSetup::watch(invite, terms, recorder),
                };
                setup.connect(&*sockets)
            }
        };
        setup.inspect_err(|error| self.problem = Some(error.to_string())).ok()
    }

    fn hosting(&self) -> Option<Hosting> {
        let settings = self.form.settings()?;
        Some(Hosting {
            settings,
            side: self.side,
            seat: Seat::Human,
            coach: self.coach,
            code: Code::made_up(),
        })
    }

    pub fn needs_code(&self) -> bool {
        !self.invite.trim().is_empty() && !self.invite.contains('/')
    }

    pub fn is_calling(&self) -> bool {
        self.calling.is_some()
    }

    fn browse(&mut self, sockets: &dyn Sockets, platform: &Platform) {
        match sockets.browse(platform) {
            Ok(browser) => self.browser = Some(browser),
            Err(cause) => self.problem = Some(cause.to_string()),
        }
    }

    fn call(&mut self, visit: Visit, sockets: Arc<dyn Sockets>, platform: &Platform) {
        let code = self.needs_code().then(|| self.code.trim().parse()).transpose();
        let invite = code.and_then(|code| Invite::read(self.invite.trim(), code));
        self.problem = invite.as_ref().err().cloned();
        self.calling = invite.ok().map(|invite| {
            Job::start(platform, async move |_| {
                Ok(Offer {
                    terms: sockets.ask_for_terms(&invite, visit).await?,
                    invite,
                    visit,
                })
            })
        });
    }

    pub fn update(&mut self) {
        match Job::take_finished(&mut self.calling) {
            Some(Ok(Ok(offer))) => self.offer = Some(offer),
            Some(Err(fault)) => self.problem = Some(fault.to_string()),
            Some(Ok(Err(error))) => self.problem = Some(error.to_string()),
            None => {}
        }
    }
}
