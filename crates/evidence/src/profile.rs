//! A PSI-BLAST profile from an alignment (Altschul et al. 1997 and 2009, Schäffer et al. 2001),
//! with position-based sequence weights (Henikoff and Henikoff 1994).
//!
//! Two departures keep the time linear in the alignment's size. A row has one weight, where
//! PSI-BLAST weighs the rows anew for each column. And near copies of a row stay in, where
//! PSI-BLAST compares all pairs to purge them; they share one row's weight instead.

use std::array;
use std::iter::zip;
use std::ops::Range;

use contactrules_protein::{Alignment, AminoAcid, ColumnFrequencies, Profile, Sequence, blosum62};

/// PSI-BLAST takes no alignment to be worth more independent sequences than this.
const MAX_OBSERVATIONS: i32 = 400;

/// The observations level off towards this. PSI-BLAST's weights, which rest on the few columns that
/// all rows cover, flatten a deep alignment's frequencies; this gives our scores the same spread.
const SATURATION: f64 = 120.0;

/// PSI-BLAST takes a row to be unaligned in a gap of this length or more.
const LONG_GAP: usize = 10;

/// A number for each symbol of a column.
type Tally = [f64; Alignment::SYMBOLS];

/// The profile of a sequence without homologues: each residue's row of BLOSUM62.
pub fn profile_from_sequence(sequence: &Sequence) -> Profile {
    Profile::from_fn(sequence, |index| blosum62::scores(sequence[index]))
}

/// Log-odds on PSI-BLAST's scale, from every row of the alignment.
pub fn profile_from_alignment(alignment: &Alignment) -> Profile {
    let query = alignment.query();
    let counts = tally(alignment, |_, _| 1.0);
    let shares = weight_shares(&counts);
    let weighted = tally(alignment, |row, spans| {
        let columns = spans.iter().cloned().flatten();
        let sum: f64 = columns.map(|column| shares[column][usize::from(row[column])]).sum();
        sum / spans.iter().map(Range::len).sum::<usize>() as f64
    });
    let independent = independent_sequences(&counts);
    Profile::from_fn(query, |column| {
        let rows: f64 = counts[column].iter().sum();
        if rows <= 1.0 {
            return blosum62::scores(query[column]);
        }
        let total: f64 = weighted[column].iter().sum();
        let shares = array::from_fn(|a| weighted[column][a] / total);
        let observations = independent.min(rows) - 1.0;
        let observations = observations / (1.0 + observations / SATURATION);
        ColumnFrequencies { shares, observations }.scores()
    })
}

/// Sums the rows' weights by column and symbol, over the spans that each row is aligned in.
/// Copies of the query add nothing.
fn tally(alignment: &Alignment, weight_of: impl Fn(&[u8], &[Range<usize>]) -> f64) -> Vec<Tally> {
    let mut columns = vec![[0.0; Alignment::SYMBOLS]; alignment.query().len()];
    let query = alignment.rows().next();
    let mut spans = Vec::new();
    for (index, row) in alignment.rows().enumerate() {
        find_aligned_spans(row, &mut spans);
        if !spans.is_empty() && (index == 0 || Some(row) != query) {
            let weight = weight_of(row, &spans);
            for span in &spans {
                for (column, &cell) in zip(&mut columns[span.clone()], &row[span.clone()]) {
                    column[usize::from(cell)] += weight;
                }
            }
        }
    }
    columns
}

/// Short gaps between residues are deletions. Long ones, and those at the ends, say only that the
/// row was not aligned there.
fn find_aligned_spans(row: &[u8], spans: &mut Vec<Range<usize>>) {
    spans.clear();
    let mut start = 0;
    for residues in row.split(|&cell| cell == Alignment::GAP) {
        let end = start + residues.len();
        match spans.last_mut() {
            _ if residues.is_empty() => {}
            Some(last) if start - last.end < LONG_GAP => last.end = end,
            _ => spans.push(start..end),
        }
        start = end + 1;
    }
}

/// A column gives each of its symbols an equal share, which the rows that have the symbol divide.
/// The shares average 1 in every column, so that a fragment gains nothing by lying where rows are
/// few.
fn weight_shares(counts: &[Tally]) -> Vec<Tally> {
    let shares = |column: &Tally| {
        let per_symbol = column.iter().sum::<f64>() / distinct(column) as f64;
        column.map(|count| per_symbol / count.max(1.0))
    };
    counts.iter().map(shares).collect()
}

fn distinct(counts: &[f64]) -> usize {
    counts.iter().filter(|&&count| count > 0.0).count()
}

/// How many random sequences would show as many different amino acids as the more varied half of
/// the columns does.
fn independent_sequences(counts: &[Tally]) -> f64 {
    let mut variety: Vec<usize> = counts.iter().map(|c| distinct(&c[..AminoAcid::COUNT])).collect();
    variety.sort_unstable();
    let varied = &variety[variety.len() / 2..];
    let seen = varied.iter().sum::<usize>() as f64 / varied.len() as f64;
    let expected = |n| blosum62::BACKGROUND.iter().map(|p| 1.0 - (1.0 - p).powi(n)).sum::<f64>();
    match (2..MAX_OBSERVATIONS).find(|&n| expected(n) > seen) {
        Some(n) => (f64::from(n) - (expected(n) - seen) / (expected(n) - expected(n - 1))).max(1.0),
        None => f64::from(MAX_OBSERVATIONS),
    }
}
