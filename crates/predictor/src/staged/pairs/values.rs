//! The values of the attributes, computed for the pairs that are asked about.

use std::array;

use contactrules_evidence::Level;
use contactrules_evidence::sigmoid;
use contactrules_rules::Examples;

use super::attributes::{Join, PairAttribute, Source};
use super::earlier::Earlier;
use super::patterns::Pattern;
use super::plane::Plane;
use super::{FLOOR, Pair, Protein};
use crate::staged::evidence::Map;
use crate::staged::signals::PairSignal;

/// One protein as one stage sees it.
pub struct PairValues<'a> {
    protein: Protein<'a>,
    attributes: &'a [PairAttribute],
    /// For each attribute, what it needs of each residue.
    columns: Vec<Vec<f32>>,
    planes: Vec<(Map, Plane)>,
    earlier: Option<Earlier>,
}

#[inline]
pub fn fill(
    pairs: impl Iterator<Item = (usize, usize)>,
    values: &mut [f32],
    value: impl Fn(usize, usize) -> f32,
) {
    values.iter_mut().zip(pairs).for_each(|(slot, (i, j))| *slot = value(i, j));
}

impl<'a> PairValues<'a> {
    pub fn new(
        protein: Protein<'a>,
        attributes: &'a [PairAttribute],
        so_far: Option<&contactrules_evidence::PairMap>,
    ) -> Self {
        let Protein { evidence, tracks, propensity } = protein;
        let column = |attribute: &PairAttribute| match *attribute {
            PairAttribute::Chain(track) | PairAttribute::Both(_, track) => {
                tracks.values(track, evidence)
            }
            PairAttribute::Residue(_, own) => own.values(tracks, evidence),
            PairAttribute::Between(outlook) => {
                let running = |sum: &mut f32, &log_odds: &f32| {
                    Some(std::mem::replace(sum, *sum + sigmoid(log_odds)))
                };
                tracks.predicted[outlook as usize].iter().scan(0.0, running).collect()
            }
            PairAttribute::Propensity => {
                let liking = |own: &[f32; 20]| {
                    array::from_fn::<f32, 20, _>(|b| {
                        (0..20).map(|a| own[a] * propensity.between(a, b)).sum()
                    })
                };
                tracks.frequencies.iter().flat_map(liking).collect()
            }
            _ => Vec::new(),
        };
        let mut planes: Vec<(Map, Plane)> = Vec::new();
        for attribute in attributes {
            if let PairAttribute::Pattern(Source::Evidence(map), _) = *attribute
                && planes.iter().all(|(made, _)| *made != map)
            {
                let outside = if matches!(map, Map::Language(_)) { FLOOR } else { 0.0 };
                let plane = Plane::new(evidence.length(), outside, |i, row| {
                    let levels = evidence.map(map).map_or(&[][..], |map| map.row(i));
                    row[1..]
                        .iter_mut()
                        .zip(levels)
                        .for_each(|(value, level)| *value = level.value());
                });
                planes.push((map, plane));
            }
        }
        let earlier = so_far.map(|map| Earlier::new(map, tracks));
        Self {
            protein,
            attributes,
            columns: attributes.iter().map(column).collect(),
            planes,
            earlier,
        }
    }

    pub fn of<'b>(&'b self, pairs: &'b [Pair]) -> impl Examples + 'b {
        Pairs { values: self, pairs }
    }

    fn plane(&self, source: Source) -> Option<&Plane> {
        match source {
            Source::Evidence(map) => {
                self.planes.iter().find(|(own, _)| *own == map).map(|(_, plane)| plane)
            }
            Source::Earlier => self.earlier.as_ref().map(|earlier| &earlier.log_odds),
        }
    }

    /// The pair in a pattern that has the highest value.
    pub fn strongest(
        &self,
        source: Source,
        pattern: Pattern,
        (i, j): Pair,
    ) -> Option<(isize, isize)> {
        let plane = self.plane(source)?;
        let value = |&offset: &(i8, i8)| {
            plane.at(plane.place(i.into(), j.into()).wrapping_add_signed(plane.step(offset)))
        };
        let (di, dj) =
            pattern.offsets().into_iter().max_by(|a, b| value(a).total_cmp(&value(b)))?;
        Some((i as isize + isize::from(di), j as isize + isize::from(dj)))
    }

