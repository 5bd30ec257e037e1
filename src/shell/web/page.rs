//! The game on its page: opening it, and passing the page's messages and the database's news to the frame loop.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::files::{DATA, DatabaseNews, PageFiles};
use super::graphics::{Backends, NoGraphics};
use super::host;
use super::internet::PageCarrier;
use super::message::{CanvasState, FromPage, PageSetup, ToPage};
use super::pane::PagePane;
use super::repeats::Repeats;
use super::scheduler::{self, OneThread};
use super::shell::{PageShell, Picking};
use crate::engine::EngineKind;
use crate::engine::gpu::keep_findings_in;
use crate::net::Sockets;
use crate::platform::Platform;
use crate::platform::memory::MemoryStorage;
use crate::play::files::replay_as_text;
use crate::shell::flags::WindowArgs;
use crate::ui::action::{Action, FileAction, FilePurpose};
use crate::ui::{FileChoice, FrameLoop, Gui, Launch, Pane, PlayedMatch, Preferences, PreferencesFile};

/// The game in a browser's tab.
pub struct Page {
    frames: FrameLoop,
    pane: PagePane,
    platform: Platform,
    files: PageFiles,
    picking: Picking,
    /// The preferences as they were when the database last had all of this tab's changes.
    kept_preferences: Preferences,
    is_storage_failing: bool,
    endings: Receiver<PlayedMatch>,
    /// Only WebKit needs these.
    repeats: Option<Repeats>,
}

/// Gives the last value that the address has for a key.
fn value_in(query: &[(String, String)], wanted: &str) -> Option<String> {
    let (_, value) = query.iter().rfind(|(key, _)| key == wanted)?;
    Some(value.clone())
}

fn tell_of(failure: NoGraphics) {
    let cause = failure.to_string();
    host::tell(&ToPage::NoGraphics { cause });
}

impl Page {
    /// Opens the first screen. If nothing can draw, it tells the page why and gives `None`.
    pub async fn open(setup: PageSetup) -> Option<Self> {
        let storage = Arc::new(MemoryStorage::new(scheduler::timestamp));
        let platform = Platform::new(Arc::new(OneThread), storage.clone())
            .with_frame_requests(|| host::want_frame_in(Duration::ZERO));
        keep_findings_in(Path::new(DATA));
        let backends = Backends::all();
        let files = PageFiles::open(storage.clone(), platform.clone());
        let (files, opened) = futures_lite::future::zip(files, backends.open(&platform)).await;
        let (surface, pipelines) = opened.map_err(tell_of).ok()?;

        let folder = Some(Path::new(DATA));
        let (preferences, problem) = PreferencesFile::open(&platform, folder);
        let kept_preferences = preferences.preferences().clone();
        let (ending_sender, endings) = mpsc::channel();
        let seed = getrandom::u64().expect("every browser has random numbers");
        let mut launch = Launch {
            notices: problem.into_iter().collect(),
            endings: Some(ending_sender),
            // That of another release may not be understood. The first screen then offers to resume.
            way_back: setup.way_back.and_then(|text| serde_json::from_str(&text).ok()),
            is_touch: setup.is_touch,
            ..Launch::new(&platform, folder, kept_preferences.clone(), seed)
        };
        // The lobby shows these, and says so if one cannot work.
        launch.lobby_flags.name = value_in(&setup.query, "name");
        launch.lobby_flags.relay = value_in(&setup.query, "relay");
        if let Err(cause) = WindowArgs::from_query(&setup.query).and_then(|flags| flags.apply_to(&mut launch, false)) {
            launch
                .notices
                .push(format!("the settings in the address are left out: {cause}"));
        }

        let ctx = egui::Context::default();
        ctx.set_request_repaint_callback(|request| host::want_frame_in(request.delay));
        let picking = Picking::default();
        let shell = PageShell {
            address: setup.address,
            can_share: setup.can_share,
            saves: files.saves.clone(),
            storage,
            picking: picking.clone(),
            sockets: Sockets::new(PageCarrier(files.saves.clone()), platform.clone()),
        };
        let gui = Gui::new(&ctx, pipelines, platform.clone(), Box::new(shell), launch);
        platform.request_frame();
        Some(Self {
            frames: FrameLoop::new(gui, preferences),
            pane: PagePane::new(ctx, setup.viewport, surface),
            platform,
            files,
            picking,
            kept_preferences,
            is_storage_failing: false,
            endings,
            repeats: setup.is_webkit.then(Repeats::default),
        })
    }

