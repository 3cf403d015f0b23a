//! A method's attributes as an ARFF table, for other learners.

use std::io::{self, Write};

use contactrules_io::Observer;
use contactrules_rules::{Attribute, Kind, arff};
use rayon::prelude::*;

use crate::attributes::PairContext;
use crate::dataset::{LabelledPair, Sampler, all_pairs};
use crate::prediction::CLASSES;
use crate::{KnownChain, Model, PairAttribute, Sampling};

/// Pairs formatted at a time by one thread.
const PIECE: usize = 2048;

/// Writes a row for each pair of `chains`, or for the first sample that `seed` draws from them.
/// `model` gives the per-residue predictions, out of fold for any chain that it learnt from.
pub fn write_table(
    out: &mut dyn Write,
    model: &Model,
    chains: &[&KnownChain],
    sample: Option<(&Sampling, u64)>,
    observer: &dyn Observer,
) -> io::Result<()> {
    let attributes = PairAttribute::infobiotics();
    let mut columns: Vec<Attribute> = attributes.iter().map(|a| a.column()).collect();
    let classes = Kind::Nominal(CLASSES.map(String::from).to_vec());
    columns.push(Attribute { name: "class".to_owned(), kind: classes });
    arff::write_header(out, "contacts", &columns)?;

    let sample = sample.map(|(sampling, seed)| Sampler::new(chains, sampling).draw(seed, 0));
    let states: Vec<_> =
        chains.par_iter().map(|c| (&c.query, model.residues.predict(&c.query))).collect();
    let context = PairContext::new(&attributes, &model.propensity, &states);
    observer.begin("Chains", 0, chains.len() as u64);
    for (number, chain) in chains.iter().enumerate() {
        let pairs: Vec<LabelledPair> = match &sample {
            Some(sample) => sample[number].clone(),
            None => all_pairs(&chain.contacts).collect(),
        };
        let format = |piece: &[LabelledPair]| {
            let (pairs, labels) = context.locate([(number, piece)]);
            let mut text = Vec::new();
            arff::write_rows(&mut text, &columns, &context.examples(&pairs), &labels).map(|()| text)
        };
        for batch in pairs.chunks(PIECE * rayon::current_num_threads()) {
            for text in batch.par_chunks(PIECE).map(format).collect::<Vec<_>>() {
                out.write_all(&text?)?;
            }
        }
        observer.advance();
    }
    Ok(())
}
