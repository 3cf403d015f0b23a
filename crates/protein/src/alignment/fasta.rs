//! FASTA and the formats that look like it: aligned FASTA, A2M and A3M, as HH-suite, MMseqs2 and
//! ColabFold write them.
//!
//! The FASTA libraries refuse comment lines and text before the first record, and give no line for
//! a bad residue, so this reader is our own.

use contactrules_io::{Error, Line, Observer, Result, TextReader};

use super::query::MIN_IDENTITY;
use super::row::Row;
use super::{Rows, psicov};

/// A word this long before the first header is a sequence, not a title.
const LONG_WORD: usize = 30;

/// HH-suite's rows of per-column annotation.
const ANNOTATIONS: [&str; 7] =
    ["ss_pred", "ss_conf", "ss_dssp", "sa_dssp", "sa_pred", "sa_conf", "aa_dssp"];

pub(crate) fn read(reader: &mut TextReader, observer: &dyn Observer) -> Result<Rows> {
    let mut rows = Rows::new(reader.name(), false);
    // `None` before the first record and inside annotation.
    let mut current = None;
    let mut seen_header = false;
    let mut stop_line = None;
    let mut after_nul = false;
    // The rows that follow a NUL, with which MMseqs2 closes the hits of each query.
    let mut block_starts = Vec::new();
    while let Some(line) = rows.next_line(reader)? {
        let text = line.text.trim_matches(|c: char| c == '\0' || c.is_whitespace());
        after_nul |= line.text.starts_with('\0');
        if let Some(header) = text.strip_prefix('>') {
            let name = header.split_whitespace().next().unwrap_or("");
            check_header(header, name, after_nul, &rows, &line)?;
            if after_nul && block_starts.last() != Some(&rows.count()) {
                block_starts.push(rows.count());
            }
            (seen_header, stop_line, after_nul) = (true, None, false);
            current = if ANNOTATIONS.iter().any(|known| name.eq_ignore_ascii_case(known)) {
                rows.declared_aligned = true;
                None
            } else {
                Some(rows.open(name, &line)?)
            };
        } else if text.starts_with(['#', ';', '!']) {
            read_comment(text, &line, &mut rows, observer)?;
        } else if let Some(index) = current.filter(|_| !text.is_empty()) {
            if let Some(number) = stop_line {
                return Err(
                    line.error(format!("the sequence goes on after the '*' of line {number}"))
                );
            }
            stop_line = text.ends_with('*').then_some(line.number);
            rows.extend(index, text.strip_suffix('*').unwrap_or(text), &line)?;
        } else if !seen_header && text.len() >= LONG_WORD && psicov::is_row(text) {
            return Err(line.error("this sequence has no header; a record opens with '>'"));
        }
        after_nul |= line.text.ends_with('\0');
    }
    let mut starts = block_starts.iter().filter_map(|&index| rows.rows.get(index));
    if let Some(other) = starts.find(|row| is_another_query(row, &rows.rows[0])) {
        return Err(Error::new(ANOTHER_PROTEIN).in_file(&rows.file).at_line(other.line));
    }
    rows.finish()
}

const ANOTHER_PROTEIN: &str =
    "another protein's alignment starts here; give each protein a file of its own";

/// A query has no gaps or insertions. One that is this unlike the first is no homologue of it.
fn is_another_query(row: &Row, first: &Row) -> bool {
    let same = || row.residues().zip(first.residues()).filter(|(a, b)| a == b).count() as f64;
    row.gap_count() + row.small_letters + first.gap_count() == 0
        && (row.capitals != first.capitals || same() < MIN_IDENTITY * row.capitals as f64)
}

/// Refuses the headers that would have two proteins, or a description, read as one sequence.
fn check_header(header: &str, name: &str, after_nul: bool, rows: &Rows, line: &Line) -> Result<()> {
    // ColabFold names its queries 101, 102 and so on.
    let is_query_name = |name: &str| name.parse().is_ok_and(|n: u8| (101..200).contains(&n));
    match rows.rows.first() {
        None if name.starts_with("P1;") => Err(line.error("this looks like PIR; save it as FASTA")),
        None if header.contains('\t') && header.split('\t').all(is_query_name) => {
            Err(line.error(paired(header.split('\t').count())))
        }
        Some(first) if after_nul && is_query_name(name) && *first.name != *name => {
            Err(line.error(ANOTHER_PROTEIN))
        }
        _ => Ok(()),
    }
}

/// Two comments mean something: `#A3M#`, and ColabFold's chain lengths and copy counts.
fn read_comment(text: &str, line: &Line, rows: &mut Rows, observer: &dyn Observer) -> Result<()> {
    let Some(label) = text.strip_prefix('#').filter(|_| rows.rows.is_empty()) else {
        return Ok(());
    };
    rows.declared_aligned |= label.eq_ignore_ascii_case("A3M#");
    let numbers = |list: &str| list.split(',').take(1000).map(|n| n.parse().ok()).collect();
    let lists: Option<Vec<Vec<usize>>> = label.split_whitespace().take(3).map(numbers).collect();
    if let Some([lengths, copies]) = lists.as_deref()
        && lengths.len() == copies.len()
    {
        if lengths.len() > 1 {
            return Err(line.error(paired(lengths.len())));
        }
        // One note is enough, however often the line comes.
        let is_first = !rows.declared_aligned;
        rows.declared_aligned = true;
        if copies[0] > 1 && is_first {
            observer.note(&format!(
                "{}: the chain comes in {} copies; contacts are predicted within one",
                rows.file, copies[0]
            ));
        }
    }
    Ok(())
}

fn paired(chains: usize) -> String {
    format!("this is a paired alignment of {chains} chains; give the alignment of one chain")
}
