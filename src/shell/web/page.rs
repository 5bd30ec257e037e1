//! The game on its page: its messages, its frames, and getting a new device when one is lost.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use egui::{OutputCommand, ViewportCommand, ViewportId};

use super::files::{DATA, Files, News};
use super::graphics::Backends;
use super::input::{Input, name_in_css};
use super::internet::PageCarrier;
use super::message::{Appearance, FromPage, Setup, ToPage, Viewport};
use super::scheduler::{self, OneThread};
use super::shell::{PageShell, Picking};
use super::{host, inspect};
use crate::engine::EngineKind;
use crate::net::SecureSockets;
use crate::platform::memory::MemoryStorage;
use crate::platform::{Moment, Platform};
use crate::play::files::replay_as_text;
use crate::shell::flags::{WindowArgs, WrongCall};
use crate::ui::render::{Frame, Images, Pipelines, Surface, frame_interval};
use crate::ui::{EndedMatch, FileChoice, Gui, Launch, LobbyFlags, Preferences, PreferencesFile};

type Opened = Result<(Surface, Pipelines), String>;

enum Device {
    Ready(Box<Surface>),
    Wanted(Receiver<Opened>),
}

pub struct Page {
    gui: Gui,
    ctx: egui::Context,
    platform: Platform,
    input: Input,
    viewport: Viewport,
    backends: Backends,
    device: Device,
    images: Images,
    /// What the canvas shows.
    frame: Option<Frame>,
    last_frame: Moment,
    appearance: Appearance,
    files: Files,
    picking: Picking,
    preferences: PreferencesFile,
    /// The preferences as they were when the database last had all of this tab's changes.
    kept_preferences: Preferences,
    is_storage_failing: bool,
    endings: Receiver<EndedMatch>,
    widgets: Vec<inspect::Widget>,
}

fn random_seed() -> u64 {
    getrandom::u64().expect("every browser has random numbers")
}

fn apply_query(query: &[(String, String)], launch: &mut Launch) -> Result<(), WrongCall> {
    let flags = WindowArgs::from_query(query)?;
    launch.settings = flags.over(launch.settings.clone(), false)?;
    launch.file = flags.blank_sandbox(&launch.settings);
    launch.remember_field = flags.preset.is_none();
    launch.engine = flags.engine;
    launch.seed = flags.seed.unwrap_or(launch.seed);
    Ok(())
}

/// The lobby shows them, and says so if one cannot work.
fn lobby_flags(query: &[(String, String)]) -> LobbyFlags {
    let value_of = |wanted: &str| {
        query
            .iter()
            .rfind(|(key, _)| key == wanted)
            .map(|(_, value)| value.clone())
    };
    LobbyFlags {
        name: value_of("name"),
        relay: value_of("relay"),
        listen_on: None,
    }
}

impl Page {
    /// Gives `None`, and tells the page why, if nothing can draw.
    pub async fn open(setup: Setup) -> Option<Self> {
        let storage = Arc::new(MemoryStorage::new(scheduler::timestamp));
        let platform = Platform::new(Arc::new(OneThread), storage.clone())
            .with_frame_requests(|| host::want_frame_in(Duration::ZERO));
        let backends = Backends::all();
        let files = Files::open(storage.clone(), platform.clone(), random_seed());
        let (files, opened) = futures_lite::future::zip(files, backends.open(&platform)).await;
        let (surface, pipelines) = opened.map_err(|cause| host::tell(&ToPage::NoGraphics { cause })).ok()?;

        let folder = Some(Path::new(DATA));
        let (preferences, problem) = PreferencesFile::open(&platform, folder);
        let kept_preferences = preferences.preferences().clone();
        let (ending_sender, endings) = mpsc::channel();
        let mut launch = Launch {
            notices: problem.into_iter().collect(),
            endings: Some(ending_sender),
            lobby_flags: lobby_flags(&setup.query),
            ..Launch::new(&platform, folder, kept_preferences.clone(), random_seed())
        };
        if let Err(cause) = apply_query(&setup.query, &mut launch) {
            launch
                .notices
                .push(format!("the settings in the address are left out: {cause}"));
        }

        let ctx = egui::Context::default();
        ctx.set_request_repaint_callback(|request| host::want_frame_in(request.delay));
        let picking = Picking::default();
        let shell = PageShell {
            address: setup.address,
            storage,
            picking: picking.clone(),
            sockets: Arc::new(SecureSockets::new(PageCarrier(files.saves.clone()), platform.clone())),
        };
        let mut gui = Gui::new(&ctx, pipelines, platform.clone(), Box::new(shell), launch);
        if setup.is_touch {
            gui.expect_touch();
        }
        if setup.held_seat {
            gui.take_seat_again();
        }
        platform.request_frame();
        Some(Self {
            gui,
            ctx,
            platform,
            input: Input::default(),
            viewport: setup.viewport,
            backends,
            device: Device::Ready(Box::new(surface)),
            images: Images::default(),
            frame: None,
            last_frame: Moment::START,
            appearance: Appearance::default(),
            files,
            picking,
            preferences,
            kept_preferences,
            is_storage_failing: false,
            endings,
            widgets: Vec::new(),
        })
    }

