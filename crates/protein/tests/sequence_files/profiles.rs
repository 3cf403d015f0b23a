use contactrules_protein::{AminoAcid, Profile, ResidueTable, Sequence, SequenceFile, blosum62};

use crate::{read, refusal};

const SCORES: [i8; 20] = [-9, -10, -11, 0, 1, 2, 3, 4, 5, 6, 7, 8, 13, -1, -2, -3, -4, -5, -6, -7];
const STATISTICS: &str = "\n          K   Lambda\nStandard Ungapped 0.13 0.31\n";

/// A PSSM of the sequence MK, whose scores `layout` prints.
fn pssm(layout: impl Fn(i8) -> String) -> String {
    let letters = "  A  R  N  D  C  Q  E  G  H  I  L  K  M  F  P  S  T  W  Y  V".repeat(2);
    let row = format!("{} {}  0.50 inf", SCORES.map(layout).concat(), "   5".repeat(20));
    format!(
        "\nLast position-specific scoring matrix computed\n{letters}\n    1 M  {row}\n    2 K  \
         {row}\n{STATISTICS}"
    )
}

pub fn recent_pssm() -> String {
    pssm(|score| format!("{score:4}"))
}

/// W alone, then equal shares of A and C in a diverse column.
pub fn hhm() -> String {
    let stars = |count| "*\t".repeat(count);
    format!(
        "HHsearch 1.6\nLENG 2\nSEQ\n>Consensus\nwa\n#\nHMM A C D\n M->M M->I\n 0 * * 0 * 0 * * * *\n\
         W 1 {}0\t*\t1\n 0 * * * * * * 1000 0 0\n\nA 2 1000\t1000\t{}2\n 0 * * 0 * * * 9000 0 0\n\n//\n",
        stars(18),
        stars(18)
    )
}

pub fn mtx() -> String {
    let row: String = (0..28).map(|column| format!("{}  ", 100 * column - 1049)).collect();
    format!("2\nMK\n{}{row}\n{row}\n", "2.67e-03\n".repeat(12))
}

fn table(text: &str) -> ResidueTable<[i8; 20]> {
    match read(text).unwrap() {
        SequenceFile::Profile(table) => table,
        other => panic!("no profile: {other:?}"),
    }
}

fn scores(text: &str, letters: &str) -> Result<Vec<[i8; 20]>, String> {
    Profile::from_table(table(text), &Sequence::from_letters(letters), "q.fasta")
        .map(|profile| profile.scores().to_vec())
        .map_err(|error| error.to_string())
}

#[test]
fn the_three_pssm_layouts_agree() {
    let fused = pssm(|score| format!("{score:3}"));
    assert!(fused.contains("-9-10-11"));
    let shifted = pssm(|score| format!("{score:2} "));
    for text in [recent_pssm(), fused, shifted, recent_pssm().to_lowercase()] {
        assert_eq!(scores(&text, "MK").unwrap(), [SCORES; 2]);
        assert_eq!(table(&text).sequence().unwrap().to_string(), "MK");
    }
}

#[test]
fn minus_infinity_is_the_lowest_score_and_has_no_percentage() {
    let text =
        recent_pssm().replace("2 K    -9", "2 K    -I").replace("   5  0.50 inf\n\n", "\n\n");
    assert_eq!(scores(&text, "MK").unwrap()[1][..2], [-16, -10]);
}

#[test]
fn a_profile_of_another_sequence_is_refused_at_the_difference() {
    let error = |letters| scores(&recent_pssm(), letters).unwrap_err();
    let other = "f:5: the file is for another sequence";
    assert_eq!(error("MR"), format!("{other}: residue 2 is K here but R in q.fasta"));
    assert_eq!(error("M"), format!("{other}: 2 residues here but 1 in q.fasta"));
    assert_eq!(
        error("MKV"),
        "f:5: the file is cut short or for another sequence: 2 residues here but 3 in q.fasta"
    );
    assert_eq!(scores(&recent_pssm(), "XK").unwrap(), [SCORES; 2]);
}

#[test]
fn a_pssm_without_its_statistics_needs_a_query_unless_it_was_rewritten() {
    let text = recent_pssm().replace(STATISTICS, "");
    let error = table(&text).sequence().unwrap_err().to_string();
    assert!(error.starts_with("f:5: the file seems cut short"), "{error}");
    assert_eq!(scores(&text, "MK").unwrap(), [SCORES; 2]);
    let rewritten = text.replace(&"   5".repeat(20), &"   0".repeat(20));
    assert_eq!(table(&rewritten).sequence().unwrap().to_string(), "MK");
}

#[test]
fn a_damaged_pssm_is_refused_at_its_line() {
    let text = recent_pssm();
    let second = text.find("    2 K").unwrap();
    assert_eq!(
        refusal(&text[..second + 21]),
        "f:5: expected a number, a residue and 20 scores, found 5 fields"
    );
    assert_eq!(refusal(&text[..second + 110]), "f:5: the row is cut short in its percentages");
    assert_eq!(refusal(&text[..60]), "f:3: the file ends before its first residue");
    assert_eq!(refusal(&text.replace("2 K", "3 K")), "f:5: expected residue number 2, found '3'");
    assert_eq!(refusal(&text.replace(" 13", " 1.3")), "f:4: '1.3' is not a PSI-BLAST score");
}

#[test]
fn makemat_scores_are_reordered_and_divided_by_100() {
    // A, R and N are columns 1, 16 and 13 of NCBI's alphabet.
    assert_eq!(scores(&mtx(), "MK").unwrap()[1][..3], [-9, 6, 3]);
    let text = mtx();
    let (cut, _) = text.trim_end().rsplit_once('\n').unwrap();
    assert_eq!(refusal(cut), "f:15: the file is cut short: 1 of 2 rows");
}

#[test]
fn hhm_emissions_are_scored_as_alignment_columns() {
    let found = scores(&hhm(), "WA").unwrap();
    let lone = blosum62::scores(AminoAcid::from_letter(b'W').unwrap());
    assert!(found[0].iter().zip(lone).all(|(score, row)| (score - row).abs() <= 1), "{found:?}");
    // A and C come first and fifth in PSI-BLAST's order; C is the rarer, so it scores higher.
    let positive: Vec<usize> = (0..20).filter(|&index| found[1][index] > 0).collect();
    assert_eq!((positive, found[1][0], found[1][4]), (vec![0, 4], 5, 10));
    assert!(scores(&hhm(), "WC").unwrap_err().starts_with("f:13: "));
}

#[test]
fn a_damaged_hhm_is_refused_at_its_line() {
    assert_eq!(
        refusal(&hhm().replace("//\n", "")),
        "f:15: the file is cut short: the closing '//' is missing"
    );
    assert_eq!(
        refusal(&hhm().replace("1000\t1000", "1000\t-3")),
        "f:13: expected a whole number or '*', found '-3'"
    );
    assert_eq!(
        refusal(&hhm().replace(" 9000 0 0", "")),
        "f:14: expected 7 transitions and 3 Neff values"
    );
}
