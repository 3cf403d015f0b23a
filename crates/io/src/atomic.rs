use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::{Error, Result};

/// How the name of a file starts while it is being written. Only a kill leaves one behind.
pub const PARTIAL_PREFIX: &str = ".partial-";

/// Writes `path` whole or not at all: a failure or a kill leaves whatever was there before.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    replace(path, write).map_err(|error| Error::at_path(path, format!("cannot write: {error}")))
}

/// Makes a folder, and any above it.
pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path)
        .map_err(|error| Error::at_path(path, format!("cannot make this folder: {error}")))
}

/// Refuses to replace a file that the work reads.
pub fn check_not_input(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    let Some(output) = output.filter(|path| path.is_file()) else { return Ok(()) };
    let target = output.canonicalize().ok();
    if inputs
        .into_iter()
        .any(|input| input.as_ref().canonicalize().is_ok_and(|path| Some(path) == target))
    {
        return Err(Error::at_path(output, "the output would replace an input"));
    }
    Ok(())
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A rename would put a plain file in the place of a device or a pipe such as /dev/null.
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return write_buffered(&File::create(path)?, write);
    }
    // Through a link, it is the file that is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|p| !p.is_empty()).unwrap_or(Path::new("."));
    // File::create_new, unlike tempfile's default, gives the permissions of any other output.
    let partial =
        tempfile::Builder::new().prefix(PARTIAL_PREFIX).make_in(folder, |p| File::create_new(p))?;
    if let Some(found) = existing {
        partial.as_file().set_permissions(found.permissions())?;
    }
    write_buffered(partial.as_file(), write)?;
    partial.as_file().sync_all()?;
    partial.persist(path)?;
    Ok(())
}

fn write_buffered(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffered = BufWriter::with_capacity(1 << 16, file);
    write(&mut buffered)?;
    buffered.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.rr");
        write_atomically(&path, |out| out.write_all(b"old")).unwrap();
        let error = write_atomically(&path, |out| {
            out.write_all(b"new")?;
            Err(io::Error::other("disk full"))
        })
        .unwrap_err();
        assert_eq!(error.cause(), "cannot write: disk full");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write_atomically(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
    }
}
