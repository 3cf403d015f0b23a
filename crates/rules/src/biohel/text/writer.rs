//! From rule sets to rule text.

use std::borrow::Cow;

use contactrules_io::{Error, Result};

use super::{CONDITION, DEFAULT, HEADING, IS};
use crate::arff::fields::quote;
use crate::{Accepted, Condition, CutPoints, ListedRule, Listing, Verdict};

/// The text of ordered rule sets, one after another. It has no way to hold weights, or names with
/// its own separators in them, so those are errors.
pub fn write(listings: &[Listing]) -> Result<String> {
    let defaults = listings.iter().map(|listing| class(listing.fallback()));
    let defaults = defaults.collect::<Result<Vec<_>>>()?;
    // Without a default rule, nothing else shows where a set ends.
    let needs_headings = defaults.contains(&None) && listings.len() > 1;
    let mut text = String::new();
    for (listing, default) in listings.iter().zip(defaults) {
        if needs_headings {
            text += &format!("{HEADING}\n");
        }
        for (number, ListedRule { conditions, verdict }) in listing.rules().enumerate() {
            let start = text.len();
            for own in &conditions {
                text.extend(condition(own, listing.cut_points)?);
            }
            // A class alone on its line would not be known for a rule.
            if text.len() == start {
                text += &format!("{number}:");
            }
            text.extend([class(verdict)?.unwrap_or_default(), "\n".into()]);
        }
        text.extend(default.map(|class| format!("{DEFAULT} {class}\n")));
    }
    Ok(text)
}

fn class(verdict: Verdict<'_>) -> Result<Option<Cow<'_, str>>> {
    let Verdict::Decides { class, .. } = verdict else {
        return Err(Error::new("these rules have weights, which BioHEL's rule text cannot hold"));
    };
    class.map(value).transpose()
}

/// None if it accepts every number.
fn condition(condition: &Condition, cut_points: &CutPoints) -> Result<Option<String>> {
    let number = |held| number(condition.attribute(cut_points).number(held));
    let accepted = match condition.accepted {
        Accepted::Interval { above, up_to } => match (above.is_finite(), up_to.is_finite()) {
            (true, true) => format!("[{},{}]", number(above.next_up()), number(up_to)),
            (true, false) => format!("[>{}]", number(above.next_up())),
            (false, true) => format!("[<{}]", number(up_to)),
            (false, false) => return Ok(None),
        },
        Accepted::Values(_) => {
            let values = condition.values(cut_points, true).into_iter();
            values.map(value).collect::<Result<Vec<_>>>()?.join(",")
        }
    };
    let name = condition.name(cut_points);
    if name.contains(" is ") || name.ends_with(IS) || name.contains(['|', '\n', '\r']) {
        return Err(unwritable(name));
    }
    Ok(Some(format!("{CONDITION}{name}{IS} {accepted}|")))
}

fn number(value: f64) -> String {
    let usual = format!("{value:.6}");
    if usual.parse() == Ok(value) { usual } else { value.to_string() }
}

/// In quotes where an ARFF file, and so the original, would have it so, or it could pass for an interval.
fn value(name: &str) -> Result<Cow<'_, str>> {
    let is_special = |letter: char| letter.is_whitespace() || ",'\"{}%".contains(letter);
    match name {
        _ if name.contains('|') => Err(unwritable(name)),
        _ if name.is_empty() || name.starts_with('[') || name.contains(is_special) => {
            Ok(quote(name))
        }
        _ => Ok(name.into()),
    }
}

fn unwritable(name: &str) -> Error {
    Error::new(format!(
        "BioHEL's rule text cannot hold the name {name:?}, which has its separators"
    ))
}
