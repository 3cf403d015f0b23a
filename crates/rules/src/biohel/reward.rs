//! BioHEL's measure of a rule: its precision, and its recall up to a breakpoint.

use super::Settings;
use crate::matcher::Coverage;
use crate::search::Objective;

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

impl Objective for [Reward] {
    #[inline]
    fn exception_length(&self, class: usize, coverage: Coverage, class_size: u32) -> f32 {
        self[class].exception_length(coverage, class_size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    fn settings() -> Settings {
        Settings { coverage_breakpoint: 0.005, ..Settings::for_table_of(3900) }
    }

    /// The expected values were printed by the original BioHEL.
    #[test]
    fn exception_length_is_the_originals() {
        let reward = Reward::of_each_class(&settings(), &[938, 2962])[0];
        assert_near(reward.breakpoint, 0.020789);
        assert_near(reward.exception_length(Coverage { matched: 70, correct: 70 }, 938), 0.095754);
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
}
