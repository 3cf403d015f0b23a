//! The encoder's small steps, in plain Rust that the compiler vectorises for each CPU.

use std::array;

use multiversion::multiversion;

use crate::float::larger;

pub const LANES: usize = 16;

/// Several running results side by side let the loop be vectorised, in one order on every CPU.
#[inline(always)]
pub fn fold(
    values: &[f32],
    start: f32,
    term: impl Fn(f32) -> f32,
    join: impl Fn(f32, f32) -> f32,
) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut lanes = [start; LANES];
    for chunk in chunks {
        lanes = array::from_fn(|lane| join(lanes[lane], term(chunk[lane])));
    }
    for width in [8, 4, 2, 1] {
        for lane in 0..width {
            lanes[lane] = join(lanes[lane], lanes[lane + width]);
        }
    }
    rest.iter().fold(lanes[0], |result, &value| join(result, term(value)))
}

#[inline(always)]
pub fn sum(values: &[f32]) -> f32 {
    fold(values, 0.0, |value| value, |a, b| a + b)
}

#[inline(always)]
fn exp(x: f32) -> f32 {
    crate::float::exp::<6>(x, -60.0)
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub fn softmax(row: &mut [f32]) {
    let top = fold(row, f32::NEG_INFINITY, |value| value, larger);
    row.iter_mut().for_each(|value| *value = exp(*value - top));
    let scale = sum(row).recip();
    row.iter_mut().for_each(|value| *value *= scale);
}

/// x times the normal distribution function, by Abramowitz and Stegun's formula 26.2.17.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub fn gelu(values: &mut [f32]) {
    const DENSITY_AT_0: f32 = 0.398_942_3;
    for value in values {
        let size = value.abs();
        let t = (1.0 + 0.231_641_9 * size).recip();
        let terms = [-1.821_256, 1.781_477_9, -0.356_563_78, 0.319_381_53, 0.0];
        let series = terms.into_iter().fold(1.330_274_4, |sum, term| sum * t + term);
        *value = larger(*value, 0.0) - size * DENSITY_AT_0 * exp(-0.5 * size * size) * series;
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub fn normalise(input: &[f32], gain: &[f32], bias: &[f32], output: &mut [f32]) {
    const EPSILON: f32 = 1e-5;
    let count = input.len() as f32;
    let mean = sum(input) / count;
    let variance = fold(input, 0.0, |value| (value - mean) * (value - mean), |a, b| a + b) / count;
    let scale = (variance + EPSILON).sqrt().recip();
    for (output, ((input, gain), bias)) in output.iter_mut().zip(input.iter().zip(gain).zip(bias)) {
        *output = (input - mean) * scale * gain + bias;
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

/// Rotary positions: turns element k of each head's first half with element k of its second.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub fn turn(heads: &mut [f32], cosines: &[f32], sines: &[f32]) {
    for head in heads.chunks_exact_mut(2 * cosines.len()) {
        let (first, second) = head.split_at_mut(cosines.len());
        for ((x, y), (cos, sin)) in first.iter_mut().zip(second).zip(cosines.iter().zip(sines)) {
            (*x, *y) = (*x * cos - *y * sin, *y * cos + *x * sin);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gelu_agrees_with_a_table_of_the_normal_distribution() {
        let mut values = [-2.0, -0.5, 0.0, 1.0, 30.0];
        gelu(&mut values);
        let wanted = [-2.0 * 0.022_750_13, -0.5 * 0.308_537_54, 0.0, 0.841_344_7, 30.0];
        assert!(values.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-6), "{values:?}");
    }
}
