//! CASP RR in its dialects, and the six-field lists that often carry the same suffix.
//!
//! | Fields | Row | Written by |
//! |---|---|---|
//! | 3 | `i j p` | CASP14, RMODE 1 |
//! | 5 | `i j 0 8 p` | CASP up to 13, PSICOV |
//! | 6 | `i a j b x score` | plmc, FreeContact |
//! | 13 | `i j p` and ten distance bins | CASP14, RMODE 2 |
//!
//! Unlike CASP, we require no header, no order and no bound on the score. Only the first model is
//! read, and a pair that is listed twice keeps its better score.

use std::collections::HashSet;

use contactrules_io::{Error, Result, TextReader};

use super::{CONTACT_DISTANCE, ContactList, RR_KEYWORDS, ScoredPair};
use crate::{AminoAcid, Sequence};

/// PDB numbers end at 9999, and the longest protein has about 35,000 residues.
const MAX_RESIDUE_NUMBER: usize = 99_999;
const EXPECTED: &str = "expected a contact such as '3 40 0 8 0.9' or '3 40 0.9'";

type Outcome<T = ()> = std::result::Result<T, String>;

pub fn read(reader: &mut TextReader) -> Result<ContactList> {
    let mut file = RrFile::default();
    let mut is_closed = false;
    while let Some(line) = reader.next_line()? {
        let fields: Vec<&str> = line.text.split_whitespace().collect();
        let Some(first) = fields.first() else { continue };
        let outcome = match RR_KEYWORDS.iter().find(|word| word.eq_ignore_ascii_case(first)) {
            Some(&"END" | &"MODEL") if !file.rows.is_empty() => {
                is_closed = true;
                break;
            }
            Some(keyword) => file.read_keyword(keyword, &fields[1..]),
            None if first.starts_with(['#', '>']) => Ok(()),
            None => file.read_data(&fields),
        };
        outcome.map_err(|cause| line.error(cause))?;
    }
    if file.rows.is_empty() && !(file.is_declared && file.has_early_end) {
        let cause = "no contacts: expected a prediction in CASP RR format";
        return Err(Error::new(cause).in_file(reader.name()));
    }
    if file.is_declared && file.has_model && !is_closed && !file.rows.is_empty() {
        return Err(reader.error(
            "the file seems cut short: its MODEL has no END; add that line if no row is lost",
        ));
    }
    Ok(file.finish())
}

#[derive(Default)]
struct RrFile {
    /// Whether the file says `PFRMAT RR`.
    is_declared: bool,
    has_model: bool,
    /// An `END` before any row closes an empty list, unless more follows: then it was Glu-Asn-Asp,
    /// alone on the sequence's last line.
    has_early_end: bool,
    sequence: Vec<AminoAcid>,
    /// The residues that six-field rows name.
    named: Vec<AminoAcid>,
    fields_per_row: Option<usize>,
    /// Scores stay in double precision until they are ranked.
    rows: Vec<(usize, usize, f64)>,
}

impl RrFile {
    fn read_keyword(&mut self, keyword: &str, rest: &[&str]) -> Outcome {
        match (keyword, rest) {
            ("PFRMAT", [format, ..]) if !format.eq_ignore_ascii_case("RR") => {
                return Err(format!("this is CASP's {format} format; expected RR, a contact list"));
            }
            ("PFRMAT", _) => self.is_declared = true,
            ("MODEL", _) => self.has_model = true,
            ("END", _) => self.has_early_end = true,
            _ => {}
        }
        Ok(())
    }

    fn read_data(&mut self, fields: &[&str]) -> Outcome {
        if std::mem::take(&mut self.has_early_end) {
            self.sequence.extend_from_slice(&Sequence::from_letters("END"));
        }
        if self.rows.is_empty() {
            if matches!(fields, ["i" | "I", "j" | "J", ..]) {
                return Ok(());
            }
            if is_sequence(fields) {
                self.sequence.extend_from_slice(&Sequence::from_letters(&fields.concat()));
                return Ok(());
            }
        }
        self.read_row(fields).map_err(|cause| other_format(fields).map_or(cause, str::to_owned))
    }

