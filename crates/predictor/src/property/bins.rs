use serde::{Deserialize, Serialize};

/// Cuts a measure into states: a value's state is the number of cuts below it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bins(pub Vec<f32>);

impl Bins {
    /// Gives the `states` shares of `values` as nearly equal as ties allow.
    pub fn of_equal_frequency(mut values: Vec<f32>, states: usize) -> Self {
        values.sort_unstable_by(f32::total_cmp);
        let steps: Vec<usize> =
            (1..values.len()).filter(|&at| values[at - 1] < values[at]).collect();
        let mut unused = steps.as_slice();
        let mut cuts = Vec::new();
        for state in 1..states {
            let wanted = state * values.len() / states;
            let nearest = (0..unused.len()).min_by_key(|&step| unused[step].abs_diff(wanted));
            let Some(nearest) = nearest else { break };
            cuts.push(values[unused[nearest] - 1].midpoint(values[unused[nearest]]));
            unused = &unused[nearest + 1..];
        }
        Self(cuts)
    }

    pub fn state(&self, value: f32) -> usize {
        self.0.iter().filter(|&&cut| cut < value).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distinct_values_are_shared_out_equally() {
        let bins = Bins::of_equal_frequency((0..100).rev().map(|v| v as f32).collect(), 5);
        assert_eq!(bins.0, [19.5, 39.5, 59.5, 79.5]);
        assert_eq!([19.0, 20.0, 99.0].map(|value| bins.state(value)), [0, 1, 4]);
    }

    #[test]
    fn a_large_tie_does_not_empty_a_state() {
        let layers = [vec![1.0; 50], vec![2.0; 20], vec![3.0; 15], vec![4.0; 10], vec![5.0; 5]];
        assert_eq!(Bins::of_equal_frequency(layers.concat(), 5).0, [1.5, 2.5, 3.5, 4.5]);
        assert!(Bins::of_equal_frequency(vec![1.0; 9], 5).0.is_empty());
    }
}
