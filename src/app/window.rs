//! The open window: its events, its frames, and getting a new device when one is lost.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use egui::{ViewportId, ViewportInfo};
use egui_winit::accesskit_winit;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::keyboard::ModifiersState;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::Window;

use super::clipboard::Clipboard;
use super::preferences_file::PreferencesFile;
use super::screen::{Images, Screen};
use super::{Signal, icon, keyboard};
use crate::gpu::catch_quietly;
use crate::ui::{Gui, KeyPress, Launch};

const USUAL_SIZE: LogicalSize<f64> = LogicalSize::new(1120.0, 780.0);
/// For where nothing else holds the frame rate down. A software adapter draws with the cores that also step.
const SHORTEST_FRAME: Duration = Duration::from_millis(6);
const SHORTEST_SOFTWARE_FRAME: Duration = Duration::from_millis(25);
/// A device that is lost more often than this in a minute will not get better.
const MOST_LOSSES: usize = 3;

pub struct GameWindow {
    gui: Gui,
    /// `None` only while one device makes way for the next.
    screen: Option<Screen>,
    images: Images,
    input: egui_winit::State,
    clipboard: Clipboard,
    window: Arc<Window>,
    viewport: ViewportInfo,
    preferences: PreferencesFile,
    modifiers: ModifiersState,
    last_pointer_move: Option<WindowEvent>,
    last_frame: Instant,
    next_frame: Option<Instant>,
    losses: Vec<Instant>,
}

