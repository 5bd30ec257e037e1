//! The folder of the player's own stamps: plain pattern files, which are listed by name and read only when chosen.

use std::io;
use std::path::{Path, PathBuf};

use crate::formats::pattern::Pattern;
use crate::formats::{Label, write_pattern};
use crate::game::Stamp;
use crate::game::sketch::About;
use crate::life::Rule;
use crate::platform::Storage;
use crate::platform::text::on_one_line;

/// The levels of folders that are listed, since a collection may bring its own.
const DEEPEST: usize = 5;
const MOST_LISTED: usize = 50_000;
const EXTENSIONS: [&str; 8] = ["rle", "cells", "lif", "life", "l", "mc", "mcl", "gz"];

/// A stamp that can be kept in the folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedStamp {
    pub name: String,
    pub stamp: Stamp,
    /// The rule that it was made under, which its file names.
    pub rule: Rule,
}

/// A stamp or a sketch in a list, which is not read until it is chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedFile {
    pub name: String,
    pub path: PathBuf,
}

#[derive(Clone, Debug)]
pub struct StampFolder {
    folder: PathBuf,
}

/// Gives a file's name without its endings.
pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = Path::new(name.strip_suffix(".gz").unwrap_or(&name)).file_stem();
    on_one_line(&stem.unwrap_or_default().to_string_lossy())
}

/// Gives what can stand in a file's name. A list shows that up to its last dot, and must be able to draw it.
pub fn plain_name(name: &str) -> String {
    const LONGEST: usize = 48;
    let is_plain = |c: &char| c.is_alphanumeric() || " -_'()+".contains(*c);
    name.chars()
        .filter(is_plain)
        .take(LONGEST)
        .collect::<String>()
        .trim()
        .to_owned()
}

impl StampFolder {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Gives the folder, which is made if need be.
    pub fn folder(&self, storage: &dyn Storage) -> io::Result<&Path> {
        storage.create_folder(&self.folder)?;
        Ok(&self.folder)
    }

    /// Lists the stamps, the newest first, so that what was just kept is on top.
    pub fn list(&self, storage: &dyn Storage) -> Vec<NamedFile> {
        let is_known = |ending: &std::ffi::OsStr| EXTENSIONS.iter().any(|known| ending.eq_ignore_ascii_case(known));
        let mut files = storage.files_in(&self.folder, DEEPEST, MOST_LISTED);
        files.retain(|file| file.path.extension().is_some_and(is_known));
        files.sort_by(|one, other| (other.modified, &one.path).cmp(&(one.modified, &other.path)));
        files
            .into_iter()
            .map(|file| NamedFile {
                name: name_of(&file.path),
                path: file.path,
            })
            .collect()
    }

    /// Reads a stamp for its thumbnail. It gives `None` for one that would take long, or cannot be read.
    pub fn glance_at(storage: &dyn Storage, path: &Path) -> Option<Stamp> {
        const MOST_BYTES: u64 = 1 << 18;
        const MOST_CELLS: u64 = 1_000_000;
        storage.entry(path).filter(|file| file.length <= MOST_BYTES)?;
        let pattern = Pattern::read(storage.open(path).ok()?).ok()?;
        (pattern.population().total() <= MOST_CELLS).then(|| pattern.into_stamp().ok())?
    }

    /// Saves a stamp under its name. It never replaces another stamp.
    pub fn keep(&self, storage: &dyn Storage, NamedStamp { name, stamp, rule }: &NamedStamp) -> io::Result<()> {
        let mut stem = plain_name(name);
        // The folder may be copied to Windows, which keeps some short names for devices.
        let anywhere = sanitize_filename::OptionsForCheck {
            windows: true,
            truncate: false,
        };
        if stem.is_empty() || !sanitize_filename::is_sanitized_with_options(&stem, anywhere) {
            stem.insert_str(0, "stamp");
        }
        let path = storage.unused_path(&self.folder(storage)?.join(stem).with_extension("rle"));
        let about = About {
            name: Some(name.clone()),
            ..About::default()
        };
        let label = Label::new(*rule, &about);
        storage.write_whole(&path, &mut |out| write_pattern(stamp.grid(), label, out))
    }
}

#[test]
fn a_kept_stamp_is_listed_by_its_name_opens_again_and_stays_in_the_folder() {
    use crate::platform::native::Disk;
    let folder = tempfile::tempdir().unwrap();
    let shelf = StampFolder::new(folder.path().join("stamps"));
    let (stamp, rule) = (crate::game::stamps::named("Glider").stamp(), Rule::LIFE);
    for name in ["../My\nglider", "../My\nglider", "NUL"].map(String::from) {
        let stamp = stamp.clone();
        shelf.keep(&Disk, &NamedStamp { name, stamp, rule }).unwrap();
    }
    let mut listed = shelf.list(&Disk);
    listed.sort_by_key(|shelved| shelved.name.clone());
    assert!(
        listed
            .iter()
            .map(|shelved| &*shelved.name)
            .eq(["Myglider", "Myglider-2", "stampNUL"])
    );
    let pattern = Pattern::read(Disk.open(&listed[0].path).unwrap()).unwrap();
    assert_eq!(
        (pattern.name().as_deref(), pattern.notices()),
        (Some("../My glider"), vec![])
    );
    assert_eq!(pattern.into_stamp().unwrap(), stamp);
}

#[test]
fn a_pattern_that_is_named_after_its_file_gets_the_whole_name() {
    let name = "a very long name ".repeat(5) + "indeed";
    assert_eq!(name_of(Path::new(&format!("folder/{name}.rle.gz"))), name);
}
