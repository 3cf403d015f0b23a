//! Which field of a row is what: by a header's names, or else by how many there are.
//!
//! | Fields | Row | Written by |
//! |---|---|---|
//! | 3 | `i j p` | CASP14, RMODE 1 |
//! | 5 | `i j 0 8 p` | CASP up to 13, PSICOV |
//! | 6 | `i a j b x score` | plmc, FreeContact |
//! | 13 | `i j p` and ten distance bins | CASP14, RMODE 2 |

use super::CONTACT_DISTANCE;
use super::fields::{number, residue_number};
use super::gathering::{Gathering, Outcome, Residue};
use crate::AminoAcid;
use crate::structure::standard_residue;

/// The first that a table has ranks it. EVcouplings' `probability` is the same for many pairs.
const SCORES: [&str; 6] = ["score", "cn", "probability", "prob", "p", "confidence"];
pub const BETWEEN_CHAINS: &str = "contacts between chains are not supported";

#[derive(Default)]
pub struct Columns {
    count: usize,
    /// Whether the count is a header's.
    is_named: bool,
    numbers: [usize; 2],
    letters: Option<[usize; 2]>,
    score: usize,
    bounds: Option<[usize; 2]>,
    chains: Option<[usize; 2]>,
    /// That of the first row.
    chain: Option<String>,
}

impl Columns {
    /// `None` if the line is no header, or is that of CASP's five columns.
    pub fn of_header(names: &[&str]) -> Outcome<Option<Self>> {
        let find = |name: &str| names.iter().position(|own| own.eq_ignore_ascii_case(name));
        let both = |stem: &str| Some([find(&format!("{stem}i"))?, find(&format!("{stem}j"))?]);
        let Some(numbers) = both("") else { return Ok(None) };
        let letters = both("residue_").or_else(|| both("A_"));
        let Some(score) = SCORES.into_iter().find_map(find) else {
            if names.len() == 5 && letters.is_none() {
                return Ok(None);
            }
            return Err(format!("no column is a score; name one {}", SCORES.join(", ")));
        };
        let chains = both("segment_").or_else(|| both("chain_"));
        let count = without_empty_end(names).len();
        Ok(Some(Self { count, is_named: true, numbers, letters, score, chains, ..Self::default() }))
    }

    pub fn of_first_row(fields: &[&str]) -> Outcome<Self> {
        let plain = Self { count: fields.len(), numbers: [0, 1], score: 2, ..Self::default() };
        match fields.len() {
            3 | 13 => Ok(plain),
            5 => Ok(Self { bounds: Some([2, 3]), score: 4, ..plain }),
            // The fifth field is zero from plmc and mutual information from FreeContact.
            6 => Ok(Self { numbers: [0, 2], letters: Some([1, 3]), score: 5, ..plain }),
            _ => Err(format!(
                "expected a contact such as '3 40 0 8 0.9' or '3 40 0.9', or a header that names \
                 the columns i, j and score; found '{:.40}'",
                fields.join(" ")
            )),
        }
    }

    pub fn read(&mut self, fields: &[&str], gathering: &mut Gathering) -> Outcome {
        // A table's last columns may be empty.
        let filled = without_empty_end(fields).len();
        let found = if self.is_named { fields.len().min(self.count).max(filled) } else { filled };
        if found != self.count {
            let others = if self.is_named { "the header has" } else { "those before it have" };
            return Err(format!("the row has {found} fields, but {others} {}", self.count));
        }
        let pick = |columns: [usize; 2]| columns.map(|column| fields[column]);
        if let Some([lower, upper]) = self.bounds.map(pick)
            && number(lower)? >= number(upper)?.min(CONTACT_DISTANCE.into())
        {
            return Err(format!("{lower} to {upper} Å is not the distance of a contact"));
        }
        for chain in self.chains.map(pick).into_iter().flatten() {
            let first = self.chain.get_or_insert_with(|| chain.to_owned());
            if first != chain {
                return Err(format!(
                    "the table has the chains '{first:.40}' and '{chain:.40}'; {BETWEEN_CHAINS}"
                ));
            }
        }
        let residue = |end: usize| -> Outcome<Residue> {
            let letter = self.letters.map(|columns| self.amino_acid(fields[columns[end]]));
            let letter = letter.transpose()?;
            Ok(Residue { number: residue_number(fields[self.numbers[end]])?, letter })
        };
        gathering.add([residue(0)?, residue(1)?], number(fields[self.score])?)
    }

    fn amino_acid(&self, text: &str) -> Outcome<AminoAcid> {
        let amino_acid = match *text.as_bytes() {
            [b'-'] => Some(AminoAcid::UNKNOWN),
            [letter] => AminoAcid::from_letter(letter),
            _ => standard_residue(&text.to_ascii_uppercase()),
        };
        let guess = "six fields should be plmc's or FreeContact's 'i a j b x score', but ";
        let guess = if self.is_named { "" } else { guess };
        amino_acid.ok_or_else(|| format!("{guess}'{text:.40}' is no amino acid"))
    }
}

pub fn without_empty_end<'a, 'b>(fields: &'a [&'b str]) -> &'a [&'b str] {
    &fields[..fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)]
}
