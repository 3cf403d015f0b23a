//! Any file that speaks of a sequence, read by its content and never by its name.

mod format;

use contactrules_io::{Limit, Observer, Result, TextReader};

use self::format::Format;
use crate::alignment::{bare, clustal, fasta, psicov, stockholm};
use crate::profile::{hhm, mtx, pssm};
use crate::secondary_structure::psipred;
use crate::{ResidueTable, Rows, SecondaryStructure};

/// Readers of rows raise this as they find them.
const PER_RESIDUE_FILE: Limit = Limit {
    subject: "a profile or a PSIPRED file",
    bytes: 256 << 20,
    lines: 5_000_000,
    line_bytes: 1 << 20,
};

/// What a file turned out to hold.
///
/// ```
/// use contactrules_io::{Silent, TextReader};
/// use contactrules_protein::{Query, SequenceFile};
///
/// let mut reader = TextReader::from_bytes("family.a3m", ">query\nMKVL\n>hit\nM-IeeL\n")?;
/// let SequenceFile::Rows(rows) = SequenceFile::read(&mut reader, &Silent)? else { panic!() };
/// let alignment = rows.into_alignment(Query::First, &Silent)?;
/// assert_eq!((alignment.query().to_string(), alignment.depth()), ("MKVL".to_owned(), 2));
/// # Ok::<(), contactrules_io::Error>(())
/// ```
#[derive(Debug)]
pub enum SequenceFile {
    /// A sequence, a batch or an alignment: FASTA, A3M, A2M, Stockholm, Clustal or PSICOV.
    Rows(Rows),
    /// A PSI-BLAST PSSM, a makemat profile or an HHM, on PSI-BLAST's scale.
    Profile(ResidueTable<[i8; 20]>),
    /// A PSIPRED prediction.
    SecondaryStructure(ResidueTable<SecondaryStructure>),
}

impl SequenceFile {
    /// Tells the format and reads the file.
    pub fn read(reader: &mut TextReader, observer: &dyn Observer) -> Result<Self> {
        let format =
            Format::detect(reader.peek()?).map_err(|error| error.in_file(reader.name()))?;
        reader.set_limit(PER_RESIDUE_FILE);
        match format {
            Format::Fasta => fasta::read(reader, observer).map(Self::Rows),
            Format::Stockholm => stockholm::read(reader, observer).map(Self::Rows),
            Format::Clustal => clustal::read(reader).map(Self::Rows),
            Format::Pieces => bare::read(reader, observer).map(Self::Rows),
            Format::Psicov => psicov::read(reader, observer).map(Self::Rows),
            Format::Pssm => pssm::read(reader).map(Self::Profile),
            Format::Mtx => mtx::read(reader).map(Self::Profile),
            Format::Hhm => hhm::read(reader).map(Self::Profile),
            Format::PsipredVertical => psipred::read_vertical(reader).map(Self::SecondaryStructure),
            Format::PsipredHorizontal => {
                psipred::read_horizontal(reader).map(Self::SecondaryStructure)
            }
        }
    }
}

/// Reads up to and including the first line that, trimmed, is `wanted`. False if there is none.
pub(crate) fn skip_past(reader: &mut TextReader, wanted: impl Fn(&str) -> bool) -> Result<bool> {
    while let Some(line) = reader.next_line()? {
        if wanted(line.text.trim()) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether `text` starts with `keyword`, in either case.
pub(crate) fn starts_with(text: &str, keyword: &str) -> bool {
    text.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
}
