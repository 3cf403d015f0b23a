//! The fields of a line of a list, table or matrix, and the numbers in them.

use std::debug_assert_matches;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::gathering::Outcome;

/// Splits lines at one separator.
pub enum Splitter {
    WhiteSpace,
    Delimited { csv: Box<Reader>, text: Vec<u8>, ends: Vec<usize> },
}

impl Splitter {
    /// By the separator that a table's header seems to have.
    pub fn for_header(line: &str) -> Self {
        Self::among(&['\t', ';', '|', ','], line)
    }

    /// Without a header no cell is empty, so tabs are white space like any other.
    pub fn for_row(line: &str) -> Self {
        Self::among(&[';', '|', ','], line)
    }

    /// A comma among spaces is a decimal mark.
    fn among(marks: &[char], line: &str) -> Self {
        let separates = |&mark: &char| {
            let words =
                line.split(mark).take(3).filter(|piece| !piece.trim().contains([' ', '\t']));
            words.count() == 3
        };
        let Some(mark) = marks.iter().copied().find(separates) else {
            return Self::WhiteSpace;
        };
        let csv = Box::new(ReaderBuilder::new().delimiter(mark as u8).build());
        Self::Delimited { csv, text: Vec::new(), ends: Vec::new() }
    }

    /// Trimmed, and without their quotes.
    pub fn split<'a>(&'a mut self, line: &'a str) -> Vec<&'a str> {
        let Self::Delimited { csv, text, ends } = self else {
            return line.split_whitespace().map(|word| word.trim_matches('"')).collect();
        };
        text.resize(text.len().max(line.len() + 1), 0);
        ends.resize(text.len(), 0);
        csv.reset();
        let (mut state, _, written, mut count) = csv.read_record(line.as_bytes(), text, ends);
        if state == ReadRecordResult::InputEmpty {
            let (last_state, .., more) =
                csv.read_record(&[], &mut text[written..], &mut ends[count..]);
            (state, count) = (last_state, count + more);
        }
        debug_assert_matches!(state, ReadRecordResult::Record | ReadRecordResult::End);
        let (text, mut start) = (str::from_utf8(&text[..written]).unwrap_or(""), 0);
        let field =
            |&end: &usize| text.get(std::mem::replace(&mut start, end)..end).unwrap_or("").trim();
        ends[..count].iter().map(field).collect()
    }
}

/// With a decimal point or comma. It may be infinite or NaN.
pub fn any_number(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| text.replace(',', ".").replace('−', "-").parse().ok())
}

pub fn number(text: &str) -> Outcome<f64> {
    let value = any_number(text).filter(|value| value.is_finite());
    value.ok_or_else(|| format!("expected a number, found '{text:.40}'"))
}

/// NumPy and pandas may write it as `12.0`.
pub fn residue_number(text: &str) -> Outcome<i32> {
    let whole = || any_number(text).filter(|value| value.fract() == 0.0).map(|value| value as i32);
    (text.parse().ok().or_else(whole))
        .ok_or_else(|| format!("expected a residue number, found '{text:.40}'"))
}
