//! The kernel for AVX-512 with its population count.

#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "each only calls intrinsics that take no pointer, and an `Avx512` proves they exist"
)]

use std::arch::x86_64::*;

use super::kernel::{Job, Simd};
use super::{BLOCK_BITS, Block};

#[derive(Debug, Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("bmi1");
        present.then_some(Self(()))
    }

    pub fn run(self, job: impl Job) {
        #[target_feature(enable = "avx512f,avx512vpopcntdq,bmi1")]
        fn enabled(simd: Avx512, job: impl Job) {
            job.run(simd);
        }
        unsafe { enabled(self, job) }
    }
}

impl Simd for Avx512 {
    type Bits = __m512i;
    const TILE_BLOCKS: usize = 16;

    #[inline(always)]
    fn splat(self, word: u64) -> __m512i {
        unsafe { _mm512_set1_epi64(word as i64) }
    }

    #[inline(always)]
    fn and_xor(self, bits: __m512i, row: __m512i, flip: __m512i) -> __m512i {
        unsafe { _mm512_and_si512(bits, _mm512_xor_si512(row, flip)) }
    }

    #[inline(always)]
    fn add_ones(self, sums: __m512i, bits: __m512i) -> __m512i {
        unsafe { _mm512_add_epi64(sums, _mm512_popcnt_epi64(bits)) }
    }

    #[inline(always)]
    fn totals(self, first: __m512i, second: __m512i) -> (u32, u32) {
        let both = unsafe {
            _mm512_reduce_add_epi64(_mm512_or_si512(first, _mm512_slli_epi64::<32>(second)))
        };
        (both as u32, (both >> 32) as u32)
    }

    #[inline(always)]
    fn occupied_words(self, bits: __m512i) -> u8 {
        unsafe { _mm512_test_epi64_mask(bits, bits) }
    }

    #[inline(always)]
    fn at_most(self, values: &[f32; BLOCK_BITS], cut: f32) -> Block {
        let mut masks = [0u16; 32];
        for (mask, &lanes) in masks.iter_mut().zip(values.as_chunks::<16>().0) {
            *mask = unsafe {
                _mm512_cmp_ps_mask::<_CMP_LE_OQ>(bytemuck::cast(lanes), _mm512_set1_ps(cut))
            };
        }
        bytemuck::cast(masks)
    }

    #[inline(always)]
    fn add_where(self, sums: &mut [f32; 64], bits: u64, weight: f32) {
        for (at, lanes) in sums.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let (old, mask) = (bytemuck::cast(*lanes), (bits >> (16 * at)) as u16);
            *lanes = bytemuck::cast(unsafe {
                _mm512_mask_add_ps(old, mask, old, _mm512_set1_ps(weight))
            });
        }
    }
}
