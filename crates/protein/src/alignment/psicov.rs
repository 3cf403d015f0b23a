//! PSICOV's `.aln`: one row to a line, without names. A bare sequence is such a file of one row.

use contactrules_io::{Result, TextReader};

use super::Rows;
use super::row::is_symbol;

pub(crate) fn is_row(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(is_symbol)
}

pub(crate) fn read(reader: &mut TextReader) -> Result<Rows> {
    let mut rows = Rows::new(reader.name(), true);
    while let Some(line) = rows.next_line(reader)? {
        let text = line.text.trim_matches(|c: char| c == '\0' || c.is_whitespace());
        let is_title = rows.rows.is_empty() && !is_row(text) && text.contains(' ');
        if !text.is_empty() && !text.starts_with('#') && !is_title {
            let index = rows.open("", &line)?;
            rows.extend(index, text, &line)?;
        }
    }
    rows.finish()
}
