//! A prediction as a file holds it.

use std::path::Path;

use contactrules_io::{Error, Result, TextReader};

use super::gathering::{Gathering, Residue};
use super::{json, reader};
use crate::Sequence;

/// Two query positions, counted from 0 with `i < j`, and how strongly they are predicted to touch.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ScoredPair {
    /// The earlier position.
    pub i: usize,
    /// The later position.
    pub j: usize,
    /// Higher is better. Only some programs make it a probability.
    pub score: f32,
}

/// The predicted contacts of one chain.
#[derive(Debug, Clone, PartialEq)]
pub struct ContactList {
    /// The sequence that the positions refer to, if the file spells it out.
    pub sequence: Option<Sequence>,
    /// Otherwise, by position, the residues that the rows name; the others are unknown.
    pub named_residues: Option<Sequence>,
    /// The side of the matrix, if the file is one.
    pub matrix_side: Option<usize>,
    /// The file's number for position 0. It is 1, unless the file counts from less.
    pub first_number: i32,
    /// Each pair once, best first; equal scores keep the file's order.
    pub pairs: Vec<ScoredPair>,
}

impl ContactList {
    /// Ranks pairs that come in any order, and either way round.
    pub fn new(
        sequence: Option<Sequence>,
        pairs: impl IntoIterator<Item = ScoredPair>,
    ) -> Result<Self> {
        let mut gathering = Gathering::default();
        gathering.spell(sequence.as_deref().map_or(&[], |own| own)).map_err(Error::new)?;
        let residue = |at: usize| {
            Residue::numbered(i32::try_from(at).map_or(i32::MAX, |at| at.saturating_add(1)))
        };
        for ScoredPair { i, j, score } in pairs {
            gathering.add([residue(i), residue(j)], score.into()).map_err(Error::new)?;
        }
        Ok(gathering.finish())
    }

    /// Reads a file, or standard input for `-`. Its content tells the format: CASP RR; a PSICOV,
    /// plmc or FreeContact list; a table with named columns, such as EVcouplings'; a matrix, such
    /// as CCMpred's; or our own JSON.
    pub fn read(path: &Path) -> Result<Self> {
        Self::from_reader(TextReader::open(path)?)
    }

    /// Reads any of the formats of [`ContactList::read`].
    pub fn from_reader(mut reader: TextReader) -> Result<Self> {
        if reader.peek()?.trim_start().starts_with('{') {
            json::read(&mut reader)
        } else {
            reader::read(&mut reader)
        }
    }
}
