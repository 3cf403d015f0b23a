//! Finds the rules of a list that each example matches: the inner loop of prediction.

use super::kernel::{Job, Simd};
use super::{BLOCK_BITS, BitRows, Block};
use crate::rule::Conjunctions;

/// Eight blocks make 64 words, so one word can say which of them hold a match.
const TILE_BLOCKS: usize = 8;

/// What is done with matches.
pub trait Found {
    /// `bits` are the matches of `rule` among the 64 examples from `64 * word` on.
    fn take<S: Simd>(&mut self, simd: S, word: usize, bits: u64, rule: usize);
}

/// Is called with each example and rule.
impl<F: FnMut(usize, usize)> Found for F {
    #[inline(always)]
    fn take<S: Simd>(&mut self, _: S, word: usize, bits: u64, rule: usize) {
        for bit in set_bits(bits) {
            self(word * 64 + bit, rule);
        }
    }
}

/// Adds each rule's weight to the sums of its examples.
pub struct AddWeights<'a> {
    pub weights: &'a [f32],
    pub sums: &'a mut [[f32; 64]],
}

impl Found for AddWeights<'_> {
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, word: usize, bits: u64, rule: usize) {
        simd.add_where(&mut self.sums[word], bits, self.weights[rule]);
    }
}

/// Tells `found` of each example of `within` and each rule that it matches.
pub struct Matches<'a, F> {
    pub rows: &'a BitRows,
    pub within: &'a [Block],
    pub rules: &'a Conjunctions,
    /// Whether an example is passed over once a rule has matched it.
    pub first_only: bool,
    pub found: F,
}

impl<F: Found> Job for Matches<'_, F> {
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let mut done = 0;
        while done + TILE_BLOCKS <= self.within.len() {
            self.match_tile::<S, TILE_BLOCKS>(simd, done);
            done += TILE_BLOCKS;
        }
        while done + 2 <= self.within.len() {
            self.match_tile::<S, 2>(simd, done);
            done += 2;
        }
        if done < self.within.len() {
            self.match_tile::<S, 1>(simd, done);
        }
    }
}

impl<F: Found> Matches<'_, F> {
    #[inline(always)]
    fn match_tile<S: Simd, const N: usize>(&mut self, simd: S, first_block: usize) {
        let (blocks, stride) = (&self.rows.blocks()[first_block..], self.rows.stride());
        let within = &self.within[first_block..][..N];
        let mut undecided = std::array::from_fn::<S::Bits, N, _>(|at| bytemuck::cast(within[at]));
        let (ones, decides) =
            (simd.splat(u64::MAX), simd.splat(u64::from(self.first_only).wrapping_neg()));
        let mut matches = [Block::default(); N];
        for rule in 0..self.rules.len() {
            let mut tile = undecided;
            let tests = self.rules.get(rule);
            let (early, late) = tests.split_at(tests.len() * 5 / 8);
            simd.apply(&mut tile, early, blocks, stride);
            // Neighbouring examples are alike, so a tile is often empty before a rule's last tests.
            let mut all_clear = ones;
            for bits in tile {
                all_clear = simd.and_xor(all_clear, bits, ones);
            }
            if simd.occupied_words(simd.and_xor(ones, all_clear, ones)) == 0 {
                continue;
            }
            simd.apply(&mut tile, late, blocks, stride);
            let mut occupied = 0;
            for at in 0..N {
                let decided = simd.and_xor(tile[at], decides, simd.splat(0));
                undecided[at] = simd.and_xor(undecided[at], decided, ones);
                occupied |= u64::from(simd.occupied_words(tile[at])) << (8 * at);
                matches[at] = bytemuck::cast(tile[at]);
            }
            let words: &[u64] = bytemuck::cast_slice(&matches);
            for word in set_bits(occupied) {
                self.found.take(simd, first_block * BLOCK_BITS / 64 + word, words[word], rule);
            }
        }
    }
}

#[inline(always)]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
