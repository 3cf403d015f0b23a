//! The search programs, and running them.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::str::FromStr;

use contactrules_io::{Error, Result, TextReader};
use tempfile::TempDir;

/// Enough of a program's complaints to hold the first few.
const MAX_LOG_BYTES: u64 = 1_000;

pub(super) fn scratch_folder() -> Result<TempDir> {
    tempfile::tempdir().map_err(|error| Error::new(format!("no temporary folder: {error}")))
}

/// What searches a database.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Program {
    /// NCBI BLAST+'s, which gives a profile.
    Psiblast,
    /// HMMER's, which gives an alignment.
    Jackhmmer,
    /// MMseqs2, which gives an alignment.
    Mmseqs,
}

impl Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let name = name.strip_suffix('2').unwrap_or(name);
        let found = Self::ALL.into_iter().find(|own| own.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::new("expected psiblast, jackhmmer or mmseqs"))
    }
}

/// One of MMseqs2's modules, which will report only errors.
pub(super) fn mmseqs(module: &str, folder: &Path) -> Command {
    let mut command = Command::new("mmseqs");
    command.args([module, "-v", "1"]).current_dir(folder);
    command
}

pub(super) fn mmseqs_createdb(fasta: &mut TextReader, folder: &Path, name: &str) -> Result<()> {
    let mut command = mmseqs("createdb", folder);
    Program::Mmseqs.run(command.args(["stdin", name, "--dbtype", "1"]), Some(fasta))
}

impl Program {
    /// Every program.
    pub const ALL: [Self; 3] = [Self::Psiblast, Self::Jackhmmer, Self::Mmseqs];

    /// Its command.
    pub fn name(self) -> &'static str {
        ["psiblast", "jackhmmer", "mmseqs"][self as usize]
    }

    /// Whether it gives an alignment rather than a profile.
    pub fn aligns(self) -> bool {
        self != Self::Psiblast
    }

    fn package(self) -> &'static str {
        match self {
            Self::Psiblast => "NCBI BLAST+ (ncbi-blast+ on Debian, blast in Bioconda and Homebrew)",
            Self::Jackhmmer => "HMMER (hmmer on Debian, in Bioconda and in Homebrew)",
            Self::Mmseqs => "MMseqs2 (mmseqs2 on Debian, in Bioconda and in Homebrew)",
        }
    }

    pub(super) fn is_installed(self) -> bool {
        let file = [self.name(), std::env::consts::EXE_SUFFIX].concat();
        let folders = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&folders).any(|folder| folder.join(&file).is_file())
    }

    /// Runs a command of its package on the lines of `input`. If that fails, the error holds what it
    /// said.
    pub(super) fn run(self, command: &mut Command, input: Option<&mut TextReader>) -> Result<()> {
        let program = command.get_program().display().to_string();
        let cannot_run = |error: io::Error| {
            Error::new(match error.kind() {
                io::ErrorKind::NotFound => {
                    format!("{program} is not on the PATH; install {}", self.package())
                }
                _ => format!("cannot run {program}: {error}"),
            })
        };
        // A file, unlike a pipe, cannot fill up and stall the program while we write to it.
        let mut log = tempfile::tempfile()
            .map_err(|error| Error::new(format!("no temporary file: {error}")))?;
        let mut child = command
            // BLAST+ otherwise reports each run to NCBI.
            .env("BLAST_USAGE_REPORT", "false")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(log.try_clone().map_err(cannot_run)?)
            .spawn()
            .map_err(cannot_run)?;
        let fed = child.stdin.take().zip(input).map_or(Ok(()), |(pipe, input)| feed(pipe, input));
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
        let error = Program::Psiblast.run(&mut command, None);
        let message = error.unwrap_err().to_string();
        assert!(
            message.starts_with("psiblast is not on the PATH; install NCBI BLAST+"),
            "{message}"
        );
    }
}
