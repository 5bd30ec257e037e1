//! `tournament` is repeatable, and its matches replay.

use crate::{json, program};

#[test]
fn the_result_depends_only_on_the_seed() {
    let play = |threads: &str| {
        json(program("tournament --red easy --blue random --games 30 --seed 5").env("RAYON_NUM_THREADS", threads))
    };
    let result = play("1");
    assert_eq!(result, play("3"));
    // Pinned, so that another machine or instruction set that plays differently is noticed.
    assert_eq!([&result["games"], &result["red_wins"], &result["blue_wins"], &result["draws"]], [30, 25, 5, 0]);
}

#[test]
fn recorded_matches_replay_to_the_same_outcomes() {
    let folder = tempfile::tempdir().unwrap();
    let result = json(program("tournament --red hard --blue normal --games 3 --record-dir").arg(folder.path()));
    let outcomes: Vec<_> = folder
        .path()
        .read_dir()
        .unwrap()
        .map(|file| json(program("replay").arg(file.unwrap().path()))["outcome"].clone())
        .collect();
    assert_eq!(outcomes.len(), 3);
    assert_eq!(result["red_wins"], outcomes.iter().filter(|outcome| *outcome == "red").count());
}
