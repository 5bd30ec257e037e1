//! Going into the sandbox and out of it, and what files mean while it is on show.

use super::dialog::Dialog;
use super::{Gui, Screen};
use crate::game::Score;
use crate::game::sketch::Sketch;
use crate::play::files::{MatchSource, PatternPurpose, SketchSource};
use crate::ui::action::{DrawingAction, FileAction, FilePurpose, Question, SandboxAction};
use crate::ui::placement::Tool;
use crate::ui::sandbox::SandboxScreen;

impl Gui {
    pub(super) fn apply_to_sandbox(&mut self, action: SandboxAction) {
        let settings = self.settings.usable_settings();
        match action {
            SandboxAction::Open(path) => self.files.imports.open_sketch(path, settings.power_ups, &self.services),
            SandboxAction::OpenBlank => self.enter_sandbox(SketchSource::of(Sketch::blank(settings.power_ups))),
            SandboxAction::Delete(path) => {
                if let Err(error) = self.services.sketches.delete(&path) {
                    let text = format!("cannot delete {}: {error}", path.display());
                    self.services.toasts.add(&text);
                }
                self.apply(DrawingAction::Ask(Question::EarlierWork));
            }
            SandboxAction::Play(log, stamp) => {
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

    /// Work that is open already is saved in its own file as it is left, so nothing needs asking.
    pub(super) fn enter_sandbox(&mut self, source: SketchSource) {
        let had_work = self
            .screen
            .as_sandbox()
            .is_some_and(|screen| screen.view.population.total() > 0 || screen.view.can_undo);
        if had_work {
            self.services
                .toasts
                .add("what you had open is kept under Earlier work, in the menu");
        }
        self.leave_screen();
        self.dialog = None;
        self.screen = Screen::Sandbox(Box::new(SandboxScreen::start(source, &self.services)));
    }

    /// Gives the action back unless the sandbox is on show and has its own use for it.
    pub(super) fn apply_to_sandbox_files(&mut self, action: FileAction) -> Option<FileAction> {
        let Some(screen) = self.screen.as_sandbox() else {
            return Some(action);
        };
        let (files, settings) = (&mut self.files, self.settings.usable_settings());
        match action {
            FileAction::CopyField => self.apply(DrawingAction::Copy),
            FileAction::Paste(text) => files.imports.paste(
                text,
                PatternPurpose::Pasting(screen.view.presses.base_rule),
                settings,
                &self.services,
            ),
            FileAction::Chosen(FilePurpose::Open, path) => {
                files
                    .imports
                    .open(path, PatternPurpose::Sketch, settings, &self.services)
            }
            FileAction::Chosen(FilePurpose::SaveField(format), path) => {
                files
                    .exports
                    .save_sketch(format, &path, &screen.handle, &mut self.services)
            }
            action => return Some(action),
        }
        None
    }

    pub(super) fn tell_sandbox_of_device(&self) {
        if let Some(screen) = self.screen.as_sandbox() {
            screen.handle.change_engines(self.services.engine_maker());
        }
    }
}
