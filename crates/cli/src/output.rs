//! Where results go: a file, written atomically, or standard output.

use std::io::{self, BufWriter, Write};
use std::path::Path;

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
