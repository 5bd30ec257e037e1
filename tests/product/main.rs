//! The built program, used as people use it.

mod benchmark;
mod card;
mod conformance;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod drivers;
mod endless;
mod failures;
#[cfg(target_os = "linux")]
mod faulty_driver;
mod files;
mod golly;
mod install;
mod library;
mod network;
mod puzzle;
#[cfg(target_os = "linux")]
mod real_pc;
mod replays;
#[cfg(target_os = "linux")]
mod run_bat;
mod seams;
mod structure;
mod tournament;
#[cfg(target_os = "linux")]
mod window;

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_life-for-two");

/// The program, with arguments parted by spaces.
fn program(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    // A home of its own keeps the tests away from the developer's preferences.
    command
        .args(arguments.split_whitespace())
        .current_dir(fixture(""))
        .env("LIFE_FOR_TWO_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// The same on two threads, with at most this much address space.
#[cfg(target_os = "linux")]
fn program_within(megabytes: u32, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command
        .args([
            "-c",
            &format!("ulimit -v {}; exec \"$0\" \"$@\"", megabytes * 1000),
            PROGRAM,
        ])
        .args(arguments.split_whitespace())
        .current_dir(fixture(""))
        .envs([("MALLOC_ARENA_MAX", "1"), ("RAYON_NUM_THREADS", "2")])
        .env("LIFE_FOR_TWO_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

/// What a command that must succeed prints with `--json`.
fn json(command: &mut Command) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().success().get_output().stdout).expect("one JSON object")
}

/// A result without the name of the engine that computed it.
fn result(command: &mut Command) -> Value {
    let mut result = json(command);
    result.as_object_mut().unwrap().remove("engine").unwrap();
    result
}

fn stderr(command: &mut Command, status: i32) -> String {
    String::from_utf8(command.assert().code(status).get_output().stderr.clone()).unwrap()
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}
