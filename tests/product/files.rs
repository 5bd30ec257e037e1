//! Files in and out of `simulate`.

use serde_json::json;

use crate::{fixture, json, program, read};

#[test]
fn one_colour_is_a_sandbox_run_with_no_edges_unless_a_flag_gives_it_some() {
    let glider = "simulate patterns/accept/clean_glider.rle --generations 8";
    let summary = |arguments: &str| {
        let result = json(&mut program(arguments));
        json!([result["generation"], result["outcome"], result["width"], result["wrap"]])
    };
    assert_eq!(summary(glider), json!([8, null, 576, false]));
    assert_eq!(summary(&format!("{glider} --wrap")), json!([8, null, 131, true]));
    assert_eq!(
        summary(&format!("{glider} --rule B3/S23:T20,30")),
        json!([8, null, 20, true])
    );
    assert_eq!(
        summary(&format!("{glider} --sandbox --no-wrap --size 20x20")),
        json!([8, null, 20, false])
    );
    assert_eq!(
        summary("simulate patterns/decide/no_live_cells.rle --generations 8"),
        json!([8, null, 512, false])
    );
}

#[test]
fn house_rules_replace_the_standard_set() {
    let arguments = "simulate - --generations 1 --sandbox --power-up Seeds=B2/S:1:0 --press 0:red:SEEDS";
    let result = json(program(arguments).write_stdin("2o!"));
    assert_eq!(
        (&result["red"], &result["presses"]),
        (&json!(4), &json!(["0:red:seeds"]))
    );
}

#[test]
fn pictures_have_a_sensible_size_and_show_a_lone_glider() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("field.png");
    for (size, pixels) in [("48x32", (1008, 672)), ("20000x200", (2000, 20))] {
        json(
            program(&format!(
                "simulate patterns/accept/clean_glider.rle --generations 0 --size {size} --png"
            ))
            .arg(&path),
        );
        let mut picture = png::Decoder::new(std::io::Cursor::new(std::fs::read(&path).unwrap()))
            .read_info()
            .unwrap();
        assert_eq!(picture.info().size(), pixels);
        let mut bytes = vec![0; picture.output_buffer_size().unwrap()];
        picture.next_frame(&mut bytes).unwrap();
        assert!(
            bytes.chunks(3).any(|pixel| pixel[0] > 120 && pixel[2] < 100),
            "no red in {size}"
        );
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

#[test]
#[cfg(unix)]
fn an_output_never_replaces_an_input_of_another_kind_under_any_spelling() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    for (sample, name) in [("replay-v1.l42", "mine.l42"), ("field-v1.rle", "in.rle")] {
        std::fs::write(file(name), read(fixture("samples").join(sample))).unwrap();
    }
    std::fs::hard_link(file("mine.l42"), file("hard")).unwrap();
    std::os::unix::fs::symlink("in.rle", file("soft")).unwrap();
    for arguments in [
        "replay mine.l42 --out ./mine.l42",
        "replay mine.l42 --gif hard",
        "replay mine.l42 --out new --png ./new",
        "simulate in.rle --generations 1 --png soft",
        "simulate in.rle --generations 1 --record in.rle",
        "in.rle --record soft",
    ] {
        assert!(
            crate::stderr(program(arguments).current_dir(folder.path()), 2).contains("named twice"),
            "{arguments}"
        );
    }
    assert_eq!(read(file("mine.l42")), read(fixture("samples/replay-v1.l42")));
    json(program("simulate in.rle --generations 0 --out soft").current_dir(folder.path()));
    assert_eq!(read(file("in.rle")), read(fixture("samples/field-v1.rle")));
}

#[test]
#[cfg(unix)]
fn a_redirected_stream_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    std::fs::write(&path, "earlier\n").unwrap();
    let log = std::fs::File::options().append(true).open(&path).unwrap();
    let mut command = std::process::Command::new(crate::PROGRAM);
    command.arg("simulate").arg(fixture("samples/field-v1.rle")).args([
        "--generations",
        "0",
        "--engine",
        "cpu",
        "--out",
        "/dev/stdout",
    ]);
    assert!(command.stdout(log).status().unwrap().success());
    assert!(read(path).starts_with(&format!("earlier\n{}", read(fixture("samples/field-v1.rle")))));
}

#[test]
fn an_animation_shows_each_generation_of_a_short_match_and_never_flashes() {
    let folder = tempfile::tempdir().unwrap();
    let [replay, animation] = ["match.l42", "match.gif"].map(|name| folder.path().join(name));
    // Under this rule nearly the whole field comes alive and dies again by turns.
    let flags =
        "--size 48x32 --generations 60 --sandbox --power-up Strobe=B12345678/S:60:0 --press 0:red:strobe --record";
    json(program(&format!("simulate patterns/accept/clean_glider.rle {flags}")).arg(&replay));
    json(program("replay").arg(&replay).arg("--gif").arg(&animation));

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> = options
        .read_info(std::fs::File::open(animation).unwrap())
        .unwrap()
        .into_iter()
        .flatten()
        .collect();
    assert!(frames.iter().all(|frame| frame.delay <= 16));
    let luminance = |frame: &gif::Frame<'_>| {
        let linear = frame.buffer.iter().zip([0.2126, 0.7152, 0.0722, 0.0].iter().cycle());
        linear
            .map(|(&channel, weight)| weight * (f32::from(channel) / 255.0).powf(2.2))
            .sum::<f32>()
            * 4.0
            / frame.buffer.len() as f32
    };
    let whole: Vec<f32> = frames.iter().filter(|frame| frame.width > 1).map(luminance).collect();
    assert_eq!(whole.len(), 61);
    assert!(
        whole.iter().all(|&luminance| luminance < 0.1) && whole.iter().any(|&luminance| luminance > 0.05),
        "{whole:?}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn json_at_its_limit_takes_under_300_megabytes_and_is_refused_only_for_what_is_wrong_with_it() {
    const LIMIT: usize = 32 << 20;
    let simulate = |file: &str| crate::program_within(300, &format!("simulate {file} --generations 0 --engine cpu"));
    assert_eq!(json(&mut simulate("patterns/decide/pairs-32MiB.json.gz"))["red"], 2);
    for (length, cause) in [
        (LIMIT, "must fit in 65,536"),
        (LIMIT + 20, "the limit for JSON and source code is 32 MiB"),
    ] {
        let rows = format!("[{}[1,0]]", "[0,1],\n".repeat(length / 7 - 1));
        let message = crate::stderr(simulate("-").write_stdin(rows), 1);
        assert!(message.contains(cause), "{message}");
    }
}
