//! Keeping a folder in memory in step with a store that is slow to answer, and that other windows write to as well.
//!
//! The store takes a write only if it still has the revision that the writer knew. Of two windows that change one
//! file, the later one therefore learns of it, and nothing is overwritten unseen.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Storage;
use super::memory::{Edition, FileState, MemoryStorage};

/// Names one write to the store. It is random, so that windows need not agree on a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(pub u32);

/// A file as the store has it.
#[derive(Clone)]
pub struct Stored {
    pub file: FileState,
    pub revision: Revision,
}

/// A write that the store is to take. `None` stands for no file.
pub struct Change {
    pub path: PathBuf,
    pub expected: Option<Revision>,
    pub new: Option<Stored>,
}

/// What became of this window's change to a file that another had changed first.
#[derive(Debug, PartialEq, Eq)]
pub enum Settled {
    /// The two changes did not conflict, so nobody needs to be told.
    Quietly,
    /// The other window's file is in its place, and the owner has to make the change again.
    ToBeMerged,
    /// This window's file has been kept under this other name.
    MovedTo(PathBuf),
}

pub struct Mirror {
    storage: Arc<MemoryStorage>,
    folder: PathBuf,
    /// The names of the files whose owners can add their changes to another window's.
    mergeable: &'static [&'static str],
    /// What the store is known to have, and the edition in memory that equals it.
    known: BTreeMap<PathBuf, (Revision, Edition)>,
}

