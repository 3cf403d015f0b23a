//! The product of a sparse matrix of 1 and -1 and a tall dense one, where most of the time goes.

use multiversion::multiversion;

use super::lanes::Lanes;

/// The inputs that are read together: few enough to stay in the second-level cache.
const BAND: usize = 1024;

/// A cell of the matrix that is not zero.
#[derive(Clone, Copy)]
pub struct Entry {
    pub output: usize,
    pub input: usize,
    pub is_negative: bool,
}

impl Entry {
    pub fn transposed(self) -> Self {
        Self { output: self.input, input: self.output, ..self }
    }
}

/// For each output, the inputs that add up to it.
pub struct Sparse {
    bands: Vec<Band>,
}

struct Band {
    /// Where each output's inputs begin, and where the last one's end.
    starts: Vec<usize>,
    /// Each is a place in the band, and in the lowest bit a minus sign.
    inputs: Vec<u16>,
}

impl Sparse {
    pub fn new(
        outputs: usize,
        inputs: usize,
        entries: impl Iterator<Item = Entry> + Clone,
    ) -> Self {
        let mut starts = vec![vec![0; outputs + 1]; inputs.div_ceil(BAND)];
        entries.clone().for_each(|Entry { output, input, .. }| starts[input / BAND][output] += 1);
        let mut bands: Vec<Band> = (starts.into_iter())
            .map(|mut starts| {
                (0..outputs).for_each(|output| starts[output + 1] += starts[output]);
                Band { inputs: vec![0; starts[outputs]], starts }
            })
            .collect();
        // Each list fills from its end, which leaves `starts` at its beginning.
        entries.for_each(|Entry { output, input, is_negative }| {
            let band = &mut bands[input / BAND];
            band.starts[output] -= 1;
            band.inputs[band.starts[output]] =
                ((input % BAND) as u16) << 1 | u16::from(is_negative);
        });
        Self { bands }
    }

    /// Adds its inputs to each output.
    pub fn add_product(&self, inputs: &[Lanes], outputs: &mut [Lanes]) {
        for (band, inputs) in self.bands.iter().zip(inputs.chunks(BAND)) {
            add_band(band, inputs, outputs);
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn add_band(band: &Band, inputs: &[Lanes], outputs: &mut [Lanes]) {
    for (output, ends) in outputs.iter_mut().zip(band.starts.windows(2)) {
        let mut sum = *output;
        for &input in &band.inputs[ends[0]..ends[1]] {
            let sign = f32::from_bits(1f32.to_bits() | u32::from(input) << 31);
            sum += inputs[usize::from(input >> 1)] * sign;
        }
        *output = sum;
    }
}
