//! BioHEL's rules and logs.

#![no_main]

use contactrules_io::{Result, Silent, TextReader};
use contactrules_rules::biohel::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = TextReader::from_bytes("input", bytes).and_then(check);
});

fn check(reader: TextReader) -> Result<()> {
    let ensemble = text::read([Ok(reader)], None, &Silent)?;
    text::write(&ensemble.listings()).map(drop)
}
