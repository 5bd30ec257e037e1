//! Recording with `simulate`, and playing back with `replay`.

use serde_json::json;

use crate::{fixture, program, read, result, stderr};

#[test]
fn a_recorded_match_gives_the_same_field_on_every_engine() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let simulate = |generations: u32| {
        let presses = "--power-up High=B36/S23:5:2 --power-up Maze=B3/S12345:2:9 --press 3:blue:high --press 3:red:maze --press 40:red:high";
        let mut command = program(&format!(
            "simulate conformance/torus-200x130.start.rle --generations {generations} {presses}"
        ));
        command.arg("--out").arg(file("simulated.rle"));
        command
    };
    result(simulate(90).arg("--record").arg(file("match.l42")));
    for (to, generations) in [("", 90), ("--to 0", 0), ("--to 41", 41), ("--to 500", 90)] {
        let expected = result(&mut simulate(generations));
        for engine in ["gpu", "cpu", "reference"] {
            let mut replay = program(&format!("replay --engine {engine} {to}"));
            assert_eq!(
                result(replay.arg(file("match.l42")).arg("--out").arg(file("replayed.rle"))),
                expected
            );
            assert_eq!(read(file("replayed.rle")), read(file("simulated.rle")), "{engine} {to}");
        }
    }
}

#[test]
fn drops_land_alike_on_every_engine_and_one_that_cannot_be_paid_for_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let (record, out) = (folder.path().join("match.l42"), folder.path().join("end.rle"));
    // Each player earns one cell in a period. RED's three become a blinker across the edge.
    let drops = "--drop 1:red:9:9 --drop 6:red:199:50 --drop 6:red:0:50 --drop 6:red:1:50 --drop 6:blue:100:70";
    let start = "x = 200, y = 130, rule = LifeForTwo:T200,130\n20$20.2A8.2B$20.2A8.2B!";
    let mut fields = Vec::new();
    for engine in ["gpu", "cpu", "reference"] {
        let mut simulate = program(&format!(
            "simulate - --engine {engine} --generations 9 --reinforcements 2 {drops}"
        ));
        simulate.write_stdin(start).arg("--out").arg(&out);
        assert!(stderr(&mut simulate, 0).contains("the drop 1:red:9:9"), "{engine}");
        let played = result(simulate.arg("--record").arg(&record));
        let taken = json!(["6:red:1", "6:red:1", "6:red:1", "6:blue:1"]);
        assert_eq!(
            json!([played["red"], played["blue"], played["drops"]]),
            json!([7, 4, taken]),
            "{engine}"
        );
        assert_eq!(result(program("replay").arg(&record)), played);
        std::fs::remove_file(&record).unwrap();
        fields.push(read(&out));
    }
    assert!(fields.iter().all(|field| *field == fields[0]));
}

/// The samples hold checksums, so this pins every field that follows from a seed.
#[test]
fn the_frozen_samples_of_each_version_open() {
    let summary = |name: &str| {
        let result = result(&mut program(&format!("replay samples/{name}.l42")));
        json!([
            result["generation"],
            result["red"],
            result["blue"],
            result["outcome"],
            result["reason"]
        ])
    };
    assert_eq!(summary("replay-v1"), json!([30, 80, 138, "blue", "esc"]));
    assert_eq!(summary("replay-v1-from-file"), json!([5, 0, 4, "blue", "extinction"]));
    assert_eq!(summary("replay-v1-large-fill"), json!([24, 3913, 2523, null, null]));
    assert_eq!(summary("replay-v2"), json!([90, 1570, 1507, "red", "limit"]));
    assert_eq!(
        summary("replay-v2-continents"),
        json!([3, 25976, 25758, "red", "limit"])
    );
    assert_eq!(summary("replay-v2-ladder"), json!([33, 48, 37, "blue", "resignation"]));
    assert_eq!(summary("replay-v3-turns"), json!([40, 138, 49, "red", "limit"]));
    assert_eq!(summary("replay-v5-endless"), json!([2400, 96, 0, null, null]));
    assert_eq!(summary("replay-v6-turns"), json!([60, 112, 68, "red", "limit"]));
    assert_eq!(summary("replay-v6-sowings"), json!([60, 5778, 6258, "blue", "limit"]));
}

#[test]
fn a_replay_that_goes_another_way_is_reported() {
    let sample = read(fixture("samples/replay-v1.l42"));
    let (version, entries) = sample.split_once('\n').unwrap();
    // Another seed for "Fill the rest", under seals that are all correct.
    let mut seal = crc32fast::Hasher::new();
    let reseal = |line: &str| {
        let entry = if line.starts_with("fill ") {
            "fill 1"
        } else {
            line.rsplit_once(" ~").unwrap().0
        };
        seal.update(entry.as_bytes());
        format!("{entry} ~{:08x}\n", seal.clone().finalize())
    };
    let forged = format!("{version}\n{}", entries.lines().map(reseal).collect::<String>());
    let message = stderr(program("replay -").write_stdin(forged), 1);
    assert!(message.contains("goes another way"), "{message}");
}

#[test]
fn crowded_sowings_give_the_cells_that_they_always_gave() {
    let result = result(&mut program("replay replays/crowded-sowings.l42 --engine cpu"));
    assert_eq!((&result["red"], &result["blue"]), (&json!(1120), &json!(1120)));
}
