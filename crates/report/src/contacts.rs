//! A contact map as a figure or as an interactive page. Residues count from 0 here.

mod figure;
mod page;

use serde::Serialize;

pub use self::page::{Rationale, Reason};

/// A prediction, with what is known of the truth.
#[derive(Debug, Clone, Serialize)]
pub struct ContactMap {
    /// The protein's name.
    pub title: String,
    /// A letter for each residue.
    pub sequence: String,
    /// Lines about the prediction. The first two, the model and the evidence, also head a figure.
    pub summary: Vec<String>,
    /// Of the best L/5 long-range pairs.
    pub expected_precision: Option<f32>,
    /// The least probability that is drawn, until the reader of a page moves it.
    pub threshold: f32,
    /// The most probable first.
    #[serde(skip)]
    pub pairs: Vec<Pair>,
    /// What runs along the map's edges.
    pub tracks: Tracks,
    /// From a structure.
    pub truth: Option<Truth>,
}

/// A predicted pair, with `i < j`.
#[derive(Debug, Clone, Copy)]
pub struct Pair {
    /// The earlier residue.
    pub i: usize,
    /// The later one.
    pub j: usize,
    /// That they touch.
    pub probability: f32,
    /// Their distance in the structure and whether that is a contact, if it has both.
    pub native: Option<(f32, bool)>,
}

/// A value for each residue.
#[derive(Debug, Clone, Serialize)]
pub struct Tracks {
    /// H, E or C.
    pub structure: String,
    /// From 0 to 1.
    pub burial: Vec<f32>,
    /// The share of an alignment's rows.
    pub coverage: Option<Vec<f32>>,
}

/// What a structure shows.
#[derive(Debug, Clone, Serialize)]
pub struct Truth {
    /// The chain, and how it fits the sequence.
    pub description: String,
    /// How many of the best L/5 long-range pairs are right, and of how many.
    pub best_right: (usize, usize),
    /// Each with `i < j`.
    pub contacts: Vec<(usize, usize)>,
    /// The residues with no coordinates.
    pub unobserved: Vec<usize>,
    /// The structure's own number for each residue.
    pub numbers: Vec<Option<String>>,
}

/// The same in the figure and on the page. Hits and misses differ in shape too.
#[derive(Serialize)]
struct Palette {
    hit: &'static str,
    miss: &'static str,
    unknown: &'static str,
    truth: &'static str,
    unobserved: &'static str,
    helix: &'static str,
    strand: &'static str,
    burial: &'static str,
    coverage: &'static str,
}

const PALETTE: Palette = Palette {
    hit: crate::svg::BLUE,
    miss: crate::svg::VERMILION,
    unknown: "#777777",
    truth: crate::svg::MUTED,
    unobserved: "#ececec",
    helix: "#882255",
    strand: "#e69f00",
    burial: "#777777",
    coverage: crate::svg::GREEN,
};
