//! The effective number of sequences, as coevolution methods define it (Morcos et al. 2011).

use std::fmt::{self, Display};

use contactrules_protein::Alignment;
use multiversion::multiversion;
use rayon::prelude::*;

/// How many cells may be compared before the sum is estimated instead.
const BUDGET: usize = 1 << 29;
const MIN_PROBES: usize = 100;
/// Few enough for a byte to count the mismatches, which lets the compiler vectorise the count.
pub(crate) const CHUNK: usize = 64;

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
    /// To print beside the figure, since programs differ.
    pub const DEFINITION: &str = "Neff is the sum, over the rows, of one over the number of rows \
        that are at least 80% identical to that row, itself included. Identity is over all of the \
        query's columns, with a gap counted as a symbol.";

    /// Takes time linear in the rows, once they are many.
    pub fn of(alignment: &Alignment) -> Self {
        let cells = alignment.depth() * alignment.query().len();
        Self::from_probes(alignment, (BUDGET / cells).max(MIN_PROBES))
    }

    fn from_probes(alignment: &Alignment, probes: usize) -> Self {
        let rows: Vec<&[u8]> = alignment.rows().collect();
        let count = probes.min(rows.len());
        let probe = |number: usize| padded(rows[(2 * number + 1) * rows.len() / (2 * count)]);
        let probes: Vec<_> = (0..count).flat_map(probe).collect();
        let neighbours = count_neighbours(&probes, &rows, allowed_mismatches(alignment));
        let sum: f64 = neighbours.into_iter().map(|near| 1.0 / f64::from(near)).sum();
        Self { value: sum * rows.len() as f64 / count as f64, is_exact: count == rows.len() }
    }
}

/// For each of the padded `probes`, the rows that are near it. The probes stay in the cache while
/// the rows pass once.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512dq+avx512vl+popcnt",
    "x86_64+avx2+fma+popcnt"
))]
fn count_neighbours(probes: &[[u8; CHUNK]], rows: &[&[u8]], allowed: usize) -> Vec<u32> {
    let mut current = padded(rows[0]);
    let mut counts = vec![0; probes.len() / current.len()];
    for row in rows {
        current.as_flattened_mut()[..row.len()].copy_from_slice(row);
        for (count, probe) in counts.iter_mut().zip(probes.chunks_exact(current.len())) {
            *count += u32::from(mismatches(probe, &current, allowed) <= allowed);
        }
    }
    counts
}

/// What comparing each row with every other tells.
pub(crate) struct Kinship {
    /// Each row's term of the sum.
    pub weights: Vec<f32>,
    /// For each row, the most similar of those before it.
    pub nearest_earlier: Vec<Option<usize>>,
}

impl Kinship {
    /// Takes time quadratic in the rows, so the caller caps them.
    pub fn of(alignment: &Alignment) -> Self {
        let rows: Vec<_> = alignment.rows().flat_map(padded).collect();
        let (depth, allowed) = (alignment.depth(), allowed_mismatches(alignment));
        let width = rows.len() / depth;
        let mut nearest_earlier = vec![None; depth];
        let found = nearest_earlier.par_iter_mut().enumerate().fold(
            || vec![0; depth],
            |mut counts, (last, nearest)| {
                let (earlier, row) = rows[..(last + 1) * width].split_at(last * width);
                *nearest = compare_with_earlier(row, earlier, allowed, &mut counts[..=last]);
                counts
            },
        );
        let mut neighbours = vec![1; depth];
        for counts in found.collect::<Vec<_>>() {
            neighbours.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        }
        let weights = neighbours.into_iter().map(|count: u32| 1.0 / count as f32).collect();
        Self { weights, nearest_earlier }
    }
}

/// Adds each near pair to the `counts` of both its rows, and returns the nearest earlier row.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512dq+avx512vl+popcnt",
    "x86_64+avx2+fma+popcnt"
))]
fn compare_with_earlier(
    row: &[[u8; CHUNK]],
    earlier: &[[u8; CHUNK]],
    allowed: usize,
    counts: &mut [u32],
) -> Option<usize> {
    let (own, others) = counts.split_last_mut()?;
    let (mut nearest, mut least) = (None, usize::MAX);
    // Files keep similar rows close, so going backwards soon gives a bound that cuts counts short.
    for (index, (other, count)) in earlier.chunks_exact(row.len()).zip(others).enumerate().rev() {
        let distance = mismatches(row, other, allowed.max(least));
        if distance < least {
            (nearest, least) = (Some(index), distance);
        }
        let is_near = u32::from(distance <= allowed);
        *count += is_near;
        *own += is_near;
    }
    nearest
}

fn allowed_mismatches(alignment: &Alignment) -> usize {
    alignment.query().len() / 5
}

/// A row in whole chunks, which compare without a slow remainder.
pub(crate) fn padded(row: &[u8]) -> Vec<[u8; CHUNK]> {
    let pad = |cells: &[u8]| std::array::from_fn(|k| cells.get(k).copied().unwrap_or(0));
    row.chunks(CHUNK).map(pad).collect()
}

/// The number of cells that differ; counting stops once it is past `enough`.
#[inline(always)]
pub(crate) fn mismatches(row: &[[u8; CHUNK]], other: &[[u8; CHUNK]], enough: usize) -> usize {
    let mut count = 0;
    for (ours, theirs) in row.iter().zip(other) {
        count += chunk_mismatches(ours, theirs);
        if count > enough {
            break;
        }
    }
    count
}

#[inline(always)]
fn chunk_mismatches(ours: &[u8], theirs: &[u8]) -> usize {
    ours.iter().zip(theirs).fold(0_u8, |n, (a, b)| n.wrapping_add(u8::from(a != b))).into()
}

impl Display for Neff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let about = if self.is_exact { "" } else { "about " };
        write!(f, "{about}{:.*}", usize::from(self.value < 10.0), self.value)
    }
}
