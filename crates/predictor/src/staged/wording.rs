//! How a condition on an attribute is put to a biologist.

use contactrules_evidence::sigmoid;
use contactrules_rules::{Accepted, Condition};

/// The words for one attribute.
#[derive(Debug, Clone, PartialEq)]
pub struct Wording {
    /// The quantity, as a noun phrase.
    pub subject: String,
    /// Whether the value is a log-odds, which is shown as a probability.
    is_log_odds: bool,
    /// What it means to be above a value.
    high: Option<(f32, String)>,
    /// What it means to be at most a value.
    low: Option<(f32, String)>,
    /// What to call the quantity under an upper bound alone and a lower bound alone, if that differs.
    one_sided: Option<[String; 2]>,
    /// Whether it comes straight from the language model, which gives no reasons.
    pub is_opaque: bool,
}

impl Wording {
    pub fn of(subject: impl Into<String>) -> Self {
        Self {
            subject: subject.into(),
            is_log_odds: false,
            high: None,
            low: None,
            one_sided: None,
            is_opaque: false,
        }
    }

    pub fn log_odds(self) -> Self {
        Self { is_log_odds: true, ..self }
    }

    pub fn opaque(self) -> Self {
        Self { is_opaque: true, ..self }
    }

    pub fn high(self, above: f32, meaning: impl Into<String>) -> Self {
        Self { high: Some((above, meaning.into())), ..self }
    }

    pub fn low(self, up_to: f32, meaning: impl Into<String>) -> Self {
        Self { low: Some((up_to, meaning.into())), ..self }
    }

    /// With other words for bounds from above and from below: a subject and a meaning for each.
    pub fn sided(self, [low, high]: [(String, Self); 2]) -> Self {
        Self { low: low.1.low, high: high.1.high, one_sided: Some([low.0, high.0]), ..self }
    }

    /// The subject, with its unit if that is not plain.
    pub fn definition(&self) -> String {
        format!("{}{}", self.subject, if self.is_log_odds { ", as log-odds" } else { "" })
    }

    /// A meaning is claimed only if every value that the condition accepts has it.
    pub fn say(&self, condition: &Condition) -> String {
        let Accepted::Interval { above, up_to } = condition.accepted else {
            unreachable!("every attribute is a number")
        };
        let bounds = match (above.is_finite(), up_to.is_finite()) {
            (true, true) => format!("from {} to {}", self.show(above), self.show(up_to)),
            (true, false) => format!("above {}", self.show(above)),
            (false, true) => format!("at most {}", self.show(up_to)),
            (false, false) => "known".to_owned(),
        };
        let high = self.high.as_ref().filter(|(limit, _)| above >= *limit);
        let low = self.low.as_ref().filter(|(limit, _)| up_to <= *limit);
        let is_one_sided = above.is_finite() != up_to.is_finite();
        match high.or(low).filter(|_| is_one_sided || self.one_sided.is_none()) {
            Some((_, meaning)) => format!("{meaning} ({bounds})"),
            None => {
                let sided = self.one_sided.as_ref().filter(|_| is_one_sided);
                format!(
                    "{} is {bounds}",
                    sided.map_or(&self.subject, |own| &own[usize::from(above.is_finite())])
                )
            }
        }
    }

    /// A value with about three digits.
    pub fn show(&self, value: f32) -> String {
        let (value, unit) =
            if self.is_log_odds { (100.0 * sigmoid(value), "%") } else { (value, "") };
        let decimals = [10.0, 1.0, 0.1].iter().filter(|&&limit| value.abs() < limit).count().max(1);
        let digits = format!("{value:.decimals$}");
        format!("{}{unit}", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// As in `i+2`.
pub fn shifted(residue: &str, by: i8) -> String {
    if by == 0 { residue.to_owned() } else { format!("{residue}{by:+}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_meaning_is_claimed_only_where_the_whole_interval_has_it() {
        let wording =
            Wording::of("the chance of burial").log_odds().high(0.0, "buried").low(0.0, "exposed");
        let say = |above, up_to| {
            wording.say(&Condition { attribute: 0, accepted: Accepted::Interval { above, up_to } })
        };
        assert_eq!(say(0.0, f32::INFINITY), "buried (above 50%)");
        assert_eq!(say(-2.0, f32::INFINITY), "the chance of burial is above 11.9%");
        assert_eq!(say(-5.0, -2.0), "exposed (from 0.67% to 11.9%)");
        assert_eq!(say(f32::NEG_INFINITY, 1.0), "the chance of burial is at most 73.1%");
        assert_eq!([100.0, 0.0].map(|value| Wording::of("x").show(value)), ["100", "0"]);
    }
}
