//! What every format of prediction comes down to: scored pairs, and perhaps their residues.

use std::collections::HashSet;

use contactrules_io::Limit;

use super::{ContactList, ScoredPair};
use crate::{AminoAcid, MAX_RESIDUES, Sequence};

/// The longest protein has about 35,000 residues, and a tag may be numbered below zero.
const NUMBERS: std::ops::RangeInclusive<i32> = -999..=99_999;
/// Every pair of the longest chain.
const MAX_PAIRS: usize = MAX_RESIDUES * MAX_RESIDUES / 2;

/// Why something cannot be read; the caller adds the place.
pub type Outcome<T = ()> = Result<T, String>;

/// One end of a pair, as a row gives it.
#[derive(Clone, Copy)]
pub struct Residue {
    pub number: i32,
    pub letter: Option<AminoAcid>,
}

impl Residue {
    pub fn numbered(number: i32) -> Self {
        Self { number, letter: None }
    }
}

pub struct Gathering {
    /// The number of the first residue, where letters do not show another.
    pub first_number: i32,
    sequence: Vec<AminoAcid>,
    /// By number, from the lowest that is allowed.
    named: Vec<AminoAcid>,
    named_count: usize,
    /// Scores stay in double precision until they are ranked.
    rows: Vec<(i32, i32, f64)>,
}

impl Default for Gathering {
    fn default() -> Self {
        Self {
            first_number: 1,
            sequence: Vec::new(),
            named: Vec::new(),
            named_count: 0,
            rows: Vec::new(),
        }
    }
}

impl Gathering {
    /// How long a file of so many pairs may be.
    pub fn limit(pairs: usize) -> Limit {
        Limit {
            subject: "the contacts that it holds",
            bytes: (16 << 20) + 400 * pairs as u64,
            lines: 2_000_000 + 3 * pairs,
            line_bytes: 4 << 20,
        }
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// Adds to the sequence.
    pub fn spell(&mut self, residues: &[AminoAcid]) -> Outcome {
        self.sequence.extend_from_slice(residues);
        if self.sequence.len() > MAX_RESIDUES {
            return Err(format!("the sequence is over the limit of {MAX_RESIDUES} residues"));
        }
        // JSON may give the sequence last.
        self.rows
            .iter()
            .try_for_each(|&(i, j, _)| self.check_number(i, false).and(self.check_number(j, false)))
    }

    pub fn add(&mut self, residues: [Residue; 2], score: f64) -> Outcome {
        if self.rows.len() == MAX_PAIRS {
            return Err(format!("the list is over the limit of {MAX_PAIRS} pairs"));
        } else if !(score as f32).is_finite() {
            return Err(format!("expected a score, found '{score:e}'"));
        }
        for Residue { number, letter } in residues {
            self.check_number(number, letter.is_some())?;
            letter.map_or(Ok(()), |letter| self.name(number, letter))?;
        }
        let [i, j] = residues.map(|residue| residue.number);
        // Adding zero makes -0 equal to 0 in the ranking.
        self.rows.push((i.min(j), i.max(j), score + 0.0));
        Ok(())
    }

    /// Letters place a list whatever its numbers, unless it has a sequence to count in.
    fn check_number(&self, number: i32, has_letter: bool) -> Outcome {
        let (first, length) = (self.first_number, self.sequence.len());
        Err(if !NUMBERS.contains(&number) {
            format!("expected a residue number, found '{number}'")
        } else if number < first && (length > 0 || !has_letter) {
            format!("found residue {number}, but residues count from {first}")
        } else if length > 0 && (number - first) as usize >= length {
            format!("residue {number} is past the end of the file's sequence of {length}")
        } else {
            return Ok(());
        })
    }

    fn name(&mut self, number: i32, letter: AminoAcid) -> Outcome {
        let index = (number - NUMBERS.start()) as usize;
        if self.named.len() <= index {
            self.named.resize(index + 1, AminoAcid::UNKNOWN);
        }
        match self.named[index] {
            known if known == letter || letter == AminoAcid::UNKNOWN => {}
            AminoAcid::UNKNOWN if self.named_count == MAX_RESIDUES => {
                return Err(format!("the rows are over the limit of {MAX_RESIDUES} residues"));
            }
            AminoAcid::UNKNOWN => {
                (self.named[index], self.named_count) = (letter, self.named_count + 1)
            }
            known => {
                let (here, before) = (letter.letter(), known.letter());
                return Err(format!(
                    "residue {number} is {here} here but {before} before; give the pairs of one chain"
                ));
            }
        }
        Ok(())
    }

    /// A pair that is listed twice keeps its better score.
    pub fn finish(mut self) -> ContactList {
        self.rows.sort_by(|a, b| b.2.total_cmp(&a.2));
        let first_number = self.rows.iter().map(|row| row.0).fold(self.first_number, i32::min);
        let position = |number: i32| (number - first_number) as usize;
        let mut seen = HashSet::with_capacity(self.rows.len());
        self.rows.retain(|&(i, j, _)| {
            i != j && seen.insert(u64::from(i as u32) << 32 | u64::from(j as u32))
        });
        drop(seen);
        let pair = |&(i, j, score): &(i32, i32, f64)| ScoredPair {
            i: position(i),
            j: position(j),
            score: score as f32,
        };
        let if_known = |letters: &[AminoAcid]| {
            let is_known = letters.iter().any(|&letter| letter != AminoAcid::UNKNOWN);
            is_known.then(|| letters.iter().copied().collect::<Sequence>())
        };
        let sequence = if_known(&self.sequence);
        let named = self.named.get((first_number - NUMBERS.start()) as usize..);
        ContactList {
            named_residues: named.filter(|_| sequence.is_none()).and_then(if_known),
            sequence,
            matrix_side: None,
            first_number,
            pairs: self.rows.iter().map(pair).collect(),
        }
    }
}
