//! One sequence with no header, as people paste it: wrapped, or numbered and in blocks of ten.

use contactrules_io::{Observer, Result, TextReader};

use super::Rows;

const BLOCK: usize = 10;
/// Stretches of one protein share far fewer columns than this, and aligned homologues more.
const MOST_IDENTITY: f64 = 0.2;
/// Fewer columns than this say nothing either way.
const FEWEST_COMPARED: usize = 10;

fn blocks(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()))
}

/// All but the last have one length, and the last no more.
fn is_filled(pieces: &[&str], width: usize) -> bool {
    let lengths: Vec<usize> = pieces.iter().map(|own| own.trim_end_matches('*').len()).collect();
    lengths
        .split_last()
        .is_some_and(|(&last, full)| last <= width && full.iter().all(|&own| own == width))
}

/// Whether these first lines of a file are the pieces of one sequence, and not rows of an alignment.
pub(crate) fn is_in_pieces(lines: &[&str]) -> bool {
    let all: Vec<&str> = lines.iter().flat_map(|line| blocks(line)).collect();
    let is_letters =
        |block: &&str| block.trim_end_matches('*').bytes().all(|byte| byte.is_ascii_alphabetic());
    if all.len() < 2 || !all.iter().all(is_letters) {
        return false;
    } else if lines.iter().any(|line| line.contains(char::is_whitespace)) {
        return is_filled(&all, BLOCK);
    }
    let columns = all[1..].iter().flat_map(|line| line.bytes().zip(all[0].bytes()));
    let (same, compared) =
        columns.fold((0, 0), |(same, all), (a, b)| (same + usize::from(a == b), all + 1));
    all[0].len() >= BLOCK
        && is_filled(&all, all[0].len())
        && (compared < FEWEST_COMPARED || (same as f64) < MOST_IDENTITY * compared as f64)
}

pub(crate) fn read(reader: &mut TextReader, observer: &dyn Observer) -> Result<Rows> {
    let (mut rows, mut row) = (Rows::new(reader.name(), true), None);
    while let Some(line) = rows.next_line(reader)? {
        for block in blocks(line.text).filter(|_| !line.text.trim_start().starts_with('#')) {
            let index = row.map_or_else(|| rows.open("", &line), Ok)?;
            rows.extend(*row.insert(index), block, &line)?;
        }
    }
    observer.note(&format!(
        "{}: it has no header, and its pieces were read as one sequence",
        reader.name()
    ));
    rows.finish()
}
