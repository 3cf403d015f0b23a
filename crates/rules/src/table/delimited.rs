//! CSV and TSV, as programs write them and as spreadsheets save them.

mod layout;
mod records;
#[cfg(test)]
mod tests;

use contactrules_io::{Error, Observer, Result, TextReader};

use self::records::{Record, Records};
use super::cells::{Builder, SAMPLE_ROWS};
use super::conventions::Conventions;
use super::{DecimalMark, Roles, Table};

/// What a CSV or TSV file may leave in doubt. Whatever is not given is worked out from the file.
#[derive(Debug, Clone, Default)]
pub struct Dialect {
    /// The line that names the columns, from 1. With 0 there is none, and they are named `column1` and so on.
    pub header_line: Option<usize>,
    /// What parts the cells.
    pub separator: Option<u8>,
    /// The mark within numbers.
    pub decimal_mark: Option<DecimalMark>,
    /// The words for a missing value, in place of the usual ones. An empty cell is always missing.
    pub missing: Option<Vec<String>>,
}

pub(super) fn read(
    reader: TextReader,
    dialect: &Dialect,
    roles: &Roles,
    observer: &dyn Observer,
) -> Result<Table> {
    let file = reader.name().to_owned();
    read_named(&file, reader, dialect, roles, observer).map_err(|error| error.in_file(&file))
}

fn read_named(
    file: &str,
    mut reader: TextReader,
    dialect: &Dialect,
    roles: &Roles,
    observer: &dyn Observer,
) -> Result<Table> {
    let note = |what: &str| observer.note(&format!("{file}: {what}"));
    let start = reader.peek()?;
    let separator = dialect.separator.unwrap_or_else(|| layout::separator(start));
    let mut records = Records::new(reader, separator);
    let mut conventions = Conventions::new(dialect, separator != b';');
    let mut sample = Vec::new();
    let mut record = Record::default();
    let header_line = dialect.header_line.unwrap_or(0);
    while sample.len() <= SAMPLE_ROWS && records.next(&mut record)? {
        if record.line >= header_line {
            sample.push(record.clone());
        }
    }
    let (header, names) =
        layout::take_header(&mut sample, dialect.header_line, &conventions, &note)?;
    let at_header = |error: Error| header.iter().fold(error, |error, own| error.at_line(own.line));
    if names.len() == 1 && matches!(roles, Roles::Chosen { .. }) {
        let cause = "found one column; expected commas, semicolons, tabs or | between several, or a --separator";
        return Err(at_header(Error::new(cause)));
    }
    let column_roles = roles.of(&names).map_err(at_header)?;

    let first_cells = |place| sample.iter().map(move |record| record.cell(place));
    let mut builders: Vec<Builder> = (names.iter().zip(&column_roles).enumerate())
        .map(|(place, (name, &role))| Builder::new(name, role, first_cells(place), &conventions))
        .collect();
    conventions
        .observe((0..names.len()).filter(|&at| builders[at].is_numeric()).flat_map(first_cells));

    let named_width = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let mut add = |record: &Record| {
        if header.as_ref().is_some_and(|header| header.cells().eq(record.cells())) {
            note(&format!("line {} repeats the header and is passed over", record.line));
            return Ok(());
        }
        check_width(record, named_width, separator)?;
        (builders.iter_mut().zip(record.cells()))
            .try_for_each(|(builder, cell)| builder.push(cell, record.line, &mut conventions))
    };
    sample.iter().try_for_each(&mut add)?;
    while records.next(&mut record)? {
        add(&record)?;
    }
    let columns = builders.into_iter().map(|builder| builder.finish(&conventions, &note));
    let columns = columns.collect::<Result<_>>()?;
    roles.assemble(file, names, &column_roles, columns, observer)
}

/// Empty cells may follow the last column, as a spreadsheet pads its rows.
fn check_width(record: &Record, width: usize, separator: u8) -> Result<()> {
    let found = record.len();
    if found == width || found > width && (width..found).all(|at| record.cell(at).is_empty()) {
        return Ok(());
    }
    let hint = match separator {
        b',' if found > width => "; a cell with a comma, such as 1,5, needs quotes",
        _ => "",
    };
    let cause = format!("the row has {found} cells, and the table has {width} columns{hint}");
    Err(Error::new(cause).at_line(record.line))
}
