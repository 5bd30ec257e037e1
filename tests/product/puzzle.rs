//! `puzzle`, checked with `simulate`.

use crate::{json, program, stderr};

#[test]
fn the_printed_solution_puts_red_ahead_on_the_written_field_and_waiting_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let field = folder.path().join("puzzle.rle");
    for grade in [1, 2, 3] {
        let puzzle = json(program(&format!("puzzle --seed 77 --grade {grade} --out")).arg(&field));
        let solution = puzzle["solution"].as_array().unwrap();
        assert_eq!((solution.len(), &puzzle["series"]), (grade, &2.into()));
        for presses in [&solution[..], &[]] {
            let mut command = program(&format!(
                "simulate --engine reference --generations {}",
                puzzle["generations"]
            ));
            let end = json(
                command
                    .arg(&field)
                    .args(presses.iter().flat_map(|press| ["--press", press.as_str().unwrap()])),
            );
            assert!(["width", "height", "wrap"].iter().all(|&key| end[key] == puzzle[key]));
            assert_eq!(
                (&end["generation"], &end["presses"]),
                (&puzzle["generations"], &presses.into())
            );
            assert_eq!(end["red"].as_u64() > end["blue"].as_u64(), !presses.is_empty());
        }
    }
    let [usual, named] = ["", "--series 2"].map(|flag| json(&mut program(&format!("puzzle --seed 77 {flag}"))));
    assert_eq!(usual, named);
    assert!(stderr(&mut program("puzzle --series 1"), 2).contains("retired"));
    assert!(stderr(&mut program("puzzle --series 3"), 2).contains("only the puzzles of series 2"));
    assert!(stderr(&mut program("puzzle --grade 4"), 2).contains("1, 2 or 3"));
}
