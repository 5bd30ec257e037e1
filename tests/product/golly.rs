//! Golly runs an exported field under the rule that it names, and reaches our result.

use std::process::Command;

use serde_json::Value;

use crate::endless::{ACORN, GOSPER_GUN, R_PENTOMINO};
use crate::{json, program, read, stderr};

fn data_of(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
}

/// Both run the same file with no flag but the generations, and write the live cells alone.
fn assert_golly_agrees_with_no_edges(file: &str, generations: u32) {
    let folder = tempfile::tempdir().unwrap();
    let [start, golly, ours] = ["start.rle", "golly.rle", "ours.rle"].map(|name| folder.path().join(name));
    std::fs::write(&start, file).unwrap();
    let mut bgolly = Command::new("bgolly");
    bgolly
        .args(["-q", "-q", "-m", &generations.to_string(), "-o"])
        .args([&golly, &start]);
    assert!(bgolly.output().expect("bgolly must be installed").status.success());
    for engine in ["cpu", "gpu"] {
        let mut simulate = program(&format!("simulate --generations {generations} --engine {engine} --out"));
        assert!(json(simulate.arg(&ours).arg(&start))["red"] != 0);
        assert!(
            data_of(&read(&ours)) == data_of(&read(&golly)),
            "{file} on the {engine}"
        );
    }
}

fn under(rule: &str, cells: &str) -> String {
    format!("x = 0, y = 0, rule = {rule}\n{cells}\n")
}

#[test]
fn golly_agrees_with_no_edges_on_a_gun_ships_and_a_methuselah() {
    let ships_flying_apart = "bo2bo9bo2bo$o17bo$o3bo9bo3bo$4o11b4o5$8b3o$8bo$9bo!";
    for (cells, generations) in [(GOSPER_GUN, 1500), (ships_flying_apart, 1000), (R_PENTOMINO, 1500)] {
        assert_golly_agrees_with_no_edges(&under("B3/S23", cells), generations);
    }
}

#[test]
fn golly_agrees_with_no_edges_under_three_other_rules() {
    for (rule, cells, generations) in [
        ("B36/S23", "2b3o$bo2bo$o3bo$o2bo$3o!", 2000),
        ("B2/S", "2o$2bo$bo!", 400),
        ("B1357/S1357", R_PENTOMINO, 400),
    ] {
        assert_golly_agrees_with_no_edges(&under(rule, cells), generations);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "it takes minutes on a software adapter, so only tests/run.sh --all runs it"]
fn golly_agrees_with_no_edges_on_long_runs_and_on_its_own_patterns() {
    assert_golly_agrees_with_no_edges(&under("B3/S23", GOSPER_GUN), 20_000);
    assert_golly_agrees_with_no_edges(&under("B3/S23", ACORN), 5206);
    for (name, generations) in [
        ("Life/Breeders/breeder.lif", 6000),
        ("Life/Guns/period-52-glider-gun.rle", 3000),
        ("Life/Spaceships/orthogonal.rle", 2000),
        ("Life/Methuselahs/rabbits.lif", 17_331),
        ("Life-Like/Day-and-Night-gun-and-antigun.rle", 3000),
    ] {
        assert_golly_agrees_with_no_edges(&read(format!("/usr/share/golly/Patterns/{name}")), generations);
    }
}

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
        let mut simulate = program("simulate - --sandbox --generations 0 --out");
        json(
            simulate
                .arg(file("trimmed.rle"))
                .write_stdin(data_of(&read(file(name)))),
        );
        data_of(&read(file("trimmed.rle")))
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
fn a_base_rule_makes_a_sandbox_and_has_no_b0_and_its_replay_keeps_it() {
    const SIMULATE: &str = "simulate conformance/torus-65x63.start.rle --generations 20";
    assert!(stderr(&mut program(&format!("{SIMULATE} --sandbox --rule B03/S23")), 2).contains("B0 cannot work"));
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("run.l42");
    let run = json(program(&format!("{SIMULATE} --rule B3/S12345 --press 4:red:gnarl --record")).arg(&replay));
    assert_ne!(
        run["red"],
        json(&mut program(&format!("{SIMULATE} --sandbox --press 4:red:gnarl")))["red"]
    );
    assert_eq!(json(program("replay").arg(replay))["red"], run["red"]);
}
