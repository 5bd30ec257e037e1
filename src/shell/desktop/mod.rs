//! The window, and the files that belong to the user rather than to a match. The only user of winit.

mod alarm;
mod geometry;
mod graphics;
mod icon;
mod keyboard;
mod layout_log;
pub mod network;
mod pane;
mod probe_window;
mod screensaver;
mod shell;
mod signals;
mod speaker;
mod window;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use anyhow::anyhow;
use egui_winit::accesskit_winit;
pub use probe_window::probe_with_window;
use window::GameWindow;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Window, WindowId};

use crate::ui::{Launch, PreferencesFile};

/// Where preferences and matches are kept.
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// Gives the platform's folders, unless `LIFE_FOR_TWO_HOME` names one for both.
    pub fn find() -> Option<Self> {
        if let Some(home) = std::env::var_os("LIFE_FOR_TWO_HOME").filter(|home| !home.is_empty()) {
            return Some(Self {
                config: home.clone().into(),
                data: home.into(),
            });
        }
        let folders = directories::ProjectDirs::from("", "", "life-for-two")?;
        Some(Self {
            config: folders.config_dir().into(),
            data: folders.data_dir().into(),
        })
    }
}

/// What a window starts from.
pub struct Home {
    pub launch: Launch,
    pub preferences: PreferencesFile,
    pub drivers: crate::shell::drivers::Drivers,
}

enum Signal {
    FrameWanted,
    /// The program has been told to end, and nobody can be asked about it.
    Terminate,
    Accessibility(accesskit_winit::Event),
}

impl From<accesskit_winit::Event> for Signal {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Accessibility(event)
    }
}

struct App {
    /// What the window will open with. It is taken when the window opens.
    waiting: Option<Home>,
    window: Option<GameWindow>,
    proxy: EventLoopProxy<Signal>,
    result: anyhow::Result<()>,
}

pub fn run(home: Home) -> anyhow::Result<()> {
    let mut builder = EventLoop::with_user_event();
    // The default menu's Quit ends the program without asking, so Cmd+Q is taken as a key instead.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop = builder.build().map_err(|error| {
        log::info!("no event loop: {error}");
        anyhow!("there is no display to open a window on, but --benchmark and simulate work without one")
    })?;
    let proxy = event_loop.create_proxy();
    signals::listen(move || drop(proxy.send_event(Signal::Terminate)));
    let mut app = App {
        waiting: Some(home),
        window: None,
        proxy: event_loop.create_proxy(),
        result: Ok(()),
    };
    event_loop.run_app(&mut app)?;
    app.result
}

/// Shows the last error in a message box, if the application was opened from the Finder and so has no terminal.
pub fn show_error_if_unseen(error: &anyhow::Error) {
    let is_in_bundle = || {
        std::env::current_exe().is_ok_and(|path| path.parent().is_some_and(|folder| folder.ends_with("Contents/MacOS")))
    };
    if cfg!(target_os = "macos") && !std::io::stderr().is_terminal() && is_in_bundle() {
        let dialog = rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Life for Two");
        dialog.set_description(format!("{error:#}")).show();
    }
}

impl App {
    fn exit_if_asked(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.as_mut().is_some_and(GameWindow::wants_to_close) {
            event_loop.exit();
        }
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: anyhow::Result<()>) {
        if result.is_err() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Signal> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(home) = self.waiting.take() {
            let opened = GameWindow::open(event_loop, &self.proxy, home).map(|window| self.window = Some(window));
            signals::IS_OPEN.store(true, Ordering::Relaxed);
            self.stop_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event_loop.exiting() {
            return;
        }
        let Some(window) = self.window.as_mut() else { return };
        match event {
            WindowEvent::CloseRequested if !window.may_close() => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let drawn = window.draw();
                self.stop_on_error(event_loop, drawn);
            }
            event => window.handle(&event),
        }
        self.exit_if_asked(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match (&mut self.window, signal) {
            (_, Signal::Terminate) => event_loop.exit(),
            (Some(window), Signal::FrameWanted) if !event_loop.exiting() => {
                let woken = window.wake();
                self.stop_on_error(event_loop, woken);
                self.exit_if_asked(event_loop);
            }
            (Some(window), Signal::Accessibility(event)) => window.handle_accessibility(event.window_event),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        let closed = self.window.take().map_or(Ok(()), GameWindow::close);
        if self.result.is_ok() {
            self.result = closed;
        }
    }
}

fn is_wayland(window: &Window) -> bool {
    window
        .display_handle()
        .is_ok_and(|display| matches!(display.as_raw(), RawDisplayHandle::Wayland(_)))
}
