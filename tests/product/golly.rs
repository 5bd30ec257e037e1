//! Golly runs an exported field under the rule that it names, and reaches our result.

use std::process::Command;

use serde_json::Value;

use crate::{json, program, read, stderr};

/// Gives our result. `start` is a pattern file among the tests, and `rule_flag` may be empty.
fn assert_golly_agrees(start: &str, rule_flag: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let simulate = |generations: u32, out: &str| {
        json(
            program(&format!(
                "simulate {start} --sandbox{rule_flag} --generations {generations} --out"
            ))
            .arg(file(out)),
        )
    };
    simulate(3, "start.rle");
    let ours = simulate(63, "ours.rle");

    let mut golly = Command::new("bgolly");
    if read(file("start.rle")).contains("rule = LifeForTwo") {
        let table = String::from_utf8(
            program(&format!("golly-rule{rule_flag}"))
                .assert()
                .success()
                .get_output()
                .stdout
                .clone(),
        )
        .unwrap();
        std::fs::write(
            file(&format!("{}.rule", table.split_whitespace().nth(1).unwrap())),
            table,
        )
        .unwrap();
        golly.args("-a RuleLoader -s ./".split(' '));
    }
    golly
        .args("-m 60 -i 1 -o golly.rle start.rle".split(' '))
        .current_dir(folder.path());
    let output = golly
        .output()
        .expect("bgolly must be installed: run tests/run.sh, or apt install golly");
    assert!(output.status.success(), "{output:?}");

    // bgolly saves no position, so the cells are compared from their bounding box on.
    let trimmed = |name: &str| {
        let text = read(file(name));
        let data: String = text.lines().filter(|line| !line.starts_with(['#', 'x'])).collect();
        json(
            program("simulate - --generations 0 --out")
                .arg(file("trimmed.rle"))
                .write_stdin(data),
        );
        read(file("trimmed.rle"))
    };
    assert_eq!(trimmed("golly.rle"), trimmed("ours.rle"), "{start}{rule_flag}");
    ours
}

#[test]
fn golly_agrees_on_a_torus_and_on_a_plane() {
    for start in ["torus-65x63", "plane-200x130"] {
        let ours = assert_golly_agrees(&format!("conformance/{start}.start.rle"), "");
        assert!(ours["red"] != 0 && ours["blue"] != 0);
    }
}

#[test]
fn golly_agrees_on_other_base_rules_with_one_colour_and_with_two() {
    let one_colour = "patterns/programs/apgcode.txt --size 40x30";
    for (rule, starts) in [
        ("B36/S23", [one_colour, "conformance/torus-65x63.start.rle"]),
        ("B2/S0", [one_colour, "conformance/plane-200x130.start.rle"]),
        ("B3/S12345", [one_colour, "conformance/plane-200x130.start.rle"]),
    ] {
        for start in starts {
            assert!(
                assert_golly_agrees(start, &format!(" --rule {rule}"))["red"] != 0,
                "{rule} on {start}"
            );
        }
    }
}

#[test]
fn a_base_rule_needs_a_sandbox_and_no_b0_and_its_replay_keeps_it() {
    const SIMULATE: &str = "simulate conformance/torus-65x63.start.rle --generations 20";
    assert!(stderr(&mut program(&format!("{SIMULATE} --rule B36/S23")), 2).contains("--sandbox"));
    assert!(stderr(&mut program(&format!("{SIMULATE} --sandbox --rule B03/S23")), 2).contains("B0 cannot work"));
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("run.l42");
    let run = json(
        program(&format!(
            "{SIMULATE} --sandbox --rule B3/S12345 --press 4:red:gnarl --record"
        ))
        .arg(&replay),
    );
    assert_ne!(
        run["red"],
        json(&mut program(&format!("{SIMULATE} --sandbox --press 4:red:gnarl")))["red"]
    );
    assert_eq!(json(program("replay").arg(replay))["red"], run["red"]);
}
