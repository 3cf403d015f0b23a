//! Files as other programs write them, against what the folder's index says that other readers
//! found in each.

use std::fs;
use std::path::Path;

use contactrules::assess::{Depth, SeparationRange};
use contactrules::evaluation::{EvaluationOptions, FilePair};
use contactrules::protein::{ContactList, SequenceFile, Structure};
use contactrules::rules::{Examples, arff};
use contactrules::targets::{ReadOptions, Target, find_targets};
use contactrules_io::{Result, Silent, TextReader};

use crate::real_data::data;

/// By the start of a file's path, words from its refusal as a target.
const REFUSED: [(&str, &str); 14] = [
    ("fasta/dups.fasta", "DNA or RNA"),
    ("stockholm/simple.sth", "DNA or RNA"),
    ("clustal/muscle.aln", "DNA or RNA"),
    ("fasta/fa01", "has 382 columns, but the first row has 378"),
    ("a3m/empty.a3m", "empty"),
    ("pdb/", "a PDB structure"),
    ("mmcif/", "an mmCIF structure"),
    ("dssp/", "DSSP output"),
    ("casp_rr/", "a contact list"),
    ("lists/", "a contact list"),
    ("ccmpred/", "a table of numbers"),
    ("evcouplings/", "a contact list"),
    ("arff/", "an ARFF table"),
    ("restraints/", "a list of restraints"),
];

/// The index's words on one file.
struct Reading<'a>(&'a str);

impl Reading<'_> {
    fn after(&self, label: &str) -> Option<f64> {
        let rest = self.0.split_once(label)?.1;
        let end = rest.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(rest.len());
        rest[..end].parse().ok()
    }

    fn before(&self, label: &str) -> Option<f64> {
        self.0.split_once(label)?.0.rsplit(' ').next()?.parse().ok()
    }
}

#[track_caller]
fn assert_is(found: usize, expected: Option<f64>, name: &str) {
    assert_eq!(Some(found as f64), expected, "{name}");
}

