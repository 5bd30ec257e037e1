//! One match in the window, through its stages: placement, play, the result and the review.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::pacer::Pacer;
use super::placing::Placing;
use super::playback::{arrive, follow_towards};
use super::review::{Review, judge_presses};
use super::{Command, Event, Journal, Match, Phase, PlayError, Purpose, Request, View, export};
use crate::engine::Engine;
use crate::engine::gpu::GpuEngine;
use crate::game::{Game, Refusal, Slot, Speed};
use crate::gpu::Gpu;
use crate::life::{Generation, Grid, PerPlayer, Player, Random};
use crate::opponent::{Advice, FieldSample, Verdicts};

pub const COUNTDOWN: Duration = Duration::from_millis(2400);
const MOST_MARKED_PRESSES: usize = 300;

enum Stage {
    Placing(Placing),
    CatchingUp,
    Countdown {
        until: Instant,
    },
    /// Until the game has an ending, and after it.
    Playing,
    Reviewing(Box<Review>),
}

pub struct Table {
    engine: GpuEngine,
    running: Match,
    stage: Stage,
    pacer: Pacer,
    seed: u64,
    coached: PerPlayer<bool>,
    verdicts: Verdicts,
    pub events: Vec<Event>,
}

fn empty_engine(gpu: &Gpu, game: &Game) -> Result<GpuEngine, PlayError> {
    let mut engine = GpuEngine::start(gpu, &Grid::try_new(game.settings.shape)?)?;
    engine.make_room_for_frames();
    // The first press of a match must not wait for a compiler.
    engine.warm_up(1)?;
    Ok(engine)
}

impl Table {
    pub fn open(gpu: &Gpu, journal: Journal, purpose: Purpose, speed: Speed, seed: u64) -> Result<Self, PlayError> {
        let mut table = Self {
            engine: empty_engine(gpu, &journal.replay.game)?,
            running: Match::new(journal, seed, purpose == Purpose::Play),
            stage: Stage::Playing,
            pacer: Pacer::new(speed, Instant::now()),
            seed,
            coached: PerPlayer::default(),
            verdicts: Verdicts::default(),
            events: Vec::new(),
        };
        if purpose == Purpose::Review {
            table.start_review()?
        } else {
            table.restore()?
        }
        if purpose == Purpose::Backdrop {
            table.running.begin(&mut table.engine)?;
            table.stage = Stage::Playing;
        }
        Ok(table)
    }

    /// Sets the engine up from the journal alone.
    fn restore(&mut self) -> Result<(), PlayError> {
        let replay = &mut self.running.journal.replay;
        if replay.has_begun() {
            self.stage = Stage::CatchingUp;
            self.engine.load(&replay.start.field(&replay.game.settings)?)?;
            arrive(replay, &mut self.engine, 0)?;
            self.running.history.add(0, self.engine.population());
        } else {
            self.stage = Stage::Placing(Placing::new(&self.running, &mut self.engine)?);
        }
        Ok(())
    }

    fn start_review(&mut self) -> Result<(), PlayError> {
        let (replay, history) = (self.running.journal.replay.clone(), self.running.history.clone());
        self.stage =
            Stage::Reviewing(Box::new(Review::open(replay, history, self.verdicts.clone(), &mut self.engine)?));
        self.pacer.set_paused(true, Instant::now());
        Ok(())
    }

    /// Makes sure that the journal says how far the match got. It needs no device.
    pub fn save_position(&mut self) {
        if matches!(self.stage, Stage::Playing) {
            self.running.note_position(None);
        }
        self.events.extend(self.running.journal.take_notice().map(Event::Notice));
    }

    fn game(&self) -> &Game {
        if let Stage::Reviewing(review) = &self.stage { &review.replay.game } else { self.running.game() }
    }

