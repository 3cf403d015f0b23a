//! One row as its file spells it: letters in either case, `-` and `.`.

use contactrules_io::{Error, Result};

use crate::{AminoAcid, MAX_RESIDUES, Sequence};

/// A packed byte above this repeats the gap before it, once for each unit of the excess.
const REPEAT: u8 = 128;

/// What folding programs and language models put between the chains of a complex.
pub(crate) const CHAIN_SEPARATORS: [char; 3] = [':', '/', '|'];

#[derive(Debug)]
pub(super) struct Row {
    pub name: Box<str>,
    /// Where the row starts.
    pub line: usize,
    /// Runs of gaps are packed, since they are most of a deep Stockholm or A2M file.
    packed: Vec<u8>,
    has_runs: bool,
    pub capitals: usize,
    pub small_letters: usize,
    pub dashes: usize,
    pub dots: usize,
}

impl Row {
    pub fn new(name: &str, line: usize) -> Self {
        let name = name.into();
        Self {
            name,
            line,
            packed: Vec::new(),
            has_runs: false,
            capitals: 0,
            small_letters: 0,
            dashes: 0,
            dots: 0,
        }
    }

    /// Adds a piece of sequence. White space, NULs and running counts are passed over. `scratch`
    /// is any buffer.
    pub fn extend(&mut self, text: &str, scratch: &mut Vec<u8>) -> Result<()> {
        if self.extend_with_word(text.trim_ascii().as_bytes(), scratch) {
            return Ok(());
        }
        for word in text.split(|c: char| c.is_whitespace() || c == '\0') {
            let is_count = word.bytes().all(|byte| byte.is_ascii_digit());
            if !is_count && !self.extend_with_word(word.as_bytes(), scratch) {
                let stray = word.chars().find(|&c| !u8::try_from(c).is_ok_and(is_symbol));
                return Err(unexpected(stray.unwrap_or_default()));
            }
        }
        Ok(())
    }

    /// Adds nothing unless every byte is a symbol.
    fn extend_with_word(&mut self, word: &[u8], scratch: &mut Vec<u8>) -> bool {
        let counts @ [capitals, small_letters, dashes, dots] = count_symbols(word);
        if counts.iter().sum::<usize>() < word.len() {
            return false;
        }
        self.capitals += capitals;
        self.small_letters += small_letters;
        self.dashes += dashes;
        self.dots += dots;
        let is_worth_packing = 3 * (dashes + dots) > word.len();
        let bytes = if is_worth_packing { pack(word, scratch) } else { word };
        // Doubling would leave half the memory of an interleaved file unused.
        if self.packed.capacity() - self.packed.len() < bytes.len() {
            self.packed.reserve_exact(bytes.len().max(self.packed.len() / 4));
        }
        self.packed.extend_from_slice(bytes);
        self.has_runs |= is_worth_packing;
        true
    }

    /// Gives back the room kept for further pieces.
    pub fn finish(&mut self) {
        self.packed.shrink_to_fit();
    }

    /// The memory that its symbols take.
    pub fn bytes(&self) -> usize {
        self.packed.len()
    }

    /// Replaces the contents of `symbols` with the row.
    pub fn unpack(&self, symbols: &mut Vec<u8>) {
        symbols.clear();
        let mut rest = &self.packed[..];
        while self.has_runs && !rest.is_empty() {
            let (plain, after) = rest.split_at(run_length(rest, |word| word & splat(REPEAT)));
            symbols.extend_from_slice(plain);
            rest = after;
            if let (Some(&gap), [repeat, after @ ..]) = (plain.last(), after) {
                symbols.resize(symbols.len() + usize::from(repeat - REPEAT), gap);
                rest = after;
            }
        }
        symbols.extend_from_slice(rest);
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
        if self.name.is_empty() {
            "the row".to_owned()
        } else {
            format!("row '{:.100}'", self.name)
        }
    }
}

pub(crate) fn is_symbol(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'-' || byte == b'.'
}

/// Capitals, small letters, dashes and dots. Counting in bytes lets the compiler vectorise.
fn count_symbols(text: &[u8]) -> [usize; 4] {
    let mut totals = [0; 4];
    for chunk in text.chunks(224) {
        let (mut capitals, mut small_letters, mut dashes, mut dots) = (0_u8, 0_u8, 0_u8, 0_u8);
        for &byte in chunk {
            capitals = capitals.wrapping_add(byte.is_ascii_uppercase().into());
            small_letters = small_letters.wrapping_add(byte.is_ascii_lowercase().into());
            dashes = dashes.wrapping_add((byte == b'-').into());
            dots = dots.wrapping_add((byte == b'.').into());
        }
        for (total, count) in totals.iter_mut().zip([capitals, small_letters, dashes, dots]) {
            *total += usize::from(count);
        }
    }
    totals
}

fn pack<'a>(mut symbols: &[u8], packed: &'a mut Vec<u8>) -> &'a [u8] {
    /// Letters have this bit, and gaps do not.
    const LETTER: u8 = 0x40;
    packed.clear();
    loop {
        let (letters, rest) = symbols.split_at(run_length(symbols, |word| !word & splat(LETTER)));
        packed.extend_from_slice(letters);
        let Some(&gap) = rest.first() else { return packed };
        let length = run_length(&rest[..rest.len().min(REPEAT.into())], |word| word ^ splat(gap));
        packed.push(gap);
        if length > 1 {
            packed.push(REPEAT + (length - 1) as u8);
        }
        symbols = &rest[length..];
    }
}

const fn splat(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// The number of bytes before the first that `stops`, which looks at eight at a time, leaves nonzero.
fn run_length(bytes: &[u8], stops: impl Fn(u64) -> u64) -> usize {
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        let found = stops(u64::from_le_bytes(word));
        if found != 0 {
            return 8 * index + found.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + tail.iter().take_while(|&&byte| stops(splat(byte)) == 0).count()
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
        _ if CHAIN_SEPARATORS.contains(&symbol) => {
            format!("'{symbol}' joins several chains; give one chain at a time")
        }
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
            row.extend(&text, &mut Vec::new()).unwrap();
            let mut symbols = Vec::new();
            row.unpack(&mut symbols);
            assert_eq!(symbols, text.as_bytes());
            assert_eq!((row.dashes, row.dots, row.residue_count()), (2 * run, 2 * run, 3));
            assert!(row.packed.len() <= 67);
        }
    }
}
