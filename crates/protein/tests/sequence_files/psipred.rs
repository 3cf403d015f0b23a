use contactrules_protein::SequenceFile;

use crate::{read, refusal};

pub const VERTICAL: &str = "# PSIPRED VFORMAT (PSIPRED V4.0)\n\n   1 M C   0.9 0.0 0.1\n   \
                            2 K H   0.1 0.8 0.0\n   3 V E   0.2 0.1 0.7\n";
pub const HORIZONTAL: &str = "# PSIPRED HFORMAT (PSIPRED V4.0)\n\nConf: 98\nPred: CH\n  AA: MK\n      \
                              10\n\nConf: 7\nPred: E\n  AA: V\n";

#[test]
fn the_three_layouts_agree() {
    let (_, first_pass) = VERTICAL.split_once("\n\n").unwrap();
    let titled = format!("My prediction\n{}", first_pass.to_lowercase());
    for text in [VERTICAL, first_pass, &titled, HORIZONTAL] {
        let Ok(SequenceFile::SecondaryStructure(table)) = read(text) else { panic!("{text}") };
        let sequence = table.sequence().unwrap();
        let states = table.into_values_for(&sequence, "itself").unwrap();
        let letters: String = states.iter().map(|state| state.letter()).collect();
        assert_eq!(format!("{sequence} {letters}"), "MKV CHE");
    }
}

#[test]
fn damage_is_refused_at_its_line() {
    let cases = [
        (
            VERTICAL.replace(" 0.1 0.7\n", ""),
            "f:5: expected a number, a residue, a state and three scores",
        ),
        (VERTICAL.replace("K H", "K T"), "f:4: expected H, E or C, found 'T'"),
        (VERTICAL.replace("3 V", "4 V"), "f:5: expected residue number 3, found '4'"),
        (HORIZONTAL.replace("AA: MK", "AA: M"), "f:5: 1 residues for 2 states"),
        (HORIZONTAL.replace("  AA: MK\n", ""), "f:8: the block before this one has no 'AA:' line"),
        (
            HORIZONTAL.replace("  AA: V\n", ""),
            "f:9: the file is cut short: the last block has no 'AA:' line",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(refusal(&text), expected);
    }
}
