//! Puzzles keep their promises, and the record its rules. The runner's tests play the lessons.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::{Date, date};
use rayon::prelude::*;

use super::*;
use crate::game::{LadderMatch, Level, Outcome, Press, Score, Settings, Slot};
use crate::life::{Grid, PerPlayer, Player, Point, Random, reference};

fn press(generation: u64, slot: Slot) -> Press {
    Press {
        generation,
        player: Player::Red,
        slot,
    }
}

fn solves(puzzle: &Puzzle, presses: &[Press]) -> bool {
    Puzzle::is_solved_by(&puzzle.play(presses))
}

/// A third of the tries have one press, a third two and a third three.
fn lucky_tries_in_3000(puzzle: &Puzzle) -> usize {
    let mut random = Random::new(99);
    let mut try_luck = || {
        let any = |_| {
            press(
                random.below(puzzle.generations as u32).into(),
                Slot::ALL[random.below(3) as usize],
            )
        };
        let presses: Vec<Press> = (0..3).map(any).collect();
        (1..=3).filter(|&count| solves(puzzle, &presses[..count])).count()
    };
    (0..1000).map(|_| try_luck()).sum()
}

/// This goes by the game's own log and rules, and not by the search's short cuts.
fn assert_needs_its_presses_and_thought(puzzle: &Puzzle) {
    let (id, needed) = (puzzle.id, puzzle.id.grade.presses());
    let singles: Vec<Press> = (0..puzzle.generations)
        .flat_map(|generation| Slot::ALL.map(|slot| press(generation, slot)))
        .collect();
    let cells = puzzle.field.population();
    assert!(0 < cells.red && cells.red < cells.blue, "{id:?}");
    assert_eq!(puzzle.play(&puzzle.solution).presses().list().len(), needed, "{id:?}");
    assert!(solves(puzzle, &puzzle.solution) && !solves(puzzle, &[]), "{id:?}");
    let gnarls: Vec<Press> = singles
        .iter()
        .copied()
        .filter(|press| press.slot == Slot::ALL[1])
        .collect();
    assert!(!solves(puzzle, &gnarls), "{id:?}");
    let solving_singles = singles.iter().filter(|&&single| solves(puzzle, &[single])).count();
    assert_eq!(solving_singles, usize::from(needed == 1), "{id:?}");
    if needed == 3 {
        let mut pairs = singles
            .iter()
            .enumerate()
            .flat_map(|(index, &first)| singles[index + 1..].iter().map(move |&second| [first, second]));
        assert!(!pairs.any(|pair| solves(puzzle, &pair)), "{id:?}");
    }
    assert!(lucky_tries_in_3000(puzzle) < 60, "{id:?}");
}

/// This goes by the reference step.
fn assert_is_won_in_contact_by_a_lasting_lead(puzzle: &Puzzle) {
    let (id, count) = (puzzle.id, puzzle.generations as usize);
    let mut fields = vec![puzzle.field.clone()];
    for rules in puzzle
        .play(&puzzle.solution)
        .presses()
        .schedule(0..puzzle.generations + 10)
    {
        fields.push(reference::next_grid(fields.last().unwrap(), rules));
    }
    for cells in [count, count + 10].map(|generation| fields[generation].population()) {
        assert!(cells.red > cells.blue && cells.blue > 0, "{id:?}");
    }
    assert!(
        puzzle
            .solution
            .iter()
            .all(|press| press.generation + 8 <= puzzle.generations),
        "{id:?}"
    );
    let has_contact = |field: &Grid| {
        let beside = |player| -> BTreeSet<(u32, u32)> {
            let own = field.live_cells().filter(|&(_, owner)| owner == player);
            let around = own.flat_map(|(cell, _)| {
                [0, 1, 2, 3, 5, 6, 7, 8].map(|place: i64| Point::from(cell).offset(place % 3 - 1, place / 3 - 1))
            });
            around
                .filter_map(|point| field.shape().locate(point))
                .map(|cell| (cell.x, cell.y))
                .collect()
        };
        !beside(Player::Red).is_disjoint(&beside(Player::Blue))
    };
    assert!(fields[..count].iter().any(has_contact), "{id:?}");
}

