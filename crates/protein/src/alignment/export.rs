//! Writing an alignment as a rectangle, with a column for each residue of the query.

use std::io::{self, Write};

use super::Alignment;
use crate::amino_acid::LETTERS;

/// What a file calls the rows of an [`Alignment`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RowNames {
    /// In the alignment's order, so the query's is first. Any may be empty.
    pub names: Vec<Box<str>>,
    /// Where the query starts in the file, unless it is no row of it.
    pub query_line: Option<usize>,
}

impl Alignment {
    /// Writes aligned FASTA. A row without a name gets its number.
    pub fn write_fasta(&self, out: &mut dyn Write, names: &RowNames) -> io::Result<()> {
        for (index, (row, name)) in self.rows().zip(&names.names).enumerate() {
            if name.is_empty() {
                writeln!(out, ">{}", index + 1)?;
            } else {
                writeln!(out, ">{name}")?;
            }
            out.write_all(&line(row))?;
        }
        Ok(())
    }

    /// Writes PSICOV's format, which CCMpred and FreeContact read too: a row to a line.
    pub fn write_psicov(&self, out: &mut dyn Write) -> io::Result<()> {
        self.rows().try_for_each(|row| out.write_all(&line(row)))
    }
}

fn line(row: &[u8]) -> Vec<u8> {
    row.iter().map(|&cell| *LETTERS.get(usize::from(cell)).unwrap_or(&b'-')).chain(*b"\n").collect()
}
