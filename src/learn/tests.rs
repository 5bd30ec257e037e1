//! Puzzles keep their promises, and the record its rules. The runner's tests play the lessons.

use super::*;
use crate::game::{LadderMatch, Level, Press, Slot};
use crate::life::{Player, Random};

fn press(generation: u64, slot: Slot) -> Press {
    Press {
        generation,
        player: Player::Red,
        slot,
    }
}

/// This goes by the game's own log and rules, and not by the search's short cuts.
#[test]
fn a_puzzle_needs_as_many_presses_as_its_grade_and_luck_seldom_solves_it() {
    let every_press = || (0..Puzzle::GENERATIONS).flat_map(|generation| Slot::ALL.map(|slot| press(generation, slot)));
    for (seed, grade) in (0..3).flat_map(|seed| Grade::ALL.map(|grade| (seed, grade))) {
        let puzzle = Puzzle::generate(PuzzleId { seed, grade });
        let solves = |presses: &[Press]| Puzzle::is_solved_by(&puzzle.play(presses));
        let cells = puzzle.field.population();
        assert!(0 < cells.red && cells.red < cells.blue);
        assert_eq!(puzzle.play(&puzzle.solution).presses().list().len(), grade.presses());
        assert!(solves(&puzzle.solution) && !solves(&[]));
        assert!(!solves(
            &every_press()
                .filter(|press| press.slot == Slot::ALL[1])
                .collect::<Vec<_>>()
        ));
        assert_eq!(every_press().any(|single| solves(&[single])), grade.presses() == 1);
        if grade.presses() == 3 {
            assert!(!every_press().any(|first| every_press().any(|second| solves(&[first, second]))));
        }

        let mut random = Random::new(99);
        let mut try_luck = || {
            let any = |_| press(random.below(30).into(), Slot::ALL[random.below(3) as usize]);
            let presses: Vec<Press> = (0..3).map(any).collect();
            (1..=3).filter(|&count| solves(&presses[..count])).count()
        };
        assert!(
            (0..1000).map(|_| try_luck()).sum::<usize>() < 60,
            "seed {seed}, {grade}"
        );
    }
}

#[test]
fn the_day_turns_at_midnight_utc_and_its_puzzle_is_the_same_everywhere() {
    let at = |time: &str| PuzzleId::of_the_day(time.parse().unwrap(), Grade::ALL[1]);
    assert_eq!(at("2026-12-26T00:30:00+01:00").seed, 20_261_225);
    assert_eq!(at("2026-12-25T19:00:00-05:00").seed, 20_261_226);
    // Pinned, so that a machine or a release that finds another one is noticed.
    let puzzle = Puzzle::generate(at("2026-12-25T12:00:00Z"));
    let cells = puzzle.field.population();
    let solution: Vec<_> = puzzle
        .solution
        .iter()
        .map(|press| (press.generation, press.slot.index()))
        .collect();
    assert_eq!((cells.red, cells.blue, solution), (6, 63, vec![(0, 1), (28, 1)]));
}

#[test]
fn a_win_opens_the_next_rival_and_an_unfinished_match_is_a_loss_until_it_is_resumed() {
    let (first, second) = (Level::FIRST, Level::FIRST.next().unwrap());
    let mut record = Progress::default();
    record.note_attempt(LadderMatch(1), second, Attempt::Won);
    assert_eq!(record, Progress::default());

    record.note_attempt(LadderMatch(2), first, Attempt::Unfinished);
    let left_open = record.clone();
    assert_eq!((record.losses(first), record.top_rival()), (1, first));
    record.note_attempt(LadderMatch(2), first, Attempt::Won);
    record.merge(left_open);
    assert_eq!((record.losses(first), record.top_rival()), (0, second));

    record.note_attempt(LadderMatch(3), second, Attempt::Lost);
    record.note_attempt(LadderMatch(3), second, Attempt::Won);
    assert_eq!((record.losses(second), record.top_rival()), (1, second));
}

#[test]
fn a_lesson_says_two_sentences_at_a_time_and_lasts_under_a_minute() {
    for lesson in LessonId::all().map(LessonId::lesson) {
        for text in [lesson.task, lesson.success, lesson.failure] {
            assert!(text.ends_with('.') && text.matches('.').count() <= 2, "{text}");
        }
        assert!(lesson.generations <= 30 * u64::from(lesson.speed));
    }
}
