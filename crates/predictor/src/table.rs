//! A method's attributes as an ARFF table, for other learners.

use std::io::{self, Write};

use contactrules_io::Observer;
use contactrules_rules::{Attribute, Examples, Kind, arff};
use rayon::prelude::*;

use crate::dataset::{LabelledPair, Sampler, all_pairs};
use crate::{KnownChain, Sampling};

/// The classes of a pair, as the Infobiotics paper's table names them.
pub(crate) const CLASSES: [&str; 2] = ["0", "1"];

/// Pairs formatted at a time by one thread.
const PIECE: usize = 2048;

/// The pairs that a table has rows for.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// Their chains.
    pub chains: &'a [&'a KnownChain],
    /// Only the first sample that this seed draws, and not every pair.
    pub sample: Option<(&'a Sampling, u64)>,
    /// Told of progress.
    pub observer: &'a dyn Observer,
}

pub(crate) struct Writer<'a> {
    out: &'a mut dyn Write,
    rows: Rows<'a>,
    columns: Vec<Attribute>,
    sample: Option<Vec<Vec<LabelledPair>>>,
}

impl<'a> Writer<'a> {
    /// Writes the header, with the class after `columns`.
    pub fn new(
        out: &'a mut dyn Write,
        mut columns: Vec<Attribute>,
        rows: Rows<'a>,
    ) -> io::Result<Self> {
        let classes = Kind::Nominal(CLASSES.map(String::from).to_vec());
        columns.push(Attribute::new("class", classes));
        arff::write_header(out, "contacts", &columns)?;
        let sample =
            rows.sample.map(|(sampling, seed)| Sampler::new(rows.chains, sampling).draw(seed, 0));
        rows.observer.begin("Chains", 0, rows.chains.len() as u64);
        Ok(Self { out, rows, columns, sample })
    }

    /// Writes one chain's rows. `lend` is given some pairs, and passes on their examples.
    pub fn chain(
        &mut self,
        number: usize,
        lend: impl Fn(
            &[LabelledPair],
            &mut dyn FnMut(&dyn Examples) -> io::Result<()>,
        ) -> io::Result<()>
        + Sync,
    ) -> io::Result<()> {
        let pairs: Vec<LabelledPair> = match &self.sample {
            Some(sample) => sample[number].clone(),
            None => all_pairs(&self.rows.chains[number].contacts).collect(),
        };
        let columns = &self.columns;
        let format = |piece: &[LabelledPair]| {
            let labels: Vec<u32> = piece.iter().map(|pair| pair.is_contact.into()).collect();
            let mut text = Vec::new();
            lend(piece, &mut |examples| arff::write_rows(&mut text, columns, examples, &labels))
                .map(|()| text)
        };
        for batch in pairs.chunks(PIECE * rayon::current_num_threads()) {
            for text in batch.par_chunks(PIECE).map(format).collect::<Vec<_>>() {
                self.out.write_all(&text?)?;
            }
        }
        self.rows.observer.advance();
        Ok(())
    }
}
