//! Going from the network's dialog into a match, and what the window does differently there.

use std::pin::Pin;

use super::dialog::Dialog;
use crate::engine::EngineKind;
use crate::game::{MatchLog, Seat};
use crate::life::Player;
use crate::net::Visit;
use crate::play::FieldUnavailable;
use crate::play::online::NetSetup;
use crate::ui::Gui;
use crate::ui::live_field::Session;
use crate::ui::network::lobby::{Lobby, NetworkAction, Offer};

/// A match over the network, as it stood when the window left it.
pub struct LinkedResult {
    pub log: Pin<Box<dyn Future<Output = Result<MatchLog, FieldUnavailable>> + Send>>,
    pub side: Option<Player>,
    pub engine: EngineKind,
}

impl Gui {
    pub(in crate::ui) fn open_lobby(&mut self, offer: Option<Offer>) {
        let mut lobby = Lobby::new(&self.form.settings().unwrap_or_else(|| self.offered.clone()));
        lobby.offer = offer;
        self.set_dialog(Some(Dialog::Network(Box::new(lobby))));
    }

    pub(in crate::ui) fn apply_to_lobby(&mut self, action: NetworkAction) {
        let Some(Dialog::Network(lobby)) = &mut self.dialog else { return self.open_lobby(None) };
        let recorder = self.replays.new_recorder();
        let venue = match action {
            NetworkAction::Open => None,
            NetworkAction::Browse => return lobby.browse(&*self.desktop.sockets, &self.desktop.platform),
            NetworkAction::Call(visit) => {
                return lobby.call(visit, self.desktop.sockets.clone(), &self.desktop.platform);
            }
            NetworkAction::Host => {
                lobby.hosting().map(|hosting| NetSetup::host(hosting, self.listen_on, recorder, &*self.desktop.sockets))
            }
            NetworkAction::Accept => lobby.offer.take().map(|Offer { invite, terms, visit }| {
                let setup = match visit {
                    Visit::Play => NetSetup::join(invite, terms, Seat::Human, recorder),
                    Visit::Watch => NetSetup::watch(invite, terms, recorder),
                };
                setup.connect(&*self.desktop.sockets)
            }),
        };
        match venue {
            Some(Ok(venue)) => self.open_linked(venue),
            Some(Err(cause)) => lobby.problem = Some(cause.to_string()),
            None => {}
        }
    }

    pub(in crate::ui) fn open_linked(&mut self, mut venue: NetSetup) {
        let Some(engine) = self.engine_supplier() else { return };
        self.leave_screen();
        venue.seed = self.random.bits();
        self.enter(Session::start_linked(venue, engine, &self.desktop.platform, self.closing.clone()));
    }

    pub(in crate::ui) fn copy_invite(&mut self) {
        if let Some(invite) = self.screen.table().and_then(|table| table.view.link.as_ref()?.invite.as_ref()) {
            self.ctx.copy_text(invite.to_string());
            self.toasts.add("copied the invite");
        }
    }

    /// For `--json`. Call it before the runner is stopped.
    pub(in crate::ui) fn report_linked_match(&self) {
        if let Some((results, table)) = self.results.as_ref().zip(self.screen.table())
            && let Some((link, engine)) = table.view.link.as_ref().zip(table.engine)
        {
            results.send(LinkedResult { log: Box::pin(table.runner.copy_log()), side: link.side, engine }).ok();
        }
    }
}
