//! What Stockholm and Clustal share: lines of a name and a piece of its row, in blocks.

use std::collections::HashMap;

use contactrules_io::{Line, Result};

use super::Rows;
use super::rows::Layout;

pub(super) struct Interleaved {
    rows: Rows,
    first_of_name: HashMap<Box<str>, usize>,
    /// The row that comes next if every block keeps one order.
    next: usize,
    in_first_block: bool,
}

impl Interleaved {
    pub fn new(file: &str) -> Self {
        Self {
            rows: Rows::new(file, true),
            first_of_name: HashMap::new(),
            next: 0,
            in_first_block: true,
        }
    }

    /// Adds `text`, the name and piece on `line`.
    pub fn add(&mut self, text: &str, line: &Line) -> Result<()> {
        let Some((name, piece)) = text.trim().split_once(char::is_whitespace) else {
            return Err(line.error("expected a name and a piece of sequence"));
        };
        let index = self.row_of(name, line)?;
        self.next = index + 1;
        self.rows.extend(index, piece, line)
    }

    /// Blocks are told by their names, since the blank lines between them get lost and added.
    fn row_of(&mut self, name: &str, line: &Line) -> Result<usize> {
        if self.rows.rows.get(self.next).is_some_and(|row| *row.name == *name) {
            return Ok(self.next);
        }
        match self.first_of_name.get(name) {
            // Any name but the first that comes again in the first block is a second row of that
            // name, as when Clustal cuts long names short.
            Some(&index) if index == 0 || !self.in_first_block => {
                self.in_first_block = false;
                Ok(index)
            }
            _ => {
                let index = self.rows.open(name, line)?;
                self.first_of_name.entry(name.into()).or_insert(index);
                Ok(index)
            }
        }
    }

    pub fn finish(self) -> Result<Rows> {
        let rows = self.rows.finish()?;
        rows.check_widths(Layout::Rectangular)?;
        Ok(rows)
    }
}
