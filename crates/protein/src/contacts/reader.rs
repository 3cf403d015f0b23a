//! The predictions that go by lines: CASP RR in its dialects, lists, tables and matrices. Their
//! suffixes overlap, so the first row tells which it is.
//!
//! Unlike CASP, we require no header, no order and no bound on the score. Only the first model is
//! read.

use contactrules_io::{Error, Result, TextReader};

use super::fields::{Splitter, any_number};
use super::gathering::{Gathering, Outcome};
use super::matrix::Matrix;
use super::row::{BETWEEN_CHAINS, Columns, without_empty_end};
use super::{ContactList, RR_KEYWORDS};
use crate::Sequence;

/// What CCMpred's `top_couplings.py` prints above its pairs, which count from 0.
const TOP_COUPLINGS: [&str; 3] = ["#i", "j", "confidence"];
/// A first line of letters that is no longer than this may be a title, such as DHFR.
const LONGEST_WORD: usize = 15;
/// Lines of free text that may come before the rows.
const MAX_TITLES: usize = 200;

pub fn read(reader: &mut TextReader) -> Result<ContactList> {
    let mut file = File::default();
    let mut is_closed = false;
    loop {
        reader.set_limit(Gathering::limit(file.pairs_read()));
        let Some(line) = reader.next_line()? else { break };
        let mut words = line.text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let Some(first) = words.find(|word| !word.is_empty()) else { continue };
        let keyword = RR_KEYWORDS.iter().find(|word| word.eq_ignore_ascii_case(first));
        // A table's first column may be named `target` or `model`.
        let is_header = || {
            let rest = line.text.trim_start().strip_prefix(first).unwrap_or_default();
            rest.starts_with([',', ';', '\t'])
                && matches!(
                    Columns::of_header(&Splitter::for_header(line.text).split(line.text)),
                    Ok(Some(_))
                )
        };
        let outcome = match keyword.filter(|_| !is_header()) {
            Some(&"END" | &"MODEL") if file.pairs_read() > 0 => {
                is_closed = true;
                break;
            }
            Some(keyword) => file.read_keyword(keyword, words.find(|word| !word.is_empty())),
            None if first.starts_with(['#', '>']) => {
                if file.body.is_none() && line.text.split_whitespace().eq(TOP_COUPLINGS) {
                    file.gathering.first_number = 0;
                }
                Ok(())
            }
            None => file.read_data(line.text),
        };
        outcome.map_err(|cause| line.error(cause))?;
    }
    if file.body.is_none() && !(file.is_declared && file.has_early_end) {
        let cause = "no contacts: expected CASP RR, or a list, table or matrix of scored pairs";
        return Err(Error::new(cause).in_file(reader.name()));
    }
    if file.is_declared && file.has_model && !is_closed && file.pairs_read() > 0 {
        return Err(reader.error(
            "the file seems cut short: its MODEL has no END; add that line if no row is lost",
        ));
    }
    match file.body {
        Some((_, Body::Matrix(matrix))) => {
            matrix.finish(file.gathering).map_err(|cause| reader.error(cause))
        }
        _ => {
            let mut list = file.gathering.finish();
            let holds_all = |word: &Sequence| list.pairs.iter().all(|pair| pair.j < word.len());
            let peptide = file.word.filter(holds_all).filter(|_| list.named_residues.is_none());
            list.sequence = list.sequence.or(peptide);
            Ok(list)
        }
    }
}

#[derive(Default)]
struct File {
    /// Whether the file says `PFRMAT RR`.
    is_declared: bool,
    has_model: bool,
    has_sequence: bool,
    /// A short first line of letters, until what follows shows whether it is a title.
    word: Option<Sequence>,
    /// An `END` before any row closes an empty list, unless more follows: then it was Glu-Asn-Asp,
    /// alone on the sequence's last line.
    has_early_end: bool,
    titles: usize,
    gathering: Gathering,
    /// `None` until a header or a row has come.
    body: Option<(Splitter, Body)>,
}

enum Body {
    Pairs(Columns),
    Matrix(Matrix),
}

impl File {
    fn pairs_read(&self) -> usize {
        match &self.body {
            Some((_, Body::Matrix(matrix))) => matrix.pairs_read(),
            _ => self.gathering.count(),
        }
    }

    fn read_keyword(&mut self, keyword: &str, value: Option<&str>) -> Outcome {
        match (keyword, value) {
            ("PFRMAT", Some(format)) if !format.eq_ignore_ascii_case("RR") => {
                return Err(format!(
                    "this is CASP's {format:.40} format; expected RR, a contact list"
                ));
            }
            ("PFRMAT", _) => self.is_declared = true,
            ("MODEL", _) => self.has_model = true,
            ("END", _) => self.has_early_end = true,
            _ => {}
        }
        Ok(())
    }

