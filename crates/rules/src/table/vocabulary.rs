//! The values of a nominal column that does not declare them.

use std::collections::HashMap;

use super::count_codes;
use crate::Kind;

/// Codes are held in single precision.
const MAX_VALUES: usize = 1 << f32::MANTISSA_DIGITS;

#[derive(Debug, Default)]
pub struct Vocabulary(HashMap<String, u32>);

impl Vocabulary {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Each value with its code, in no order.
    pub fn values(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.iter().map(|(value, &code)| (value.as_str(), code as usize))
    }

    /// Codes count up from 0 as values first appear.
    pub fn code(&mut self, value: &str) -> Result<f32, String> {
        let value = without_zero_fraction(value);
        if let Some(&code) = self.0.get(value) {
            return Ok(code as f32);
        } else if self.len() == MAX_VALUES {
            return Err(format!("a nominal column has over {MAX_VALUES} values"));
        }
        let code = self.len() as u32;
        self.0.insert(value.to_owned(), code);
        Ok(code as f32)
    }

    /// Sorts the values that `codes` has, numbers by size, so that the order of rows is immaterial.
    /// A column with no value gets a placeholder, as a nominal attribute needs one.
    pub fn finish(self, mut codes: Vec<f32>) -> (Kind, Vec<f32>) {
        let counts = count_codes(&codes, self.len());
        let size = |value: &str| value.parse().unwrap_or(f64::INFINITY);
        let mut values: Vec<_> =
            self.0.into_iter().filter(|&(_, code)| counts[code as usize] > 0).collect();
        values.sort_by(|(a, _), (b, _)| size(a).total_cmp(&size(b)).then_with(|| a.cmp(b)));
        let mut places = vec![0.0; counts.len()];
        for (place, &(_, code)) in values.iter().enumerate() {
            places[code as usize] = place as f32;
        }
        codes
            .iter_mut()
            .filter(|code| !code.is_nan())
            .for_each(|code| *code = places[*code as usize]);
        let mut names: Vec<String> = values.into_iter().map(|(value, _)| value).collect();
        if names.is_empty() {
            names.push("?".to_owned());
        }
        (Kind::Nominal(names), codes)
    }
}

/// pandas writes the label 1 as 1.0 once its column has a gap.
pub fn without_zero_fraction(value: &str) -> &str {
    let whole = value.strip_suffix(".0").or_else(|| value.strip_suffix(",0"));
    let whole = whole.or_else(|| value.strip_suffix(".00")).or_else(|| value.strip_suffix(",00"));
    whole.filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(value)
}
