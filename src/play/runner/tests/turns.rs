//! Matches in turns, as the runner plays them.

use std::time::Duration;

use super::rig::{Rig, played_back, seated};
use crate::game::{Act, Choice, Entry, LogError, Move, Reason, Refusal, Seat, Settings, Slot, TURN};
use crate::life::Player::{Blue, Red};
use crate::life::{PerPlayer, Player, Point, Random, Shape, Size};
use crate::play::runner::*;

const AMOEBA: Choice = Choice::Fire(Slot::ALL[0]);
const GNARL: Choice = Choice::Fire(Slot::ALL[1]);
const EXPLODE: Choice = Choice::Fire(Slot::ALL[2]);

fn against(blue: Seat) -> Settings {
    Settings {
        starting_cells: 150,
        ..seated(Seat::Human, blue)
    }
    .with_turns(true)
}

impl Rig {
    fn choose(&mut self, player: Player, choice: Choice) -> Result<(), Declined> {
        self.answer_to(player, choice.into())
    }

    fn play_turn(&mut self, red: Choice, blue: Choice) -> View {
        assert_eq!([self.choose(Red, red), self.choose(Blue, blue)], [Ok(()); 2]);
        self.wait(Duration::from_secs(2))
    }
}

#[test]
fn nothing_tells_one_choice_from_another_until_both_are_made() {
    let all_that_shows = |choice| {
        let mut rig = Rig::opening(against(Seat::Human));
        rig.choose(Red, choice).unwrap();
        let view = rig.wait(Duration::from_secs(600));
        assert_eq!(
            (view.generation, view.turn.unwrap().has_chosen),
            (0, Some(PerPlayer { red: true, blue: false }))
        );
        rig.runner.close(rig.now);
        let files = rig.disk.lock().unwrap().files.clone();
        (format!("{view:?}"), rig.runner.game().log().clone(), files)
    };
    let after_a_pass = all_that_shows(Choice::Pass);
    for choice in [AMOEBA, GNARL, EXPLODE] {
        assert!(all_that_shows(choice) == after_a_pass, "{choice:?}");
    }
}

#[test]
fn the_computer_chooses_the_same_whatever_the_person_has_chosen() {
    for seat in [Seat::Easy, Seat::Normal, Seat::Hard] {
        let answers = [Choice::Pass, AMOEBA, GNARL, EXPLODE].map(|choice| {
            let mut rig = Rig::new(against(seat));
            rig.place(Red, Move::Fill { seed: 7 });
            // The person's choice is in before the computer has looked.
            for act in [Act::Play, choice.into()] {
                rig.runner.submit(rig.runner.view().input(Red, act));
            }
            let choices = rig.settle().turn.unwrap().revealed.unwrap().choices;
            assert_eq!(choices.red, choice);
            choices.blue
        });
        assert_eq!(answers, [answers[0]; 4], "{seat}");
    }
}

#[test]
fn a_choice_can_be_changed_until_both_are_made_and_nothing_counts_between_turns() {
    let mut rig = Rig::opening(against(Seat::Human));
    rig.choose(Red, AMOEBA).unwrap();
    rig.choose(Red, GNARL).unwrap();
    rig.choose(Blue, Choice::Pass).unwrap();
    assert_eq!(rig.choose(Blue, GNARL), Err(Refusal::BetweenTurns.into()));
    let seen_in_mid_turn = rig.wait(Duration::from_millis(1050));
    assert!((1..TURN).contains(&seen_in_mid_turn.generation));
    assert_eq!(rig.choose(Blue, GNARL), Err(Refusal::BetweenTurns.into()));

    assert_eq!(rig.wait(Duration::from_secs(60)).generation, TURN);
    assert_eq!(rig.step(1).generation, TURN);
    let late = rig.ask(seen_in_mid_turn.input(Blue, GNARL.into()));
    assert_eq!(rig.choose(Red, GNARL), Err(Refusal::Cooling.into()));
    assert_eq!(late.turn.unwrap().has_chosen, Some(PerPlayer::both(false)));

    let mut log = rig.saved(0);
    assert_eq!(log.presses().list(), [GNARL.press(Red, 0).unwrap()]);
    let between = Entry::Press(AMOEBA.press(Blue, TURN + 1).unwrap());
    assert_eq!(log.apply(between), Err(LogError::Press(Refusal::BetweenTurns)));
}

