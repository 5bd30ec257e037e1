//! Matches with known results, each computed by a numpy model and by Golly 3.3.

use serde_json::Value;

use crate::{fixture, json, program, read};

fn assert_conforms(engine: &str, backend: Option<&str>) {
    let cases: Vec<Value> = serde_json::from_str(&read(fixture("conformance/cases.json"))).unwrap();
    assert_eq!(cases.len(), 45);
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("end.rle");
    for case in cases {
        let (name, text) = (&case["name"], |key: &str| case[key].as_str().unwrap());
        let mut command = program(&format!(
            "simulate conformance/{} --generations {} --engine {engine}",
            text("start"),
            case["generations"]
        ));
        command
            .arg("--out")
            .arg(&out)
            .envs(backend.map(|backend| ("WGPU_BACKEND", backend)));
        command.args((case["sandbox"] == true).then_some("--sandbox"));
        command.args(
            case["presses"]
                .as_array()
                .unwrap()
                .iter()
                .flat_map(|press| ["--press", press.as_str().unwrap()]),
        );

        let result = json(&mut command);
        for key in ["generation", "red", "blue", "outcome"] {
            assert_eq!(result[key], case["expect"][key], "{key} of {name}");
        }
        assert_eq!(result["presses"], case["accepted"], "{name}");
        assert_eq!(result["engine"], engine);
        let cells = |rle: String| rle.replace(['\r', '\n'], "");
        assert_eq!(
            cells(read(&out)),
            cells(read(fixture("conformance").join(text("end")))),
            "{name}"
        );
    }
}

#[test]
fn the_reference_engine_conforms() {
    assert_conforms("reference", None);
}

#[test]
fn the_cpu_engine_conforms() {
    assert_conforms("cpu", None);
}

#[test]
fn the_gpu_engine_conforms_on_vulkan_or_the_native_back_end() {
    assert_conforms("gpu", cfg!(target_os = "linux").then_some("vulkan"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_gpu_engine_conforms_on_gl() {
    assert_conforms("gpu", Some("gl"));
}