    pub fn handle(&mut self, request: Request) -> Result<(), PlayError> {
        let now = Instant::now();
        match (request, &mut self.stage) {
            (Request::Command(command), _) => self.obey(command)?,
            (Request::Peek, Stage::Placing(placing)) => placing.toggle_peek(&self.running, &mut self.engine)?,
            (Request::TogglePause, _) => self.handle(Request::SetPaused(!self.pacer.is_paused()))?,
            (Request::SetPaused(paused), Stage::Reviewing(review)) => {
                if !paused && review.position() == review.replay.reached() {
                    review.set_target(0);
                }
                self.pacer.set_paused(paused, now);
            }
            (Request::SetPaused(paused), Stage::Countdown { .. } | Stage::Playing) => {
                self.pacer.set_paused(paused, now);
                self.stage = Stage::Playing;
                self.save_position();
            }
            (Request::SetPaused(paused), Stage::CatchingUp) => self.pacer.set_paused(paused, now),
            (Request::Step { back }, Stage::Reviewing(review)) => {
                review.set_target(if back { review.target().saturating_sub(1) } else { review.target() + 1 });
                self.pacer.set_paused(true, now);
            }
            (Request::Step { back: false }, Stage::Countdown { .. } | Stage::Playing) => {
                self.play(1)?;
                self.handle(Request::SetPaused(true))?;
            }
            (Request::Faster, _) => self.pacer.set_speed(self.pacer.speed().faster(), now),
            (Request::Slower, _) => self.pacer.set_speed(self.pacer.speed().slower(), now),
            (Request::Coach(coached), _) => self.coached = coached,
            (Request::Export(kind), _) => self.events.extend(export::export(&mut self.engine, &kind)?),
            (Request::Review, Stage::Playing) if self.running.game().ending().is_some() => self.start_review()?,
            (Request::Seek(target), Stage::Reviewing(review)) => {
                review.set_target(target);
                self.pacer.set_paused(true, now);
            }
            (Request::CancelSeek, Stage::Reviewing(review)) => review.set_target(review.position()),
            (Request::PlayOn(record), Stage::Reviewing(review)) if review.can_play_on() => {
                let (mut replay, mut history) = (review.replay.clone(), review.history.clone());
                replay.branch();
                history.forget_after(replay.game.generation);
                self.running = Match::new(Journal::new(replay, record), self.seed, true);
                (self.running.history, self.verdicts) = (history, Verdicts::default());
                self.count_down()?;
            }
            (Request::NewDevice(gpu), _) => self.move_to(&gpu)?,
            _ => {}
        }
        Ok(())
    }

    fn move_to(&mut self, gpu: &Gpu) -> Result<(), PlayError> {
        self.save_position();
        self.engine = empty_engine(gpu, self.game())?;
        if let Stage::Reviewing(review) = &mut self.stage { review.rewind(&mut self.engine, 0) } else { self.restore() }
    }

    fn obey(&mut self, command: Command) -> Result<(), PlayError> {
        let (running, engine) = (&mut self.running, &mut self.engine);
        match (command, &mut self.stage) {
            (Command::Place(action), Stage::Placing(placing)) => {
                let refusal = placing.place_for_person(action, running, engine)?;
                self.events.extend(refusal.map(|refusal| Event::Notice(refusal.to_string())));
            }
            (Command::Undo, Stage::Placing(placing)) => placing.undo(running, engine)?,
            (Command::Play, Stage::Placing(placing)) if placing.mover().is_none() => {
                placing.end_peek(running, engine)?;
                self.count_down()?;
            }
            (Command::Press(player, slot), Stage::Countdown { .. } | Stage::Playing) => {
                match running.press(player, slot) {
                    Err(Refusal::NotRunning) | Ok(()) => {}
                    Err(refusal) => self.events.push(Event::Refused(player, slot, refusal)),
                }
            }
            (Command::Esc, Stage::Countdown { .. } | Stage::Playing) if running.game().ending().is_none() => {
                self.stage = Stage::Playing;
                running.stop(engine)?;
                self.events.extend(self.running.game().ending().map(Event::Ended));
            }
            _ => {}
        }
        Ok(())
    }

    fn count_down(&mut self) -> Result<(), PlayError> {
        self.running.begin(&mut self.engine)?;
        let is_contest = self.running.game().ending().is_none() && !self.running.game().settings.sandbox;
        self.stage = if is_contest { Stage::Countdown { until: Instant::now() + COUNTDOWN } } else { Stage::Playing };
        self.pacer.set_paused(false, Instant::now());
        Ok(())
    }

    /// Takes up to this many generations, and says how many it took.
    fn play(&mut self, generations: Generation) -> Result<Generation, PlayError> {
        let start = self.game().generation;
        if generations > 0 && self.game().ending().is_none() {
            self.running.let_computers_act(&mut self.engine)?;
            judge_presses(&mut self.verdicts, self.running.game(), &mut self.engine)?;
            // Short batches at first, so that the chart of a short match has detail.
            self.running.advance(&mut self.engine, start + generations.min(7 + start / 32))?;
            self.events.extend(self.game().ending().map(Event::Ended));
        }
        Ok(self.game().generation - start)
    }

