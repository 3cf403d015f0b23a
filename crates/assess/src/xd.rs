//! Xd: how far the distances of the predicted pairs are shifted below those of all pairs.
//!
//! This is equation 2 of Bacardit et al. (2012), where 15 d_k comes to k for the kth bin.

const BINS: usize = 15;
const BIN_ANGSTROMS: f32 = 4.0;

#[derive(Default)]
pub struct DistanceHistogram {
    counts: [usize; BINS],
    /// Includes the pairs that are too far apart for any bin.
    total: usize,
}

impl DistanceHistogram {
    pub fn add(&mut self, distance: f32) {
        if let Some(count) = self.counts.get_mut((distance / BIN_ANGSTROMS) as usize) {
            *count += 1;
        }
        self.total += 1;
    }

    fn percentage(&self, bin: usize) -> f64 {
        100.0 * self.counts[bin] as f64 / self.total as f64
    }
}

/// An empty prediction gets 0, as a random one does on average.
pub fn xd(predicted: &[f32], all: &DistanceHistogram) -> f64 {
    if predicted.is_empty() {
        return 0.0;
    }
    let mut chosen = DistanceHistogram::default();
    predicted.iter().for_each(|&distance| chosen.add(distance));
    (0..BINS).map(|bin| (chosen.percentage(bin) - all.percentage(bin)) / (bin + 1) as f64).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_bins_weigh_more_and_far_pairs_still_count_in_the_total() {
        let mut all = DistanceHistogram::default();
        [5.0, 16.0, 19.9, 60.0].into_iter().for_each(|distance| all.add(distance));
        assert_eq!(xd(&[5.0], &all), (100.0 - 25.0) / 2.0 - 50.0 / 5.0);
        assert_eq!(xd(&[5.0, 16.0, 19.9, 60.0], &all), 0.0);
    }
}
