use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use contactrules_io::Pages;

pub const BLOCK_BITS: usize = 512;

/// One cache line of bits, one for each of 512 examples.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [u64; 8]);

/// A set of examples.
#[derive(Debug, Clone, Default)]
pub struct Mask(pub Vec<Block>);

impl Mask {
    /// All of `count` examples.
    pub fn full(count: usize) -> Self {
        let mut mask = Self(vec![Block([u64::MAX; 8]); count.div_ceil(BLOCK_BITS)]);
        mask.keep_only(0..count);
        mask
    }

    pub fn contains(&self, example: usize) -> bool {
        bytemuck::cast_slice::<_, u64>(&self.0)[example / 64] >> (example % 64) & 1 == 1
    }

    pub fn remove(&mut self, example: usize) {
        self.words_mut()[example / 64] &= !(1 << (example % 64));
    }

    /// Becomes the part of `source` in `examples`, starting at the block that is returned.
    pub fn copy_range(&mut self, source: &Self, examples: Range<usize>) -> usize {
        let first_block = examples.start / BLOCK_BITS;
        self.0.clear();
        self.0.extend_from_slice(&source.0[first_block..examples.end.div_ceil(BLOCK_BITS)]);
        let origin = first_block * BLOCK_BITS;
        self.keep_only(examples.start - origin..examples.end - origin);
        first_block
    }

    /// How many examples are also in `other`.
    pub fn count_shared(&self, other: &[Block]) -> u32 {
        let words = bytemuck::cast_slice::<_, u64>;
        words(&self.0).iter().zip(words(other)).map(|(a, b)| (a & b).count_ones()).sum()
    }

    /// Keeps the examples whose bit in `row` is `bit`.
    pub fn keep_where(&mut self, row: &[Block], bit: bool) {
        let (row, flip) = (bytemuck::cast_slice::<_, u64>(row), if bit { 0 } else { u64::MAX });
        self.words_mut().iter_mut().zip(row).for_each(|(word, own)| *word &= own ^ flip);
    }

    fn keep_only(&mut self, examples: Range<usize>) {
        let words = self.words_mut();
        words[..examples.start / 64].fill(0);
        words[examples.end.div_ceil(64)..].fill(0);
        if let Some(first) = words.get_mut(examples.start / 64) {
            *first &= u64::MAX << (examples.start % 64);
        }
        if let Some(last) = words.get_mut(examples.end / 64) {
            *last &= !(u64::MAX << (examples.end % 64));
        }
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// Rows of bits, all over the same examples.
pub struct BitRows {
    blocks: Pages<Block>,
    stride: usize,
}

impl BitRows {
    /// All clear.
    pub fn new(rows: usize, examples: usize) -> Self {
        // An odd stride spreads the same block of different rows over all the cache's sets.
        let stride = examples.div_ceil(BLOCK_BITS) | 1;
        Self { blocks: Pages::zeros(rows.max(1) * stride), stride }
    }

    /// Blocks from the start of one row to the start of the next.
    pub fn stride(&self) -> usize {
        self.stride
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn blocks_mut(&mut self) -> &mut [Block] {
        &mut self.blocks
    }

    pub fn row(&self, row: usize) -> &[Block] {
        &self.blocks()[row * self.stride..][..self.stride]
    }

    /// Asks the CPU to start fetching some blocks of a row.
    #[inline(always)]
    pub fn prefetch(&self, row: usize, blocks: Range<usize>) {
        let (start, end) = (row * self.stride + blocks.start, row * self.stride + blocks.end);
        for _block in self.blocks().get(start..end).unwrap_or_default() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: every x86-64 has SSE, and a prefetch changes nothing that a program can see.
            unsafe {
                use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(_block).cast());
            }
        }
    }

    pub fn insert(&mut self, row: usize, example: usize) {
        let block = row * self.stride + example / BLOCK_BITS;
        self.blocks_mut()[block].0[example % BLOCK_BITS / 64] |= 1 << (example % 64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copied_range_holds_exactly_its_examples() {
        let all = Mask::full(1500);
        let mut part = Mask::default();
        for range in [0..0, 0..1500, 3..5, 64..128, 511..513, 512..1024, 700..700, 1499..1500] {
            let origin = part.copy_range(&all, range.clone()) * BLOCK_BITS;
            let held = (0..part.0.len() * BLOCK_BITS).filter(|&bit| part.contains(bit));
            assert!(held.map(|bit| origin + bit).eq(range.clone()), "{range:?}");
        }
    }
}
