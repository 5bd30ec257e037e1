//! The folder of the player's own stamps: plain pattern files, which are listed by name and read only when chosen.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::unused_path;
use crate::formats::{write_stamp, write_whole};
use crate::game::Stamp;
use crate::text::excerpt;

/// A collection may bring its own folders.
const DEEPEST: u32 = 4;
const MOST_LISTED: usize = 50_000;
const EXTENSIONS: [&str; 8] = ["rle", "cells", "lif", "life", "l", "mc", "mcl", "gz"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedStamp {
    pub name: String,
    pub stamp: Stamp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StampFile {
    pub name: String,
    pub path: PathBuf,
}

#[derive(Clone, Debug)]
pub struct StampFolder {
    folder: PathBuf,
}

/// A file's name without its endings.
pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    excerpt(&Path::new(name.strip_suffix(".gz").unwrap_or(&name)).file_stem().unwrap_or_default().to_string_lossy())
}

impl StampFolder {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// It is made if need be.
    pub fn folder(&self) -> io::Result<&Path> {
        fs::create_dir_all(&self.folder).map(|()| &*self.folder)
    }

    /// The newest first, so that what was just kept is on top.
    pub fn list(&self) -> Vec<StampFile> {
        let mut files = Vec::new();
        let mut folders = vec![(self.folder.clone(), 0)];
        while let Some((folder, depth)) = folders.pop() {
            for path in fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path())
                .take(MOST_LISTED - files.len())
            {
                let Ok(metadata) = path.metadata() else { continue };
                let is_pattern = path
                    .extension()
                    .is_some_and(|ending| EXTENSIONS.iter().any(|known| ending.eq_ignore_ascii_case(known)));
                if metadata.is_dir() && depth < DEEPEST {
                    folders.push((path, depth + 1));
                } else if metadata.is_file() && is_pattern {
                    files.push((std::cmp::Reverse(metadata.modified().ok()), path));
                }
            }
        }
        files.sort();
        files.into_iter().map(|(_, path)| StampFile { name: name_of(&path), path }).collect()
    }

    /// It never replaces another stamp.
    pub fn keep(&self, NamedStamp { name, stamp }: &NamedStamp) -> io::Result<()> {
        let is_safe = |c: &char| c.is_alphanumeric() || " -_'()+".contains(*c);
        let mut stem = name.chars().filter(is_safe).collect::<String>().trim().to_owned();
        // Windows keeps some short names for devices.
        let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
            .contains(&stem.to_lowercase().trim_end_matches(|c: char| c.is_ascii_digit()));
        if stem.is_empty() || is_device {
            stem.insert_str(0, "stamp");
        }
        let path = unused_path(&self.folder()?.join(stem).with_extension("rle"));
        write_whole(&path, |out| write_stamp(&excerpt(name), stamp.grid(), out))
    }
}

#[test]
fn a_kept_stamp_is_listed_by_its_name_opens_again_and_stays_in_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = StampFolder::new(folder.path().join("stamps"));
    let stamp = crate::game::stamps::named("Glider").stamp();
    for name in ["../My\nglider", "../My\nglider", "NUL"] {
        shelf.keep(&NamedStamp { name: name.into(), stamp: stamp.clone() }).unwrap();
    }
    let mut listed = shelf.list();
    listed.sort_by_key(|shelved| shelved.name.clone());
    assert!(listed.iter().map(|shelved| &*shelved.name).eq(["Myglider", "Myglider-2", "stampNUL"]));
    let pattern = crate::formats::pattern::Pattern::open(&listed[0].path).unwrap();
    assert_eq!((pattern.name(), pattern.notices()), (Some("../My?glider"), vec![]));
    assert_eq!(pattern.into_stamp().unwrap(), stamp);
}
