//! The rows after `@data`.

use std::collections::HashMap;

use contactrules_io::{Result, TextReader};

use super::fields::Fields;
use super::header::Declaration;
use crate::Kind;
use crate::table::numbers::{in_range, too_large};
use crate::table::origin::Numbers;
use crate::table::roles::{self, Role};
use crate::table::vocabulary::Vocabulary;

/// Rows are parsed into a batch that stays in cache, then moved to the columns together.
const BATCH_ROWS: usize = 32;
const POWERS_OF_TEN: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

type Parsed<T> = std::result::Result<T, String>;

pub fn read(
    reader: &mut TextReader,
    declared: &[Declaration],
    roles: &[Role],
) -> Result<Vec<roles::Column>> {
    let mut parsers: Vec<Column> = declared.iter().zip(roles).map(Column::new).collect();
    let mut is_empty = true;
    let width = parsers.len();
    let mut batch = vec![0.0; BATCH_ROWS * width];
    let mut filled = 0;
    let flush = |batch: &[f64], columns: &mut [Column]| {
        for (place, column) in columns.iter_mut().enumerate() {
            let values = batch.chunks_exact(width).map(|row| row[place]);
            match &mut column.values {
                Values::Ignored => {}
                Values::Numbers(numbers) => numbers.extend(values),
                _ => column.codes.extend(values.map(|code| code as f32)),
            }
        }
    };
    while let Some(line) = reader.next_line()? {
        // A spreadsheet saves an empty row as its separators.
        if Fields(line.text.trim_start_matches([',', ' ', '\t'])).is_finished() {
            continue;
        }
        let mut fields = Fields(line.text);
        let row = &mut batch[filled..filled + width];
        let parse = if fields.skip('{') { parse_sparse } else { parse_dense };
        parse(fields, &mut parsers, row).map_err(|cause| line.error(cause))?;
        is_empty = false;
        filled += width;
        if filled == batch.len() {
            flush(&batch, &mut parsers);
            filled = 0;
        }
    }
    flush(&batch[..filled], &mut parsers);
    if is_empty {
        return Err(reader.error("the table has no rows after @data"));
    }
    let finish =
        |(column, declaration): (Column, &Declaration)| match (column.values, &declaration.kind) {
            (Values::Numbers(numbers), _) => roles::Column::Numbers(numbers),
            (Values::Names { .. }, Some(kind)) => roles::Column::Codes(kind.clone(), column.codes),
            (Values::Undeclared(vocabulary), _) => {
                let (kind, codes) = vocabulary.finish(column.codes);
                roles::Column::Codes(kind, codes)
            }
            _ => roles::Column::LeftOut,
        };
    Ok(parsers.into_iter().zip(declared).map(finish).collect())
}

fn parse_dense(mut fields: Fields, columns: &mut [Column], row: &mut [f64]) -> Parsed<()> {
    let expected = columns.len();
    // Kept apart from `fields` so that it stays in a register along a run of plain fields.
    let mut plain_bytes = 0;
    for (found, (column, value)) in columns.iter_mut().zip(row).enumerate() {
        if let Some((plain, length)) = column.parse_plain(&fields.0.as_bytes()[plain_bytes..]) {
            *value = plain;
            plain_bytes += length;
            continue;
        }
        fields.0 = &fields.0[std::mem::take(&mut plain_bytes)..];
        if fields.is_finished() {
            return Err(format!("the row has {found} values, and {expected} columns are declared"));
        }
        *value = column.parse(&mut fields)?;
        fields.skip(',');
    }
    fields.0 = &fields.0[plain_bytes..];
    finish(fields, || format!("the row has more values than the {expected} columns declared"))
}

fn parse_sparse(mut fields: Fields, columns: &mut [Column], row: &mut [f64]) -> Parsed<()> {
    row.fill(0.0);
    while !fields.skip('}') {
        if fields.is_finished() {
            return Err("the sparse row has no closing }".to_owned());
        }
        let word = fields.next()?.text;
        let place = (word.parse().ok().filter(|&place: &usize| place < columns.len()))
            .ok_or_else(|| format!("{word:.40} is no column from 0 to {}", columns.len() - 1))?;
        row[place] = columns[place].parse(&mut fields)?;
        fields.skip(',');
    }
    fields.skip(',');
    finish(fields, || "text follows the sparse row".to_owned())
}

fn finish(mut rest: Fields, surplus: impl Fn() -> String) -> Parsed<()> {
    if rest.is_finished() {
        Ok(())
    } else if rest.skip('{') {
        Err("the row has a weight, and weights are not supported".to_owned())
    } else {
        Err(surplus())
    }
}

