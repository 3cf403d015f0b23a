//! ARFF and delimited tables.

#![no_main]

use contactrules_io::{Result, Silent, TextReader};
use contactrules_rules::{Dialect, Examples, Roles, Table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = TextReader::from_bytes("input", bytes).and_then(check);
});

fn check(reader: TextReader) -> Result<()> {
    let table = Table::read_text(reader, &Dialect::default(), &Roles::default(), &Silent)?;
    let classes = table.classes()?.len();
    assert_eq!(table.labels().count(), table.count());
    assert!(table.labels().flatten().all(|label| label < classes));
    Ok(())
}
