//! One sequence with no header, as people paste it: wrapped, or numbered and in blocks of ten.

use contactrules_io::{Observer, Result, TextReader};

use super::Rows;

const BLOCK: usize = 10;
/// Programs wrap at a multiple of ten, up to this.
const WIDEST: usize = 120;
/// Stretches of one protein share about 6% of their columns, and aligned homologues far more than this.
const MOST_IDENTITY: f64 = 0.15;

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
    let width = all[0].len();
    let columns = all.windows(2).flat_map(|two| two[0].bytes().zip(two[1].bytes()));
    let is_unlike = (columns.filter(|(a, b)| a == b).count() as f64)
        < MOST_IDENTITY * (width * (all.len() - 1)) as f64;
    is_usual_width(width)
        && is_filled(&all, width)
        && (all[all.len() - 1].len() != width || is_unlike)
}

/// Whether a sequence might be wrapped at this width.
pub(super) fn is_usual_width(width: usize) -> bool {
    width.is_multiple_of(BLOCK) && width <= WIDEST
}

pub(crate) fn read(reader: &mut TextReader, observer: &dyn Observer) -> Result<Rows> {
    let (mut rows, mut row, mut has_ended) = (Rows::new(reader.name(), true), None, false);
    while let Some(line) = rows.next_line(reader)? {
        for block in blocks(line.text).filter(|_| !line.text.trim_start().starts_with('#')) {
            if has_ended {
                return Err(line.error("a stop ('*') lies inside the sequence"));
            }
            has_ended = block.ends_with('*');
            let index = row.map_or_else(|| rows.open("", &line), Ok)?;
            rows.extend(*row.insert(index), block.trim_end_matches('*'), &line)?;
        }
    }
    observer.note(&format!(
        "{}: it has no header, and its pieces were read as one sequence",
        reader.name()
    ));
    rows.finish()
}
