//! run.bat under Wine, with stand-ins for the game and for cargo.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::fixture;

/// It prints its name and its arguments, and its exit status is 3 if the last of them is `fail`.
const STAND_IN: &str = r#"
#include <stdio.h>
#include <string.h>
int main(int count, char **arguments) {
    printf("%s", strstr(arguments[0], "cargo") ? "cargo" : "game");
    for (int index = 1; index < count; index++) printf(" <%s>", arguments[index]);
    return strcmp(arguments[count - 1], "fail") == 0 ? 3 : 0;
}"#;

/// Gives the exit status and the output.
fn run_bat(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let mut wine = Command::new("wine");
    wine.args(["cmd", "/c", "run.bat"])
        .args(arguments)
        .current_dir(folder)
        .env_remove("DISPLAY");
    wine.env("WINEPREFIX", Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine"))
        .env("WINEDEBUG", "-all");
    // Otherwise a new prefix would download Mono and Gecko.
    let output = wine
        .env("WINEDLLOVERRIDES", "mscoree,mshtml=")
        .output()
        .expect("Wine is missing: run tests/run.sh --all");
    (
        output.status.code().unwrap(),
        String::from_utf8_lossy(&output.stdout).into_owned(),
    )
}

#[test]
#[ignore = "it needs Wine, so only tests/run.sh --all runs it"]
fn run_bat_prefers_the_program_beside_it_then_builds_and_notices_a_zip() {
    let folder = tempfile::Builder::new().prefix("life for two").tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    fs::copy(fixture("../run.bat"), file("run.bat")).unwrap();
    let (status, output) = run_bat(folder.path(), &[]);
    assert!(
        status == 1 && output.contains("Extract all") && !output.contains("build"),
        "{output}"
    );

    fs::write(file("Cargo.toml"), "").unwrap();
    assert!(run_bat(folder.path(), &[]).1.contains("rustup.rs"));

    fs::write(file("stand-in.c"), STAND_IN).unwrap();
    let compiled = Command::new("x86_64-w64-mingw32-gcc")
        .arg(file("stand-in.c"))
        .arg("-o")
        .arg(file("cargo.exe"))
        .status();
    assert!(compiled.unwrap().success());
    assert!(run_bat(folder.path(), &[]).1.starts_with("cargo <run> <--release>"));
    let (_, output) = run_bat(folder.path(), &["--internet"]);
    assert!(
        output.ends_with("<--features> <internet> <--> <--preset> <huge>"),
        "{output}"
    );
    let (_, output) = run_bat(folder.path(), &["host", "--internet"]);
    assert!(
        output.ends_with("<--features> <internet> <--> <--preset> <huge> <host> <--internet>"),
        "{output}"
    );

    fs::copy(file("cargo.exe"), file("life-for-two.exe")).unwrap();
    assert_eq!(
        run_bat(folder.path(), &["my gun.rle"]),
        (0, "game <--preset> <huge> <my gun.rle>".into())
    );
    assert_eq!(
        run_bat(folder.path(), &["--internet", "my gun.rle"]).1,
        "game <--preset> <huge> <my gun.rle>"
    );
    let (status, output) = run_bat(folder.path(), &["fail"]);
    assert!(
        status == 3 && output.contains("diagnose") && !output.contains("rustup"),
        "{output}"
    );
}
