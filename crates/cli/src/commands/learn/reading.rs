//! How a table's file is read.

use std::path::Path;

use contactrules::rules::{DecimalMark, Dialect, Roles, Table};

use crate::console::Console;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Columns, by name or by number from 1")]
pub struct ColumnOptions {
    /// The column to predict [default: the last]
    #[arg(long, value_name = "COLUMN")]
    class: Option<String>,

    /// Columns whose values are categories, though they look like numbers or ids
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    nominal: Vec<String>,

    /// Columns to leave out
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    ignore: Vec<String>,
}

impl ColumnOptions {
    pub fn roles(self) -> Roles {
        let Self { class, nominal, ignore } = self;
        Roles::Chosen { class, nominal, ignore }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "CSV and TSV")]
pub struct DialectOptions {
    /// The line that names the columns, or 0 if none does [default: the first below any title]
    #[arg(long, value_name = "LINE")]
    header: Option<usize>,

    /// The character between cells, or `tab` [default: comma, semicolon, tab or |, as the rows show]
    #[arg(long, value_name = "CHARACTER", value_parser = separator)]
    separator: Option<u8>,

    /// The decimal mark [default: as the numbers show]
    #[arg(long, value_name = "MARK")]
    decimal: Option<Mark>,

    /// The words for a missing value, besides an empty cell [default: ?, NA, NaN, null and the like]
    #[arg(long, value_name = "WORD,...", value_delimiter = ',', allow_hyphen_values = true)]
    missing: Option<Vec<String>>,
}

fn separator(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] if !b"\"\r\n".contains(&byte) => Ok(byte),
        _ => Err("expected one ASCII character, or tab"),
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mark {
    Point,
    Comma,
}

impl DialectOptions {
    pub fn read(
        &self,
        path: &Path,
        roles: &Roles,
        console: &Console,
    ) -> contactrules::Result<Table> {
        let decimal_mark = self.decimal.map(|mark| match mark {
            Mark::Point => DecimalMark::Point,
            Mark::Comma => DecimalMark::Comma,
        });
        let dialect = Dialect {
            header_line: self.header,
            separator: self.separator,
            decimal_mark,
            missing: self.missing.clone(),
        };
        Table::read(path, &dialect, roles, console)
    }
}
