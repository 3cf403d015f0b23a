//! BioHEL (Bacardit, Burke and Krasnogor, Memetic Computing 1:55, 2009): a genetic search finds
//! one rule, the examples that it matches are set aside, and the search starts again.
//!
//! The search departs from the original in two ways, which let it run on rows of bits:
//! - An interval's bounds evolve freely, but are matched at the nearest cut points.
//! - The examples are shuffled once, with the classes evenly mixed, and each search cuts that order into strata from a new
//!   starting point. Set-aside examples keep their places, so strata are equal only on average.

mod configuration;
mod reward;
mod settings;
#[cfg(test)]
mod tests;
pub mod text;

pub use configuration::Configuration;
pub use settings::{DefaultClass, Settings};

use self::reward::Reward;
use crate::search::{Search, Seeds};
use crate::{Random, RuleSet, TrainingIndex};

const MAX_FAILURES_IN_A_ROW: usize = 3;

/// Learns one rule set, on the calling thread. `settings` must pass [`Settings::check`].
pub fn learn(index: &TrainingIndex, settings: &Settings, random: &mut Random) -> RuleSet {
    let default_class = settings.default_class.among(&index.class_counts);
    let allowed: Vec<u32> = (0..index.class_counts.len())
        .filter(|&class| Some(class) != default_class)
        .map(|class| class as u32)
        .collect();
    let rewards = Reward::of_each_class(settings, &index.class_counts);
    let mut remaining = index.everything();
    let mut seeds = Seeds::new(index, &allowed);
    let mut search = Search::new(index, &settings.search, &allowed);
    let mut rule_set = RuleSet::new(index.class_counts.clone());

    let mut failures = 0;
    while failures < MAX_FAILURES_IN_A_ROW && !seeds.is_empty() {
        let best = (0..settings.repetitions)
            .map(|_| search.run(rewards.as_slice(), &remaining, &mut seeds, random))
            .min_by(|a, b| a.exception_length.total_cmp(&b.exception_length))
            .expect("there is at least one repetition");
        let mut left_over = remaining.clone();
        let counts = index.take_matches(&best.tests, &mut left_over);
        let class_size = rule_set.default_rule().counts[best.class];
        let wide_enough = rewards[best.class].accepts(counts[best.class], class_size);
        let rivals = counts.iter().filter(|&&count| count >= counts[best.class]).count() - 1;
        if wide_enough && rivals == 0 {
            rule_set.push(best.tests, best.class, &counts);
            remaining = left_over;
            seeds.keep_only(&remaining);
            failures = 0;
        } else {
            failures += 1;
        }
    }

    rule_set.close(default_class);
    rule_set
}