impl GameWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        proxy: &EventLoopProxy<Signal>,
        launch: Launch,
        preferences: PreferencesFile,
    ) -> anyhow::Result<Self> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room = monitor
            .map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()))
            .filter(|room| room.width >= 320.0);
        let size = room.map_or(USUAL_SIZE, |room| {
            LogicalSize::new(USUAL_SIZE.width.min(0.95 * room.width), USUAL_SIZE.height.min(0.88 * room.height))
        });
        // Hidden at first, because screen readers must be set up before it shows.
        let attributes = Window::default_attributes()
            .with_title("Life for Two")
            .with_window_icon(icon::icon())
            .with_theme(Some(winit::window::Theme::Dark))
            .with_inner_size(size)
            .with_min_inner_size(LogicalSize::new(400.0, 300.0))
            .with_visible(false);
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let screen = Screen::open(event_loop, &window)?;

        let (ctx, repaint_proxy) = (egui::Context::default(), proxy.clone());
        ctx.set_request_repaint_callback(move |request| {
            // The loop may be gone already, and a delay may be for ever.
            Instant::now().checked_add(request.delay).map(|when| repaint_proxy.send_event(Signal::RepaintAt(when)));
        });
        let longest_side = screen.gpu.device.limits().max_texture_dimension_2d as usize;
        let mut input = egui_winit::State::new(
            ctx.clone(),
            ViewportId::ROOT,
            event_loop,
            Some(window.scale_factor() as f32),
            None,
            Some(longest_side),
        );
        input.init_accesskit(event_loop, &window, proxy.clone());
        let wake_proxy = proxy.clone();
        let wake = Arc::new(move || drop(wake_proxy.send_event(Signal::RepaintAt(Instant::now()))));
        let gui = screen.gpu.guarded(|| Gui::new(&ctx, &screen.gpu, screen.format(), wake, launch))?;
        window.set_visible(true);
        let now = Instant::now();
        Ok(Self {
            gui,
            screen: Some(screen),
            images: Images::default(),
            input,
            clipboard: if is_wayland(&window) { Clipboard::UNUSED } else { Clipboard::open() },
            window,
            viewport: ViewportInfo::default(),
            preferences,
            modifiers: ModifiersState::default(),
            last_pointer_move: None,
            last_frame: now,
            next_frame: Some(now),
            losses: Vec::new(),
        })
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { .. } => self.last_pointer_move = Some(event.clone()),
            // egui keeps the pointer in points, which go stale when the scale changes under a pointer at rest.
            WindowEvent::MouseInput { .. } => {
                if let Some(moved) = self.last_pointer_move.clone() {
                    self.handle(&moved);
                }
            }
            // Synthetic presses are keys that were already down when the window got the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state == ElementState::Pressed => {
                let key = keyboard::translate(event, self.modifiers);
                self.lose_device_on_request(&key);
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
            self.repaint_at(Instant::now());
        }
    }

    /// In a debug build, Ctrl+Shift+F12 destroys the device, so that recovery can be tested.
    fn lose_device_on_request(&self, key: &KeyPress) {
        if cfg!(debug_assertions) && key.command && key.shift && key.position == "F12" {
            self.screen.iter().for_each(|screen| screen.gpu.device.destroy());
        }
    }

    pub fn handle_accessibility(&mut self, event: accesskit_winit::WindowEvent) {
        match event {
            accesskit_winit::WindowEvent::InitialTreeRequested => self.input.egui_ctx().enable_accesskit(),
            accesskit_winit::WindowEvent::ActionRequested(request) => self.input.on_accesskit_action_request(request),
            accesskit_winit::WindowEvent::AccessibilityDeactivated => self.input.egui_ctx().disable_accesskit(),
        }
        self.repaint_at(Instant::now());
    }

    pub fn repaint_at(&mut self, when: Instant) {
        self.next_frame = Some(self.next_frame.map_or(when, |next| next.min(when)));
    }

    /// Asks for a frame if one is due. Otherwise it says when one will be, if ever.
    pub fn request_due_frame(&mut self) -> Option<Instant> {
        let is_software = self.screen.as_ref()?.gpu.is_software();
        let due =
            self.next_frame?.max(self.last_frame + if is_software { SHORTEST_SOFTWARE_FRAME } else { SHORTEST_FRAME });
        if due > Instant::now() {
            return Some(due);
        }
        self.next_frame = None;
        self.window.request_redraw();
        None
    }

    pub fn draw(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        self.last_frame = Instant::now();
        if let Some(Err(loss)) = self.screen.as_ref().map(|screen| screen.gpu.check()) {
            self.replace_device(event_loop).map_err(|error| {
                log::info!("no new device: {error:#}");
                let saved = self.gui.shut_down().map(|path| {
                    format!("; the match is saved in {}, and the next start offers to resume it", path.display())
                });
                anyhow!("{loss}, and could not be started again{}", saved.unwrap_or_default())
            })?;
        }
        let pixels: [u32; 2] = self.window.inner_size().into();
        let Some(screen) =
            self.screen.as_mut().filter(|_| !pixels.contains(&0) && self.window.is_minimized() != Some(true))
        else {
            return Ok(());
        };

        let ctx = self.input.egui_ctx().clone();
        egui_winit::update_viewport_info(&mut self.viewport, &ctx, &self.window, false);
        let mut input = self.input.take_egui_input(&self.window);
        input.viewports.insert(ViewportId::ROOT, self.viewport.clone());
        self.gui.update();
        let mut output = ctx.run_ui(input, |ui| self.gui.show(ui));
        self.gui.after_frame();
        if let Some(notice) = self.preferences.save_if_changed(&self.gui.preferences) {
            self.gui.notice(&notice);
        }

        self.clipboard.store(&mut output.platform_output);
        self.input.handle_platform_output(&self.window, output.platform_output);
        let commands = output.viewport_output.remove(&ViewportId::ROOT).map(|root| root.commands).unwrap_or_default();
        egui_winit::process_viewport_commands(&ctx, &mut self.viewport, commands, &self.window, &mut Vec::new());
        self.images.take_in(output.textures_delta);
        let primitives = ctx.tessellate(output.shapes, output.pixels_per_point);
        self.window.pre_present_notify();
        if !screen.paint(pixels, output.pixels_per_point, &primitives, &mut self.images).unwrap_or(false) {
            self.repaint_at(Instant::now() + Duration::from_millis(50));
        }
        Ok(())
    }

    fn replace_device(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        self.losses.retain(|loss| loss.elapsed() < Duration::from_secs(60));
        self.losses.push(Instant::now());
        anyhow::ensure!(self.losses.len() <= MOST_LOSSES, "it keeps failing");
        // A window can have only one surface at a time.
        self.discard_screen();
        let screen = self.screen.insert(Screen::open(event_loop, &self.window)?);
        self.images.send_all_again();
        Ok(screen.gpu.guarded(|| self.gui.replace_device(&screen.gpu, screen.format()))?)
    }

    /// Letting go of a lost device can panic.
    fn discard_screen(&mut self) {
        drop(catch_quietly(|| self.screen = None));
    }

    pub fn close(mut self) {
        self.window.set_visible(false);
        self.gui.shut_down();
        self.discard_screen();
    }
}

fn is_wayland(window: &Window) -> bool {
    window.display_handle().is_ok_and(|display| matches!(display.as_raw(), RawDisplayHandle::Wayland(_)))
}