#[test]
fn a_puzzle_needs_as_many_presses_as_its_grade_and_luck_seldom_solves_it() {
    for (seed, grade) in (0..3).flat_map(|seed| Grade::ALL.map(|grade| (seed, grade))) {
        let series = Series::CURRENT;
        let puzzle = Puzzle::generate(PuzzleId { series, seed, grade });
        assert_needs_its_presses_and_thought(&puzzle);
        assert_is_won_in_contact_by_a_lasting_lead(&puzzle);
    }
}

#[test]
#[ignore = "takes minutes: tests/run.sh --all"]
fn a_year_of_puzzles_keeps_every_promise_and_each_power_up_opens_a_fifth() {
    let days: Vec<_> = date(2027, 1, 1).series(1.day()).take(365).collect();
    for grade in Grade::ALL {
        let check = |&day: &Date| {
            let puzzle = Puzzle::generate(PuzzleId::of_day(day, grade));
            assert_needs_its_presses_and_thought(&puzzle);
            assert_is_won_in_contact_by_a_lasting_lead(&puzzle);
            puzzle.solution[0].slot
        };
        let openers: Vec<Slot> = days.par_iter().map(check).collect();
        let counts = Slot::ALL.map(|slot| openers.iter().filter(|&&opener| opener == slot).count());
        println!("{grade}: {counts:?}");
        assert!(
            counts.iter().all(|&count| 5 * count >= days.len()),
            "{grade}: {counts:?}"
        );
    }
}

#[test]
fn the_day_turns_at_midnight_utc_and_its_puzzle_is_the_same_everywhere() {
    let at = |time: &str| PuzzleId::of_day(PuzzleId::day_at(time.parse().unwrap()), Grade::ALL[1]);
    assert_eq!(at("2026-12-26T00:30:00+01:00").seed, 20_261_225);
    assert_eq!(at("2026-12-25T19:00:00-05:00").day(), Some(date(2026, 12, 26)));
    // Pinned, so that a machine or a release that finds another one is noticed.
    let puzzle = Puzzle::generate(at("2026-12-25T12:00:00Z"));
    let cells = puzzle.field.population();
    let solution: Vec<_> = puzzle
        .solution
        .iter()
        .map(|press| (press.generation, press.slot.index()))
        .collect();
    assert_eq!(
        (cells.red, cells.blue, puzzle.generations, solution),
        (10, 156, 30, vec![(16, 1), (20, 2)])
    );
}

#[test]
fn the_later_draft_wins_in_any_order_and_a_revealed_puzzle_never_counts() {
    let id = PuzzleId::of_day(date(2027, 1, 1), Grade::ALL[0]);
    let enter = |record: &mut Progress, generation, is_revealed, is_solved| {
        let work = Work {
            presses: vec![press(generation, Slot::ALL[0])],
            hints: 0,
            is_revealed,
        };
        record.enter(Achievement::Puzzle { id, work, is_solved });
    };
    let mut earlier = Progress::default();
    enter(&mut earlier, 9, false, false);
    let mut later = earlier.clone();
    enter(&mut later, 4, true, true);
    let mut merged = later.clone();
    merged.merge(earlier.clone());
    earlier.merge(later.clone());
    assert_eq!([&merged, &earlier], [&later; 2]);
    enter(&mut merged, 4, false, true);
    assert_eq!(
        (merged.work_on(id).presses[0].generation, merged.has_solved(id)),
        (4, false)
    );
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

#[test]
fn a_pairs_score_follows_their_names_and_two_records_add_up() {
    use Progress;
    let between = |red: &str, blue: &str| Settings {
        names: PerPlayer {
            red: red.parse().ok(),
            blue: blue.parse().ok(),
        },
        ..crate::game::Preset::Classic.settings()
    };
    let (mut record, mut other) = (Progress::default(), Progress::default());
    record.add_bout(1, &between("Ann", "Bob"), Outcome::Win(Player::Red));
    record.add_bout(2, &between("bob", "ANN"), Outcome::Win(Player::Blue));
    other.add_bout(3, &between("Bob", "Ann"), Outcome::Draw);
    for (id, rival) in [(4, "Cy"), (5, ""), (6, "ann")] {
        other.add_bout(id, &between("Ann", rival), Outcome::Win(Player::Blue));
    }
    record.merge(other.clone());
    record.merge(other);
    let wins = PerPlayer { red: 0, blue: 2 };
    assert_eq!(record.rivalry(&between("Bob", "Ann")), Some(Score { wins, draws: 1 }));
    assert_eq!(record.rivalry(&between("Ann", "Ann")), None);
}
