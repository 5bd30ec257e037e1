//! Each failure names its cause and has the right exit status.

use crate::{json, program, stderr};

const SIMULATE: &str = "simulate conformance/pair.start.rle --generations 5";

#[test]
fn wrong_calls_exit_with_2() {
    for (arguments, cause) in [
        ("--size 2x50", "from 3 to 65,536"),
        ("--size 64", "WIDTHxHEIGHT"),
        ("--size 10x10 --cells 51", "from 1 to 50"),
        ("--cells 0", "from 1 to 768"),
        ("--red greedy", "possible values"),
        ("--json", "--benchmark"),
        ("--benchmark --generations 0", "--generations"),
        ("--power-up Big=B03/S23:3:3", "B0 cannot work"),
        ("--power-up Big=B3/S23:0:3", "duration of 0"),
        ("--power-up A=B3/S:1:1 --power-up a=B2/S:1:1", "both called a"),
        (
            "--power-up A=B3/S:1:1 --power-up B=B3/S:1:1 --power-up C=B3/S:1:1 --power-up D=B3/S:1:1",
            "one to three",
        ),
        ("--size 64x64 golly-rule", "cannot stand before golly-rule"),
        (&format!("{SIMULATE} --out same --record same"), "named twice"),
        ("tournament --red human --blue hard", "possible values"),
        (&format!("{SIMULATE} --press 1:red:laser"), "amoeba, gnarl, explode"),
        (&format!("{SIMULATE} --press 1:green:gnarl"), "red or blue"),
    ] {
        let message = stderr(&mut program(arguments), 2);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn bad_files_exit_with_1() {
    for (arguments, cause) in [
        ("simulate missing.rle --generations 1", "cannot read missing.rle"),
        (
            "simulate patterns/reject/html_page.rle --generations 1",
            "line 1: this is an HTML page",
        ),
        ("patterns/reject/empty.rle", "empty file"),
        ("replay conformance/pair.start.rle", "not a Life for Two replay"),
        (&format!("{SIMULATE} --size 3x3"), "does not fit"),
        (
            &format!("{SIMULATE} --out missing/end.rle"),
            "its folder does not exist",
        ),
    ] {
        let message = stderr(&mut program(arguments), 1);
        assert!(
            message.contains(cause) && message.lines().count() == 1,
            "{arguments}: {message}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_message_points_to_the_headless_commands() {
    let message = stderr(
        program("")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET"),
        1,
    );
    assert!(
        message.contains("--benchmark") && message.contains("simulate") && message.lines().count() == 1,
        "{message}"
    );
}

#[test]
fn without_an_adapter_only_the_gpu_engine_fails() {
    let without_adapter = |arguments: &str| {
        let mut command = program(arguments);
        command.env("WGPU_ADAPTER_NAME", "no such adapter");
        command
    };
    assert!(stderr(&mut without_adapter(&format!("{SIMULATE} --engine gpu")), 1).contains("mesa-vulkan-drivers"));
    assert_eq!(json(&mut without_adapter(SIMULATE))["engine"], "cpu");
    assert_eq!(
        json(&mut without_adapter("--benchmark --size 64x64 --workload soup"))["results"][0]["engine"],
        "cpu"
    );
}

#[test]
fn a_refused_press_is_only_a_notice() {
    let message = stderr(
        &mut program(&format!(
            "--preset huge {SIMULATE} --press 0:red:gnarl --press 3:red:gnarl"
        )),
        0,
    );
    assert!(
        message.contains("3:red:gnarl was refused: it is still cooling down"),
        "{message}"
    );
}

#[test]
fn a_name_with_an_escape_or_a_line_break_never_reaches_the_terminal_raw() {
    let name = "a\u{1b}[2Jb\nnotice: c\u{9b}\r.rle";
    let message = stderr(program("simulate --generations 1").arg(name), 1);
    assert!(
        message.starts_with(r"error: cannot read a\u001b[2Jb\u000anotice: c\u009b\u000d.rle"),
        "{message:?}"
    );
    assert_eq!(message.lines().count(), 1);
    let wrong_call = stderr(program("puzzle").arg(name).env("CLICOLOR_FORCE", "1"), 2);
    assert!(!wrong_call.contains(['\u{1b}', '\u{9b}', '\r']), "{wrong_call:?}");
}
