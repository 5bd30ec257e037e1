//! Which dialog is open, and what it remembers.

use std::path::PathBuf;

use super::closing::AtStake;
use crate::game::Slot;
use crate::life::Player;
use crate::play::Closing;
use crate::ui::action::file_purpose::FilePurpose;
use crate::ui::action::learn::LearnPage;
use crate::ui::network::lobby::Lobby;
use crate::ui::options::keymap::{KeyPress, Keymap};

pub enum Dialog {
    Help,
    Options {
        rebinding: Option<(Player, Slot)>,
        refusal: Option<String>,
    },
    Recent {
        deleting: Option<PathBuf>,
    },
    Path {
        purpose: FilePurpose,
        text: String,
        is_new: bool,
    },
    Network(Box<Lobby>),
    Learn(LearnPage),
    /// Asks whether to resign.
    GiveUp,
    /// Asks whether to close the window, although that would lose something.
    Closing(AtStake),
    /// The desktop's file dialog is open.
    Choosing(FilePurpose),
}

impl Dialog {
    pub fn options() -> Self {
        Self::Options { rebinding: None, refusal: None }
    }

    pub fn recent() -> Self {
        Self::Recent { deleting: None }
    }

    pub fn ask_for_path(purpose: FilePurpose) -> Self {
        Self::Path {
            text: purpose.writes().map(|kind| kind.suggested_name()).unwrap_or_default(),
            purpose,
            is_new: true,
        }
    }

    /// Takes the key if one is being rebound.
    pub fn capture_key(&mut self, key: &KeyPress, keys: &mut Keymap) -> bool {
        let Self::Options { rebinding: rebinding @ Some(_), refusal } = self else { return false };
        if let Some((player, slot)) = rebinding.filter(|_| !key.repeat) {
            *refusal = if key.symbol == Some(egui::Key::Escape) { None } else { keys.rebind(player, slot, key).err() };
            *rebinding = rebinding.filter(|_| refusal.is_some());
        }
        true
    }
}
