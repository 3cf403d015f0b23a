//! Tying a chain to a query.

use contactrules_io::Result;
use contactrules_protein::{MAX_RESIDUES, Native, Sequence};

use crate::support::{native, numbers, segment, structure};

const PROTEIN: &str = "MKTAYIAKQRQISFVKSHFSRQLEERLGLIEVQAPILSRV";
const OTHER: &str = "GDGTQDNLSGWEKAVQVCVPNLPDAQFEVVHSLAKWCRQT";

fn tie(atoms: &str, query: &str) -> Result<Native> {
    structure(atoms)?.native(None, Some(&Sequence::from_letters(query)))
}

#[test]
fn a_domain_is_found_whatever_its_numbers() {
    let native = tie(&segment('A', &PROTEIN[10..30], 501, 0.0), PROTEIN).unwrap();
    assert!(native.contact_map().observed().eq(10..30));
    assert_eq!(
        native.agreement().to_string(),
        "20 residues observed, 20 unobserved, 100.0% identical, structure number = position +490, \
         C-alpha used for 19 missing C-beta atoms"
    );
}

#[test]
fn a_tag_is_left_out_and_mutations_stay_in_even_at_the_ends() {
    let mutant = format!("HHHHHHW{}W{}W", &PROTEIN[1..20], &PROTEIN[21..39]);
    let agreement = tie(&segment('A', &mutant, -5, 0.0), PROTEIN).unwrap().agreement();
    assert_eq!((agreement.observed, agreement.mismatched, agreement.outside_query), (40, 3, 6));
    assert_eq!(agreement.offset, Some(0));
}

#[test]
fn a_fusion_partner_in_a_loop_is_left_out() {
    let fusion = format!("{}{OTHER}{}", &PROTEIN[..20], &PROTEIN[20..]);
    let agreement = tie(&segment('A', &fusion, 1, 0.0), PROTEIN).unwrap().agreement();
    assert_eq!((agreement.identical, agreement.outside_query), (40, 40));
}

#[test]
fn a_gap_in_a_run_of_one_letter_goes_where_the_chain_is_broken() {
    let atoms = segment('A', "MKGG", 1, 0.0) + &segment('A', "GWF", 5, 50.0);
    assert_eq!(numbers(&tie(&atoms, "MKGGGGGWF").unwrap()), "1 2 3 4 - - 5 6 7");
}

#[test]
fn the_numbering_places_a_fragment_between_two_breaks() {
    let atoms =
        segment('A', "MKV", 1, 0.0) + &segment('A', "G", 6, 30.0) + &segment('A', "WF", 9, 60.0);
    assert_eq!(numbers(&tie(&atoms, "MKVGGGGGWF").unwrap()), "1 2 3 - - 6 - - 9 10");
}

#[test]
fn a_query_may_omit_the_missing_residues_too() {
    let atoms = segment('A', "MKV", 1, 0.0) + &segment('A', "WF", 9, 60.0);
    let native = tie(&atoms, "MKVWF").unwrap();
    assert_eq!((numbers(&native).as_str(), native.chain_breaks()), ("1 2 3 9 10", 1));
}

#[test]
fn with_no_sequence_skipped_numbers_count_only_at_a_break() {
    let atoms =
        segment('A', "MK", 1, 0.0) + &segment('A', "V", 7, 7.6) + &segment('A', "W", 10, 60.0);
    let native = native(&atoms);
    assert_eq!(native.sequence().to_string(), "MKVXXW");
    assert_eq!(native.contact_map().is_contact(2, 3), None);
}

#[test]
fn residue_numbers_serve_as_positions_only_if_they_rise() {
    let by_numbers = |atoms: &str| {
        Native::by_residue_numbers(structure(atoms).unwrap().chain(None).unwrap())
            .map(|n| numbers(&n))
    };
    assert_eq!(by_numbers(&segment('A', "MK", 3, 0.0)).unwrap(), "- - 3 4");
    assert_eq!(by_numbers(&segment('A', "HHMK", -1, 0.0)).unwrap(), "1 2");
    assert_eq!(by_numbers(&(segment('A', "MK", 3, 0.0) + &segment('A', "W", 1, 7.6))), None);
}

#[test]
fn the_chain_that_matches_best_is_chosen() {
    let chains = [('A', OTHER), ('B', &PROTEIN[..30]), ('C', PROTEIN), ('D', PROTEIN)];
    let atoms: String = chains.map(|(id, letters)| segment(id, letters, 1, 0.0)).concat();
    assert_eq!(tie(&atoms, PROTEIN).unwrap().chain_name().author, "C");
}

#[test]
fn another_protein_is_refused_even_if_the_ends_overlap() {
    let atoms = segment('A', &format!("{OTHER}{}", &PROTEIN[..6]), 1, 0.0);
    assert_eq!(
        tie(&atoms, PROTEIN).unwrap_err().to_string(),
        "test: chain A is another protein: only 6 of its 46 residues match the query of 40"
    );
}

#[test]
fn the_length_limit_is_named() {
    let error = tie(&segment('A', "MK", 1, 0.0), &"K".repeat(MAX_RESIDUES + 1)).unwrap_err();
    assert_eq!(error.cause(), "chain A has a query of 5001 residues; the limit is 5000");
}
