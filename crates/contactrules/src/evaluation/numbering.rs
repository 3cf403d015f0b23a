//! Settles what a prediction's residue numbers count, since a wrong offset ruins the scores
//! without any other sign.

use std::fmt::{self, Display};
use std::path::PathBuf;

use contactrules_assess::SeparationRange;
use contactrules_io::{Error, Observer, Result};
use contactrules_protein::{
    Chain, ContactList, ContactMap, Native, ScoredPair, Sequence, Structure,
};

use super::{EvaluationOptions, letters};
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
    /// Anything: the residues that its rows name place it.
    NamedResidues,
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
            Self::NamedResidues => f.write_str("placed by the residues that its rows name"),
            Self::Query(file) => write!(f, "positions in the sequence in {file}"),
            Self::ResidueNumbers => f.write_str("the structure's residue numbers"),
            Self::StructureSequence => f.write_str("positions in the structure's sequence"),
        }
    }
}

/// Where a prediction came from.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    /// What messages call it.
    pub name: &'a str,
    /// Its query may lie beside one of these.
    pub files: &'a [PathBuf],
}

/// The structure in the prediction's numbering.
pub struct Placement {
    pub native: Native,
    pub numbering: Numbering,
    /// From a position of the list to one of `native`.
    pub shift: isize,
}

pub fn settle(
    Origin { name, files }: Origin,
    list: &ContactList,
    structure: &Structure,
    options: EvaluationOptions,
    observer: &dyn Observer,
) -> Result<Placement> {
    let note = |message: String| observer.note(&format!("{name}: {message}"));
    let query = match options.query {
        Some(path) => Some((read_query(path)?, path.display().to_string())),
        None if list.sequence.is_some() => None,
        None => sibling_query(files)?.map(|sibling| (sibling.value, sibling.file)),
    };
    let in_sequence = |sequence: &Sequence, numbering, shift| {
        Ok(Placement { native: structure.native(options.chain, Some(sequence))?, numbering, shift })
    };
    if let Some(own) = &list.sequence {
        if let Some((_, file)) = query.filter(|(query, _)| query != own) {
            observer.note(&format!("{file}: not used, since the prediction has its own sequence"));
        }
        return in_sequence(own, Numbering::OwnSequence, 0);
    }
    if let Some(named) = &list.named_residues {
        if let Some((query, file)) = query {
            match letters::fit(named, &query, list.first_number as isize - 1) {
                Some(fit) => return in_sequence(&query, Numbering::Query(file), fit.shift),
                None => note(format!("{file} is not used, since the rows name other residues")),
            }
        }
        let (native, shift) = letters::place(list, named, structure, options.chain)?;
        return Ok(Placement { native, numbering: Numbering::NamedResidues, shift });
    }

    let last = list.pairs.iter().map(|pair| pair.j + 1).max();
    let highest = list.matrix_side.or(last).unwrap_or(0);
    if let Some((query, file)) = query {
        check_length(list, highest, query.len(), &file).map_err(|error| error.in_file(name))?;
        let placement: Placement = in_sequence(&query, Numbering::Query(file.clone()), 0)?;
        if let Some(doubt) = suspect_shift(&list.pairs, placement.native.contact_map()) {
            note(format!("it may not be numbered as {file} is: {doubt}"));
        }
        return Ok(placement);
    }

    let chain = structure.chain(options.chain)?;
    let (native, numbering) = infer(list, highest, chain).map_err(|error| error.in_file(name))?;
    let reading = format!("it has no sequence, so its numbers were read as {numbering}");
    if let Some(doubt) = suspect_shift(&list.pairs, native.contact_map()) {
        return Err(Error::new(format!("{reading}, but {doubt}; {ADVICE}")).in_file(name));
    }
    note(format!("{reading}; to be sure, {ADVICE}"));
    if let (None, count @ 2..) = (options.chain, structure.chains().len()) {
        note(format!("scored against the first of {count} chains; --chain picks another"));
    }
    Ok(Placement { native, numbering, shift: 0 })
}

fn check_length(list: &ContactList, highest: usize, length: usize, query: &str) -> Result<()> {
    Err(Error::new(match list.matrix_side {
        Some(side) if side != length => format!(
            "the matrix has {side} columns, but {query} has {length} residues; if the query's row \
             had gaps, make the matrix from the export of `contactrules alignment`"
        ),
        None if highest > length => {
            format!("it names residue {highest}, but {query} has {length}; {ADVICE}")
        }
        _ => return Ok(()),
    }))
}

/// Takes the one reading that the prediction's range of numbers allows, never the better scoring.
fn infer(list: &ContactList, highest: usize, chain: &Chain) -> Result<(Native, Numbering)> {
    let by_position = Native::new(chain, None)?;
    let length = by_position.sequence().len();
    if by_position.agreement().offset == Some(0) {
        if let Some(side) = list.matrix_side.filter(|&side| side != length) {
            return Err(Error::new(format!(
                "the matrix has {side} columns, but chain {} has {length} residues; {ADVICE}",
                chain.name()
            )));
        }
        return Ok((by_position, Numbering::ResidueNumbers));
    }
    if list.matrix_side == Some(length) {
        return Ok((by_position, Numbering::StructureSequence));
    }
    let by_number = Native::by_residue_numbers(chain).filter(|native| {
        list.pairs.iter().any(|pair| native.contact_map().distance(pair.i, pair.j).is_some())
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
