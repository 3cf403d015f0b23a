//! ESM-2's transformer: layers of attention with rotary positions, each followed by a feed-forward
//! step, with normalisation before both.

use contactrules_io::Result;
use contactrules_protein::AminoAcid;
use rayon::prelude::*;

use super::attention::{Attention, Listener};
use super::elementwise::{add, gelu, normalise, turn};
use super::linear::{Arithmetic, Linear};
use super::tensors::Tensors;
use super::{HEADS, Variant};

const VOCABULARY: usize = 33;
const START: usize = 0;
const END: usize = 2;
/// The tokens from number 4 on.
const LETTERS: &str = "LAGVSERTIDPKQNFYMHWCX";
/// Training masked this share of the tokens, and scales the others when none is masked.
const MASKED_SHARE: f32 = 0.15 * 0.8;

pub struct Encoder {
    arithmetic: Arithmetic,
    width: usize,
    embeddings: Vec<f32>,
    /// Of the rotary positions. The file's are rounded, and the model was trained with those.
    frequencies: Vec<f32>,
    layers: Vec<Layer>,
    last_norm: Norm,
}

struct Layer {
    attention_norm: Norm,
    query: Box<dyn Linear>,
    key: Box<dyn Linear>,
    value: Box<dyn Linear>,
    merge: Box<dyn Linear>,
    feed_norm: Norm,
    widen: Box<dyn Linear>,
    narrow: Box<dyn Linear>,
}

struct Norm {
    gain: Vec<f32>,
    bias: Vec<f32>,
}

impl Norm {
    fn read(tensors: &Tensors, name: &str, width: usize) -> Result<Self> {
        let read = |part| tensors.read(&format!("{name}.{part}"), width);
        Ok(Self { gain: read("weight")?, bias: read("bias")? })
    }

    fn apply(&self, input: &[f32], output: &mut [f32]) {
        let width = self.gain.len();
        for (input, output) in input.chunks_exact(width).zip(output.chunks_exact_mut(width)) {
            normalise(input, &self.gain, &self.bias, output);
        }
    }
}

impl Layer {
    fn read(
        tensors: &Tensors,
        number: usize,
        width: usize,
        arithmetic: Arithmetic,
    ) -> Result<Self> {
        let norm = |name| Norm::read(tensors, &format!("encoder.layer.{number}.{name}"), width);
        let linear = |name, inputs: usize, outputs: usize| {
            let name = format!("encoder.layer.{number}.{name}");
            let mut weights = tensors.values(&format!("{name}.weight"), inputs * outputs)?;
            let bias = tensors.read(&format!("{name}.bias"), outputs)?;
            arithmetic.layer(inputs, bias, |rows| weights.fill(rows))
        };
        Ok(Self {
            attention_norm: norm("attention.LayerNorm")?,
            query: linear("attention.self.query", width, width)?,
            key: linear("attention.self.key", width, width)?,
            value: linear("attention.self.value", width, width)?,
            merge: linear("attention.output.dense", width, width)?,
            feed_norm: norm("LayerNorm")?,
            widen: linear("intermediate.dense", width, 4 * width)?,
            narrow: linear("output.dense", 4 * width, width)?,
        })
    }
}

/// Some neighbouring tokens on their way through the layers, a row each.
struct Block {
    states: Vec<f32>,
    narrow: Vec<f32>,
    wide: Vec<f32>,
    /// For each token, the cosines and then the sines of its position's angles.
    turns: Vec<f32>,
}

impl Block {
    fn ask(&mut self, layer: &Layer, [queries, keys, values]: [&mut [f32]; 3]) {
        layer.attention_norm.apply(&self.states, &mut self.narrow);
        layer.value.apply(&self.narrow, values);
        let width = layer.attention_norm.gain.len();
        for (linear, output) in [(&layer.query, queries), (&layer.key, keys)] {
            linear.apply(&self.narrow, output);
            for (row, turns) in output.chunks_mut(width).zip(self.turns.chunks(width / HEADS)) {
                let (cosines, sines) = turns.split_at(turns.len() / 2);
                turn(row, cosines, sines);
            }
        }
    }

