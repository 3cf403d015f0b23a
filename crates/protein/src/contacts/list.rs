//! A prediction as a file holds it.

use std::path::Path;

use contactrules_io::{Result, TextReader};

use super::rr_reader;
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
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ContactList {
    /// The sequence that the positions refer to, if the file gives it. Where the file names
    /// residues only in its rows, those that no row names are unknown.
    pub sequence: Option<Sequence>,
    /// Each pair once, best first; equal scores keep the file's order.
    pub pairs: Vec<ScoredPair>,
}

impl ContactList {
    /// Reads CASP RR or a PSICOV, plmc or FreeContact list from a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self> {
        Self::from_reader(TextReader::open(path)?)
    }

    /// Reads any of the formats of [`ContactList::read`].
    pub fn from_reader(mut reader: TextReader) -> Result<Self> {
        rr_reader::read(&mut reader)
    }
}
