//! A key press, and what a screen makes of it.

use egui::Key;

use crate::play::Request;
use crate::ui::action::{Action, MatchAction};

/// A key going down, as the window reports it.
#[derive(Clone, Debug, Default)]
pub struct KeyPress {
    /// Where it is on the keyboard, by the W3C's name, such as `KeyQ`.
    pub position: String,
    /// What it types on the user's layout.
    pub symbol: Option<Key>,
    /// What is printed on it.
    pub label: Option<String>,
    /// Whether Ctrl is down, or Cmd on macOS.
    pub command: bool,
    pub shift: bool,
    pub repeat: bool,
}

impl KeyPress {
    /// Whether it is Ctrl with a letter that the game has a use for.
    pub fn is_shortcut(&self) -> bool {
        self.command && (self.is_quit() || matches!(self.symbol, Some(Key::C | Key::O | Key::S | Key::V | Key::Z)))
    }

    /// Whether it is Cmd+Q on macOS.
    pub fn is_quit(&self) -> bool {
        cfg!(target_os = "macos") && self.command && self.symbol == Some(Key::Q)
    }

    /// Whether egui may answer it by reading the clipboard.
    #[cfg(feature = "desktop")]
    pub fn may_paste(&self) -> bool {
        let is_v = self.symbol == Some(Key::V) || self.position == "KeyV";
        (self.command && is_v) || matches!(self.symbol, Some(Key::Insert | Key::Paste))
    }

    /// Gives the steps to the right and down of an arrow key.
    pub fn direction(&self) -> Option<(i8, i8)> {
        match self.symbol? {
            Key::ArrowLeft => Some((-1, 0)),
            Key::ArrowRight => Some((1, 0)),
            Key::ArrowUp => Some((0, -1)),
            Key::ArrowDown => Some((0, 1)),
            _ => None,
        }
    }

    /// Asks for something that a key does only once, however long it is held.
    pub fn once(&self, action: impl Into<Action>) -> Meaning {
        if self.repeat {
            Meaning::Done
        } else {
            Meaning::of(action)
        }
    }

    /// Asks for something that a held key does again and again, as fast as the session keeps up.
    pub fn repeating(&self, request: Request) -> Meaning {
        Meaning::of(if self.repeat {
            MatchAction::SendAgain(request)
        } else {
            MatchAction::Send(request)
        })
    }
}

/// What a screen makes of a key.
pub enum Meaning {
    ForEgui,
    /// The key is used up, and there is nothing more to do.
    Done,
    Act(Action),
}

impl Meaning {
    pub fn of(action: impl Into<Action>) -> Self {
        Self::Act(action.into())
    }
}

/// Gives the symbol of a key that types this text. A layout without Latin letters keeps the shortcuts where a US
/// keyboard has them.
pub fn symbol_of(text: &str, position: &str) -> Option<Key> {
    let on_us_keyboard = match position {
        "BracketLeft" => "[",
        "BracketRight" => "]",
        "Period" | "Comma" => position,
        _ => position.strip_prefix("Key").unwrap_or_default(),
    };
    Key::from_name(if text.is_ascii() { text } else { on_us_keyboard })
}

#[test]
fn a_russian_layout_has_every_shortcut() {
    use egui::Key::{CloseBracket, Comma, F, OpenBracket, Period};
    let typed = [
        ("х", "BracketLeft"),
        ("ъ", "BracketRight"),
        ("ю", "Period"),
        ("б", "Comma"),
        ("а", "KeyF"),
    ];
    assert_eq!(
        typed.map(|(text, position)| symbol_of(text, position)),
        [OpenBracket, CloseBracket, Period, Comma, F].map(Some)
    );
}
