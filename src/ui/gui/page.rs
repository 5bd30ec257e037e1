//! What only a page asks of the screens: following the link in its address, and what it must know to keep them safe.

use serde::Serialize;

use super::Gui;
use super::dialog::Dialog;
use crate::net::{Invite, WayBack};
use crate::play::View;
use crate::ui::files::PatternSource;
use crate::ui::network::LobbyPage;

/// How far a link has been followed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// A match with a rival elsewhere is in its way.
    Waiting,
    Opening,
    OnShow,
}

/// A link that stays in the page's address, so that a reload follows it again.
pub struct FollowedLink {
    fragment: String,
    stage: Stage,
    /// The visit to a screen in which it came to its stage.
    visit: u32,
}

/// What the page has to do for as long as it holds. `web/site/messages.d.ts` has it as part of `Appearance`.
#[derive(Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageStatus {
    /// The fragment that belongs in the address.
    link: String,
    /// Whether the first screen has been left, so that Back should lead there.
    is_away: bool,
    /// Whether a match is running, in which a slip onto Tab must not give the keys to a button.
    is_running: bool,
    /// Whether the player may be watching, thinking or waiting for a rival.
    keeps_awake: bool,
    /// What a reload needs to come back to a game over the network.
    way_back: Option<WayBack>,
    /// Whether the player has a seat in such a game.
    holds_seat: bool,
    /// Whether the first screen is on show, and the browser keeps something of the player's.
    has_things_to_lose: bool,
}

impl Gui {
    pub fn follow_link(&mut self, fragment: String) {
        if self.is_tied_to_rival() {
            self.notice("the link opens when you leave this match");
        }
        self.followed_link = Some(FollowedLink {
            fragment,
            stage: Stage::Waiting,
            visit: self.visit,
        });
        self.tend_link();
    }

    fn is_tied_to_rival(&self) -> bool {
        let is_returning = matches!(&self.dialog, Some(Dialog::Network(lobby)) if lobby.page == LobbyPage::Return);
        is_returning || self.screen.match_view().is_some_and(|view| !view.permissions.replace)
    }

    /// Opens a link that waits, and forgets one that has failed or been left.
    pub(super) fn tend_link(&mut self) {
        let Some(mut link) = self.followed_link.take() else {
            return;
        };
        // Once its host has been called, an invite gives way to the way back.
        let is_under_way = self.files.imports.progress().is_some()
            || self.learning.is_making_puzzle()
            || matches!(self.way_back(), Some(WayBack::Joining { visit: None, .. }));
        match link.stage {
            Stage::Waiting if self.is_tied_to_rival() => {}
            Stage::Waiting => {
                // A line that starts with a hash sign would be taken for a pattern's comment.
                let text = format!("page{}", link.fragment);
                if Invite::is_plainly_in(&text) {
                    self.follow_invite(text);
                } else {
                    self.import(PatternSource::Paste(text.into()));
                }
                (link.stage, link.visit) = (Stage::Opening, self.visit);
            }
            Stage::Opening if is_under_way => {}
            Stage::Opening if self.visit != link.visit => (link.stage, link.visit) = (Stage::OnShow, self.visit),
            Stage::OnShow if self.visit == link.visit && self.way_back().is_none() => {}
            Stage::Opening | Stage::OnShow => return,
        }
        self.followed_link = Some(link);
    }

    pub(super) fn page_status(&self) -> PageStatus {
        let view = self.screen.match_view();
        let has_kept = !self.files.recent.entries.is_empty() || self.learning.progress.record.introduced;
        let is_at_home = self.screen.is_settings() && self.dialog.is_none();
        PageStatus {
            link: self
                .followed_link
                .as_ref()
                .map(|link| link.fragment.clone())
                .unwrap_or_default(),
            is_away: !self.screen.is_settings(),
            is_running: self.dialog.is_none() && view.is_some_and(View::is_running),
            keeps_awake: self.screen.is_moving() || self.is_tied_to_rival() || view.is_some_and(View::awaits_a_person),
            way_back: self.way_back(),
            holds_seat: view.is_some_and(|view| view.own_side().is_some()),
            has_things_to_lose: is_at_home && (has_kept || !self.services.sketches.list().is_empty()),
        }
    }

    /// Takes back the notice that something was copied, since the browser has refused that.
    pub fn retract_copy(&mut self) {
        self.services.toasts.remove("copied");
    }
}
