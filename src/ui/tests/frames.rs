//! The frame loop with no window: a texture is its pane, and the clock is the test's.

use std::cell::Cell;
use std::time::Duration;

use egui::{Event, PlatformOutput, Pos2, RawInput, Rect, ViewportCommand, pos2, vec2};

use super::harness::{TestShell, device, primary_button};
use crate::engine::EngineChoice;
use crate::engine::device::{Gpu, new_test_gpu};
use crate::game::Act;
use crate::platform::Platform;
use crate::platform::fake::FakeMachine;
use crate::platform::native::Wait;
use crate::ui::action::{Action, MatchAction};
use crate::ui::options::Preferences;
use crate::ui::render::{Frame, Images, Painter, Pipelines};
use crate::ui::{FrameLoop, Gui, Launch, NewDevice, Pane, PreferencesFile, Status};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const REFRESH: Duration = Duration::from_millis(20);
/// No adapter keeps frames further apart than this.
const LONGEST_INTERVAL: Duration = Duration::from_millis(60);

#[derive(Debug, PartialEq)]
struct NoSpareDevice;

#[derive(Default)]
struct TexturePane {
    device: Option<(Gpu, Painter)>,
    /// The device that follows a lost one.
    spare: Option<Gpu>,
    /// The device that was given up. It is kept to see whether anything else still holds it.
    lost: Option<Gpu>,
    /// The size is `None` for a minimised window.
    size: Option<[u32; 2]>,
    events: Vec<Event>,
    refuses_frames: bool,
    wake_in: Cell<Option<Duration>>,
    layouts: u32,
    paintings: u32,
    picture: Option<wgpu::TextureView>,
}

impl TexturePane {
    fn take_up(&mut self, mut gpu: Gpu, platform: Platform) -> Pipelines {
        gpu.platform = platform;
        self.device = Some((gpu.clone(), Painter::new(&gpu, FORMAT)));
        Pipelines::new(&gpu, FORMAT)
    }

    fn read_picture(&self) -> Vec<u8> {
        let (mut gpu, picture) = (self.gpu().unwrap().clone(), self.picture.as_ref().unwrap());
        gpu.platform = crate::platform::native::platform();
        let bytes = gpu.read_texture(picture.texture(), |rows| rows.flatten().copied().collect());
        bytes.wait().unwrap()
    }
}

impl Pane for TexturePane {
    type NoDevice = NoSpareDevice;

    fn wake_in(&self, delay: Duration) {
        self.wake_in.set(Some(delay));
    }

    fn refresh(&self) -> Option<Duration> {
        Some(REFRESH)
    }

    fn pixels(&self) -> Option<[u32; 2]> {
        self.size.filter(|_| self.device.is_some())
    }

    fn take_input(&mut self) -> RawInput {
        self.layouts += 1;
        let [width, height] = self.size.unwrap().map(|side| side as f32);
        RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(width, height))),
            predicted_dt: 0.1,
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        }
    }

    fn carry_out(&mut self, _: PlatformOutput, _: Vec<ViewportCommand>, _: Status) {}

    fn paint(&mut self, frame: &Frame, images: &mut Images) -> bool {
        let Some((gpu, painter)) = self.device.as_mut().filter(|_| !self.refuses_frames) else {
            return false;
        };
        let target = self.picture.insert(gpu.render_texture("pane", frame.pixels, FORMAT));
        painter.paint(target, frame, images);
        self.paintings += 1;
        true
    }

    fn gpu(&self) -> Option<&Gpu> {
        self.device.as_ref().map(|(gpu, _)| gpu)
    }

    fn give_up_device(&mut self) {
        self.picture = None;
        self.lost = self.device.take().map(|(gpu, _)| gpu);
    }

    /// Like DirectX 12, it gives no new device while there is a handle to the old one.
    fn seek_device(&mut self) -> Result<Option<NewDevice>, NoSpareDevice> {
        let Some(Gpu { platform, .. }) = self.lost.take_if(|gpu| !gpu.is_shared()) else {
            return Ok(None);
        };
        let spare = self.spare.take().ok_or(NoSpareDevice)?;
        Ok(Some(NewDevice {
            pipelines: self.take_up(spare, platform),
            notices: Vec::new(),
        }))
    }
}

/// The game, as a shell would run it.
struct LoopUnderTest {
    frames: FrameLoop,
    pane: TexturePane,
    machine: FakeMachine,
    home: tempfile::TempDir,
}

impl LoopUnderTest {
    /// Opens on a match that waits for its first cell, and lets the picture come to rest.
    fn on(gpu: Gpu) -> Self {
        let (machine, home) = (FakeMachine::default(), tempfile::tempdir().unwrap());
        let platform = machine.platform_on_disk();
        let mut pane = TexturePane {
            size: Some([640, 480]),
            ..TexturePane::default()
        };
        let (file, _) = PreferencesFile::open(&platform, Some(home.path()));
        let launch = Launch {
            engine: EngineChoice::Cpu,
            ..Launch::new(&platform, Some(home.path()), Preferences::default(), 1)
        };
        let (ctx, shell) = (egui::Context::default(), Box::<TestShell>::default());
        let mut gui = Gui::new(&ctx, pane.take_up(gpu, platform.clone()), platform, shell, launch);
        gui.apply(Action::Continue);
        let mut run = Self {
            frames: FrameLoop::new(gui, file),
            pane,
            machine,
            home,
        };
        run.come_to_rest();
        assert_eq!(run.frames.gui.status().screen, "placing");
        run
    }

