//! What profile and PSIPRED files share: a value for each residue of a sequence that they spell.

use contactrules_io::{Error, Line, Result, TextReader};

use crate::{AminoAcid, MAX_RESIDUES, Sequence};

/// A file's value for each residue, with the line that each came from.
#[derive(Debug, Clone)]
pub struct ResidueTable<T> {
    file: String,
    residues: Vec<AminoAcid>,
    values: Vec<T>,
    lines: Vec<usize>,
    /// Why the file may have lost its end. A query of the same length clears the doubt.
    pub(crate) doubt: Option<Error>,
}

impl<T> ResidueTable<T> {
    pub(crate) fn new(file: &str) -> Self {
        Self {
            file: file.to_owned(),
            residues: Vec::new(),
            values: Vec::new(),
            lines: Vec::new(),
            doubt: None,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn push(&mut self, letter: &str, value: T, line: &Line) -> Result<()> {
        let residue = match *letter.as_bytes() {
            [byte] => AminoAcid::from_letter(byte),
            _ => None,
        };
        let residue = residue.ok_or_else(|| line.error(format!("'{letter}' is not a residue")))?;
        if self.len() == MAX_RESIDUES {
            return Err(
                line.error(format!("the file is over the limit of {MAX_RESIDUES} residues"))
            );
        }
        self.residues.push(residue);
        self.values.push(value);
        self.lines.push(line.number);
        Ok(())
    }

    /// Checks that a row's own number is the next, so that a lost or repeated row is noticed.
    pub(crate) fn check_position(&self, position: &str, line: &Line) -> Result<()> {
        let expected = self.len() + 1;
        if position.parse() == Ok(expected) {
            return Ok(());
        }
        Err(line.error(format!("expected residue number {expected}, found '{position}'")))
    }

    pub(crate) fn finish(self, reader: &TextReader) -> Result<Self> {
        if self.values.is_empty() {
            return Err(reader.error("the file ends before its first residue"));
        }
        Ok(self)
    }

    /// The sequence that the file spells, for want of another query.
    pub fn sequence(&self) -> Result<Sequence> {
        self.doubt.clone().map_or_else(|| Ok(self.residues.iter().copied().collect()), Err)
    }

    /// The values, provided that they belong to `query`, which came from the file `source`.
    /// An unknown residue matches any other, since programs mask and rename rare ones.
    pub fn into_values_for(self, query: &Sequence, source: &str) -> Result<Vec<T>> {
        let differ = |(&ours, &theirs): (&AminoAcid, &AminoAcid)| {
            ours != theirs && ours != AminoAcid::UNKNOWN && theirs != AminoAcid::UNKNOWN
        };
        let (found, expected) = (self.len(), query.len());
        let (index, cause) = match self.residues.iter().zip(query.iter()).position(differ) {
            Some(index) => {
                let (ours, theirs) = (self.residues[index].letter(), query[index].letter());
                let number = index + 1;
                (
                    index,
                    format!(
                        "is for another sequence: residue {number} is {ours} here but {theirs}"
                    ),
                )
            }
            None if found < expected => (
                found - 1,
                format!(
                    "is cut short or for another sequence: {found} residues here but {expected}"
                ),
            ),
            None if found > expected => {
                (expected, format!("is for another sequence: {found} residues here but {expected}"))
            }
            None => return Ok(self.values),
        };
        let error = Error::new(format!("the file {cause} in {source}"));
        Err(error.in_file(self.file).at_line(self.lines[index]))
    }
}
