//! Counts what each of many rules matches: the inner loop of learning.

use super::kernel::{Job, Simd};
use super::{Batch, BitRows, Block};

/// How many rows the fetching keeps ahead of the counting.
const LEAD_ROWS: usize = 8;

/// What one rule matches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Coverage {
    pub matched: u32,
    /// Those of the rule's own class.
    pub correct: u32,
}

impl Coverage {
    /// What is left without a part of it.
    pub fn less(self, part: Self) -> Self {
        Self { matched: self.matched - part.matched, correct: self.correct - part.correct }
    }
}

/// Adds to each rule's coverage the examples of `within` that it matches.
pub struct Count<'a> {
    pub rows: &'a BitRows,
    /// A row for each class.
    pub class_rows: &'a BitRows,
    /// The block of the rows at which `within` starts.
    pub first_block: usize,
    pub within: &'a [Block],
    pub batch: &'a Batch,
    pub coverages: &'a mut [Coverage],
}

impl Job for Count<'_> {
    /// All rules see one tile before any sees the next, so the rows that they share stay in cache.
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let mut done = 0;
        for tiles_left in (1..=self.within.len().div_ceil(S::TILE_BLOCKS)).rev() {
            let width = (self.within.len() - done).div_ceil(tiles_left);
            // A width known at compile time keeps the tile in registers.
            macro_rules! by_width {
                ($($n:literal)*) => {
                    match width {
                        $($n if $n <= S::TILE_BLOCKS => self.count_tile::<S, $n>(simd, done),)*
                        _ => unreachable!("no tile is wider than the registers"),
                    }
                };
            }
            by_width!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
            done += width;
        }
    }
}

impl Count<'_> {
    #[inline(always)]
    fn count_tile<S: Simd, const N: usize>(&mut self, simd: S, offset: usize) {
        let first_block = self.first_block + offset;
        let (rows, Batch { tests, rules, .. }, first_uses) =
            (self.rows, self.batch, self.batch.first_uses());
        let (blocks, stride) = (&rows.blocks()[first_block..], rows.stride());
        let class_blocks = &self.class_rows.blocks()[first_block..];
        let within = &self.within[offset..][..N];
        let zero = simd.splat(0);
        let is_last = offset + N == self.within.len();
        // Rows to fetch are numbered on into the next tile. The last tile fetched this one's first.
        let lead = LEAD_ROWS.min(first_uses.len());
        let last = first_uses.len() + if is_last { 0 } else { lead };
        let mut fetched = if offset == 0 { 0 } else { lead };
        for (coverage, (own_tests, class)) in self.coverages.iter_mut().zip(rules) {
            while fetched < last && first_uses[fetched.saturating_sub(lead)] < own_tests.end {
                let (place, start) = match first_uses.get(fetched) {
                    Some(&place) => (place, first_block),
                    None => (first_uses[fetched - first_uses.len()], first_block + N),
                };
                rows.prefetch(tests[place as usize].row(), start..start + N);
                fetched += 1;
            }
            let mut tile = std::array::from_fn::<S::Bits, N, _>(|at| bytemuck::cast(within[at]));
            simd.apply(
                &mut tile,
                &tests[own_tests.start as usize..own_tests.end as usize],
                blocks,
                stride,
            );
            let of_class = &class_blocks[*class as usize * stride..][..N];
            let (mut matched, mut correct) = (zero, zero);
            for at in 0..N {
                matched = simd.add_ones(matched, tile[at]);
                let right = simd.and_xor(tile[at], bytemuck::cast(of_class[at]), zero);
                correct = simd.add_ones(correct, right);
            }
            let (matched, correct) = simd.totals(matched, correct);
            coverage.matched += matched;
            coverage.correct += correct;
        }
    }
}
