//! Sequences, alignments, profiles and PSIPRED files.

#![no_main]

use contactrules_io::{Result, Silent, TextReader};
use contactrules_protein::{Query, Sequence, SequenceFile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = TextReader::from_bytes("input", bytes).and_then(check);
});

fn check(mut reader: TextReader) -> Result<()> {
    let sequence = &Sequence::from_letters("MKVLEW");
    match SequenceFile::read(&mut reader, &Silent)? {
        SequenceFile::Rows(rows) => {
            rows.interpretation();
            rows.sequences().for_each(drop);
            let queries =
                [Query::First, Query::Named("b"), Query::Sequence { sequence, source: "q" }];
            let query = queries[rows.count() % queries.len()];
            let (alignment, names) = rows.into_named_alignment(query, &Silent)?;
            let length = alignment.query().len();
            assert!(length > 0 && alignment.rows().all(|row| row.len() == length));
            assert_eq!(names.names.len(), alignment.depth());
        }
        SequenceFile::Profile(table) => assert_eq!(table.into_values_for(sequence, "q")?.len(), 6),
        SequenceFile::SecondaryStructure(table) => assert!(!table.sequence()?.is_empty()),
    }
    Ok(())
}
