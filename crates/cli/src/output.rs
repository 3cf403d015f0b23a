//! Where results go: a file, written atomically, or standard output.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::ensure;
pub use contactrules_io::check_not_input;
use contactrules_io::write_atomically;

/// Writes to `path`, or to standard output if there is none or it is `-`.
pub fn write_output(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => write_atomically(path, write)?,
        None => {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
            write(&mut out)?;
            out.flush()?;
        }
    }
    Ok(())
}

pub fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

pub fn write_text_or_json(
    path: Option<&Path>,
    value: &(impl std::fmt::Display + serde::Serialize),
    as_json: bool,
) -> anyhow::Result<()> {
    write_output(path, |out| if as_json { write_json(out, value) } else { write!(out, "{value}") })
}

/// Refuses, before a long job, a path that its result could not be written to.
pub fn check_writable(path: &Path) -> anyhow::Result<()> {
    let name = path.display();
    ensure!(path != Path::new("-"), "a model is not text, so it needs a file and not -");
    ensure!(!path.is_dir(), "{name}: cannot write: it is a folder");
    let folder = std::path::absolute(path)?.with_file_name("");
    ensure!(folder.is_dir(), "{name}: cannot write: its folder does not exist");
    Ok(())
}

/// Refuses a side output whose name has another suffix, or that is among `inputs` or in one of them.
pub fn check_side_output(path: &Path, suffix: &str, inputs: &[&Path]) -> anyhow::Result<()> {
    let fits = path.extension().is_some_and(|own| own.eq_ignore_ascii_case(suffix));
    ensure!(fits, "{}: this output's name must end in .{suffix}", path.display());
    check_writable(path)?;
    let within = inputs.iter().map(|folder| folder.join(path.file_name().unwrap_or_default()));
    Ok(check_not_input(Some(path), within.chain(inputs.iter().map(Into::into)))?)
}
