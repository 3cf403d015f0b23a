//! makemat's `.mtx`, which PSIPRED's scripts leave behind: the length, the sequence, lines of
//! statistics, then a row of scores times 100 for each residue.

use contactrules_io::{Result, TextReader};

use super::{Scores, reorder, round_score};
use crate::ResidueTable;
use crate::sequence_file::skip_past;

/// The letters that matter, in NCBI's order. Rows go on for two to four rare ones.
const ALPHABET: &[u8] = b"-ABCDEFGHIKLMNPQRSTVWXYZ";

pub(crate) fn is_header(length: &str, sequence: &str) -> bool {
    length.parse() == Ok(sequence.len()) && sequence.bytes().all(|b| b.is_ascii_alphabetic())
}

pub(crate) fn read(reader: &mut TextReader) -> Result<ResidueTable<Scores>> {
    skip_past(reader, |line| line.parse::<usize>().is_ok())?;
    let mut table = ResidueTable::new(reader.name());
    let mut sequence = String::new();
    while let Some(line) = reader.next_line()? {
        let fields: Vec<&str> = line.text.split_whitespace().collect();
        if sequence.is_empty() {
            sequence = fields.concat();
        } else if fields.len() > 1 {
            let values: Option<Vec<i32>> = fields.iter().map(|field| field.parse().ok()).collect();
            let values = values.filter(|values| values.len() >= ALPHABET.len());
            let values = values.ok_or_else(|| line.error("expected a row of 26 or 28 integers"))?;
            let letter = sequence.get(table.len()..=table.len());
            let letter = letter.ok_or_else(|| line.error("there are more rows than residues"))?;
            let scores = reorder(ALPHABET, &values).map(|v| round_score(f64::from(v) / 100.0));
            table.push(letter, scores, &line)?;
        }
    }
    if table.len() < sequence.len() {
        let (found, expected) = (table.len(), sequence.len());
        return Err(reader.error(format!("the file is cut short: {found} of {expected} rows")));
    }
    table.finish(reader)
}
