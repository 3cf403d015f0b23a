//! What a model's rules use: the counts of section 4 of Bacardit et al. (Bioinformatics 28:2441,
//! 2012). Attributes that are used equally often share the mean of their ranks.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use statrs::statistics::{Data, OrderStatistics, RankTieBreaker, Statistics};

use crate::Listing;

/// The use that some rules make of their attributes. Defaults and biases are not rules.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Mining<'a> {
    /// How many lists of rules there are.
    pub sets: usize,
    /// How many rules they have in all.
    pub rules: usize,
    /// The sizes of the lists.
    pub rules_per_set: Sizes,
    /// How many attributes the rules test.
    pub conditions_per_rule: Sizes,
    /// Every attribute that was on offer, the most used first.
    pub attributes: Vec<AttributeUse<'a>>,
    /// Every two attributes that meet in a rule, the most frequent first.
    pub pairs: Vec<PairUse<'a>>,
}

/// A mean and a standard deviation, that of the whole population as in the paper.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Spread {
    /// Zero if there are no values.
    pub mean: f64,
    /// Zero if there are no values.
    pub deviation: f64,
}

/// How some sizes are distributed.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Sizes {
    /// Their mean and deviation.
    #[serde(flatten)]
    pub spread: Spread,
    /// Each size that occurs, ascending, with how often.
    pub counts: Vec<(usize, usize)>,
}

/// How often one attribute is tested.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct AttributeUse<'a> {
    /// From 1.
    pub rank: f64,
    /// The attribute.
    pub name: &'a str,
    /// The rules that test it.
    pub rules: usize,
    /// Those as a percentage of all rules: the paper's "ratio".
    pub percent: f64,
}

/// How often two attributes are tested together.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PairUse<'a> {
    /// The more used attribute first.
    pub names: [&'a str; 2],
    /// The rules that test both.
    pub rules: usize,
    /// Those as a percentage of all rules.
    pub percent: f64,
}

/// The ranks of a group of attributes.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct GroupRank<K> {
    /// What they have in common.
    pub name: K,
    /// How many they are.
    pub attributes: usize,
    /// The lowest of their ranks.
    pub best_rank: f64,
    /// All their ranks.
    pub rank: Spread,
}

impl Spread {
    fn of(values: &[f64]) -> Self {
        if values.is_empty() {
            return Self::default();
        }
        Self { mean: values.mean(), deviation: values.population_std_dev() }
    }
}

impl Sizes {
    fn of(mut sizes: Vec<usize>) -> Self {
        sizes.sort_unstable();
        Self {
            spread: Spread::of(&sizes.iter().map(|&size| size as f64).collect::<Vec<_>>()),
            counts: sizes.chunk_by(usize::eq).map(|same| (same[0], same.len())).collect(),
        }
    }
}

/// The attributes of all lists, which may have different ones, joined by name.
#[derive(Default)]
struct Census<'a> {
    places: HashMap<&'a str, u32>,
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    name: &'a str,
    rules: usize,
    /// The place of each later attribute of each of its rules.
    partners: Vec<u32>,
}

impl<'a> Census<'a> {
    fn place(&mut self, name: &'a str) -> u32 {
        *self.places.entry(name).or_insert_with(|| {
            self.entries.push(Entry { name, rules: 0, partners: Vec::new() });
            self.entries.len() as u32 - 1
        })
    }

    fn count_rule(&mut self, places: &mut [u32]) {
        places.sort_unstable();
        for (at, &place) in places.iter().enumerate() {
            let entry = &mut self.entries[place as usize];
            entry.rules += 1;
            entry.partners.extend(&places[at + 1..]);
        }
    }

    /// Each pair with its number of rules.
    fn pairs(&mut self) -> Vec<([&'a str; 2], usize)> {
        self.entries.iter_mut().for_each(|entry| entry.partners.sort_unstable());
        let mut pairs = Vec::new();
        for entry in &self.entries {
            pairs.extend(entry.partners.chunk_by(u32::eq).map(|same| {
                let mut both = [entry, &self.entries[same[0] as usize]];
                both.sort_by_key(|own| Reverse(own.rules));
                (both.map(|own| own.name), same.len())
            }));
        }
        pairs
    }
}

impl<'a> Mining<'a> {
    /// Counts over all the rules of `listings`.
    pub fn of(listings: &[Listing<'a>]) -> Self {
        let (mut census, mut set_sizes, mut lengths) = (Census::default(), Vec::new(), Vec::new());
        for run in listings.chunk_by(|a, b| std::ptr::eq(a.cut_points, b.cut_points)) {
            let places: Vec<u32> =
                run[0].cut_points.attributes().map(|own| census.place(&own.name)).collect();
            for listing in run {
                let before = lengths.len();
                for rule in listing.rules() {
                    let mut tested: Vec<_> =
                        rule.conditions.iter().map(|own| places[own.attribute]).collect();
                    census.count_rule(&mut tested);
                    lengths.push(tested.len());
                }
                set_sizes.push(lengths.len() - before);
            }
        }

        let total = lengths.len();
        let percent = |rules: usize| 100.0 * rules as f64 / total.max(1) as f64;
        let pair = |(names, rules)| PairUse { names, rules, percent: percent(rules) };
        let mut pairs: Vec<_> = census.pairs().into_iter().map(pair).collect();
        pairs.sort_by_key(|pair| Reverse(pair.rules));

        let disuse: Vec<f64> = census.entries.iter().map(|own| -(own.rules as f64)).collect();
        let ranks = Data::new(disuse).ranks(RankTieBreaker::Average);
        let attribute = |(&Entry { name, rules, .. }, rank): (&Entry<'a>, f64)| AttributeUse {
            rank,
            name,
            rules,
            percent: percent(rules),
        };
        let mut attributes: Vec<_> = census.entries.iter().zip(ranks).map(attribute).collect();
        attributes.sort_by_key(|attribute| Reverse(attribute.rules));
        Self {
            sets: listings.len(),
            rules: total,
            rules_per_set: Sizes::of(set_sizes),
            conditions_per_rule: Sizes::of(lengths),
            attributes,
            pairs,
        }
    }

    /// Groups the attributes by a key of their names, leaving out those with none. The group with
    /// the best mean rank comes first.
    pub fn groups<K: Ord>(&self, key: impl Fn(&str) -> Option<K>) -> Vec<GroupRank<K>> {
        let mut ranks: BTreeMap<K, Vec<f64>> = BTreeMap::new();
        for attribute in &self.attributes {
            if let Some(key) = key(attribute.name) {
                ranks.entry(key).or_default().push(attribute.rank);
            }
        }
        let group = |(name, ranks): (K, Vec<f64>)| GroupRank {
            name,
            attributes: ranks.len(),
            best_rank: ranks[0],
            rank: Spread::of(&ranks),
        };
        let mut groups: Vec<_> = ranks.into_iter().map(group).collect();
        groups.sort_by(|a, b| a.rank.mean.total_cmp(&b.rank.mean));
        groups
    }
}
