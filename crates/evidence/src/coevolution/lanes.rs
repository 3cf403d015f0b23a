//! A number for each amino acid at each site of a tile: 80 floats, which fill whole vector
//! registers. Everything here is inlined, so that it takes on the caller's instruction set.

use std::ops::{Add, AddAssign, Mul, Sub};

use bytemuck::{Pod, Zeroable};
use contactrules_protein::AminoAcid;

use crate::float::larger;

/// The columns in a tile.
pub const SITES: usize = 4;
pub const WIDTH: usize = SITES * AminoAcid::COUNT;
/// The floats in the widest register.
const REGISTER: usize = 16;

/// A number for each site of a tile.
pub type PerSite = [f32; SITES];

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; WIDTH]);

#[inline(always)]
pub const fn lane(site: usize, amino_acid: usize) -> usize {
    amino_acid * SITES + site
}

impl Lanes {
    pub const ZERO: Self = Self([0.0; WIDTH]);

    /// Calls `value(site, amino_acid)`.
    pub fn from_fn(value: impl Fn(usize, usize) -> f32) -> Self {
        Self(std::array::from_fn(|lane| value(lane % SITES, lane / SITES)))
    }

    /// Gives each amino acid its site's value.
    #[inline(always)]
    pub fn spread(values: PerSite) -> Self {
        let mut lanes = Self::ZERO;
        lanes.0.as_chunks_mut().0.fill(values);
        lanes
    }

    #[inline(always)]
    pub fn map(mut self, convert: impl Fn(f32) -> f32) -> Self {
        for value in &mut self.0 {
            *value = convert(*value);
        }
        self
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..WIDTH {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    /// Each site's sum over the amino acids.
    #[inline(always)]
    pub fn sums(self) -> PerSite {
        self.reduce(|a, b| a + b)
    }

    /// Each site's largest value.
    #[inline(always)]
    pub fn maxima(self) -> PerSite {
        self.reduce(larger)
    }

    #[inline(always)]
    fn reduce(self, combine: impl Fn(f32, f32) -> f32) -> PerSite {
        #[repr(align(64))]
        struct Register([f32; REGISTER]);

        let [a, b, c, d, e] = self.0.as_chunks::<REGISTER>().0 else { unreachable!() };
        let mut partial = Register([0.0; REGISTER]);
        for lane in 0..REGISTER {
            partial.0[lane] =
                [b[lane], c[lane], d[lane], e[lane]].into_iter().fold(a[lane], &combine);
        }
        // Left to see both halves at once, the compiler splits the loop above into scalars.
        let groups = std::hint::black_box(&partial).0.as_chunks::<SITES>().0;
        let mut result = groups[0];
        for group in &groups[1..] {
            for site in 0..SITES {
                result[site] = combine(result[site], group[site]);
            }
        }
        result
    }
}

/// `x ln x`, and next to nothing for `x <= 0`. Unlike the standard library's, it vectorises.
#[inline(always)]
pub fn x_ln_x(x: f32) -> f32 {
    let x = larger(x, 1e-20);
    let exponent = (x.to_bits() as i32 - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa = f32::from_bits((x.to_bits() as i32 - (exponent << 23)) as u32);
    let t = (mantissa - 1.0) / (mantissa + 1.0);
    let square = t * t;
    let series = t * (2.0 + square * (2.0 / 3.0 + square * (2.0 / 5.0 + square * (2.0 / 7.0))));
    x * (series + exponent as f32 * std::f32::consts::LN_2)
}

impl Add for Lanes {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        // In place: by way of `+`, the compiler keeps a loop's running sum in memory, in pieces.
        for lane in 0..WIDTH {
            self.0[lane] += other.0[lane];
        }
    }
}

impl Sub for Lanes {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul for Lanes {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

impl Mul<f32> for Lanes {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}
