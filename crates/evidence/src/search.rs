//! Homologues from a database, by the user's own NCBI BLAST+, HMMER or MMseqs2. Each runs at the
//! settings that are usual for PSIPRED: three rounds, taking in hits with E up to 0.001.

mod database;
mod program;
mod stamp;

use std::fs;
use std::path::Path;
use std::process::Command;

use contactrules_io::{Error, Observer, Result, Silent, TextReader};
use contactrules_protein::{Alignment, Profile, Query, Sequence, SequenceFile};

pub use self::database::Database;
pub use self::program::Program;
use self::program::{mmseqs, mmseqs_createdb, scratch_folder};
use crate::profile_from_sequence;

const ROUNDS: &str = "3";
const MAX_E_VALUE: &str = "0.001";
/// What a search writes, in its folder.
const RESULT: &str = "result";

/// What a search gives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Found {
    /// From jackhmmer or MMseqs2.
    Alignment(Alignment),
    /// From psiblast.
    Profile(Profile),
    /// No homologue.
    Nothing,
}

impl Database {
    /// Searches for the homologues of `sequence`.
    pub fn search(
        &self,
        sequence: &Sequence,
        threads: usize,
        observer: &dyn Observer,
    ) -> Result<Found> {
        let (folder, threads) = (scratch_folder()?, threads.max(1).to_string());
        let mut query = TextReader::from_bytes("query", format!(">query\n{sequence}"))?;
        let search = match self.program {
            Program::Psiblast => Self::psiblast,
            Program::Jackhmmer => Self::jackhmmer,
            Program::Mmseqs => Self::mmseqs,
        };
        search(self, &mut query, folder.path(), &threads).map_err(|e| e.in_file(&self.name))?;
        let (name, program) = (&self.name, self.program);
        let found = read_result(&folder.path().join(RESULT), sequence).map_err(|error| {
            Error::new(format!("cannot use what {program} found: {}", error.cause())).in_file(name)
        })?;
        if found == Found::Nothing {
            observer
                .note(&format!("{name}: {program} found no homologue; using the sequence alone"));
        }
        Ok(found)
    }

    fn psiblast(&self, query: &mut TextReader, folder: &Path, threads: &str) -> Result<()> {
        let mut command = Command::new("psiblast");
        command
            .args(["-num_iterations", ROUNDS, "-evalue", MAX_E_VALUE])
            .args(["-inclusion_ethresh", MAX_E_VALUE, "-num_threads", threads, "-outfmt", "6"])
            .args(["-out_ascii_pssm", RESULT, "-db"])
            .arg(self.blast_argument());
        self.program.run(command.current_dir(folder), Some(query))
    }

    fn jackhmmer(&self, query: &mut TextReader, folder: &Path, threads: &str) -> Result<()> {
        let mut command = Command::new("jackhmmer");
        command
            .args(["-N", ROUNDS, "-E", MAX_E_VALUE, "--incE", MAX_E_VALUE, "--noali"])
            .args(["--cpu", threads, "--qformat", "fasta", "-A", RESULT, "-"])
            .arg(&self.path);
        self.program.run(command.current_dir(folder), Some(query))
    }

    fn mmseqs(&self, query: &mut TextReader, folder: &Path, threads: &str) -> Result<()> {
        mmseqs_createdb(query, folder, "query")?;
        // By default it is less sensitive, and stops at 300 hits.
        let mut search = mmseqs("search", folder);
        search
            .arg("query")
            .arg(&self.path)
            .args(["hits", "scratch", "--num-iterations", ROUNDS, "-e", MAX_E_VALUE, "-a"])
            .args(["-s", "7.5", "--max-seqs", "10000", "--threads", threads]);
        self.program.run(&mut search, None)?;
        let mut align = mmseqs("result2msa", folder);
        align.arg("query").arg(&self.path).args(["hits", RESULT]);
        self.program.run(align.args(["--msa-format-mode", "2", "--threads", "1"]), None)
    }
}

fn read_result(path: &Path, sequence: &Sequence) -> Result<Found> {
    // With no hits psiblast succeeds and writes no profile.
    if !fs::metadata(path).is_ok_and(|file| file.len() > 0) {
        return Ok(Found::Nothing);
    }
    let source = "the query";
    let found = match SequenceFile::read(&mut TextReader::open(path)?, &Silent)? {
        SequenceFile::Profile(table) => Some(Profile::from_table(table, sequence, source)?)
            .filter(|profile| *profile != profile_from_sequence(sequence))
            .map(Found::Profile),
        SequenceFile::Rows(rows) => {
            Some(rows.into_alignment(Query::Sequence { sequence, source }, &Silent)?)
                .filter(|alignment| alignment.depth() > 1)
                .map(Found::Alignment)
        }
        SequenceFile::SecondaryStructure(_) => None,
    };
    Ok(found.unwrap_or(Found::Nothing))
}
