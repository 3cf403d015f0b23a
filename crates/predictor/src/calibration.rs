//! From a pair's score to its probability of contact, fitted on all pairs of held-out proteins.
//!
//! Each range of separation has its own rising curve. Training samples give every protein the same
//! ratio of contacts, which hides that they are rarer in a long chain, so the odds are also divided
//! by a power of the chain's length.

use contactrules_assess::SeparationRange;
use contactrules_evidence::sigmoid;
use contactrules_protein::ContactMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const REFERENCE_LENGTH: f32 = 150.0;
const LENGTH_POWERS: [f32; 7] = [0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5];
/// A knot rests on at least this many contacts, and on more away from both ends of the curve.
const MIN_CONTACTS_IN_A_KNOT: usize = 40;

/// A held-out pair.
#[derive(Debug, Clone, Copy)]
struct Outcome {
    score: f32,
    chain_length: u16,
    is_contact: bool,
}

/// A curve for each [`SeparationRange`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calibration([Curve; 3]);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Curve {
    /// Scores and their log-odds at the reference length, both strictly rising.
    knots: Vec<(f32, f32)>,
    length_power: f32,
}

impl Calibration {
    /// From the true contacts and the scored pairs of each chain.
    pub fn of_chains<'a>(
        chains: impl Iterator<Item = (&'a ContactMap, impl Iterator<Item = (usize, usize, f32)>)>,
    ) -> Self {
        let mut by_range: [Vec<Outcome>; 3] = Default::default();
        for (contacts, scores) in chains {
            let chain_length = contacts.sequence_length() as u16;
            for (i, j, score) in scores {
                if let Some((range, is_contact)) =
                    SeparationRange::of(j - i).zip(contacts.is_contact(i, j))
                {
                    by_range[range as usize].push(Outcome { score, chain_length, is_contact });
                }
            }
        }
        Self::fit(by_range)
    }

    fn fit(by_range: [Vec<Outcome>; 3]) -> Self {
        Self(by_range.map(|mut outcomes| {
            outcomes.par_sort_by(|a, b| b.score.total_cmp(&a.score));
            let curves = LENGTH_POWERS.par_iter().map(|&power| Curve::fit(&outcomes, power));
            let scored = curves.map(|curve| (curve.log_loss(&outcomes), curve));
            scored.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are powers to try").1
        }))
    }

    /// Turns the scores of one chain into probabilities.
    pub fn for_length(&self, length: usize) -> impl Fn(SeparationRange, f32) -> f32 {
        let log_length = log_length(length);
        move |range, score| sigmoid(self.0[range as usize].log_odds(score, log_length))
    }
}

fn log_length(length: usize) -> f32 {
    (length as f32 / REFERENCE_LENGTH).ln()
}

/// Pairs with neighbouring scores.
#[derive(Debug, Clone, Copy, Default)]
struct Group {
    score_sum: f64,
    pairs: usize,
    contacts: usize,
    /// Each counts for what it would at the reference length.
    non_contacts: f64,
}

impl Group {
    fn absorb(&mut self, other: Self) {
        self.score_sum += other.score_sum;
        self.pairs += other.pairs;
        self.contacts += other.contacts;
        self.non_contacts += other.non_contacts;
    }

    fn knot(&self) -> (f32, f32) {
        let odds = (self.contacts as f64 + 0.5) / (self.non_contacts + 0.5);
        ((self.score_sum / self.pairs as f64) as f32, odds.ln() as f32)
    }
}

