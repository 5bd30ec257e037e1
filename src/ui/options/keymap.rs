//! The keys: the players' by position, and the fixed ones by symbol.

use std::collections::BTreeMap;

use egui::Key;
use serde::{Deserialize, Serialize};

use crate::game::{Choice, Slot};
use crate::life::{PerPlayer, Player};
use crate::platform::text::excerpt;
use crate::ui::key_press::KeyPress;

/// The keys that mean something during play, so that no power-up can have them.
const RESERVED_SYMBOLS: [Key; 8] = [
    Key::Period,
    Key::Plus,
    Key::Equals,
    Key::Minus,
    Key::OpenBracket,
    Key::CloseBracket,
    Key::F,
    Key::H,
];
/// The keys for passing, of which a player who has none gets the first that is free.
const PASS_KEYS: PerPlayer<[&str; 10]> = PerPlayer {
    red: [
        "KeyR", "KeyT", "KeyA", "KeyS", "KeyD", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5",
    ],
    blue: [
        "KeyU", "KeyY", "KeyJ", "KeyK", "KeyL", "Digit8", "Digit9", "Digit0", "Digit7", "Digit6",
    ],
};
/// The keys for dropping, which are given out in the same way.
const DROP_KEYS: PerPlayer<[&str; 10]> = PerPlayer {
    red: [
        "KeyA", "KeyS", "KeyD", "KeyT", "KeyG", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5",
    ],
    blue: [
        "KeyL",
        "KeyK",
        "KeyJ",
        "Semicolon",
        "Quote",
        "Digit6",
        "Digit7",
        "Digit8",
        "Digit9",
        "Digit0",
    ],
};
const PUNCTUATION: [(&str, &str); 11] = [
    ("Comma", ","),
    ("Period", "."),
    ("Slash", "/"),
    ("Semicolon", ";"),
    ("Quote", "'"),
    ("Backquote", "`"),
    ("Backslash", "\\"),
    ("BracketLeft", "["),
    ("BracketRight", "]"),
    ("Minus", "-"),
    ("Equal", "="),
];

/// What one of a player's keys is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Choose(Choice),
    /// Dropping reinforcements.
    Drop,
}

impl Control {
    /// The controls, in the order in which a keymap holds their keys.
    const ALL: [Self; 5] = [
        Self::Choose(Choice::Fire(Slot::ALL[0])),
        Self::Choose(Choice::Fire(Slot::ALL[1])),
        Self::Choose(Choice::Fire(Slot::ALL[2])),
        Self::Choose(Choice::Pass),
        Self::Drop,
    ];

    fn index(self) -> usize {
        Self::ALL
            .iter()
            .position(|&other| other == self)
            .expect("all are listed")
    }

    /// Gives the power-up that it fires.
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Choose(choice) => choice.slot(),
            Self::Drop => None,
        }
    }
}

impl<T: Into<Choice>> From<T> for Control {
    fn from(choice: T) -> Self {
        Self::Choose(choice.into())
    }
}

