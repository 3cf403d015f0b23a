use contactrules_evidence::{profile_from_alignment, profile_from_sequence};
use contactrules_protein::{AminoAcid, Sequence};

use crate::{alignment, dhfr};

const QUERY: &str = "MKVLEDRHWYACFGINPQST";
const HOMOLOGUES: [&str; 2] = ["MRILDERNWFSCYGLDPESS", "LKVMEERHYYGCFAVNAKTT"];

fn scores(rows: &[&str]) -> Vec<[i8; 20]> {
    profile_from_alignment(&alignment(rows)).scores().to_vec()
}

#[test]
fn the_query_alone_or_repeated_gives_blosum62() {
    let bare = profile_from_sequence(&Sequence::from_letters(QUERY));
    let methionine = [-1, -1, -2, -3, -1, 0, -2, -3, -2, 1, 2, -1, 5, 0, -2, -1, -1, -1, -1, 1];
    assert_eq!(bare.scores()[0], methionine);
    assert_eq!(scores(&[QUERY]), bare.scores());
    assert_eq!(scores(&[QUERY; 5]), bare.scores());
}

#[test]
fn rows_of_gaps_and_the_order_of_rows_change_nothing() {
    let [one, two] = HOMOLOGUES;
    assert_eq!(scores(&[QUERY, one, two]), scores(&[QUERY, &"-".repeat(20), two, one]));
}

#[test]
fn a_column_that_only_the_query_covers_gets_its_blosum62_row() {
    let found = scores(&[QUERY, "--ILDERNWFSCYGLDPESS", "-KV----------AVNAKTT"]);
    assert_eq!(found[0], scores(&[QUERY])[0]);
}

#[test]
fn unknown_residues_get_modest_scores() {
    assert_eq!(scores(&["MXV"])[1], [-1; 20]);
    let found = scores(&["MXVX", "MXIW", "LXVW", "XXXX"]);
    assert!(found[1].iter().all(|score| score.abs() <= 1), "{:?}", found[1]);
    let tryptophan = AminoAcid::from_letter(b'W').unwrap().index();
    assert!(found[3][tryptophan] >= 8, "{:?}", found[3]);
}

#[test]
fn a_crowd_of_copies_does_not_drown_a_distinct_row() {
    let [one, two] = HOMOLOGUES;
    let mut crowded = vec![QUERY, two];
    crowded.extend([one; 200]);
    // Only the distinct row has leucine in the first column.
    let leucine = AminoAcid::from_letter(b'L').unwrap().index();
    assert!(scores(&crowded)[0][leucine] >= scores(&[QUERY, two, one])[0][leucine]);
}

/// Models are trained on these values, so they may change only together with the models.
#[test]
fn the_profile_of_the_example_is_pinned() {
    let profile = profile_from_alignment(&dhfr());
    let sum: i32 = profile.scores().iter().flatten().map(|&score| i32::from(score)).sum();
    let w22 = [-6, -8, -8, -10, -2, -7, -9, -8, -8, -5, -7, -6, -7, -1, -5, -8, -6, 13, -1, -2];
    assert_eq!((profile.scores()[21], sum), (w22, -6826));
}
