//! Samples of pairs, drawn protein by protein so that each gives contacts and non-contacts in the
//! same ratio.

use std::collections::HashSet;

use contactrules_assess::SeparationRange;
use contactrules_protein::ContactMap;
use contactrules_rules::Random;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::KnownChain;

const MIN_SEPARATION: usize = SeparationRange::MIN_SEPARATION;

/// The size and balance of a sample.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sampling {
    /// Pairs in all; fewer if the chains have too few contacts.
    pub size: usize,
    /// Non-contacts for each contact.
    pub ratio: f32,
}

impl Sampling {
    /// Names the first setting that is out of its range.
    pub fn check(&self) -> contactrules_io::Result<()> {
        super::demand(&[
            (self.size > 0, "the sample size must be at least 1"),
            ((0.01..=1000.0).contains(&self.ratio), "the ratio must be from 0.01 to 1,000"),
        ])
    }
}

impl Default for Sampling {
    /// The paper's.
    fn default() -> Self {
        Self { size: 660_000, ratio: 2.0 }
    }
}

/// Two observed residues of one chain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LabelledPair {
    pub i: usize,
    pub j: usize,
    pub is_contact: bool,
}

/// Every pair of observed residues that is far enough apart in the sequence.
pub fn all_pairs(map: &ContactMap) -> impl Iterator<Item = LabelledPair> {
    let length = map.sequence_length();
    let pairs = (0..length).flat_map(move |i| (i + MIN_SEPARATION..length).map(move |j| (i, j)));
    pairs.filter_map(|(i, j)| Some(LabelledPair { i, j, is_contact: map.is_contact(i, j)? }))
}

pub struct Sampler<'a> {
    chains: Vec<Pool<'a>>,
    /// The share of each chain's contacts that a sample takes.
    share: f32,
    ratio: f32,
}

struct Pool<'a> {
    map: &'a ContactMap,
    contacts: Vec<LabelledPair>,
    non_contacts: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(chains: &[&'a KnownChain], sampling: &Sampling) -> Self {
        let pool = |chain: &&'a KnownChain| {
            let mut pool = Pool { map: &chain.contacts, contacts: Vec::new(), non_contacts: 0 };
            for pair in all_pairs(pool.map) {
                if pair.is_contact { pool.contacts.push(pair) } else { pool.non_contacts += 1 }
            }
            pool
        };
        let chains: Vec<Pool> = chains.par_iter().map(pool).collect();
        let contacts: usize = chains.iter().map(|pool| pool.contacts.len()).sum();
        let wanted = sampling.size as f32 / (1.0 + sampling.ratio);
        Self { chains, share: (wanted / contacts as f32).min(1.0), ratio: sampling.ratio }
    }

    /// The pairs of each chain in the sample with this number.
    pub fn draw(&self, seed: u64, sample: usize) -> Vec<Vec<LabelledPair>> {
        let draw = |(chain, pool): (usize, &Pool)| {
            let random = &mut Random::for_job(seed, "sample", &[sample, chain]);
            // Rounding at random keeps the total right when each chain gives only a few pairs.
            let mut round = |count: f32| count as usize + usize::from(random.chance(count.fract()));
            let contacts = round(self.share * pool.contacts.len() as f32);
            let non_contacts = round(self.ratio * contacts as f32);
            let mut pairs = choose(pool.contacts.clone(), contacts, random);
            pairs.extend(pool.draw_non_contacts(non_contacts, random));
            pairs
        };
        self.chains.par_iter().enumerate().map(draw).collect()
    }
}

impl Pool<'_> {
    fn draw_non_contacts(&self, count: usize, random: &mut Random) -> Vec<LabelledPair> {
        // Drawing until enough are new is quick only while most are still undrawn.
        if 2 * count >= self.non_contacts {
            return choose(all_pairs(self.map).filter(|p| !p.is_contact).collect(), count, random);
        }
        let observed: Vec<usize> = self.map.observed().collect();
        let (mut pairs, mut seen) = (Vec::new(), HashSet::with_capacity(count));
        while pairs.len() < count {
            let [a, b] = [(); 2].map(|()| observed[random.below(observed.len())]);
            let (i, j) = (a.min(b), a.max(b));
            let qualifies = j - i >= MIN_SEPARATION && self.map.is_contact(i, j) == Some(false);
            if qualifies && seen.insert((i, j)) {
                pairs.push(LabelledPair { i, j, is_contact: false });
            }
        }
        pairs
    }
}

fn choose(mut pairs: Vec<LabelledPair>, count: usize, random: &mut Random) -> Vec<LabelledPair> {
    random.shuffle(&mut pairs);
    pairs.truncate(count);
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::chain;

    #[test]
    fn each_protein_gives_distinct_true_pairs_in_the_ratio() {
        let chains = [chain(0, 40), chain(1, 90), chain(2, 200)];
        let chains: Vec<&KnownChain> = chains.iter().collect();
        // The higher ratio takes most of the shortest chain's non-contacts.
        for (ratio, size) in [(2, 600), (9, 5000)] {
            let sampler = Sampler::new(&chains, &Sampling { size, ratio: ratio as f32 });
            let sample = sampler.draw(1, 0);
            assert!(sample.iter().map(Vec::len).sum::<usize>().abs_diff(size) <= 3 * (ratio + 1));
            for (chain, pairs) in chains.iter().zip(&sample) {
                let contacts = pairs.iter().filter(|pair| pair.is_contact).count();
                assert!(contacts > 0 && pairs.len() == (1 + ratio) * contacts);
                assert_eq!(pairs.iter().collect::<HashSet<_>>().len(), pairs.len());
                for &LabelledPair { i, j, is_contact } in pairs {
                    assert!(j >= i + 6 && i != 3);
                    assert_eq!(chain.contacts.is_contact(i, j), Some(is_contact));
                }
            }
            assert_eq!(sampler.draw(1, 0), sample);
            assert_ne!(sampler.draw(1, 1), sample);
        }
    }
}
