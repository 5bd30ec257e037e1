//! What a control needs of a page, beyond its role and its name.
//!
//! A browser opens a file, copies and shares only within the player's own gesture, and the game answers a frame later.
//! So the page has to know beforehand. `web/site/errands.js` has the other side.

use egui::Response;

/// Something that the page does for a control.
pub enum Errand {
    PickFile,
    Copy,
    /// Offers a box into which a phone can paste.
    Paste,
    /// Hands this link to the device's share sheet.
    Share(String),
    /// Brings up a keyboard of digits.
    TypeNumber,
}

impl Errand {
    /// Marks a control in the tree that screen readers get.
    pub fn mark(self, control: &Response) {
        control.ctx.accesskit_node_builder(control.id, |node| {
            let name = match self {
                Self::PickFile => "pick-file",
                Self::Copy => "copy",
                Self::Paste => "paste",
                Self::Share(link) => {
                    node.set_url(link);
                    "share"
                }
                Self::TypeNumber => "number",
            };
            node.set_class_name(name);
        });
    }

    /// Marks a button, and says whether it was clicked.
    pub fn clicked_on(self, button: &Response) -> bool {
        self.mark(button);
        button.clicked()
    }
}
