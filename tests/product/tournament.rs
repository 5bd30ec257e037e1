//! `tournament` is repeatable, and its matches replay.

use crate::{json, program, stderr};

#[test]
fn the_result_depends_only_on_the_seed() {
    let play = |threads: &str| {
        json(program("tournament --red easy --blue random --games 30 --seed 5").env("RAYON_NUM_THREADS", threads))
    };
    let result = play("1");
    assert_eq!(result, play("3"));
    // Pinned, so that another machine or instruction set that plays differently is noticed.
    assert_eq!(
        [
            &result["games"],
            &result["red_wins"],
            &result["blue_wins"],
            &result["draws"]
        ],
        [30, 24, 6, 0]
    );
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
    assert_eq!(
        result["red_wins"],
        outcomes.iter().filter(|outcome| *outcome == "red").count()
    );
}

#[test]
fn a_tournament_takes_a_field_and_a_limit_and_gives_reds_share() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--size 300x260 --cells 1500 --limit 80 --games 2 --record-dir";
    let result = json(program(&format!("tournament --red rhythm --blue gnarl {flags}")).arg(folder.path()));
    let share_in = |file: std::io::Result<std::fs::DirEntry>| {
        let end = json(program("replay").arg(file.unwrap().path()));
        assert_eq!([&end["width"], &end["height"], &end["generation"]], [300, 260, 80]);
        let [red, blue] = ["red", "blue"].map(|colour| end[colour].as_f64().unwrap());
        red / (red + blue)
    };
    let mean = folder.path().read_dir().unwrap().map(share_in).sum::<f64>() / 2.0;
    assert!(
        (result["red_share"].as_f64().unwrap() - mean).abs() < 1e-8,
        "{result} against {mean}"
    );

    let message = stderr(
        &mut program("tournament --red easy --blue easy --size 8x8 --cells 33"),
        2,
    );
    assert!(message.contains("from 1 to 32 cells"), "{message}");
}

#[test]
fn a_tournament_in_turns_lasts_30_of_them_and_its_replays_say_so() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--turns --red hard --blue rhythm --cells 200 --games 1 --record-dir";
    assert_eq!(
        json(program(&format!("tournament {flags}")).arg(folder.path()))["red_wins"],
        1
    );
    let path = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.starts_with("life-for-two replay 6\n") && text.contains("\nturns ~"));

    let end = json(program("replay").arg(path));
    let presses = end["presses"]
        .as_array()
        .unwrap()
        .iter()
        .map(|press| press.as_str().unwrap());
    let rhythm: Vec<_> = presses.filter(|press| press.contains("blue")).take(6).collect();
    assert_eq!(end["generation"], 204);
    assert_eq!(
        rhythm,
        [
            "0:blue:gnarl",
            "6:blue:explode",
            "24:blue:gnarl",
            "48:blue:gnarl",
            "54:blue:explode",
            "72:blue:gnarl"
        ]
    );
}
