//! Whatever is done to a file, reading it gives a consistent value or an error that names it.

use contactrules_io::{Result, Silent};
use contactrules_protein::{Alignment, Profile, Query, Sequence, SequenceFile};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{alignments, profiles, psipred, read};

const SEED: u64 = 1;
const MUTANTS_PER_SAMPLE: usize = 2_000;
const PIECES: [&str; 14] =
    ["\n", " ", "\0", ">", "#", "-", ".", "*", "//", "é", "a", "W", "0", "99999999999999999999"];

fn samples() -> [String; 9] {
    [
        alignments::A3M.into(),
        alignments::STOCKHOLM.into(),
        alignments::CLUSTAL.into(),
        "-KVLEW\nMKVLEW\n".into(),
        profiles::recent_pssm(),
        profiles::mtx(),
        profiles::hhm(),
        psipred::VERTICAL.into(),
        psipred::HORIZONTAL.into(),
    ]
}

fn read_fully(bytes: &[u8], query: Query) -> Result<()> {
    match read(bytes)? {
        SequenceFile::Rows(rows) => {
            rows.interpretation();
            let alignment = rows.into_alignment(query, &Silent)?;
            let length = alignment.query().len();
            assert!(length > 0 && alignment.rows().all(|row| row.len() == length));
            assert!(alignment.rows().flatten().all(|&cell| cell <= Alignment::GAP));
        }
        SequenceFile::Profile(table) => {
            let sequence = table.sequence()?;
            assert_eq!(Profile::from_table(table, &sequence, "f")?.scores().len(), sequence.len());
        }
        SequenceFile::SecondaryStructure(table) => {
            assert_eq!(table.into_values_for(&Sequence::from_letters("MKV"), "f")?.len(), 3);
        }
    }
    Ok(())
}

fn check(bytes: &[u8]) {
    let sequence = &Sequence::from_letters("MKVLEW");
    for query in [Query::First, Query::Named("two"), Query::Sequence { sequence, source: "q" }] {
        if let Err(error) = read_fully(bytes, query) {
            assert_eq!(error.file(), Some("f"), "{error} for {}", bytes.escape_ascii());
        }
    }
}

#[test]
fn every_truncation_is_survived() {
    for sample in samples() {
        (0..=sample.len()).for_each(|length| check(&sample.as_bytes()[..length]));
    }
}

#[test]
fn random_edits_are_survived() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
    for sample in samples() {
        for _ in 0..MUTANTS_PER_SAMPLE {
            let mut bytes = sample.clone().into_bytes();
            for _ in 0..random.random_range(1..4) {
                let start = random.random_range(0..=bytes.len());
                let end = bytes.len().min(start + random.random_range(0..8));
                bytes.splice(start..end, PIECES.choose(&mut random).unwrap().bytes());
            }
            check(&bytes);
        }
    }
}
