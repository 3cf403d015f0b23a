//! Leaves attributes out of a training run.

use std::collections::HashSet;

use contactrules_io::{Error, Result};
use glob::{MatchOptions, Pattern};

use crate::Term;

/// Takes from each list the attributes that `patterns` name. An attribute's name stands for that
/// attribute alone; any other pattern is a glob over both names and sources. Case does not matter.
pub(crate) fn apply<A: Copy, const N: usize>(
    patterns: &[String],
    mut lists: [Vec<A>; N],
    term: impl Fn(A) -> Term,
) -> Result<[Vec<A>; N]> {
    if patterns.is_empty() {
        return Ok(lists);
    }
    let terms: Vec<Term> = lists.iter().flatten().map(|&own| term(own)).collect();
    let mut dropped = HashSet::new();
    for pattern in patterns {
        dropped.extend(matching(pattern, &terms)?.into_iter().map(|own| &own.name));
    }
    lists.iter_mut().for_each(|list| list.retain(|&own| !dropped.contains(&term(own).name)));
    if lists.iter().any(Vec::is_empty) {
        return Err(Error::new("dropping these leaves no attribute to learn from"));
    }
    Ok(lists)
}

fn matching<'a>(pattern: &str, terms: &'a [Term]) -> Result<Vec<&'a Term>> {
    if let Some(term) = terms.iter().find(|term| term.name.eq_ignore_ascii_case(pattern)) {
        return Ok(vec![term]);
    }
    let glob = Pattern::new(pattern)
        .map_err(|error| Error::new(format!("cannot drop \"{pattern}\": {}", error.msg)))?;
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let matches = |term: &&Term| {
        glob.matches_with(&term.name, options) || glob.matches_with(&term.source, options)
    };
    let found: Vec<_> = terms.iter().filter(matches).collect();
    if found.is_empty() {
        let mut sources: Vec<_> = terms.iter().map(|term| term.source.as_str()).collect();
        sources.sort_unstable();
        sources.dedup();
        return Err(Error::new(format!(
            "cannot drop \"{pattern}\": it matches no attribute and no source; the sources are: {}",
            sources.join(", ")
        )));
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::infobiotics::PairAttribute;

    fn dropped(patterns: &str) -> Result<usize> {
        let patterns: Vec<_> = patterns.split(',').map(String::from).collect();
        apply(&patterns, [PairAttribute::infobiotics()], PairAttribute::term)
            .map(|[kept]| 631 - kept.len())
    }

    #[test]
    fn a_pattern_is_a_name_a_source_or_a_glob_of_either() {
        for (patterns, count) in [
            ("PredSS_r1", 1),
            ("PredSS_r1*", 9),
            ("pssm_r2", 180),
            ("*_central", 120),
            ("PSSM_r?_0_[DE],length,PSSM_r1_0_D", 5),
        ] {
            assert_eq!(dropped(patterns), Ok(count), "{patterns}");
        }
    }

    #[test]
    fn a_pattern_must_match_something_but_not_everything() {
        for (patterns, cause) in [
            ("length,central", "cannot drop \"central\": it matches no attribute"),
            ("PSSM_[", "cannot drop \"PSSM_[\": invalid range"),
            ("*", "dropping these leaves no attribute"),
        ] {
            assert!(dropped(patterns).unwrap_err().cause().starts_with(cause), "{patterns}");
        }
    }
}
