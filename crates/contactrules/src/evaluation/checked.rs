//! Which of a prediction's contacts a structure satisfies, pair by pair.

use contactrules_assess::SeparationRange;
use contactrules_protein::{AminoAcid, CONTACT_DISTANCE, ContactList, ResidueNumber, ScoredPair};
use contactrules_report::{Cell, Sheet};

use super::Evaluation;
use super::numbering::Placement;

/// A predicted pair, and what the structure makes of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CheckedPair {
    /// As the prediction counts.
    pub numbers: [isize; 2],
    /// Unknown where neither file names the residue.
    pub letters: [AminoAcid; 2],
    /// The structure's own numbers, where the residues are observed.
    pub residues: [Option<ResidueNumber>; 2],
    /// The prediction's.
    pub score: f32,
    /// In ångströms, if both are observed.
    pub distance: Option<f32>,
}

impl CheckedPair {
    /// `None` if either residue is unobserved.
    pub fn is_satisfied(&self) -> Option<bool> {
        self.distance.map(|distance| distance < CONTACT_DISTANCE)
    }
}

/// Those of `pairs` that lie in some range of separation.
pub(super) fn check(
    list: &ContactList,
    pairs: &[ScoredPair],
    Placement { native, shift, .. }: &Placement,
) -> impl Iterator<Item = CheckedPair> {
    let apart = pairs.iter().filter(|pair| pair.j - pair.i >= SeparationRange::MIN_SEPARATION);
    apart.map(|&ScoredPair { i, j, score }| {
        let place = |at: usize| at.checked_add_signed(*shift);
        let letter = |at: usize| {
            let named = list.named_residues.as_ref().and_then(|named| named.get(at));
            *named.or_else(|| native.sequence().get(place(at)?)).unwrap_or(&AminoAcid::UNKNOWN)
        };
        CheckedPair {
            numbers: [i, j].map(|at| at as isize + list.first_number as isize),
            letters: [i, j].map(letter),
            residues: [i, j].map(|at| native.residue_number(place(at)?)),
            score,
            distance: place(i).zip(place(j)).and_then(|(i, j)| native.contact_map().distance(i, j)),
        }
    })
}

/// The checked pairs of each target, with its name. What is unknown is left empty.
pub fn checked_sheet<'a>(targets: impl IntoIterator<Item = (&'a str, &'a Evaluation)>) -> Sheet {
    let row = |id: &str, pair: &CheckedPair| {
        let number = |text: Option<String>| Cell::Number(text.unwrap_or_default());
        let mut row = vec![id.into()];
        row.extend(pair.numbers.map(|own| Cell::Number(own.to_string())));
        row.extend(pair.letters.map(|own| Cell::Text(own.letter().into())));
        row.extend(pair.residues.map(|own| match own {
            Some(own) if own.insertion_code.is_some() => Cell::Text(own.to_string()),
            _ => number(own.map(|own| own.to_string())),
        }));
        row.push(Cell::Number(pair.score.to_string()));
        row.push(number(pair.distance.map(|distance| format!("{distance:.2}"))));
        row.push(number(pair.is_satisfied().map(|own| u8::from(own).to_string())));
        row
    };
    let rows = targets
        .into_iter()
        .flat_map(|(id, evaluation)| evaluation.checked.iter().map(move |pair| row(id, pair)));
    #[rustfmt::skip]
    let columns = [
        "target", "i", "j", "residue_i", "residue_j", "number_i", "number_j", "score", "distance",
        "satisfied",
    ];
    Sheet::new(&columns, rows)
}
