//! What Stockholm and Clustal share: lines of a name and a piece of its row, in blocks.

use std::collections::HashMap;

use contactrules_io::{Line, Result};

use super::Rows;
use super::rows::Layout;

pub(super) struct Interleaved {
    pub rows: Rows,
    /// Empty within the first block.
    first_of_name: HashMap<Box<str>, usize>,
    /// The row that comes next if every block keeps one order.
    next: usize,
}

impl Interleaved {
    pub fn new(file: &str) -> Self {
        Self { rows: Rows::new(file, true), first_of_name: HashMap::new(), next: 0 }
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
        // Any name but the first that comes again in the first block is a second row of that name,
        // as when Clustal cuts long names short. So that block needs no table of names.
        if self.first_of_name.is_empty() {
            if self.rows.rows.first().is_none_or(|first| *first.name != *name) {
                return self.rows.open(name, line);
            }
            let rows = self.rows.rows.iter().enumerate().rev();
            self.first_of_name = rows.map(|(index, row)| (row.name.clone(), index)).collect();
        }
        if let Some(&index) = self.first_of_name.get(name) {
            return Ok(index);
        }
        let index = self.rows.open(name, line)?;
        self.first_of_name.insert(name.into(), index);
        Ok(index)
    }

    pub fn finish(self) -> Result<Rows> {
        let rows = self.rows.finish()?;
        rows.check_widths(Layout::Rectangular)?;
        Ok(rows)
    }
}
