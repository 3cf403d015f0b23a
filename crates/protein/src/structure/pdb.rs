//! The PDB format, version 3.3, read by column.
//!
//! Only the records that we need are looked at, so a fault in any other cannot stop the reading.
//! No header is required, and an atom's line may end after its coordinates. pdbtbx is not used
//! because it refuses such lines, and with them many predicted models and CASP files.

use contactrules_io::{Result, TextReader};
use glam::Vec3;

use super::builder::{AtomRecord, Builder, Outcome, parse_coordinate};
use super::{Quality, ResidueNumber, residue_names};

const LAST_COORDINATE_COLUMN: usize = 54;

pub fn read(reader: &mut TextReader) -> Result<Builder> {
    let mut builder = Builder::default();
    let (mut has_header, mut has_seqres, mut in_atoms) = (false, false, false);
    while let Some(line) = reader.next_line()? {
        let text = line.text;
        if let Some(start) = atom_record_start(text) {
            read_atom(text, start, &mut builder).map_err(|cause| line.error(cause))?;
            in_atoms = true;
            continue;
        }
        match columns(text, 1, 6) {
            "HEADER" => has_header = true,
            "SEQRES" => {
                has_seqres = true;
                for name in columns(text, 20, 70).split_whitespace() {
                    (builder.declare_residue(columns(text, 12, 12), name))
                        .map_err(|cause| line.error(cause))?;
                }
            }
            "MODRES" => (builder.declare_parent(columns(text, 13, 15), columns(text, 25, 27)))
                .map_err(|cause| line.error(cause))?,
            "REMARK" => read_remark(text, &mut builder.quality),
            "TER" => {
                builder.terminate_chain();
                in_atoms = false;
            }
            "CONECT" | "MASTER" => in_atoms = false,
            "MODEL" | "ENDMDL" | "END" if builder.has_atoms() => return Ok(builder),
            _ => {}
        }
    }
    // Bare atom lines are an ordinary file, but an archive's entry always closes them.
    if has_header && has_seqres && in_atoms {
        return Err(reader.error(
            "the entry seems cut short: no END follows its atoms; add that line if none is lost",
        ));
    }
    Ok(builder)
}

/// The trimmed text of the columns `first..=last`, counted from 1, as far as the line has them.
#[inline(always)]
fn columns(line: &str, first: usize, last: usize) -> &str {
    line.get(first - 1..last.min(line.len())).unwrap_or("").trim_ascii()
}

/// Where the word ATOM or HETATM starts, if the line is such a record. One that pasting has
/// indented is found too, so that it is refused rather than passed over.
fn atom_record_start(line: &str) -> Option<usize> {
    let record = line.trim_start_matches(|c: char| !c.is_ascii_uppercase());
    // Serial numbers from 100,000 spill into the six columns of the record's name.
    let is_atom =
        record.strip_prefix("ATOM").is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    let is_comment = line.starts_with(['#', '!']);
    ((is_atom || record.starts_with("HETATM")) && !is_comment).then(|| line.len() - record.len())
}

fn read_atom(line: &str, start: usize, builder: &mut Builder) -> Outcome {
    let fixed_part = &line.as_bytes()[..line.len().min(LAST_COORDINATE_COLUMN)];
    let shifts_columns = |found: bool, &byte: &u8| found | !byte.is_ascii() | (byte == b'\t');
    if start > 0 || fixed_part.iter().fold(false, shifts_columns) {
        let cause = "the atom record is out of its columns: it is indented, or holds a tab or a \
                     character that is not ASCII";
        return Err(cause.to_owned());
    }
    if line.len() < LAST_COORDINATE_COLUMN {
        return Err(format!(
            "the atom record is cut short: it ends at column {}, and coordinates fill columns \
             31 to {LAST_COORDINATE_COLUMN}",
            line.len()
        ));
    }
    let residue_name = columns(line, 18, 20);
    if residue_names::is_water(residue_name) {
        return Ok(());
    }
    let number = columns(line, 23, 26);
    let chain = chain_id(line);
    builder.add_atom(&AtomRecord {
        chain,
        label_chain: None,
        sequence_key: chain,
        residue_name,
        number: ResidueNumber {
            number: parse_hybrid_36(number).ok_or_else(|| {
                format!("expected a residue number in columns 23 to 26, found '{number}'")
            })?,
            insertion_code: columns(line, 27, 27).chars().next(),
        },
        is_hetero: line.starts_with("HETATM"),
        atom_name: columns(line, 13, 16),
        alternative: columns(line, 17, 17).chars().next(),
        occupancy: columns(line, 55, 60),
        position: Vec3::new(coordinate(line, 31)?, coordinate(line, 39)?, coordinate(line, 47)?),
    })
}

