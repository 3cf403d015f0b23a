//! Turns cells of text into a column of numbers or of categories.
//!
//! A table may be too large to hold as text, so a column's kind is chosen from its first cells.
//! Whatever contradicts that choice later is an error, and never a silent change.

use std::collections::HashMap;

use contactrules_io::{Error, Result};

use super::conventions::{Conventions, stray_word};
use super::count_codes;
use super::numbers::Spelling;
use super::origin::Numbers;
use super::roles::{Column, MAX_CLASSES, Role, not_a_class};
use super::vocabulary::Vocabulary;
use crate::Kind;

/// How many rows are looked at before any is parsed.
pub const SAMPLE_ROWS: usize = 1000;
/// A column of text with more values is left out at once, so that ids take no memory.
const MAX_OPEN_VALUES: usize = 1 << 16;

enum State {
    /// Every cell so far is missing.
    Empty,
    Numbers(Numbers),
    Words(Vocabulary),
    TooVaried,
    Ignored,
}

/// One column while it is read.
pub struct Builder<'a> {
    name: &'a str,
    role: Role,
    state: State,
    /// The codes of words, or gaps.
    values: Vec<f32>,
    /// For a column of words: where the first was, and what.
    first_word: Option<(usize, String)>,
    /// A word such as NA that was taken as missing, though it could be a category.
    doubtful_gap: Option<String>,
}

impl<'a> Builder<'a> {
    /// `sample` is the column's first cells, which are then pushed like any others.
    pub fn new<'c>(
        name: &'a str,
        role: Role,
        sample: impl Iterator<Item = &'c str>,
        conventions: &Conventions,
    ) -> Self {
        let state = match role {
            Role::Open => State::for_cells(sample, 0, conventions),
            Role::Numeric(_) => State::Numbers(role.numbers(0)),
            Role::Nominal | Role::Class => State::Words(Vocabulary::default()),
            Role::Ignored => State::Ignored,
        };
        Self { name, role, state, values: Vec::new(), first_word: None, doubtful_gap: None }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.state, State::Numbers(_))
    }

    /// `line` is for errors.
    #[inline]
    pub fn push(&mut self, cell: &str, line: usize, conventions: &mut Conventions) -> Result<()> {
        let fault = |cause| Error::new(cause).at_line(line);
        if let State::Empty = self.state {
            self.state = State::for_cells([cell].into_iter(), self.values.len(), conventions);
        }
        let value = match &mut self.state {
            State::Ignored | State::TooVaried => return Ok(()),
            State::Empty => f32::NAN,
            State::Numbers(numbers) => {
                numbers.extend([conventions.number(self.name, self.role, cell).map_err(fault)?]);
                return Ok(());
            }
            State::Words(_) if conventions.is_missing(cell) => {
                if cell.starts_with(char::is_alphabetic) && conventions.presumes_missing() {
                    self.doubtful_gap.get_or_insert_with(|| cell.to_owned());
                }
                f32::NAN
            }
            State::Words(vocabulary) => {
                let known = vocabulary.len();
                let code = vocabulary.code(cell).map_err(fault)?;
                if vocabulary.len() > known {
                    return self.push_new(code, cell, line, conventions);
                }
                code
            }
        };
        self.values.push(value);
        Ok(())
    }

    fn push_new(
        &mut self,
        code: f32,
        cell: &str,
        line: usize,
        conventions: &Conventions,
    ) -> Result<()> {
        self.values.push(code);
        let is_word =
            || !conventions.is_missing_number(cell) && Spelling::of(cell) == Spelling::Word;
        if self.first_word.is_none() && is_word() {
            self.first_word = Some((line, cell.to_owned()));
        }
        if self.role == Role::Class && code as usize >= MAX_CLASSES {
            return Err(Error::new(not_a_class(self.name)).at_line(line));
        } else if self.role == Role::Open && code as usize >= MAX_OPEN_VALUES {
            self.check_not_numbers(conventions)?;
            (self.state, self.values) = (State::TooVaried, Vec::new());
        }
        Ok(())
    }

    /// The first cells of a column of numbers may have been words.
    fn check_not_numbers(&self, conventions: &Conventions) -> Result<()> {
        let (Role::Open, State::Words(vocabulary)) = (self.role, &self.state) else {
            return Ok(());
        };
        let counts = count_codes(&self.values, vocabulary.len());
        let cells = vocabulary.values().map(|(value, code)| (value, counts[code]));
        match (conventions.are_numbers(cells), &self.first_word) {
            (Some(true), Some((line, word))) => {
                Err(Error::new(stray_word(self.name, self.role, word)).at_line(*line))
            }
            (Some(true), None) => Err(Error::new(format!(
                "column {} holds numbers, but starts with words for a gap; list them in --missing",
                self.name
            ))),
            _ => Ok(()),
        }
    }

    /// `note` hears what the user should know of the column.
    pub fn finish(self, conventions: &Conventions, note: &dyn Fn(&str)) -> Result<Column> {
        self.check_not_numbers(conventions)?;
        let note = |what: String| note(&format!("column {} {what}", self.name));
        Ok(match self.state {
            State::Ignored => Column::LeftOut,
            State::Empty => {
                note("is empty and is left out".to_owned());
                Column::LeftOut
            }
            State::TooVaried => {
                note(format!("has over {MAX_OPEN_VALUES} different texts and is left out"));
                Column::LeftOut
            }
            State::Numbers(numbers) => Column::Numbers(numbers),
            State::Words(vocabulary) => {
                if let Some(word) = self.doubtful_gap {
                    note(format!("has {word}, which counts as missing; --missing sets such words"));
                }
                let (kind, codes) = vocabulary.finish(self.values);
                if let Kind::Nominal(values) = &kind {
                    doubts(values, self.role).for_each(note);
                }
                Column::Codes(kind, codes)
            }
        })
    }
}

impl State {
    fn for_cells<'c>(
        cells: impl Iterator<Item = &'c str>,
        gaps: usize,
        conventions: &Conventions,
    ) -> Self {
        match conventions.are_numbers(cells.map(|cell| (cell, 1))) {
            None => Self::Empty,
            Some(true) => Self::Numbers(Role::Open.numbers(gaps)),
            Some(false) => Self::Words(Vocabulary::default()),
        }
    }
}

/// Signs that a column's categories are not what the user meant.
fn doubts(values: &[String], role: Role) -> impl Iterator<Item = String> {
    // As in "5 kg", "<0.1" and "2020-01-02", but not in "A1".
    let holds_number = |value: &&String| {
        let rest = value.trim_start_matches(|c: char| !c.is_alphanumeric());
        role == Role::Open && rest.starts_with(|c: char| c.is_ascii_digit())
    };
    let numeral = values.iter().find(holds_number);
    let mut by_lower_case = HashMap::new();
    let twins = values
        .iter()
        .filter(|value| value.len() > 1)
        .find_map(|value| Some((by_lower_case.insert(value.to_lowercase(), value)?, value)));
    let garbled = values.iter().find(|value| value.contains(char::REPLACEMENT_CHARACTER));
    let notes = [
        numeral
            .map(|value| format!("is read as categories, though \"{value:.40}\" holds a number")),
        twins.map(|(a, b)| {
            format!("has both \"{a:.40}\" and \"{b:.40}\", which count as different")
        }),
        garbled.map(|value| {
            format!("has \"{value:.40}\", which is not UTF-8; save the file as UTF-8")
        }),
    ];
    notes.into_iter().flatten()
}
