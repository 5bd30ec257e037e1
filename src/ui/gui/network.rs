//! The ways into a match over the network: the lobby, an invite, and a seat that was left.

use super::Gui;
use super::dialog::Dialog;
use crate::net::{ConnectError, WayBack};
use crate::play::PlayError;
use crate::play::online::NetSetup;
use crate::ui::action::NetworkAction;
use crate::ui::network::{Lobby, match_over_network};

impl Gui {
    /// Opens the lobby, once `prepare` has filled in what is known already.
    pub(super) fn open_lobby(&mut self, prepare: impl FnOnce(&mut Lobby)) {
        let (settings, sockets) = (self.settings.usable_settings(), self.services.shell.sockets());
        let mut lobby = Lobby::new(&settings, &self.lobby_flags, &self.preferences.network, sockets);
        prepare(&mut lobby);
        self.set_dialog(Some(Dialog::Network(Box::new(lobby))));
    }

    pub(super) fn apply_to_lobby(&mut self, action: NetworkAction) {
        let Some(Dialog::Network(lobby)) = &mut self.dialog else {
            return self.open_lobby(|_| {});
        };
        if let Some(setup) = lobby.apply(action, &self.services) {
            self.open_linked(setup);
        }
    }

    pub(super) fn follow_lobby(&mut self) {
        if let Some(Dialog::Network(lobby)) = &mut self.dialog
            && let Some(setup) = lobby.update()
        {
            self.open_linked(setup);
        }
    }

    /// Shows an invite that was pasted, or that came as a link. Nobody is contacted until the player says so.
    pub(super) fn follow_invite(&mut self, invite: String) {
        if self.screen.match_view().is_some_and(|view| !view.permissions.replace) {
            return self.notice("leave this match before joining another");
        }
        self.open_lobby(|lobby| lobby.take_invite(invite));
    }

    pub(super) fn open_linked(&mut self, setup: NetSetup) {
        let seed = self.services.random.bits();
        self.enter(match_over_network(setup, seed, self.results.clone()));
    }

    /// Goes back into the game that the player was in before the program started again.
    pub(super) fn go_back(&mut self, way_back: WayBack) {
        self.open_lobby(|_| {});
        if let Some(Dialog::Network(lobby)) = &mut self.dialog {
            lobby.go_back(way_back, &self.services);
        }
    }

    /// Gives what a later start needs to come back to the game that is on show, or is being joined.
    #[cfg(any(test, target_family = "wasm"))]
    pub(in crate::ui) fn way_back(&self) -> Option<WayBack> {
        match &self.dialog {
            Some(Dialog::Network(lobby)) => lobby.way_back(),
            _ => self.way_back_into_match(),
        }
    }

    fn way_back_into_match(&self) -> Option<WayBack> {
        let screen = self.screen.as_match()?;
        screen.activity.way_back(&screen.live.view)
    }

    /// Shows the invite again to a guest who has found the seat taken, so that they can watch. Says whether it has.
    pub(super) fn offer_to_watch(&mut self, error: &PlayError) -> bool {
        let way_back = self.way_back_into_match();
        let (PlayError::Link(ConnectError::Full), Some(WayBack::Joining { invite, .. })) = (error, way_back) else {
            return false;
        };
        self.go_to_settings();
        self.open_lobby(|lobby| {
            lobby.take_invite(invite);
            lobby.problem = Some(error.to_string());
        });
        true
    }
}
