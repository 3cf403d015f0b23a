//! Settles what a prediction's residue numbers count, since a wrong offset ruins the scores
//! without any other sign.

use std::fmt::{self, Display};

use contactrules_assess::SeparationRange;
use contactrules_io::{Error, Observer, Result};
use contactrules_protein::{Chain, ContactList, ContactMap, Native, ScoredPair, Structure};

use super::{EvaluationOptions, FilePair};
use crate::targets::{read_query, sibling_query};

const ADVICE: &str = "give the sequence that was predicted with --query";
/// Fewer pairs than this fit some other place in a structure by chance.
const MIN_SHIFTED_CONTACTS: usize = 10;
/// How clearly a shift must gain more contacts than it loses, in standard deviations (McNemar).
const MIN_SHIFT_Z: f64 = 2.0;

/// What a prediction's residue numbers count. Prints as a phrase.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Numbering {
    /// Positions in the sequence that the prediction's file gives.
    OwnSequence,
    /// Positions in the sequence in this FASTA file.
    Query(String),
    /// The structure's residue numbers.
    ResidueNumbers,
    /// Positions in the structure's SEQRES, or in its observed sequence if it has none.
    StructureSequence,
}

impl Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OwnSequence => f.write_str("positions in the prediction's own sequence"),
            Self::Query(file) => write!(f, "positions in the sequence in {file}"),
            Self::ResidueNumbers => f.write_str("the structure's residue numbers"),
            Self::StructureSequence => f.write_str("positions in the structure's sequence"),
        }
    }
}

/// The structure in the prediction's numbering.
pub fn settle(
    files: &FilePair,
    list: &ContactList,
    structure: &Structure,
    options: EvaluationOptions,
    observer: &dyn Observer,
) -> Result<(Native, Numbering)> {
    let query = match options.query {
        Some(path) => Some((read_query(path)?, path.display().to_string())),
        None if list.sequence.is_some() => None,
        None => sibling_query(&[files.prediction.clone(), files.native.clone()])?
            .map(|sibling| (sibling.value, sibling.file)),
    };
    if let Some(own) = &list.sequence {
        if let Some((_, file)) = query.filter(|(query, _)| query != own) {
            observer.note(&format!("{file}: not used, since the prediction has its own sequence"));
        }
        return Ok((structure.native(options.chain, Some(own))?, Numbering::OwnSequence));
    }

    let prediction = files.prediction.display();
    let highest = list.pairs.iter().map(|pair| pair.j + 1).max().unwrap_or(0);
    if let Some((query, file)) = query {
        let length = query.len();
        if highest > length {
            let cause = format!("it names residue {highest}, but {file} has {length}; {ADVICE}");
            return Err(Error::new(cause).in_file(prediction));
        }
        let native = structure.native(options.chain, Some(&query))?;
        if let Some(doubt) = suspect_shift(&list.pairs, native.contact_map()) {
            observer.note(&format!("{prediction}: it may not be numbered as {file} is: {doubt}"));
        }
        return Ok((native, Numbering::Query(file)));
    }

    let (native, numbering) = infer(&list.pairs, highest, structure.chain(options.chain)?)
        .map_err(|error| error.in_file(&prediction))?;
    let reading = format!("it has no sequence, so its numbers were read as {numbering}");
    if let Some(doubt) = suspect_shift(&list.pairs, native.contact_map()) {
        return Err(Error::new(format!("{reading}, but {doubt}; {ADVICE}")).in_file(prediction));
    }
    observer.note(&format!("{prediction}: {reading}; to be sure, {ADVICE}"));
    Ok((native, numbering))
}

/// Takes the one reading that the prediction's range of numbers allows, never the better scoring.
fn infer(pairs: &[ScoredPair], highest: usize, chain: &Chain) -> Result<(Native, Numbering)> {
    let by_position = Native::new(chain, None)?;
    if by_position.agreement().offset == Some(0) {
        return Ok((by_position, Numbering::ResidueNumbers));
    }
    let length = by_position.sequence().len();
    let by_number = Native::by_residue_numbers(chain).filter(|native| {
        pairs.iter().any(|pair| native.contact_map().distance(pair.i, pair.j).is_some())
    });
    let (either, or) = match (by_number, highest <= length) {
        (Some(by_number), false) => return Ok((by_number, Numbering::ResidueNumbers)),
        (None, true) => return Ok((by_position, Numbering::StructureSequence)),
        (Some(_), true) => ("may be either", "or"),
        (None, false) => ("are neither", "nor"),
    };
    let name = chain.name();
    Err(Error::new(format!(
        "it has no sequence, and its numbers, up to {highest}, {either} the residue numbers of \
         chain {name} {or} positions in that chain's sequence of {length}; {ADVICE}"
    )))
}

/// Says so if the best pairs would fit far better with a constant added to their numbers.
fn suspect_shift(pairs: &[ScoredPair], native: &ContactMap) -> Option<String> {
    let best: Vec<_> = pairs
        .iter()
        .filter(|pair| pair.j - pair.i >= SeparationRange::MIN_SEPARATION)
        .take(native.observed().count() / 2)
        .collect();
    let is_contact = |pair: &ScoredPair, shift: isize| {
        let shifted = pair.i.checked_add_signed(shift).zip(pair.j.checked_add_signed(shift));
        shifted.and_then(|(i, j)| native.is_contact(i, j)) == Some(true)
    };
    let contacts_at = |shift| best.iter().filter(|pair| is_contact(pair, shift)).count();
    let lowest_shift = -(best.iter().map(|pair| pair.i).max()? as isize);
    let shifts = lowest_shift..native.sequence_length() as isize;
    let (shifted, shift) = shifts.map(|shift| (contacts_at(shift), shift)).max()?;
    let changed = best.iter().filter(|pair| is_contact(pair, shift) != is_contact(pair, 0)).count();
    let (unshifted, total) = (contacts_at(0), best.len());
    let is_clear = shifted >= MIN_SHIFTED_CONTACTS.max(total / 2)
        && shifted as f64 > unshifted as f64 + MIN_SHIFT_Z * (changed as f64).sqrt();
    is_clear.then(|| {
        format!(
            "{shifted} of its best {total} pairs are contacts if their numbers are shifted by \
             {shift:+}, against {unshifted} as they stand"
        )
    })
}
