//! PDB and mmCIF, through to their labels.

#![no_main]

use contactrules_io::{Result, TextReader};
use contactrules_protein::{Native, Sequence, Structure};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = TextReader::from_bytes("input", bytes).and_then(check);
});

fn check(reader: TextReader) -> Result<()> {
    let structure = Structure::from_reader(reader)?;
    Native::by_residue_numbers(structure.chain(None)?);
    for query in [None, Some(&Sequence::from_letters("GMKVLEW"))] {
        for labels in structure.native(None, query)?.labels().into_iter().flatten() {
            let accessibility = labels.relative_accessibility.unwrap_or(0.0);
            assert!((labels.coordination_number + accessibility).is_finite());
        }
    }
    Ok(())
}