#[inline(always)]
fn coordinate(line: &str, first: usize) -> std::result::Result<f32, String> {
    let usual = line.as_bytes()[first - 1..].first_chunk().and_then(parse_three_decimals);
    usual.map_or_else(|| parse_coordinate(columns(line, first, first + 7)), Ok)
}

/// The format's own `%8.3f`, with no branch on the sign or the width. The thousandths are exact in
/// single precision, so their quotient is rounded as by the standard library.
#[inline(always)]
fn parse_three_decimals(&[a, b, c, d, point, e, f, g]: &[u8; 8]) -> Option<f32> {
    let (mut is_valid, mut has_begun, mut is_negative) = (point == b'.', false, false);
    let mut thousandths = 0;
    for (at, byte) in [a, b, c, d, e, f, g].into_iter().enumerate() {
        let (is_digit, is_minus) = (byte.is_ascii_digit(), byte == b'-');
        is_valid &= is_digit | ((at < 3) & !has_begun & (is_minus | (byte == b' ')));
        has_begun |= byte != b' ';
        is_negative |= is_minus;
        thousandths = 10 * thousandths + i32::from(byte & 15) * i32::from(is_digit);
    }
    let size = thousandths as f32 / 1000.0;
    is_valid.then_some(f32::from_bits(size.to_bits() | u32::from(is_negative) << 31))
}

/// Column 21 is the first letter of a two-letter chain id in large assemblies, and the last of a
/// four-letter residue name in files from simulations.
fn chain_id(line: &str) -> &str {
    match columns(line, 18, 21) {
        "ASPH" | "ASPP" | "CYS2" | "CYSH" | "GLUH" | "GLUP" | "HISD" | "HISE" | "HISH" | "LYSH"
        | "LYSN" => columns(line, 22, 22),
        _ => columns(line, 21, 22),
    }
}

/// Decimal up to 9999, which `A000` follows in base 36.
fn parse_hybrid_36(text: &str) -> Option<i32> {
    if text.len() == 4 && text.starts_with(|first: char| first.is_ascii_uppercase()) {
        Some(i32::from_str_radix(text, 36).ok()? - 10 * 36_i32.pow(3) + 10_000)
    } else {
        text.parse().ok()
    }
}

fn read_remark(line: &str, quality: &mut Quality) {
    if !matches!(columns(line, 8, 10), "2" | "3") {
        return;
    }
    let text = columns(line, 12, 72);
    let (field, value) = match (text.strip_prefix("RESOLUTION."), text.split_once(':')) {
        (Some(value), _) => (&mut quality.resolution, value),
        (_, Some((key, value))) if key.starts_with("RESOLUTION RANGE HIGH") => {
            (&mut quality.resolution, value)
        }
        (_, Some((key, value))) if key.starts_with("R VALUE") && !key.contains("TEST") => {
            (&mut quality.r_factor, value)
        }
        // Files from before 1996 have no colon.
        (_, None) if text.starts_with("R VALUE  ") => (&mut quality.r_factor, &text[7..]),
        _ => return,
    };
    *field = field.or_else(|| Quality::parse(value.split_whitespace().next()?));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_decimals_round_as_the_standard_library_does() {
        let parse = |text: &str| parse_three_decimals(text.as_bytes().try_into().unwrap());
        for thousandths in (-999_999..=9_999_999).step_by(97) {
            let text = format!("{:8.3}", f64::from(thousandths) / 1000.0);
            assert_eq!(parse(&text), text.trim().parse().ok());
        }
        assert_eq!(
            ["1 23.456", " --1.000", "  1-.000", "   1.0  ", "  1.2345"].map(parse),
            [None; 5]
        );
    }
}
