//! Stockholm 1.0, as HMMER and Pfam write it. Markup is not read, since it is often malformed and
//! the query's own residues settle the columns. No FASTA library reads this format.

use contactrules_io::{Observer, Result, TextReader};

use super::Rows;
use super::interleaved::Interleaved;
use crate::sequence_file::{skip_past, starts_with};

pub(crate) fn is_header(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|rest| starts_with(rest.trim_start(), "STOCKHOLM 1"))
}

pub(crate) fn read(reader: &mut TextReader, observer: &dyn Observer) -> Result<Rows> {
    skip_past(reader, is_header)?;
    let mut blocks = Interleaved::new(reader.name());
    while let Some(line) = blocks.rows.next_line(reader)? {
        let text = line.text.trim();
        if text == "//" {
            if skip_past(reader, is_header)? {
                let file = reader.name();
                observer.note(&format!("{file}: read only the first of several alignments"));
            }
            return blocks.finish();
        }
        if !text.is_empty() && !text.starts_with('#') {
            blocks.add(text, &line)?;
        }
    }
    Err(reader.error("the file is cut short: the closing '//' is missing"))
}
