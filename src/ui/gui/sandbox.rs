//! Going into the sandbox and out of it.

use super::dialog::Dialog;
use super::{Gui, Screen};
use crate::game::sketch::Sketch;
use crate::game::{Score, Tool};
use crate::platform::storage::named;
use crate::play::files::{MatchSource, SketchSource};
use crate::play::sandbox::Command;
use crate::ui::action::{BlankField, DrawingAction, SandboxAction, SandboxQuestion};
use crate::ui::sandbox::SandboxScreen;

impl Gui {
    pub(super) fn apply_to_sandbox(&mut self, action: SandboxAction) {
        let settings = self.settings.usable_settings();
        match action {
            SandboxAction::Open(path) => self.files.imports.open_sketch(path, settings.power_ups, &self.services),
            SandboxAction::OpenBlank(field) => {
                let shape = match field {
                    BlankField::Endless => Sketch::blank_shape(),
                    BlankField::OfMatch => settings.shape,
                };
                self.enter_sandbox(SketchSource::of(Sketch::blank(shape, settings.power_ups)));
            }
            SandboxAction::Delete(path) => {
                if let Err(error) = self.services.sketches.delete(&path) {
                    self.notice(&format!("cannot delete {}: {error}", named(&path)));
                }
                self.apply(DrawingAction::Ask(SandboxQuestion::EarlierWork));
            }
            SandboxAction::Play(log, stamp) => {
                self.apply(Command::Keep);
                self.open_match(MatchSource::of(*log), Score::default());
                if let (Screen::Match(screen), Some(stamp)) = (&mut self.screen, stamp) {
                    screen.toolbox.tool = Tool::Stamp(stamp);
                }
            }
            SandboxAction::OnScreen(action) => {
                if let Screen::Sandbox(screen) = &mut self.screen
                    && let Some(dialog) = screen.apply(action, settings, &mut self.services)
                {
                    self.set_dialog(Some(Dialog::Sandbox(dialog)));
                }
            }
        }
    }

    /// Opens work in the sandbox. Work that is open already is saved in its own file as it is left, so nothing needs
    /// asking.
    pub(super) fn enter_sandbox(&mut self, mut source: SketchSource) {
        let sketches = &self.services.sketches;
        source.path = source.path.and_then(|path| sketches.own_path(&path));
        if let Some(newer) = source.path.as_ref().and_then(|path| sketches.unsaved_at(path)) {
            source.sketch = newer;
        }
        let open = self.screen.as_sandbox().map(|screen| &screen.view);
        // Its file may lack the last second's work.
        if source.path.is_some() && open.is_some_and(|view| view.path == source.path) {
            return self.services.toasts.add("that is the work that you have open");
        }
        if open.is_some_and(|view| view.path.is_some() || view.can_undo) {
            self.notice("what you had open is kept under Earlier work, in the menu");
        }
        self.leave_screen();
        self.dialog = None;
        self.screen = Screen::Sandbox(Box::new(SandboxScreen::start(source, &self.services)));
    }

    pub(super) fn tell_sandbox_of_device(&self) {
        if let Some(screen) = self.screen.as_sandbox() {
            screen.handle.change_engines(self.services.engine_maker());
        }
    }
}
