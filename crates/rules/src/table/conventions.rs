//! How one file writes its missing values and its decimal mark.

use super::Dialect;
use super::numbers::{DecimalMark, Spelling, in_range, too_large};
use super::roles::Role;

const MISSING: [&str; 11] =
    ["?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N"];
/// In any case. Among words, these may well be categories.
const MISSING_AMONG_NUMBERS: [&str; 14] = [
    "na", "n/a", "n.a.", "nan", "null", "none", "nil", "missing", "unknown", "-", "--", "–", "—",
    ".",
];

pub struct Conventions<'a> {
    missing: Option<&'a [String]>,
    mark: Option<DecimalMark>,
    /// Whether 1.234 has a decimal point when nothing in the file says so.
    presume_point: bool,
}

impl<'a> Conventions<'a> {
    pub fn new(dialect: &'a Dialect, presume_point: bool) -> Self {
        Self { missing: dialect.missing.as_deref(), mark: dialect.decimal_mark, presume_point }
    }

    /// Whether the words for a missing value are the usual ones.
    pub fn presumes_missing(&self) -> bool {
        self.missing.is_none()
    }

    pub fn is_missing(&self, cell: &str) -> bool {
        let listed = |words: &[String]| words.iter().any(|word| word == cell);
        cell.is_empty() || self.missing.map_or_else(|| MISSING.contains(&cell), listed)
    }

    pub fn is_missing_number(&self, cell: &str) -> bool {
        let is_usual = || MISSING_AMONG_NUMBERS.iter().any(|word| word.eq_ignore_ascii_case(cell));
        self.is_missing(cell) || self.missing.is_none() && is_usual()
    }

    /// Whether at least half the cells are numbers, each counted as often as it says; none if all
    /// are empty.
    pub fn are_numbers<'c>(&self, cells: impl Iterator<Item = (&'c str, usize)>) -> Option<bool> {
        let (mut numbers, mut words, mut is_empty) = (0, 0, true);
        for (cell, count) in cells.filter(|(cell, _)| !self.is_missing(cell)) {
            is_empty = false;
            if !self.is_missing_number(cell) {
                *(if Spelling::of(cell) == Spelling::Word { &mut words } else { &mut numbers }) +=
                    count;
            }
        }
        (!is_empty).then_some(numbers > 0 && numbers >= words)
    }

    /// Takes the mark that most of these cells of numeric columns show, unless one is known.
    pub fn observe<'c>(&mut self, cells: impl Iterator<Item = &'c str>) {
        let lead_of_point = cells.map(|cell| match Spelling::of(cell) {
            Spelling::Only(DecimalMark::Point) => 1,
            Spelling::Only(DecimalMark::Comma) => -1,
            _ => 0,
        });
        self.mark = self.mark.or(match lead_of_point.sum::<i64>() {
            0 => None,
            1.. => Some(DecimalMark::Point),
            _ => Some(DecimalMark::Comma),
        });
    }

    pub fn number(&mut self, name: &str, role: Role, cell: &str) -> Result<f64, String> {
        if self.missing.is_some() && self.is_missing(cell) {
            return Ok(f64::NAN);
        }
        let number = match self.mark.and_then(|mark| mark.parse(cell)) {
            Some(number) => number,
            None if self.is_missing_number(cell) => f64::NAN,
            None => match (Spelling::of(cell), self.mark) {
                (Spelling::Word, _) => return Err(stray_word(name, role, cell)),
                (Spelling::Plain(number), _) => number,
                (_, Some(mark)) => {
                    return Err(format!(
                        "{name} is {cell:.40}, but the table's decimal mark is a {}",
                        mark.name()
                    ));
                }
                (Spelling::Only(mark), None) => return self.settle(mark).number(name, role, cell),
                (Spelling::Ambiguous, None) if self.presume_point && cell.contains('.') => {
                    return self.settle(DecimalMark::Point).number(name, role, cell);
                }
                (Spelling::Ambiguous, None) => {
                    return Err(format!(
                        "{name} is {cell:.40}, which may be decimals or thousands; \
                         give --decimal point or --decimal comma"
                    ));
                }
            },
        };
        in_range(number).ok_or_else(|| too_large(name, cell))
    }

    fn settle(&mut self, mark: DecimalMark) -> &mut Self {
        self.mark = Some(mark);
        self
    }
}

pub fn stray_word(name: &str, role: Role, word: &str) -> String {
    let other_way =
        if role == Role::Open { ", or give the column to --nominal or --ignore" } else { "" };
    format!(
        "column {name} holds numbers, but here it has \"{word:.40}\"; \
         mend it, list it in --missing{other_way}"
    )
}
