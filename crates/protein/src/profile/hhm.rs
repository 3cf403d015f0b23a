//! HH-suite's `.hhm` profile. Its emissions are frequencies without pseudocounts, so they are
//! scored as the columns of an alignment are. Transitions are not used.

use contactrules_io::{Line, Result, TextReader};

use super::{ColumnFrequencies, Scores, reorder};
use crate::sequence_file::{skip_past, starts_with};
use crate::{AminoAcid, ResidueTable};

const ALPHABET: &[u8] = b"ACDEFGHIKLMNPQRSTVWY";
/// The second line of a state holds seven transitions, then three Neff values.
const NEFF_FIELD: usize = 7;
const TRANSITION_FIELDS: usize = 10;

pub(crate) fn is_header(line: &str) -> bool {
    starts_with(line, "HHsearch 1")
}

pub(crate) fn read(reader: &mut TextReader) -> Result<ResidueTable<Scores>> {
    skip_past(reader, |line| starts_with(line, "M->M"))?;
    let mut table = ResidueTable::new(reader.name());
    // The residue and emissions of a state whose second line is still to come.
    let mut state: Option<(String, [f64; 20])> = None;
    let mut emission_line = 0;
    while let Some(line) = reader.next_line()? {
        let fields: Vec<&str> = line.text.split_whitespace().collect();
        match (&fields[..], &state) {
            ([], _) => {}
            (["//"], None) => return table.finish(reader),
            // The start state has transitions only.
            (_, None) if table.len() == 0 && fields.len() == TRANSITION_FIELDS => {}
            ([letter, position, values @ ..], None) if values.len() >= AminoAcid::COUNT => {
                table.check_position(position, &line)?;
                state = Some(((*letter).to_owned(), parse_emissions(values, &line)?));
                emission_line = line.number;
            }
            (_, None) => return Err(line.error("expected a residue, its number and 20 emissions")),
            (_, Some((letter, shares))) if fields.len() == TRANSITION_FIELDS => {
                let neff = parse_thousandths(fields[NEFF_FIELD], &line)?.unwrap_or(1.0);
                let column =
                    ColumnFrequencies { shares: *shares, observations: observations(neff) };
                let mut line = line;
                line.number = emission_line;
                table.push(letter, column.scores(), &line)?;
                state = None;
            }
            (_, Some(_)) => return Err(line.error("expected 7 transitions and 3 Neff values")),
        }
    }
    Err(reader.error("the file is cut short: the closing '//' is missing"))
}

/// HH-suite's Neff is the exponential of an entropy, from 1 to 20, where PSI-BLAST counts
/// independent sequences. The factor is fitted to alignments that went through both.
fn observations(neff: f64) -> f64 {
    5.0 * (neff.clamp(1.0, 20.0) - 1.0)
}

fn parse_emissions(fields: &[&str], line: &Line) -> Result<[f64; 20]> {
    let share =
        |field: &&str| Ok(parse_thousandths(field, line)?.map_or(0.0, |bits| (-bits).exp2()));
    let shares = fields[..AminoAcid::COUNT].iter().map(share).collect::<Result<Vec<_>>>()?;
    Ok(reorder(ALPHABET, &shares))
}

/// `None` for `*`, which stands for infinity.
fn parse_thousandths(field: &str, line: &Line) -> Result<Option<f64>> {
    match field.parse::<u32>() {
        Ok(value) => Ok(Some(f64::from(value) / 1000.0)),
        Err(_) if field == "*" => Ok(None),
        Err(_) => Err(line.error(format!("expected a whole number or '*', found '{field}'"))),
    }
}
