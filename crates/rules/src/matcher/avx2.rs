//! The kernel for AVX2, which counts bits by looking up each half byte (Muła, Kurz and Lemire,
//! The Computer Journal 61:111, 2018).

#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "each only calls intrinsics that take no pointer, and an `Avx2` proves they exist"
)]

use std::arch::x86_64::*;

use super::kernel::{Job, Simd};
use super::{BLOCK_BITS, Block};

const ONES_IN_HALF_BYTE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

#[derive(Debug, Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")).then_some(Self(()))
    }

    pub fn run(self, job: impl Job) {
        #[target_feature(enable = "avx2,bmi1")]
        fn enabled(simd: Avx2, job: impl Job) {
            job.run(simd);
        }
        unsafe { enabled(self, job) }
    }

    #[inline(always)]
    fn ones_in_bytes(self, bits: __m256i) -> __m256i {
        unsafe {
            let (table, low) = (bytemuck::cast([ONES_IN_HALF_BYTE; 2]), _mm256_set1_epi8(0x0f));
            _mm256_add_epi8(
                _mm256_shuffle_epi8(table, _mm256_and_si256(bits, low)),
                _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16::<4>(bits), low)),
            )
        }
    }

    #[inline(always)]
    fn empty_words(self, bits: __m256i) -> u8 {
        unsafe {
            let empty = _mm256_cmpeq_epi64(bits, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(empty)) as u8
        }
    }
}

impl Simd for Avx2 {
    type Bits = [__m256i; 2];
    const TILE_BLOCKS: usize = 6;

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Bits {
        unsafe { [_mm256_set1_epi64x(word as i64); 2] }
    }

    #[inline(always)]
    fn and_xor(self, bits: Self::Bits, row: Self::Bits, flip: Self::Bits) -> Self::Bits {
        unsafe {
            [
                _mm256_and_si256(bits[0], _mm256_xor_si256(row[0], flip[0])),
                _mm256_and_si256(bits[1], _mm256_xor_si256(row[1], flip[1])),
            ]
        }
    }

    /// Only the first half of `sums` is used, which saves a register.
    #[inline(always)]
    fn add_ones(self, sums: Self::Bits, bits: Self::Bits) -> Self::Bits {
        unsafe {
            let bytes = _mm256_add_epi8(self.ones_in_bytes(bits[0]), self.ones_in_bytes(bits[1]));
            [_mm256_add_epi64(sums[0], _mm256_sad_epu8(bytes, _mm256_setzero_si256())), sums[1]]
        }
    }

    #[inline(always)]
    fn totals(self, first: Self::Bits, second: Self::Bits) -> (u32, u32) {
        let words = unsafe { _mm256_or_si256(first[0], _mm256_slli_epi64::<32>(second[0])) };
        let both: u64 = bytemuck::cast::<_, [u64; 4]>(words).iter().sum();
        (both as u32, (both >> 32) as u32)
    }

    #[inline(always)]
    fn occupied_words(self, bits: Self::Bits) -> u8 {
        !(self.empty_words(bits[0]) | self.empty_words(bits[1]) << 4)
    }

    #[inline(always)]
    fn at_most(self, values: &[f32; BLOCK_BITS], cut: f32) -> Block {
        let mut masks = [0u8; 64];
        for (mask, &lanes) in masks.iter_mut().zip(values.as_chunks::<8>().0) {
            *mask = unsafe {
                let held = _mm256_cmp_ps::<_CMP_LE_OQ>(bytemuck::cast(lanes), _mm256_set1_ps(cut));
                _mm256_movemask_ps(held) as u8
            };
        }
        bytemuck::cast(masks)
    }

    #[inline(always)]
    fn add_where(self, sums: &mut [f32; 64], bits: u64, weight: f32) {
        for (lanes, byte) in sums.as_chunks_mut::<8>().0.iter_mut().zip(bits.to_le_bytes()) {
            let old = bytemuck::cast(*lanes);
            *lanes = bytemuck::cast(unsafe {
                // Each lane's bit goes to its sign, which is what the blend reads.
                let shifts = _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
                let signs = _mm256_sllv_epi32(_mm256_set1_epi32(byte.into()), shifts);
                let new = _mm256_add_ps(old, _mm256_set1_ps(weight));
                _mm256_blendv_ps(old, new, _mm256_castsi256_ps(signs))
            });
        }
    }
}
