//! Damaged input is read or refused, and never panics.

use contactrules_protein::Sequence;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::contact_lists::matrix;
use crate::labels::backbone;
use crate::mmcif::ARCHIVE;
use crate::support::{atom, contact_list, native, structure};

const SEED: u64 = 7;
const ROUNDS: usize = 1500;
const SPLINTERS: [&str; 18] = [
    "\n",
    " ",
    "0",
    "9",
    "-",
    ".",
    "?",
    "'",
    "\n;",
    "é",
    "_",
    "\nloop_\n",
    "\nTER\n",
    "1e9",
    "nan",
    "99999",
    "A",
    "\0",
];

/// Copies of `text`, each with a few pieces cut off, removed, repeated, overwritten or added.
fn damaged(text: &str) -> impl Iterator<Item = String> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let damage = move || {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..random.random_range(1..4) {
            let start = random.random_range(0..=bytes.len());
            let splinter = SPLINTERS.choose(&mut random).unwrap().as_bytes();
            let end = bytes.len().min(start + random.random_range(0..120));
            let (end, replacement) = match random.random_range(0..8) {
                0 => (bytes.len(), Vec::new()),
                1 => (end, Vec::new()),
                2 => (start, bytes[start..end].to_vec()),
                3 => (start, splinter.to_vec()),
                _ => (bytes.len().min(start + splinter.len()), splinter.to_vec()),
            };
            bytes.splice(start..end, replacement);
        }
        String::from_utf8_lossy_owned(bytes)
    };
    std::iter::repeat_with(damage).take(ROUNDS)
}

#[test]
fn a_damaged_structure_has_finite_labels_or_an_error_with_its_file() {
    let pdb = format!("SEQRES   1 A    2  ALA ALA\n{}", backbone(&[(-57.0, -47.0); 8]));
    for (text, query) in [(pdb.as_str(), "GAAAAAAAA"), (ARCHIVE, "MKCW")] {
        let query = Sequence::from_letters(query);
        for (text, query) in damaged(text).zip([None, Some(&query)].into_iter().cycle()) {
            match structure(&text).and_then(|structure| structure.native(None, query)) {
                Ok(native) => assert!(
                    native.labels().iter().flatten().all(|labels| {
                        let accessibility = labels.relative_accessibility.unwrap_or(0.0);
                        labels.hull_layer > 0
                            && (labels.coordination_number + accessibility).is_finite()
                    }),
                    "{text}"
                ),
                Err(error) => assert_eq!(error.file(), Some("test"), "{text}"),
            }
        }
    }
}

#[test]
fn a_damaged_list_is_ranked_or_an_error_with_its_file() {
    let rr = "PFRMAT RR\nMODEL 1\nMKVLAWYFGH\n1 8 0 8 0.5\n2 9 0 8 0.7\n3 10 0 8 0.6\nEND\n";
    let samples = [
        rr,
        "1 M 8 F 0.9 0.5\n2 K 9 G 0.1 0.7\n",
        "i,A_i,j,A_j,\"cn\"\n1,M,8,F,\"0,5\"\n2,K,9,G,0.7\n",
        r#"{"sequence":"MKVLAWYFG","contacts":[{"i":1,"j":8,"residue_i":"M","score":0.5}]}"#,
        &matrix("\t", |_, _| true),
    ];
    for text in samples.into_iter().flat_map(damaged) {
        match contact_list(&text) {
            Ok(list) => {
                assert!(list.pairs.is_sorted_by(|a, b| a.score >= b.score), "{text}");
                assert!(list.pairs.iter().all(|pair| pair.i < pair.j), "{text}");
            }
            Err(error) => assert_eq!(error.file(), Some("test"), "{text}"),
        }
    }
}

#[test]
fn lattice_models_full_of_coplanar_and_repeated_points_get_hull_layers() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
    for _ in 0..ROUNDS / 3 {
        let (count, sizes) =
            (random.random_range(1..60), [1, 2, 4].map(|n| random.random_range(0..=n)));
        let mut point = || sizes.map(|size| 3.8 * random.random_range(0..=size) as f32);
        let text: String =
            (1..=count).map(|number| atom("CA", 'G', 'A', number, point())).collect();
        let layers: Vec<_> =
            native(&text).labels().iter().flatten().map(|l| l.hull_layer).collect();
        assert_eq!((layers.len(), layers.iter().min()), (count as usize, Some(&1)), "{text}");
    }
}
