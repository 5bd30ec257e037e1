//! benches/card.py, on the software adapter.

use assert_cmd::Command;

use crate::{PROGRAM, fixture};

#[test]
#[ignore = "it takes minutes, so only tests/run.sh --all runs it"]
fn the_script_for_a_real_card_prints_each_figure_with_its_share_of_the_ceiling() {
    let mut script = Command::new("python3");
    script
        .arg(fixture("../benches/card.py"))
        .args([PROGRAM, "--size", "256x256"]);
    let report = String::from_utf8(script.assert().success().get_output().stdout.clone()).unwrap();
    assert!(report.contains("All 45 conformance cases pass"), "{report}");
    let number = |cell: &str| cell.replace([',', '%'], "").trim().parse::<f64>().unwrap();
    let bandwidth = number(report.split_once("writes ").unwrap().1.split_once(" GB/s").unwrap().0);
    let row = report.lines().find(|line| line.starts_with("| B3/S23 | 3 |")).unwrap();
    let [rate, ceiling, share] = [7, 8, 9].map(|column| number(row.split('|').nth(column).unwrap()));
    assert!(
        (ceiling - 6.0 * bandwidth).abs() < 0.05,
        "three generations for half a byte: {report}"
    );
    assert!((share / 100.0 * ceiling - rate).abs() < 0.01 + ceiling / 100.0, "{row}");
    assert!(
        report.contains("| `soup` | Shader | 7 |") && report.contains("| `power` | Baseline | 1 |"),
        "{report}"
    );
}
