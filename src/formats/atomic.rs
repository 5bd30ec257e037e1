//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes beside `path` and then renames, so that a failure leaves what was there.
pub fn write_whole<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let buffered = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        let result = write(&mut out)?;
        out.flush().map(|()| result)
    };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A pipe or a device such as /dev/stdout must not be replaced.
        return buffered(&File::options().append(true).open(path)?);
    }
    if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Write through a symbolic link rather than over it.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made by hand, so that it gets the permissions of any new file and errors do not name it.
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    let result = buffered(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("field.rle");
        write_whole(&path, |out| out.write_all(b"old")).unwrap();
        let failure =
            write_whole(&path, |out| out.write_all(&[0; 100_000]).and(Err::<(), _>(io::ErrorKind::StorageFull.into())));
        assert!(failure.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
