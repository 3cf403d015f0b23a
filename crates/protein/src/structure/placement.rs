//! Finds the query position of each observed residue.
//!
//! This is Gotoh's alignment with free overhangs, except that the cost of skipping query residues
//! depends on the place: little at a physical break in the chain, nothing if the author's
//! numbering skips as many there, and much between bonded residues. The aligners in `bio` have
//! one gap cost for all places, and so put a residue on the wrong side of a break whenever its
//! letter occurs on both.

use super::Residue;
use crate::AminoAcid;

const MATCH: i32 = 40;
const MISMATCH: i32 = -30;
/// Positive, so that a stretch of unknown residues is placed rather than left out.
const UNKNOWN: i32 = 5;
const GAP_OPEN: i32 = -120;
/// Low, because constructs lose whole loops and gain whole fusion partners.
const GAP_EXTEND: i32 = -2;
/// At a break, skipping any number of residues other than what the numbering says.
const UNEXPECTED_SKIP: i32 = -20;
const IMPOSSIBLE: i32 = i32::MIN / 2;

/// The best alignment that ends in some cell: its score, and the last pair that it matches.
#[derive(Clone, Copy)]
struct Path {
    score: i32,
    /// An index into the table of residues by query positions.
    last_pair: Option<u32>,
}

impl Path {
    const EMPTY: Self = Self { score: 0, last_pair: None };
    const NONE: Self = Self { score: IMPOSSIBLE, last_pair: None };

    fn plus(self, score: i32) -> Self {
        Self { score: self.score + score, ..self }
    }

    fn or_better(self, other: Self) -> Self {
        if other.score > self.score { other } else { self }
    }
}

/// For each residue, its position in `query`, if it has one. Positions increase. Neither input
/// may be longer than [`crate::MAX_RESIDUES`].
pub fn place(residues: &[Residue], query: &[AminoAcid]) -> Vec<Option<usize>> {
    if residues.iter().map(|residue| &residue.amino_acid).eq(query) {
        return (0..query.len()).map(Some).collect();
    }
    let width = query.len();
    // For each pair, the pair before it on its best path; the first of a path points to itself.
    let mut previous_pair = vec![0_u32; residues.len() * width];
    // Entry p of a row is the best path that has used up p query residues. `matched` paths end
    // with a pair of the latest residue, and `inserted` ones leave that residue out.
    let mut matched = vec![Path::EMPTY; width + 1];
    let mut inserted = vec![Path::NONE; width + 1];
    let mut next_matched = matched.clone();
    let mut best = Path::EMPTY;

    for (row, residue) in residues.iter().enumerate() {
        let gap = row.checked_sub(1).and_then(|before| residues[before].break_before(residue));
        let (open, extend) = gap.map_or((GAP_OPEN, GAP_EXTEND), |_| (UNEXPECTED_SKIP, 0));
        let no_skip = if gap.is_some_and(|skipped| skipped > 0) { UNEXPECTED_SKIP } else { 0 };
        let mut skipping = Path::NONE;
        for (position, &letter) in query.iter().enumerate() {
            let adjacent = matched[position].plus(no_skip).or_better(inserted[position]);
            let mut before = adjacent.or_better(skipping);
            if let Some(start) = gap.and_then(|skipped| position.checked_sub(skipped)) {
                before = matched[start].or_better(before);
            }
            let pair = (row * width + position) as u32;
            previous_pair[pair as usize] = before.last_pair.unwrap_or(pair);
            let score = before.score + similarity(residue.amino_acid, letter);
            next_matched[position + 1] = Path { score, last_pair: Some(pair) };
            let opened = matched[position].or_better(inserted[position]).plus(open);
            skipping = opened.or_better(skipping.plus(extend));
        }
        for (left_out, path) in inserted.iter_mut().zip(&matched) {
            *left_out = path.plus(GAP_OPEN).or_better(left_out.plus(GAP_EXTEND));
        }
        std::mem::swap(&mut matched, &mut next_matched);
        best = best.or_better(matched[width]).or_better(inserted[width]);
    }
    best = matched.iter().chain(&inserted).fold(best, |best, &path| best.or_better(path));

    let mut positions = vec![None; residues.len()];
    let mut current = best.last_pair;
    while let Some(pair) = current {
        positions[pair as usize / width] = Some(pair as usize % width);
        current = Some(previous_pair[pair as usize]).filter(|&previous| previous != pair);
    }
    positions
}

fn similarity(a: AminoAcid, b: AminoAcid) -> i32 {
    if a == AminoAcid::UNKNOWN || b == AminoAcid::UNKNOWN {
        UNKNOWN
    } else if a == b {
        MATCH
    } else {
        MISMATCH
    }
}
