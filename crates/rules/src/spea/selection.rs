//! From the fronts of many runs to the rules of one set.

use std::slice;

use super::front::{Goal, Scored};
use crate::matcher::Coverage;
use crate::{Accepted, Condition, TrainingIndex, rule};

/// The set predicts the class if any rule matches. Each run's rules are offered in falling order of
/// F-measure, and one is taken if it raises the F-measure of the whole set. A rule whose region
/// another contains is then dropped, which changes no prediction.
pub fn select(index: &TrainingIndex, goal: Goal, fronts: Vec<Vec<Scored>>) -> Vec<Scored> {
    let (mut chosen, mut unmatched, mut total) =
        (Vec::new(), index.everything(), Coverage::default());
    for mut front in fronts {
        front.sort_by(|a, b| goal.f_measure(b.coverage).total_cmp(&goal.f_measure(a.coverage)));
        for rule in front {
            let new = index.coverages(slice::from_ref(&rule.tests), goal.class, &unmatched)[0];
            let with = Coverage {
                matched: total.matched + new.matched,
                correct: total.correct + new.correct,
            };
            if goal.f_measure(with) > goal.f_measure(total) {
                index.take_matches(&rule.tests, &mut unmatched);
                chosen.push(rule);
                total = with;
            }
        }
    }
    // A rule that was taken matched something new, so only a later one can contain another.
    let regions: Vec<_> =
        chosen.iter().map(|own| rule::conditions(&own.tests, index.cut_points)).collect();
    let is_needed =
        |place: usize| !regions[place + 1..].iter().any(|later| contains(later, &regions[place]));
    chosen
        .into_iter()
        .enumerate()
        .filter(|(place, _)| is_needed(*place))
        .map(|(_, rule)| rule)
        .collect()
}

pub fn contains(outer: &[Condition], inner: &[Condition]) -> bool {
    let implies = |narrow: &Condition, wide: &Condition| match (&narrow.accepted, &wide.accepted) {
        _ if narrow.attribute != wide.attribute => false,
        (Accepted::Interval { above, up_to }, Accepted::Interval { above: low, up_to: high }) => {
            low <= above && up_to <= high
        }
        (Accepted::Values(few), Accepted::Values(many)) => {
            few.iter().zip(many).all(|(few, many)| few <= many)
        }
        _ => false,
    };
    outer.iter().all(|wide| inner.iter().any(|narrow| implies(narrow, wide)))
}
