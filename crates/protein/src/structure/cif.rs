//! CIF 1.1 syntax: streams the rows of chosen tables from one data block.
//!
//! pdbtbx is not used because it panics on some real files, refuses others over items that we do
//! not need, and builds the whole document first. Here the values of other tables are passed
//! over without a copy.

use contactrules_io::{Result, TextReader};

use super::builder::Outcome;
use crate::sequence_file::starts_with;

const MAX_ITEMS: usize = 10_000;
/// The items that we read are numbers and short names.
const MAX_VALUE_BYTES: usize = 100;

/// A category, the items wanted from it, and what to do with each of its rows.
pub struct Table<State> {
    pub category: &'static str,
    pub items: &'static [&'static str],
    pub read_row: fn(&mut State, &Row) -> Outcome,
}

/// The values of one row, in the order of [`Table::items`].
#[derive(Default)]
pub struct Row(Vec<String>);

impl Row {
    /// `None` stands for an item that is absent, `.` or `?`.
    pub fn values<const N: usize>(&self) -> [Option<&str>; N] {
        std::array::from_fn(|k| self.0.get(k).map(String::as_str).filter(|v| !v.is_empty()))
    }
}

pub fn is_cif(start: &str) -> bool {
    start.lines().map(str::trim_start).take_while(|line| !line.starts_with("ATOM")).any(|line| {
        starts_with(line, "data_") || starts_with(line, "loop_") || line.starts_with("_atom_site.")
    })
}

/// Reads to the end of the first block that has rows of `tables[0]`.
pub fn read<State>(
    reader: &mut TextReader,
    tables: &[Table<State>],
    state: &mut State,
) -> Result<()> {
    let mut parser = Parser {
        tables,
        state,
        table: None,
        category: String::new(),
        slots: Vec::new(),
        row: Row::default(),
        column: 0,
        mode: Mode::Pairs,
        has_rows: false,
        finished: false,
    };
    let mut text_field_start = None;
    while !parser.finished
        && let Some(line) = reader.next_line()?
    {
        let outcome = match (line.text.strip_prefix(';'), text_field_start) {
            (Some(_), None) => {
                text_field_start = Some(line.number);
                // No item that we read holds long text, so its content is dropped.
                parser.value("")
            }
            (Some(rest), Some(_)) => {
                text_field_start = None;
                parser.line(rest)
            }
            (None, Some(_)) => Ok(()),
            (None, None) => parser.line(line.text),
        };
        outcome.map_err(|cause| line.error(cause))?;
    }
    if let Some(start) = text_field_start {
        return Err(reader.error(format!("cut short: the text opened on line {start} never ends")));
    }
    parser.end_table().map_err(|cause| reader.error(cause))
}

#[derive(PartialEq)]
enum Mode {
    /// Each tag is followed by its value, and the category is one row.
    Pairs,
    LoopTags,
    LoopValues,
}

struct Parser<'a, State> {
    tables: &'a [Table<State>],
    state: &'a mut State,
    /// The current category's table, if it is wanted.
    table: Option<&'a Table<State>>,
    category: String,
    /// For each column of the file, its place in `row`, if it is wanted.
    slots: Vec<Option<usize>>,
    row: Row,
    column: usize,
    mode: Mode,
    /// Whether the first table has had a row.
    has_rows: bool,
    finished: bool,
}

impl<State> Parser<'_, State> {
    fn line(&mut self, mut rest: &str) -> Outcome {
        loop {
            rest = rest.trim_ascii_start();
            let bytes = rest.as_bytes();
            let length = match bytes.first() {
                None | Some(b'#') => return Ok(()),
                Some(quote @ (b'\'' | b'"')) => {
                    // A quote closes only before white space, as in "O5'" or 'it's'.
                    let closes = |&at: &usize| {
                        bytes[at] == *quote && bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace)
                    };
                    let end = (1..bytes.len()).find(closes).unwrap_or(bytes.len());
                    self.value(&rest[1..end])?;
                    bytes.len().min(end + 1)
                }
                Some(_) => {
                    let end = bytes.iter().position(u8::is_ascii_whitespace).unwrap_or(bytes.len());
                    self.word(&rest[..end])?;
                    end
                }
            };
            rest = &rest[length..];
        }
    }

    fn word(&mut self, word: &str) -> Outcome {
        match word.as_bytes() {
            b"." | b"?" => self.value(""),
            [b'_', ..] => self.tag(&word[1..]),
            [_, _, _, _, b'_'] if starts_with(word, "loop_") => {
                self.end_table()?;
                self.mode = Mode::LoopTags;
                Ok(())
            }
            [_, _, _, _, b'_', ..] if starts_with(word, "data_") => {
                self.end_table()?;
                self.finished = self.has_rows;
                Ok(())
            }
            _ => self.value(word),
        }
    }

    fn tag(&mut self, tag: &str) -> Outcome {
        let (category, item) = tag.split_once('.').unwrap_or((tag, ""));
        let is_new = !category.eq_ignore_ascii_case(&self.category);
        if self.mode == Mode::LoopValues || (is_new && !self.slots.is_empty()) {
            self.end_table()?;
        }
        if self.slots.is_empty() {
            category.clone_into(&mut self.category);
            self.table = self.tables.iter().find(|t| t.category.eq_ignore_ascii_case(category));
            self.row.0 = vec![String::new(); self.table.map_or(0, |table| table.items.len())];
        }
        if self.slots.len() == MAX_ITEMS {
            return Err(format!("a table is over the limit of {MAX_ITEMS} items"));
        }
        let items = self.table.map_or(&[][..], |table| table.items);
        if self.mode == Mode::Pairs {
            self.column = self.slots.len();
        }
        self.slots.push(items.iter().position(|wanted| wanted.eq_ignore_ascii_case(item)));
        Ok(())
    }

    fn value(&mut self, value: &str) -> Outcome {
        if let Some(&Some(slot)) = self.slots.get(self.column) {
            if value.len() > MAX_VALUE_BYTES {
                let category = &self.category;
                return Err(format!(
                    "a value of _{category} is over the limit of {MAX_VALUE_BYTES} bytes"
                ));
            }
            value.clone_into(&mut self.row.0[slot]);
        }
        self.column += 1;
        if self.mode == Mode::Pairs {
            return Ok(());
        }
        self.mode = Mode::LoopValues;
        if self.column < self.slots.len() {
            return Ok(());
        }
        self.column = 0;
        self.emit_row()
    }

    fn emit_row(&mut self) -> Outcome {
        let Some(table) = self.table else { return Ok(()) };
        self.has_rows |= table.category == self.tables[0].category;
        (table.read_row)(self.state, &self.row)
    }

    fn end_table(&mut self) -> Outcome {
        if self.mode == Mode::Pairs {
            self.emit_row()?;
        } else if self.table.is_some() && self.column > 0 {
            let (category, found, expected) = (&self.category, self.column, self.slots.len());
            return Err(format!(
                "the last row of _{category} is cut short: it has {found} of {expected} values"
            ));
        }
        (self.table, self.column, self.mode) = (None, 0, Mode::Pairs);
        self.slots.clear();
        Ok(())
    }
}