    pub fn receive(&mut self, message: FromPage) {
        let zoom = self.ctx.zoom_factor();
        match message {
            FromPage::Viewport(viewport) => self.change_viewport(viewport),
            FromPage::Pointer(pointer) => self.input.pointer(pointer, zoom),
            FromPage::Wheel(wheel) => self.input.wheel(wheel, zoom),
            FromPage::Key(key) => self.input.key(key, |press| self.gui.key(press)),
            FromPage::Typed { erased, text } => self.input.typed(erased, text),
            FromPage::Copy => self.input.events.push(egui::Event::Copy),
            FromPage::Paste { text } => self.input.events.push(egui::Event::Paste(text)),
            // A line that starts with a hash sign would be taken for a pattern's comment.
            FromPage::Link { fragment } => self.gui.open_link(format!("page{fragment}")),
            FromPage::NoFile => drop(self.picking.take()),
            FromPage::Notice { text } => self.gui.notice(&text),
            FromPage::ContextLost => {
                if let Device::Ready(surface) = &self.device {
                    surface.gpu.give_up("the context was lost");
                }
            }
        }
        self.platform.request_frame();
    }

    fn change_viewport(&mut self, viewport: Viewport) {
        let before = std::mem::replace(&mut self.viewport, viewport);
        if viewport.is_focused != before.is_focused {
            self.gui.set_focused(viewport.is_focused);
            self.input.events.push(egui::Event::WindowFocused(viewport.is_focused));
        }
        if !viewport.is_visible {
            self.gui.hide();
            // The tab may be closed next, with no further word.
            self.preferences.save_if_changed(&self.gui.preferences);
            self.files.tend();
        }
    }

    pub fn open_file(&mut self, name: &str, bytes: Vec<u8>) {
        let path = self.files.take_in(name, bytes);
        let waiting = self.picking.take();
        if waiting.is_none_or(|dialog| dialog.try_send(FileChoice::File(path.clone())).is_err()) {
            self.gui.open_file(path);
        }
        self.platform.request_frame();
    }

    pub fn tend_files(&mut self) {
        while let Ok(news) = self.files.news.try_recv() {
            match news {
                News::ChangedElsewhere => self.gui.look_at_files_again(),
                News::ToBeMerged => {
                    self.preferences.fall_back_to(self.kept_preferences.clone());
                    self.gui.look_at_files_again();
                }
                News::AllSaved => {
                    self.kept_preferences = self.preferences.preferences().clone();
                    if std::mem::take(&mut self.is_storage_failing) {
                        self.gui.notice("the browser keeps your files again");
                    }
                }
                News::Failed { cause } => {
                    if !std::mem::replace(&mut self.is_storage_failing, true) {
                        let advice = "what is new lasts only until this tab closes, and Options can export it";
                        self.gui.notice(&format!("{cause}: {advice}"));
                    }
                }
                News::Notice(text) => self.gui.notice(&text),
            }
        }
        self.files.tend();
    }

    pub fn frame(&mut self) {
        self.tend_device();
        let now = self.platform.now();
        let Device::Ready(surface) = &self.device else { return };
        // The browser keeps frames to the display's rate by itself.
        let due = self.last_frame + frame_interval(surface.gpu.kind(), Duration::ZERO, self.gui.load_on_runner());
        if now < due {
            return host::want_frame_in(due.since(now));
        }
        self.last_frame = now;
        let longest_side = surface.longest_side();
        self.gui.update();
        self.lay_out(longest_side);
        // A drag changes a value in every frame, and only its last one matters.
        if !self.ctx.input(|input| input.pointer.any_down()) {
            self.gui.save_preferences(&mut self.preferences);
        }
        for ended in self.endings.try_iter() {
            self.platform.spawn(async || announce(ended).await);
        }
        self.tend_files();
    }

