//! Writes a file so that it is whole or unchanged.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::NamedTempFile;

use super::locked;

/// Where Linux takes a chain of links for a loop.
const MAX_LINKS: usize = 40;

/// The temporary file that is being written, for an interrupt to remove.
static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Removes the draft, and lets no other file be begun for as long as the result is kept.
pub(super) fn discard_draft() -> impl Sized {
    let draft = locked(&DRAFT);
    if let Some(path) = &*draft {
        let _ = fs::remove_file(path);
    }
    draft
}

/// Writes a temporary file beside `path`, and renames it once it is whole.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = resolved(path);
    let draft = draft_for(&path)?;
    draft.as_file().write_all(bytes)?;
    draft.as_file().sync_all()?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Whether [`replace`] can write `path` without parting it from its other names or its owner.
pub(super) fn is_replaceable(path: &Path) -> bool {
    let Ok(_old) = fs::metadata(path) else { return true };
    match draft_for(path).and_then(|draft| draft.as_file().metadata()) {
        #[cfg(unix)]
        Ok(new) => {
            use std::os::unix::fs::MetadataExt;
            _old.nlink() == 1 && _old.uid() == new.uid()
        }
        #[cfg(not(unix))]
        Ok(_) => true,
        Err(error) => {
            !matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem)
        }
    }
}

/// Writes `bytes` in place. What the file lacks in length is written first, so that a full disk leaves it as it was.
pub(super) fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // An interrupt waits for this lock.
    let _whole = locked(&DRAFT);
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    let (head, tail) = bytes.split_at(old_length.min(bytes.len() as u64) as usize);
    file.write_all(tail).inspect_err(|_| drop(file.set_len(old_length)))?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// `path`, and each path that its symbolic links lead to. The last need not exist.
pub(super) fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS)
}

/// Where a symbolic link leads, so that the link stays one.
fn resolved(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

pub(super) fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let path = resolved(path);
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut current = locked(&DRAFT);
    // Opened here, so that it has the permissions of any new file and errors do not name it.
    let draft =
        tempfile::Builder::new().prefix(".statewalk-").make_in(folder, |path| File::create_new(path))?;
    *current = Some(draft.path().to_owned());
    Ok(draft)
}
