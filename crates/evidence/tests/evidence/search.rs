use std::assert_matches;
use std::fs;
use std::path::Path;
use std::process::Command;

use contactrules_evidence::search::{Database, Found, Program};
use contactrules_io::{Notes, Silent};
use contactrules_protein::Sequence;

use crate::{dhfr, dhfr_path};

/// Forty homologues of the example, without their gaps.
fn write_fasta(path: &Path) {
    let text = fs::read_to_string(dhfr_path()).unwrap().replace('-', "");
    fs::write(path, text.lines().skip(2).take(80).collect::<Vec<_>>().join("\n")).unwrap();
}

fn search(sequence: &Sequence, database: &Path, program: Program) -> (Found, Vec<String>) {
    let notes = Notes::default();
    let database = Database::open(database, program, &notes).unwrap();
    (database.search(sequence, 1, &notes).unwrap(), notes.into_vec())
}

#[test]
#[ignore = "needs NCBI BLAST+"]
fn a_fasta_file_and_its_index_give_one_profile_whatever_their_path() {
    let folder = tempfile::tempdir().unwrap();
    let (plain, awkward) = (folder.path().join("plain"), folder.path().join("-my data"));
    fs::create_dir(&plain).unwrap();
    write_fasta(&plain.join("family.fasta"));
    let query = dhfr().query().clone();

    let (expected, notes) = search(&query, &plain.join("family.fasta"), Program::Psiblast);
    assert!(notes[0].contains("making a temporary BLAST index"), "{notes:?}");
    assert_matches!(expected, Found::Profile(_));
    assert_eq!(fs::read_dir(&plain).unwrap().count(), 1);

    let arguments = ["-dbtype", "prot", "-in", "family.fasta", "-out", "db"];
    let mut makeblastdb = Command::new("makeblastdb");
    makeblastdb.args(arguments).current_dir(&plain).env("BLAST_USAGE_REPORT", "false");
    assert!(makeblastdb.output().unwrap().status.success());
    fs::rename(&plain, &awkward).unwrap();
    for name in ["db", "db.pin"] {
        assert_eq!(Program::for_database(&awkward.join(name)), Program::Psiblast);
        assert_eq!(
            search(&query, &awkward.join(name), Program::Psiblast),
            (expected.clone(), vec![])
        );
    }
    assert_eq!(search(&query, &awkward.join("family.fasta"), Program::Psiblast).0, expected);
}

#[test]
#[ignore = "needs HMMER and MMseqs2"]
fn jackhmmer_and_mmseqs_align_the_family_from_any_form_of_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join("-my data").join(name);
    fs::create_dir(path("")).unwrap();
    write_fasta(&path("plain.fasta"));
    let text = fs::read_to_string(path("plain.fasta")).unwrap();
    fs::write(path("windows.fasta"), "\u{feff}".to_owned() + &text.replace('\n', "\r\n")).unwrap();
    let mut createdb = Command::new("mmseqs");
    createdb.args(["createdb", "plain.fasta", "db"]).current_dir(path(""));
    assert!(createdb.output().unwrap().status.success());
    assert_eq!(Program::for_database(&path("plain.fasta")), Program::Jackhmmer);
    assert_eq!(Program::for_database(&path("db")), Program::Mmseqs);

    let query = dhfr().query().clone();
    for (name, program) in [
        ("plain.fasta", Program::Jackhmmer),
        ("windows.fasta", Program::Jackhmmer),
        ("db", Program::Mmseqs),
    ] {
        let Found::Alignment(found) = search(&query, &path(name), program).0 else { panic!() };
        assert_eq!((found.query(), found.depth()), (&query, 41), "{name}");
    }
    let error = Database::open(&path("db"), Program::Jackhmmer, &Silent).unwrap_err();
    assert_eq!(error.cause(), "this database is for mmseqs, and jackhmmer cannot search it");
}

#[test]
#[ignore = "needs NCBI BLAST+, HMMER and MMseqs2"]
fn without_hits_the_sequence_stands_alone() {
    let folder = tempfile::tempdir().unwrap();
    let fasta = folder.path().join("family.fasta");
    write_fasta(&fasta);
    let stranger = Sequence::from_letters("TTCCPSIVARSNFNVCRLPGTPEAICATYTGCIIIPGATCPGDYAN");
    for program in Program::ALL {
        let (found, notes) = search(&stranger, &fasta, program);
        assert_eq!(found, Found::Nothing);
        let words = format!("{program} found no homologue; using the sequence alone");
        assert!(notes.last().unwrap().ends_with(&words));
    }
}

#[test]
#[ignore = "needs NCBI BLAST+"]
fn a_damaged_index_gives_psiblasts_own_message() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("db.pin"), "not an index").unwrap();
    let database = Database::open(&folder.path().join("db"), Program::Psiblast, &Silent).unwrap();
    let error = database.search(dhfr().query(), 1, &Silent).unwrap_err();
    assert!(
        error.cause().starts_with("psiblast failed") && error.cause().contains("rror"),
        "{error}"
    );
}

#[test]
fn what_is_no_database_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("uniref");
    let cause =
        || Database::open(&path, Program::Psiblast, &Silent).unwrap_err().cause().to_owned();
    assert_eq!(cause(), "there is no FASTA file or BLAST or MMseqs2 database of this name");
    fs::write(&path, "notes").unwrap();
    assert_eq!(cause(), "this is not a FASTA file or a BLAST or MMseqs2 database");
}