    fn lay_out(&mut self, longest_side: u32) {
        let wanted = self.viewport.pixels.map(|side| side.max(1));
        // The page stretches a canvas that is too small for it.
        let share = (longest_side as f32 / wanted[0].max(wanted[1]) as f32).min(1.0);
        let pixels = wanted.map(|side| ((share * side as f32) as u32).clamp(1, longest_side));
        let scale = share * self.viewport.scale;
        let points = egui::Vec2::from(pixels.map(|side| side as f32)) / (scale * self.ctx.zoom_factor());
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points)),
            max_texture_side: Some(longest_side as usize),
            time: Some(self.last_frame.since(Moment::START).as_secs_f64()),
            events: std::mem::take(&mut self.input.events),
            focused: self.viewport.is_focused && self.viewport.is_visible,
            ..Default::default()
        };
        let info = input.viewports.entry(ViewportId::ROOT).or_default();
        info.native_pixels_per_point = Some(scale);
        info.fullscreen = Some(self.viewport.is_full_screen);

        let mut output = self.ctx.run_ui(input, |ui| self.gui.show(ui));
        let has_field_changed = self.gui.after_frame();
        let root = output.viewport_output.remove(&ViewportId::ROOT);
        for command in root.into_iter().flat_map(|root| root.commands) {
            if let ViewportCommand::Fullscreen(is_wanted) = command {
                host::tell(&ToPage::FullScreen { is_wanted });
            }
        }
        self.pass_on(output.platform_output);
        self.images.take_in(output.textures_delta);
        let frame = Frame {
            pixels,
            pixels_per_point: output.pixels_per_point,
            primitives: self.ctx.tessellate(output.shapes, output.pixels_per_point),
        };
        if has_field_changed || self.images.has_news() || self.frame.as_ref() != Some(&frame) {
            self.paint(frame);
        }
    }

    fn pass_on(&mut self, output: egui::PlatformOutput) {
        let zoom = self.ctx.zoom_factor();
        self.widgets = inspect::widgets_in(&output, zoom);
        let appearance = Appearance {
            cursor: name_in_css(output.cursor_icon),
            typing_at: output.ime.map(|ime| (zoom * ime.rect.min).into()),
            is_watched: self.gui.is_being_watched(),
            holds_seat: self.gui.holds_seat(),
        };
        if appearance != self.appearance {
            self.appearance = appearance.clone();
            host::tell(&ToPage::Appearance(appearance));
        }
        for command in output.commands {
            if let OutputCommand::CopyText(text) = command {
                host::tell(&ToPage::Copy { text });
            }
        }
    }

    fn paint(&mut self, frame: Frame) {
        let Device::Ready(surface) = &mut self.device else {
            return;
        };
        let had_presented = surface.has_presented;
        let is_shown = surface.paint(&frame, &mut self.images, || ()).unwrap_or(false);
        self.frame = is_shown.then_some(frame);
        if !is_shown {
            host::want_frame_in(Duration::from_millis(50));
        } else if !had_presented {
            host::tell(&ToPage::Shown);
        }
    }

    fn tend_device(&mut self) {
        match &self.device {
            Device::Ready(surface) if surface.gpu.check().is_ok() => {}
            Device::Ready(surface) => {
                self.gui.release_device();
                self.backends
                    .note_loss(surface.gpu.description.backend, self.platform.now());
                let (backends, platform) = (self.backends.clone(), self.platform.clone());
                let (sender, opened) = mpsc::channel();
                scheduler::spawn_here(async move {
                    sender.send(backends.open(&platform).await).ok();
                    platform.request_frame();
                });
                self.device = Device::Wanted(opened);
            }
            Device::Wanted(opened) => match opened.try_recv() {
                Ok(Ok((surface, pipelines))) => {
                    self.device = Device::Ready(Box::new(surface));
                    self.images.send_all_again();
                    self.gui.attach_device(pipelines);
                    self.gui
                        .notice("the graphics device was lost, and the game carries on with a new one");
                }
                Ok(Err(cause)) => host::tell(&ToPage::NoGraphics { cause }),
                Err(_) => {}
            },
        }
    }

    /// The widgets are known from the frame after the first call on.
    pub fn describe(&mut self) -> String {
        if self.widgets.is_empty() {
            self.ctx.enable_accesskit();
            self.platform.request_frame();
        }
        let backend = match &self.device {
            Device::Ready(surface) => Some(surface.gpu.description.backend),
            Device::Wanted(_) => None,
        };
        let description = serde_json::json!({
            "screen": self.gui.screen_name(),
            "backend": backend,
            "isMoving": self.gui.is_being_watched(),
            "generation": self.gui.generation(),
            "hasUnseenInput": !self.input.events.is_empty(),
            "widgets": self.widgets,
        });
        description.to_string()
    }
}

async fn announce(EndedMatch { log, engine }: EndedMatch) {
    let Ok(log) = log.await else { return };
    let Ok(replay) = replay_as_text(&log) else { return };
    // The reference engine runs on the processor too.
    let engine = if engine == EngineKind::Gpu {
        engine
    } else {
        EngineKind::Cpu
    };
    host::tell(&ToPage::MatchOver {
        replay,
        engine: engine.id(),
    });
}
