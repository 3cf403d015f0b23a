use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Settings, WeightedRules};
use crate::{CutPoints, Examples, Kernel, Random, TrainingIndex};

/// Weighted rules for each class against the others. Of two classes only the second has any, since
/// the log-odds of the first is its opposite.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Scorecard {
    cut_points: CutPoints,
    classes: Vec<String>,
    lists: Vec<WeightedRules>,
}

#[derive(Deserialize)]
struct Unchecked {
    cut_points: CutPoints,
    classes: Vec<String>,
    lists: Vec<WeightedRules>,
}

impl TryFrom<Unchecked> for Scorecard {
    type Error = &'static str;

    fn try_from(Unchecked { cut_points, classes, lists }: Unchecked) -> Result<Self, Self::Error> {
        let is_whole = !lists.is_empty() && lists.len() == scored(classes.len()).len();
        if !is_whole || !lists.iter().all(|list| list.fits(&cut_points)) {
            return Err("the weighted rules do not fit their cut points and classes");
        }
        Ok(Self { cut_points, classes, lists })
    }
}

/// The classes that have rules.
fn scored(class_count: usize) -> std::ops::Range<usize> {
    usize::from(class_count == 2)..class_count
}

impl Scorecard {
    /// Boosts the classes in parallel. `settings` must pass [`Settings::check`].
    pub fn learn(
        index: &TrainingIndex,
        classes: Vec<String>,
        settings: &Settings,
        seed: u64,
        observer: &dyn contactrules_io::Observer,
    ) -> Self {
        observer.begin("Rounds", 0, (scored(classes.len()).len() * settings.rounds) as u64);
        let boost = |class| {
            let random = &mut Random::for_job(seed, "boost", &[class]);
            WeightedRules::learn(index, class, None, settings, random, observer)
        };
        let lists = scored(classes.len()).into_par_iter().with_max_len(1).map(boost).collect();
        Self { cut_points: index.cut_points.clone(), classes, lists }
    }

    /// The attributes and their cut points.
    pub fn cut_points(&self) -> &CutPoints {
        &self.cut_points
    }

    /// The names of the classes.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// Each class that has rules, with them.
    pub fn lists(&self) -> impl ExactSizeIterator<Item = (usize, &WeightedRules)> {
        scored(self.classes.len()).zip(&self.lists)
    }

    /// The log-odds by example, and then by each of [`Scorecard::lists`].
    pub fn log_odds(&self, examples: &dyn Examples) -> Vec<f32> {
        WeightedRules::sums(&self.lists, Kernel::fastest(), &self.cut_points, examples)
    }

    /// The likeliest class of each example.
    pub fn classify(&self, examples: &dyn Examples) -> Vec<usize> {
        let likeliest = |log_odds: &[f32]| match *log_odds {
            [second] if self.classes.len() == 2 => usize::from(second > 0.0),
            _ => (0..log_odds.len())
                .max_by(|&a, &b| log_odds[a].total_cmp(&log_odds[b]))
                .unwrap_or(0),
        };
        self.log_odds(examples).chunks(self.lists.len()).map(likeliest).collect()
    }
}