struct Column<'a> {
    name: &'a str,
    values: Values<'a>,
    codes: Vec<f32>,
}

enum Values<'a> {
    Numbers(Numbers),
    /// `by_byte` has the codes of the names that are one letter or digit, and NaN elsewhere.
    Names {
        by_name: HashMap<&'a str, f64>,
        by_byte: Box<[f64; 128]>,
    },
    /// Numbers or strings that are wanted as categories.
    Undeclared(Vocabulary),
    Ignored,
}

impl<'a> Column<'a> {
    fn new((declaration, role): (&'a Declaration, &Role)) -> Self {
        let values = match (&declaration.kind, role) {
            (_, Role::Ignored) | (None, Role::Open) => Values::Ignored,
            (None, Role::Numeric(_)) | (Some(Kind::Numeric), Role::Open | Role::Numeric(_)) => {
                Values::Numbers(role.numbers(0))
            }
            (None | Some(Kind::Numeric), Role::Nominal | Role::Class) => {
                let mut vocabulary = Vocabulary::default();
                // What a sparse row leaves out has the first code.
                vocabulary.code("0").expect("an empty vocabulary has room");
                Values::Undeclared(vocabulary)
            }
            (Some(Kind::Nominal(names)), _) => {
                let codes = || names.iter().enumerate().map(|(code, n)| (n.as_str(), code as f64));
                let mut by_byte = Box::new([f64::NAN; 128]);
                for (name, code) in codes() {
                    if let &[byte] = name.as_bytes()
                        && byte.is_ascii_alphanumeric()
                    {
                        by_byte[usize::from(byte)] = code;
                    }
                }
                Values::Names { by_name: codes().collect(), by_byte }
            }
        };
        Self { name: &declaration.name, values, codes: Vec::new() }
    }

    /// The usual field, a short decimal or one letter and then a comma, with its length in bytes.
    /// Large tables hold little else, and this takes a fraction of the general path's time.
    #[inline]
    fn parse_plain(&self, bytes: &[u8]) -> Option<(f64, usize)> {
        match (&self.values, bytes) {
            (Values::Numbers(_), _) => parse_short_decimal(bytes),
            (Values::Names { by_byte, .. }, &[byte, b',', ..]) => {
                by_byte.get(usize::from(byte)).filter(|code| !code.is_nan()).map(|&code| (code, 2))
            }
            _ => None,
        }
    }

    fn parse(&mut self, fields: &mut Fields) -> Parsed<f64> {
        let field = fields.next()?;
        let (name, text) = (self.name, field.text.as_ref());
        if !field.quoted && matches!(text, "?" | "") {
            return Ok(f64::NAN);
        }
        match &mut self.values {
            Values::Ignored => Ok(f64::NAN),
            Values::Undeclared(vocabulary) => vocabulary.code(text).map(f64::from),
            Values::Numbers(_) => match text.trim().parse() {
                Ok(number) => in_range(number).ok_or_else(|| too_large(name, text)),
                Err(_) => Err(format!("{name} is numeric, but holds {text:.40}")),
            },
            Values::Names { by_name, .. } => (by_name.get(text).copied())
                .ok_or_else(|| format!("{text:.40} is not among the declared values of {name}")),
        }
    }
}

#[inline]
fn parse_short_decimal(bytes: &[u8]) -> Option<(f64, usize)> {
    // One digit, with or without a sign, needs a single load and no branch on the sign.
    if let Some(&four) = bytes.first_chunk() {
        let four = u32::from_le_bytes(four);
        let negative = u32::from(four as u8 == b'-');
        let digit =
            (four >> (8 * negative) & 0xffff).wrapping_sub(u16::from_le_bytes(*b"0,").into());
        if digit < 10 {
            return Some((
                f64::from_bits(f64::from(digit).to_bits() | u64::from(negative) << 63),
                2 + negative as usize,
            ));
        }
    }
    let negative = *bytes.first()? == b'-';
    let (mut digits, mut count, mut point) = (0i64, 0, None);
    for (at, &byte) in bytes.iter().enumerate().skip(negative.into()) {
        match byte {
            b'0'..=b'9' if count < 15 => {
                digits = digits * 10 + i64::from(byte - b'0');
                count += 1;
            }
            b'.' if point.is_none() => point = Some(count),
            b',' if count > 0 => {
                // Both numbers are exact in f64, so their quotient is rounded correctly.
                let size = digits as f64 / POWERS_OF_TEN[count - point.unwrap_or(count)];
                return Some((if negative { -size } else { size }, at + 1));
            }
            _ => return None,
        }
    }
    None
}
