//! ESM-2 (Lin et al., Science 379:1123, 2023) on the CPU: a protein language model whose attention
//! tracks contacts.
//!
//! Its hundreds of attention maps are reduced as they are made, to its own contact head and to a few
//! [`Projections`]. Where the CPU allows, dense layers use 8-bit integers: see [`Arithmetic`].

mod attention;
mod elementwise;
mod encoder;
mod linear;
mod listeners;
mod regression;
mod tensors;
mod windows;

use std::fmt::{self, Display};
use std::path::Path;

use contactrules_io::Result;
use contactrules_protein::AminoAcid;
use serde::{Deserialize, Serialize};

use self::attention::ROWS;
use self::encoder::Encoder;
pub use self::linear::Arithmetic;
use self::listeners::{ContactHead, Projector, Sampler};
pub use self::regression::Regression;
use self::tensors::Tensors;
use crate::{Level, PairMap};

/// The most residues that ESM-2 saw at once in training.
pub const WINDOW: usize = 1022;

/// Between two stretches that are read together: enough that their ends do not pass for neighbours.
const LONGEST_GAP: usize = 100;

/// The attention heads in each layer of every variant.
const HEADS: usize = 20;

/// A size of ESM-2.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variant {
    /// 8 million parameters.
    Tiny,
    /// 150 million.
    Small,
    /// 650 million.
    Large,
}

impl Variant {
    /// The smallest first.
    pub const ALL: [Self; 3] = [Self::Tiny, Self::Small, Self::Large];

    /// Its number of parameters, as its makers write it.
    pub fn size(self) -> &'static str {
        ["8M", "150M", "650M"][self as usize]
    }

    fn layers(self) -> usize {
        [6, 30, 33][self as usize]
    }

    /// The features of a residue: the length of its embedding.
    pub fn width(self) -> usize {
        [320, 640, 1280][self as usize]
    }

    /// The features of a pair: one for each attention map.
    pub fn maps(self) -> usize {
        self.layers() * HEADS
    }
}

impl Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ESM-2 {}", self.size())
    }
}

/// Weighted sums of the [`Features`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Projections {
    /// Of a pair's features.
    pub pairs: Regression,
    /// Of a residue's features.
    pub residues: Regression,
}

/// What [`Projections`] are fitted on, a row for each pair or residue.
#[derive(Debug, Clone, PartialEq)]
pub struct Features {
    /// For each map, the square roots of the attention that the two pay each other, summed. Roots
    /// rank contacts better than plain attention, in which a few large values drown the rest.
    pub pairs: Vec<f32>,
    /// The last layer's embedding.
    pub residues: Vec<f32>,
}

/// What ESM-2 makes of a sequence.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    /// The log-odds of its own contact head; NaN if unknown.
    pub head: PairMap,
    /// Each projection of the pairs.
    pub pairs: Vec<PairMap<Level>>,
    /// Each projection of the residues.
    pub residues: Vec<Vec<f32>>,
}

/// ESM-2, ready to read sequences. Each uses all threads.
pub struct LanguageModel {
    variant: Variant,
    encoder: Encoder,
    head: ContactHead,
}

impl LanguageModel {
    /// Reads a variant's `model.safetensors`.
    pub fn open(path: &Path, variant: Variant, arithmetic: Arithmetic) -> Result<Self> {
        let tensors = Tensors::open(path)?;
        let head = ContactHead {
            weights: tensors.read("contact_head.regression.weight", variant.maps())?,
            bias: tensors.read("contact_head.regression.bias", 1)?[0],
        };
        Ok(Self { variant, encoder: Encoder::read(&tensors, variant, arithmetic)?, head })
    }

    /// Its size.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Reads `sequence`, at most `window` residues at once: in overlapping windows, and then two
    /// distant stretches at a time. The projections must be of this variant's features.
    pub fn read(
        &self,
        sequence: &[AminoAcid],
        projections: Option<&Projections>,
        window: usize,
    ) -> Reading {
        let mut reading = self.read_windows(sequence, projections, window);
        windows::bridge(&mut reading, window, |first, second| {
            let residues = [&sequence[first.clone()], &sequence[second.clone()]].concat();
            let gap = (second.start - first.end).min(LONGEST_GAP);
            self.read_piece(
                &residues,
                |at| if at < first.len() { at } else { at + gap },
                projections,
            )
        });
        reading
    }

    /// The first half of [`LanguageModel::read`]. A pair that shares no window is unknown.
    pub fn read_windows(
        &self,
        sequence: &[AminoAcid],
        projections: Option<&Projections>,
        window: usize,
    ) -> Reading {
        windows::stitch(sequence.len(), window, |span| {
            self.read_piece(&sequence[span], |at| at, projections)
        })
    }

    fn read_piece(
        &self,
        residues: &[AminoAcid],
        place: impl Fn(usize) -> usize,
        projections: Option<&Projections>,
    ) -> Reading {
        let projector =
            Projector::new(&self.head, projections.map(|all| &all.pairs), residues.len());
        let mut groups = projector.groups();
        let embeddings = self.encoder.run(residues, place, &projector, &mut groups);
        let (head, pairs) = projector.finish(&groups);
        let residues = projections.map_or_else(Vec::new, |all| all.residues.apply(&embeddings));
        Reading { head, pairs, residues }
    }

    /// The features of every residue and of the given pairs, with the whole sequence as one window.
    pub fn features(&self, sequence: &[AminoAcid], pairs: &[(usize, usize)]) -> Features {
        let sampler = Sampler { maps: self.variant.maps() };
        let mut groups = sampler.groups(sequence.len().div_ceil(ROWS), pairs);
        let residues = self.encoder.run(sequence, |at| at, &sampler, &mut groups);
        Features { pairs: sampler.finish(&groups, pairs.len()), residues }
    }
}
