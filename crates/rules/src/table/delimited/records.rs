//! The `csv` crate's records over a [`TextReader`]'s lines.

use std::io::{self, Cursor, Read};

use contactrules_io::{Error, Result, TextReader};

/// Bounds the memory that a quote with no end can take.
const MAX_RECORD_BYTES: usize = 64 << 20;

/// A row with at least one cell that is not empty.
#[derive(Debug, Clone, Default)]
pub struct Record {
    cells: csv::StringRecord,
    /// The line that it starts on.
    pub line: usize,
}

impl Record {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Empty beyond the row's end.
    pub fn cell(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", tidy)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(tidy)
    }
}

/// Takes away space, and the quotes that CSV leaves: those after a space, Weka's single ones, and
/// the marks by which Excel keeps a number as text.
#[inline]
fn tidy(cell: &str) -> &str {
    let is_plain =
        |byte: Option<&u8>| byte.is_some_and(|&b| b.is_ascii_alphanumeric() || b == b'-');
    if is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last()) {
        return cell;
    }
    let cell = cell
        .trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a'));
    let unwrap = |(open, close): (&str, &str)| cell.strip_circumfix(open, close);
    [("\"", "\""), ("=\"", "\""), ("'", "'"), ("'", "")]
        .into_iter()
        .find_map(unwrap)
        .unwrap_or(cell)
}

pub fn parser<R: Read>(source: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(source)
}

pub struct Records(csv::Reader<Lines>);

impl Records {
    pub fn new(reader: TextReader, separator: u8) -> Self {
        let line = Cursor::default();
        Self(parser(Lines { reader, line, first: None, record_bytes: 0, fault: None }, separator))
    }

    /// Fills `record` with the next one, if there is any.
    pub fn next(&mut self, record: &mut Record) -> Result<bool> {
        loop {
            let outcome = self.0.read_record(&mut record.cells);
            let lines = self.0.get_mut();
            if let Some(fault) = lines.fault.take() {
                return Err(fault);
            } else if !outcome.map_err(|error| lines.reader.error(error))? {
                return Ok(false);
            }
            (record.line, lines.record_bytes) = (lines.first.take().unwrap_or(0), 0);
            if record.cells().any(|cell| !cell.is_empty()) {
                return Ok(true);
            }
        }
    }
}

/// Hands over one line at a time, so the parser is never ahead of the record that it gives.
struct Lines {
    reader: TextReader,
    line: Cursor<Vec<u8>>,
    /// The line on which the unfinished record starts.
    first: Option<usize>,
    record_bytes: usize,
    fault: Option<Error>,
}

impl Lines {
    fn advance(&mut self) -> Result<()> {
        self.line.get_mut().clear();
        self.line.set_position(0);
        match (self.reader.next_line()?, self.first) {
            (None, None) => {}
            (Some(line), _) if self.record_bytes <= MAX_RECORD_BYTES => {
                self.first = self.first.or((!line.text.is_empty()).then_some(line.number));
                self.record_bytes += self.first.map_or(0, |_| line.text.len() + 1);
                self.line.get_mut().extend_from_slice(line.text.as_bytes());
                self.line.get_mut().push(b'\n');
            }
            // Every line has its end, so only an open quote leaves a record unfinished.
            (_, first) => {
                return Err(Error::new("a quote is never closed").at_line(first.unwrap_or(1)));
            }
        }
        Ok(())
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 && self.fault.is_none() {
            self.fault = self.advance().err();
        }
        self.line.read(buffer)
    }
}
