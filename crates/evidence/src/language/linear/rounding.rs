//! From floats to 8-bit integers with one scale for a whole row.
//!
//! A few very large inputs would leave the others no precision. So weights and inputs alike are
//! first turned by a Hadamard matrix with random signs, which keeps their products and spreads each
//! value over many (Ashkboos et al., QuaRot, NeurIPS 2024).

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::float::{ROUNDER, larger};
use crate::language::elementwise::fold;

/// The most values that are mixed with each other.
const MAX_BLOCK: usize = 256;

const SIGNS: [f32; MAX_BLOCK] = {
    let (mut signs, mut state, mut at) = ([1.0; MAX_BLOCK], 1u32, 0);
    while at < MAX_BLOCK {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        signs[at] = if state >> 31 == 0 { 1.0 } else { -1.0 };
        at += 1;
    }
    signs
};

/// Writes `row`, turned, as integers from -127 to 127, and returns what one step is worth. `turned`
/// is as long, and only lends its room.
#[target_feature(enable = "avx2")]
pub fn round(row: &[f32], turned: &mut [f32], integers: &mut [i8]) -> f32 {
    let size = MAX_BLOCK.min(1 << row.len().trailing_zeros());
    for (block, turned) in row.chunks_exact(size).zip(turned.chunks_exact_mut(size)) {
        let turned = turned.as_chunks_mut::<8>().0;
        let signed = block.as_chunks::<8>().0.iter().zip(SIGNS.as_chunks::<8>().0);
        for (turned, (&values, &signs)) in turned.iter_mut().zip(signed) {
            *turned = cast(mix_lanes(_mm256_mul_ps(cast(values), cast(signs))));
        }
        mix_vectors(turned);
    }
    let step = larger(fold(turned, 0.0, f32::abs, larger), f32::MIN_POSITIVE * 128.0) / 127.0;
    let steps_in_1 = step.recip();
    for (integer, value) in integers.iter_mut().zip(&*turned) {
        *integer = (value * steps_in_1 + ROUNDER).to_bits() as i8;
    }
    step / (size as f32).sqrt()
}

/// The first three steps of the Walsh-Hadamard transform. The compiler does not vectorise these.
#[inline]
#[target_feature(enable = "avx2")]
fn mix_lanes(v: __m256) -> __m256 {
    let v = _mm256_addsub_ps(_mm256_permute_ps::<0b1011_0001>(v), v);
    let other = _mm256_permute_ps::<0b0100_1110>(v);
    let v = _mm256_blend_ps::<0b1100_1100>(_mm256_add_ps(other, v), _mm256_sub_ps(other, v));
    let other = _mm256_permute2f128_ps::<1>(v, v);
    _mm256_blend_ps::<0b1111_0000>(_mm256_add_ps(other, v), _mm256_sub_ps(other, v))
}

/// Its other steps.
#[inline]
#[target_feature(enable = "avx2")]
fn mix_vectors(vectors: &mut [[f32; 8]]) {
    for half in (0..vectors.len().ilog2()).map(|step| 1 << step) {
        for pair in 0..vectors.len() / 2 {
            let first = pair + (pair & !(half - 1));
            let (a, b) = (cast(vectors[first]), cast(vectors[first + half]));
            vectors[first] = cast(_mm256_add_ps(a, b));
            vectors[first + half] = cast(_mm256_sub_ps(a, b));
        }
    }
}
