//! The open window: its events, its frames, and getting a new device when one is lost.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use egui::{ViewportId, ViewportInfo};
use egui_winit::accesskit_winit;
use winit::event::{ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::ModifiersState;
use winit::window::Window;

use super::alarm::Alarm;
use super::clipboard::Clipboard;
use super::geometry::GeometryFile;
use super::graphics::{Graphics, Recovery};
use super::screensaver::ScreensaverGuard;
use super::shell::DesktopShell;
use super::speaker::Speaker;
use super::{Folders, Home, Signal, icon, is_wayland, keyboard};
use crate::engine::device::catch_quietly;
use crate::platform::native::{self, Wait};
use crate::platform::terminal::notice;
use crate::ui::render::{Frame, USUAL_REFRESH, frame_beat, frame_interval};
use crate::ui::{Gui, KeyPress, PreferencesFile};

const STEERING_TIME: Duration = Duration::from_millis(300);
const TITLE: &str = "Life for Two";
/// Nothing can be drawn meanwhile, so the title has to say it.
const TITLE_IN_OUTAGE: &str = "Life for Two (waiting for the graphics device)";

pub struct GameWindow {
    gui: Gui,
    graphics: Graphics,
    input: egui_winit::State,
    clipboard: Clipboard,
    window: Arc<Window>,
    viewport: ViewportInfo,
    preferences: PreferencesFile,
    geometry: GeometryFile,
    screensaver: ScreensaverGuard,
    modifiers: ModifiersState,
    last_pointer_move: Option<WindowEvent>,
    /// The latest that was laid out.
    frame: Option<Frame>,
    /// Whether it differs from what the window shows.
    is_frame_unshown: bool,
    /// Another was asked for meanwhile.
    is_wake_owed: bool,
    last_frame: Instant,
    last_steering: Instant,
    /// The time between two refreshes of the monitor that the window is on.
    refresh: Duration,
    alarm: Alarm,
}

impl GameWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        proxy: &EventLoopProxy<Signal>,
        Home {
            launch,
            preferences,
            drivers,
        }: Home,
    ) -> anyhow::Result<Self> {
        let geometry = GeometryFile::open(Folders::find().map(|folders| folders.config).as_deref());
        // Hidden at first, because screen readers must be set up before it shows.
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_window_icon(icon::icon())
            .with_theme(Some(winit::window::Theme::Dark))
            .with_visible(false);
        let attributes = geometry.apply(attributes, event_loop);
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let (graphics, pipelines) = Graphics::open(drivers.clone(), event_loop, &window)?;

        let alarm_proxy = proxy.clone();
        let alarm = Alarm::start(move || {
            // The loop may be gone already.
            alarm_proxy.send_event(Signal::FrameWanted).ok();
        });
        let ctx = egui::Context::default();
        super::layout_log::prepare(&ctx);
        let repaint_alarm = alarm.clone();
        ctx.set_request_repaint_callback(move |request| {
            // A delay may be for ever.
            if let Some(time) = Instant::now().checked_add(request.delay) {
                repaint_alarm.ring_at(time);
            }
        });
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
            drivers,
            speaker: Speaker::start(),
            can_drop_files: !is_wayland(&window),
        };
        let gui = Gui::new(&ctx, pipelines, platform, Box::new(shell), launch);
        window.set_visible(true);
        window.request_redraw();
        Ok(Self {
            gui,
            graphics,
            input,
            clipboard: if is_wayland(&window) {
                Clipboard::UNUSED
            } else {
                Clipboard::open()
            },
            refresh: refresh_of(&window),
            last_steering: Instant::now(),
            window,
            viewport: ViewportInfo::default(),
            preferences,
            geometry,
            screensaver: ScreensaverGuard::start(),
            modifiers: ModifiersState::default(),
            last_pointer_move: None,
            frame: None,
            is_frame_unshown: false,
            is_wake_owed: false,
            last_frame: Instant::now(),
            alarm,
        })
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(is_focused) => self.gui.set_focused(*is_focused),
            WindowEvent::Moved(_) | WindowEvent::Resized(_) => {
                self.refresh = refresh_of(&self.window);
                self.alarm.ring_at(self.geometry.note_change());
            }
            WindowEvent::MouseWheel { .. } => self.last_steering = Instant::now(),
            WindowEvent::CursorMoved { .. } => {
                self.last_pointer_move = Some(event.clone());
                if self.input.egui_ctx().input(|input| input.pointer.any_down()) {
                    self.last_steering = Instant::now();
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
                if self.gui.key(&key) {
                    return;
                }
                if key.may_paste() {
                    self.clipboard.fetch(&mut self.input);
                }
            }
            _ => {}
        }
        if self.input.on_window_event(&self.window, event).repaint {
            self.request_frame();
        }
    }

    /// In a debug build, Ctrl+Shift+F12 destroys the device and Ctrl+Shift+F9 panics, so that both can be tested.
    fn fail_on_request(&self, key: &KeyPress) {
        if !(cfg!(debug_assertions) && key.command && key.shift) {
            return;
        }
        match (key.position.as_str(), &self.graphics.screen) {
            ("F12", Some(screen)) => screen.gpu.device.destroy(),
            ("F9", _) => panic!("asked for, under the arguments {:?}", std::env::args_os()),
            _ => {}
        }
    }

    pub fn handle_accessibility(&mut self, event: accesskit_winit::WindowEvent) {
        match event {
            accesskit_winit::WindowEvent::InitialTreeRequested => self.input.egui_ctx().enable_accesskit(),
            accesskit_winit::WindowEvent::ActionRequested(request) => self.input.on_accesskit_action_request(request),
            accesskit_winit::WindowEvent::AccessibilityDeactivated => self.input.egui_ctx().disable_accesskit(),
        }
        self.request_frame();
    }

    fn frame_interval(&self) -> Duration {
        let Some(screen) = &self.graphics.screen else {
            return self.refresh;
        };
        // Somebody who is steering the camera wants frames more than generations.
        let load = if self.last_steering.elapsed() < STEERING_TIME {
            0.0
        } else {
            self.gui.load_on_runner()
        };
        frame_interval(screen.gpu.kind(), self.refresh, load)
    }

    /// Asks for a frame as soon as one may follow the last.
    fn request_frame(&self) {
        self.alarm.ring_at(self.last_frame + self.frame_interval());
    }

    pub fn may_close(&mut self) -> bool {
        self.gui.may_close().wait()
    }

    pub fn wants_to_close(&mut self) -> bool {
        self.gui.wants_to_close() || (self.gui.take_wish_to_quit() && self.may_close())
    }

    /// Lays out a frame if one is due, and has it drawn only if it differs from the last.
    pub fn wake(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        if Instant::now() < self.last_frame + self.frame_interval() {
            self.request_frame();
            return Ok(());
        }
        // The system may keep a hidden window from drawing for a long time. A guest's arrival must still be heard.
        if self.is_frame_unshown {
            self.is_wake_owed = true;
            self.gui.update();
        } else {
            self.lay_out(event_loop)?;
        }
        if self.is_frame_unshown {
            self.window.request_redraw();
        }
        Ok(())
    }

    /// Draws the window, changed or not. The system asks for that too, when it has lost what the window showed.
    pub fn draw(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        if !self.is_frame_unshown || self.frame.as_ref().map(|frame| frame.pixels) != self.drawable_pixels() {
            self.lay_out(event_loop)?;
        }
        self.is_frame_unshown = false;
        if std::mem::take(&mut self.is_wake_owed) {
            self.request_frame();
        }
        let Graphics { screen, images, .. } = &mut self.graphics;
        let Some((screen, frame)) = screen.as_mut().zip(self.frame.as_ref()) else {
            return Ok(());
        };
        // On Wayland, no redraw comes after this notice unless a frame is presented.
        if let Ok(true) = screen.paint(frame, images, || self.window.pre_present_notify()) {
            // The window tests count these.
            log::debug!("presented a frame");
            self.graphics.note_frame_shown();
        } else {
            self.frame = None;
            self.alarm.ring_at(Instant::now() + Duration::from_millis(50));
        }
        Ok(())
    }

    /// Gives the size of a frame, unless nothing can be drawn.
    fn drawable_pixels(&self) -> Option<[u32; 2]> {
        let longest_side = self.graphics.screen.as_ref()?.longest_side();
        let pixels = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(longest_side));
        (!pixels.contains(&0) && self.window.is_minimized() != Some(true)).then_some(pixels)
    }

    fn lay_out(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let interval = self.frame_interval();
        self.last_frame = frame_beat(self.last_frame + interval, interval, Instant::now());
        self.tend_device(event_loop)?;
        self.gui.update();
        self.screensaver.set_blocking(self.gui.is_being_watched());
        let before = self.frame.take();
        let Some(pixels) = self.drawable_pixels() else {
            return Ok(());
        };

        let ctx = self.input.egui_ctx().clone();
        // egui-winit's `update_viewport_info` would also ask for the monitor's size, and panic if that has just gone.
        self.viewport.native_pixels_per_point = Some(self.window.scale_factor() as f32);
        self.viewport.fullscreen = Some(self.window.fullscreen().is_some());
        self.viewport.focused = Some(self.window.has_focus());
        let mut input = self.input.take_egui_input(&self.window);
        input.viewports.insert(ViewportId::ROOT, self.viewport.clone());
        let mut output = ctx.run_ui(input, |ui| self.gui.show(ui));
        let screen_name = self.gui.screen_name();
        let has_field_changed = self.gui.after_frame();

        super::layout_log::write(&output.platform_output, output.pixels_per_point);
        self.clipboard.store(&mut output.platform_output);
        self.input.handle_platform_output(&self.window, output.platform_output);
        let root = output.viewport_output.remove(&ViewportId::ROOT);
        if root.as_ref().is_some_and(|root| !root.repaint_delay.is_zero()) {
            // The window tests wait for this.
            log::debug!("at rest in {pixels:?}: {screen_name}");
        }
        let commands = root.map(|root| root.commands).unwrap_or_default();
        egui_winit::process_viewport_commands(&ctx, &mut self.viewport, commands, &self.window, &mut Vec::new());
        self.frame = Some(Frame {
            pixels,
            pixels_per_point: output.pixels_per_point,
            primitives: ctx.tessellate(output.shapes, output.pixels_per_point),
        });
        self.graphics.images.take_in(output.textures_delta);
        self.is_frame_unshown |= has_field_changed || self.graphics.images.has_news() || self.frame != before;
        // A drag changes a value in every frame, and only its last one matters.
        if !ctx.input(|input| input.pointer.any_down()) {
            self.save_preferences();
        }
        Ok(())
    }

    fn save_preferences(&mut self) {
        self.gui.save_preferences(&mut self.preferences);
        if let Some(time) = self.geometry.save_if_due(&self.window) {
            self.alarm.ring_at(time);
        }
    }

    /// Replaces a device that is lost, or one that the player has asked to leave for a better one.
    fn tend_device(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        if self.graphics.loss().is_some() || self.gui.take_wish_for_new_device() {
            // Letting go of a lost device can panic.
            catch_quietly(|| self.gui.release_device()).ok();
            self.graphics.begin_outage();
            self.window.set_title(TITLE_IN_OUTAGE);
        }
        match self.graphics.recover(event_loop) {
            None => {}
            Some(Recovery::AskAgainAt(time)) => self.alarm.ring_at(time),
            Some(Recovery::Done(pipelines)) => {
                self.window.set_title(TITLE);
                self.gui.attach_device(*pipelines);
            }
            Some(Recovery::Failed(error)) => {
                let Some(place) = self.gui.shut_down().wait() else {
                    return Err(error);
                };
                bail!("{error}; the match is saved in {place}, and the next start offers to resume it");
            }
        }
        for text in self.graphics.take_notices() {
            self.gui.notice(&text);
        }
        Ok(())
    }

    /// It fails if work is lost that the player has not chosen to give up.
    pub fn close(mut self) -> anyhow::Result<()> {
        // A window that was destroyed from outside cannot be asked for its place, and winit panics.
        catch_quietly(|| self.geometry.save(&self.window)).ok();
        self.window.set_visible(false);
        self.preferences
            .save_if_changed(&self.gui.preferences)
            .into_iter()
            .for_each(notice);
        self.gui.shut_down().wait();
        if !self.gui.wants_to_close() && !self.gui.unsaved_work().is_empty() {
            bail!("the window was closed before everything could be saved");
        }
        Ok(())
    }
}

/// The match is saved even if the window goes down with a panic.
impl Drop for GameWindow {
    fn drop(&mut self) {
        self.gui.shut_down().wait();
        self.gui.unsaved_work().into_iter().for_each(notice);
        catch_quietly(|| self.gui.release_device()).ok();
        self.graphics.discard_screen();
    }
}

fn refresh_of(window: &Window) -> Duration {
    // winit can panic over a monitor that has just gone.
    let asked = catch_quietly(|| window.current_monitor()?.refresh_rate_millihertz());
    let millihertz = asked.ok().flatten().filter(|&rate| rate >= 20_000);
    millihertz.map_or(USUAL_REFRESH, |rate| Duration::from_secs(1000) / rate)
}
