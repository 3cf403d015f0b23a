//! One row as its file spells it: letters in either case, `-` and `.`.

use contactrules_io::{Error, Result};

use crate::{AminoAcid, MAX_RESIDUES, Sequence};

/// A packed byte above this repeats the gap before it, once for each unit of the excess.
const REPEAT: u8 = 128;

#[derive(Debug)]
pub(super) struct Row {
    pub name: Box<str>,
    /// Where the row starts.
    pub line: usize,
    /// Runs of gaps are packed, since they are most of a deep Stockholm or A2M file.
    packed: Vec<u8>,
    pub capitals: usize,
    pub small_letters: usize,
    pub dashes: usize,
    pub dots: usize,
}

impl Row {
    pub fn new(name: &str, line: usize) -> Self {
        let name = name.into();
        Self { name, line, packed: Vec::new(), capitals: 0, small_letters: 0, dashes: 0, dots: 0 }
    }

    /// Adds a piece of sequence. White space and running counts are passed over.
    pub fn extend(&mut self, text: &str) -> Result<()> {
        for word in text.split_whitespace() {
            if !word.bytes().all(|byte| byte.is_ascii_digit()) {
                self.extend_with_word(word)?;
            }
        }
        Ok(())
    }

    fn extend_with_word(&mut self, word: &str) -> Result<()> {
        if let Some(at) = word.bytes().position(|byte| !is_symbol(byte)) {
            return Err(unexpected(word[at..].chars().next().unwrap_or_default()));
        }
        let mut rest = word.as_bytes();
        while let Some(&first) = rest.first() {
            let length = if first.is_ascii_alphabetic() {
                self.push_letters(rest)
            } else {
                self.push_gaps(rest, first)
            };
            rest = &rest[length..];
        }
        Ok(())
    }

    fn push_letters(&mut self, text: &[u8]) -> usize {
        let length = text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let capitals = text[..length].iter().filter(|byte| byte.is_ascii_uppercase()).count();
        self.capitals += capitals;
        self.small_letters += length - capitals;
        self.packed.extend_from_slice(&text[..length]);
        length
    }

    fn push_gaps(&mut self, text: &[u8], gap: u8) -> usize {
        let length = text.iter().take(REPEAT.into()).take_while(|&&byte| byte == gap).count();
        *(if gap == b'-' { &mut self.dashes } else { &mut self.dots }) += length;
        self.packed.push(gap);
        if length > 1 {
            self.packed.push(REPEAT + (length - 1) as u8);
        }
        length
    }

    /// Gives back the room kept for further pieces.
    pub fn finish(&mut self) {
        self.packed.shrink_to_fit();
    }

    /// Replaces the contents of `symbols` with the row.
    pub fn unpack(&self, symbols: &mut Vec<u8>) {
        symbols.clear();
        for piece in self.packed.split_inclusive(|&byte| byte > REPEAT) {
            match *piece {
                [.., gap, repeat] if repeat > REPEAT => {
                    symbols.extend_from_slice(&piece[..piece.len() - 1]);
                    symbols.resize(symbols.len() + usize::from(repeat - REPEAT), gap);
                }
                _ => symbols.extend_from_slice(piece),
            }
        }
    }

    pub fn residues(&self) -> impl Iterator<Item = AminoAcid> {
        self.packed.iter().copied().filter_map(AminoAcid::from_letter)
    }

    pub fn residue_count(&self) -> usize {
        self.capitals + self.small_letters
    }

    pub fn gap_count(&self) -> usize {
        self.dashes + self.dots
    }

    /// The row's residues, provided that they can be a query.
    pub fn to_query(&self) -> Result<Sequence> {
        let length = self.residue_count();
        let cause = if length == 0 {
            "has no residues".to_owned()
        } else if is_nucleic_acid([self]) {
            "is DNA or RNA, not protein; translate it first".to_owned()
        } else if length > MAX_RESIDUES {
            format!("is over the limit of {MAX_RESIDUES} residues; split it into domains")
        } else {
            return Ok(self.residues().collect());
        };
        Err(self.error(&cause))
    }

    /// An error at the row's first line; `predicate` continues a sentence about the row.
    pub fn error(&self, predicate: &str) -> Error {
        Error::new(format!("{} {predicate}", self.label())).at_line(self.line)
    }

    /// What messages call the row.
    pub fn label(&self) -> String {
        if self.name.is_empty() { "the row".to_owned() } else { format!("row '{}'", self.name) }
    }
}

pub(crate) fn is_symbol(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'-' || byte == b'.'
}

/// Nine letters in ten are bases or N, and three of the four bases occur. The second condition
/// lets through proteins such as polyalanine and silk.
pub(super) fn is_nucleic_acid<'a>(rows: impl IntoIterator<Item = &'a Row>) -> bool {
    let mut counts = [0_usize; 256];
    for &byte in rows.into_iter().flat_map(|row| &row.packed) {
        counts[usize::from(byte.to_ascii_uppercase())] += 1;
    }
    let count = |letter: u8| counts[usize::from(letter)];
    let bases = [count(b'A'), count(b'C'), count(b'G'), count(b'T') + count(b'U')];
    let letters: usize = (b'A'..=b'Z').map(count).sum();
    bases.iter().filter(|&&n| n > 0).count() >= 3
        && 10 * (bases.iter().sum::<usize>() + count(b'N')) >= 9 * letters
}

fn unexpected(symbol: char) -> Error {
    Error::new(match symbol {
        '*' => "a stop ('*') lies inside the sequence".to_owned(),
        ':' | '/' => format!("'{symbol}' joins several chains; give one chain at a time"),
        _ => format!("{symbol:?} is neither a residue nor a gap"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_gaps_come_back_whatever_their_run() {
        for run in [1, 2, 127, 128, 129, 1000] {
            let text = format!("{0}Mk{1}{0}V{1}", "-".repeat(run), ".".repeat(run));
            let mut row = Row::new("a", 1);
            row.extend(&text).unwrap();
            let mut symbols = Vec::new();
            row.unpack(&mut symbols);
            assert_eq!(symbols, text.as_bytes());
            assert_eq!((row.dashes, row.dots, row.residue_count()), (2 * run, 2 * run, 3));
            assert!(row.packed.len() <= 67);
        }
    }
}
