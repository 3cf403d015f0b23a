//! PSIPRED's predictions: a row to a residue (`.ss2`, `.ss`) or blocks of 60 (`.horiz`).
//! The states are read; their confidences are not.

use contactrules_io::{Line, Result, TextReader};

use crate::sequence_file::starts_with;
use crate::{ResidueTable, SecondaryStructure};

pub(crate) fn is_vertical(line: &str) -> bool {
    let fields: Vec<&str> = line.split_whitespace().take(7).collect();
    starts_with(line, "# PSIPRED VFORMAT")
        || matches!(fields[..], [_, letter, state, _, _, _]
            if is_row(line) && letter.len() == 1 && parse_state(state).is_some())
}

pub(crate) fn is_horizontal(line: &str) -> bool {
    starts_with(line, "# PSIPRED HFORMAT") || starts_with(line, "Pred:")
}

/// Tells the first row from a title above it.
fn is_row(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|first| first.parse::<usize>().is_ok())
}

pub(crate) fn read_vertical(reader: &mut TextReader) -> Result<ResidueTable<SecondaryStructure>> {
    let mut table = ResidueTable::new(reader.name());
    while let Some(line) = reader.next_line()? {
        match line.text.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            [comment, ..] if comment.starts_with('#') => {}
            _ if table.len() == 0 && !is_row(line.text) => {}
            [position, letter, state, _, _, _] => {
                table.check_position(position, &line)?;
                table.push(letter, state_on(state, &line)?, &line)?;
            }
            _ => return Err(line.error("expected a number, a residue, a state and three scores")),
        }
    }
    table.finish(reader)
}

pub(crate) fn read_horizontal(reader: &mut TextReader) -> Result<ResidueTable<SecondaryStructure>> {
    let mut table = ResidueTable::new(reader.name());
    let mut states = Vec::new();
    let mut block_is_open = false;
    while let Some(line) = reader.next_line()? {
        let Some((label, text)) = line.text.split_once(':') else { continue };
        let letters = text.trim().split_inclusive(|_| true);
        match label.trim().to_ascii_lowercase().as_str() {
            "conf" => block_is_open = true,
            "pred" if states.is_empty() => {
                block_is_open = true;
                states = letters.map(|state| state_on(state, &line)).collect::<Result<_>>()?;
            }
            "pred" => return Err(line.error("the block before this one has no 'AA:' line")),
            "aa" => {
                let (found, expected) = (letters.clone().count(), states.len());
                if found != expected {
                    return Err(line.error(format!("{found} residues for {expected} states")));
                }
                for (letter, state) in letters.zip(states.drain(..)) {
                    table.push(letter, state, &line)?;
                }
                block_is_open = false;
            }
            _ => {}
        }
    }
    if block_is_open {
        return Err(reader.error("the file is cut short: the last block has no 'AA:' line"));
    }
    table.finish(reader)
}

fn parse_state(text: &str) -> Option<SecondaryStructure> {
    let is_it =
        |state: &SecondaryStructure| text.as_bytes().eq_ignore_ascii_case(&[state.letter() as u8]);
    SecondaryStructure::ALL.into_iter().find(is_it)
}

fn state_on(text: &str, line: &Line) -> Result<SecondaryStructure> {
    parse_state(text).ok_or_else(|| line.error(format!("expected H, E or C, found '{text}'")))
}
