//! A dense layer in 8-bit integers, written once for every instruction that sums small products.

use std::array;

use bytemuck::{Pod, Zeroable};
use contactrules_io::{Pages, Result};

use super::Linear;
use super::rounding::round;

/// The tokens that share each load of the weights.
const TILE_TOKENS: usize = 6;
/// The instructions take their inputs without sign, so this is added, and taken off the sums.
const INPUT_OFFSET: i32 = 128;

/// Multiplies the numbers packed in 32-bit words and sums each word's products. A value of such a
/// type proves that the CPU can, and that it has AVX2.
pub trait Dot: Copy + Send + Sync + 'static {
    /// A register of words.
    type Vector: Pod;
    /// As many registers as leave room for a tile's sums: a word for each of several outputs.
    type Panel: Pod + AsRef<[Self::Vector]> + AsMut<[Self::Vector]>;
    /// One of the numbers in a word.
    type Number: Pod;

    /// The low bits.
    fn number(value: i32) -> Self::Number;
    fn splat(self, word: i32) -> Self::Vector;
    fn add_products(
        self,
        sums: Self::Vector,
        inputs: Self::Vector,
        weights: Self::Vector,
    ) -> Self::Vector;
    /// Calls [`Layer::multiply`], compiled for these instructions.
    fn multiply(self, layer: &Layer<Self>, input: &[f32], output: &mut [f32]);
}

pub struct Layer<D> {
    dot: D,
    inputs: usize,
    /// By panel, then word of the inputs, then output.
    weights: Pages<i32>,
    /// For each output, what a step of its weights is worth.
    scales: Vec<f32>,
    /// For each output, what [`INPUT_OFFSET`] adds to its sum.
    excesses: Vec<i32>,
    bias: Vec<f32>,
}

impl<D: Dot> Layer<D> {
    const PANEL_OUTPUTS: usize = size_of::<D::Panel>() / 4;
    const NUMBERS_IN_WORD: usize = 4 / size_of::<D::Number>();

    /// The numbers of inputs and outputs are multiples of 64.
    pub fn new(
        dot: D,
        inputs: usize,
        bias: Vec<f32>,
        read: &mut dyn FnMut(&mut [f32]) -> Result<()>,
    ) -> Result<Self> {
        let words = inputs / Self::NUMBERS_IN_WORD;
        let mut weights = Pages::zeros(words * bias.len());
        let (mut scales, mut excesses) = (Vec::new(), Vec::new());
        let mut rows = vec![0.0; Self::PANEL_OUTPUTS * inputs];
        let mut packed = vec![0; Self::PANEL_OUTPUTS * words];
        let mut packer = Packer::new(inputs);
        for panel in weights.chunks_exact_mut(packed.len()) {
            read(&mut rows)?;
            for (row, packed) in rows.chunks_exact(inputs).zip(packed.chunks_exact_mut(words)) {
                scales.push(packer.pack(dot, row, 0, packed));
                let sum: i32 = packer.integers.iter().copied().map(i32::from).sum();
                excesses.push(INPUT_OFFSET * sum);
            }
            #[expect(clippy::chunks_exact_to_as_chunks, reason = "the size depends on `D`")]
            for (word, outputs) in panel.chunks_exact_mut(Self::PANEL_OUTPUTS).enumerate() {
                for (output, row) in outputs.iter_mut().zip(packed.chunks_exact(words)) {
                    *output = row[word];
                }
            }
        }
        Ok(Self { dot, inputs, weights, scales, excesses, bias })
    }

    #[inline(always)]
    pub fn multiply(&self, input: &[f32], output: &mut [f32]) {
        let (words, outputs) = (self.inputs / Self::NUMBERS_IN_WORD, self.bias.len());
        let mut packed = vec![0; (input.len() / self.inputs).next_multiple_of(TILE_TOKENS) * words];
        let (mut packer, mut steps) = (Packer::new(self.inputs), Vec::new());
        for (row, packed) in input.chunks_exact(self.inputs).zip(packed.chunks_exact_mut(words)) {
            steps.push(packer.pack(self.dot, row, INPUT_OFFSET, packed));
        }

        let panels: &[D::Panel] = bytemuck::cast_slice(&self.weights);
        let tiles = steps.len().div_ceil(TILE_TOKENS);
        for (number, panel) in panels.chunks_exact(words).enumerate() {
            let own = number * Self::PANEL_OUTPUTS..(number + 1) * Self::PANEL_OUTPUTS;
            let (scales, bias) = (&self.scales[own.clone()], &self.bias[own.clone()]);
            let excesses = &self.excesses[own.clone()];
            for (tile, tokens) in packed.chunks_exact(TILE_TOKENS * words).enumerate() {
                // Each tile fetches its share of the next panel.
                let share = size_of_val(panel) / tiles;
                let ahead = panel.as_ptr_range().end.cast::<i8>().wrapping_add(tile * share);
                let sums = self.sum_tile(panel, tokens, ahead, share.div_ceil(words));
                let rows = output[tile * TILE_TOKENS * outputs..].chunks_exact_mut(outputs);
                for ((row, sums), step) in rows.zip(&sums).zip(&steps[tile * TILE_TOKENS..]) {
                    let sums: &[i32] = bytemuck::cast_slice(sums.as_ref());
                    let row = &mut row[own.clone()];
                    for at in 0..Self::PANEL_OUTPUTS {
                        row[at] = (sums[at] - excesses[at]) as f32 * step * scales[at] + bias[at];
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn sum_tile(
        &self,
        panel: &[D::Panel],
        tokens: &[i32],
        mut ahead: *const i8,
        pace: usize,
    ) -> [D::Panel; TILE_TOKENS] {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        let tokens: [&[i32]; TILE_TOKENS] =
            array::from_fn(|token| &tokens[token * panel.len()..][..panel.len()]);
        let mut sums = [D::Panel::zeroed(); TILE_TOKENS];
        for (word, weights) in panel.iter().enumerate() {
            // SAFETY: every x86-64 has SSE, and a prefetch of any address is harmless.
            unsafe { _mm_prefetch::<_MM_HINT_T1>(ahead) };
            ahead = ahead.wrapping_add(pace);
            for token in 0..TILE_TOKENS {
                let inputs = self.dot.splat(tokens[token][word]);
                for (sum, &weights) in sums[token].as_mut().iter_mut().zip(weights.as_ref()) {
                    *sum = self.dot.add_products(*sum, inputs, weights);
                }
            }
        }
        sums
    }
}

impl<D: Dot> Linear for Layer<D> {
    fn apply(&self, input: &[f32], output: &mut [f32]) {
        self.dot.multiply(self, input, output);
    }
}

/// Room to round one row in.
struct Packer {
    turned: Vec<f32>,
    integers: Vec<i8>,
}

impl Packer {
    fn new(length: usize) -> Self {
        Self { turned: vec![0.0; length], integers: vec![0; length] }
    }

    /// Returns what one step is worth.
    #[inline(always)]
    fn pack<D: Dot>(&mut self, _: D, row: &[f32], offset: i32, words: &mut [i32]) -> f32 {
        // SAFETY: every `Dot` proves that the CPU has AVX2.
        let step = unsafe { round(row, &mut self.turned, &mut self.integers) };
        let numbers: &mut [D::Number] = bytemuck::cast_slice_mut(words);
        for (number, &integer) in numbers.iter_mut().zip(&self.integers) {
            *number = D::number(i32::from(integer) + offset);
        }
        step
    }
}
