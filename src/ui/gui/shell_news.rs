//! What the shell tells the screens of their surroundings.

use super::{Attention, Gui, Screen};
use crate::life::Generation;
use crate::play::Request;
use crate::play::files::Site;
use crate::play::sandbox::Command;
use crate::ui::action::{FileAction, FilePurpose};
use crate::ui::options::PreferencesFile;
use crate::ui::surroundings::Surroundings;

impl Gui {
    /// Tells the screens that the window has got or lost the keyboard.
    pub fn set_focused(&mut self, is_focused: bool) {
        if is_focused {
            self.attention = Attention::Here;
        } else if self.attention == Attention::Here {
            self.attention = Attention::Elsewhere;
        }
        self.update();
    }

    /// Saves a change of the preferences, now or in a frame that it asks for.
    pub fn save_preferences(&mut self, file: &mut PreferencesFile) {
        let now = self.services.platform.now();
        if let Some(notice) = file.save_if_due(&self.preferences, now) {
            self.notice(&notice);
        }
        if let Some(next_try) = file.next_try(&self.preferences) {
            self.services.ctx.request_repaint_after(next_try.since(now));
        }
    }

    pub(super) fn note_surroundings(&mut self) {
        let (ctx, shell) = (&self.services.ctx, &self.services.shell);
        let is_touch = |event: &egui::Event| matches!(event, egui::Event::Touch { .. });
        self.is_touch |= ctx.input(|input| input.events.iter().any(is_touch));
        let page = shell.page_address();
        let surroundings = Surroundings {
            is_touch: self.is_touch,
            is_page: page.is_some(),
            site: page.map_or_else(|| self.preferences.links.site(), |address| Site::new(&address)),
        };
        surroundings.note(ctx);
    }
}

/// Only a page has use for these.
#[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
impl Gui {
    /// Lays the screens out for fingers, before any has touched them.
    pub fn expect_touch(&mut self) {
        self.is_touch = true;
    }

    /// Pauses whatever runs, because nobody can see it.
    pub fn hide(&mut self) {
        self.update();
        let is_moving = self.is_being_watched();
        match &mut self.screen {
            Screen::Match(screen) if is_moving => screen.live.session.send(Request::Pause),
            Screen::Sandbox(screen) => screen.handle.send(Command::Pause),
            Screen::Match(_) | Screen::Settings(_) => {}
        }
    }

    /// Gives the generation of the match or the sandbox on show.
    pub fn generation(&self) -> Option<Generation> {
        let of_sandbox = self.screen.as_sandbox().map(|screen| screen.view.generation);
        self.screen.match_view().map(|view| view.generation).or(of_sandbox)
    }

    /// Whether the player has a seat in a match over the network.
    pub fn holds_seat(&self) -> bool {
        self.link().is_some_and(|link| link.side.is_some() && link.number > 0)
    }

    /// Goes back to the latest such seat, once the matches are listed.
    pub fn take_seat_again(&mut self) {
        self.wants_seat_again = true;
    }

    pub fn open_link(&mut self, link: String) {
        self.apply(FileAction::Paste(link));
    }

    pub fn open_file(&mut self, path: std::path::PathBuf) {
        self.apply(FileAction::Chosen(FilePurpose::Open, path));
    }

    /// Takes in what another window has saved.
    pub fn look_at_files_again(&mut self) {
        self.learning.progress.exchange();
        self.list_matches();
    }
}
