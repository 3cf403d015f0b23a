//! Predictions in every format.

#![no_main]

use contactrules_io::{Result, TextReader};
use contactrules_protein::ContactList;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = TextReader::from_bytes("input", bytes).and_then(check);
});

fn check(reader: TextReader) -> Result<()> {
    let list = ContactList::from_reader(reader)?;
    let length = list.sequence.map_or(usize::MAX, |sequence| sequence.len());
    assert!(list.pairs.is_sorted_by(|a, b| a.score >= b.score));
    assert!(list.pairs.iter().all(|pair| pair.i < pair.j && pair.j < length));
    Ok(())
}
