//! The x86 instructions that sum small products.

#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "each only calls intrinsics that take no pointer, and `self` proves that they exist"
)]

use std::arch::x86_64::*;

use super::integer::{Dot, Layer};

macro_rules! dot {
    ($name:ident, [$($feature:tt),*], [$vector:ty; $count:literal], $number:ty, $splat:ident, $add_products:expr) => {
        #[derive(Debug, Clone, Copy)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }
        }

        impl Dot for $name {
            type Vector = $vector;
            type Panel = [$vector; $count];
            type Number = $number;

            #[inline(always)]
            fn number(value: i32) -> $number {
                value as $number
            }

            #[inline(always)]
            fn splat(self, word: i32) -> $vector {
                unsafe { $splat(word) }
            }

            #[inline(always)]
            fn add_products(self, sums: $vector, inputs: $vector, weights: $vector) -> $vector {
                unsafe { $add_products(sums, inputs, weights) }
            }

            fn multiply(self, layer: &Layer<Self>, input: &[f32], output: &mut [f32]) {
                $(#[target_feature(enable = $feature)])*
                fn enabled(layer: &Layer<$name>, input: &[f32], output: &mut [f32]) {
                    layer.multiply(input, output);
                }
                unsafe { enabled(layer, input, output) }
            }
        }
    };
}

dot!(
    Avx512Vnni,
    ["avx512bw", "avx512vnni"],
    [__m512i; 4],
    i8,
    _mm512_set1_epi32,
    _mm512_dpbusd_epi32
);
dot!(AvxVnni, ["avx2", "avxvnni"], [__m256i; 2], i8, _mm256_set1_epi32, _mm256_dpbusd_avx_epi32);
// AVX2's product of bytes saturates, so it holds the same integers in 16 bits.
dot!(Avx2, ["avx2"], [__m256i; 2], i16, _mm256_set1_epi32, add_wide_products);

#[inline]
#[target_feature(enable = "avx2")]
fn add_wide_products(sums: __m256i, inputs: __m256i, weights: __m256i) -> __m256i {
    _mm256_add_epi32(sums, _mm256_madd_epi16(inputs, weights))
}
