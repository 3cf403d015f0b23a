//! Finds the separator and the header.

use std::collections::BTreeMap;

use contactrules_io::{Error, Result};

use super::records::{Record, parser};
use crate::table::conventions::Conventions;
use crate::table::numbers::Spelling;

/// Of those that fit equally well the last wins, since commas also occur within numbers.
const SEPARATORS: [u8; 4] = *b",|;\t";

/// The separator that gives most of the rows in `start` one width.
pub fn separator(start: &str) -> u8 {
    // The last line may be cut short.
    let start = start.rfind(['\n', '\r']).map_or(start, |end| &start[..end]);
    let fit = |&separator: &u8| {
        let records = parser(start.as_bytes(), separator).into_byte_records().flatten();
        commonest(records.map(|record| record.len()).filter(|&width| width > 1)).1
    };
    let rows = start.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).count();
    // One that splits the header too beats a mark that only the values hold.
    if let Some(exact) = SEPARATORS.into_iter().rfind(|own| rows > 1 && fit(own) == rows) {
        return exact;
    }
    let best = SEPARATORS.iter().map(fit).max().unwrap_or(0);
    // A title may hold commas, so the best fit need not be exactly the highest.
    let is_good = |separator: &u8| fit(separator) > 0 && fit(separator) + rows / 10 >= best;
    SEPARATORS.into_iter().rfind(is_good).unwrap_or(b',')
}

/// The commonest width, and how often it occurs.
fn commonest(widths: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default()
}

/// Takes the header, and any title above it, from the first records. The names cover every column
/// that has data there, and are empty for one that is to be left out.
pub fn take_header(
    sample: &mut Vec<Record>,
    line: Option<usize>,
    conventions: &Conventions,
    note: &dyn Fn(&str),
) -> Result<(Option<Record>, Vec<String>)> {
    let no_rows = || Error::new("the table has no rows under its header");
    if sample.is_empty() {
        return Err(no_rows());
    }
    let width = commonest(sample.iter().map(Record::len)).0;
    let header = match line {
        Some(0) => None,
        Some(_) => Some(sample.remove(0)),
        None => {
            let place = find_header(sample, width, conventions)?;
            if place > 0 {
                note(&format!(
                    "the header is line {}; what is above it is passed over",
                    sample[place].line
                ));
            }
            let header = sample.drain(..=place).next_back().expect("the range is not empty");
            if looks_like_data(&header, sample, conventions) {
                return Err(Error::new(format!(
                    "this looks like data and not like names of columns; \
                     give --header 0 if there are none, or --header {} if these are they",
                    header.line
                ))
                .at_line(header.line));
            }
            Some(header)
        }
    };
    if sample.is_empty() {
        return Err(no_rows().at_line(header.map_or(1, |header| header.line)));
    }
    let name = |place: usize| {
        let has_data = || sample.iter().any(|record| !record.cell(place).is_empty());
        match header.as_ref().map(|header| header.cell(place)) {
            Some("") if !has_data() => String::new(),
            // pandas and R write their row labels so.
            Some("") if place == 0 => {
                note("the first column has no name and is left out");
                String::new()
            }
            None if place + 1 == width && !has_data() => String::new(),
            None | Some("") => format!("column{}", place + 1),
            Some(name) => name.split_whitespace().collect::<Vec<_>>().join(" "),
        }
    };
    let names = (0..header.as_ref().map_or(width, Record::len)).map(name).collect();
    Ok((header, names))
}

/// A title fills few cells of its row, and a header all but perhaps the first.
fn find_header(sample: &[Record], width: usize, conventions: &Conventions) -> Result<usize> {
    let rows = || sample.iter().filter(|record| record.len() == width);
    let used: Vec<usize> =
        (0..width).filter(|&place| rows().any(|record| !record.cell(place).is_empty())).collect();
    let filled = |record: &Record| used.iter().filter(|&&at| !record.cell(at).is_empty()).count();
    let is_comment = |record: &Record| record.cell(0).starts_with('#') && record.len() != width;
    let is_wide = |record: &Record| 2 * filled(record) > used.len() && !is_comment(record);
    let first = sample.iter().position(is_wide).unwrap_or(0);
    let is_full = |record: &Record| filled(record) == used.len();
    // A wide title, or a row of groups, may still stand above the names. They never recur below.
    let is_names = |place: usize| {
        let (record, below) = (&sample[place], &sample[place + 1..]);
        let is_name = |at: usize| {
            Spelling::of(record.cell(at)) == Spelling::Word && !recurs(record, at, below)
        };
        is_full(record) && used.iter().all(|&at| is_name(at))
    };
    if is_full(&sample[first]) {
        return Ok(first);
    }
    let Some(names) = (first..sample.len().min(first + 10)).find(|&place| is_names(place)) else {
        return Ok(first);
    };
    // Over numbers, words are names. Over words they may be the first row, under a header with a gap.
    let has_numbers = used.iter().any(|&at| is_numeric(&sample[names + 1..], at, conventions));
    if !has_numbers && filled(&sample[first]) + 1 == used.len() {
        let (upper, lower) = (sample[first].line, sample[names].line);
        let cause = format!(
            "the columns may be named here or in line {lower}; give --header {upper} or --header {lower}"
        );
        return Err(Error::new(cause).at_line(upper));
    }
    Ok(names)
}

fn is_numeric(rows: &[Record], place: usize, conventions: &Conventions) -> bool {
    conventions.are_numbers(rows.iter().map(|row| (row.cell(place), 1))) == Some(true)
}

fn recurs(header: &Record, place: usize, rows: &[Record]) -> bool {
    let is_other = |row: &Record| !row.cells().eq(header.cells());
    let name = header.cell(place);
    !name.is_empty() && rows.iter().any(|row| row.cell(place) == name && is_other(row))
}

/// Whether every numeric column is headed by a number or, if there is none, most columns by one of
/// their own values.
fn looks_like_data(header: &Record, rows: &[Record], conventions: &Conventions) -> bool {
    let (numeric, other): (Vec<usize>, Vec<usize>) =
        (0..header.len()).partition(|&place| is_numeric(rows, place, conventions));
    let over_numbers = numeric.iter().map(|&place| header.cell(place));
    let kinds: Vec<bool> =
        over_numbers.filter_map(|cell| conventions.are_numbers([(cell, 1)].into_iter())).collect();
    if kinds.is_empty() {
        2 * other.iter().filter(|&&place| recurs(header, place, rows)).count() > other.len()
    } else {
        kinds.iter().all(|&is_number| is_number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_that_every_value_holds_is_not_the_separator() {
        for row in ["r,a|b\n", "\"r, a; b\",lo\n"] {
            assert_eq!(separator(&format!("k,y\n{}", row.repeat(40))), b',');
        }
    }
}
