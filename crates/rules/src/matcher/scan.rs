//! Applies rules to any number of examples by encoding a chunk at a time.

use rayon::prelude::*;

use super::{BLOCK_BITS, BitRows, Block, Encode, Kernel, Mask};
use crate::{CutPoints, Examples};

/// Few enough examples that the rows that most rules test stay in cache.
const CHUNK: usize = 8 * BLOCK_BITS;

/// Calls `work`, in parallel, with each chunk's rows, its examples and their part of `results`,
/// which has equally many items for every example.
pub fn scan<T: Send>(
    kernel: Kernel,
    cut_points: &CutPoints,
    examples: &dyn Examples,
    results: &mut [T],
    work: impl Fn(&BitRows, &[Block], &mut [T]) + Sync,
) {
    let Some(width) = results.len().checked_div(examples.count()) else { return };
    // One run of chunks for each thread, since fresh rows cost more than a chunk's matching.
    let run_length =
        examples.count().div_ceil(CHUNK).div_ceil(rayon::current_num_threads()) * CHUNK;
    results.par_chunks_mut(run_length * width).enumerate().for_each(|(run, results)| {
        let mut rows = BitRows::new(cut_points.row_count(), CHUNK.min(examples.count()));
        for (chunk, results) in results.chunks_mut(CHUNK * width).enumerate() {
            let first = (run * run_length + chunk * CHUNK) as u32;
            let chosen: Vec<u32> = (first..).take(results.len() / width).collect();
            encode(kernel, cut_points, examples, &chosen, &mut rows);
            work(&rows, &Mask::full(chosen.len()).0, results);
        }
    });
}

fn encode(
    kernel: Kernel,
    cut_points: &CutPoints,
    examples: &dyn Examples,
    chosen: &[u32],
    rows: &mut BitRows,
) {
    let values = &mut vec![0.0; chosen.len().next_multiple_of(BLOCK_BITS)];
    let stride = rows.stride();
    for (attribute, scale) in cut_points.scales().iter().enumerate() {
        examples.gather(attribute, chosen, &mut values[..chosen.len()]);
        let rows = &mut rows.blocks_mut()[cut_points.rows_of(attribute).start * stride..];
        kernel.run(Encode { scale, values, rows, stride });
    }
}
