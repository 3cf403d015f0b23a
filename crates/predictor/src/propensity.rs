//! Contact propensity, after Shackelford and Karplus (Proteins 69 S8:159, 2007): how much more
//! often two amino acids touch than their frequencies would have them.

use contactrules_assess::SeparationRange;
use contactrules_protein::AminoAcid;
use serde::{Deserialize, Serialize};

use crate::KnownChain;

const N: usize = AminoAcid::COUNT;

/// log2(f(a, b) / (g(a) g(b))), for the distribution f of the training contacts and g of the
/// training residues.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Propensity([[f32; N]; N]);

impl Propensity {
    pub fn count(chains: &[&KnownChain]) -> Self {
        // Every count starts at 1, and the last place takes the unknown residues.
        let (mut pairs, mut singles) = ([[1.0f64; N + 1]; N + 1], [1.0f64; N + 1]);
        for chain in chains {
            let kind = |position: usize| chain.query.sequence()[position].index();
            chain.contacts.observed().for_each(|position| singles[kind(position)] += 1.0);
            for (i, j) in chain.contacts.contacts(SeparationRange::MIN_SEPARATION) {
                pairs[kind(i)][kind(j)] += 1.0;
                pairs[kind(j)][kind(i)] += 1.0;
            }
        }
        let pair_total: f64 = pairs[..N].iter().flat_map(|row| &row[..N]).sum();
        let single_total: f64 = singles[..N].iter().sum();
        Self(std::array::from_fn(|a| {
            std::array::from_fn(|b| {
                let by_chance = singles[a] * singles[b] / (single_total * single_total);
                // Three decimals keep exported tables short, and are more than the counts support.
                ((pairs[a][b] / pair_total / by_chance).log2() * 1000.0).round() as f32 / 1000.0
            })
        }))
    }

    /// By the amino acids' indices; 0 if either is unknown.
    #[inline]
    pub fn between(&self, a: usize, b: usize) -> f32 {
        self.0.get(a).and_then(|row| row.get(b)).copied().unwrap_or(0.0)
    }
}

#[cfg(test)]
mod tests {
    use contactrules_protein::Sequence;

    use super::*;
    use crate::Query;
    use crate::testing::chain;

    #[test]
    fn amino_acids_that_always_touch_are_favoured_over_those_that_never_do() {
        // Neighbouring rows touch, so A meets R and R meets N, but A never meets N.
        let rows =
            Sequence::from_letters(&["A", "R", "N"].map(|letter| letter.repeat(10)).concat());
        let chain = KnownChain { query: Query::bare(&rows), ..chain(0, 30) };
        let propensity = Propensity::count(&[&chain; 50]);
        assert!(propensity.between(0, 1) > 0.5 && propensity.between(0, 2) < -5.0);
        assert_eq!(propensity.between(1, 0), propensity.between(0, 1));
        assert_eq!(propensity.between(0, AminoAcid::UNKNOWN.index()), 0.0);
    }
}
