//! Which chains are used, and for what.

mod filters;
mod sampling;

use contactrules_io::{Digest, Error, Result};
use contactrules_rules::Random;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::filters::Filters;
pub use self::sampling::Sampling;
pub(crate) use self::sampling::{LabelledPair, Sampler, all_pairs};
use crate::chain::digest_of_rows;
use crate::{KnownChain, Query};

/// How the chains are chosen and split.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    /// The seed of every random choice.
    pub seed: u64,
    /// Which structures are good enough.
    pub filters: Filters,
    /// The share of the sequences that are kept for validation and calibration.
    pub held_out: f32,
    /// Which training chains also give pairs.
    pub thinning: Thinning,
}

/// Keeps the pairs of long chains from swamping the rest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Thinning {
    /// Chains of at least this many residues are long.
    pub long_from: usize,
    /// The share of the long chains that are kept.
    pub keep_long: f32,
    /// The share of the others that are kept.
    pub keep_short: f32,
}

impl Selection {
    /// Names the first setting that is out of its range.
    pub fn check(&self) -> Result<()> {
        let Self { held_out, thinning, filters, .. } = self;
        let is_share = |share: f32| (0.0..=1.0).contains(&share);
        demand(&[
            (filters.max_resolution > 0.0, "the limit on resolution must be above 0"),
            (filters.max_r_factor > 0.0, "the limit on the R factor must be above 0"),
            (*held_out > 0.0 && *held_out < 1.0, "the held-out share must be between 0 and 1"),
            (is_share(thinning.keep_long), "the share of long chains kept must be from 0 to 1"),
            (is_share(thinning.keep_short), "the share of short chains kept must be from 0 to 1"),
        ])
    }
}

/// Fails with the first demand that does not hold.
pub(crate) fn demand(demands: &[(bool, &str)]) -> Result<()> {
    demands.iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, demand)| Err(Error::new(demand)))
}

impl Default for Selection {
    /// The paper's.
    fn default() -> Self {
        let thinning = Thinning { long_from: 250, keep_long: 0.2, keep_short: 1.0 };
        Self { seed: 1, filters: Filters::default(), held_out: 0.1, thinning }
    }
}

/// Some of the chains of a [`Dataset`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// Every chain.
    All,
    /// Those not held out. The per-residue predictors learn from these.
    Training,
    /// The training chains that survive thinning. The contact rules learn from these.
    Thinned,
    /// Those that no rule learns from.
    HeldOut,
}

/// Chains, split by protein.
pub struct Dataset {
    chains: Vec<KnownChain>,
    /// The narrowest part that each chain is in.
    parts: Vec<Part>,
}

impl Dataset {
    /// Splits chains that passed the filters. Chains with one sequence are held out together.
    pub fn new(mut chains: Vec<KnownChain>, selection: &Selection) -> Self {
        chains.sort_by(|a, b| a.id.cmp(&b.id));
        let random = &mut Random::for_job(selection.seed, "split", &[]);
        let fingerprints: Vec<u64> = chains.iter().map(|chain| chain.query.fingerprint()).collect();
        let mut sequences = fingerprints.clone();
        sequences.sort_unstable();
        sequences.dedup();
        let mut held_out = draw(sequences, selection.held_out, random);
        held_out.sort_unstable();
        let part = |fingerprint| match held_out.binary_search(fingerprint) {
            Ok(_) => Part::HeldOut,
            Err(_) => Part::Training,
        };
        let mut parts: Vec<Part> = fingerprints.iter().map(part).collect();

        let Thinning { long_from, keep_long, keep_short } = selection.thinning;
        let (long, short) = (0..chains.len())
            .filter(|&chain| parts[chain] == Part::Training)
            .partition(|&chain| chains[chain].query.sequence().len() >= long_from);
        for chain in [draw(long, keep_long, random), draw(short, keep_short, random)].concat() {
            parts[chain] = Part::Thinned;
        }
        Self { chains, parts }
    }

    /// The chains of one part, in the order of their ids.
    pub fn chains(&self, part: Part) -> Vec<&KnownChain> {
        let belongs = |own: Part| match part {
            Part::All => true,
            Part::Training => own != Part::HeldOut,
            _ => own == part,
        };
        self.chains
            .iter()
            .zip(&self.parts)
            .filter(|(_, own)| belongs(**own))
            .map(|(c, _)| c)
            .collect()
    }

