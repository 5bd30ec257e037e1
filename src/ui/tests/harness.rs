//! The game in a window of its own making.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use egui_kittest::wgpu::WgpuTestRenderer;

use crate::engine::device::{Backend, Gpu, PassedOver};
use crate::game::{Preset, Settings, Speed};
use crate::life::{Cell, Grid, Player};
use crate::net::fake::FakeNetwork;
use crate::net::{Sockets, WayBack};
use crate::platform::Platform;
use crate::platform::fake::FakeMachine;
use crate::play::View;
use crate::play::files::{Library, ReplayStore};
use crate::ui::action::{FileAction, FilePurpose};
use crate::ui::gui::{Gui, Launch};
use crate::ui::key_press::KeyPress;
use crate::ui::options::Preferences;
use crate::ui::render::Pipelines;
use crate::ui::shell::{Answer, FileChoice, Shell};
use crate::ui::shutdown;
use crate::ui::sound::Cue;
use crate::ui::theme;

/// The time that passes with each frame.
const FRAME: Duration = Duration::from_millis(20);
/// A wait gives up after this many frames.
const MOST_FRAMES: u32 = 3000;

/// Gives the one device that all the harnesses share.
pub fn device() -> Gpu {
    static SHARED: std::sync::OnceLock<Gpu> = std::sync::OnceLock::new();
    SHARED.get_or_init(crate::engine::device::new_test_gpu).clone()
}

pub fn primary_button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

pub fn key_press(position: &str) -> KeyPress {
    KeyPress {
        position: position.into(),
        symbol: Key::from_name(position.trim_start_matches("Key")),
        ..KeyPress::default()
    }
}

/// A shell that has no file dialog, and sends the sounds to the test.
#[derive(Clone, Default)]
pub struct TestShell {
    speaker: Option<Sender<Cue>>,
    network: Option<FakeNetwork>,
    calls: Rc<std::cell::Cell<u32>>,
}

impl Shell for TestShell {
    fn play_sound(&self, cue: Cue, _: f32) {
        if let Some(speaker) = &self.speaker {
            speaker.send(cue).unwrap();
        }
    }

    fn choose_file(&self, _: &FilePurpose) -> Answer<FileChoice> {
        Box::pin(async { FileChoice::NoDialog })
    }

    fn show_folder(&self, _: &std::path::Path) {}

    fn sockets(&self) -> Sockets {
        self.network.as_ref().expect("this test has a network").sockets()
    }

    fn call_for_attention(&self) {
        self.calls.set(self.calls.get() + 1);
    }

    fn try_backend(&self, _: Backend) -> Answer<Result<(), PassedOver>> {
        unreachable!("no back end is passed over")
    }
}

/// The clock, the tasks and the network of one test. Windows that share it can play each other.
#[derive(Clone, Default)]
pub struct World {
    machine: Rc<RefCell<FakeMachine>>,
    network: Rc<OnceCell<FakeNetwork>>,
}

/// The screens in a test's hands, with folders of their own.
pub struct Game {
    pub harness: Harness<'static, Option<Gui>>,
    /// The folder of the matches.
    pub folder: Rc<tempfile::TempDir>,
    /// The folder of the player's record, stamps and work in the sandbox.
    pub home: Rc<tempfile::TempDir>,
    pub sounds: Receiver<Cue>,
    /// How often the game has called for attention.
    pub calls: Rc<std::cell::Cell<u32>>,
    world: World,
}

impl Game {
    /// Opens a game whose files are on the real disk, in folders of its own.
    pub fn new(preset: Preset) -> Self {
        Self::on(preset, World::default(), FakeMachine::platform_on_disk)
    }

    pub fn on(preset: Preset, world: World, platform_of: fn(&FakeMachine) -> Platform) -> Self {
        let folders = [(); 2].map(|()| Rc::new(tempfile::tempdir().unwrap()));
        let platform = platform_of(&world.machine.borrow());
        Self::in_folders(preset, world, platform, folders, None)
    }

    /// Starts the program again, as a page does that is reloaded. Unlike a page, it says goodbye first.
    pub fn restart(mut self) -> Self {
        let (way_back, platform) = (self.gui().way_back(), self.gui().services.platform.clone());
        let (world, folders) = (self.world.clone(), [self.folder.clone(), self.home.clone()]);
        drop(self);
        world.machine.borrow_mut().advance(Duration::from_secs(2));
        Self::in_folders(Preset::Classic, world, platform, folders, way_back)
    }

