//! PSICOV's `.aln`: one row to a line, without names. A bare sequence is such a file of one row.

use contactrules_io::{Observer, Result, TextReader};

use super::Rows;
use super::row::is_symbol;

pub(crate) fn is_row(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(is_symbol)
}

pub(crate) fn read(reader: &mut TextReader, observer: &dyn Observer) -> Result<Rows> {
    let mut rows = Rows::new(reader.name(), true);
    while let Some(line) = rows.next_line(reader)? {
        let text = line.text.trim_matches(|c: char| c == '\0' || c.is_whitespace());
        let is_title = rows.rows.is_empty() && !is_row(text) && text.contains(' ');
        if !text.is_empty() && !text.starts_with('#') && !is_title {
            let index = rows.open("", &line)?;
            rows.extend(index, text, &line)?;
        }
    }
    let is_like_a_piece = |row: &super::row::Row| {
        row.gap_count() == 0 && super::bare::is_usual_width(row.residue_count())
    };
    if rows.count() > 1 && rows.rows.iter().all(is_like_a_piece) {
        observer.note(&format!(
            "{}: its lines are alike, so they were read as an alignment; if they are one sequence, add a line '>name'",
            reader.name()
        ));
    }
    rows.finish()
}
