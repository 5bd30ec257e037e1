//! A runner with all that it needs, under a test's control.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::engine::device::GpuError;
use crate::engine::{AtExtinction, Engine, EngineError, EngineKind, SyncEngine, cpu};
use crate::formats::replay;
use crate::game::{Act, Input, MatchLog, Move, Preset, Seat, Settings, Speed, Start};
use crate::life::{Generation, Grid, PerPlayer, Player, Population, Rules, Shape, Word};
use crate::platform::native::Wait;
use crate::platform::{Moment, Wake};
use crate::play::Playback;
use crate::play::runner::*;

/// A disk in memory, which can be made full.
#[derive(Default)]
pub struct Disk {
    /// The replays, one for each match.
    pub files: Vec<Vec<u8>>,
    pub is_full: bool,
    /// The seat's text, with the number of its match.
    pub seat: Option<(usize, String)>,
}

pub struct FileOnDisk {
    disk: Arc<Mutex<Disk>>,
    number: usize,
}

impl FileOnDisk {
    pub fn reopen(disk: &Arc<Mutex<Disk>>, number: usize) -> Box<dyn Store> {
        Box::new(Self {
            disk: disk.clone(),
            number,
        })
    }

    pub fn create(disk: &Arc<Mutex<Disk>>) -> Box<dyn Store> {
        let files = &mut disk.lock().unwrap().files;
        files.push(Vec::new());
        Self::reopen(disk, files.len() - 1)
    }
}

impl Store for FileOnDisk {
    fn append(&mut self, text: &[u8]) -> Result<(), StoreError> {
        let mut disk = self.disk.lock().unwrap();
        if disk.is_full {
            return Err(StoreError::Replay(
                "replay".into(),
                std::io::Error::other("the disk is full"),
            ));
        }
        disk.files[self.number].extend(text);
        Ok(())
    }

    fn place(&self) -> Option<String> {
        Some(format!("file {}", self.number))
    }

    fn keep_seat(&mut self, text: Option<&str>) -> Result<(), StoreError> {
        self.disk.lock().unwrap().seat = text.map(|text| (self.number, text.into()));
        Ok(())
    }

    fn discard(&mut self) {
        self.disk.lock().unwrap().files[self.number].clear();
    }

    fn another(&self) -> Box<dyn Store> {
        Self::create(&self.disk)
    }
}

/// The CPU engine on a device that is lost after so many more calls.
struct Mortal {
    engine: Box<dyn SyncEngine>,
    calls_left: Arc<AtomicU64>,
}

impl Mortal {
    fn call(&mut self) -> Result<&mut dyn SyncEngine, EngineError> {
        match self
            .calls_left
            .try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
        {
            Ok(_) => Ok(&mut *self.engine),
            Err(_) => Err(GpuError::Lost("on purpose".into()).into()),
        }
    }
}

impl SyncEngine for Mortal {
    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn shape(&self) -> Shape {
        self.engine.shape()
    }

    fn population(&self) -> Population {
        self.engine.population()
    }

    fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError> {
        self.call()?.write_rows(top, words)
    }

    fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        self.call()?.advance(schedule, at_extinction)
    }

    fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError> {
        self.call()?.read_rows(rows)
    }
}

/// A runner with its clock, disk and device.
pub struct Rig {
    pub runner: Runner,
    pub now: Moment,
    pub disk: Arc<Mutex<Disk>>,
    pub events: Vec<Event>,
    calls_left: Arc<AtomicU64>,
}

impl Rig {
    /// Runs a setup, and records it on a disk of its own.
    pub fn of(mut setup: Setup) -> Self {
        let disk = Arc::default();
        setup.recorder = Some(Recorder::new(FileOnDisk::create(&disk)));
        let mut rig = Self {
            runner: Runner::new(setup),
            now: Moment::START,
            disk,
            events: Vec::new(),
            calls_left: Arc::default(),
        };
        rig.mend_device();
        rig
    }

    pub fn open(log: MatchLog, mode: Mode) -> Self {
        Self::of(Setup {
            speed: Speed::PerSecond(10),
            seed: 1,
            ..Setup::of(log, mode)
        })
    }

    pub fn new(settings: Settings) -> Self {
        let mut rig = Self::open(MatchLog::new(settings.clone(), Start::Placement), Mode::of(&settings));
        rig.settle();
        rig
    }

