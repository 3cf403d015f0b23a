//! Clustal's format, which MUSCLE, MAFFT and T-Coffee write too.

use contactrules_io::{Result, TextReader};

use super::Rows;
use super::interleaved::Interleaved;
use crate::sequence_file::{skip_past, starts_with};

pub(crate) fn is_header(line: &str) -> bool {
    ["CLUSTAL", "MUSCLE (", "PROBCONS", "MSAPROBS", "KALIGN (", "T-COFFEE"]
        .iter()
        .any(|program| starts_with(line, program))
}

pub(crate) fn read(reader: &mut TextReader) -> Result<Rows> {
    skip_past(reader, is_header)?;
    let mut blocks = Interleaved::new(reader.name());
    while let Some(line) = blocks.rows.next_line(reader)? {
        let is_conservation = line.text.chars().all(|c| c.is_whitespace() || "*:.".contains(c));
        if !is_conservation && !line.text.starts_with('#') {
            // Small letters are ordinary residues here, not insertions.
            let mut text = line.text.trim().to_owned();
            let name_length = text.find(char::is_whitespace).unwrap_or(text.len());
            text[name_length..].make_ascii_uppercase();
            blocks.add(&text, &line)?;
        }
    }
    blocks.finish()
}
