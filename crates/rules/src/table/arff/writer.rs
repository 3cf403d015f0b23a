//! Writes dense ARFF from any examples, a batch at a time, so no whole table is held.

use std::io::{self, Write};

use super::fields::quote;
use crate::{Attribute, Examples, Kind};

const BATCH_ROWS: usize = 256;

/// Writes the declarations and `@data`.
pub fn write_header(
    out: &mut dyn Write,
    relation: &str,
    attributes: &[Attribute],
) -> io::Result<()> {
    writeln!(out, "@relation {}", quote(relation))?;
    for Attribute { name, kind, .. } in attributes {
        let kind = match kind {
            Kind::Numeric => "real".to_owned(),
            Kind::Nominal(values) => {
                format!("{{{}}}", values.iter().map(|v| quote(v)).collect::<Vec<_>>().join(","))
            }
        };
        writeln!(out, "@attribute {} {kind}", quote(name))?;
    }
    writeln!(out, "@data")
}

/// Writes a row for each example. The last of `attributes` is the class, given by `labels`.
pub fn write_rows(
    out: &mut dyn Write,
    attributes: &[Attribute],
    examples: &dyn Examples,
    labels: &[u32],
) -> io::Result<()> {
    let mut lines = vec![Vec::new(); BATCH_ROWS];
    let mut values = [0.0; BATCH_ROWS];
    for (batch, labels) in labels.chunks(BATCH_ROWS).enumerate() {
        let rows: Vec<u32> =
            (0..labels.len()).map(|row| (batch * BATCH_ROWS + row) as u32).collect();
        let values = &mut values[..rows.len()];
        for (column, attribute) in attributes.iter().enumerate() {
            let is_class = column + 1 == attributes.len();
            if is_class {
                values.iter_mut().zip(labels).for_each(|(value, &label)| *value = label as f32);
            } else {
                examples.gather(column, &rows, values);
            }
            for (line, &value) in lines.iter_mut().zip(values.iter()) {
                write_value(line, attribute, value)?;
                line.push(if is_class { b'\n' } else { b',' });
            }
        }
        for line in &mut lines {
            out.write_all(line)?;
            line.clear();
        }
    }
    Ok(())
}

fn write_value(line: &mut Vec<u8>, attribute: &Attribute, value: f32) -> io::Result<()> {
    match &attribute.kind {
        _ if value.is_nan() => line.push(b'?'),
        Kind::Nominal(names) => line.extend_from_slice(quote(&names[value as usize]).as_bytes()),
        Kind::Numeric if attribute.origin != 0.0 => write!(line, "{}", attribute.number(value))?,
        // Most of a profile table is single digits, which need no general formatting.
        Kind::Numeric if value.abs() < 10.0 && value == f32::from(value as i8) => {
            let digits = [b'-', b'0' + (value as i8).unsigned_abs()];
            line.extend_from_slice(&digits[usize::from(value >= 0.0)..]);
        }
        Kind::Numeric => write!(line, "{value}")?,
    }
    Ok(())
}
