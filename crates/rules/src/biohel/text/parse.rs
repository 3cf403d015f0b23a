//! The syntax of one line.

use std::borrow::Cow;

use contactrules_io::{Error, Result};

use super::{CONDITION, DEFAULT, HEADING, IS};
use crate::arff::fields::Fields;

pub enum Parsed<'a> {
    Nothing,
    Heading,
    /// Each condition's attribute and what it accepts, and the class.
    Rule(Vec<(&'a str, &'a str)>, Cow<'a, str>),
    Default(Cow<'a, str>),
    /// Such as the progress that fills a log.
    Other,
}

pub fn line(text: &str) -> Result<Parsed<'_>> {
    let text = text.trim();
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    // A number and a colon before a digit may be the time of day in a log.
    let numbered = text
        .split_once(':')
        .filter(|(number, rest)| is_number(number) && (rest.contains('|') || !rest.contains(':')));
    let text = numbered.map_or(text, |(_, rest)| rest.trim_start());
    Ok(if let Some(label) = text.strip_prefix(DEFAULT) {
        Parsed::Default(class(label)?)
    } else if numbered.is_some() || text.starts_with(CONDITION) {
        let mut fields = text.split('|');
        let class = class(fields.next_back().unwrap_or_default())?;
        Parsed::Rule(fields.map(condition).collect::<Result<_>>()?, class)
    } else if text == HEADING {
        Parsed::Heading
    } else if text.is_empty() || text.starts_with('#') {
        Parsed::Nothing
    } else {
        Parsed::Other
    })
}

fn class(field: &str) -> Result<Cow<'_, str>> {
    let field = field.trim();
    if field.is_empty() || field.starts_with(CONDITION) {
        return Err(Error::new("the rule does not end with a class"));
    }
    match <[_; 1]>::try_from(values(field)?) {
        Ok([class]) => Ok(class),
        Err(_) => Err(Error::new(format!("expected one class, but found \"{field}\""))),
    }
}

fn condition(field: &str) -> Result<(&str, &str)> {
    let field = field.trim();
    let parts = field.strip_prefix(CONDITION).and_then(|rest| {
        // A condition that accepts no value ends at "is".
        rest.split_once(" is ").or_else(|| Some((rest.strip_suffix(IS)?, "")))
    });
    let cause =
        || format!("expected a condition such as \"Att size is [>2]\", but found \"{field}\"");
    parts.map(|(name, accepted)| (name.trim(), accepted.trim())).ok_or_else(|| Error::new(cause()))
}

pub fn looks_like_interval(accepted: &str) -> bool {
    accepted.starts_with('[')
}

/// As `above < value <= up_to`, counted from `origin`.
pub fn interval(accepted: &str, origin: f64) -> Option<(f32, f32)> {
    let inside = accepted.strip_circumfix('[', ']')?.trim();
    let number = |text: &str| {
        Some((text.trim().parse::<f64>().ok()? - origin) as f32).filter(|value| value.is_finite())
    };
    let (low, high) = match (inside.strip_prefix('<'), inside.strip_prefix('>')) {
        (Some(high), _) => (f32::NEG_INFINITY, number(high)?),
        (_, Some(low)) => (number(low)?, f32::INFINITY),
        _ => inside.split_once(',').and_then(|(low, high)| number(low).zip(number(high)))?,
    };
    // Adding zero makes -0 the same cut as 0.
    (low <= high).then_some((low.next_down(), high + 0.0))
}

/// The original keeps the quotes that a value had in its ARFF file.
pub fn values(list: &str) -> Result<Vec<Cow<'_, str>>> {
    let (mut rest, mut values) = (Fields(list.trim()), Vec::new());
    while !rest.0.is_empty() {
        values.push(if rest.0.starts_with(['\'', '"']) {
            rest.next().map_err(Error::new)?.text
        } else {
            let (value, after) = rest.0.split_at(rest.0.find(',').unwrap_or(rest.0.len()));
            rest.0 = after;
            value.trim_end().into()
        });
        if !rest.skip(',') && !rest.0.is_empty() {
            return Err(Error::new(format!("expected a comma before \"{}\"", rest.0)));
        }
        rest.0 = rest.0.trim_start();
    }
    Ok(values)
}
