//! A runner on its thread, with a real device.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::*;
use crate::engine::EngineChoice;
use crate::game::{Act, Input, Move, Preset, Slot, Speed, Start};
use crate::gpu::{Gpu, new_test_gpu};
use crate::life::Player;
use crate::play::{Direction, Phase, Purpose};

fn start(engine: EngineSupplier) -> RunnerThread {
    let log = MatchLog::new(Preset::Large.settings(), Start::Placement);
    let setup = Setup { log, purpose: Purpose::Play, recorder: None, speed: Speed::PerSecond(250), seed: 1 };
    let thread = RunnerThread::start(setup, engine, Arc::new(|| ()), Closing::default());
    for act in [Act::Place(Move::Fill { seed: 7 }), Act::Play, Act::Press(Slot::ALL[1])] {
        thread.send(Input::before_play(Player::Red, act).into());
    }
    thread
}

fn wait_for(thread: &RunnerThread, condition: impl Fn(&View) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition(&thread.frame().view) {
        assert!(Instant::now() < deadline, "stuck at {:?}", thread.frame().view);
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_match_carries_on_from_its_log_when_the_device_is_destroyed() {
    let on = |gpu: Gpu| -> EngineSupplier { Box::new(move |shape| EngineChoice::Gpu.start_on(&gpu, shape)) };
    let doomed = new_test_gpu();
    let mut thread = start(on(doomed.clone()));
    wait_for(&thread, |view| view.generation >= 20);
    doomed.device.destroy();
    thread.release_device();
    let lost_at = thread.frame().view.generation;
    thread.supply(on(new_test_gpu()));
    wait_for(&thread, |view| view.generation >= lost_at + 50);
    thread.send(Input::before_play(Player::Red, Act::Esc).into());
    wait_for(&thread, |view| matches!(view.phase, Phase::Over(_)));

    let log = thread.copy_log().recv().unwrap();
    let mut engine = crate::engine::cpu::start(log.settings().shape).unwrap();
    let mut playback = crate::play::Playback::new(log.clone()).unwrap();
    while !playback.is_at(log.reached()) {
        playback.work(&mut *engine, log.reached()).unwrap();
    }
    assert!(engine.read().unwrap() == thread.copy_field().recv().unwrap().unwrap());
    thread.stop().wait();
}

#[test]
fn a_held_key_queues_nothing_behind_a_busy_runner() {
    let (open_gate, gate) = mpsc::channel::<()>();
    let thread = start(Box::new(move |shape| {
        gate.recv().ok();
        crate::engine::cpu::start(shape)
    }));
    thread.send(Request::Step(Direction::Forward));
    for _ in 0..200 {
        thread.send_repeat(Request::Step(Direction::Forward));
    }
    thread.send(Input::before_play(Player::Red, Act::Esc).into());
    drop(open_gate);
    wait_for(&thread, |view| matches!(view.phase, Phase::Over(_)));
    assert_eq!(thread.frame().view.generation, 1);
}