    fn digest(&mut self, layer: &Layer, answers: &[f32]) {
        layer.merge.apply(answers, &mut self.narrow);
        add(&mut self.states, &self.narrow);
        layer.feed_norm.apply(&self.states, &mut self.narrow);
        layer.widen.apply(&self.narrow, &mut self.wide);
        gelu(&mut self.wide);
        layer.narrow.apply(&self.wide, &mut self.narrow);
        add(&mut self.states, &self.narrow);
    }
}

impl Encoder {
    pub fn read(tensors: &Tensors, variant: Variant, arithmetic: Arithmetic) -> Result<Self> {
        let width = variant.width();
        let layer = |number| Layer::read(tensors, number, width, arithmetic);
        Ok(Self {
            arithmetic,
            width,
            embeddings: tensors.read("embeddings.word_embeddings.weight", VOCABULARY * width)?,
            frequencies: tensors.read(
                "encoder.layer.0.attention.self.rotary_embeddings.inv_freq",
                width / HEADS / 2,
            )?,
            layers: (0..variant.layers()).into_par_iter().map(layer).collect::<Result<_>>()?,
            last_norm: Norm::read(tensors, "encoder.emb_layer_norm_after", width)?,
        })
    }

    /// Tells `listener` of all attention between the residues, and returns their embeddings. `place`
    /// gives each its position, and `groups` has an item for each [`ROWS`](super::attention::ROWS) of them.
    pub fn run<L: Listener>(
        &self,
        residues: &[AminoAcid],
        place: impl Fn(usize) -> usize,
        listener: &L,
        groups: &mut [L::Group],
    ) -> Vec<f32> {
        let token = |residue: &AminoAcid| 4 + LETTERS.find(residue.letter()).expect("X is a token");
        // The residues come first, so that their rows and columns of attention start at 0.
        let tokens: Vec<(usize, usize)> =
            (residues.iter().map(token).zip((0..).map(|at| 1 + place(at))))
                .chain([(START, 0), (END, 1 + place(residues.len()))])
                .collect();
        let block_size = self.arithmetic.block_size(tokens.len());
        let mut blocks: Vec<Block> = tokens.chunks(block_size).map(|own| self.embed(own)).collect();
        let mut attention = Attention::new(residues.len(), self.width);
        let share = block_size * self.width;
        for (number, layer) in self.layers.iter().enumerate() {
            let [queries, keys, values] = attention.inputs().map(|all| all.par_chunks_mut(share));
            (&mut blocks, queries, keys, values).into_par_iter().for_each(
                |(block, queries, keys, values)| block.ask(layer, [queries, keys, values]),
            );
            let answers = attention.answer(number, listener, groups).par_chunks(share);
            blocks
                .par_iter_mut()
                .zip(answers)
                .for_each(|(block, answers)| block.digest(layer, answers));
        }
        let mut embeddings = vec![0.0; residues.len() * self.width];
        for (block, embeddings) in blocks.iter().zip(embeddings.chunks_mut(share)) {
            self.last_norm.apply(&block.states, embeddings);
        }
        embeddings
    }

    /// Each token comes with its position.
    fn embed(&self, tokens: &[(usize, usize)]) -> Block {
        let (mut states, mut turns) = (Vec::new(), Vec::new());
        for &(token, position) in tokens {
            let embedding = &self.embeddings[token * self.width..][..self.width];
            states.extend(embedding.iter().map(|value| value * (1.0 - MASKED_SHARE)));
            let angles = self.frequencies.iter().map(|frequency| position as f32 * frequency);
            turns.extend(angles.clone().map(f32::cos).chain(angles.map(f32::sin)));
        }
        let (narrow, wide) = (vec![0.0; states.len()], vec![0.0; 4 * states.len()]);
        Block { states, narrow, wide, turns }
    }
}
