//! Turns one attribute's values into its rows of bits.

use std::array;

use super::kernel::{Job, Simd};
use super::{BLOCK_BITS, Block};
use crate::Kind;
use crate::cut_points::Scale;

pub struct Encode<'a> {
    pub scale: &'a Scale,
    /// Padded to whole blocks.
    pub values: &'a [f32],
    /// The attribute's own rows.
    pub rows: &'a mut [Block],
    pub stride: usize,
}

impl Job for Encode<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { scale, values, rows, stride } = self;
        for (block, values) in values.as_chunks::<BLOCK_BITS>().0.iter().enumerate() {
            match &scale.attribute.kind {
                Kind::Numeric => {
                    for (row, &cut) in scale.cuts.iter().enumerate() {
                        rows[row * stride + block] = simd.at_most(values, cut);
                    }
                }
                Kind::Nominal(names) => {
                    let mut earlier = Block::default();
                    for row in 0..names.len() {
                        let up_to = simd.at_most(values, row as f32);
                        rows[row * stride + block] =
                            Block(array::from_fn(|word| up_to.0[word] ^ earlier.0[word]));
                        earlier = up_to;
                    }
                }
            }
            if scale.has_unknown {
                let known = simd.at_most(values, f32::INFINITY);
                rows[scale.value_rows() * stride + block] = Block(known.0.map(|word| !word));
            }
        }
    }
}
