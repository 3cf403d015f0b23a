//! What a later stage sees of the map that the earlier ones made.

use contactrules_assess::SeparationRange;
use contactrules_evidence::PairMap;
use contactrules_evidence::sigmoid;
use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatRef, Par};
use rayon::prelude::*;

use super::fold::Fold;
use super::plane::Plane;
use super::{End, FLOOR};
use crate::staged::residues::Outlook;
use crate::staged::tracks::Tracks;
use crate::staged::wording::Wording;

/// Ranks within a row go no further than this.
const LAST_RANK: usize = 16;

/// Something that the whole map says about a pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Rank(End),
    BehindBest(End),
    Partners(End),
    /// Expected contacts within these reaches of i and j.
    Patch(u8, u8),
    SharedPartners,
    TwoSteps,
    ThreeSteps,
    LikePartners,
    Standing,
    Confidence,
    FoldDistance,
    FoldStrain,
}

impl Context {
    pub fn all() -> impl Iterator<Item = Self> {
        let of_ends = End::BOTH
            .into_iter()
            .flat_map(|end| [Self::Rank(end), Self::BehindBest(end), Self::Partners(end)]);
        let patches =
            [(0, 2), (2, 0), (0, 5), (5, 0), (0, 12), (12, 0), (2, 2), (4, 4), (8, 8), (16, 16)];
        let paths = [Self::SharedPartners, Self::TwoSteps, Self::ThreeSteps, Self::LikePartners];
        let whole = [Self::Standing, Self::Confidence, Self::FoldDistance, Self::FoldStrain];
        of_ends.chain(patches.map(|(i, j)| Self::Patch(i, j))).chain(paths).chain(whole)
    }

    pub fn name(self) -> String {
        match self {
            Self::Rank(end) => format!("rank_{}", end.letter()),
            Self::BehindBest(end) => format!("behind_best_{}", end.letter()),
            Self::Partners(end) => format!("partners_{}", end.letter()),
            Self::Patch(i, j) => format!("patch_{i}_{j}"),
            Self::SharedPartners => "shared_partners".to_owned(),
            Self::TwoSteps => "two_steps".to_owned(),
            Self::ThreeSteps => "three_steps".to_owned(),
            Self::LikePartners => "like_partners".to_owned(),
            Self::Standing => "standing".to_owned(),
            Self::Confidence => "confidence".to_owned(),
            Self::FoldDistance => "fold_distance".to_owned(),
            Self::FoldStrain => "fold_strain".to_owned(),
        }
    }

    pub fn wording(self) -> Wording {
        let span = |letter: &str, reach: u8| {
            if reach == 0 {
                letter.to_owned()
            } else {
                format!("{letter}-{reach}..{letter}+{reach}")
            }
        };
        match self {
            Self::Rank(end) => {
                let (own, other) = (end.letter(), end.other().letter());
                Wording::of(format!("the rank of {other} among the likely partners of {own}"))
            }
            Self::BehindBest(end) => Wording::of(format!(
                "the log-odds by which the pair trails the likeliest partner of {}",
                end.letter()
            )),
            Self::Partners(end) => {
                Wording::of(format!("the expected number of partners of {}", end.letter()))
            }
            Self::Patch(i, j) => Wording::of(format!(
                "the expected number of other contacts of {} with {}",
                span("i", i),
                span("j", j)
            )),
            Self::SharedPartners => {
                Wording::of("the expected number of distant residues that touch both")
            }
            Self::TwoSteps => {
                Wording::of("the expected number of paths from i to j through a third residue")
            }
            Self::ThreeSteps => {
                Wording::of("the expected number of paths from i to j through two more residues")
            }
            Self::LikePartners => Wording::of("the likeness of the partners of i and j"),
            Self::Standing => {
                Wording::of("the log-odds by which the pair leads the map's L-th best")
            }
            Self::Confidence => Wording::of("the confidence of the whole map"),
            Self::FoldDistance => {
                Wording::of("the distance in A of i and j in a rough fold of the map")
                    .low(10.0, "i and j lie close in a rough fold of the map, in A")
                    .high(14.0, "i and j lie apart in a rough fold of the map, in A")
            }
            Self::FoldStrain => {
                Wording::of("the share of the map's contacts that its rough fold cannot make")
            }
        }
    }
}

pub struct Earlier {
    pub log_odds: Plane,
    /// Of the pairs that are predicted; 0 for those closer along the chain.
    chances: Plane,
    /// Each residue's highest log-odds, in falling order.
    best: Vec<[f32; LAST_RANK]>,
    /// The sum of the chances above and left of each corner.
    corners: Mat<f64>,
    shared: Mat<f32>,
    two_steps: Mat<f32>,
    three_steps: Mat<f32>,
    fold: Fold,
    lth_best: f32,
    confidence: f32,
}

/// In fixed tiles, so that the sums do not depend on the threads.
fn product(left: MatRef<f32>, right: MatRef<f32>) -> Mat<f32> {
    const TILE: usize = 256;
    let mut product = Mat::zeros(left.nrows(), right.ncols());
    let (mut rest, mut tiles) = (product.as_mut(), Vec::new());
    while rest.ncols() > 0 {
        let width = TILE.min(rest.ncols());
        let (tile, later) = rest.split_at_col_mut(width);
        tiles.push(tile);
        rest = later;
    }
    tiles.into_par_iter().enumerate().for_each(|(number, tile)| {
        let right = right.subcols(number * TILE, tile.ncols());
        matmul(tile, Accum::Replace, left, right, 1.0, Par::Seq);
    });
    product
}