    fn gather(
        &self,
        attribute: usize,
        pairs: impl Iterator<Item = (usize, usize)>,
        values: &mut [f32],
    ) {
        let (Protein { evidence, tracks, propensity }, column) =
            (self.protein, &self.columns[attribute][..]);
        match self.attributes[attribute] {
            PairAttribute::Separation => fill(pairs, values, |i, j| (j - i) as f32),
            PairAttribute::Chain(_) => values.fill(column[0]),
            PairAttribute::Residue(end, _) => fill(pairs, values, |i, j| column[end.of(i, j)]),
            PairAttribute::Both(Join::Least, _) => {
                fill(pairs, values, |i, j| column[i].min(column[j]))
            }
            PairAttribute::Both(Join::Greatest, _) => {
                fill(pairs, values, |i, j| column[i].max(column[j]))
            }
            PairAttribute::Both(Join::Mean, _) => {
                fill(pairs, values, |i, j| 0.5 * (column[i] + column[j]))
            }
            PairAttribute::Both(Join::Product, _) => {
                fill(pairs, values, |i, j| column[i] * column[j])
            }
            PairAttribute::Between(_) => {
                fill(pairs, values, |i, j| (column[j] - column[i + 1]) / (j - i - 1) as f32)
            }
            PairAttribute::Propensity => fill(pairs, values, |i, j| {
                let (liking, own) = (
                    column[20 * i..][..20].as_chunks::<4>().0,
                    tracks.frequencies[j].as_chunks::<4>().0,
                );
                let sums = liking
                    .iter()
                    .zip(own)
                    .fold([0.0; 4], |sums, (a, b)| array::from_fn(|k| sums[k] + a[k] * b[k]));
                sums.iter().sum()
            }),
            PairAttribute::OwnPropensity => {
                let sequence = evidence.sequence();
                fill(pairs, values, |i, j| {
                    propensity.between(sequence[i].index(), sequence[j].index())
                });
            }
            PairAttribute::InWindow => {
                let map = evidence.map(Map::Language(PairSignal::Head));
                fill(pairs, values, |i, j| {
                    f32::from(map.is_some_and(|map| map.get(i, j) != Level::UNKNOWN))
                });
            }
            PairAttribute::Evidence(map) => match evidence.map(map) {
                Some(map) => fill(pairs, values, |i, j| map.get(i, j).value()),
                None => values.fill(0.0),
            },
            PairAttribute::Pattern(source, pattern) => match self.plane(source) {
                Some(plane) => read_pattern(plane, pattern, pairs, values),
                None => values.fill(f32::NAN),
            },
            PairAttribute::Context(context) => match &self.earlier {
                Some(earlier) => earlier.fill(context, pairs, values),
                None => values.fill(f32::NAN),
            },
        }
    }
}

fn read_pattern(
    plane: &Plane,
    pattern: Pattern,
    pairs: impl Iterator<Item = (usize, usize)>,
    values: &mut [f32],
) {
    let steps: Vec<isize> =
        pattern.offsets().into_iter().map(|offset| plane.step(offset)).collect();
    let around = |i, j| {
        let place = plane.place(i, j);
        steps.iter().map(move |&step| plane.at(place.wrapping_add_signed(step)))
    };
    let share = (steps.len() as f32).recip();
    match pattern {
        Pattern::At(..) => {
            fill(pairs, values, |i, j| plane.at(plane.place(i, j).wrapping_add_signed(steps[0])))
        }
        Pattern::Mean(_) => fill(pairs, values, |i, j| share * around(i, j).sum::<f32>()),
        Pattern::Lead(_) => {
            fill(pairs, values, |i, j| plane.get(i, j) - share * around(i, j).sum::<f32>())
        }
        Pattern::Best(_) => fill(pairs, values, |i, j| {
            let best = around(i, j).fold(f32::MIN, |best, own| if own > best { own } else { best });
            if best == f32::MIN { f32::NAN } else { best }
        }),
    }
}

struct Pairs<'a> {
    values: &'a PairValues<'a>,
    pairs: &'a [Pair],
}

impl Examples for Pairs<'_> {
    fn count(&self) -> usize {
        self.pairs.len()
    }

    fn gather(&self, attribute: usize, examples: &[u32], values: &mut [f32]) {
        let pairs = examples.iter().map(|&example| self.pairs[example as usize]);
        self.values.gather(attribute, pairs.map(|(i, j)| (i.into(), j.into())), values);
    }
}
