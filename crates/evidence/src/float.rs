//! Small functions of floats. `larger` and `exp` vectorise, unlike the standard library's.

/// Adding this leaves the nearest integer in a float's low bits.
pub const ROUNDER: f32 = (3 << 22) as f32;

/// `f32::max` without its care for NaN, which costs extra instructions.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `e^x` for `x <= 0`, by a series of degree 5 (five digits) or 6 (six). It stops at `floor`, to keep
/// later products clear of subnormal numbers, which are slow.
#[inline(always)]
pub fn exp<const DEGREE: usize>(x: f32, floor: f32) -> f32 {
    const TERMS: [f32; 7] = [1.0, 1.0, 0.5, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0];
    let x = larger(x, floor);
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let series = TERMS[..DEGREE].iter().rfold(TERMS[DEGREE], |sum, term| sum * rest + term);
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// The probability that has these log-odds.
#[inline]
pub fn sigmoid(log_odds: f32) -> f32 {
    (1.0 + (-log_odds).exp()).recip()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exponential_agrees_with_the_standard_library() {
        for x in (0..3000).map(|step| step as f32 / -100.0) {
            assert!((exp::<6>(x, -60.0) / x.exp() - 1.0).abs() < 3e-6, "{x}");
            assert!((exp::<5>(x, -30.0) / x.exp() - 1.0).abs() < 1e-5, "{x}");
        }
    }
}
