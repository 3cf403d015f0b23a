//! Our own JSON: `{"sequence": ..., "contacts": [{"i": ..., "j": ..., "probability": ...}]}`. It is
//! one line of any length, so it is read as a stream.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::io::{self, BufReader, Cursor, Read};

use contactrules_io::{Error, Result, TextReader};
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::ContactList;
use super::gathering::{Gathering, Residue};
use crate::{AminoAcid, Sequence};

pub fn read(reader: &mut TextReader) -> Result<ContactList> {
    let (file, gathering, failure) =
        (reader.name().to_owned(), RefCell::default(), Cell::new(None));
    let (chunk, failure_slot) = (Cursor::default(), &failure);
    let source =
        Source { reader, gathering: &gathering, chunk, pairs: 0, idle: 0, failure: failure_slot };
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(source));
    let outcome = json.deserialize_map(Document(&gathering)).and_then(|()| json.end());
    if let Err(error) = outcome {
        let cause =
            if error.is_eof() { "the file is cut short".to_owned() } else { error.to_string() };
        return Err(failure
            .take()
            .unwrap_or(Error::new(cause).in_file(file).at_line(error.line())));
    }
    Ok(gathering.take().finish())
}

/// The text, for as long as contacts keep coming.
struct Source<'a> {
    reader: &'a mut TextReader,
    gathering: &'a RefCell<Gathering>,
    chunk: Cursor<Vec<u8>>,
    pairs: usize,
    /// Bytes since there were fewer pairs. This bounds a string, which serde_json holds whole.
    idle: u64,
    failure: &'a Cell<Option<Error>>,
}

impl Source<'_> {
    fn refill(&mut self) -> Result<()> {
        let pairs = self.gathering.borrow().count();
        self.idle = if pairs > self.pairs { 0 } else { self.idle + self.chunk.position() };
        self.pairs = pairs;
        let is_stalled = self.idle > Gathering::limit(0).bytes;
        self.reader.set_limit(Gathering::limit(if is_stalled { 0 } else { pairs }));
        self.chunk = Cursor::new(self.reader.next_chunk()?.to_vec());
        Ok(())
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64
            && let Err(error) = self.refill()
        {
            self.failure.set(Some(error));
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.chunk.read(buffer)
    }
}

struct Document<'a>(&'a RefCell<Gathering>);

impl<'de> Visitor<'de> for Document<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a prediction")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<(), A::Error> {
        let (mut has_sequence, mut has_contacts) = (false, false);
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "sequence" if std::mem::replace(&mut has_sequence, true) => {
                    return Err(de::Error::duplicate_field("sequence"));
                }
                "sequence" => {
                    let letters = map.next_value::<Option<String>>()?.unwrap_or_default();
                    let outcome = self.0.borrow_mut().spell(&Sequence::from_letters(&letters));
                    outcome.map_err(de::Error::custom)?;
                }
                "contacts" => {
                    map.next_value_seed(Contacts(self.0))?;
                    has_contacts = true;
                }
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        if has_contacts { Ok(()) } else { Err(de::Error::missing_field("contacts")) }
    }
}

struct Contacts<'a>(&'a RefCell<Gathering>);

#[derive(Deserialize)]
#[serde(expecting = "a contact with i, j and a probability or score")]
struct Contact {
    i: i32,
    j: i32,
    residue_i: Option<char>,
    residue_j: Option<char>,
    probability: Option<f64>,
    score: Option<f64>,
}

impl<'de> DeserializeSeed<'de> for Contacts<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> std::result::Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Contacts<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of contacts")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<(), A::Error> {
        let residue = |number, letter: Option<char>| Residue {
            number,
            letter: letter.and_then(|letter| AminoAcid::from_letter(letter.try_into().ok()?)),
        };
        while let Some(own) = list.next_element::<Contact>()? {
            let score = (own.score.or(own.probability))
                .ok_or_else(|| de::Error::custom("a contact has no probability or score"))?;
            let residues = [residue(own.i, own.residue_i), residue(own.j, own.residue_j)];
            self.0.borrow_mut().add(residues, score).map_err(de::Error::custom)?;
        }
        Ok(())
    }
}
