//! Sandbox runs on a field with no edges.

use serde_json::{Value, json};

use crate::{json, program, read, result, stderr};

pub const GOSPER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
pub const R_PENTOMINO: &str = "b2o$2o$bo!";
pub const ACORN: &str = "bo$3bo$2o2b3o!";

#[test]
fn known_patterns_end_on_their_known_counts() {
    for (cells, generations, count) in [(R_PENTOMINO, 1103, 116), (ACORN, 5206, 633), (GOSPER_GUN, 20_000, 3384)] {
        let end = json(program(&format!("simulate - --engine cpu --generations {generations}")).write_stdin(cells));
        assert_eq!(
            json!([end["generation"], end["red"], end["outcome"], end["wrap"]]),
            json!([generations, count, null, false])
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_gun_runs_20_000_generations_within_300_megabytes() {
    let mut limited = crate::program_within(300, "simulate - --generations 20000 --engine cpu");
    assert_eq!(json(limited.write_stdin(GOSPER_GUN))["red"], 3384);
}

#[test]
fn an_export_says_where_on_the_plane_the_cells_have_got_to() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("glider.rle");
    let start = "#CXRLE Pos=-7,100000\nx = 3, y = 3\nbo$2bo$3o!";
    json(
        program("simulate - --generations 4000 --out")
            .arg(&out)
            .write_stdin(start),
    );
    assert_eq!(
        read(&out),
        "#CXRLE Pos=993,101000\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
    json(program("simulate --generations 4").arg(&out).arg("--out").arg(&out));
    assert!(read(&out).starts_with("#CXRLE Pos=994,101001\n"));
}

#[test]
fn a_recorded_run_grows_the_same_way_on_every_engine_and_makes_an_animation() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let mut simulate =
        program("simulate - --generations 1200 --rule HighLife --press 9:red:gnarl --engine cpu --record");
    simulate.arg(file("run.l42")).arg("--out").arg(file("simulated.rle"));
    let expected = result(simulate.write_stdin("2o$2o20$40bo$41bo$39b3o20$3o$o$bo!"));
    for engine in ["gpu", "cpu"] {
        let mut replay = program(&format!("replay --engine {engine}"));
        replay.arg(file("run.l42")).arg("--out").arg(file("replayed.rle"));
        assert_eq!(result(&mut replay), expected);
        assert_eq!(read(file("replayed.rle")), read(file("simulated.rle")));
    }

    let sample = "replay samples/replay-v5-endless.l42 --engine cpu";
    assert_eq!(
        result(program(sample).arg("--gif").arg(file("run.gif"))),
        result(&mut program(sample))
    );
    let animation = gif::Decoder::new(std::fs::File::open(file("run.gif")).unwrap()).unwrap();
    let size = (animation.width(), animation.height());
    let sizes: Vec<_> = animation
        .into_iter()
        .flatten()
        .map(|frame| (frame.width, frame.height))
        .collect();
    assert!(sizes.len() > 100 && sizes.iter().all(|&frame| frame == size || frame == (1, 1)));
}

/// Gives the result and the message of a run that had to stop.
fn stopped(command: &mut assert_cmd::Command) -> (Value, String) {
    let output = command.arg("--json").assert().code(1).get_output().clone();
    let message = String::from_utf8(output.stderr).unwrap();
    (serde_json::from_slice(&output.stdout).expect(&message), message)
}

#[test]
fn a_run_that_outgrows_the_largest_field_stops_where_it_is_right_and_writes_its_outputs() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    // The glider's front starts 100 columns short of the limit.
    let start = "2o65432bo$2o65433bo$65433b3o!";
    let mut simulate = program("simulate - --generations 1000 --engine cpu --out");
    simulate.arg(file("end.rle")).arg("--record").arg(file("run.l42"));
    let (end, message) = stopped(simulate.write_stdin(start));
    assert!(
        message.contains("generation 402") && message.contains("65,536"),
        "{message}"
    );
    assert_eq!(
        json!([end["generation"], end["red"], end["width"]]),
        json!([402, 9, 65_536])
    );
    assert!(read(file("end.rle")).contains("x = 65536, "));
    assert_eq!(json(program("replay --engine cpu").arg(file("run.l42"))), end);
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_outgrows_the_memory_stops_where_it_is_right() {
    let mut limited = crate::program_within(500, "simulate - --generations 120000 --engine cpu");
    let (end, message) = stopped(limited.write_stdin("3o$o$bo5$6bo$7bo$5b3o!"));
    assert!(
        message.contains("stopped at generation") && message.contains("memory"),
        "{message}"
    );
    assert!(end["red"] == 10 && end["generation"].as_u64() > Some(10_000), "{end}");
}

#[test]
fn what_the_game_lacks_is_refused_with_the_flag_that_opens_it() {
    for (rule, name, flag) in [
        ("B2-a/S12", "isotropic", "--rule B3/S23"),
        ("B3/S23:K10*,10", "Klein", "--size"),
    ] {
        let file = format!("x = 3, y = 1, rule = {rule}\n3o!");
        for command in ["simulate - --generations 2", "-"] {
            let message = stderr(program(command).write_stdin(file.clone()), 1);
            assert!(message.contains(name) && message.contains(flag), "{message}");
        }
        let opened = program("simulate - --generations 2 --rule Life --size 9x9")
            .write_stdin(file)
            .assert();
        opened.success();
    }
}

#[test]
fn the_sandbox_is_not_recorded_in_the_window() {
    for flags in [
        "patterns/accept/clean_glider.rle",
        "samples/field-v1.rle --sandbox",
        "samples/field-v1.rle --rule HighLife",
        "--sandbox",
    ] {
        assert!(stderr(&mut program(&format!("{flags} --record never.l42")), 2).contains("simulate --record"));
    }
}
