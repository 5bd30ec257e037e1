//! Backups, from one storage in memory to another.

use std::io::Write;

use super::*;
use crate::platform::memory::MemoryStorage;
use crate::platform::slices::in_one_go;

const VERSION_1: &[u8] = include_bytes!("../../../../tests/samples/export-v1.zip");

fn zip_of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, text) in files {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn restore_to(storage: &MemoryStorage, bytes: &[u8]) -> Result<Restored, BadBackup> {
    let path = Path::new("backup.zip");
    storage.write_whole(path, &mut |out| out.write_all(bytes)).unwrap();
    assert!(is_backup(storage, path));
    in_one_go(restore(storage, path, Path::new("data"), &Cancel::default()))
}

fn names_in(storage: &MemoryStorage) -> Vec<String> {
    let files = storage.kept_in(Path::new("data")).into_keys();
    files
        .map(|path| path.display().to_string().replace('\\', "/"))
        .collect()
}

#[test]
fn the_frozen_export_opens_whole_and_a_new_one_holds_no_seat() {
    let storage = MemoryStorage::default();
    let restored = restore_to(&storage, VERSION_1).unwrap();
    let sample = |text: &str| Some(text.to_owned());
    let expected = Restored {
        added: 4,
        record: sample(include_str!("../../../../tests/samples/record-v2.json")),
        preferences: sample(include_str!("../../../../tests/samples/preferences-v4.toml")),
        ..Restored::default()
    };
    assert_eq!(restored, expected);
    let mut names = vec![
        "data/matches/2026-12-01-180000.l42",
        "data/matches/2026-12-02-180000.l42",
        "data/matches/2026-12-02-180000.l42.seat",
        "data/sandbox/2026-12-03 1800 Drawing.json",
        "data/stamps/Field.rle",
    ];
    assert_eq!(names_in(&storage), names);

    let elsewhere = MemoryStorage::default();
    restore_to(&elsewhere, &export(&storage, Path::new("data")).unwrap()).unwrap();
    names.remove(2);
    assert_eq!(names_in(&elsewhere), names);
    let first = elsewhere.get(Path::new(names[0])).unwrap();
    assert_eq!(first.modified.to_string(), "2026-12-01T18:00:00Z");
    assert_eq!(*first.bytes, include_bytes!("../../../../tests/samples/replay-v2.l42"));
}

#[test]
fn of_two_files_with_one_name_both_are_kept_and_a_second_import_adds_nothing() {
    let storage = MemoryStorage::default();
    storage.write_secret(Path::new("data/matches/a.l42"), "mine").unwrap();
    let files = [
        ("matches/a.l42.seat", "key"),
        ("matches/a.l42", "their"),
        ("notes.txt", ""),
    ];
    let counts = || restore_to(&storage, &zip_of(files)).map(|done| [done.added, done.known, done.left_out]);
    assert_eq!([counts().unwrap(), counts().unwrap()], [[1, 0, 1], [0, 1, 1]]);
    assert_eq!(
        names_in(&storage),
        [
            "data/matches/a-2.l42",
            "data/matches/a-2.l42.seat",
            "data/matches/a.l42"
        ]
    );
}

#[test]
fn a_zip_that_reaches_out_or_is_too_large_is_refused_before_anything_is_written() {
    let storage = MemoryStorage::default();
    let with = |name| zip_of([("stamps/good.rle", "o!"), (name, "o!")]);
    for name in [
        "stamps/../../a.rle",
        "/stamps/a.rle",
        "C:/stamps/a.rle",
        "stamps\\..\\a.rle",
    ] {
        assert!(
            matches!(restore_to(&storage, &with(name)), Err(BadBackup::Escapes(_))),
            "{name}"
        );
    }
    // The list of files gives each one's unpacked size 24 bytes after its mark.
    let mut boastful = with("stamps/large.rle");
    let entry = boastful.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    boastful[entry + 24..entry + 28].copy_from_slice(&(300u32 << 20).to_le_bytes());
    assert!(matches!(restore_to(&storage, &boastful), Err(BadBackup::TooLarge)));
    let names: Vec<_> = (0..=MOST_FILES).map(|number| format!("stamps/{number}/")).collect();
    let mut crowded = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for name in names {
        crowded
            .add_directory(name, zip::write::SimpleFileOptions::default())
            .unwrap();
    }
    let crowded = crowded.finish().unwrap().into_inner();
    assert!(matches!(restore_to(&storage, &crowded), Err(BadBackup::TooMany)));
    assert!(matches!(
        restore_to(&storage, &zip_of([("a.rle", "o!")])),
        Err(BadBackup::Foreign)
    ));
    assert!(matches!(
        restore_to(&storage, &VERSION_1[..900]),
        Err(BadBackup::Damaged(_))
    ));
    assert!(names_in(&storage).is_empty());
}
