//! The per-residue values of many chains, end to end, so that a window is an offset from a
//! position. Padding between the chains stands for positions off the chain.

use std::ops::Range;

use contactrules_protein::{AminoAcid, SecondaryStructure};

use crate::{Property, Query, ResidueStates};

/// The furthest that any window reaches.
pub const PADDING: usize = 8;

const STATES_AT: usize = AminoAcid::COUNT;
const SHARES_AT: usize = STATES_AT + Property::ALL.len();
const RESIDUE_AT: usize = SHARES_AT + SecondaryStructure::ALL.len();

/// A value that each residue has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Track {
    /// The profile's score for an amino acid; 0 off the chain.
    Score(AminoAcid),
    /// A predicted state; off the chain, one past the last state.
    State(Property),
    /// The first secondary-structure stage's share for a state, in per cent; 0 off the chain.
    Share(SecondaryStructure),
    /// The amino acid's index.
    Residue,
}

impl Track {
    fn place(self) -> usize {
        match self {
            Self::Score(amino_acid) => amino_acid.index(),
            Self::State(property) => STATES_AT + property as usize,
            Self::Share(state) => SHARES_AT + state as usize,
            Self::Residue => RESIDUE_AT,
        }
    }
}

pub struct Tracks {
    /// Half a cache line for each position.
    rows: Vec<[i8; 32]>,
    spans: Vec<Range<usize>>,
}

impl Tracks {
    pub fn new<'a>(queries: impl IntoIterator<Item = &'a Query>) -> Self {
        let mut off_chain = [0; 32];
        for property in Property::ALL {
            off_chain[Track::State(property).place()] = property.state_count() as i8;
        }
        let mut tracks = Self { rows: vec![off_chain; PADDING], spans: Vec::new() };
        for query in queries {
            let start = tracks.rows.len();
            for (scores, residue) in query.profile.scores().iter().zip(query.sequence().iter()) {
                let mut row = [0; 32];
                row[..STATES_AT].copy_from_slice(scores);
                row[RESIDUE_AT] = residue.index() as i8;
                tracks.rows.push(row);
            }
            tracks.spans.push(start..tracks.rows.len());
            tracks.rows.extend([off_chain; PADDING]);
        }
        tracks
    }

    /// The number of positions, with the padding.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The positions of one chain.
    pub fn span(&self, chain: usize) -> Range<usize> {
        self.spans[chain].clone()
    }

    pub fn set(&mut self, track: Track, position: usize, value: i8) {
        self.rows[position][track.place()] = value;
    }

    pub fn set_states(&mut self, chain: usize, states: &[ResidueStates]) {
        for (position, states) in self.span(chain).zip(states) {
            for property in Property::ALL {
                self.set(Track::State(property), position, states.of(property) as i8);
            }
        }
    }

    /// Reads a track at `offset` from any position in a chain.
    #[inline]
    pub fn reader(&self, track: Track, offset: i8) -> impl Fn(u32) -> i8 {
        let place = track.place() % 32;
        move |position| self.rows[position.wrapping_add_signed(offset.into()) as usize][place]
    }
}