    fn read_row(&mut self, fields: &[&str]) -> Outcome {
        let (expected, found) = (*self.fields_per_row.get_or_insert(fields.len()), fields.len());
        if found != expected {
            return Err(format!("the row has {found} fields, but those before it have {expected}"));
        }
        let (i, j, score) = match *fields {
            [i, j, score] | [i, j, score, _, _, _, _, _, _, _, _, _, _] => (i, j, score),
            [i, j, lower, upper, score] => {
                if number(lower)? >= number(upper)?.min(CONTACT_DISTANCE.into()) {
                    return Err(format!("{lower} to {upper} Å is not the distance of a contact"));
                }
                (i, j, score)
            }
            // The fifth field is zero from plmc and mutual information from FreeContact.
            [i, a, j, b, _, score] => {
                self.name_residue(self.position(i)?, a)?;
                self.name_residue(self.position(j)?, b)?;
                (i, j, score)
            }
            _ => return Err(format!("{EXPECTED}, found '{}'", excerpt(&fields.join(" ")))),
        };
        let (i, j) = (self.position(i)?, self.position(j)?);
        self.rows.push((i.min(j), i.max(j), number(score)?));
        Ok(())
    }

    fn position(&self, text: &str) -> Outcome<usize> {
        let length = self.sequence.len();
        match text.parse::<usize>() {
            Ok(0) => Err("found residue 0, but residues count from 1".to_owned()),
            Ok(number) if length > 0 && number > length => {
                Err(format!("residue {number} is past the end of the file's sequence of {length}"))
            }
            Ok(number) if number <= MAX_RESIDUE_NUMBER => Ok(number - 1),
            _ => Err(format!("expected a residue number, found '{}'", excerpt(text))),
        }
    }

    fn name_residue(&mut self, position: usize, text: &str) -> Outcome {
        let amino_acid = match *text.as_bytes() {
            [b'-'] => Some(AminoAcid::UNKNOWN),
            [letter] => AminoAcid::from_letter(letter),
            _ => None,
        };
        let amino_acid = amino_acid.ok_or_else(|| {
            format!("six fields should be plmc's or FreeContact's 'i a j b x score', but '{}' is no amino acid", excerpt(text))
        })?;
        if self.named.len() <= position {
            self.named.resize(position + 1, AminoAcid::UNKNOWN);
        }
        self.named[position] = amino_acid;
        Ok(())
    }

    fn finish(mut self) -> ContactList {
        self.rows.sort_by(|a, b| b.2.total_cmp(&a.2));
        let mut seen = HashSet::with_capacity(self.rows.len());
        let distinct = self.rows.into_iter().filter(|&(i, j, _)| i != j && seen.insert((i, j)));
        let has_letters = |letters: &Vec<_>| letters.iter().any(|&a| a != AminoAcid::UNKNOWN);
        ContactList {
            sequence: [self.sequence, self.named]
                .into_iter()
                .find(has_letters)
                .map(Sequence::from_iter),
            pairs: distinct.map(|(i, j, score)| ScoredPair { i, j, score: score as f32 }).collect(),
        }
    }
}

/// Capitals, perhaps in blocks, or one run of small letters. A title has neither form.
fn is_sequence(fields: &[&str]) -> bool {
    let all = |test: fn(&u8) -> bool| fields.iter().all(|field| field.as_bytes().iter().all(test));
    all(u8::is_ascii_uppercase) || (fields.len() == 1 && all(u8::is_ascii_lowercase))
}

fn number(text: &str) -> Outcome<f64> {
    // Adding zero makes -0 equal to 0 in the ranking.
    let value = text.parse::<f64>().ok().filter(|value| value.is_finite()).map(|value| value + 0.0);
    value.ok_or_else(|| format!("expected a number, found '{}'", excerpt(text)))
}

fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}

/// What a line that is no row of ours looks like, if it is something that users have.
fn other_format(fields: &[&str]) -> Option<&'static str> {
    let has_chain = |field: &&str| {
        field.strip_prefix(char::is_alphabetic).is_some_and(|rest| rest.parse::<u32>().is_ok())
    };
    let is_numeric = fields.iter().all(|field| field.parse::<f64>().is_ok());
    match fields {
        ["ATOM" | "HETATM" | "HEADER" | "CRYST1" | "EXPDTA", ..] => {
            Some("this is a PDB structure; expected a contact list")
        }
        [first] if first.starts_with("data_") => Some("this is mmCIF; expected a contact list"),
        [first] if first.starts_with("i,j,") => {
            Some("this is a CSV table; give the prediction as CASP RR")
        }
        [first, ..] if first.contains("A_i,") => {
            Some("this is an EVcouplings CSV table; give its plmc list (_ECs.txt) or CASP RR")
        }
        [first, _, _, ..] if is_numeric && (fields.len() > 13 || first.parse::<i64>().is_err()) => {
            Some("this is a matrix of scores, such as CCMpred writes; expected a list of pairs")
        }
        [_, _, _, ..] if fields[..2].iter().all(has_chain) => {
            Some("the residues have chain prefixes; contacts between chains are not supported")
        }
        _ => None,
    }
}