    pub fn receive(&mut self, message: FromPage) {
        let zoom = self.pane.ctx.zoom_factor();
        match message {
            FromPage::Viewport(canvas) => self.follow_canvas(canvas),
            FromPage::Pointer(pointer) => self.pane.input.pointer(pointer, zoom),
            FromPage::Wheel(wheel) => self.pane.input.wheel(wheel, zoom),
            FromPage::Key(key) => {
                if !key.is_down {
                    self.frames.gui.key_up(&key.position);
                }
                self.pane.input.key(key, |press| self.frames.gui.key(press));
            }
            FromPage::Element(used) => self.pane.input.events.extend(used.into_event(&self.pane.ctx)),
            FromPage::Copy => self.pane.input.events.push(egui::Event::Copy),
            FromPage::Paste { text } => self.pane.input.events.push(egui::Event::Paste(text)),
            FromPage::Uncopied => self.frames.gui.retract_copy(),
            FromPage::Export => self.frames.gui.apply(Action::ShowDataFolder),
            FromPage::Back => self.frames.gui.apply(Action::ToSettings),
            FromPage::Link { fragment } => self.frames.gui.follow_link(fragment),
            FromPage::NoFile => drop(self.picking.take()),
            FromPage::Notice { text } => self.frames.gui.notice(&text),
            FromPage::ContextLost => {
                if let Some(gpu) = self.pane.gpu() {
                    gpu.give_up("the context was lost");
                }
            }
        }
        self.platform.request_frame();
    }

    fn follow_canvas(&mut self, canvas: CanvasState) {
        let before = std::mem::replace(&mut self.pane.canvas, canvas);
        if canvas.is_focused != before.is_focused {
            self.frames.gui.set_focused(canvas.is_focused);
            self.pane
                .input
                .events
                .push(egui::Event::WindowFocused(canvas.is_focused));
        }
        if !canvas.is_visible {
            self.frames.gui.apply(Action::PauseUnseen);
            // The tab may be closed next, with no further word.
            self.frames.save_preferences_now();
            self.files.tend();
        }
    }

    pub fn open_file(&mut self, name: &str, bytes: Vec<u8>) {
        let path = self.files.take_in(name, bytes);
        let waiting = self.picking.take();
        if waiting.is_none_or(|dialog| dialog.try_send(FileChoice::File(path.clone())).is_err()) {
            self.frames.gui.apply(FileAction::Chosen(FilePurpose::Open, path));
        }
        self.platform.request_frame();
    }

    pub fn tend_files(&mut self) {
        while let Ok(news) = self.files.news.try_recv() {
            match news {
                DatabaseNews::ChangedElsewhere => self.frames.gui.apply(Action::LookAtFilesAgain),
                DatabaseNews::ToBeMerged => {
                    self.frames.preferences_file.fall_back_to(self.kept_preferences.clone());
                    self.frames.gui.apply(Action::LookAtFilesAgain);
                }
                DatabaseNews::AllSaved => {
                    self.kept_preferences = self.frames.preferences_file.preferences().clone();
                    if std::mem::take(&mut self.is_storage_failing) {
                        host::tell(&ToPage::Unsaved { cause: None });
                        self.frames.gui.notice("the browser keeps your files again");
                    }
                }
                DatabaseNews::Failed { cause } => {
                    if !std::mem::replace(&mut self.is_storage_failing, true) {
                        host::tell(&ToPage::Unsaved { cause: Some(cause) });
                    }
                }
                DatabaseNews::Notice(text) => self.frames.gui.notice(&text),
            }
        }
        self.files.tend();
    }

    pub fn frame(&mut self) {
        self.draw_if_new().unwrap_or_else(tell_of);
        for ended in self.endings.try_iter() {
            self.platform.spawn(async || announce(ended).await);
        }
        self.tend_files();
    }

    fn draw_if_new(&mut self) -> Result<(), NoGraphics> {
        let (is_new, now) = (self.frames.wake(&mut self.pane)?, self.platform.now());
        if self
            .repeats
            .as_mut()
            .map_or(is_new, |repeats| repeats.is_drawing_due(is_new, now))
        {
            self.frames.draw(&mut self.pane)?;
        }
        Ok(())
    }
}

async fn announce(PlayedMatch { log, engine }: PlayedMatch) {
    let Ok(log) = log.await else { return };
    let Ok(replay) = replay_as_text(&log) else { return };
    // The reference engine runs on the processor too.
    let engine = if engine == EngineKind::Gpu { "gpu" } else { "cpu" };
    host::tell(&ToPage::MatchOver { replay, engine });
}
