//! The pairs as a symmetric square.

use std::io::{self, Write};

use contactrules_protein::ScoredPair;

use super::Rows;

pub fn square(rows: Rows) -> Vec<f32> {
    let length = rows.answer.sequence.len();
    let mut values = vec![0.0; length * length];
    for ScoredPair { i, j, score } in rows.pairs() {
        (values[i * length + j], values[j * length + i]) = (score, score);
    }
    values
}

pub fn write_text(out: &mut dyn Write, rows: Rows) -> io::Result<()> {
    let length = rows.answer.sequence.len();
    square(rows).iter().zip(1..).try_for_each(|(value, count)| {
        write!(out, "{value}{}", if count % length == 0 { '\n' } else { '\t' })
    })
}

pub fn write_npy(out: &mut dyn Write, rows: Rows) -> io::Result<()> {
    use npyz::WriterBuilder;
    let shape = [rows.answer.sequence.len() as u64; 2];
    let mut writer =
        npyz::WriteOptions::new().default_dtype().shape(&shape).writer(out).begin_nd()?;
    writer.extend(square(rows))?;
    writer.finish()
}
