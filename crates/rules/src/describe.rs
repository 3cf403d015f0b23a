//! Rules as text for people.

use crate::boosting::Scorecard;
use crate::{
    Accepted, Attribute, Condition, CutPoints, Ensemble, Kind, ListedRule, Listing, RuleSet,
    Verdict,
};

/// Stands for the values that a nominal attribute may have besides those that its rules name. It
/// keeps "is a or b" from being shortened to "is not c", which would then say too much.
pub(crate) const UNNAMED: &str = "any other value";

/// How rules are put into words. The defaults use the names alone, a rule a line.
pub trait Voice {
    /// One condition.
    fn condition(&self, condition: &Condition, cut_points: &CutPoints) -> String {
        condition.describe(cut_points)
    }

    /// One class.
    fn class<'a>(&'a self, name: &'a str) -> &'a str {
        name
    }

    /// Whether each condition is long enough to need a line of its own.
    fn is_wordy(&self) -> bool {
        false
    }
}

/// The [`Voice`] that knows only names.
#[derive(Debug, Clone, Copy)]
pub struct ByName;

impl Voice for ByName {}

impl Listing<'_> {
    /// Ordered rules are numbered, each with how many of the training examples that it decided were
    /// of its class. Weighted rules follow their bias.
    pub fn describe(&self, voice: &dyn Voice) -> String {
        let gap = if voice.is_wordy() { "\n        " } else { " " };
        let test = |conditions: &[Condition]| {
            let clauses: Vec<_> =
                conditions.iter().map(|own| voice.condition(own, self.cut_points)).collect();
            if clauses.is_empty() {
                "anything".to_owned()
            } else {
                clauses.join(&format!("{gap}and "))
            }
        };
        let outcome = |class: Option<&str>, right: u32, decided: u32| match class {
            None => "no class".to_owned(),
            Some(class) if decided == 0 => voice.class(class).to_owned(),
            Some(class) => format!("{} ({right} of {decided})", voice.class(class)),
        };
        let line = |(ListedRule { conditions, verdict }, number): (ListedRule, usize)| match verdict
        {
            Verdict::Decides { class, right, decided } => {
                let outcome = outcome(class, right, decided);
                format!("{number}. if {}{gap}then {outcome}\n", test(&conditions))
            }
            Verdict::Adds { weight, .. } => format!("  {weight:+.3} if {}\n", test(&conditions)),
        };
        let rules: String = self.rules().zip(1..).map(line).collect();
        match self.fallback() {
            Verdict::Decides { class, right, decided } => {
                format!("{rules}otherwise {}\n", outcome(class, right, decided))
            }
            Verdict::Adds { class, weight } => {
                format!("The log-odds of {} is {weight:+.3}, and\n{rules}", voice.class(class))
            }
        }
    }
}

impl Ensemble {
    /// One of the rule sets, a rule a line.
    pub fn describe(&self, set: &RuleSet) -> String {
        Listing::ordered(String::new(), self, set).describe(&ByName)
    }
}

impl Scorecard {
    /// For each class with rules, its bias and then a rule a line, the weightiest first.
    pub fn describe(&self) -> String {
        self.listings().iter().map(|listing| listing.describe(&ByName)).collect()
    }
}

impl Condition {
    /// As in `2.5 < width <= 4` or `colour is red or blue`.
    pub fn describe(&self, cut_points: &CutPoints) -> String {
        let name = self.name(cut_points);
        match self.accepted {
            Accepted::Values(_) => {
                match (self.values(cut_points, true), self.values(cut_points, false)) {
                    (_, refused) if refused.is_empty() => format!("{name} is known"),
                    (taken, refused)
                        if taken.is_empty()
                            || refused.len() < taken.len() && !refused.contains(&UNNAMED) =>
                    {
                        format!("{name} is not {}", refused.join(" or "))
                    }
                    (taken, _) => format!("{name} is {}", taken.join(" or ")),
                }
            }
            Accepted::Interval { above, up_to } => {
                // A bound that is shown one step higher changes its sign to accept the same values.
                let (low, high) = (tidy(above), tidy(up_to));
                let (over, under) =
                    (if low > above { "=" } else { "" }, if high > up_to { "" } else { "=" });
                let [low, high] = [low, high].map(|own| self.attribute(cut_points).number(own));
                match (above.is_finite(), up_to.is_finite()) {
                    (true, true) => format!("{low} <{over} {name} <{under} {high}"),
                    (true, false) => format!("{name} >{over} {low}"),
                    (false, true) => format!("{name} <{under} {high}"),
                    (false, false) => format!("{name} is known"),
                }
            }
        }
    }

    /// What it tests.
    pub fn attribute<'a>(&self, cut_points: &'a CutPoints) -> &'a Attribute {
        &cut_points.scales()[self.attribute].attribute
    }

    /// The name of its attribute.
    pub fn name<'a>(&self, cut_points: &'a CutPoints) -> &'a str {
        &self.attribute(cut_points).name
    }

    /// The nominal values that it accepts, or else those that it refuses.
    pub fn values<'a>(&self, cut_points: &'a CutPoints, are_accepted: bool) -> Vec<&'a str> {
        let (Accepted::Values(accepted), Kind::Nominal(values)) =
            (&self.accepted, &self.attribute(cut_points).kind)
        else {
            return Vec::new();
        };
        let chosen = values.iter().zip(accepted).filter(|(_, is)| **is == are_accepted);
        chosen.map(|(value, _)| value.as_str()).collect()
    }
}

/// Halfway between 5.1 and 5.2 is 5.1499996 in single precision, one step from 5.15.
fn tidy(cut: f32) -> f32 {
    let near = [cut, cut.next_up(), cut.next_down()];
    if cut.is_finite() {
        // Adding zero turns -0 into 0.
        near.into_iter().min_by_key(|cut| cut.to_string().len()).unwrap_or(cut) + 0.0
    } else {
        cut
    }
}
