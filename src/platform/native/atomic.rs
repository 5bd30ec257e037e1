//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::busy::retry_while_busy;

/// Writes to a file that has no name until it is whole, so that a failure or a kill leaves what was there, and nothing else.
/// A device, a pipe or a redirected stream is written through instead.
pub fn write_whole<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let buffered = |target: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 16, target);
        let result = write(&mut out)?;
        out.flush().map(|()| result)
    };
    if let Some(mut stream) = stream_at(path)? {
        return buffered(&mut stream);
    }
    let permissions = fs::metadata(path).ok().map(|existing| existing.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Write through a symbolic link rather than over it.
    let path = real_path(path);
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut unnamed = open_unnamed(folder)?;
    let result = buffered(&mut unnamed)?;
    let draft = tempfile::Builder::new().make_in(folder, |draft| give_name(&mut unnamed, draft))?;
    if let Some(permissions) = permissions {
        fs::set_permissions(draft.path(), permissions)?;
    }
    replace_with(draft, &path)?;
    Ok(result)
}

/// Gives a finished draft its name, in the place of whatever has it.
pub fn replace_with<F>(draft: NamedTempFile<F>, path: &Path) -> io::Result<()> {
    let mut draft = Some(draft.into_temp_path());
    retry_while_busy(|| {
        let Some(unnamed) = draft.take() else { return Ok(()) };
        unnamed.persist(path).map_err(|failure| {
            draft = Some(failure.path);
            failure.error
        })
    })
}

/// Keeps other windows from changing a file until the result is dropped. Where there are no locks, it gives `None`.
/// The file itself is replaced at each change, so the lock is on a file of its own.
pub fn wait_for_turn_at(path: &Path) -> Option<File> {
    let take_lock = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let lock = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path.with_extension("lock"))?;
        lock.lock().map(|()| lock)
    };
    take_lock()
        .inspect_err(|error| log::info!("cannot lock {}: {error}", path.display()))
        .ok()
}

/// The one spelling of a path, whether or not its file exists yet.
fn real_path(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    };
    fs::canonicalize(path)
        .ok()
        .or_else(in_real_folder)
        .unwrap_or_else(|| path.to_owned())
}

/// Whether writing one path would change the file at another. `-` is standard input.
#[cfg(program)]
pub fn is_same_file(written: &Path, other: &Path) -> bool {
    if other == Path::new("-") {
        return is_behind(written, Handle::stdin());
    }
    // Opening a pipe to identify it would wait for its other end.
    let are_files = written.is_file() && other.is_file();
    real_path(written) == real_path(other) || (are_files && same_file::is_same_file(written, other).unwrap_or(false))
}

fn is_behind(path: &Path, stream: io::Result<Handle>) -> bool {
    path.is_file() && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}

fn stream_at(path: &Path) -> io::Result<Option<Box<dyn Write>>> {
    let is_descriptor = ["/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|folder| path.starts_with(folder));
    Ok(if is_behind(path, Handle::stdout()) {
        Some(Box::new(io::stdout()))
    } else if is_behind(path, Handle::stderr()) {
        Some(Box::new(io::stderr()))
    } else if is_descriptor || fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        Some(Box::new(File::options().append(true).open(path)?))
    } else {
        None
    })
}

fn open_unnamed(folder: &Path) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{Mode, OFlags};
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        if let Ok(file) = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)) {
            return Ok(file.into());
        }
    }
    // Its error would name a file that the user never asked for.
    tempfile::tempfile_in(folder).map_err(|error| error.kind().into())
}

/// Makes a finished file that has no name appear under one. Linux can link the file in. Elsewhere it is copied, which
/// takes a small part of the time that writing it took.
fn give_name(unnamed: &mut File, name: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;

        use rustix::fs::{AtFlags, CWD};
        unnamed.sync_all()?;
        let own_path = format!("/proc/self/fd/{}", unnamed.as_raw_fd());
        if rustix::fs::linkat(CWD, own_path, CWD, name, AtFlags::SYMLINK_FOLLOW).is_ok() {
            return Ok(());
        }
    }
    let mut named = File::create_new(name)?;
    let copied = unnamed
        .rewind()
        .and_then(|()| io::copy(unnamed, &mut named))
        .and_then(|_| named.sync_all());
    copied.inspect_err(|_| drop(fs::remove_file(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("field.rle");
        write_whole(&path, |out| out.write_all(b"old")).unwrap();
        let failure = write_whole(&path, |out| {
            out.write_all(&[0; 100_000])
                .and(Err::<(), _>(io::ErrorKind::StorageFull.into()))
        });
        assert!(failure.is_err());
        let files_while_writing = write_whole(&path, |out| {
            out.write_all(b"old").and(Ok(fs::read_dir(folder.path())?.count()))
        });
        assert!(
            files_while_writing.unwrap() == 1 || cfg!(windows),
            "a kill would leave a draft"
        );
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
