//! The open window: opening it, passing its events to the frame loop, and closing it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use egui::{ViewportId, ViewportInfo};
use egui_winit::accesskit_winit;
use winit::event::{ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::ModifiersState;
use winit::window::Window;

use super::alarm::FrameAlarm;
use super::geometry::GeometryFile;
use super::graphics::Graphics;
use super::pane::{TITLE, WindowPane};
use super::screensaver::ScreensaverGuard;
use super::shell::DesktopShell;
use super::speaker::Speaker;
use super::{Folders, Home, Signal, icon, is_wayland, keyboard};
use crate::engine::device::catch_quietly;
use crate::platform::native::{self, Wait};
use crate::platform::terminal::notice;
use crate::ui::render::USUAL_REFRESH;
use crate::ui::{FrameLoop, Gui, KeyPress, NewDevice, Pane, shutdown};

/// The game in a window on the desktop.
pub struct GameWindow {
    frames: FrameLoop,
    pane: WindowPane,
    screensaver: ScreensaverGuard,
    modifiers: ModifiersState,
    last_pointer_move: Option<WindowEvent>,
}

impl GameWindow {
    pub fn open(event_loop: &ActiveEventLoop, proxy: &EventLoopProxy<Signal>, home: Home) -> anyhow::Result<Self> {
        let geometry = GeometryFile::open(Folders::find().map(|folders| folders.config).as_deref());
        // Hidden at first, because screen readers must be set up before it shows.
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_window_icon(icon::icon())
            .with_theme(Some(winit::window::Theme::Dark))
            .with_visible(false);
        let attributes = geometry.apply(attributes, event_loop);
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let (graphics, NewDevice { pipelines, notices }) =
            Graphics::open(home.drivers.clone(), event_loop.owned_display_handle(), &window)?;

        let alarm_proxy = proxy.clone();
        // The loop may be gone already.
        let alarm = FrameAlarm::start(move || drop(alarm_proxy.send_event(Signal::FrameWanted)));
        let ctx = egui::Context::default();
        super::layout_log::prepare(&ctx);
        let repaint_alarm = alarm.clone();
        ctx.set_request_repaint_callback(move |request| repaint_alarm.ring_in(request.delay));
        let longest_side = pipelines.gpu.device.limits().max_texture_dimension_2d as usize;
        let mut input = egui_winit::State::new(
            ctx.clone(),
            ViewportId::ROOT,
            event_loop,
            Some(window.scale_factor() as f32),
            None,
            Some(longest_side),
        );
        input.init_accesskit(event_loop, &window, proxy.clone());
        let wake_alarm = alarm.clone();
        let platform = native::platform().with_frame_requests(move || wake_alarm.ring_at(Instant::now()));
        let shell = DesktopShell {
            window: window.clone(),
            drivers: home.drivers,
            speaker: Speaker::start(),
        };
        let mut gui = Gui::new(&ctx, pipelines, platform, Box::new(shell), home.launch);
        notices.iter().for_each(|text| gui.notice(text));
        window.set_visible(true);
        window.request_redraw();
        let pane = WindowPane {
            graphics,
            input,
            clipboard: (!is_wayland(&window)).then(open_clipboard).flatten(),
            refresh: refresh_of(&window),
            last_steering: Instant::now(),
            window,
            viewport: ViewportInfo::default(),
            geometry,
            alarm,
        };
        Ok(Self {
            frames: FrameLoop::new(gui, home.preferences),
            pane,
            screensaver: ScreensaverGuard::start(),
            modifiers: ModifiersState::default(),
            last_pointer_move: None,
        })
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(is_focused) => self.frames.gui.set_focused(*is_focused),
            WindowEvent::Moved(_) | WindowEvent::Resized(_) => {
                self.pane.refresh = refresh_of(&self.pane.window);
                self.pane.alarm.ring_at(self.pane.geometry.note_change());
            }
            WindowEvent::MouseWheel { .. } => self.pane.last_steering = Instant::now(),
            WindowEvent::CursorMoved { .. } => {
                self.last_pointer_move = Some(event.clone());
                if self.pane.input.egui_ctx().input(|input| input.pointer.any_down()) {
                    self.pane.last_steering = Instant::now();
                }
            }
            // egui keeps the pointer in points, which go stale when the scale changes under a pointer at rest.
            WindowEvent::MouseInput { .. } => {
                if let Some(moved) = self.last_pointer_move.clone() {
                    self.handle(&moved);
                }
            }
            // Synthetic presses are keys that were already down when the window got the focus.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } if event.state == ElementState::Pressed => {
                let key = keyboard::translate(event, self.modifiers);
                self.fail_on_request(&key);
                if self.frames.gui.key(&key) {
                    return;
                }
                if let Some(clipboard) = self.pane.clipboard.as_mut().filter(|_| key.may_paste()) {
                    let text = clipboard.get_text().unwrap_or_default();
                    self.pane.input.set_clipboard_text(text);
                }
            }
            WindowEvent::KeyboardInput { event, .. } if event.state == ElementState::Released => {
                self.frames
                    .gui
                    .key_up(&keyboard::translate(event, self.modifiers).position);
            }
            _ => {}
        }
        if self.pane.input.on_window_event(&self.pane.window, event).repaint {
            self.frames.request_frame(&self.pane);
        }
    }

    /// In a debug build, Ctrl+Shift+F12 destroys the device and Ctrl+Shift+F9 panics, so that both can be tested.
    fn fail_on_request(&self, key: &KeyPress) {
        if !(cfg!(debug_assertions) && key.command && key.shift) {
            return;
        }
        match (key.position.as_str(), self.pane.gpu()) {
            ("F12", Some(gpu)) => gpu.device.destroy(),
            ("F9", _) => panic!("asked for, under the arguments {:?}", std::env::args_os()),
            _ => {}
        }
    }

    pub fn handle_accessibility(&mut self, event: accesskit_winit::WindowEvent) {
        match event {
            accesskit_winit::WindowEvent::InitialTreeRequested => self.pane.input.egui_ctx().enable_accesskit(),
            accesskit_winit::WindowEvent::ActionRequested(request) => {
                self.pane.input.on_accesskit_action_request(request)
            }
            accesskit_winit::WindowEvent::AccessibilityDeactivated => self.pane.input.egui_ctx().disable_accesskit(),
        }
        self.frames.request_frame(&self.pane);
    }

    pub fn may_close(&mut self) -> bool {
        shutdown::may_close(&mut self.frames.gui).wait()
    }

    pub fn wants_to_close(&mut self) -> bool {
        shutdown::is_decided(&self.frames.gui) || (shutdown::take_request(&mut self.frames.gui) && self.may_close())
    }

    /// Lays out a frame if one is due, and asks the system to have it drawn if it differs from the last.
    pub fn wake(&mut self) -> anyhow::Result<()> {
        let woken = self.frames.wake(&mut self.pane);
        if woken.map_err(|error| self.give_up(error))? {
            self.pane.window.request_redraw();
        }
        self.screensaver.set_blocking(self.frames.gui.status().is_moving);
        Ok(())
    }

    pub fn draw(&mut self) -> anyhow::Result<()> {
        let drawn = self.frames.draw(&mut self.pane);
        drawn.map_err(|error| self.give_up(error))
    }

    /// Saves the match after the last device has failed, and adds to the error where it is.
    fn give_up(&mut self, error: anyhow::Error) -> anyhow::Error {
        match shutdown::finish(&mut self.frames.gui).wait() {
            Some(place) => anyhow!("{error}; the match is saved in {place}, and the next start offers to resume it"),
            None => error,
        }
    }

    /// Closes the window. It fails if work is lost that the player has not chosen to give up.
    pub fn close(mut self) -> anyhow::Result<()> {
        // A window that was destroyed from outside cannot be asked for its place, and winit panics.
        catch_quietly(|| self.pane.geometry.save(&self.pane.window)).ok();
        self.pane.window.set_visible(false);
        self.frames.save_preferences_now().into_iter().for_each(notice);
        shutdown::finish(&mut self.frames.gui).wait();
        if !shutdown::is_decided(&self.frames.gui) && !shutdown::unsaved_work(&self.frames.gui).is_empty() {
            bail!("the window was closed before everything could be saved");
        }
        Ok(())
    }
}

/// The match is saved even if the window goes down with a panic.
impl Drop for GameWindow {
    fn drop(&mut self) {
        shutdown::finish(&mut self.frames.gui).wait();
        shutdown::unsaved_work(&self.frames.gui).into_iter().for_each(notice);
        self.frames.release_device();
        self.pane.graphics.discard_screen();
    }
}

fn open_clipboard() -> Option<arboard::Clipboard> {
    let opened = arboard::Clipboard::new();
    opened.inspect_err(|error| log::info!("no clipboard: {error}")).ok()
}

fn refresh_of(window: &Window) -> Duration {
    // winit can panic over a monitor that has just gone.
    let asked = catch_quietly(|| window.current_monitor()?.refresh_rate_millihertz());
    let millihertz = asked.ok().flatten().filter(|&rate| rate >= 20_000);
    millihertz.map_or(USUAL_REFRESH, |rate| Duration::from_secs(1000) / rate)
}
