//! A table, as aligned text or as CSV.

use std::io::{self, Write};

use crate::svg::printable;

/// Rows under named columns.
#[derive(Debug, Clone, PartialEq)]
pub struct Sheet {
    /// The heading of each column.
    pub columns: Vec<String>,
    /// Each has a cell for every column.
    pub rows: Vec<Vec<Cell>>,
}

/// One entry of a [`Sheet`].
#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    /// Words, which may be a user's.
    Text(String),
    /// A number as it should be shown.
    Number(String),
}

impl Cell {
    /// A number with so many decimals.
    pub fn fixed(value: f64, decimals: usize) -> Self {
        Self::Number(format!("{value:.decimals$}"))
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Number(count.to_string())
    }
}

impl Sheet {
    /// Collects the rows.
    pub fn new(columns: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let columns = columns.iter().map(|&heading| heading.to_owned()).collect();
        Self { columns, rows: rows.into_iter().collect() }
    }

    /// With numbers aligned to the right, and text to the left.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let shown = |cell: &Cell| match cell {
            Cell::Text(text) | Cell::Number(text) => printable(text),
        };
        let headings = self.columns.iter().map(|heading| printable(heading)).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(shown).collect());
        let lines: Vec<Vec<String>> = [headings].into_iter().chain(rows).collect();
        let layout = |column: usize| {
            let width = lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
            (width, self.rows.iter().any(|row| matches!(row[column], Cell::Number(_))))
        };
        let layouts: Vec<_> = (0..self.columns.len()).map(layout).collect();
        for line in &lines {
            let pad = |(text, &(width, is_number)): (&String, &(usize, bool))| {
                if is_number { format!("{text:>width$}  ") } else { format!("{text:<width$}  ") }
            };
            writeln!(out, "{}", line.iter().zip(&layouts).map(pad).collect::<String>().trim_end())?;
        }
        Ok(())
    }

    /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let inert = |text: &String| {
            let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
            if is_formula { format!("'{text}") } else { text.clone() }
        };
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(self.columns.iter().map(inert))?;
        for row in &self.rows {
            writer.write_record(row.iter().map(|cell| match cell {
                Cell::Text(text) => inert(text),
                Cell::Number(number) => number.clone(),
            }))?;
        }
        writer.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_aligned_and_csv_keeps_formulas_as_text() {
        let rows = [vec!["=A1,\"é\"".into(), Cell::fixed(-1.5, 2)], vec!["a\nb".into(), 7.into()]];
        let (sheet, mut text, mut csv) =
            (Sheet::new(&["name", "@n"], rows), Vec::new(), Vec::new());
        sheet.write_text(&mut text).and(sheet.write_csv(&mut csv)).unwrap();
        assert_eq!(text, "name        @n\n=A1,\"é\"  -1.50\na b          7\n".as_bytes());
        assert_eq!(csv, "name,'@n\n\"'=A1,\"\"é\"\"\",-1.50\n\"a\nb\",7\n".as_bytes());
    }
}
