//! The two objectives, and which rules dominate which.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::matcher::Coverage;
use crate::rule::Test;

/// The class that rules are sought for.
#[derive(Debug, Clone, Copy)]
pub struct Goal {
    pub class: usize,
    pub members: u32,
    pub other_weight: f32,
}

impl Goal {
    /// The harmonic mean of coverage and accuracy.
    pub fn f_measure(self, Coverage { matched, correct }: Coverage) -> f64 {
        let wrong = f64::from(self.other_weight) * f64::from(matched - correct);
        2.0 * f64::from(correct) / (f64::from(self.members) + f64::from(correct) + wrong)
    }
}

/// A rule with what it matches of all the examples.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scored {
    pub tests: Vec<Test>,
    pub coverage: Coverage,
}

impl Scored {
    pub fn accuracy(&self) -> f64 {
        f64::from(self.coverage.correct) / f64::from(self.coverage.matched.max(1))
    }

    /// Both are better when higher.
    pub fn objectives(&self) -> (u32, f64) {
        (self.coverage.correct, self.accuracy())
    }
}

/// Lower is better: the rule's front, and then how many rules it dominates.
pub type Standing = (usize, Reverse<usize>);

pub fn standings(points: &[(u32, f64)]) -> Vec<Standing> {
    let dominates = |a: &(u32, f64), b: &(u32, f64)| (a.0 >= b.0) & (a.1 >= b.1) & (a != b);
    let mut standings: Vec<Standing> = points
        .iter()
        .map(|own| (0, Reverse(points.iter().filter(|other| dominates(own, other)).count())))
        .collect();
    // From the widest down, a rule joins the first front whose latest member does not dominate it.
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&a, &b| points[b].0.cmp(&points[a].0).then(points[b].1.total_cmp(&points[a].1)));
    let mut latest: Vec<(u32, f64)> = Vec::new();
    for place in order {
        let front = latest.partition_point(|member| dominates(member, &points[place]));
        standings[place].0 = front;
        match latest.get_mut(front) {
            Some(member) => *member = points[place],
            None => latest.push(points[place]),
        }
    }
    standings
}
