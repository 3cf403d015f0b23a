//! Backbone hydrogen bonds by the electrostatic model of Kabsch and Sander (1983).

use glam::Vec3;

use crate::neighbours::NeighbourGrid;
use crate::structure::{Backbone, Residue};

/// The product of the partial charges, in kcal Å/mol.
const COUPLING: f32 = 0.42 * 0.20 * 332.0;
/// In kcal/mol.
const MAX_ENERGY: f32 = -0.5;
const MAX_C_ALPHA_DISTANCE: f32 = 9.0;

pub struct HydrogenBonds {
    /// For each residue's N-H, the residues whose C=O it binds. Like DSSP, we keep the best two.
    acceptors: Vec<[Option<usize>; 2]>,
    /// Residues share a number here if an unbroken backbone joins them.
    segments: Vec<usize>,
}

impl HydrogenBonds {
    pub fn new(residues: &[Residue]) -> Self {
        let backbones: Vec<_> = residues.iter().map(Residue::backbone).collect();
        let mut segments = vec![0; residues.len()];
        for k in 1..residues.len() {
            let is_joined = backbones[k - 1].and(backbones[k]).is_some()
                && residues[k - 1].is_bonded_to(&residues[k]);
            segments[k] = segments[k - 1] + usize::from(!is_joined);
        }
        let c_alphas = backbones.iter().enumerate().filter_map(|(k, b)| Some((k, (*b)?.c_alpha)));
        let grid = NeighbourGrid::new(c_alphas, MAX_C_ALPHA_DISTANCE);

        let mut acceptors = vec![[None; 2]; residues.len()];
        let mut bonds = Vec::new();
        for donor in 1..residues.len() {
            let (Some(previous), Some(own)) = (backbones[donor - 1], backbones[donor]) else {
                continue;
            };
            if segments[donor - 1] != segments[donor] || residues[donor].amino_acid.letter() == 'P'
            {
                continue;
            }
            // The hydrogen is 1 Å from N, opposite to the carbonyl oxygen of its peptide bond.
            let hydrogen = own.n + (previous.c - previous.o).normalize_or_zero();
            bonds.clear();
            grid.for_each_near(own.c_alpha, |acceptor, _| {
                if let Some(other) = backbones[acceptor]
                    && acceptor != donor
                    && acceptor + 1 != donor
                {
                    bonds.push((energy(own.n, hydrogen, &other), acceptor));
                }
            });
            bonds.retain(|&(energy, _)| energy < MAX_ENERGY);
            bonds.sort_by(|a, b| a.0.total_cmp(&b.0));
            acceptors[donor] = [0, 1].map(|rank| bonds.get(rank).map(|&(_, acceptor)| acceptor));
        }
        Self { acceptors, segments }
    }

    pub fn acceptors(&self, donor: usize) -> impl Iterator<Item = usize> {
        self.acceptors[donor].into_iter().flatten()
    }

    /// Whether the C=O of `acceptor` binds the N-H of `donor`: the paper's Hbond(i, j).
    pub fn binds(&self, acceptor: usize, donor: usize) -> bool {
        self.acceptors[donor].contains(&Some(acceptor))
    }

    /// Whether both residues exist and an unbroken backbone joins them.
    pub fn are_joined(&self, first: usize, last: usize) -> bool {
        self.segments.get(first).is_some_and(|segment| self.segments.get(last) == Some(segment))
    }
}

fn energy(n: Vec3, h: Vec3, acceptor: &Backbone) -> f32 {
    let Backbone { c, o, .. } = *acceptor;
    let inverse = |a: Vec3, b: Vec3| a.distance(b).recip();
    COUPLING * (inverse(o, n) + inverse(c, h) - inverse(o, h) - inverse(c, n))
}