    fn wake(&mut self) -> Result<bool, NoSpareDevice> {
        self.machine.advance(LONGEST_INTERVAL);
        self.frames.wake(&mut self.pane)
    }

    /// Lets a frame's time pass, and says whether a frame was drawn.
    fn step(&mut self) -> bool {
        let is_new = self.wake().unwrap();
        if is_new {
            self.frames.draw(&mut self.pane).unwrap();
        }
        is_new
    }

    fn come_to_rest(&mut self) {
        let is_at_rest = (0..100).any(|_| (0..5).all(|_| !self.step()));
        assert!(is_at_rest, "the picture keeps changing");
    }

    fn is_saved_as_muted(&self) -> bool {
        let (file, _) = PreferencesFile::open(&self.frames.gui.services.platform, Some(self.home.path()));
        file.preferences().sound.muted
    }
}

#[test]
fn a_frame_is_painted_only_if_it_differs_or_the_system_asks_for_it() {
    let mut run = LoopUnderTest::on(device());
    let (layouts, paintings) = (run.pane.layouts, run.pane.paintings);
    assert!(!run.step());
    assert_eq!((run.pane.layouts, run.pane.paintings), (layouts + 1, paintings));
    run.frames.draw(&mut run.pane).unwrap();
    assert_eq!(run.pane.paintings, paintings + 1);
    run.pane.events.push(Event::PointerMoved(pos2(320.0, 200.0)));
    assert!(run.step() || run.step(), "the cell under the pointer is not marked");
}

#[test]
fn a_wake_that_comes_too_soon_is_put_off() {
    let mut run = LoopUnderTest::on(device());
    let layouts = run.pane.layouts;
    run.pane.wake_in.take();
    assert_eq!(run.frames.wake(&mut run.pane), Ok(false));
    assert_eq!(run.pane.layouts, layouts);
    run.machine.advance(run.pane.wake_in.take().unwrap());
    run.frames.wake(&mut run.pane).unwrap();
    assert_eq!(run.pane.layouts, layouts + 1);
}

#[test]
fn a_frame_that_waits_is_drawn_at_the_latest_size_and_one_that_fails_is_tried_again() {
    let mut run = LoopUnderTest::on(device());
    run.pane.size = Some([600, 480]);
    let layouts = run.pane.layouts;
    assert_eq!([run.wake(), run.wake()], [Ok(true), Ok(true)]);
    assert_eq!(run.pane.layouts, layouts + 1);
    run.pane.size = Some([500, 480]);
    run.pane.wake_in.take();
    run.frames.draw(&mut run.pane).unwrap();
    assert_eq!(run.pane.picture.as_ref().unwrap().texture().width(), 500);
    assert!(run.pane.wake_in.take().is_some(), "the second wake is forgotten");

    run.come_to_rest();
    run.pane.refuses_frames = true;
    run.pane.wake_in.take();
    run.frames.draw(&mut run.pane).unwrap();
    assert!(run.pane.wake_in.take().is_some());
    run.pane.refuses_frames = false;
    assert!(run.step());
}

#[test]
fn a_minimised_window_is_not_laid_out_but_follows_its_match() {
    let mut run = LoopUnderTest::on(device());
    let (size, layouts) = (run.pane.size.take(), run.pane.layouts);
    run.frames.gui.apply(MatchAction::Fill);
    run.come_to_rest();
    assert_eq!((run.frames.gui.status().screen, run.pane.layouts), ("ready", layouts));
    run.pane.size = size;
    assert!(run.step());
}

#[test]
fn preferences_are_saved_once_a_drag_is_over_and_a_quick_second_change_soon_after() {
    let mut run = LoopUnderTest::on(device());
    run.pane.events.push(primary_button(pos2(1.0, 1.0), true));
    run.frames.gui.preferences.sound.muted = true;
    for _ in 0..20 {
        run.step();
    }
    assert!(!run.is_saved_as_muted());
    run.pane.events.push(primary_button(pos2(1.0, 1.0), false));
    run.step();
    assert!(run.is_saved_as_muted());

    run.frames.gui.preferences.sound.muted = false;
    run.pane.wake_in.take();
    run.step();
    assert!(run.is_saved_as_muted());
    run.machine.advance(run.pane.wake_in.take().unwrap());
    run.step();
    assert!(!run.is_saved_as_muted());
}

#[test]
fn a_lost_device_is_let_go_of_and_the_next_shows_the_same_picture() {
    let mut run = LoopUnderTest::on(new_test_gpu());
    run.frames.gui.apply(MatchAction::Fill);
    run.come_to_rest();
    let before = run.pane.read_picture();
    run.pane.spare = Some(new_test_gpu());
    run.pane.gpu().unwrap().give_up("a test");
    run.come_to_rest();
    assert!(run.pane.spare.is_none(), "something still holds the lost device");
    assert!(run.pane.read_picture() == before, "the picture has changed");
    run.frames.gui.apply(Act::Play);
    run.step();
    assert_eq!(run.frames.gui.status().screen, "playing");

    run.pane.gpu().unwrap().give_up("a test");
    assert_eq!((0..5).find_map(|_| run.wake().err()), Some(NoSpareDevice));
}
