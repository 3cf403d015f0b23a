use std::fmt::Display;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::str::Utf8Error;

use encoding_rs_io::DecodeReaderBytesBuilder;
use liblzma::read::XzDecoder;
use liblzma::stream::{CONCATENATED, Stream};

use crate::{Error, Result};

const CHUNK_BYTES: usize = 1 << 16;
/// In a row. A spreadsheet can leave a million behind.
const MAX_BLANK_LINES: usize = 10_000_000;
/// `xz -9` needs 65 MiB. Zstandard's decoder has a like limit of its own.
const MAX_XZ_MEMORY: u64 = 256 << 20;

/// How much text a format may have, once decompressed, so that a bomb is refused in seconds.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    /// Ends the message, as in "over the limit of 5 lines for a structure".
    pub subject: &'static str,
    /// In the whole input.
    pub bytes: u64,
    /// In the whole input.
    pub lines: usize,
    /// In one line.
    pub line_bytes: usize,
}

impl Limit {
    /// What a reader starts with. It bounds only the memory that one line can take.
    pub const STREAM: Self =
        Self { subject: "text", bytes: u64::MAX, lines: usize::MAX, line_bytes: 64 << 20 };
}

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
    blank_lines: usize,
    bytes_read: u64,
    limit: Limit,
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
            bytes = decompressed(bytes).map_err(|error| unreadable(&error))?;
        }
        let source = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(bytes, vec![0; CHUNK_BYTES])
            .map_err(|error| unreadable(&error))?;
        Ok(Self {
            name,
            source: Box::new(source),
            buffer: Vec::with_capacity(2 * CHUNK_BYTES),
            start: 0,
            exhausted: false,
            line_number: 0,
            blank_lines: 0,
            bytes_read: 0,
            limit: Limit::STREAM,
        })
    }

    /// Refuses to read far past `limit`. A format may raise it as it finds real content.
    pub fn set_limit(&mut self, limit: Limit) {
        self.limit = limit;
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
        let unread = &self.buffer[self.start..];
        // The buffer may end within a character.
        let whole = |error: Utf8Error| str::from_utf8(&unread[..error.valid_up_to()]);
        Ok(str::from_utf8(unread).or_else(whole).unwrap_or(""))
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
            if searched > self.limit.line_bytes {
                let limit = self.limit.line_bytes >> 20;
                return Err(self.error_ahead(format!("the line is over the limit of {limit} MiB")));
            }
            self.fill()?;
        };
        let bytes = &self.buffer[self.start..][..length];
        let text = str::from_utf8(bytes).map_err(|error| self.error_ahead(error))?;
        self.blank_lines =
            if bytes.trim_ascii_start().is_empty() { self.blank_lines + 1 } else { 0 };
        if self.blank_lines > MAX_BLANK_LINES {
            let cause = format!("the file is over the limit of {MAX_BLANK_LINES} blank lines");
            return Err(self.error_ahead(cause));
        }
        self.start += length + ending;
        self.line_number += 1;
        Ok(Some(Line { text, number: self.line_number, file: &self.name }))
    }

    /// The next piece of text, for a format that does not go by lines. It is empty at the end.
    pub fn next_chunk(&mut self) -> Result<&[u8]> {
        if self.start == self.buffer.len() {
            self.fill()?;
        }
        Ok(&self.buffer[std::mem::replace(&mut self.start, self.buffer.len())..])
    }

    fn check_limit(&self) -> Result<()> {
        let Limit { subject, bytes, lines, .. } = self.limit;
        let passed = if self.bytes_read > bytes {
            format!("{} MiB", bytes >> 20)
        } else if self.line_number > lines {
            format!("{lines} lines")
        } else {
            return Ok(());
        };
        Err(self.error(format!("the file is over the limit of {passed} for {subject}")))
    }

    fn error_ahead(&self, cause: impl Display) -> Error {
        Error::new(cause).in_file(&self.name).at_line(self.line_number + 1)
    }

    fn fill(&mut self) -> Result<()> {
        self.check_limit()?;
        self.buffer.drain(..self.start);
        self.start = 0;
        match self.source.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut self.buffer) {
            Ok(count) => {
                self.exhausted = count < CHUNK_BYTES;
                self.bytes_read += count as u64;
                Ok(())
            }
            Err(error) if needs_huge_window(&error) => Err(self.error_ahead(
                "the compression window is over the limit; decompress the file first",
            )),
            Err(error) => Err(self.error_ahead(format!("damaged or cut short: {error}"))),
        }
    }
}

/// niffler's own xz decoder takes any window that a file asks for, and stops without a word after
/// the first of several streams.
fn decompressed(
    bytes: Box<dyn Read + Send>,
) -> std::result::Result<Box<dyn Read + Send>, Box<dyn std::error::Error>> {
    Ok(match niffler::send::sniff(bytes)? {
        (bytes, niffler::send::compression::Format::Lzma) => {
            let stream = Stream::new_stream_decoder(MAX_XZ_MEMORY, CONCATENATED)?;
            Box::new(XzDecoder::new_stream(bytes, stream))
        }
        (bytes, _) => niffler::send::get_reader(bytes)?.0,
    })
}

/// In the words of liblzma and of Zstandard.
fn needs_huge_window(error: &io::Error) -> bool {
    ["memory limit", "too much memory"].iter().any(|words| error.to_string().contains(words))
}

#[cfg(test)]
mod tests;
