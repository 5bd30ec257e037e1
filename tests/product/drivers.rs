//! Commands on a driver that crashes, hangs or computes wrong cells. OpenGL stands by.

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::faulty_driver::FaultyDriver;
use crate::{json, program, stderr};

const SIMULATE: &str = "simulate conformance/pair.start.rle --generations 5";

/// A computer with the faulty driver, and a home of its own.
struct Computer {
    driver: FaultyDriver,
    home: tempfile::TempDir,
}

impl Computer {
    fn with(faults: &[&str]) -> Self {
        Self {
            driver: FaultyDriver::with(faults),
            home: tempfile::tempdir().unwrap(),
        }
    }

    fn program(&self, arguments: &str) -> Command {
        let mut command = program(arguments);
        command
            .envs(self.driver.variables())
            .env("LIFE_FOR_TWO_HOME", self.home.path());
        command
            .env("RUST_LOG", "life_for_two=info")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// The one adapter that `diagnose` lists for Vulkan, when it has failed.
    fn failed_adapter(&self) -> Value {
        let mut command = self.program("diagnose --json");
        let output = command
            .env("WGPU_BACKEND", "vulkan")
            .assert()
            .code(1)
            .get_output()
            .stdout
            .clone();
        let mut report: Value = serde_json::from_slice(&output).unwrap();
        assert_eq!(report["adapters"].as_array().unwrap().len(), 1);
        assert_eq!(report["adapters"][0]["verified"], false);
        report["adapters"][0].take()
    }
}

#[test]
fn a_crash_costs_diagnose_one_line_and_the_other_back_end_is_verified() {
    let computer = Computer::with(&["crash-on-load"]);
    let report = json(&mut computer.program("diagnose"));
    assert_eq!(report["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(report["folders"]["data"], computer.home.path().to_str().unwrap());
    let summary = |adapter: &Value| json!([adapter["backend"], adapter["hardware"], adapter["verified"]]);
    let adapters = report["adapters"].as_array().unwrap();
    assert_eq!(
        adapters.iter().map(summary).collect::<Value>(),
        json!([["vulkan", false, false], ["gl", false, true]])
    );
    assert!(
        adapters[0]["problem"]
            .as_str()
            .unwrap()
            .starts_with("crashed while loading"),
        "{report}"
    );
    assert_eq!(adapters[1]["problem"], Value::Null);
}

#[test]
fn diagnose_names_a_hang_a_later_crash_and_wrong_cells() {
    for (fault, name, problem) in [
        ("hang-on-load", "Unknown adapter", "hung while loading"),
        ("crash-on-device", "Faulty", "crashed while opening a device"),
        ("wrong-cells", "Faulty", "computes wrong cells"),
    ] {
        let adapter = Computer::with(&[fault, "hardware"]).failed_adapter();
        assert_eq!(
            (&adapter["name"], &adapter["hardware"]),
            (&json!(name), &json!(name == "Faulty"))
        );
        assert!(adapter["problem"].as_str().unwrap().starts_with(problem), "{adapter}");
    }
}

#[test]
fn after_a_crash_a_command_passes_the_back_end_over_until_it_is_named() {
    let computer = Computer::with(&["crash-on-load"]);
    let simulate = || computer.program(&format!("{SIMULATE} --engine gpu"));
    simulate().assert().interrupted();
    assert!(stderr(&mut simulate(), 0).contains("Vulkan is passed over, because its driver crashed"));
    let loads = computer.driver.loads();
    assert!(stderr(&mut simulate(), 0).contains("To try it again, set WGPU_BACKEND=vulkan"));
    assert_eq!(computer.driver.loads(), loads);
    assert_eq!(computer.failed_adapter()["passed_over"], true);

    computer.driver.mend("crash-on-load");
    stderr(simulate().env("WGPU_BACKEND", "vulkan"), 0);
    assert!(!stderr(&mut simulate(), 0).contains("passed over"));
}

#[test]
fn a_command_that_is_killed_inside_a_driver_condemns_nothing() {
    let computer = Computer::with(&["hang-on-load"]);
    let mut command = std::process::Command::new(crate::PROGRAM);
    command
        .args(["--benchmark", "--engine", "gpu"])
        .envs(computer.driver.variables());
    let killed = crate::desktop::Running(command.env("LIFE_FOR_TWO_HOME", computer.home.path()).spawn().unwrap());
    let is_inside = || {
        std::thread::sleep(std::time::Duration::from_millis(20));
        computer.driver.loads() > 0
    };
    assert!(std::iter::repeat_with(is_inside).take(3000).any(|is_inside| is_inside));
    drop(killed);
    computer.driver.mend("hang-on-load");
    let messages = stderr(&mut computer.program(&format!("{SIMULATE} --engine gpu")), 0);
    assert!(
        messages.contains("probing") && !messages.contains("passed over"),
        "{messages}"
    );
}

#[test]
fn a_back_end_starts_only_if_the_ones_before_it_have_no_hardware_that_works() {
    let run = |faults: &[&str]| {
        let output = Computer::with(faults)
            .program(SIMULATE)
            .arg("--json")
            .assert()
            .success()
            .get_output()
            .clone();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        let has_notice = messages.contains("notice: Faulty on Vulkan computes wrong cells, so it is passed over");
        (
            result["engine"].clone(),
            messages.contains("starting OpenGL"),
            has_notice,
        )
    };
    assert_eq!(run(&["hardware"]), (json!("gpu"), false, false));
    assert_eq!(run(&[]), (json!("cpu"), true, false));
    assert_eq!(run(&["hardware", "wrong-cells"]), (json!("cpu"), true, true));
}

#[test]
fn a_wrong_kernel_never_reaches_the_result_and_is_not_tried_twice() {
    // Every start compiles the two kernels of depth 1 for a ragged torus first.
    for (size, engine, flaw) in [
        ("150x70", "gpu", "B3/S23 at depth 3 on a ragged torus"),
        ("128x70", "cpu", "B3/S23 at depth 1 on a torus of whole words"),
    ] {
        let computer = Computer::with(&["hardware"]);
        computer.driver.add("good-kernels", "2");
        let simulate = format!("simulate conformance/pair.start.rle --generations 30 --size {size} --wrap");
        let mut expected = json(&mut program(&format!("{simulate} --engine reference")));
        expected["engine"] = engine.into();
        assert_eq!(json(&mut computer.program(&simulate)), expected);

        // The same version of the driver would now pass, so only the kept finding can say this.
        computer.driver.mend("good-kernels");
        let messages = stderr(&mut computer.program(&simulate), 0);
        assert!(
            messages.contains(&format!("computes wrong cells ({flaw}")),
            "{messages}"
        );
    }
}

#[test]
fn a_card_is_tuned_once_and_never_for_a_field_that_grows() {
    let computer = Computer::with(&["hardware"]);
    let wide = computer.home.path().join("wide.rle");
    std::fs::write(&wide, "x = 2203, y = 2200\n3o2199$2200b3o!").unwrap();
    let is_tuned = |flags: &str| {
        let mut command = computer.program(&format!("simulate --generations 4 {flags}"));
        stderr(command.arg(&wide), 0).contains("tuned Faulty")
    };
    assert_eq!(
        ["", "--size 2304x2304", "--size 2304x2304"].map(is_tuned),
        [false, true, false]
    );
}

#[test]
fn built_in_graphics_start_shallower_than_a_card() {
    // This field is too small for any trials, so the first guess stands.
    let benchmark = "--benchmark --engine gpu --workload soup --size 256x256 --generations 21";
    let deepest_sweep =
        |kind| json(&mut Computer::with(&[kind]).program(benchmark))["results"][1]["deepest_sweep"].take();
    assert_eq!(["built-in", "hardware"].map(deepest_sweep), [1, 3]);
}

#[test]
fn a_command_keeps_to_no_memory_budget() {
    let computer = Computer::with(&["hardware"]);
    computer.driver.add("budget", "20");
    assert_eq!(
        json(&mut computer.program(&format!("{SIMULATE} --size 8192x8192 --engine gpu")))["engine"],
        "gpu"
    );
}