#[test]
fn a_player_with_nothing_ready_passes_unasked_and_the_clock_may_cut_a_turn_short() {
    let power_ups = vec!["Long=B3/S234:8:100".to_owned()].try_into().unwrap();
    let mut rig = Rig::opening(Settings {
        power_ups,
        limit: Some(20),
        ..against(Seat::Human)
    });
    let only = Choice::Fire(Slot::ALL[0]);
    let second = rig.play_turn(only, Choice::Pass);
    assert_eq!(
        second.turn.unwrap().has_chosen,
        Some(PerPlayer { red: true, blue: false })
    );
    rig.choose(Blue, only).unwrap();
    let end = rig.wait(Duration::from_secs(60));
    assert!(matches!(end.phase, Phase::Over(ending) if ending.reason == Reason::Limit) && end.generation == 20);
}

#[test]
fn a_resumed_match_asks_again_for_an_open_turn_and_plays_a_revealed_one() {
    let resumed_after = |choices: &[(Player, Choice)]| {
        let mut first = Rig::opening(against(Seat::Human));
        first.play_turn(Choice::Pass, Choice::Pass);
        for &(player, choice) in choices {
            first.choose(player, choice).unwrap();
        }
        first.runner.close(first.now);
        let view = Rig::open(first.saved(0), Mode::Free).wait(Duration::from_secs(60));
        assert_eq!(view.turn.unwrap().has_chosen, Some(PerPlayer::both(false)));
        (view.generation, view.presses.len())
    };
    assert_eq!(resumed_after(&[(Red, GNARL)]), (TURN, 0));
    assert_eq!(resumed_after(&[(Red, GNARL), (Blue, Choice::Pass)]), (2 * TURN, 1));
}

#[test]
fn esc_at_the_first_choice_goes_back_and_a_lost_device_keeps_the_choices() {
    let mut rig = Rig::opening(against(Seat::Human));
    rig.choose(Red, AMOEBA).unwrap();
    assert!(rig.act(Red, Act::Esc).placing().is_some());
    rig.act(Red, Act::Play);
    rig.choose(Blue, GNARL).unwrap();
    rig.lose_device_after(0);
    rig.mend_device();
    rig.choose(Red, Choice::Pass).unwrap();
    assert_eq!(
        rig.wait(Duration::from_secs(5)).presses,
        [GNARL.press(Blue, 0).unwrap()]
    );
}

#[test]
fn each_card_shows_what_the_turn_then_does_if_the_rival_passes() {
    let mut random = Random::new(3);
    let sizes = [(48, 32), (65, 20), (30, 100), (130, 70), (300, 300)].map(|(width, height)| Size::new(width, height));
    for shape in sizes
        .into_iter()
        .flat_map(|size| [Shape::torus(size), Shape::plane(size)])
    {
        let mut rig = Rig::opening(Settings {
            shape,
            starting_cells: shape.size.area() / 8,
            ..against(Seat::Human)
        });
        for _ in 0..4 {
            let player = *random.pick(&Player::BOTH).unwrap();
            let choice = *random.pick(&rig.runner.game().choices(player)).unwrap();
            let outlook = rig.runner.view().outlooks[player].clone().unwrap();
            let part = |rig: &mut Rig| rig.field().crop(Point::from(outlook.corner), outlook.now.shape());
            assert!(
                part(&mut rig) == outlook.now && outlook.now.population().total() > 0,
                "{shape:?}"
            );

            rig.choose(player, choice).unwrap();
            // The rival may have passed unasked.
            rig.choose(player.rival(), Choice::Pass).ok();
            let view = rig.wait(Duration::from_millis(1400));
            let prospect = outlook.prospect(choice).unwrap();
            assert_eq!(view.generation, outlook.span.end);
            assert!(part(&mut rig) == prospect.field, "{choice:?} on {shape:?}");
            assert!(outlook.now.size() != shape.size || prospect.cells == view.population);
        }
    }
}

#[test]
fn a_pause_with_the_coach_and_a_review_show_what_a_press_would_do() {
    let mut rig = Rig::begun(against(Seat::Human).with_turns(false));
    assert_eq!(rig.step(3).outlooks, PerPlayer::default());
    let coached = rig.ask(Request::Coach(PerPlayer { red: true, blue: false })).outlooks;
    assert_eq!(coached.blue, None);
    let foreseen = coached.red.unwrap().prospect(GNARL).unwrap().field.clone();
    rig.act(Red, GNARL.into());
    rig.step(20);
    rig.act(Red, Act::Esc);
    assert_eq!(played_back(rig.saved(0), 3 + 16, 100).words(), foreseen.words());

    rig.ask(Request::Review);
    let reviewed = rig.ask(Request::Seek(3)).outlooks;
    assert!(reviewed.red.unwrap().prospect(GNARL).unwrap().field == foreseen && reviewed.blue.is_some());
    assert_eq!(rig.ask(Request::Seek(9)).outlooks.red.unwrap().prospect(GNARL), None);
}
