//! Random inputs, dialogs, device losses and failing writes.

use std::time::Duration;

use super::rig::{Rig, played_back};
use crate::game::{Act, Colony, Input, Move, Preset, Seat, Settings, Slot};
use crate::life::{Cell, PerPlayer, Player, Random, Shape, Size};
use crate::platform::native::Wait;
use crate::play::runner::*;

fn one_of<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    *random.pick(choices).unwrap()
}

fn any_settings(random: &mut Random) -> Settings {
    let size = one_of(random, &[Size::new(24, 16), Size::new(48, 32), Size::new(130, 70)]);
    Settings {
        shape: if random.one_in(2) {
            Shape::torus(size)
        } else {
            Shape::plane(size)
        },
        starting_cells: size.area() / 12,
        limit: random.one_in(3).then_some(40),
        is_open_ended: random.one_in(8),
        in_turns: random.one_in(4),
        reinforcements: random.one_in(2).then_some(3),
        seats: PerPlayer::from_fn(|_| one_of(random, &[Seat::Human, Seat::Human, Seat::Easy, Seat::Normal])),
        ..Preset::Classic.settings()
    }
}

fn any_request(random: &mut Random, view: &View) -> Request {
    let cell = Cell {
        x: random.below(50),
        y: random.below(34),
    };
    let act = match random.below(72) {
        0..3 => Act::Place(Move::Cell(cell)),
        3..5 => Act::Place(Move::Colony(
            cell,
            Colony {
                side: 6,
                seed: random.bits(),
            },
        )),
        5..9 => Act::Place(Move::Fill { seed: random.bits() }),
        9..12 => Act::Undo,
        12..17 => Act::Play,
        17 if random.one_in(2) => Act::Esc,
        17..19 => Act::Pass,
        19..32 => Act::Press(one_of(random, &Slot::ALL)),
        32..34 => return Request::Peek,
        34..37 => return Request::TogglePause,
        37..39 => return Request::Hold,
        39..45 => return Request::Release,
        45..48 => return Request::Step(Direction::Forward),
        48 => return Request::Step(Direction::Back),
        49..51 => return Request::Faster,
        51 => return Request::Slower,
        52..54 => return Request::Coach(PerPlayer::from_fn(|_| random.one_in(2))),
        54..57 => return Request::Review,
        57..60 => return Request::Seek(random.below(60).into()),
        61..63 => Act::TogglePointer,
        63..66 => Act::Drop(Move::Cell(cell)),
        66..69 => Act::Drop(Move::Colony(
            cell,
            Colony {
                side: 5,
                seed: random.bits(),
            },
        )),
        60 => return Request::CancelSeek,
        _ => return Request::PlayFromHere,
    };
    // Some come late, and some are meant for a generation ahead.
    let generation = (view.generation + u64::from(random.below(5))).saturating_sub(3);
    Input {
        player: one_of(random, &Player::BOTH),
        generation,
        act,
    }
    .into()
}

fn assert_view_agrees_with_log(rig: &mut Rig) {
    let view = rig.runner.view();
    let log = rig.runner.game().log().clone();
    if let Some(placement) = view.placing().and_then(|placing| placing.placement.as_ref()) {
        assert!(placement.moves().map(|(_, action)| action).eq(log.moves()));
    }
    if view.phase.is_live() || matches!(view.phase, Phase::Over(_)) {
        assert_eq!(matches!(view.phase, Phase::Over(_)), log.end().is_some());
        assert_eq!(view.presses, log.presses().list());
        assert!(view.generation >= log.reached());
    }
    let is_peeking = view.placing().is_some_and(|placing| placing.peeking);
    if !is_peeking && let Some(Ok(shown)) = rig.runner.shown_engine().map(|engine| engine.read().wait()) {
        assert_eq!(shown.population(), view.population);
        assert!(shown == played_back(log, view.generation, 1000));
    }
}

/// Gives the requests that were carried out.
fn play_at_random(seed: u64) -> Vec<Request> {
    let mut random = Random::new(seed);
    let mut rig = Rig::new(any_settings(&mut random));
    let mut asked = Vec::new();
    for _ in 0..300 {
        let before = rig.runner.view();
        match random.below(40) {
            0 => rig.lose_device_after(random.below(6).into()),
            1..6 => rig.mend_device(),
            6 => rig.disk.lock().unwrap().is_full ^= true,
            7..10 => assert_view_agrees_with_log(&mut rig),
            10..16 => rig.now = rig.now + Duration::from_millis(random.below(1500).into()),
            _ => {
                let request = any_request(&mut random, &before);
                asked.push(request.clone());
                rig.runner.submit(request);
            }
        }
        let answered_before = rig.events.len();
        for _ in 0..random.below(5) {
            rig.tick();
        }
        let after = rig.runner.view();
        let stayed_held = before.held && after.held && rig.events.len() == answered_before;
        if stayed_held && before.phase.is_live() {
            assert_eq!(after.generation, before.generation, "the match ran behind a dialog");
        }
    }

    rig.disk.lock().unwrap().is_full = false;
    rig.mend_device();
    rig.now = rig.now + RETRY_INTERVAL;
    // Esc settles the presses that wait for a generation.
    let esc = Request::from(Input::before_play(Player::Red, Act::Esc));
    asked.push(esc.clone());
    let view = rig.ask(esc);
    assert_eq!(view.long_work, None, "something is stuck");
    assert!(!matches!(view.saving, Saving::Failing(_)));
    for (request, _) in rig.answers() {
        let place = asked.iter().position(|waiting| waiting == request);
        asked.remove(place.expect("it was asked"));
    }
    assert_eq!(asked, [], "these were never answered");
    assert_view_agrees_with_log(&mut rig);

    let files = rig.disk.lock().unwrap().files.clone();
    let log = rig.runner.game().log().clone();
    for (number, _) in files.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        let saved = rig.saved(number);
        let field = played_back(saved.clone(), saved.reached(), 7);
        if number + 1 == files.len() {
            assert_eq!(saved.entries(), log.entries());
            assert!(field == played_back(log.clone(), log.reached(), 1000));
        }
    }
    assert!(
        log.entries().is_empty() || files.last().is_some_and(|text| !text.is_empty()),
        "the match was not saved"
    );
    let done = rig.answers().filter(|(_, answer)| answer.is_ok());
    done.map(|(request, _)| request.clone()).collect()
}

#[test]
fn nothing_is_stuck_or_lost_whatever_happens() {
    let mut done = Vec::new();
    for seed in 0..200 {
        println!("seed {seed}");
        done.extend(play_at_random(seed));
    }
    let presses = done
        .iter()
        .filter(|request| matches!(request, Request::Input(Input { act: Act::Press(_), .. })));
    assert!(presses.count() > 500, "the matches hardly got going");
    let is_drop = |request: &&Request| matches!(request, Request::Input(Input { act: Act::Drop(_), .. }));
    assert!(done.iter().filter(is_drop).count() > 50, "hardly anybody dropped");
    assert!(done.contains(&Request::PlayFromHere));
}
