//! The PDB format as programs really write it.

use crate::support::{native, numbers, segment, structure};

fn letters(text: &str) -> String {
    native(text).sequence().to_string()
}

#[test]
fn lines_may_end_after_the_coordinates_or_in_an_old_identifier() {
    let native = native(
        "\
ATOM      1  CA  MET     1    -100.000-200.000-300.000
ATOM      2   CA LYS     2    -100.000-200.000-303.500  1.00 35.00      1ABC 110
ATOM 100000  CA  TRP     3    -100.000-200.000-307.000",
    );
    assert_eq!(native.sequence().to_string(), "MKW");
    assert_eq!(native.contact_map().distance(0, 2), Some(7.0));
    assert_eq!(native.agreement().c_alpha_only, 3);
}

#[test]
fn modified_residues_stay_while_ions_ligands_and_water_go() {
    let native = native(
        "\
MODRES 1ABC XYZ A    3  CYS  MADE UP
HETATM    1  CA  MSE A   1       0.000   0.000   0.000
ATOM      2  CA  ALA A   2       3.800   0.000   0.000
HETATM    3  CA  XYZ A   3       7.600   0.000   0.000
HETATM    4  CA  QQQ A   4      11.400   0.000   0.000
ATOM      5  CA  HIE A   5      15.200   0.000   0.000
HETATM    6  CA  SEP A   6      19.000   0.000   0.000
HETATM    7 CA    CA A 101      22.000   0.000   0.000
HETATM    8  CA  GLU A 102      50.000   0.000   0.000
HETATM    9  O   HOH A****      60.000   0.000   0.000",
    );
    assert_eq!(native.sequence().to_string(), "MACXHS");
    assert!(native.has_nonstandard_residues());
}

#[test]
fn the_best_occupied_alternative_wins_even_as_another_amino_acid() {
    let native = native(
        "\
ATOM      1  CA  GLY A   1       0.000   0.000   0.000  1.00
ATOM      2  CA  SER A   2       3.800   0.000   0.000  1.00
ATOM      3  CB ASER A   2       3.000   0.000   0.000  0.20
ATOM      4  CB BSER A   2       4.000   0.000   0.000  0.20
ATOM      5  CB CSER A   2       5.000   0.000   0.000  0.60
ATOM      6  CA ALEU A   3       7.600   0.000   0.000  0.40
ATOM      7  CA BPRO A   3       7.500   0.000   0.000  0.60",
    );
    assert_eq!(native.sequence().to_string(), "GSP");
    assert_eq!(native.contact_map().distance(0, 1), Some(5.0));
    assert_eq!(native.contact_map().distance(0, 2), Some(7.5));
}

#[test]
fn a_stretch_written_once_for_each_alternative_is_one_stretch() {
    let native = native(
        "\
ATOM      1  CA AGLY A   1       0.000   0.000   0.000  0.50
ATOM      2  CA AALA A   2       3.500   0.000   0.000  0.50
ATOM      3  CA BGLY A   1       0.000   2.000   0.000  0.50
ATOM      4  CA BALA A   2       4.000   2.000   0.000  0.50",
    );
    assert_eq!(native.sequence().to_string(), "GA");
    assert_eq!(native.contact_map().distance(0, 1), Some(3.5));
}

#[test]
fn numbers_keep_the_order_of_the_file() {
    let native = native(
        "\
ATOM      1  CA  ALA A  -1       0.000   0.000   0.000
ATOM      2  CA  ALA A   1B      3.800   0.000   0.000
ATOM      3  CA  ALA A   1A      7.600   0.000   0.000
ATOM      4  CA  ALA A   1      11.400   0.000   0.000
ATOM      5  CA  ALA AA001      15.200   0.000   0.000",
    );
    assert_eq!(numbers(&native), "-1 1B 1A 1 10001");
}

#[test]
fn only_the_first_model_is_read() {
    let (first, second) = (segment('A', "MK", 1, 0.0), segment('A', "WWW", 1, 50.0));
    assert_eq!(letters(&format!("MODEL        1\n{first}ENDMDL\nMODEL        2\n{second}")), "MK");
    assert_eq!(letters(&format!("MODEL\n{first}MODEL\n{second}")), "MK");
    assert_eq!(letters(&format!("{first}END\n{second}END\n")), "MK");
}

