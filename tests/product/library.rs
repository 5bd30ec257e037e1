//! The library from outside: the listing of its public items, and a project that depends on it.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{fixture, read};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Whether the heading of an `impl` is for a type that its file declares, and does not make public.
fn is_for_private_type(heading: &str, source: &str) -> bool {
    let with_generics = heading.trim_end_matches([' ', '{']).rsplit(' ').next().unwrap();
    let name = with_generics.split('<').next().unwrap();
    let mut declared = source.lines().filter_map(|line| {
        let rest = line.trim_start_matches("pub(super) ").strip_prefix("struct ")?;
        rest.split(['<', '(', ' ', ';']).next()
    });
    declared.any(|private| private == name)
}

/// Gives the public part of a formatted source file: its items and their members, without bodies or comments.
fn public_items(source: &str) -> String {
    let mut listing = String::new();
    let mut attributes = String::new();
    // The heading of the item whose members are being listed.
    let mut heading = "";
    let mut lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    while let Some(line) = lines.next() {
        let member = line
            .strip_prefix("    ")
            .filter(|member| !member.starts_with([' ', '}', ')']));
        let is_public = match member {
            Some(member) if heading.starts_with("pub trait") => member.starts_with("fn "),
            Some(member) if heading.starts_with("impl") && heading.contains(" for ") => member.starts_with("type "),
            Some(member) => heading.starts_with("pub enum") || (!heading.is_empty() && member.starts_with("pub ")),
            None => line.starts_with("pub ") || (line.starts_with("impl") && !is_for_private_type(line, source)),
        };
        if line.starts_with("#[") {
            attributes += &format!("{line}\n");
            continue;
        }
        // Only the fuzz targets are built with `cfg(fuzzing)`.
        if is_public && attributes != "#[cfg(fuzzing)]\n" {
            let mut text = line.to_owned();
            let is_cut = |text: &str| {
                text.matches('(').count() > text.matches(')').count()
                    || text.starts_with("pub use") && !text.ends_with(';')
            };
            while is_cut(&text) {
                text = format!("{text} {}", lines.next().unwrap().trim());
            }
            // The field of a wrapper, and the value of a constant, are nobody's business.
            let hidden = if text.starts_with("pub struct") {
                Some('(')
            } else {
                text.contains("pub const").then_some('=')
            };
            let signature = text
                .split(|c| Some(c) == hidden)
                .next()
                .unwrap()
                .trim_end_matches([' ', '{', ',', ';']);
            listing += &format!("{attributes}{}\n", signature.replace("( ", "(").replace(", )", ")"));
        }
        if member.is_none() && !line.is_empty() && !line.starts_with(' ') {
            heading = if is_public { line } else { "" };
        }
        attributes.clear();
    }
    listing
}

#[test]
fn the_public_items_are_those_that_are_listed() {
    let folder = Path::new(ROOT).join("src/shell/library");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| !file.ends_with("mod.rs") && !file.ends_with("tests.rs"));
    files.sort();
    files.insert(0, Path::new(ROOT).join("src/lib.rs"));
    let found: String = files.iter().map(|file| public_items(&read(file))).collect();
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(fixture("public-api.txt"), &found).unwrap();
    }
    let listed = read(fixture("public-api.txt")).replace('\r', "");
    assert!(
        found == listed,
        "the public items have changed: run with UPDATE_SNAPSHOTS=1, and read the difference"
    );
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_library_alone_has_no_window_sound_or_sockets() {
    let packages = |flags: &[&str]| {
        let mut tree = Command::new(env!("CARGO"));
        tree.args(["tree", "--locked", "--edges", "normal", "--prefix", "none"])
            .args(flags)
            .current_dir(ROOT);
        output_of(&mut tree)
    };
    let (all, alone) = (packages(&[]), packages(&["--no-default-features"]));
    let speaker = if cfg!(target_os = "linux") {
        "pulseaudio"
    } else {
        "cpal"
    };
    for name in ["winit", "egui", speaker, "mdns-sd", "socket2", "snow", "clap"] {
        let has = |tree: &str| tree.lines().any(|line| line.split(' ').next() == Some(name));
        assert!(has(&all) && !has(&alone), "{name}");
    }
}

/// It takes the last commit, and not the working tree.
#[test]
#[ignore = "it builds the library afresh: tests/run.sh --all"]
fn a_project_elsewhere_depends_on_it_by_a_git_url_and_runs_both_examples() {
    let project = tempfile::tempdir().unwrap();
    let manifest = format!(
        "[package]\nname = 'outsider'\nedition = '2024'\n\
         [dependencies]\nlife-for-two = {{ git = 'file://{ROOT}', default-features = false }}\n\
         [profile.dev]\nopt-level = 1\ndebug = false\n"
    );
    fs::write(project.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy(Path::new(ROOT).join("Cargo.lock"), project.path().join("Cargo.lock")).unwrap();
    fs::create_dir_all(project.path().join("src/bin")).unwrap();
    for name in ["pattern.rs", "bot.rs"] {
        fs::copy(
            Path::new(ROOT).join("examples").join(name),
            project.path().join("src/bin").join(name),
        )
        .unwrap();
    }
    let run = |name: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--bin", name]).current_dir(project.path());
        let output = output_of(cargo.env(
            "CARGO_TARGET_DIR",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("outsider"),
        ));
        println!("{output}");
        output
    };
    // The acorn is known to settle at this generation, with this many cells.
    assert!(run("pattern").starts_with("Acorn has 633 live cells at generation 5206"));
    let table = run("bot");
    assert!(table.lines().count() == 10 && table.starts_with("level-1 "));
    assert!(read(Path::new(ROOT).join("examples/bot.rs")).lines().count() < 50);
}
