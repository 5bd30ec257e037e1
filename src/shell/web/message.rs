//! What the page and the game say to each other. `web/site/messages.d.ts` has the same types for the scripts.

use super::elements::{ElementUse, Elements};
use crate::ui::PageStatus;
use serde::{Deserialize, Serialize};

/// What the page tells the game when it starts it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PageSetup {
    pub address: String,
    pub query: Vec<(String, String)>,
    pub viewport: CanvasState,
    /// Whether the device has no mouse.
    pub is_touch: bool,
    pub can_share: bool,
    pub is_webkit: bool,
    /// The JSON of the way back that the tab had when it was last unloaded.
    pub way_back: Option<String>,
}

/// The size of the canvas, and whether the player can see and use it.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CanvasState {
    /// The width and the height, in the display's own pixels.
    pub pixels: [u32; 2],
    /// The display's pixels for each of CSS.
    pub scale: f32,
    pub is_visible: bool,
    pub is_focused: bool,
    pub is_full_screen: bool,
}

/// A message from the page to the game.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum FromPage {
    Viewport(CanvasState),
    Pointer(Pointer),
    Wheel(Wheel),
    Key(Key),
    Element(ElementUse),
    Copy,
    /// The browser has refused to copy.
    Uncopied,
    Export,
    /// The player has pressed the browser's Back button.
    Back,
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

/// The modifier keys that are down.
#[derive(Clone, Copy, Deserialize)]
pub struct Modifiers {
    pub alt: bool,
    pub shift: bool,
    /// Whether Ctrl is down, or Cmd on Apple's devices.
    pub command: bool,
}

/// What a pointer has done.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PointerPhase {
    Down,
    Move,
    Up,
    Cancel,
}

/// An event of the mouse or of a finger.
#[derive(Deserialize)]
pub struct Pointer {
    pub phase: PointerPhase,
    /// The position, in pixels of CSS.
    pub at: [f32; 2],
    /// A bit for each button that is down, as the DOM numbers them.
    pub buttons: u8,
    /// The number of the finger, or `None` for a mouse.
    pub finger: Option<u32>,
    pub modifiers: Modifiers,
}

/// A turn of the mouse's wheel.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Wheel {
    pub by: [f32; 2],
    pub is_in_lines: bool,
    pub modifiers: Modifiers,
}

/// A key going down or up.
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

/// A message from the game to the page.
#[derive(PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToPage {
    /// A device has drawn its first frame.
    Shown,
    NoGraphics {
        cause: String,
    },
    Appearance(Appearance),
    Elements(Elements),
    /// Why the browser does not keep what is written, or `None` once it does again.
    Unsaved {
        cause: Option<String>,
    },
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
    /// The cursor's name in CSS.
    pub cursor: &'static str,
    #[serde(flatten)]
    pub status: PageStatus,
}
