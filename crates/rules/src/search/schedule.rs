//! Fitness is a description length, lower being better: weight x theory + exceptions.

use super::SearchSettings;

const STALLED_GENERATIONS: usize = 10;
const WEIGHT_OF_A_PERFECT_RULE: f32 = 0.1;

/// The weight of theory length through one search: nothing at first, then set from the best rule,
/// and relaxed whenever the search stalls.
#[derive(Debug, Default)]
pub struct WeightSchedule {
    pub weight: f32,
    frozen: bool,
    stall: usize,
    record: f32,
}

impl WeightSchedule {
    /// `theory` and `exceptions` are the lengths of the best rule so far.
    pub fn begin(
        &mut self,
        settings: &SearchSettings,
        generation: usize,
        theory: f32,
        exceptions: f32,
    ) {
        let start = settings.theory_from_generation.max(1);
        if generation == start {
            let share = settings.theory_share;
            let unscalable =
                (exceptions == 0.0 || theory == 0.0).then_some(WEIGHT_OF_A_PERFECT_RULE);
            let fixed = settings.fixed_theory_weight.or(unscalable);
            self.frozen = fixed.is_some();
            self.weight = fixed.unwrap_or(share / (1.0 - share) * exceptions / theory);
        }
        let relax = generation >= start
            && !self.frozen
            && exceptions > 0.0
            && self.stall == STALLED_GENERATIONS;
        if relax {
            self.weight *= settings.theory_relaxation;
        }
        if relax || generation == start {
            self.stall = 0;
        }
    }

    pub fn end(&mut self, best_fitness: f32) {
        if self.stall == 0 || best_fitness < self.record {
            (self.record, self.stall) = (best_fitness, 1);
        } else {
            self.stall += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    /// The expected values were printed by the original BioHEL.
    #[test]
    fn the_weight_starts_and_relaxes_as_in_the_original() {
        let mut schedule = WeightSchedule::default();
        let mut weights = Vec::new();
        for generation in 0..=20 {
            schedule.begin(&SearchSettings::default(), generation, 0.241009, 0.095754);
            weights.push(schedule.weight);
            schedule.end(1.0 - 0.01 * generation.min(10) as f32);
        }
        assert_eq!(weights[9], 0.0);
        assert_near(weights[10], 0.132435);
        assert_near(weights[19], 0.132435);
        assert_near(weights[20], 0.119192);
    }

    #[test]
    fn a_perfect_rule_freezes_the_weight() {
        let mut schedule = WeightSchedule::default();
        for generation in 0..40 {
            schedule.begin(
                &SearchSettings::default(),
                generation,
                0.2,
                if generation == 10 { 0.0 } else { 0.3 },
            );
            schedule.end(0.5);
        }
        assert_eq!(schedule.weight, 0.1);
    }
}