fn load(names: &[&str]) -> Result<Vec<Target>> {
    let paths: Vec<_> = names.iter().map(|name| data("wild").join(name)).collect();
    find_targets(&paths)?[0].load(&ReadOptions::default(), &Silent)
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn every_file_reads_as_the_index_says_or_is_refused_for_the_right_reason() {
    let index = fs::read_to_string(data("wild/INDEX.tsv")).unwrap();
    for line in index.lines().skip(1) {
        let (name, reading) = (line.split('\t').next().unwrap(), line.rsplit('\t').next().unwrap());
        let (path, reading) = (&data("wild").join(name), Reading(reading));
        match REFUSED.iter().find(|(start, _)| name.starts_with(start)) {
            Some((start, reason)) => {
                let error = match start.ends_with('/') {
                    true => SequenceFile::read(&mut TextReader::open(path).unwrap(), &Silent).err(),
                    false => load(&[name]).err(),
                };
                assert!(error.unwrap().cause().contains(reason), "{name}");
            }
            None => check_target(name, &reading),
        }
        match name.split('/').next().unwrap() {
            "pdb" | "mmcif" => check_structure(name, path, &reading),
            "casp_rr" | "lists" | "ccmpred" | "evcouplings" => check_list(name, path, &reading),
            "restraints" => {
                assert!(ContactList::read(path).unwrap_err().cause().contains("restraints"));
            }
            "arff" => {
                let table = arff::read(TextReader::open(path).unwrap(), &Silent).unwrap();
                assert_is(table.attributes().len(), reading.before(" attributes"), name);
                assert_is(table.count(), reading.before(" rows"), name);
            }
            _ => {}
        }
    }
}

fn check_target(name: &str, reading: &Reading) {
    let targets = load(&[name]).unwrap();
    let Target { sequence, alignment, profile, secondary_structure, .. } = &targets[0];
    if name.starts_with("fasta/") {
        let lengths: Vec<_> = targets.iter().map(|target| target.sequence.len()).collect();
        assert!(reading.0.contains(&format!("lengths {lengths:?}")), "{name}");
    } else if let Some(alignment) = alignment {
        assert_is(alignment.depth(), reading.before(" rows"), name);
        let length = reading.after("residues in first row ").or(reading.after(" x ["));
        assert_is(sequence.len(), length, name);
    } else if let Some(profile) = profile {
        let length = reading.after("length ").or(reading.after("own count: "));
        assert_is(profile.scores().len(), length, name);
        let sum: f64 = profile.scores().iter().flatten().map(|&score| f64::from(score)).sum();
        assert!(!name.ends_with(".pssm") || Some(sum) == reading.after(" sum "), "{name}");
        let start = format!("starts {}", &sequence.to_string()[..10]);
        assert!(name.ends_with(".mtx") || reading.0.contains(&start), "{name}");
    } else {
        let states = secondary_structure.as_ref().expect(name);
        let [h, e, c] = ['H', 'E', 'C'].map(|x| states.iter().filter(|s| s.letter() == x).count());
        assert!(reading.0.contains(&format!("H {h} E {e} C {c}")), "{name}");
    }
}

fn check_structure(name: &str, path: &Path, reading: &Reading) {
    let structure = match Structure::read(path) {
        // Its first model is one pyroglutamate.
        Err(error) if name == "pdb/a_structure.pdb" => {
            return assert!(error.cause().contains("only ligands"));
        }
        structure => structure.unwrap(),
    };
    if name == "pdb/pdb1gdr.ent" {
        let observed = structure.native(None, None).unwrap().agreement().observed;
        return assert_is(observed, reading.after("' '="), name);
    }
    let chains: Vec<_> = reading.0.split("chain '").skip(1).map(Reading).collect();
    assert_eq!(structure.chains().len(), chains.len(), "{name}");
    for chain in chains {
        let native = structure.native(chain.0.split('\'').next(), None).unwrap();
        let map = native.contact_map();
        // gemmi counts an amide cap as a residue.
        let caps = usize::from(chain.0.contains("NH2"));
        assert_is(map.observed().count() + caps, chain.before(" res "), name);
        let length = chain.after("seqres ").filter(|&count| count > 0.0).or(chain.before(" res "));
        assert_is(map.sequence_length() + caps, length, name);
        assert_is(map.contacts(1).len(), chain.after("if no CB) "), name);
    }
}

fn check_list(name: &str, path: &Path, reading: &Reading) {
    let list = ContactList::read(path).unwrap();
    match list.matrix_side {
        Some(side) => assert_is(side, reading.after("numpy: "), name),
        None => assert_is(list.pairs.len(), reading.before(" pairs"), name),
    }
    let best = list.pairs.iter().find(|pair| pair.j - pair.i >= 24);
    let words = best.map(|pair| format!("separation>=24 is {}-{} ", pair.i + 1, pair.j + 1));
    assert!(
        words.map_or(!reading.0.contains(">=24"), |words| reading.0.contains(&words)),
        "{name}"
    );
}

#[test]
#[ignore = "needs CONTACTRULES_DATA"]
fn files_of_one_protein_fit_together() {
    let sorted = load(&["psicov_aln/1guuA.aln", "fasta/1guuA.fasta", "pssm/1guuA.mtx"]).unwrap();
    let alignment = sorted[0].alignment.as_ref().unwrap();
    assert_eq!((alignment.depth(), &alignment.query().to_string()[..5]), (8811, "KTRWT"));
    assert!(load(&["hhm/hhsuite_query.hhm", "a3m/hhsuite_query.a3m"]).is_ok());

    let correct = |prediction: &str, native: &str, query: Option<&str>| {
        let [prediction, native] = [prediction, native].map(|name| data("wild").join(name));
        let query = query.map(|name| data("wild").join(name));
        let options = EvaluationOptions { query: query.as_deref(), ..Default::default() };
        let evaluation =
            FilePair { id: String::new(), prediction, native }.evaluate(options, &Silent);
        evaluation.map(|own| own.assessment.score(SeparationRange::Long, Depth::FifthOfL).correct)
    };
    assert_eq!(correct("lists/T0866.freecontact.rr", "pdb/T0866-D1.pdb", None), Ok(20));
    let [matrix, list] = ["ccmpred/3e7u.ccmpred", "casp_rr/3e7u.ccmpred.rr"];
    assert_eq!(
        correct(matrix, "pdb/3E7U.pdb", None).unwrap(),
        correct(list, "pdb/3E7U.pdb", None).unwrap()
    );
    // The structure lacks the first residue of the sequence that was predicted.
    assert!(correct("ccmpred/toxd.mat", "pdb/toxd.pdb", Some("fasta/toxd.fasta")).unwrap() >= 9);
    let unplaced = correct("ccmpred/toxd.mat", "pdb/toxd.pdb", None).unwrap_err();
    assert!(unplaced.cause().contains("--query"));
}