impl Mirror {
    pub fn new(storage: Arc<MemoryStorage>, folder: &Path, mergeable: &'static [&'static str]) -> Self {
        Self {
            storage,
            folder: folder.to_owned(),
            mergeable,
            known: BTreeMap::new(),
        }
    }

    fn files(&self) -> BTreeMap<PathBuf, FileState> {
        self.storage.kept_in(&self.folder)
    }

    fn is_as_stored(&self, path: &Path) -> bool {
        self.storage.get(path).map(|file| file.edition) == self.known.get(path).map(|&(_, edition)| edition)
    }

    /// Gives the writes and deletions that the store has not had yet.
    pub fn changes(&self) -> Vec<Change> {
        let mut files = self.files();
        let gone = self.known.keys().filter(|path| !files.contains_key(*path));
        let mut paths: Vec<PathBuf> = files.keys().chain(gone).cloned().collect();
        paths.retain(|path| !self.is_as_stored(path));
        let change = |path: PathBuf| Change {
            expected: self.known.get(&path).map(|&(revision, _)| revision),
            new: files.remove(&path).map(|file| Stored {
                file,
                revision: Revision(getrandom::u32().expect("the system gives random numbers")),
            }),
            path,
        };
        paths.into_iter().map(change).collect()
    }

    /// Gives deletions for those of some files that the store has only in an outdated state. They stay in memory.
    pub fn withdrawals(&self, is_meant: impl Fn(&Path) -> bool) -> Vec<Change> {
        let outdated = self
            .changes()
            .into_iter()
            .filter(|change| change.expected.is_some() && is_meant(&change.path));
        outdated.map(|change| Change { new: None, ..change }).collect()
    }

    /// Notes that the store has lost everything, so that all of it is written again.
    pub fn forget_store(&mut self) {
        self.known.clear();
    }

    /// Notes that the store has taken a change.
    pub fn confirm(&mut self, change: Change) {
        match change.new {
            Some(new) => self.known.insert(change.path, (new.revision, new.file.edition)),
            None => self.known.remove(&change.path),
        };
    }

    /// Takes in what another window has written. A file with a change of this window's is left for [`Self::settle`].
    pub fn receive(&mut self, path: &Path, stored: Option<Stored>) {
        if self.is_as_stored(path) && !self.storage.own_claims().iter().any(|claimed| claimed == path) {
            self.adopt(path, stored);
        }
    }

    /// Deals with a change that the store has refused, because it had `theirs`.
    pub fn settle(&mut self, path: &Path, theirs: Option<Stored>) -> Settled {
        let Some(theirs) = theirs else {
            self.known.remove(path);
            return Settled::Quietly;
        };
        let settled = match self.storage.get(path) {
            None => Settled::Quietly,
            Some(mine) if mine.bytes == theirs.file.bytes => {
                self.known.insert(path.to_owned(), (theirs.revision, mine.edition));
                return Settled::Quietly;
            }
            Some(_) if self.mergeable.iter().any(|name| self.folder.join(name) == path) => Settled::ToBeMerged,
            Some(_) => {
                let aside = self.storage.unused_path(path);
                self.storage.rename(path, &aside).expect("the file is there");
                Settled::MovedTo(aside)
            }
        };
        self.adopt(path, Some(theirs));
        settled
    }

    fn adopt(&mut self, path: &Path, stored: Option<Stored>) {
        match &stored {
            Some(stored) => self.storage.put(path, stored.file.clone()),
            None => drop(self.storage.remove(path)),
        }
        self.confirm(Change {
            path: path.to_owned(),
            expected: None,
            new: stored,
        });
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::platform::storage::IfMissing;

    type Store = BTreeMap<PathBuf, Stored>;

    fn window() -> Mirror {
        Mirror::new(Arc::default(), Path::new("data"), &["record"])
    }

    fn write(window: &Mirror, path: &str, text: &str) {
        window.storage.write_secret(Path::new(path), text).unwrap();
    }

    /// Writes until nothing is left to write.
    fn save(window: &mut Mirror, store: &mut Store) -> Vec<Settled> {
        let mut settled = Vec::new();
        while let Some(change) = window.changes().pop() {
            let found = store.get(&change.path).cloned();
            if found.as_ref().map(|stored| stored.revision) != change.expected {
                settled.push(window.settle(&change.path, found));
                continue;
            }
            store.remove(&change.path);
            store.extend(change.new.clone().map(|new| (change.path.clone(), new)));
            window.confirm(change);
        }
        settled
    }

    fn hear(window: &mut Mirror, store: &Store, path: &str) {
        window.receive(Path::new(path), store.get(Path::new(path)).cloned());
    }

    fn listing(store: &Store) -> Vec<String> {
        let line = |(path, stored): (&PathBuf, &Stored)| {
            let name = path.file_name().unwrap().display();
            format!("{name}={}", String::from_utf8_lossy(&stored.file.bytes))
        };
        store.iter().map(line).collect()
    }

    #[test]
    fn only_the_folder_is_kept_and_a_deletion_reaches_the_other_window() {
        let (mut one, mut other, mut store) = (window(), window(), Store::new());
        for path in ["data/a", "data/a.lock", "Downloads/b"] {
            write(&one, path, "1");
        }
        save(&mut one, &mut store);
        assert_eq!(listing(&store), ["a=1"]);
        hear(&mut other, &store, "data/a");
        other.storage.remove(Path::new("data/a")).unwrap();
        save(&mut other, &mut store);
        hear(&mut one, &store, "data/a");
        assert!(store.is_empty() && one.files().is_empty() && one.changes().is_empty());
    }

    #[test]
    fn two_matches_of_one_name_are_both_kept_and_go_on_being_recorded() {
        let (mut one, mut other, mut store) = (window(), window(), Store::new());
        let path = Path::new("data/m.l42");
        let mut claims = [&one, &other].map(|window| window.storage.claim(path, IfMissing::Create).unwrap());
        claims[0].write_all(b"a").unwrap();
        claims[1].write_all(b"x").unwrap();
        save(&mut one, &mut store);
        hear(&mut other, &store, "data/m.l42");
        assert_eq!(save(&mut other, &mut store), [Settled::MovedTo("data/m-2.l42".into())]);
        claims[0].write_all(b"b").unwrap();
        claims[1].write_all(b"y").unwrap();
        assert!(save(&mut one, &mut store).is_empty() && save(&mut other, &mut store).is_empty());
        assert_eq!(listing(&store), ["m-2.l42=xy", "m.l42=ab"]);
    }

    #[test]
    fn a_change_wins_over_a_deletion_whichever_comes_first() {
        for changer_is_first in [true, false] {
            let (mut changer, mut deleter, mut store) = (window(), window(), Store::new());
            write(&changer, "data/a", "1");
            save(&mut changer, &mut store);
            hear(&mut deleter, &store, "data/a");
            write(&changer, "data/a", "2");
            deleter.storage.remove(Path::new("data/a")).unwrap();
            let mut windows = [deleter, changer];
            windows.rotate_left(usize::from(changer_is_first));
            for window in &mut windows {
                save(window, &mut store);
            }
            assert_eq!(listing(&store), ["a=2"]);
        }
    }

    #[test]
    fn the_owner_of_a_mergeable_file_is_given_the_other_windows_to_add_to() {
        let (mut one, mut other, mut store) = (window(), window(), Store::new());
        write(&one, "data/record", "1");
        write(&other, "data/record", "2");
        save(&mut one, &mut store);
        assert_eq!(save(&mut other, &mut store), [Settled::ToBeMerged]);
        assert_eq!(*other.files()[Path::new("data/record")].bytes, b"1");
    }

    #[test]
    fn a_file_that_was_withdrawn_and_a_store_that_was_emptied_are_written_again() {
        let (mut one, mut store) = (window(), Store::new());
        for path in ["data/a", "data/seat"] {
            write(&one, path, "1");
        }
        save(&mut one, &mut store);
        let is_seat = |path: &Path| path.ends_with("seat");
        assert!(one.withdrawals(is_seat).is_empty());
        write(&one, "data/seat", "2");
        let withdrawal = one.withdrawals(is_seat).pop().unwrap();
        store.remove(&withdrawal.path);
        one.confirm(withdrawal);
        save(&mut one, &mut store);
        assert_eq!(listing(&store), ["a=1", "seat=2"]);
        store.clear();
        one.forget_store();
        save(&mut one, &mut store);
        assert_eq!(listing(&store), ["a=1", "seat=2"]);
    }

    #[test]
    fn what_is_written_while_the_store_is_busy_is_saved_next() {
        let mut one = window();
        write(&one, "data/a", "1");
        let change = one.changes().pop().unwrap();
        write(&one, "data/a", "2");
        one.confirm(change);
        assert_eq!(*one.changes().pop().unwrap().new.unwrap().file.bytes, b"2");
    }
}
