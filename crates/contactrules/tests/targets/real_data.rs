//! The data sets, and files as other programs write them. The expected figures were counted by
//! other readers.

use std::fs;
use std::path::PathBuf;

use contactrules::protein::SequenceFile;
use contactrules::targets::{ReadOptions, Target, find_targets};
use contactrules_io::{Result, Silent, TextReader};

fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CONTACTRULES_DATA").expect("CONTACTRULES_DATA is set"))
        .join(path)
}

fn wild(names: &[&str]) -> Result<Vec<Target>> {
    let paths: Vec<PathBuf> = names.iter().map(|name| data("wild").join(name)).collect();
    find_targets(&paths)?[0].load(&ReadOptions::default(), &Silent)
}

fn depth(target: &Target) -> usize {
    target.alignment.as_ref().map_or(1, |alignment| alignment.depth())
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn every_target_of_every_set_loads() {
    let sets =
        [("train", 2800), ("psicov", 144), ("casp11", 86), ("casp8-fm", 12), ("casp9-fm", 28)];
    for (set, count) in sets {
        let found = find_targets(&[data(set)]).unwrap();
        assert_eq!(found.len(), count, "{set}");
        for files in found {
            assert_eq!(files.load(&ReadOptions::default(), &Silent).unwrap().len(), 1);
            assert!(files.structure.is_some(), "{}", files.id);
        }
    }
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn wild_sequences_and_alignments_have_their_known_shapes() {
    let shapes = [
        ("fasta/aster_blast.pro", 1, 107),
        ("fasta/aster_pearson.pro", 1, 107),
        ("fasta/toxd.fasta", 1, 59),
        ("fasta/1eaz.fasta", 1, 125),
        ("fasta/T0866.fasta", 1, 183),
        ("a3m/colabfold_homodimer.a3m", 407, 42),
        ("a3m/mmseqs_uniref_nul.a3m", 383, 42),
        ("a3m/hhpred_ss_first104.a3m", 101, 290),
        ("a3m/hhsuite_query.a3m", 59, 431),
        ("a3m/6A5J.a3m", 2, 13),
        ("a3m/1a3a_1_A.a3m", 1024, 145),
        ("a3m/3e7u.a3m", 221, 40),
        ("a3m/d1nz0a_.a3m", 9, 109),
        ("a2m/DHFR.a2m", 3629, 159),
        ("a2m/example_aln.a2m", 53, 423),
        ("a2m/easel_dotless.a2m", 4, 153),
        ("a2m/probcons.a2m", 5, 95),
        ("stockholm/funny.sth", 6, 37),
        ("stockholm/globins45.ali", 45, 153),
        ("stockholm/clustalo-I20240512-trunc.aln-stockholm", 2, 349),
        ("clustal/clustalw.aln", 2, 600),
        ("psicov_aln/1guuA.aln", 8811, 50),
        ("psicov_aln/1atzA.aln", 3068, 75),
    ];
    for (name, rows, residues) in shapes {
        let target = &wild(&[name]).unwrap()[0];
        assert_eq!((depth(target), target.sequence.len()), (rows, residues), "{name}");
    }
    let batch = wild(&["fasta/flowers.pro.gz"]).unwrap();
    assert_eq!(
        batch.iter().map(|target| target.sequence.len()).collect::<Vec<_>>(),
        [304, 600, 473]
    );
    let sorted =
        &wild(&["psicov_aln/1guuA.aln", "fasta/1guuA.fasta", "pssm/1guuA.mtx"]).unwrap()[0];
    assert_eq!((depth(sorted), &sorted.sequence.to_string()[..5]), (8811, "KTRWT"));
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn wild_profiles_and_predictions_have_their_known_values() {
    let pssms = [
        ("7CEI.A", 87, -2840),
        ("T0866", 183, -6534),
        ("3e7u", 40, -1094),
        ("legacy_shifted", 245, -5844),
    ];
    for (name, residues, sum) in pssms {
        let profile = wild(&[&format!("pssm/{name}.pssm")]).unwrap().remove(0).profile.unwrap();
        let found: i32 = profile.scores().iter().flatten().map(|&score| i32::from(score)).sum();
        assert_eq!((profile.scores().len(), found), (residues, sum), "{name}");
    }
    let both = &wild(&["hhm/hhsuite_query.hhm", "a3m/hhsuite_query.a3m"]).unwrap()[0];
    assert_eq!(both.profile.as_ref().unwrap().scores().len(), 431);

    let predictions =
        [("toxd_.psipred_ss2", [8, 10, 41]), ("3e7u.ss", [9, 7, 24]), ("1eaz.horiz", [21, 39, 65])];
    for (name, counts) in predictions {
        let states =
            wild(&[&format!("psipred/{name}")]).unwrap().remove(0).secondary_structure.unwrap();
        let count = |letter| states.iter().filter(|state| state.letter() == letter).count();
        assert_eq!(['H', 'E', 'C'].map(count), counts, "{name}");
    }
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn the_other_wild_files_are_refused_for_the_right_reason() {
    let files = [
        ("fasta/dups.fasta", "DNA or RNA"),
        ("stockholm/simple.sth", "DNA or RNA"),
        ("clustal/muscle.aln", "DNA or RNA"),
        ("fasta/fa01", "has 382 columns, but the first row has 378"),
        ("a3m/empty.a3m", "empty"),
    ];
    for (name, reason) in files {
        assert!(wild(&[name]).unwrap_err().cause().contains(reason), "{name}");
    }
    let folders = [
        ("pdb", "a PDB structure"),
        ("mmcif", "an mmCIF structure"),
        ("dssp", "DSSP output"),
        ("casp_rr", "a contact list"),
        ("lists", "a contact list"),
        ("ccmpred", "a table of numbers"),
        ("evcouplings", "a contact list"),
        ("arff", "an ARFF table"),
    ];
    for (folder, kind) in folders {
        for entry in fs::read_dir(data("wild").join(folder)).unwrap() {
            let mut reader = TextReader::open(&entry.unwrap().path()).unwrap();
            let error = SequenceFile::read(&mut reader, &Silent).unwrap_err();
            assert!(error.cause().contains(kind), "{error}");
        }
    }
}
