//! BioHEL's settings.

#![no_main]

use contactrules_io::{Result, Silent, TextReader};
use contactrules_rules::biohel::Configuration;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = TextReader::from_bytes("input", bytes).and_then(check);
});

fn check(reader: TextReader) -> Result<()> {
    let text = Configuration::read(reader, &Silent)?.to_text();
    let again = Configuration::read(TextReader::from_bytes("written", text.clone())?, &Silent);
    assert_eq!(again.map(|own| own.to_text()), Ok(text));
    Ok(())
}
