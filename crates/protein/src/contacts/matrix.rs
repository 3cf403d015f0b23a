//! A square matrix of scores, as CCMpred, NumPy and we write it. Either triangle may be empty. Zero
//! and NaN stand for a pair that is not predicted.

use super::fields::{any_number, number, residue_number};
use super::gathering::{Gathering, Outcome, Residue};
use super::{CONTACT_DISTANCE, ContactList};
use crate::MAX_RESIDUES;

/// The two triangles may differ by this much, or this share, through rounding.
const ROUNDING: f64 = 2e-3;

pub struct Matrix {
    side: usize,
    /// For each row so far, its values right of the diagonal.
    upper: Vec<Vec<f64>>,
}

impl Matrix {
    /// `None` if the row could be a list's, which has few fields and two residues first.
    pub fn starting_with(fields: &[&str]) -> Outcome<Option<Self>> {
        let side = fields.len();
        let residue = |at: usize| residue_number(fields[at]).ok().filter(|&number| number > 0);
        let is_list =
            side <= 6 || (side <= 13 && residue(0).zip(residue(1)).is_some_and(|(i, j)| i != j));
        if is_list || fields.iter().any(|field| any_number(field).is_none()) {
            return Ok(None);
        } else if side > MAX_RESIDUES {
            return Err(format!("the matrix is over the limit of {MAX_RESIDUES} columns"));
        }
        Ok(Some(Self { side, upper: Vec::new() }))
    }

    /// How many pairs its rows have had room for.
    pub fn pairs_read(&self) -> usize {
        self.upper.len() * self.side / 2
    }

    pub fn read(&mut self, fields: &[&str]) -> Outcome {
        let (side, row) = (self.side, self.upper.len());
        if fields.len() != side {
            return Err(format!("the row has {} numbers, but the first has {side}", fields.len()));
        } else if row == side {
            return Err(format!("the matrix has more rows than its {side} columns"));
        }
        for (column, field) in fields[..row].iter().enumerate() {
            let (lower, upper) = (value(field)?, &mut self.upper[column][row - column - 1]);
            if *upper == 0.0 {
                *upper = lower;
            } else if lower != 0.0 && (lower - *upper).abs() > ROUNDING * upper.abs().max(1.0) {
                return Err(format!(
                    "the matrix is not symmetric: residues {} and {} have both {upper} and {lower}",
                    column + 1,
                    row + 1
                ));
            }
        }
        self.upper
            .push(fields[row + 1..].iter().map(|field| value(field)).collect::<Outcome<_>>()?);
        Ok(())
    }

    pub fn finish(self, mut gathering: Gathering) -> Outcome<ContactList> {
        let (side, rows) = (self.side, self.upper.len());
        if rows < side {
            return Err(format!(
                "the matrix has {rows} rows for {side} columns; it seems cut short"
            ));
        } else if self.holds_distances() {
            return Err(
                "the matrix seems to hold distances; expected scores, higher for contacts".into()
            );
        }
        let first = gathering.first_number;
        for (row, i) in self.upper.into_iter().zip(first..) {
            for (score, j) in row.into_iter().zip(i + 1..).filter(|&(score, _)| score != 0.0) {
                gathering.add([i, j].map(Residue::numbered), score)?;
            }
        }
        Ok(ContactList { matrix_side: Some(side), ..gathering.finish() })
    }

    /// Neighbours along the chain are a few ångströms apart, and other pairs mostly more.
    fn holds_distances(&self) -> bool {
        let near = 2.0..f64::from(CONTACT_DISTANCE);
        let neighbours =
            self.upper.iter().filter(|row| row.first().is_some_and(|d| near.contains(d)));
        let far = self.upper.iter().flatten().filter(|&&distance| distance >= near.end);
        2 * neighbours.count() > self.side && 4 * far.count() > self.side * self.side
    }
}

fn value(text: &str) -> Outcome<f64> {
    if text.eq_ignore_ascii_case("nan") { Ok(0.0) } else { number(text) }
}
