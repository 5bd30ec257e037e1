//! Golly runs an exported field under the printed rule, and reaches our result.

use std::process::Command;

use crate::{json, program, read};

#[test]
fn golly_agrees_on_a_torus_and_on_a_plane() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    std::fs::write(
        file("LifeForTwo.rule"),
        &program("golly-rule").assert().success().get_output().stdout,
    )
    .unwrap();
    for start in ["torus-65x63", "plane-200x130"] {
        let simulate = |generations: u32, out: &str| {
            json(
                program(&format!(
                    "simulate conformance/{start}.start.rle --sandbox --generations {generations} --out"
                ))
                .arg(file(out)),
            )
        };
        simulate(3, "start.rle");
        let ours = simulate(63, "ours.rle");
        assert!(ours["red"] != 0 && ours["blue"] != 0);

        // bgolly saves no position, so
        // the cells are compared from their bounding box on.
        let mut golly = Command::new("bgolly");
        golly
            .args([
                "-a",
                "RuleLoader",
                "-s",
                "./",
                "-m",
                "60",
                "-i",
                "1",
                "-o",
                "golly.rle",
                "start.rle",
            ])
            .current_dir(folder.path());
        let output = golly
            .output()
            .expect("bgolly must be installed: run tests/run.sh, or apt install golly");
        assert!(output.status.success(), "{output:?}");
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
        assert_eq!(trimmed("golly.rle"), trimmed("ours.rle"), "{start}");
    }
}
