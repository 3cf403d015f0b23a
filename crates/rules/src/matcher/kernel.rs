//! Picks the instruction set at run time. Each job is written once, over [`Simd`].

use std::sync::LazyLock;

use super::portable::Portable;
use super::{BLOCK_BITS, Block};
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};
use crate::rule::Test;

/// The operations on a block of bits. A value of such a type proves that the CPU has them.
pub trait Simd: Copy {
    /// A [`Block`] in registers.
    type Bits: bytemuck::Pod;
    /// How many blocks the registers hold at once, with a few to spare.
    const TILE_BLOCKS: usize;

    fn splat(self, word: u64) -> Self::Bits;
    /// `bits & (row ^ flip)`.
    fn and_xor(self, bits: Self::Bits, row: Self::Bits, flip: Self::Bits) -> Self::Bits;
    /// Adds the number of set bits to `sums`, spread over its words in any way.
    fn add_ones(self, sums: Self::Bits, bits: Self::Bits) -> Self::Bits;
    /// The sum of all words in each, which must be under 2^32.
    fn totals(self, first: Self::Bits, second: Self::Bits) -> (u32, u32);
    /// A bit for each word that is not zero.
    fn occupied_words(self, bits: Self::Bits) -> u8;
    /// A bit for each value that is at most `cut`; NaN is not.
    fn at_most(self, values: &[f32; BLOCK_BITS], cut: f32) -> Block;
    /// Adds `weight` to each sum whose bit is set.
    fn add_where(self, sums: &mut [f32; 64], bits: u64, weight: f32);

    /// Clears the examples of a tile that fail any of `tests`. `blocks` starts at the tile's
    /// place in row 0.
    #[inline(always)]
    fn apply<const N: usize>(
        self,
        tile: &mut [Self::Bits; N],
        tests: &[Test],
        blocks: &[Block],
        stride: usize,
    ) {
        for test in tests {
            let row = &blocks[test.row() * stride..][..N];
            let flip = self.splat(u64::from(test.wants_clear()).wrapping_neg());
            for at in 0..N {
                tile[at] = self.and_xor(tile[at], bytemuck::cast(row[at]), flip);
            }
        }
    }
}

/// Work that can be compiled for any instruction set. `run` must be `#[inline(always)]`, and must
/// not call `simd` from a closure, or it is compiled without that set.
pub trait Job {
    fn run<S: Simd>(self, simd: S);
}

/// An instruction set that this CPU has. All give the same results.
#[derive(Debug, Clone, Copy)]
pub struct Kernel(Choice);

#[derive(Debug, Clone, Copy)]
enum Choice {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    Portable,
}

impl Kernel {
    /// Every kernel that runs here, fastest first.
    pub fn available() -> Vec<Self> {
        let choices = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Choice::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Choice::Avx2),
            Some(Choice::Portable),
        ];
        choices.into_iter().flatten().map(Self).collect()
    }

    /// The fastest kernel that runs here.
    pub fn fastest() -> Self {
        static FASTEST: LazyLock<Kernel> = LazyLock::new(|| Kernel::available()[0]);
        *FASTEST
    }

    /// The instruction set's name.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "AVX-512",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "AVX2",
            Choice::Portable => "portable",
        }
    }

    pub(crate) fn run(self, job: impl Job) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(simd) => simd.run(job),
            Choice::Portable => job.run(Portable),
        }
    }
}
