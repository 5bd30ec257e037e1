//! `--benchmark` runs and verifies. Speeds are for benchmarks to show, not tests.

use crate::{json, program};

#[test]
fn every_workload_is_verified_on_every_engine() {
    let report = json(&mut program(
        "--preset huge --benchmark --size 200x130 --generations 21",
    ));
    assert!(report["adapter"].is_string());
    let mut rows = Vec::new();
    for result in report["results"].as_array().unwrap() {
        assert_eq!(
            [&result["width"], &result["height"], &result["generations"]],
            [200, 130, 21]
        );
        assert_eq!(result["verified"], true, "{result}");
        let updates = result["cell_updates_per_second"].as_f64().unwrap() * result["seconds"].as_f64().unwrap();
        assert_eq!(updates.round(), 200.0 * 130.0 * 21.0);
        if result["workload"] == "match" && result["engine"] != "baseline" {
            let shares =
                ["stepping", "summarising", "drawing"].map(|part| result[format!("{part}_share")].as_f64().unwrap());
            assert!(
                (shares.iter().sum::<f64>() - 1.0).abs() < 1e-6
                    && result["pictures_per_second"].as_f64().unwrap() > 0.0
            );
        }
        rows.push(format!(
            "{} {}",
            result["workload"].as_str().unwrap(),
            result["engine"].as_str().unwrap()
        ));
    }
    assert_eq!(
        rows,
        [
            "soup baseline",
            "soup gpu",
            "soup cpu",
            "power baseline",
            "power gpu",
            "power cpu",
            "sparse gpu",
            "sparse cpu",
            "match baseline",
            "match gpu",
            "match cpu"
        ]
    );
}

#[test]
fn the_table_names_the_adapter_and_the_ratio() {
    let output = program("--benchmark --size 3x3 --generations 5 --workload soup")
        .assert()
        .success();
    let table = String::from_utf8_lossy(&output.get_output().stdout);
    assert!(
        table.starts_with("Adapter: ") && table.contains("x baseline") && table.contains("generations/s"),
        "{table}"
    );
}
