//! What the players want to follow a match. The host carries out what both want, so proposals that cross do no harm.

use crate::game::{Rematch, Settings};
use crate::net::{Commitments, Message, PlacementHash, Proposal, SettingsHash};
use crate::play::online::context::PeerContext;

/// A match that both players want to follow.
pub enum NextMatch {
    Rematch(Rematch),
    With(Box<Settings>),
}

impl NextMatch {
    pub fn proposal(&self) -> Proposal {
        match self {
            Self::Rematch(kind) => Proposal::Rematch(*kind),
            Self::With(settings) => Proposal::Settings(SettingsHash::of(settings)),
        }
    }
}

/// What both players have proposed to follow the match.
#[derive(Default)]
pub struct Sequel {
    /// All that this end has proposed, the latest last. The host may have acted on any of them.
    pub own: Vec<Proposal>,
    /// The rival's latest proposal.
    pub rivals: Option<Proposal>,
    /// The other settings that the host has last proposed.
    pub settings: Option<Settings>,
}

impl Sequel {
    pub fn new(commitments: &Commitments, is_host: bool) -> Self {
        // A host that is started again no longer knows the settings that it has proposed.
        let stands =
            |proposal: &Proposal| proposal.is_sequel() && !(is_host && matches!(proposal, Proposal::Settings(_)));
        let proposals = commitments.proposals.iter().map(|&(proposal, _)| proposal);
        Self {
            own: proposals.filter(stands).collect(),
            ..Self::default()
        }
    }

    /// Gives the settings behind a proposal, if it is about other ones and they are known.
    pub fn settings_of(&self, proposal: Proposal) -> Option<&Settings> {
        let is_meant = |settings: &&Settings| proposal == Proposal::Settings(SettingsHash::of(settings));
        self.settings.as_ref().filter(is_meant)
    }

    pub fn written_down(&self) -> impl Iterator<Item = (Proposal, PlacementHash)> {
        self.own.iter().map(|&proposal| (proposal, PlacementHash::default()))
    }

    pub fn propose(&mut self, proposal: Proposal, is_host: bool, context: &mut PeerContext) {
        if self.own.last() != Some(&proposal) {
            self.own.retain(|&earlier| earlier != proposal);
            self.own.push(proposal);
            self.announce(is_host, context);
        }
    }

    pub fn announce(&self, is_host: bool, context: &mut PeerContext) {
        if let Some(&proposal) = self.own.last() {
            context.say(match self.settings_of(proposal).filter(|_| is_host) {
                Some(settings) => Message::ProposeSettings(Box::new(settings.clone())),
                None => Message::Proposal(proposal, PlacementHash::default()),
            });
        }
    }

    /// Gives the proposal that both have made.
    pub fn shared(&self) -> Option<Proposal> {
        self.rivals.filter(|rivals| self.own.last() == Some(rivals))
    }
}
