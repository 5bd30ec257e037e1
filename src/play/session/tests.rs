//! A session behind its handle, with a real device.

use std::time::Duration;

use super::*;
use crate::engine::device::{Gpu, new_test_gpu};
use crate::engine::{EngineChoice, cpu};
use crate::game::{Act, Input, MatchLog, Move, Preset, Slot, Speed, Start};
use crate::life::Player;
use crate::platform::fake::FakeMachine;
use crate::play::runner::tests::rig::played_back;
use crate::play::{Closing, Direction, Mode, Phase, Setup};

fn start(machine: &FakeMachine, engine: EngineSource) -> SessionHandle {
    let log = MatchLog::new(Preset::Large.settings(), Start::Placement);
    let setup = Setup {
        speed: Speed::PerSecond(250),
        seed: 1,
        ..Setup::of(log, Mode::Free)
    };
    let session = SessionHandle::start(
        SessionStart::local(setup),
        engine,
        &machine.platform(),
        Closing::default(),
    );
    for act in [Act::Place(Move::Fill { seed: 7 }), Act::Play, Act::Press(Slot::ALL[1])] {
        session.send(Input::before_play(Player::Red, act).into());
    }
    session
}

fn wait_for(machine: &mut FakeMachine, session: &SessionHandle, condition: impl Fn(&View) -> bool) {
    for _ in 0..30_000 {
        if condition(&session.frame().view) {
            return;
        }
        machine.advance(Duration::from_millis(4));
    }
    panic!("stuck at {:?}", session.frame().view);
}

fn new_gpu(machine: &FakeMachine) -> Gpu {
    let mut gpu = new_test_gpu();
    gpu.platform = machine.platform();
    gpu
}

#[test]
fn a_match_carries_on_from_its_log_when_the_device_is_destroyed() {
    let mut machine = FakeMachine::default();
    let doomed = new_gpu(&machine);
    let session = start(&machine, EngineSource::OnDevice(EngineChoice::Gpu, doomed.clone()));
    wait_for(&mut machine, &session, |view| view.generation >= 20);
    doomed.device.destroy();
    session.release_device();
    let lost_at = session.frame().view.generation;
    session.supply(EngineSource::OnDevice(EngineChoice::Gpu, new_gpu(&machine)));
    wait_for(&mut machine, &session, |view| view.generation >= lost_at + 50);
    assert!(!doomed.is_shared(), "DirectX 12 would give no new device");
    session.send(Input::before_play(Player::Red, Act::Esc).into());
    wait_for(&mut machine, &session, |view| matches!(view.phase, Phase::Over(_)));

    let log = machine.finish(session.copy_log()).unwrap();
    assert!(played_back(log.clone(), log.reached(), 1000) == machine.finish(session.copy_field()).unwrap());
    machine.finish(session.stop().finished());
}

#[test]
fn a_held_key_queues_nothing_behind_a_busy_session() {
    let mut machine = FakeMachine::default();
    let engine = cpu::start(Preset::Large.settings().shape).map(Into::into);
    let session = start(&machine, EngineSource::Started(engine));
    session.send(Request::Step(Direction::Forward));
    for _ in 0..200 {
        session.send_repeat(Request::Step(Direction::Forward));
    }
    session.send(Input::before_play(Player::Red, Act::Esc).into());
    wait_for(&mut machine, &session, |view| matches!(view.phase, Phase::Over(_)));
    assert_eq!(session.frame().view.generation, 1);
}

#[test]
fn a_match_on_the_device_needs_no_call_that_blocks() {
    let mut machine = FakeMachine::default();
    machine.forbid_blocking();
    let session = start(&machine, EngineSource::OnDevice(EngineChoice::Gpu, new_gpu(&machine)));
    while session.frame().view.generation < 20 {
        assert!(session.frame().failure.is_none());
        machine.advance(Duration::from_millis(1));
        // The device works in real time, whatever the fake clock says.
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(session.frame().view.population.total() > 0);
}