/// Gives the label that a key has on a US keyboard, if the key can fire a power-up.
fn us_label(position: &str) -> Option<String> {
    let single = |prefix: &str, allowed: fn(&u8) -> bool| {
        position
            .strip_prefix(prefix)
            .filter(|rest| matches!(rest.as_bytes(), [byte] if allowed(byte)))
    };
    if let Some(&(_, label)) = PUNCTUATION.iter().find(|(name, _)| *name == position) {
        return Some(label.into());
    }
    let character = single("Key", u8::is_ascii_uppercase).or(single("Digit", u8::is_ascii_digit));
    let on_numpad = single("Numpad", u8::is_ascii_digit).map(|digit| format!("N{digit}"));
    character.map(String::from).or(on_numpad)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Bindings {
    red: [String; 3],
    blue: [String; 3],
    /// RED's key for passing. Preferences from before version 3 have none.
    red_pass: Option<String>,
    blue_pass: Option<String>,
    /// RED's key for dropping. Preferences from before version 5 have none.
    red_drop: Option<String>,
    blue_drop: Option<String>,
    /// What is printed on the key at each position. A platform tells that only when the key is pressed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<String, String>,
}

impl Default for Bindings {
    fn default() -> Self {
        Self {
            red: ["KeyQ", "KeyW", "KeyE"].map(String::from),
            blue: ["KeyI", "KeyO", "KeyP"].map(String::from),
            red_pass: None,
            blue_pass: None,
            red_drop: None,
            blue_drop: None,
            labels: BTreeMap::new(),
        }
    }
}

/// Why a key cannot be bound, in the preferences' file or in the dialog.
#[derive(Debug, thiserror::Error)]
pub enum BadKey {
    #[error("\"{}\" is not a key such as KeyQ, Digit1 or Numpad4", excerpt(position))]
    Unknown { position: String },
    #[error("{position} is bound twice")]
    BoundTwice { position: String },
    #[error("{label} is already one of {owner}'s keys")]
    Taken { label: String, owner: Player },
    #[error("that key already does something during play")]
    Reserved,
    #[error("choose a letter, a digit or a punctuation key")]
    Unsuitable,
}

/// Both players' keys for their power-ups, for passing and for dropping. All ten differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Bindings", into = "Bindings")]
pub struct Keymap {
    positions: PerPlayer<[String; Control::ALL.len()]>,
    labels: BTreeMap<String, String>,
}

impl Default for Keymap {
    fn default() -> Self {
        Bindings::default().try_into().expect("the standard keys do not clash")
    }
}

impl TryFrom<Bindings> for Keymap {
    type Error = BadKey;

    fn try_from(saved: Bindings) -> Result<Self, BadKey> {
        let later = [saved.red_pass, saved.blue_pass, saved.red_drop, saved.blue_drop];
        let fired = saved.red.iter().chain(&saved.blue);
        let mut taken: Vec<String> = fired.chain(later.iter().flatten()).cloned().collect();
        let mut or_free = |chosen: Option<String>, usual: [&str; 10]| {
            chosen.unwrap_or_else(|| {
                let free = usual.into_iter().find(|&key| taken.iter().all(|other| other != key));
                let free = free.expect("nine keys cannot take ten places").to_owned();
                taken.push(free.clone());
                free
            })
        };
        let [red_pass, blue_pass, red_drop, blue_drop] = later;
        let (red_pass, blue_pass) = (or_free(red_pass, PASS_KEYS.red), or_free(blue_pass, PASS_KEYS.blue));
        let in_order = |[first, second, third]: [String; 3], pass, drop| [first, second, third, pass, drop];
        let red = in_order(saved.red, red_pass, or_free(red_drop, DROP_KEYS.red));
        let blue = in_order(saved.blue, blue_pass, or_free(blue_drop, DROP_KEYS.blue));
        let all: Vec<&String> = red.iter().chain(&blue).collect();
        for (index, &key) in all.iter().enumerate() {
            let position = key.clone();
            if us_label(key).is_none() {
                return Err(BadKey::Unknown { position });
            }
            if all[..index].contains(&key) {
                return Err(BadKey::BoundTwice { position });
            }
        }
        Ok(Self {
            positions: PerPlayer { red, blue },
            labels: saved.labels,
        })
    }
}

impl From<Keymap> for Bindings {
    fn from(keys: Keymap) -> Self {
        let [(red, red_pass, red_drop), (blue, blue_pass, blue_drop)] = [keys.positions.red, keys.positions.blue]
            .map(|[first, second, third, pass, drop]| ([first, second, third], Some(pass), Some(drop)));
        Self {
            red,
            blue,
            red_pass,
            blue_pass,
            red_drop,
            blue_drop,
            labels: keys.labels,
        }
    }
}

impl Keymap {
    pub fn find(&self, position: &str) -> Option<(Player, Control)> {
        Player::BOTH.into_iter().find_map(|player| {
            let index = self.positions[player].iter().position(|bound| bound == position)?;
            Some((player, Control::ALL[index]))
        })
    }

    pub fn label(&self, player: Player, control: impl Into<Control>) -> String {
        let position = &self.positions[player][control.into().index()];
        self.labels
            .get(position)
            .map(|label| label.chars().take(2).collect())
            .or_else(|| us_label(position))
            .unwrap_or_default()
    }

    /// Notes what is printed on a key, where that is not what a US keyboard has.
    pub fn learn(&mut self, key: &KeyPress) {
        let Some(label) = &key.label else { return };
        if self.find(&key.position).is_none() || key.position.starts_with("Numpad") {
            return;
        }
        if us_label(&key.position).as_ref() == Some(label) {
            self.labels.remove(&key.position);
        } else {
            self.labels.insert(key.position.clone(), label.clone());
        }
    }

    pub fn rebind(&mut self, player: Player, control: impl Into<Control>, key: &KeyPress) -> Result<(), BadKey> {
        let control = control.into();
        match self.find(&key.position) {
            Some(bound) if bound == (player, control) => {}
            Some((owner, other)) => {
                let label = self.label(owner, other);
                return Err(BadKey::Taken { label, owner });
            }
            None if key.symbol.is_some_and(|symbol| RESERVED_SYMBOLS.contains(&symbol)) => {
                return Err(BadKey::Reserved);
            }
            None if us_label(&key.position).is_none() => return Err(BadKey::Unsuitable),
            None => self.positions[player][control.index()] = key.position.clone(),
        }
        self.learn(key);
        Ok(())
    }

    pub fn reset(&mut self) {
        *self = Self {
            labels: std::mem::take(&mut self.labels),
            ..Self::default()
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(position: &str, label: &str) -> KeyPress {
        KeyPress {
            position: position.into(),
            symbol: Key::from_name(label),
            label: Some(label.into()),
            ..KeyPress::default()
        }
    }

    #[test]
    fn clashes_are_refused_and_change_nothing() {
        let mut keys = Keymap::default();
        for key in [press("KeyI", "I"), press("KeyF", "F"), press("Space", " ")] {
            assert!(keys.rebind(Player::Red, Slot::ALL[0], &key).is_err(), "{key:?}");
        }
        assert_eq!(keys, Keymap::default());
        keys.rebind(Player::Red, Slot::ALL[0], &press("Numpad4", "4")).unwrap();
        assert_eq!(
            (keys.find("Numpad4"), keys.find("KeyQ"), keys.find("Digit4")),
            (Some((Player::Red, Slot::ALL[0].into())), None, None)
        );
    }

    #[test]
    fn keys_from_before_passing_and_dropping_stay_and_those_get_free_ones() {
        let earlier = Bindings {
            red: ["KeyA", "KeyR", "KeyU"].map(String::from),
            ..Bindings::default()
        };
        let mut keys = Keymap::try_from(earlier).unwrap();
        assert_eq!(Slot::ALL.map(|slot| keys.label(Player::Red, slot)), ["A", "R", "U"]);
        assert_eq!(Player::BOTH.map(|player| keys.label(player, Choice::Pass)), ["T", "Y"]);
        assert_eq!(Player::BOTH.map(|player| keys.label(player, Control::Drop)), ["S", "L"]);
        keys.rebind(Player::Blue, Choice::Pass, &press("KeyK", "K")).unwrap();
        assert_eq!(
            (keys.find("KeyK"), keys.find("KeyY")),
            (Some((Player::Blue, Choice::Pass.into())), None)
        );
    }

    #[test]
    fn labels_follow_the_layout() {
        let mut keys = Keymap::default();
        keys.learn(&press("KeyQ", "A"));
        assert_eq!(Slot::ALL.map(|slot| keys.label(Player::Red, slot)), ["A", "W", "E"]);
    }
}