    fn read_data(&mut self, line: &str) -> Outcome {
        if self.body.is_none() && !self.read_opening(line)? {
            return Ok(());
        }
        let Some((splitter, body)) = &mut self.body else { return Ok(()) };
        let fields = splitter.split(line);
        match (body, without_empty_end(&fields)) {
            (_, []) => Ok(()),
            (Body::Matrix(matrix), fields) => matrix.read(fields),
            (Body::Pairs(columns), _) => (columns.read(&fields, &mut self.gathering))
                .map_err(|cause| other_format(&fields).unwrap_or(cause)),
        }
    }

    fn read_letters(&mut self, letters: Sequence) -> Outcome {
        let is_first = !std::mem::replace(&mut self.has_sequence, true);
        if is_first && !self.is_declared && !self.has_model && letters.len() <= LONGEST_WORD {
            self.word = Some(letters);
            return Ok(());
        }
        // A wrapped sequence has no line longer than its first.
        if let Some(word) = self.word.take().filter(|word| word.len() >= letters.len()) {
            self.gathering.spell(&word)?;
        }
        self.gathering.spell(&letters)
    }

    /// Takes a line that comes before any row, and says whether it is the first row itself.
    fn read_opening(&mut self, line: &str) -> Outcome<bool> {
        if std::mem::take(&mut self.has_early_end) {
            self.gathering.spell(&Sequence::from_letters("END"))?;
        }
        let mut splitter = Splitter::for_header(line);
        if let Some(columns) = Columns::of_header(&splitter.split(line))? {
            self.body = Some((splitter, Body::Pairs(columns)));
            return Ok(false);
        }
        let mut splitter = Splitter::for_row(line);
        let fields = splitter.split(line);
        let fields = without_empty_end(&fields);
        if let Some(cause) = other_format(fields) {
            return Err(cause);
        }
        let numbers = fields.iter().filter(|field| any_number(field).is_some()).count();
        let letters = line.trim_end().trim_end_matches('*');
        if is_sequence(&letters.split_whitespace().collect::<Vec<_>>()) || is_sequence(fields) {
            return self.read_letters(Sequence::from_letters(letters)).map(|()| false);
        } else if let [_, _, last] = fields
            && last.to_lowercase().starts_with("dist")
        {
            return Err(
                "these are distances, and a score must be higher for a likelier contact".to_owned()
            );
        } else if (numbers < 2 || 2 * numbers <= fields.len()) && self.titles < MAX_TITLES {
            self.titles += 1;
            return Ok(false);
        }
        let body = match Matrix::starting_with(fields)? {
            Some(matrix) => Body::Matrix(matrix),
            None => Body::Pairs(Columns::of_first_row(fields)?),
        };
        self.body = Some((splitter, body));
        Ok(true)
    }
}

/// Capitals, perhaps in blocks of one size, or one run of small letters. A title has neither form.
fn is_sequence(fields: &[&str]) -> bool {
    let all = |test: fn(&u8) -> bool| fields.iter().all(|field| field.as_bytes().iter().all(test));
    let Some((_, blocks)) = fields.split_last() else { return false };
    (all(u8::is_ascii_uppercase) && blocks.iter().all(|block| block.len().is_multiple_of(5)))
        || (blocks.is_empty() && all(u8::is_ascii_lowercase))
}

/// What a line that is no row of ours looks like, if it is something that users have.
fn other_format(fields: &[&str]) -> Option<String> {
    let has_chain = |field: &&str| {
        field.strip_prefix(char::is_alphabetic).is_some_and(|rest| rest.parse::<u32>().is_ok())
    };
    let kind = match fields {
        ["ATOM" | "HETATM" | "HEADER" | "CRYST1" | "EXPDTA", ..] => "a PDB structure",
        [first] if first.starts_with("data_") => "mmCIF",
        [first, ..] if first.starts_with("\u{fffd}NUMPY") => "a NumPy array; save it as text",
        ["AtomPair" | "assign" | "chainA", ..] => "a list of restraints, which has no scores",
        [i, j, .., score] if [i, j].into_iter().all(has_chain) && any_number(score).is_some() => {
            return Some(format!(
                "the residues have chain prefixes or letters, and not plain numbers; {BETWEEN_CHAINS}"
            ));
        }
        _ => return None,
    };
    Some(format!("this is {kind}; expected a contact list"))
}