impl Curve {
    /// `outcomes` are in falling order of score. Neighbouring groups that do not fall are pooled.
    fn fit(outcomes: &[Outcome], length_power: f32) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        let (mut group, mut contacts_above) = (Group::default(), 0);
        let contacts = outcomes.iter().filter(|outcome| outcome.is_contact).count();
        let mut ties = outcomes.chunk_by(|a, b| a.score == b.score).peekable();
        while let Some(tied) = ties.next() {
            for outcome in tied {
                let weight = (-length_power * log_length(outcome.chain_length.into())).exp();
                group.absorb(Group {
                    score_sum: outcome.score.into(),
                    pairs: 1,
                    contacts: outcome.is_contact.into(),
                    non_contacts: if outcome.is_contact { 0.0 } else { weight.into() },
                });
            }
            let from_nearer_end = contacts_above.min(contacts - contacts_above);
            let is_full = group.contacts >= MIN_CONTACTS_IN_A_KNOT.max(from_nearer_end / 4);
            if is_full || ties.peek().is_none() {
                contacts_above += group.contacts;
                while let Some(above) = groups.pop_if(|above| {
                    let (above, own) = (above.knot(), group.knot());
                    above.0 <= own.0 || above.1 <= own.1
                }) {
                    group.absorb(above);
                }
                groups.push(std::mem::take(&mut group));
            }
        }
        Self { knots: groups.iter().rev().map(Group::knot).collect(), length_power }
    }

    /// Past the outer knots the curve goes on at half its mean slope: order is kept, and little is
    /// claimed that the held-out proteins did not show.
    fn log_odds(&self, score: f32, log_length: f32) -> f32 {
        let slope = |from: (f32, f32), to: (f32, f32)| (to.1 - from.1) / (to.0 - from.0);
        let above = self.knots.partition_point(|knot| knot.0 <= score);
        let (from, slope) = match *self.knots.as_slice() {
            [] => ((0.0, -4.0), 0.0),
            [only] => (only, 0.0),
            [first, .., last] if above == 0 => (first, slope(first, last) / 2.0),
            [first, .., last] if above == self.knots.len() => (last, slope(first, last) / 2.0),
            ref knots => (knots[above - 1], slope(knots[above - 1], knots[above])),
        };
        from.1 + slope * (score - from.0) - self.length_power * log_length
    }

    fn log_loss(&self, outcomes: &[Outcome]) -> f64 {
        let loss = |outcome: &Outcome| {
            let log_odds = self.log_odds(outcome.score, log_length(outcome.chain_length.into()));
            f64::from(if outcome.is_contact { -log_odds } else { log_odds }.exp().ln_1p())
        };
        outcomes.iter().map(loss).sum()
    }
}

#[cfg(test)]
mod tests {
    use contactrules_rules::Random;

    use super::*;

    fn truth(score: f32, length: usize) -> f32 {
        1.0 / (1.0 + (3.0 - 1.5 * score + log_length(length)).exp())
    }

    #[test]
    fn a_known_curve_and_its_length_effect_are_recovered() {
        let random = &mut Random::for_job(1, "test", &[]);
        let mut outcome = |_| {
            let (score, length) = (6.0 * random.unit() - 3.0, [75, 300][random.below(2)]);
            Outcome {
                score,
                chain_length: length as u16,
                is_contact: random.chance(truth(score, length)),
            }
        };
        let long = (0..200_000).map(&mut outcome).collect();
        let calibration = Calibration::fit([Vec::new(), Vec::new(), long]);
        for length in [75, 300] {
            let probability = |score| calibration.for_length(length)(SeparationRange::Long, score);
            for score in [-2.0, 0.0, 1.0, 2.0] {
                assert!(
                    (probability(score) - truth(score, length)).abs() < 0.03,
                    "{score} {length}"
                );
            }
            let curve: Vec<f32> = (-50..50).map(|step| probability(step as f32 / 10.0)).collect();
            assert!(curve.is_sorted_by(|a, b| a < b));
        }
    }

    #[test]
    fn scores_that_say_nothing_give_the_base_rate() {
        let outcome = |n| Outcome { score: 1.0, chain_length: 150, is_contact: n % 10 == 0 };
        let calibration = Calibration::fit([(0..1000).map(outcome).collect(), vec![], vec![]]);
        assert!((calibration.for_length(150)(SeparationRange::Short, 7.0) - 0.1).abs() < 0.001);
    }
}
