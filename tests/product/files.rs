//! Files in and out of `simulate`.

use serde_json::json;

use crate::{fixture, json, program, read};

#[test]
fn one_colour_wins_at_once_unless_it_is_a_sandbox() {
    let glider = "simulate patterns/accept/clean_glider.rle --generations 8";
    let summary = |arguments: &str| {
        let result = json(&mut program(arguments));
        json!([result["generation"], result["outcome"], result["width"], result["wrap"]])
    };
    assert_eq!(summary(glider), json!([0, "red", 131, true]));
    assert_eq!(summary(&format!("{glider} --sandbox --no-wrap --size 20x20")), json!([8, null, 20, false]));
    assert_eq!(summary("simulate patterns/decide/no_live_cells.rle --generations 8"), json!([0, "draw", 128, true]));
}

#[test]
fn house_rules_replace_the_standard_set() {
    let arguments = "simulate - --generations 1 --sandbox --power-up Seeds=B2/S:1:0 --press 0:red:SEEDS";
    let result = json(program(arguments).write_stdin("2o!"));
    assert_eq!((&result["red"], &result["presses"]), (&json!(4), &json!(["0:red:seeds"])));
}

#[test]
fn pictures_have_a_sensible_size_and_show_a_lone_glider() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("field.png");
    for (size, pixels) in [("48x32", (1008, 672)), ("20000x200", (2000, 20))] {
        json(
            program(&format!("simulate patterns/accept/clean_glider.rle --generations 0 --size {size} --png"))
                .arg(&path),
        );
        let mut picture = png::Decoder::new(std::io::Cursor::new(std::fs::read(&path).unwrap())).read_info().unwrap();
        assert_eq!(picture.info().size(), pixels);
        let mut bytes = vec![0; picture.output_buffer_size().unwrap()];
        picture.next_frame(&mut bytes).unwrap();
        assert!(bytes.chunks(3).any(|pixel| pixel[0] > 120 && pixel[2] < 100), "no red in {size}");
    }
}

#[test]
fn the_frozen_export_opens_and_is_written_back_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("field.rle");
    json(program("simulate samples/field-v1.rle --generations 0 --out").arg(&path));
    assert_eq!(read(path), read(fixture("samples/field-v1.rle")));
}

#[test]
fn run_bat_has_windows_line_ends() {
    let script = read(fixture("../run.bat"));
    assert_eq!(script.matches('\n').count(), script.matches("\r\n").count());
}
