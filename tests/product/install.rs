//! What `cargo install` finds in the repository.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// Every manifest that cargo sees when it searches a checkout.
fn manifests_under(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_in_repository = !["target", "node_modules"].contains(&name.as_str()) && !name.starts_with('.');
        if name == "Cargo.toml" {
            found.push(entry.path());
        } else if entry.file_type().unwrap().is_dir() && is_in_repository {
            found.extend(manifests_under(&entry.path()));
        }
    }
    found
}

#[test]
fn the_game_is_the_only_binary_so_that_install_from_git_needs_no_package_name() {
    let mut binaries = Vec::new();
    for manifest in manifests_under(Path::new(env!("CARGO_MANIFEST_DIR"))) {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["metadata", "--no-deps", "--format-version", "1", "--manifest-path"])
            .arg(&manifest);
        let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
        // A workspace lists its other members too.
        let packages = metadata["packages"].as_array().unwrap().iter();
        for package in packages.filter(|package| package["manifest_path"].as_str() == manifest.to_str()) {
            let targets = package["targets"].as_array().unwrap().iter();
            for target in targets.filter(|target| target["kind"][0] == "bin") {
                let is_optional = target["required-features"]
                    .as_array()
                    .is_some_and(|features| *features != ["desktop"]);
                if package["name"] != "life-for-two" || !is_optional {
                    binaries.push(target["name"].clone());
                }
            }
        }
    }
    assert_eq!(binaries, ["life-for-two"]);
}
