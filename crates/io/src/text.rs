use std::fmt::Display;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Result};

/// Bounds the memory that a file with no line ends can take.
const MAX_LINE_BYTES: usize = 64 << 20;
const CHUNK_BYTES: usize = 1 << 16;

/// Numbered lines of text, from any encoding, compression and line ending.
///
/// ```
/// let mut reader = contactrules_io::TextReader::from_bytes("query.fasta", ">a\r\nMKV")?;
/// assert_eq!(reader.next_line()?.unwrap().text, ">a");
/// let line = reader.next_line()?.unwrap();
/// assert_eq!(line.error("too short").to_string(), "query.fasta:2: too short");
/// # Ok::<(), contactrules_io::Error>(())
/// ```
pub struct TextReader {
    name: String,
    source: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    /// Where the unread part of `buffer` starts.
    start: usize,
    exhausted: bool,
    line_number: usize,
}

/// One line, without its ending.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    /// The text.
    pub text: &'a str,
    /// Counted from 1.
    pub number: usize,
    file: &'a str,
}

impl Line<'_> {
    /// An error that names this line and its file.
    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(cause).in_file(self.file).at_line(self.number)
    }
}

impl TextReader {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin());
        }
        let file = File::open(path)
            .map_err(|error| Error::at_path(path, format!("cannot open: {error}")))?;
        Self::new(path.display(), file)
    }

    /// Reads from memory; errors call it `name`.
    pub fn from_bytes(name: impl Display, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::new(name, Cursor::new(bytes.into()))
    }

    /// Reads from any stream; errors call it `name`.
    pub fn new(name: impl Display, mut stream: impl Read + Send + 'static) -> Result<Self> {
        let name = name.to_string();
        let unreadable =
            |error: &dyn Display| Error::new(format!("cannot read: {error}")).in_file(&name);
        // niffler refuses, and swallows, a stream shorter than its five bytes of magic.
        let mut magic = Vec::new();
        stream.by_ref().take(5).read_to_end(&mut magic).map_err(|error| unreadable(&error))?;
        let too_short = magic.len() < 5;
        let mut bytes: Box<dyn Read + Send> = Box::new(Cursor::new(magic).chain(stream));
        if !too_short {
            bytes = niffler::send::get_reader(bytes).map_err(|error| unreadable(&error))?.0;
        }
        let source = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(bytes, vec![0; CHUNK_BYTES])
            .map_err(|error| unreadable(&error))?;
        Ok(Self {
            name,
            source: Box::new(source),
            buffer: Vec::new(),
            start: 0,
            exhausted: false,
            line_number: 0,
        })
    }

    /// What errors call this input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// An error that names the file and the last line read, if any was.
    pub fn error(&self, cause: impl Display) -> Error {
        let error = Error::new(cause).in_file(&self.name);
        if self.line_number == 0 { error } else { error.at_line(self.line_number) }
    }

    /// The next 64 KiB or more, not consumed, to tell formats apart. It may end in mid-line.
    pub fn peek(&mut self) -> Result<&str> {
        if self.buffer.len() - self.start < CHUNK_BYTES {
            self.fill()?;
        }
        Ok(self.buffer[self.start..].utf8_chunks().next().map_or("", |chunk| chunk.valid()))
    }

    /// The next line, ended by LF, CRLF, CR or the end of the input.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        let mut searched = 0;
        let (length, ending) = loop {
            let unread = &self.buffer[self.start..];
            match memchr::memchr2(b'\n', b'\r', &unread[searched..]).map(|at| at + searched) {
                // A CR that ends the buffer may be half of a CRLF.
                Some(at) if unread[at] == b'\r' && at + 1 == unread.len() && !self.exhausted => {
                    searched = at;
                }
                Some(at) => break (at, if unread[at..].starts_with(b"\r\n") { 2 } else { 1 }),
                None if self.exhausted && unread.is_empty() => return Ok(None),
                None if self.exhausted => break (unread.len(), 0),
                None => searched = unread.len(),
            }
            if searched > MAX_LINE_BYTES {
                let limit = MAX_LINE_BYTES >> 20;
                return Err(self.error_ahead(format!("the line is over the limit of {limit} MiB")));
            }
            self.fill()?;
        };
        let bytes = &self.buffer[self.start..][..length];
        let text = str::from_utf8(bytes).map_err(|error| self.error_ahead(error))?;
        self.start += length + ending;
        self.line_number += 1;
        Ok(Some(Line { text, number: self.line_number, file: &self.name }))
    }

    fn error_ahead(&self, cause: impl Display) -> Error {
        Error::new(cause).in_file(&self.name).at_line(self.line_number + 1)
    }

    fn fill(&mut self) -> Result<()> {
        self.buffer.drain(..self.start);
        self.start = 0;
        match self.source.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut self.buffer) {
            Ok(count) => {
                self.exhausted = count < CHUNK_BYTES;
                Ok(())
            }
            Err(error) => Err(self.error_ahead(format!("damaged or cut short: {error}"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn lines(bytes: impl Into<Vec<u8>>) -> Result<Vec<String>> {
        let mut reader = TextReader::from_bytes("test", bytes)?;
        let mut lines = Vec::new();
        while let Some(line) = reader.next_line()? {
            lines.push(line.text.to_owned());
        }
        Ok(lines)
    }

    fn gzip(text: &str) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_lines() {
        let utf16: Vec<u8> = "\u{feff}a\n\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [
            b"a\n\nb\n".to_vec(),
            b"a\n\nb".to_vec(),
            b"a\r\n\r\nb\r\n".to_vec(),
            b"a\r\rb\r".to_vec(),
            "\u{feff}a\n\nb".into(),
            utf16,
            gzip("a\n\nb"),
            [gzip("a\n"), gzip("\nb")].concat(),
        ];
        for bytes in saved {
            assert_eq!(lines(bytes).unwrap(), ["a", "", "b"]);
        }
    }

    #[test]
    fn a_crlf_across_two_chunks_is_one_ending() {
        let long = "x".repeat(CHUNK_BYTES - 1);
        assert_eq!(lines(format!("{long}\r\ny")).unwrap(), [long.as_str(), "y"]);
    }

    #[test]
    fn stray_bytes_do_not_stop_the_reading() {
        assert_eq!(lines(b"caf\xe9 au lait".to_vec()).unwrap(), ["caf\u{fffd} au lait"]);
    }

    #[test]
    fn a_truncated_archive_is_an_error() {
        let whole = gzip(&"ACDEFGHIKL\n".repeat(1000));
        let error = lines(&whole[..whole.len() / 2]).unwrap_err();
        assert!(error.cause().starts_with("damaged or cut short"), "{error}");
    }

    #[test]
    fn peeking_consumes_nothing() {
        let mut reader = TextReader::from_bytes("test", ">a\nMKV\n").unwrap();
        assert_eq!(reader.peek().unwrap(), ">a\nMKV\n");
        assert_eq!(reader.next_line().unwrap().unwrap().text, ">a");
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut reader = TextReader::new("test", io::repeat(b'A')).unwrap();
        assert!(reader.next_line().unwrap_err().cause().contains("limit of 64 MiB"));
    }
}
