//! PSI-BLAST's ASCII PSSM (`-out_ascii_pssm`), in the layouts of blastpgp and of old and recent
//! BLAST+. Only the scores are read: the percentages are often all zero.

use contactrules_io::{Line, Result, TextReader};

use super::{LOWEST_SCORE, Scores, reorder};
use crate::sequence_file::{skip_past, starts_with};
use crate::{AminoAcid, ResidueTable};

const ALPHABET: &[u8] = b"ARNDCQEGHILKMFPSTWYV";

pub(crate) fn is_header(line: &str) -> bool {
    starts_with(line, "Last position-specific scoring matrix") || is_letter_line(line)
}

fn is_letter_line(line: &str) -> bool {
    let mut words = line.split_whitespace();
    ALPHABET.iter().all(|&letter| {
        words.next().is_some_and(|word| word.as_bytes().eq_ignore_ascii_case(&[letter]))
    })
}

pub(crate) fn read(reader: &mut TextReader) -> Result<ResidueTable<Scores>> {
    skip_past(reader, is_letter_line)?;
    let mut table = ResidueTable::new(reader.name());
    let mut has_percentages = false;
    // Tools that rewrite a PSSM leave out the closing statistics, and zero the percentages.
    let mut awaits_statistics = false;
    while let Some(line) = reader.next_line()? {
        match split_fields(line.text)[..] {
            [] => {}
            [k, lambda] if k.eq_ignore_ascii_case("K") && starts_with(lambda, "Lambda") => {
                return table.finish(reader);
            }
            [comment, ..] if comment.starts_with('#') => {}
            [position, letter, ref values @ ..] if values.len() >= AminoAcid::COUNT => {
                // Old BLAST+ omits the percentage that belongs to a score of -I.
                let omitted = values.iter().filter(|value| is_minus_infinity(value)).count();
                let is_whole = values.len() + omitted >= 2 * AminoAcid::COUNT;
                if has_percentages && !is_whole {
                    return Err(line.error("the row is cut short in its percentages"));
                }
                has_percentages = is_whole;
                let mut percentages = values.iter().skip(AminoAcid::COUNT).take(AminoAcid::COUNT);
                awaits_statistics |= percentages.any(|&value| value != "0");
                table.check_position(position, &line)?;
                table.push(letter, parse_scores(&values[..AminoAcid::COUNT], &line)?, &line)?;
            }
            ref fields => {
                return Err(line.error(format!(
                    "expected a number, a residue and 20 scores, found {} fields",
                    fields.len()
                )));
            }
        }
    }
    if awaits_statistics {
        table.doubt = Some(reader.error(
            "the file seems cut short: the closing K and Lambda table is missing; if no row is \
             lost, give the sequence with --query",
        ));
    }
    table.finish(reader)
}

/// Splits at white space and before minus signs, since old BLAST+ prints `-9-10-11`.
fn split_fields(text: &str) -> Vec<&str> {
    let mut fields = Vec::new();
    for word in text.split_whitespace() {
        let mut start = 0;
        for (at, _) in word.match_indices('-').filter(|&(at, _)| at > 0) {
            fields.push(&word[start..at]);
            start = at;
        }
        fields.push(&word[start..]);
    }
    fields
}

fn is_minus_infinity(field: &str) -> bool {
    field.eq_ignore_ascii_case("-I")
}

fn parse_scores(fields: &[&str], line: &Line) -> Result<Scores> {
    let parse = |field: &&str| match field.parse::<i8>() {
        Ok(score) => Ok(score.max(LOWEST_SCORE)),
        Err(_) if is_minus_infinity(field) => Ok(LOWEST_SCORE),
        Err(_) => Err(line.error(format!("'{field}' is not a PSI-BLAST score"))),
    };
    Ok(reorder(ALPHABET, &fields.iter().map(parse).collect::<Result<Vec<_>>>()?))
}
