//! The network is an activity of the match screen, so no other screen may know of its link.

use std::fs;
use std::path::{Path, PathBuf};

/// The ways in which code can get at a match's link.
const MENTIONS: [&str; 6] = [
    ".link",
    "LinkView",
    "LinkState",
    "LinkRequest",
    "Mode::Network",
    "Mode::Spectator",
];

fn mentions_link(line: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_mentioned = |mention: &&str| line.split(mention).skip(1).any(|rest| !rest.starts_with(is_in_word));
    MENTIONS.iter().any(is_mentioned)
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn only_the_networks_own_screens_ask_about_a_link() {
    let ui = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ui");
    let (own, others): (Vec<_>, Vec<_>) = sources(ui.clone())
        .into_iter()
        .filter(|path| !path.starts_with(ui.join("tests")))
        .filter(|path| fs::read_to_string(path).unwrap().lines().any(mentions_link))
        .partition(|path| path.starts_with(ui.join("network")));
    assert!(
        others.is_empty(),
        "{others:#?} should ask the match's activity or its view"
    );
    assert!(!own.is_empty(), "a mention would go unseen");
}