    /// The training chains, if they are enough to deal into two folds.
    pub(crate) fn checked_training(&self) -> Result<Vec<&KnownChain>> {
        let chains = self.chains(Part::Training);
        let varies =
            chains.iter().any(|chain| chain.query.sequence() != chains[0].query.sequence());
        demand(&[(varies, "training needs at least two sequences besides those held out")])?;
        Ok(chains)
    }

    pub(crate) fn digest_with_alignments(&self) -> Digest {
        let of_chain = |chain: &KnownChain| chain.query.alignment.as_deref().map(digest_of_rows);
        Digest::of(&(self.digest(), self.chains.par_iter().map(of_chain).collect::<Vec<_>>()))
    }

    pub(crate) fn digest(&self) -> Digest {
        Digest::of(&self.chains.par_iter().map(KnownChain::digest).collect::<Vec<_>>())
    }
}

/// The sorted fingerprints of two folds. Dealing sequences, not chains, keeps two structures of one
/// protein together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Folds([Vec<u64>; 2]);

impl Folds {
    pub fn deal(chains: &[&KnownChain], seed: u64) -> Self {
        let mut first: Vec<u64> = chains.iter().map(|chain| chain.query.fingerprint()).collect();
        first.sort_unstable();
        first.dedup();
        Random::for_job(seed, "folds", &[]).shuffle(&mut first);
        let second = first.split_off(first.len() / 2);
        Self([first, second].map(|mut members| {
            members.sort_unstable();
            members
        }))
    }

    /// The fold that holds the query's sequence, if one does.
    pub fn of(&self, query: &Query) -> Option<usize> {
        let fingerprint = query.fingerprint();
        self.0.iter().position(|members| members.binary_search(&fingerprint).is_ok())
    }
}

/// A random share of `items`, and at least one if the share is above 0.
fn draw<T>(mut items: Vec<T>, share: f32, random: &mut Random) -> Vec<T> {
    random.shuffle(&mut items);
    let count = (share * items.len() as f32).round() as usize;
    items.truncate(count.max(usize::from(share > 0.0)));
    items
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::chain;

    fn ids(dataset: &Dataset, part: Part) -> Vec<String> {
        dataset.chains(part).iter().map(|chain| chain.id.clone()).collect()
    }

    #[test]
    fn a_tenth_is_held_out_and_a_fifth_of_the_long_chains_is_kept() {
        let chains =
            || (0..200).map(|number| chain(number, if number % 2 == 0 { 60 } else { 250 }));
        let dataset = Dataset::new(chains().collect(), &Selection::default());
        let count = |part, length| {
            dataset
                .chains(part)
                .iter()
                .filter(|chain| chain.query.sequence().len() == length)
                .count()
        };
        assert_eq!(ids(&dataset, Part::HeldOut).len(), 20);
        assert!(
            ids(&dataset, Part::HeldOut)
                .iter()
                .all(|id| !ids(&dataset, Part::Training).contains(id))
        );
        assert_eq!(count(Part::Thinned, 60), count(Part::Training, 60));
        assert_eq!(count(Part::Thinned, 250), (count(Part::Training, 250) + 2) / 5);

        let reversed = Dataset::new(chains().rev().collect(), &Selection::default());
        assert_eq!(ids(&reversed, Part::Thinned), ids(&dataset, Part::Thinned));
        let reseeded =
            Dataset::new(chains().collect(), &Selection { seed: 2, ..Selection::default() });
        assert_ne!(ids(&reseeded, Part::HeldOut), ids(&dataset, Part::HeldOut));
    }

    #[test]
    fn two_structures_of_one_protein_are_never_split() {
        let twin =
            |number: usize| KnownChain { id: format!("twin{number}"), ..chain(number / 2, 60) };
        let dataset = Dataset::new((0..80).map(twin).collect(), &Selection::default());
        let held_out = dataset.chains(Part::HeldOut);
        assert_eq!(held_out.len(), 8);
        assert!(
            dataset
                .chains(Part::Training)
                .iter()
                .all(|a| held_out.iter().all(|b| a.query != b.query))
        );
    }
}