    fn in_folders(
        preset: Preset,
        world: World,
        platform: Platform,
        [folder, home]: [Rc<tempfile::TempDir>; 2],
        way_back: Option<WayBack>,
    ) -> Self {
        let network = world.network.get_or_init(|| FakeNetwork::new(platform.clone())).clone();
        let mut launch = Some(Launch {
            settings: Settings {
                speed: Some(Speed::PerSecond(1)),
                ..preset.settings()
            },
            way_back,
            remember_field: preset == Preset::Classic,
            replays: ReplayStore {
                platform: platform.clone(),
                library: Some(Library::new(folder.path().into())),
                chosen: None,
            },
            ..Launch::new(&platform, Some(home.path()), Preferences::default(), 1)
        });
        let mut gpu = device();
        gpu.platform = platform.clone();
        // The renderer would only list its adapters, which GL cannot do on two threads at once.
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends: wgpu::Backends::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let setup = egui_wgpu::WgpuSetupExisting {
            instance,
            adapter: gpu.adapter.clone(),
            device: gpu.device.clone(),
            queue: gpu.queue.clone(),
        };
        let (speaker, sounds) = mpsc::channel();
        let shell = TestShell {
            speaker: Some(speaker),
            network: Some(network),
            calls: Rc::default(),
        };
        let calls = shell.calls.clone();
        let frame = move |ui: &mut egui::Ui, gui: &mut Option<Gui>| {
            let gui = gui.get_or_insert_with(|| {
                let pipelines = Pipelines::new(&gpu, wgpu::TextureFormat::Rgba8Unorm);
                let shell = Box::new(shell.clone());
                Gui::new(ui.ctx(), pipelines, platform.clone(), shell, launch.take().unwrap())
            });
            gui.update();
            gui.show(ui);
            gui.after_frame();
        };
        let builder = Harness::builder()
            .with_size(vec2(800.0, 600.0))
            .with_context_setup(theme::install)
            .renderer(WgpuTestRenderer::from_setup(egui_wgpu::WgpuSetup::Existing(setup)))
            .with_accessibility_check(true);
        Self {
            harness: builder.build_ui_state(frame, None),
            folder,
            home,
            sounds,
            calls,
            world,
        }
    }

    pub fn network(&self) -> &FakeNetwork {
        self.world.network.get().unwrap()
    }

    pub fn gui(&mut self) -> &mut Gui {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn view(&mut self) -> Arc<View> {
        self.gui().screen.live().unwrap().view.clone()
    }

    /// Lets time pass, and draws a frame.
    pub fn step(&mut self) {
        self.world.machine.borrow_mut().advance(FRAME);
        self.harness.step();
    }

    /// Draws frames until areas and panels have found their size, which they do a frame late. No time passes meanwhile.
    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.harness.step();
            self.world.machine.borrow_mut().advance(Duration::ZERO);
        }
    }

    /// Lets time pass until the screens have done something that takes a while.
    pub fn finish<T>(&mut self, work: impl AsyncFnOnce(&mut Gui) -> T) -> T {
        let gui = self.harness.state_mut().as_mut().unwrap();
        self.world.machine.borrow_mut().finish(work(gui))
    }

    pub fn may_close(&mut self) -> bool {
        self.finish(shutdown::may_close)
    }

    pub fn wait_until(&mut self, what: &str, condition: impl Fn(&mut Self) -> bool) {
        for _ in 0..MOST_FRAMES {
            if condition(self) {
                return self.settle();
            }
            self.step();
        }
        panic!("never saw {what} in {:#?}", self.harness.root());
    }

    pub fn see(&mut self, text: &str) {
        self.wait_until(text, |game| {
            game.harness.query_all_by_label_contains(text).next().is_some()
        });
    }

    pub fn wait_for_generation(&mut self, generation: u64) {
        self.wait_until("the generation", |game| {
            game.view().generation == generation && game.view().long_work.is_none()
        });
    }

    pub fn click(&mut self, label: &str) {
        self.wait_until(label, |game| game.harness.query_all_by_label(label).next().is_some());
        self.harness.get_by_label(label).click_accesskit();
        self.settle();
    }

    pub fn fill_in(&mut self, label: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, label).focus();
        self.harness.run_steps(2);
        self.harness
            .get_by_role_and_label(Role::TextInput, label)
            .type_text(text);
        self.settle();
    }

    pub fn key(&mut self, position: &str) {
        self.gui().key(&key_press(position));
        self.step();
    }

    pub fn keys(&mut self, positions: &[&str]) {
        for position in positions {
            self.key(position);
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.gui().apply(FileAction::Paste(text.into()));
    }

    /// Waits for the path dialog, and replaces its text.
    pub fn type_path(&mut self, path: &std::path::Path) {
        self.see("Path of the file");
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.fill_in("Path of the file", &path.display().to_string());
    }

    /// Gives the cells that have been placed so far.
    pub fn placed(&mut self) -> Grid {
        let view = self.view();
        view.placing().unwrap().placement.as_ref().unwrap().grid().clone()
    }

    pub fn owner(&mut self, x: u32, y: u32) -> Option<Player> {
        self.placed().get(Cell { x, y })
    }

    /// Opens a game, and goes from the first screen to the placement.
    pub fn placing(preset: Preset) -> Self {
        let mut game = Self::new(preset);
        game.click("CONTINUE");
        game
    }

    /// Opens a game on a classic match that is paused at generation 0.
    pub fn in_match() -> Self {
        let mut game = Self::new(Preset::Classic);
        game.begin_match();
        game
    }

    /// Goes from the first screen to generation 0, and pauses.
    pub fn begin_match(&mut self) {
        self.click("CONTINUE");
        self.play_and_pause();
    }

    pub fn fill_and_play(&mut self) {
        self.click("Fill the rest");
        self.click("PLAY");
    }

    /// Goes from the placement to generation 0, and pauses.
    pub fn play_and_pause(&mut self) {
        self.fill_and_play();
        self.see("Amoeba: ready");
        self.key("Space");
        self.see("Paused");
    }
}
