//! Rules as text for people.

use crate::boosting::Scorecard;
use crate::{Accepted, Condition, CutPoints, Ensemble, Kind, Rule, RuleSet};

impl Ensemble {
    /// One of the rule sets, a rule a line, each with how many of the training examples that it
    /// decided were of its class.
    pub fn describe(&self, set: &RuleSet) -> String {
        let outcome = |rule: Rule| match rule.class {
            Some(class) => {
                let decided: u32 = rule.counts.iter().sum();
                format!("{} ({} of {decided})", self.classes()[class], rule.counts[class])
            }
            None => "no class".to_owned(),
        };
        let mut text = String::new();
        for (number, rule) in set.rules().enumerate() {
            let test = conjunction(&rule.conditions(self.cut_points()), self.cut_points());
            text += &format!("{}. if {test} then {}\n", number + 1, outcome(rule));
        }
        text + &format!("otherwise {}\n", outcome(set.default_rule()))
    }
}

impl Scorecard {
    /// For each class with rules, its bias and then a rule a line, the weightiest first.
    pub fn describe(&self) -> String {
        let mut text = String::new();
        for (class, list) in self.lists() {
            text +=
                &format!("The log-odds of {} is {:+.3}, and\n", self.classes()[class], list.bias());
            let mut rules: Vec<_> = list.rules().iter().collect();
            rules.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
            for rule in rules {
                let test = conjunction(&rule.conditions(self.cut_points()), self.cut_points());
                text += &format!("  {:+.3} if {test}\n", rule.weight);
            }
        }
        text
    }
}

fn conjunction(conditions: &[Condition], cut_points: &CutPoints) -> String {
    let clauses: Vec<_> =
        conditions.iter().map(|condition| condition.describe(cut_points)).collect();
    if clauses.is_empty() { "anything".to_owned() } else { clauses.join(" and ") }
}

impl Condition {
    /// As in `2.5 < width <= 4` or `colour is red or blue`.
    pub fn describe(&self, cut_points: &CutPoints) -> String {
        let attribute = &cut_points.scales()[self.attribute].attribute;
        let name = &attribute.name;
        match (&self.accepted, &attribute.kind) {
            (Accepted::Values(accepted), Kind::Nominal(values)) => {
                let those = |wanted: bool| -> Vec<&str> {
                    let chosen = values.iter().zip(accepted).filter(|(_, is)| **is == wanted);
                    chosen.map(|(value, _)| value.as_str()).collect()
                };
                match (those(true), those(false)) {
                    (_, refused) if refused.is_empty() => format!("{name} is known"),
                    (taken, refused) if taken.is_empty() || refused.len() < taken.len() => {
                        format!("{name} is not {}", refused.join(" or "))
                    }
                    (taken, _) => format!("{name} is {}", taken.join(" or ")),
                }
            }
            (&Accepted::Interval { above, up_to }, _) => {
                let (above, up_to) = (tidy(above), tidy(up_to));
                match (above.is_finite(), up_to.is_finite()) {
                    (true, true) => format!("{above} < {name} <= {up_to}"),
                    (true, false) => format!("{name} > {above}"),
                    (false, true) => format!("{name} <= {up_to}"),
                    (false, false) => format!("{name} is known"),
                }
            }
            (Accepted::Values(_), Kind::Numeric) => {
                unreachable!("only a nominal attribute has values")
            }
        }
    }
}

/// Halfway between 5.1 and 5.2 is 5.1499996 in single precision, one step from 5.15.
fn tidy(cut: f32) -> f32 {
    let near = [cut, cut.next_up(), cut.next_down()];
    if cut.is_finite() {
        near.into_iter().min_by_key(|cut| cut.to_string().len()).unwrap_or(cut)
    } else {
        cut
    }
}