    /// Does a short piece of what is due, and says how long until more is.
    pub fn tick(&mut self) -> Result<Option<Duration>, PlayError> {
        self.events.extend(self.running.journal.take_notice().map(Event::Notice));
        let now = Instant::now();
        match &mut self.stage {
            Stage::Placing(placing) => return placing.tick(&mut self.running, &mut self.engine),
            Stage::CatchingUp => return self.catch_up().map(|()| Some(Duration::ZERO)),
            Stage::Countdown { until } if now < *until => return Ok(Some(*until - now)),
            Stage::Countdown { .. } => {
                self.stage = Stage::Playing;
                self.pacer.set_paused(false, now);
            }
            Stage::Playing if self.running.game().ending().is_some() => return Ok(None),
            Stage::Playing => {
                let due = self.pacer.due(now);
                let done = self.play(due)?;
                if done > 0 {
                    self.pacer.note_done(done, Instant::now());
                }
            }
            Stage::Reviewing(review) => {
                if review.position() == review.target() {
                    let due = self.pacer.due(now);
                    review.set_target(review.position() + due);
                    if due > 0 {
                        self.pacer.note_done(due, now);
                    }
                }
                review.seek(&mut self.engine)?;
                if review.position() != review.target() {
                    return Ok(Some(Duration::ZERO));
                }
                if review.position() == review.replay.reached() {
                    self.pacer.set_paused(true, now);
                }
            }
        }
        Ok(self.pacer.wait(Instant::now()))
    }

    fn catch_up(&mut self) -> Result<(), PlayError> {
        let replay = &mut self.running.journal.replay;
        let target = replay.reached();
        if replay.game.generation == target {
            let paused = self.pacer.is_paused();
            self.count_down()?;
            return if paused { self.handle(Request::SetPaused(true)) } else { Ok(()) };
        }
        follow_towards(replay, &mut self.engine, target.min(replay.game.generation + 1 + target / 512))?;
        self.running.history.add(self.running.game().generation, self.engine.population());
        Ok(())
    }

    fn phase(&self) -> Phase {
        let game = self.game();
        match &self.stage {
            Stage::Placing(placing) => placing.phase(&self.running),
            Stage::CatchingUp => Phase::CatchingUp { target: self.running.journal.replay.reached() },
            Stage::Countdown { until } => Phase::Countdown { until: *until },
            Stage::Playing => {
                let last_press = game.presses.list().last().map_or(0, |press| press.generation);
                game.ending().map_or(
                    Phase::Playing { settled: self.running.history.is_settled(game.generation, last_press) },
                    Phase::Over,
                )
            }
            Stage::Reviewing(review) => Phase::Review {
                target: review.target(),
                length: review.replay.reached(),
                can_play_on: review.can_play_on(),
            },
        }
    }

    fn advice(&mut self) -> Result<PerPlayer<[Option<Advice>; Slot::ALL.len()]>, PlayError> {
        let game = self.running.game();
        let is_live = matches!(self.stage, Stage::Countdown { .. } | Stage::Playing) && game.ending().is_none();
        let wants =
            PerPlayer::from_fn(|player| is_live && self.coached[player] && game.settings.seats[player].is_human());
        if !Player::BOTH.into_iter().any(|player| wants[player]) {
            return Ok(PerPlayer::default());
        }
        // The same samples each time, so that the numbers do not jump about.
        let sample = FieldSample::take(&mut self.engine, &mut Random::new(self.seed))?;
        Ok(PerPlayer::from_fn(|player| {
            if wants[player] { Advice::for_player(game, &sample, player) } else { Default::default() }
        }))
    }

    pub fn view(&mut self) -> Result<View, PlayError> {
        let advice = self.advice()?;
        let game = self.game();
        let (generation, history, verdicts) = match &self.stage {
            Stage::Placing(placing) => (placing.peek().unwrap_or(0), &self.running.history, &self.verdicts),
            Stage::Reviewing(review) => (game.generation, &review.history, &review.verdicts),
            _ => (game.generation, &self.running.history, &self.verdicts),
        };
        let presses = game.presses.list();
        let readiness = |player| {
            game.settings.power_ups.slots().map(|slot| game.presses.readiness(player, slot, game.generation)).collect()
        };
        Ok(View {
            phase: self.phase(),
            settings: game.settings.clone(),
            field: Some(self.engine.textures().clone()),
            generation,
            population: self.engine.population(),
            readiness: PerPlayer::from_fn(readiness),
            coached: self.coached,
            advice,
            speed: self.pacer.speed(),
            paused: self.pacer.is_paused(),
            real_rate: self.pacer.real_rate(),
            history: history.clone(),
            presses: presses.iter().copied().step_by(1 + presses.len() / MOST_MARKED_PRESSES).collect(),
            verdicts: verdicts.iter().collect(),
            saved_at: self.running.journal.saved_at().map(PathBuf::from),
        })
    }
}
