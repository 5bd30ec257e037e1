//! The ways into a match over the network: the lobby, an invite, and a seat that was left.

use super::Gui;
use super::dialog::Dialog;
use crate::play::online::NetSetup;
use crate::ui::action::{FileAction, FilePurpose, NetworkAction};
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

    pub(super) fn take_seat_again_if_listed(&mut self) {
        if self.files.recent.is_listing() || !std::mem::take(&mut self.wants_seat_again) {
            return;
        }
        let mut entries = self.files.recent.entries.iter();
        if let Some(latest) = entries.find(|entry| entry.has_seat && entry.can_be_resumed()) {
            self.apply(FileAction::Chosen(FilePurpose::Resume, latest.path.clone()));
        }
    }
}
