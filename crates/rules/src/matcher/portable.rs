//! The kernel in plain Rust, for any CPU.

use std::array;

use super::kernel::Simd;
use super::matches::set_bits;
use super::{BLOCK_BITS, Block};

#[derive(Debug, Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    type Bits = [u64; 8];
    const TILE_BLOCKS: usize = 3;

    #[inline(always)]
    fn splat(self, word: u64) -> [u64; 8] {
        [word; 8]
    }

    #[inline(always)]
    fn and_xor(self, bits: [u64; 8], row: [u64; 8], flip: [u64; 8]) -> [u64; 8] {
        array::from_fn(|word| bits[word] & (row[word] ^ flip[word]))
    }

    #[inline(always)]
    fn add_ones(self, sums: [u64; 8], bits: [u64; 8]) -> [u64; 8] {
        array::from_fn(|word| sums[word] + u64::from(bits[word].count_ones()))
    }

    #[inline(always)]
    fn totals(self, first: [u64; 8], second: [u64; 8]) -> (u32, u32) {
        (first.iter().sum::<u64>() as u32, second.iter().sum::<u64>() as u32)
    }

    #[inline(always)]
    fn occupied_words(self, bits: [u64; 8]) -> u8 {
        bits.iter().rev().fold(0, |occupied, &word| occupied << 1 | u8::from(word != 0))
    }

    #[inline(always)]
    fn at_most(self, values: &[f32; BLOCK_BITS], cut: f32) -> Block {
        let flags: [[u8; 8]; 64] = bytemuck::cast(values.map(|value| u8::from(value <= cut)));
        // The product moves the low bit of each of eight bytes into the top byte.
        let bytes = flags.map(|flags| {
            (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        });
        Block(bytemuck::cast::<_, [[u8; 8]; 8]>(bytes).map(u64::from_le_bytes))
    }

    #[inline(always)]
    fn add_where(self, sums: &mut [f32; 64], bits: u64, weight: f32) {
        set_bits(bits).for_each(|bit| sums[bit] += weight);
    }
}