#[test]
fn ter_starts_a_chain_only_where_the_numbers_start_again() {
    let first = segment(' ', "MKV", 1, 0.0);
    assert_eq!(letters(&format!("{first}TER\n{}", segment(' ', "WW", 5, 50.0))), "MKVXWW");
    let two = structure(&format!("{first}TER\n{}", segment(' ', "WW", 1, 50.0))).unwrap();
    assert_eq!(two.chains().len(), 2);
}

#[test]
fn column_21_belongs_to_the_chain_or_to_the_residue_name() {
    let chain = |line: &str| native(line).chain_name().author.clone();
    assert_eq!(chain("ATOM      1  CA  LYSAB   1       0.000   0.000   0.000"), "AB");
    assert_eq!(chain("ATOM      1  CA  LYSHB   1       0.000   0.000   0.000"), "B");
}

#[test]
fn seqres_shows_what_is_unobserved_unless_it_is_stale() {
    let atoms = segment('A', "KVW", 10, 0.0);
    let declared = native(&format!("SEQRES   1 A    7  ACE MSE LYS VAL TRP GLY NH2\n{atoms}"));
    assert_eq!(declared.sequence().to_string(), "MKVWG");
    assert_eq!(numbers(&declared), "- 10 11 12 -");
    assert_eq!(letters(&format!("SEQRES   1 A    3  GLY GLY GLY\n{atoms}")), "KVW");
    assert_eq!(letters(&format!("SEQRES   1 A    3  VAL TRP GLY\n{atoms}")), "KVW");
}

#[test]
fn resolution_and_working_r_factor_come_from_remarks() {
    let quality = |remarks: &str| {
        let native = native(&format!("{remarks}\n{}", segment('A', "MK", 1, 0.0)));
        (native.resolution(), native.r_factor())
    };
    let crystal = "\
REMARK   2 RESOLUTION.    1.85 ANGSTROMS.
REMARK   3   R VALUE     (WORKING + TEST SET) : 0.190
REMARK   3   R VALUE            (WORKING SET) : 0.185
REMARK   3   FREE R VALUE                     : 0.240
REMARK   3   BIN R VALUE           (WORKING SET) : 0.310";
    assert_eq!(quality(crystal), (Some(1.85), Some(0.185)));
    assert_eq!(quality("REMARK   3   RESOLUTION RANGE HIGH (ANGSTROMS) : 2.5"), (Some(2.5), None));
    assert_eq!(quality("REMARK   3   R VALUE                    0.21"), (None, Some(0.21)));
    assert_eq!(quality("REMARK   2 RESOLUTION. NOT APPLICABLE."), (None, None));
}

const DNA: &str = "ATOM      1  C1'  DG A   1       0.000   0.000   0.000\n";

#[test]
fn dna_chains_are_passed_over() {
    assert_eq!(native(&format!("{DNA}{}", segment('C', "MK", 1, 0.0))).chain_name().author, "C");
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let error = |text: &str| structure(text).unwrap_err().to_string();
    let good = segment('A', "MK", 1, 0.0);
    assert_eq!(error(""), "test: no atoms: expected a structure in PDB or mmCIF format");
    assert_eq!(error(">a\nMKV"), "test:2: no atoms: expected a structure in PDB or mmCIF format");
    assert_eq!(error(DNA), "test:1: no protein chain: the structure holds DNA or RNA");
    assert_eq!(
        error(&good[..good.len() - 10]),
        "test:2: the atom record is cut short: it ends at column 45, and coordinates fill columns 31 to 54"
    );
    assert_eq!(
        error(&good.replace("3.800", "  nan")),
        "test:2: expected a coordinate, found 'nan'"
    );
    assert_eq!(
        error(&good.replace("A   2", "A  ??")),
        "test:2: expected a residue number in columns 23 to 26, found '??'"
    );
}

#[test]
fn an_atom_out_of_its_columns_is_refused_rather_than_dropped() {
    let (first, second) = (segment('A', "M", 1, 0.0), segment('A', "K", 2, 3.8));
    for pasted in [format!("  {second}"), second.replace(' ', "\u{a0}"), second.replace("  ", "\t")]
    {
        let error = structure(&(first.clone() + &pasted)).unwrap_err().to_string();
        assert!(error.starts_with("test:2: the atom record is out of its columns"), "{error}");
    }
    assert_eq!(letters(&format!("{first}#{second}ATOMS and more\n")), "M");
}
