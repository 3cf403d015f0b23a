//! The effective number of sequences, as coevolution methods define it (Morcos et al. 2011).

use std::fmt::{self, Display};

use contactrules_protein::Alignment;

/// How many cells may be compared before the sum is estimated instead.
const BUDGET: usize = 1 << 29;
const MIN_PROBES: usize = 100;
/// Few enough for a byte to count the mismatches, which lets the compiler vectorise the count.
const CHUNK: usize = 64;

/// The sum, over the rows, of one over the number of rows that are at least 80% identical to it,
/// itself included. Identity is over all columns, and a gap is a symbol like any other.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neff {
    /// From 1 to the number of rows.
    pub value: f64,
    /// False if the sum was scaled up from evenly spaced rows, each compared with all the others.
    pub is_exact: bool,
}

impl Neff {
    /// Takes time linear in the rows, once they are many.
    pub fn of(alignment: &Alignment) -> Self {
        let cells = alignment.depth() * alignment.query().len();
        Self::from_probes(alignment, (BUDGET / cells).max(MIN_PROBES))
    }

    fn from_probes(alignment: &Alignment, probes: usize) -> Self {
        let rows: Vec<&[u8]> = alignment.rows().collect();
        let probes = probes.min(rows.len());
        let allowed = alignment.query().len() / 5;
        let weights = (0..probes).map(|probe| {
            let row = rows[(2 * probe + 1) * rows.len() / (2 * probes)];
            1.0 / rows.iter().filter(|other| differ_at_most(row, other, allowed)).count() as f64
        });
        let value = weights.sum::<f64>() * rows.len() as f64 / probes as f64;
        Self { value, is_exact: probes == rows.len() }
    }
}

fn differ_at_most(row: &[u8], other: &[u8], allowed: usize) -> bool {
    let mut mismatches = 0;
    row.chunks(CHUNK).zip(other.chunks(CHUNK)).all(|(ours, theirs)| {
        let count =
            ours.iter().zip(theirs).fold(0_u8, |n, (a, b)| n.wrapping_add(u8::from(a != b)));
        mismatches += usize::from(count);
        mismatches <= allowed
    })
}

impl Display for Neff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let about = if self.is_exact { "" } else { "about " };
        write!(f, "{about}{:.*}", usize::from(self.value < 10.0), self.value)
    }
}
