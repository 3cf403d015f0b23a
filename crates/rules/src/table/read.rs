//! Opens a table in any format, which is told by its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use contactrules_io::{Error, Observer, Result, TextReader};

use super::{Dialect, Roles, Table, arff, delimited};

const PARQUET_MAGIC: &str = "PAR1";

impl Table {
    /// Reads ARFF, CSV, TSV or Parquet, from a file or from standard input for `-`. The class
    /// becomes the last column.
    pub fn read(
        path: &Path,
        dialect: &Dialect,
        roles: &Roles,
        observer: &dyn Observer,
    ) -> Result<Self> {
        // Looking into a pipe would take its first bytes away.
        let file = path.is_file().then(|| File::open(path).ok()).flatten();
        match file.filter(starts_as_parquet) {
            #[cfg(feature = "parquet")]
            Some(file) => {
                super::parquet::read(file, &path.display().to_string(), dialect, roles, observer)
            }
            #[cfg(not(feature = "parquet"))]
            Some(_) => Err(Error::at_path(path, "this build has no Parquet reader")),
            None => Self::read_text(TextReader::open(path)?, dialect, roles, observer),
        }
    }

    /// As [`Table::read`], for the formats that are text.
    pub fn read_text(
        mut reader: TextReader,
        dialect: &Dialect,
        roles: &Roles,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let start = reader.peek()?;
        let refusal = if start.trim().is_empty() {
            "the file is empty; expected an ARFF, CSV, TSV or Parquet table"
        } else if start.starts_with("PK\x03\x04") {
            "this is a workbook or a ZIP archive; save the table as CSV"
        } else if start.starts_with(PARQUET_MAGIC) && start.contains('\0') {
            "Parquet must be a plain file, not a pipe or an archive"
        } else if start.contains('\0') {
            "this is neither Parquet nor text, since it holds NUL bytes; save it as CSV in UTF-8"
        } else if is_arff(start) {
            return arff::read_as(reader, roles, observer);
        } else {
            return delimited::read(reader, dialect, roles, observer);
        };
        Err(Error::new(refusal).in_file(reader.name()))
    }
}

fn starts_as_parquet(mut file: &File) -> bool {
    // A header such as "PAR1,PAR2" starts the same, but Parquet goes on with a control character.
    let mut start = [0; 5];
    file.read_exact(&mut start).is_ok()
        && start.starts_with(PARQUET_MAGIC.as_bytes())
        && start[4].is_ascii_control()
        && !start[4].is_ascii_whitespace()
}

fn is_arff(start: &str) -> bool {
    let mut words = start.lines().filter_map(|line| line.split_whitespace().next());
    let is_keyword =
        |word: &str| ["@relation", "@attribute"].iter().any(|own| word.eq_ignore_ascii_case(own));
    // The comments may be longer than what was looked at.
    words.clone().any(is_keyword) || words.all(|word| word.starts_with('%'))
}
