//! Fitness as a description length, lower being better: weight x theory + exceptions.

use super::Settings;
use crate::matcher::Coverage;

const STALLED_GENERATIONS: usize = 10;
const WEIGHT_OF_A_PERFECT_RULE: f32 = 0.1;

/// How one class's rules are rewarded for their recall.
#[derive(Debug, Clone, Copy)]
pub struct Reward {
    breakpoint: f32,
    ratio: f32,
    cap: f32,
}

impl Reward {
    pub fn of_each_class(settings: &Settings, class_counts: &[u32]) -> Vec<Self> {
        let total = class_counts.iter().sum::<u32>() as f32;
        let reward = |&count: &u32| {
            let breakpoint = (settings.coverage_breakpoint * total / count as f32).min(1.0);
            let cap = (settings.coverage_cap * breakpoint).min(1.0);
            Self { breakpoint, ratio: settings.coverage_ratio, cap }
        };
        class_counts.iter().map(reward).collect()
    }

    /// Whether a rule covers enough of its class to be kept.
    pub fn accepts(self, correct: u32, class_size: u32) -> bool {
        correct as f32 / class_size as f32 >= self.breakpoint / 3.0
    }

    /// From 0 for a perfect rule to 2 for a useless one.
    pub fn exception_length(self, coverage: Coverage, class_size: u32) -> f32 {
        let Self { breakpoint, ratio, cap } = self;
        let precision = coverage.correct as f32 / coverage.matched.max(1) as f32;
        let recall = coverage.correct as f32 / class_size.max(1) as f32;
        let reward = if breakpoint < 1.0 {
            let up_to_breakpoint = recall.min(breakpoint) / breakpoint;
            let beyond = (recall.min(cap) - breakpoint).max(0.0) / (1.0 - breakpoint);
            ratio * up_to_breakpoint + (1.0 - ratio) * beyond
        } else {
            recall
        };
        let earned = reward * f32::from(recall >= breakpoint / 3.0);
        (1.0 - precision) + (1.0 - earned).max(0.0)
    }
}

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
    pub fn begin(&mut self, settings: &Settings, generation: usize, theory: f32, exceptions: f32) {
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

    fn assert_near(found: f32, expected: f32) {
        assert!((found - expected).abs() < 1.5e-6, "{found} is not {expected}");
    }

    fn settings() -> Settings {
        Settings { coverage_breakpoint: 0.005, ..Settings::for_table_of(3900) }
    }

    /// The expected values in this test and the next were printed by the original BioHEL.
    #[test]
    fn exception_length_is_the_originals() {
        let reward = Reward::of_each_class(&settings(), &[938, 2962])[0];
        assert_near(reward.breakpoint, 0.020789);
        assert_near(reward.exception_length(Coverage { matched: 70, correct: 70 }, 938), 0.095754);
    }

    #[test]
    fn the_weight_starts_and_relaxes_as_in_the_original() {
        let mut schedule = WeightSchedule::default();
        let mut weights = Vec::new();
        for generation in 0..=20 {
            schedule.begin(&settings(), generation, 0.241009, 0.095754);
            weights.push(schedule.weight);
            schedule.end(1.0 - 0.01 * generation.min(10) as f32);
        }
        assert_eq!(weights[9], 0.0);
        assert_near(weights[10], 0.132435);
        assert_near(weights[19], 0.132435);
        assert_near(weights[20], 0.119192);
    }

    #[test]
    fn recall_earns_nothing_then_in_proportion() {
        let length = |breakpoint, correct, class_size| {
            let coverage = Coverage { matched: 2 * correct, correct };
            Reward { breakpoint, ratio: 0.9, cap: 1.0 }.exception_length(coverage, class_size)
        };
        assert_near(length(0.3, 9, 100), 1.5);
        assert_near(length(0.3, 15, 100), 1.5 - 0.45);
        assert_near(length(1.0, 33, 100), 1.5);
        assert_near(length(1.0, 40, 100), 1.5 - 0.4);
        assert_eq!(length(0.3, 0, 0), 2.0);
    }

    #[test]
    fn a_perfect_rule_freezes_the_weight() {
        let mut schedule = WeightSchedule::default();
        for generation in 0..40 {
            schedule.begin(&settings(), generation, 0.2, if generation == 10 { 0.0 } else { 0.3 });
            schedule.end(0.5);
        }
        assert_eq!(schedule.weight, 0.1);
    }
}
