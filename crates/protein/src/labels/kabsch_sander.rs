//! Secondary structure from patterns of hydrogen bonds (Kabsch and Sander 1983).
//!
//! Only what decides the three states is computed: bridges, ladders with their bulges, and the
//! three kinds of helix. Turns, bends and polyproline helices are all coil.

use std::ops::RangeInclusive;

use super::hydrogen_bonds::HydrogenBonds;
use crate::SecondaryStructure::{self, Coil, Helix, Strand};
use crate::structure::Residue;

/// The two residues of a bridge are at least this far apart along the chain.
const MIN_BRIDGE_SEPARATION: usize = 3;
/// A bulge has at most this many extra residues on one strand and on the other.
const MAX_BULGE: (usize, usize) = (1, 4);

/// One for each residue; `None` where its backbone is incomplete.
pub fn assign(residues: &[Residue]) -> Vec<Option<SecondaryStructure>> {
    let bonds = HydrogenBonds::new(residues);
    let mut states = vec![Coil; residues.len()];
    mark_strands(&bonds, &mut states);
    mark_helices(&bonds, &mut states);
    residues
        .iter()
        .zip(states)
        .map(|(residue, state)| residue.backbone().and(Some(state)))
        .collect()
}

fn mark_helices(bonds: &HydrogenBonds, states: &mut [SecondaryStructure]) {
    // The number of residues to a turn, for each residue that is in a helix.
    let mut pitch = vec![None; states.len()];
    for turn in [4, 3, 5] {
        let turns_at = |i: usize| bonds.are_joined(i, i + turn) && bonds.binds(i, i + turn);
        for start in (1..states.len()).filter(|&i| turns_at(i - 1) && turns_at(i)) {
            // An alpha helix overrides all else. The others need their whole span, though since
            // DSSP 2.1 a pi helix may take it from an alpha helix.
            let is_free = |k: usize| match pitch[k] {
                None => turn == 4 || states[k] == Coil,
                Some(other) => other == turn || (turn, other) == (5, 4),
            };
            let span = start..start + turn;
            if span.clone().all(is_free) {
                pitch[span.clone()].fill(Some(turn));
                states[span].fill(Helix);
            }
        }
    }
}

/// Residues `i < j` that face each other across a sheet.
#[derive(Clone, Copy)]
struct Bridge {
    i: usize,
    j: usize,
    is_parallel: bool,
}

/// A run of bridges of one kind, from `first` to `last` along the earlier strand.
struct Ladder {
    first: Bridge,
    last: Bridge,
}

fn mark_strands(bonds: &HydrogenBonds, states: &mut [SecondaryStructure]) {
    let mut ladders: Vec<Ladder> = Vec::new();
    for bridge in bridges(bonds, states.len()) {
        match ladders.iter_mut().find(|ladder| ladder.last.steps_to(bridge) == Some((1, 1))) {
            Some(ladder) => ladder.last = bridge,
            None => ladders.push(Ladder { first: bridge, last: bridge }),
        }
    }
    for (index, ladder) in ladders.iter().enumerate() {
        let bulges = ladders[index + 1..]
            .iter()
            .take_while(|later| later.first.i <= ladder.last.i + MAX_BULGE.1 + 1)
            .filter(|later| is_bulge(bonds, ladder.last, later.first))
            .map(|later| (ladder.last, later.first));
        for (from, to) in bulges.chain([(ladder.first, ladder.last)]) {
            for strand in from.strands_to(to) {
                states[strand].fill(Strand);
            }
        }
    }
}

/// In order of `i`, then `j`.
fn bridges(bonds: &HydrogenBonds, length: usize) -> impl Iterator<Item = Bridge> {
    // Each residue of a bridge is at, or next to, one end of a bond.
    let mut pairs = Vec::new();
    for donor in 1..length {
        for acceptor in bonds.acceptors(donor) {
            let ends = [(acceptor, donor), (acceptor + 1, donor), (acceptor + 1, donor - 1)];
            pairs.extend(ends.map(|(a, b)| (a.min(b), a.max(b))));
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs.into_iter().filter_map(|(i, j)| Bridge::between(bonds, i, j))
}

fn is_bulge(bonds: &HydrogenBonds, from: Bridge, to: Bridge) -> bool {
    from.steps_to(to).is_some_and(|(along_i, along_j)| {
        along_i > 0
            && along_i.min(along_j) <= MAX_BULGE.0 + 1
            && along_i.max(along_j) <= MAX_BULGE.1 + 1
            && bonds.are_joined(from.i, to.i)
            && bonds.are_joined(from.j, to.j)
    })
}

impl Bridge {
    fn between(bonds: &HydrogenBonds, i: usize, j: usize) -> Option<Self> {
        let is_inner = |k: usize| k > 0 && bonds.are_joined(k - 1, k + 1);
        if j < i + MIN_BRIDGE_SEPARATION || !is_inner(i) || !is_inner(j) {
            return None;
        }
        let flanks = |a: usize, b: usize| bonds.binds(a - 1, b) && bonds.binds(b, a + 1);
        let is_parallel = flanks(i, j) || flanks(j, i);
        let is_antiparallel = (bonds.binds(i, j) && bonds.binds(j, i))
            || (bonds.binds(i - 1, j + 1) && bonds.binds(j - 1, i + 1));
        (is_parallel || is_antiparallel).then_some(Self { i, j, is_parallel })
    }

    /// How far on `later` is along each strand, if it is of this kind and lies ahead on both.
    fn steps_to(self, later: Self) -> Option<(usize, usize)> {
        let along_j = match (self.is_parallel, later.is_parallel) {
            (true, true) => later.j.checked_sub(self.j),
            (false, false) => self.j.checked_sub(later.j),
            _ => None,
        };
        later.i.checked_sub(self.i).zip(along_j)
    }

    fn strands_to(self, later: Self) -> [RangeInclusive<usize>; 2] {
        [self.i..=later.i, self.j.min(later.j)..=self.j.max(later.j)]
    }
}
