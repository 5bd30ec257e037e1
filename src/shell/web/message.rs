//! What the page and the game say to each other. `web/site/messages.d.ts` has the same types for the scripts.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub address: String,
    pub query: Vec<(String, String)>,
    pub viewport: CanvasState,
    /// The device has no mouse.
    pub is_touch: bool,
    /// The tab had a seat in a match over the network when it was last unloaded.
    pub held_seat: bool,
}

/// The size of the canvas, and whether the player can see and use it.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CanvasState {
    /// In the display's own pixels.
    pub pixels: [u32; 2],
    /// The display's pixels for each of CSS.
    pub scale: f32,
    pub is_visible: bool,
    pub is_focused: bool,
    pub is_full_screen: bool,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum FromPage {
    Viewport(CanvasState),
    Pointer(Pointer),
    Wheel(Wheel),
    Key(Key),
    /// An on-screen keyboard or an input method has replaced the last few characters.
    Typed {
        erased: usize,
        text: String,
    },
    Copy,
    Paste {
        text: String,
    },
    Link {
        fragment: String,
    },
    NoFile,
    Notice {
        text: String,
    },
    ContextLost,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Modifiers {
    pub alt: bool,
    pub shift: bool,
    /// Ctrl, or Cmd on Apple's devices.
    pub command: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PointerPhase {
    Down,
    Move,
    Up,
    Cancel,
}

#[derive(Deserialize)]
pub struct Pointer {
    pub phase: PointerPhase,
    /// In pixels of CSS.
    pub at: [f32; 2],
    /// A bit for each button that is down, as the DOM numbers them.
    pub buttons: u8,
    /// It is `None` for a mouse.
    pub finger: Option<u32>,
    pub modifiers: Modifiers,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Wheel {
    pub by: [f32; 2],
    pub is_in_lines: bool,
    pub modifiers: Modifiers,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Key {
    /// The DOM's `code`.
    pub position: String,
    /// The DOM's `key`.
    pub name: String,
    pub is_down: bool,
    pub repeat: bool,
    pub modifiers: Modifiers,
}

#[derive(PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToPage {
    /// A device has drawn its first frame.
    Shown,
    NoGraphics {
        cause: String,
    },
    Appearance(Appearance),
    Copy {
        text: String,
    },
    PickFile,
    Attention,
    FullScreen {
        is_wanted: bool,
    },
    MatchOver {
        replay: String,
        engine: &'static str,
    },
}

/// What the page has to do for as long as the game's state lasts.
#[derive(Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Appearance {
    /// Its name in CSS.
    pub cursor: &'static str,
    /// The corner of the field that is typed in, in pixels of CSS.
    pub typing_at: Option<[f32; 2]>,
    pub is_watched: bool,
    pub holds_seat: bool,
}