    /// Gives a match that is filled, and in its opening countdown or at its first choice.
    pub fn opening(settings: Settings) -> Self {
        let mut rig = Self::new(settings);
        rig.place(Player::Red, Move::Fill { seed: 7 });
        rig.act(Player::Red, Act::Play);
        rig
    }

    /// Gives a match that is filled, and paused at generation 0.
    pub fn begun(settings: Settings) -> Self {
        let mut rig = Self::opening(settings);
        rig.ask(Request::TogglePause);
        rig
    }

    pub fn lose_device_after(&mut self, calls: u64) {
        self.calls_left.store(calls, Ordering::Relaxed);
    }

    pub fn mend_device(&mut self) {
        if self.calls_left.swap(u64::MAX, Ordering::Relaxed) == 0 {
            self.runner.lose_engine().unwrap();
        }
        if self.runner.engine().is_none() {
            let engine = cpu::start(self.runner.game().settings().shape).unwrap();
            let mortal: Box<dyn SyncEngine> = Box::new(Mortal {
                engine,
                calls_left: self.calls_left.clone(),
            });
            self.runner.give_engine(Engine::from(mortal));
        }
    }

    pub fn tick(&mut self) -> Wake {
        let wake = self.runner.tick(self.now).wait().unwrap_or_else(|error| {
            assert!(error.is_loss(), "{error}");
            Wake::Now
        });
        self.events.extend(self.runner.take_events());
        wake
    }

    /// Does all that is due now.
    pub fn settle(&mut self) -> View {
        assert!((0..100_000).any(|_| self.tick() != Wake::Now), "the runner never rests");
        self.runner.view()
    }

    /// Lets time pass, and calls the runner only when it asked to be.
    pub fn wait(&mut self, time: Duration) -> View {
        let end = self.now + time;
        loop {
            match self.tick() {
                Wake::Now => {}
                Wake::At(next) if next <= end => self.now = self.now.max(next),
                Wake::At(_) | Wake::OnRequest => break,
            }
        }
        self.now = end;
        self.runner.view()
    }

    pub fn ask(&mut self, request: impl Into<Request>) -> View {
        self.runner.submit(request);
        self.settle()
    }

    pub fn act(&mut self, player: Player, act: Act) -> View {
        self.ask(Input::before_play(player, act))
    }

    /// Acts on the generation that is on show, and gives the answer.
    pub fn answer_to(&mut self, player: Player, act: Act) -> Result<(), Declined> {
        self.ask(self.runner.view().input(player, act));
        self.answers().last().unwrap().1
    }

    pub fn place(&mut self, player: Player, action: Move) -> View {
        self.act(player, Act::Place(action))
    }

    pub fn steer(&mut self, steering: Steering) {
        self.runner.steer(steering, self.now).wait().unwrap();
        self.settle();
    }

    /// Gives each request that has been answered, with its answer.
    pub fn answers(&self) -> impl Iterator<Item = (&Request, Result<(), Declined>)> {
        self.events.iter().filter_map(|event| match event {
            Event::Answered(request, answer) => Some((request, *answer)),
            _ => None,
        })
    }

    pub fn step(&mut self, generations: u32) -> View {
        for _ in 0..generations {
            self.runner.submit(Request::Step(Direction::Forward));
        }
        self.settle()
    }

    pub fn field(&mut self) -> Grid {
        self.runner.shown_engine().unwrap().read().wait().unwrap()
    }

    pub fn saved(&self, number: usize) -> MatchLog {
        replay::read(&self.disk.lock().unwrap().files[number][..]).unwrap()
    }
}

/// Gives the classic settings, with these players.
pub fn seated(red: Seat, blue: Seat) -> Settings {
    Settings {
        seats: PerPlayer { red, blue },
        ..Preset::Classic.settings()
    }
}

/// The field of a log at a generation, checked against its checksums on the way.
pub fn played_back(log: MatchLog, generation: Generation, batch: Generation) -> Grid {
    let mut engine = Engine::from(cpu::start(log.settings().shape).unwrap());
    let mut playback = Playback::new(log).unwrap();
    while !playback.is_at(generation) {
        playback
            .work(&mut engine, generation.min(playback.game().generation + batch))
            .wait()
            .unwrap();
    }
    engine.read().wait().unwrap()
}
