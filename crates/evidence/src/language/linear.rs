//! The encoder's dense layers, which are nearly all of its work.

#[cfg(target_arch = "x86_64")]
mod integer;
#[cfg(target_arch = "x86_64")]
mod rounding;
#[cfg(target_arch = "x86_64")]
mod x86;

use contactrules_io::Result;
use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};

/// How dense layers are multiplied out: a way that this CPU has.
#[derive(Debug, Clone, Copy)]
pub struct Arithmetic(Choice);

#[derive(Debug, Clone, Copy)]
enum Choice {
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni(x86::Avx512Vnni),
    #[cfg(target_arch = "x86_64")]
    AvxVnni(x86::AvxVnni),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    Float,
}

impl Arithmetic {
    /// Single precision, as the weights are published. Every CPU has it.
    pub const FLOAT: Self = Self(Choice::Float);

    /// Every way that runs here, fastest first. All but the last use 8-bit integers, and give the
    /// same results as each other.
    pub fn available() -> Vec<Self> {
        let choices = [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512Vnni::detect().map(Choice::Avx512Vnni),
            #[cfg(target_arch = "x86_64")]
            x86::AvxVnni::detect().map(Choice::AvxVnni),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Choice::Avx2),
            Some(Choice::Float),
        ];
        choices.into_iter().flatten().map(Self).collect()
    }

    /// The fastest way that runs here.
    pub fn fastest() -> Self {
        Self::available()[0]
    }

    /// The instructions' name.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512Vnni(_) => "AVX-512 VNNI",
            #[cfg(target_arch = "x86_64")]
            Choice::AvxVnni(_) => "AVX-VNNI",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "AVX2",
            Choice::Float => "float32",
        }
    }

    /// How many of `tokens` go through the layers together. More share each read of the weights.
    /// Integer sums are exact, so only they may be shared out by the number of threads.
    pub(super) fn block_size(self, tokens: usize) -> usize {
        if matches!(self.0, Choice::Float) {
            return tokens.div_ceil(tokens.div_ceil(96));
        }
        let blocks = tokens.div_ceil(160).next_multiple_of(rayon::current_num_threads());
        tokens.div_ceil(blocks).next_multiple_of(6)
    }

    /// A layer with an output for each bias. `read` gives the weights of the outputs in turn.
    pub(super) fn layer(
        self,
        inputs: usize,
        bias: Vec<f32>,
        mut read: impl FnMut(&mut [f32]) -> Result<()>,
    ) -> Result<Box<dyn Linear>> {
        Ok(match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512Vnni(dot) => Box::new(integer::Layer::new(dot, inputs, bias, &mut read)?),
            #[cfg(target_arch = "x86_64")]
            Choice::AvxVnni(dot) => Box::new(integer::Layer::new(dot, inputs, bias, &mut read)?),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(dot) => Box::new(integer::Layer::new(dot, inputs, bias, &mut read)?),
            Choice::Float => {
                let mut weights = vec![0.0; inputs * bias.len()];
                read(&mut weights)?;
                Box::new(FloatLayer { weights, bias })
            }
        })
    }
}

pub trait Linear: Send + Sync {
    /// Both hold a row for each token.
    fn apply(&self, input: &[f32], output: &mut [f32]);
}

struct FloatLayer {
    weights: Vec<f32>,
    bias: Vec<f32>,
}

impl Linear for FloatLayer {
    fn apply(&self, input: &[f32], output: &mut [f32]) {
        let outputs = self.bias.len();
        let (inputs, tokens) = (self.weights.len() / outputs, output.len() / outputs);
        output.chunks_exact_mut(outputs).for_each(|row| row.copy_from_slice(&self.bias));
        matmul(
            MatMut::from_column_major_slice_mut(output, outputs, tokens),
            Accum::Add,
            MatRef::from_row_major_slice(&self.weights, outputs, inputs),
            MatRef::from_column_major_slice(input, inputs, tokens),
            1.0,
            Par::Seq,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(count: usize, seed: u32) -> Vec<f32> {
        let next = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        let states = std::iter::successors(Some(seed), next).skip(1);
        states.take(count).map(|state| (state >> 8) as f32 / (1 << 23) as f32 - 1.0).collect()
    }

    #[test]
    fn integer_kernels_agree_with_each_other_and_come_close_to_floats_despite_an_outlier() {
        let (inputs, outputs, tokens) = (320, 128, 13);
        let mut input = noise(tokens * inputs, 1);
        input[5] = 30.0;
        input[inputs..2 * inputs].fill(0.0);
        let apply = |arithmetic: Arithmetic| {
            let mut weights = noise(inputs * outputs, 2).into_iter();
            let read = |rows: &mut [f32]| {
                rows.fill_with(|| weights.next().unwrap());
                Ok(())
            };
            let mut output = vec![f32::NAN; tokens * outputs];
            arithmetic.layer(inputs, noise(outputs, 3), read).unwrap().apply(&input, &mut output);
            output
        };
        let mut results: Vec<_> = Arithmetic::available().into_iter().map(apply).collect();
        let floats = results.pop().unwrap();
        let dot: f32 = noise(inputs, 2).iter().zip(&input).map(|(a, b)| a * b).sum();
        assert!((floats[0] - dot - noise(1, 3)[0]).abs() < 1e-4);
        for integers in &results {
            assert_eq!(integers, &results[0]);
            for (ours, exact) in integers.chunks(outputs).zip(floats.chunks(outputs)) {
                let error: f32 = ours.iter().zip(exact).map(|(a, b)| (a - b).powi(2)).sum();
                assert!(error < 0.015f32.powi(2) * exact.iter().map(|b| b * b).sum::<f32>());
            }
        }
    }
}
