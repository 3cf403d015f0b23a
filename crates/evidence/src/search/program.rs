//! Running a BLAST+ program.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::process::{ChildStdin, Command, Stdio};

use contactrules_io::{Error, Result, TextReader};
use tempfile::TempDir;

/// Enough of a program's complaints to hold the first few.
const MAX_LOG_BYTES: u64 = 1_000;

pub(super) fn scratch_folder() -> Result<TempDir> {
    tempfile::tempdir().map_err(|error| Error::new(format!("no temporary folder: {error}")))
}

/// Runs `command` on the lines of `input`. If it fails, the error holds what it said.
pub(super) fn run(command: &mut Command, input: &mut TextReader) -> Result<()> {
    let program = command.get_program().display().to_string();
    let cannot_run = |error: io::Error| {
        Error::new(match error.kind() {
            io::ErrorKind::NotFound => format!(
                "{program} is not on the PATH; install NCBI BLAST+ (ncbi-blast+ on Debian, blast \
                 in Bioconda and Homebrew)"
            ),
            _ => format!("cannot run {program}: {error}"),
        })
    };
    // A file, unlike a pipe, cannot fill up and stall the program while we write to it.
    let mut log =
        tempfile::tempfile().map_err(|error| Error::new(format!("no temporary file: {error}")))?;
    let mut child = command
        // BLAST+ otherwise reports each run to NCBI.
        .env("BLAST_USAGE_REPORT", "false")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(log.try_clone().map_err(cannot_run)?)
        .spawn()
        .map_err(cannot_run)?;
    let fed = child.stdin.take().map_or(Ok(()), |pipe| feed(pipe, input));
    let status = child.wait().map_err(cannot_run)?;
    fed?;
    if status.success() {
        return Ok(());
    }
    let mut said = Vec::new();
    log.rewind()
        .and_then(|()| log.take(MAX_LOG_BYTES).read_to_end(&mut said))
        .map_err(cannot_run)?;
    let said = String::from_utf8_lossy(&said).split_whitespace().collect::<Vec<_>>().join(" ");
    Err(Error::new(format!("{program} failed ({status}): {said}")))
}

fn feed(pipe: ChildStdin, input: &mut TextReader) -> Result<()> {
    let mut pipe = BufWriter::new(pipe);
    // A program that stops reading has failed, and its own message says why.
    while let Some(line) = input.next_line()?
        && writeln!(pipe, "{}", line.text).is_ok()
    {}
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_program_is_named_with_its_package() {
        let mut command = Command::new("psiblast");
        command.env("PATH", scratch_folder().unwrap().path());
        let error = run(&mut command, &mut TextReader::from_bytes("query", "").unwrap());
        let message = error.unwrap_err().to_string();
        assert!(
            message.starts_with("psiblast is not on the PATH; install NCBI BLAST+"),
            "{message}"
        );
    }
}
