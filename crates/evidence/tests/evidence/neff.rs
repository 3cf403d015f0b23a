use contactrules_evidence::Neff;

use crate::{alignment, dhfr};

#[test]
fn rows_that_are_80_percent_identical_share_one_count() {
    let neff = Neff::of(&alignment(&["MKVLEDRHWY", "MKVLEDRHFF", "MKVLEPPPPP"]));
    assert_eq!(neff, Neff { value: 2.0, is_exact: true });
    assert_eq!(neff.to_string(), "2.0");
    assert_eq!(Neff::of(&alignment(&["MKVLEDRHWY", "MKVLEDRFFF"])).value, 2.0);
}

#[test]
fn the_estimate_for_a_deep_alignment_is_near_the_exact_sum() {
    let exact = Neff::of(&dhfr());
    assert!(exact.is_exact);
    // Copies of every row leave the true value as it is.
    let text = std::fs::read_to_string(crate::dhfr_path()).unwrap().repeat(4);
    let estimate = Neff::of(&alignment(&[&text]));
    assert!(estimate.to_string().starts_with("about "));
    assert!((estimate.value / exact.value - 1.0).abs() < 0.05, "{estimate} for {exact}");
}
