//! The desktop's clipboard, for text.
//!
//! egui-winit serves Wayland itself. Elsewhere it keeps only a private text, which this keeps in step
//! with the desktop's.

use egui::{OutputCommand, PlatformOutput};

/// The desktop's clipboard, if the game has to serve it and can.
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    /// A clipboard that does nothing, for a desktop whose own egui-winit already serves.
    pub const UNUSED: Self = Self(None);

    pub fn open() -> Self {
        let opened = arboard::Clipboard::new().inspect_err(|error| log::info!("no clipboard: {error}"));
        Self(opened.ok())
    }

    /// Hands egui the desktop's text. Call it before egui sees a key that may paste.
    pub fn fetch(&mut self, input: &mut egui_winit::State) {
        if let Some(clipboard) = &mut self.0 {
            input.set_clipboard_text(clipboard.get_text().unwrap_or_default());
        }
    }

    /// Takes over what a frame has copied.
    pub fn store(&mut self, output: &mut PlatformOutput) {
        let Some(clipboard) = &mut self.0 else { return };
        for command in std::mem::take(&mut output.commands) {
            match command {
                OutputCommand::CopyText(text) => {
                    if let Err(error) = clipboard.set_text(text) {
                        log::info!("cannot copy: {error}");
                    }
                }
                other => output.commands.push(other),
            }
        }
    }
}
