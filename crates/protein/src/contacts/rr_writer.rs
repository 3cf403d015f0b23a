//! Writes CASP RR.

use std::io::{self, Write};

use super::{CONTACT_DISTANCE, RR_KEYWORDS, ScoredPair};
use crate::Sequence;

const SEQUENCE_WIDTH: usize = 50;

/// The dialect of an RR file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RrMode {
    /// Up to CASP13: a sequence, and `i j 0 8 p`. Other programs read this most widely.
    FiveColumns,
    /// CASP14's `RMODE 1`: no sequence, and `i j p`.
    ThreeColumns,
}

/// What stands at the top of an RR file.
#[derive(Debug, Clone, Copy)]
pub struct RrHeader<'a> {
    /// The protein's name.
    pub target: &'a str,
    /// The program's name.
    pub author: &'a str,
    /// How the contacts were found.
    pub method: &'a str,
    /// One REMARK line each.
    pub remarks: &'a [String],
    /// The dialect.
    pub mode: RrMode,
}

/// Writes `pairs` in the order given, each score with the fewest digits that identify it.
/// `out` should be buffered.
pub fn write_rr(
    out: &mut dyn Write,
    header: &RrHeader,
    sequence: &Sequence,
    pairs: impl IntoIterator<Item = ScoredPair>,
) -> io::Result<()> {
    writeln!(out, "PFRMAT RR")?;
    writeln!(out, "TARGET {}", one_line(header.target))?;
    writeln!(out, "AUTHOR {}", one_line(header.author))?;
    writeln!(out, "METHOD {}", one_line(header.method))?;
    for remark in header.remarks {
        writeln!(out, "REMARK {}", one_line(remark))?;
    }
    let mut bounds = String::new();
    if header.mode == RrMode::FiveColumns {
        writeln!(out, "MODEL 1")?;
        write_sequence(out, sequence.to_string().as_bytes())?;
        bounds = format!(" 0 {CONTACT_DISTANCE}");
    } else {
        writeln!(out, "RMODE 1\nMODEL 1")?;
    }
    for ScoredPair { i, j, score } in pairs {
        writeln!(out, "{} {}{bounds} {score}", i + 1, j + 1)?;
    }
    writeln!(out, "END")
}

/// Readers expect some text after each keyword, and none that breaks the line.
fn one_line(text: &str) -> String {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    if text.trim().is_empty() { "-".to_owned() } else { text.replace(breaks_line, " ") }
}

/// Amino acids can spell END, REMARK and other keywords, so no line is broken just before one.
fn write_sequence(out: &mut dyn Write, mut letters: &[u8]) -> io::Result<()> {
    while !letters.is_empty() {
        let mut width = SEQUENCE_WIDTH.min(letters.len());
        if RR_KEYWORDS.iter().any(|keyword| letters[width..].starts_with(keyword.as_bytes())) {
            width -= 1;
        }
        out.write_all(&letters[..width])?;
        writeln!(out)?;
        letters = &letters[width..];
    }
    Ok(())
}