impl Earlier {
    pub fn new(map: &PairMap, tracks: &Tracks) -> Self {
        const NEAREST: usize = SeparationRange::MIN_SEPARATION;
        let length = map.length();
        let log_odds = Plane::new(length, FLOOR, |i, row| {
            row.iter_mut()
                .skip(NEAREST)
                .zip(map.row(i).iter().skip(NEAREST - 1))
                .for_each(|(to, from)| *to = from.max(FLOOR));
        });
        let chances = Plane::new(length, 0.0, |i, row| {
            let likely =
                row.iter_mut().zip(&log_odds.row(i)[i..]).filter(|(_, from)| **from > FLOOR);
            likely.for_each(|(to, &from)| *to = sigmoid(from));
        });
        // Neighbours along the chain touch too, and a helix brings those a turn apart together.
        let helix: Vec<f32> =
            tracks.predicted[Outlook::Helix as usize].iter().copied().map(sigmoid).collect();
        let links = Plane::new(length, 0.0, |i, row| {
            row.copy_from_slice(&chances.row(i)[i..]);
            for (apart, link) in row.iter_mut().enumerate().take(5).skip(1) {
                *link = if apart <= 2 { 1.0 } else { 0.3 + 0.7 * helix[i].min(helix[i + apart]) };
            }
        });
        let two_steps = product(links.matrix(), links.matrix());

        let mut corners = Mat::<f64>::zeros(length + 1, length + 1);
        for i in 0..length {
            let mut sum = 0.0;
            for (j, &chance) in chances.row(i).iter().enumerate() {
                sum += f64::from(chance);
                corners[(j + 1, i + 1)] = corners[(j + 1, i)] + sum;
            }
        }
        let mut likely: Vec<f32> = (0..length)
            .flat_map(|i| &log_odds.row(i)[i..])
            .copied()
            .filter(|&own| own > FLOOR)
            .collect();
        let squares: f32 =
            (0..length).map(|i| chances.row(i).iter().map(|p| p * p).sum::<f32>()).sum();
        Self {
            best: (0..length).map(|i| highest(log_odds.row(i))).collect(),
            shared: product(chances.matrix(), chances.matrix()),
            three_steps: product(two_steps.as_ref(), links.matrix()),
            fold: Fold::of(&chances, tracks),
            lth_best: if likely.len() > length {
                *likely.select_nth_unstable_by(length, |a, b| b.total_cmp(a)).1
            } else {
                FLOOR
            },
            confidence: squares / (corners[(length, length)] as f32).max(1e-3),
            log_odds,
            chances,
            corners,
            two_steps,
        }
    }

    /// Expected contacts between two stretches, each given by its centre and reach.
    #[inline]
    fn patch(&self, (i, reach_i): (usize, usize), (j, reach_j): (usize, usize)) -> f32 {
        let edges = |at: usize, reach: usize| {
            (at.saturating_sub(reach), (at + reach + 1).min(self.best.len()))
        };
        let ((top, bottom), (left, right)) = (edges(i, reach_i), edges(j, reach_j));
        let band = |edge| self.corners[(edge, bottom)] - self.corners[(edge, top)];
        (band(right) - band(left)) as f32
    }

    pub fn fill(
        &self,
        context: Context,
        pairs: impl Iterator<Item = (usize, usize)>,
        values: &mut [f32],
    ) {
        use super::values::fill;
        let length = self.best.len();
        match context {
            Context::Rank(end) => fill(pairs, values, |i, j| {
                let own = self.log_odds.get(i, j);
                1.0 + self.best[end.of(i, j)].iter().filter(|&&other| other > own).count() as f32
            }),
            Context::BehindBest(end) => {
                fill(pairs, values, |i, j| self.best[end.of(i, j)][0] - self.log_odds.get(i, j))
            }
            Context::Partners(end) => {
                fill(pairs, values, |i, j| self.patch((end.of(i, j), 0), (0, length)))
            }
            Context::Patch(reach_i, reach_j) => fill(pairs, values, |i, j| {
                self.patch((i, reach_i.into()), (j, reach_j.into())) - self.chances.get(i, j)
            }),
            Context::SharedPartners => fill(pairs, values, |i, j| self.shared[(j, i)]),
            Context::TwoSteps => fill(pairs, values, |i, j| self.two_steps[(j, i)]),
            Context::ThreeSteps => fill(pairs, values, |i, j| self.three_steps[(j, i)]),
            Context::LikePartners => fill(pairs, values, |i, j| {
                self.two_steps[(j, i)] / (self.two_steps[(i, i)] * self.two_steps[(j, j)]).sqrt()
            }),
            Context::Standing => {
                fill(pairs, values, |i, j| self.log_odds.get(i, j) - self.lth_best)
            }
            Context::Confidence => values.fill(self.confidence),
            Context::FoldDistance => fill(pairs, values, |i, j| self.fold.distance(i, j)),
            Context::FoldStrain => values.fill(self.fold.strain),
        }
    }
}

fn highest(row: &[f32]) -> [f32; LAST_RANK] {
    let mut best = [FLOOR; LAST_RANK];
    for &value in row {
        if value > best[LAST_RANK - 1] {
            let place = best.partition_point(|&other| other >= value);
            best.copy_within(place..LAST_RANK - 1, place + 1);
            best[place] = value;
        }
    }
    best
}
