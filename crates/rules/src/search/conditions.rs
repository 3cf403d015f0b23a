//! The conditions of one search, and how they are drawn, mutated and crossed.
//!
//! A gene carries its tests and its length, worked out once however many rules inherit it. What
//! only the operators need, an interval's bounds or a bit for each refused value, lies apart.

use super::SearchSettings;
use crate::cut_points::Scale;
use crate::rule::Test;
use crate::{Kind, Random, TrainingIndex};

/// The tests that fit in a gene of 32 bytes. Only a nominal condition can have more.
pub const INLINE_TESTS: usize = 5;
/// The length of a condition that refuses everything.
pub const FULL_LENGTH: f32 = u16::MAX as f32;

const LANES: usize = 32;

/// One condition of a rule.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Gene {
    /// The first `test_count` are the tests, unless there are more than fit.
    pub tests: [Test; INLINE_TESTS],
    pub attribute: u32,
    /// Where its words start among the details.
    detail: u32,
    /// Saturates.
    pub test_count: u16,
    /// The share of the attribute's domain that is refused, out of [`FULL_LENGTH`].
    pub length: u16,
}

#[derive(Debug, Clone, Copy)]
struct Domain {
    first_row: u32,
    /// The rows that stand for values: cuts, or a nominal attribute's values.
    value_rows: u32,
    is_nominal: bool,
    has_unknown: bool,
    low: f32,
    high: f32,
}

impl Domain {
    fn row(self, place: usize) -> usize {
        self.first_row as usize + place
    }

    fn known(self) -> Test {
        Test::clear(self.row(self.value_rows as usize))
    }

    fn bit_words(self) -> usize {
        self.value_rows.div_ceil(32) as usize
    }
}

pub struct Conditions {
    domains: Vec<Domain>,
    /// For each attribute, the middle of each stretch between cuts, padded to one length so that
    /// searches take the same steps. An interval takes the stretches whose middle it holds.
    middles: Vec<[f32; LANES]>,
    middles_each: usize,
    accept_value: f32,
    details: Vec<u32>,
}

impl Conditions {
    pub fn new(index: &TrainingIndex, settings: &SearchSettings) -> Self {
        let SearchSettings { accept_value, by_rank, .. } = *settings;
        let scales = index.cut_points.scales();
        let domain = |(attribute, scale): (usize, &Scale)| {
            let ranks = (0.0, scale.cuts.len() as f32);
            let (low, high) = if by_rank { ranks } else { index.domains[attribute] };
            let (low, high) = if low <= high { (low, high) } else { (0.0, 0.0) };
            Domain {
                first_row: index.cut_points.rows_of(attribute).start as u32,
                value_rows: scale.value_rows() as u32,
                is_nominal: matches!(scale.attribute.kind, Kind::Nominal(_)),
                has_unknown: scale.has_unknown,
                low,
                high,
            }
        };
        let domains: Vec<Domain> = scales.iter().enumerate().map(domain).collect();
        let middles_each =
            scales.iter().map(|scale| scale.cuts.len()).max().unwrap_or(0) / LANES + 1;
        let mut middles = vec![[f32::INFINITY; LANES]; scales.len() * middles_each];
        for ((middles, scale), &Domain { low, high, .. }) in
            middles.chunks_mut(middles_each).zip(scales).zip(&domains)
        {
            let middle = |(pair, rank): (&[f32], u16)| {
                if by_rank { rank.into() } else { pair[0].midpoint(pair[1]) }
            };
            let between = scale.cuts.windows(2).zip(1..).map(middle);
            for (slot, middle) in middles.as_flattened_mut()[..=scale.cuts.len()]
                .iter_mut()
                .zip([low].into_iter().chain(between).chain([high]))
            {
                *slot = middle.clamp(low, high);
            }
        }
        Self { domains, middles, middles_each, accept_value, details: Vec::new() }
    }

    pub fn attribute_count(&self) -> usize {
        self.domains.len()
    }

    #[inline]
    pub fn is_nominal(&self, gene: &Gene) -> bool {
        self.domains[gene.attribute as usize].is_nominal
    }

    /// Forgets every condition.
    pub fn clear(&mut self) {
        self.details.clear();
    }

    /// A gene's tests, however many there are.
    pub fn tests(&self, gene: &Gene) -> Vec<Test> {
        if let Some(tests) = gene.tests.get(..gene.test_count.into()) {
            return tests.to_vec();
        }
        let domain = self.domains[gene.attribute as usize];
        let bits = &self.details[gene.detail as usize..];
        let refused = (0..domain.value_rows as usize).filter(|v| bits[v / 32] >> (v % 32) & 1 == 1);
        let refusals = refused.map(|value| Test::clear(domain.row(value)));
        refusals.chain(domain.has_unknown.then(|| domain.known())).collect()
    }

    /// A random condition that `seed` meets, unless that is NaN.
    #[inline]
    pub fn draw(&mut self, attribute: u32, seed: f32, random: &mut Random) -> Gene {
        let domain @ Domain { low, high, .. } = self.domains[attribute as usize];
        if domain.is_nominal {
            let accept_value = self.accept_value;
            return self.values(attribute, |word, _| {
                let values = 32 * word..(32 * word + 32).min(domain.value_rows as usize);
                let refuses =
                    |value| u32::from(!random.chance(accept_value) & (value as f32 != seed));
                values.map(refuses).zip(0..).fold(0, |bits, (refused, at)| bits | refused << at)
            });
        }
        let width = (0.25 + 0.5 * random.unit()) * (high - low);
        let start = if seed.is_nan() {
            low + random.unit() * (high - low - width)
        } else {
            clamp(seed - width / 2.0, low, high - width)
        };
        // `start + width` may round to just under the domain's end, and so lose the last stretch.
        self.interval(
            attribute,
            [start, std::hint::select_unpredictable(start >= high - width, high, start + width)],
        )
    }

