//! The scores of a plain yes or no for each pair, as MECoMaP's papers report them.

use contactrules_protein::ContactMap;
use serde::{Deserialize, Serialize};

use crate::SeparationRange;

/// How well some pairs, all called contacts, match the true ones at separation 6 or more.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Calls {
    /// How many pairs of observed residues were called.
    pub called: f64,
    /// The share of the true contacts that were called: recall.
    pub coverage: f64,
    /// The share of the called pairs that are contacts: precision. It is 0 if there are none.
    pub accuracy: f64,
    /// The harmonic mean of the two.
    pub f_measure: f64,
}

impl Calls {
    /// Each pair must come once.
    pub fn of(pairs: impl IntoIterator<Item = (usize, usize)>, truth: &ContactMap) -> Self {
        let apart =
            pairs.into_iter().filter(|&(i, j)| i.abs_diff(j) >= SeparationRange::MIN_SEPARATION);
        let outcomes = apart.filter_map(|(i, j)| truth.is_contact(i, j));
        let (called, correct) =
            outcomes.fold((0, 0), |(all, right), touches| (all + 1, right + usize::from(touches)));
        Self::from_counts(called, correct, truth.contacts(SeparationRange::MIN_SEPARATION).len())
    }

    /// From the numbers of called pairs, of those that are right, and of true contacts.
    pub fn from_counts(called: usize, correct: usize, contacts: usize) -> Self {
        let [called, correct, contacts] = [called, correct, contacts].map(|count| count as f64);
        let share = |whole: f64| correct / whole.max(1.0);
        Self {
            called,
            coverage: share(contacts),
            accuracy: share(called),
            f_measure: 2.0 * share(called + contacts),
        }
    }

    /// The mean of each figure over proteins.
    pub fn mean(all: &[Self]) -> Self {
        let mean = |figure: fn(&Self) -> f64| {
            all.iter().map(figure).sum::<f64>() / all.len().max(1) as f64
        };
        Self {
            called: mean(|own| own.called),
            coverage: mean(|own| own.coverage),
            accuracy: mean(|own| own.accuracy),
            f_measure: mean(|own| own.f_measure),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_and_unobserved_pairs_do_not_count() {
        // Only the residues 0, 10 and 20 touch, and 5 is unobserved.
        let point = |at: usize| {
            (at != 5).then_some([
                if at.is_multiple_of(10) { 0.0 } else { 20.0 * at as f32 },
                0.0,
                0.0,
            ])
        };
        let truth = ContactMap::new((0..25).map(point));
        let calls = Calls::of([(0, 10), (1, 12), (0, 3), (5, 20)], &truth);
        assert_eq!(
            calls,
            Calls { called: 2.0, coverage: 1.0 / 3.0, accuracy: 0.5, f_measure: 0.4 }
        );
        assert_eq!(Calls::of([], &truth), Calls::default());
    }
}
