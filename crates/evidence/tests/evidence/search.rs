use std::fs;
use std::path::Path;
use std::process::Command;

use contactrules_evidence::profile_from_sequence;
use contactrules_evidence::search::{Database, psiblast};
use contactrules_io::{Notes, Silent};
use contactrules_protein::{Profile, Sequence};

use crate::{dhfr, dhfr_path};

/// Forty homologues of the example, without their gaps.
fn write_fasta(path: &Path) {
    let text = fs::read_to_string(dhfr_path()).unwrap().replace('-', "");
    fs::write(path, text.lines().skip(2).take(80).collect::<Vec<_>>().join("\n")).unwrap();
}

fn search(sequence: &Sequence, database: &Path) -> (Profile, Vec<String>) {
    let notes = Notes::default();
    let database = Database::open(database, &notes).unwrap();
    (psiblast(sequence, &database, 1, &notes).unwrap(), notes.into_vec())
}

#[test]
#[ignore = "needs NCBI BLAST+"]
fn a_fasta_file_and_its_index_give_one_profile_whatever_their_path() {
    let folder = tempfile::tempdir().unwrap();
    let (plain, awkward) = (folder.path().join("plain"), folder.path().join("-my data"));
    fs::create_dir(&plain).unwrap();
    write_fasta(&plain.join("family.fasta"));
    let query = dhfr().query().clone();

    let (expected, notes) = search(&query, &plain.join("family.fasta"));
    assert!(notes[0].contains("making a temporary BLAST index"), "{notes:?}");
    assert_ne!(expected, profile_from_sequence(&query));
    assert_eq!(fs::read_dir(&plain).unwrap().count(), 1);

    let arguments = ["-dbtype", "prot", "-in", "family.fasta", "-out", "db"];
    let mut makeblastdb = Command::new("makeblastdb");
    makeblastdb.args(arguments).current_dir(&plain).env("BLAST_USAGE_REPORT", "false");
    assert!(makeblastdb.output().unwrap().status.success());
    fs::rename(&plain, &awkward).unwrap();
    for name in ["db", "db.pin"] {
        assert_eq!(search(&query, &awkward.join(name)), (expected.clone(), vec![]));
    }
    assert_eq!(search(&query, &awkward.join("family.fasta")).0, expected);
}

#[test]
#[ignore = "needs NCBI BLAST+"]
fn without_hits_the_sequence_stands_alone() {
    let folder = tempfile::tempdir().unwrap();
    let fasta = folder.path().join("family.fasta");
    write_fasta(&fasta);
    let stranger = Sequence::from_letters("TTCCPSIVARSNFNVCRLPGTPEAICATYTGCIIIPGATCPGDYAN");
    let (profile, notes) = search(&stranger, &fasta);
    assert_eq!(profile, profile_from_sequence(&stranger));
    assert!(notes[1].ends_with("psiblast found no homologue; using the sequence alone"));
}

#[test]
#[ignore = "needs NCBI BLAST+"]
fn a_damaged_index_gives_psiblasts_own_message() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("db.pin"), "not an index").unwrap();
    let database = Database::open(&folder.path().join("db"), &Silent).unwrap();
    let error = psiblast(dhfr().query(), &database, 1, &Silent).unwrap_err();
    assert!(
        error.cause().starts_with("psiblast failed") && error.cause().contains("rror"),
        "{error}"
    );
}

#[test]
fn what_is_no_database_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("uniref");
    let cause = || Database::open(&path, &Silent).unwrap_err().cause().to_owned();
    assert_eq!(cause(), "there is no FASTA file or BLAST protein database of this name");
    fs::write(&path, "notes").unwrap();
    assert_eq!(cause(), "this is neither a FASTA file nor a BLAST protein database");
}
