//! The 631 attributes as a table.

use std::io::{self, Write};

use rayon::prelude::*;

use super::Model;
use super::attributes::PairContext;
use crate::table::{Rows, Writer};

impl Model {
    /// The per-residue predictions are out of fold for any chain that the model learnt from.
    pub fn write_table(&self, out: &mut dyn Write, rows: Rows) -> io::Result<()> {
        let attributes = self.attributes();
        let states: Vec<_> =
            rows.chains.par_iter().map(|c| (&c.query, self.residues.predict(&c.query))).collect();
        let context = PairContext::new(&attributes, &self.propensity, &states);
        let mut writer = Writer::new(out, attributes.iter().map(|a| a.column()).collect(), rows)?;
        (0..rows.chains.len()).try_for_each(|number| {
            writer.chain(number, |piece, write| {
                write(&context.examples(&context.locate([(number, piece)]).0))
            })
        })
    }
}
