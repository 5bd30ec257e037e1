//! What the mixer makes of the cues.

use super::*;
use crate::game::{Outcome, Slot};
use crate::life::Player;

const RATE: u32 = 48_000;

fn second_of(cues: &[Cue], volume: f32) -> Vec<[f32; 2]> {
    let (sender, orders) = async_channel::unbounded();
    // A moment that has not come yet is never stale, however slow the test.
    let order = |cue| TimedCue {
        cue,
        volume,
        at: Instant::now() + Duration::from_secs(60),
    };
    for &cue in &cues[1..] {
        sender.try_send(order(cue)).unwrap();
    }
    let mut mixer = Mixer::new(order(cues[0]), orders);
    (0..100).flat_map(|_| mixer.render(RATE as usize / 100, RATE)).collect()
}

fn peaks(frames: &[[f32; 2]]) -> [f32; 2] {
    [0, 1].map(|side| frames.iter().map(|frame| frame[side].abs()).fold(0.0, f32::max))
}

fn cues_of(player: Player) -> Vec<Cue> {
    let plain = [
        Cue::Place(player),
        Cue::Refusal(player),
        Cue::Ready(player),
        Cue::Result(Outcome::Win(player)),
    ];
    plain
        .into_iter()
        .chain(Slot::ALL.map(|slot| Cue::Fire(player, slot)))
        .collect()
}

#[test]
fn every_cue_is_short_soft_distinct_and_free_of_clicks() {
    let shared = vec![
        Cue::Countdown,
        Cue::Go,
        Cue::LastSecond(9),
        Cue::LastSecond(1),
        Cue::Result(Outcome::Draw),
    ];
    let mut heard = Vec::new();
    for cue in [cues_of(Player::Red), cues_of(Player::Blue), shared].concat() {
        let frames = second_of(&[cue], 1.0);
        let [left, right] = peaks(&frames);
        assert!((0.05..0.5).contains(&left.max(right)), "{cue:?}: {left} {right}");
        assert_eq!(peaks(&frames[RATE as usize * 9 / 10..]), [0.0; 2], "{cue:?}");
        assert!(
            frames.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.06),
            "{cue:?}"
        );
        assert!(!heard.contains(&frames), "{cue:?}");
        heard.push(frames);
    }
}

#[test]
fn red_sounds_from_the_left_and_blue_from_the_right() {
    for (near, player) in Player::BOTH.into_iter().enumerate() {
        for cue in cues_of(player) {
            let peaks = peaks(&second_of(&[cue], 1.0));
            assert!(peaks[near] > 3.0 * peaks[1 - near], "{cue:?}");
        }
    }
}

#[test]
fn the_volume_counts_a_repeat_does_not_pile_up_and_nothing_clips() {
    assert!(peaks(&second_of(&[Cue::Go], 0.5))[0] < 0.3 * peaks(&second_of(&[Cue::Go], 1.0))[0]);
    assert_eq!(second_of(&[Cue::Go; 9], 1.0), second_of(&[Cue::Go], 1.0));
    assert!(peaks(&second_of(&cues_of(Player::Red), 1.0))[0] < 1.0);
}

#[test]
fn the_cue_that_opens_the_device_is_heard_though_it_opens_slowly_but_an_old_one_is_not() {
    let is_heard = |age: Duration, opening_time: Duration| {
        let order = TimedCue {
            cue: Cue::Go,
            volume: 1.0,
            at: Instant::now() - age,
        };
        let mut mixer = Mixer::new(order, async_channel::unbounded().1);
        std::thread::sleep(opening_time);
        peaks(&mixer.render(RATE as usize / 10, RATE))[0] > 0.0
    };
    assert!(is_heard(Duration::ZERO, Duration::from_millis(450)));
    assert!(!is_heard(Duration::from_secs(1), Duration::ZERO));
}
