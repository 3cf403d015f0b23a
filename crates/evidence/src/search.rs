//! Profiles from a database search with the user's own NCBI BLAST+, at the settings that are usual
//! for PSIPRED: three rounds of `psiblast`, taking in hits with E up to 0.001.

mod database;
mod program;

use std::fs;
use std::process::Command;

use contactrules_io::{Error, Observer, Result, TextReader};
use contactrules_protein::{Profile, Sequence, SequenceFile};

pub use self::database::Database;
use self::program::{run, scratch_folder};
use crate::profile_from_sequence;

/// Searches `database` and gives psiblast's profile or, if nothing is found, that of the bare
/// sequence.
pub fn psiblast(
    sequence: &Sequence,
    database: &Database,
    threads: usize,
    observer: &dyn Observer,
) -> Result<Profile> {
    let folder = scratch_folder()?;
    let pssm = folder.path().join("query.pssm");
    let mut command = Command::new("psiblast");
    command
        .args(["-num_iterations", "3", "-evalue", "0.001", "-inclusion_ethresh", "0.001"])
        .args(["-num_threads", &threads.max(1).to_string(), "-outfmt", "6"])
        .arg("-db")
        .arg(database.argument())
        .arg("-out_ascii_pssm")
        .arg(&pssm);
    let mut query = TextReader::from_bytes("query", format!(">query\n{sequence}"))?;
    run(&mut command, &mut query).map_err(|error| error.in_file(database.name()))?;

    // With no hits psiblast succeeds and writes no profile.
    if !fs::metadata(&pssm).is_ok_and(|file| file.len() > 0) {
        let name = database.name();
        observer.note(&format!("{name}: psiblast found no homologue; using the sequence alone"));
        return Ok(profile_from_sequence(sequence));
    }
    match SequenceFile::read(&mut TextReader::open(&pssm)?, observer)? {
        SequenceFile::Profile(table) => Profile::from_table(table, sequence, "the query"),
        _ => Err(Error::new("psiblast wrote something other than a profile")),
    }
}