    /// Flips one value, or moves one bound.
    #[inline]
    pub fn mutate(&mut self, gene: &Gene, random: &mut Random) -> Gene {
        let domain @ Domain { low, high, .. } = self.domains[gene.attribute as usize];
        if domain.is_nominal {
            let value = random.below(domain.value_rows as usize);
            return self.values(gene.attribute, |word, details| {
                details[gene.detail as usize + word] ^ u32::from(word == value / 32) << (value % 32)
            });
        }
        let moved = random.below(2);
        let bound = self.bound(gene, moved) + (random.unit() - 0.5) * (high - low);
        self.interval(gene.attribute, [clamp(bound, low, high), self.bound(gene, 1 - moved)])
    }

    /// Cuts two conditions on one attribute at the same random place, and exchanges their ends.
    #[inline]
    pub fn cross(&mut self, a: &Gene, b: &Gene, random: &mut Random) -> [Gene; 2] {
        if a.detail == b.detail {
            return [*a, *b];
        }
        let domain = self.domains[a.attribute as usize];
        if domain.is_nominal {
            let cut = random.below(domain.value_rows as usize + 1);
            return [(a, b), (b, a)].map(|(start, end)| {
                self.values(a.attribute, |word, details| {
                    let after = (u64::MAX << cut.saturating_sub(32 * word).min(32)) as u32;
                    details[start.detail as usize + word] & !after
                        | details[end.detail as usize + word] & after
                })
            });
        }
        match random.below(3) {
            0 => [*b, *a],
            1 => [(a, b), (b, a)].map(|(start, end)| {
                self.interval(a.attribute, [self.bound(start, 0), self.bound(end, 1)])
            }),
            _ => [*a, *b],
        }
    }

    fn bound(&self, gene: &Gene, side: usize) -> f32 {
        f32::from_bits(self.details[gene.detail as usize + side])
    }

    /// A nominal condition. `refused` gives each word of its bits, and may read earlier details.
    #[inline(always)]
    fn values(&mut self, attribute: u32, mut refused: impl FnMut(usize, &[u32]) -> u32) -> Gene {
        let domain = self.domains[attribute as usize];
        let detail = self.details.len();
        let mut count = 0;
        for word in 0..domain.bit_words() {
            let bits = refused(word, &self.details);
            count += bits.count_ones();
            self.details.push(bits);
        }
        let mut bits = self.details[detail];
        let fits = domain.bit_words() == 1;
        // Once the refusals run out, every further place holds the test for a known value.
        let tests = [(); INLINE_TESTS].map(|()| {
            let place = bits.trailing_zeros().min(domain.value_rows);
            bits &= bits.wrapping_sub(1);
            Test::clear(domain.row(place as usize))
        });
        Gene {
            tests,
            attribute,
            detail: detail as u32,
            test_count: if fits { count as u16 + u16::from(domain.has_unknown) } else { u16::MAX },
            length: (FULL_LENGTH * count as f32 / domain.value_rows as f32) as u16,
        }
    }

    /// Free of branches, since no CPU could predict them.
    #[inline(always)]
    fn interval(&mut self, attribute: u32, [a, b]: [f32; 2]) -> Gene {
        let domain @ Domain { low, high, .. } = self.domains[attribute as usize];
        let (start, end) = (if a < b { a } else { b }, if a > b { a } else { b });
        let middles = &self.middles[attribute as usize * self.middles_each..][..self.middles_each];
        let cuts = domain.value_rows as usize;
        let (mut below, mut up_to) = (0, 0);
        for middles in middles {
            below += middles.iter().map(|&middle| u32::from(middle < start)).sum::<u32>() as usize;
            up_to += middles.iter().map(|&middle| u32::from(middle <= end)).sum::<u32>() as usize;
        }
        let (below, up_to) = (below.min(cuts), up_to.max(1));
        let lower = Test::clear(domain.row(below.saturating_sub(1)));
        // An upper bound already refuses an unknown value.
        let upper = std::hint::select_unpredictable(
            up_to <= cuts,
            Test::set(domain.row(up_to - 1)),
            domain.known(),
        );
        let first = std::hint::select_unpredictable(below > 0, lower, upper);
        let detail = self.details.len() as u32;
        self.details.extend([start.to_bits(), end.to_bits()]);
        Gene {
            tests: [first, upper, upper, upper, upper],
            attribute,
            detail,
            test_count: u16::from(below > 0) + u16::from((up_to <= cuts) | domain.has_unknown),
            // A constant attribute gives NaN, which the cast makes 0.
            length: (FULL_LENGTH * (1.0 - (end - start) / (high - low))) as u16,
        }
    }
}

/// `f32::clamp` without its check, and with the lower limit winning should rounding cross them.
fn clamp(value: f32, low: f32, high: f32) -> f32 {
    let value = if value < high { value } else { high };
    if value > low { value } else { low }
}
