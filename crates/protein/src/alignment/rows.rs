//! The rows of one file, and what they amount to: a sequence, a batch or an alignment.

use contactrules_io::{Error, Limit, Line, Result, TextReader};

use super::row::{Row, is_nucleic_acid};
use super::{MAX_CELLS, MAX_ROWS};
use crate::{MAX_RESIDUES, Sequence};

/// Longer than any protein: a row past this is not read to its end.
const MAX_ROW_RESIDUES: usize = 100_000;
/// Residues and gaps, in one row and in all. The insertions of a deep Stockholm file make it wide.
const MAX_WIDTH: usize = 1_000_000;
const MAX_SYMBOLS: u64 = 10_000_000_000;

pub(super) const THIN: &str = "thin it, for example with hhfilter";

/// What several FASTA records are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interpretation {
    /// Homologues of one query.
    Alignment,
    /// Proteins to be taken one by one.
    Batch,
}

impl std::str::FromStr for Interpretation {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        match word {
            "alignment" => Ok(Self::Alignment),
            "batch" => Ok(Self::Batch),
            _ => Err(Error::new("expected 'alignment' or 'batch'")),
        }
    }
}

/// One record of a batch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedSequence {
    /// The header's first word, which may be empty or repeated.
    pub name: String,
    /// The residues, or why they cannot be a query.
    pub sequence: Result<Sequence>,
}

/// The one or more rows of a sequence or alignment file, before a query is chosen.
#[derive(Debug)]
pub struct Rows {
    pub(super) file: String,
    pub(super) rows: Vec<Row>,
    /// The format, or a mark in the file, says that the rows are aligned.
    pub(super) declared_aligned: bool,
    has_gaps: bool,
    /// The memory that names and symbols take.
    bytes: usize,
    symbols: u64,
    scratch: Vec<u8>,
}

/// Which symbols of a row stand in the alignment's columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// All of them; case means nothing.
    Rectangular,
    /// Capitals and `-`. Small letters are insertions and `.` pads them, as in A3M and A2M.
    MatchStates,
}

impl Layout {
    pub fn width(self, row: &Row) -> usize {
        match self {
            Self::Rectangular => row.residue_count() + row.gap_count(),
            Self::MatchStates => row.capitals + row.dashes,
        }
    }

    pub fn is_column(self, symbol: u8) -> bool {
        (self == Self::Rectangular) | symbol.is_ascii_uppercase() | (symbol == b'-')
    }
}

impl Rows {
    pub(super) fn new(file: &str, declared_aligned: bool) -> Self {
        Self {
            file: file.to_owned(),
            rows: Vec::new(),
            declared_aligned,
            has_gaps: false,
            bytes: 0,
            symbols: 0,
            scratch: Vec::new(),
        }
    }

    /// Reads on, unless the file is far longer than its rows explain. Markup may come before them.
    pub(super) fn next_line<'a>(&self, reader: &'a mut TextReader) -> Result<Option<Line<'a>>> {
        reader.set_limit(Limit {
            subject: "the sequences that it holds",
            bytes: (1 << 30) + 4 * self.symbols,
            lines: 5_000_000 + 200 * self.rows.len(),
            ..Limit::STREAM
        });
        reader.next_line()
    }

    /// Starts a row and gives its index.
    pub(super) fn open(&mut self, name: &str, line: &Line) -> Result<usize> {
        if self.rows.len() == MAX_ROWS {
            return Err(
                line.error(format!("the file is over the limit of {MAX_ROWS} rows; {THIN}"))
            );
        }
        if let Some(last) = self.rows.last_mut() {
            last.finish();
        }
        self.rows.push(Row::new(name, line.number));
        // Interleaved formats keep a second copy, to find the row by.
        self.bytes += 2 * name.len();
        self.check_size(line)?;
        Ok(self.rows.len() - 1)
    }

    /// Adds `piece`, a part of `line`, to a row.
    pub(super) fn extend(&mut self, index: usize, piece: &str, line: &Line) -> Result<()> {
        let row = &mut self.rows[index];
        let (bytes, width) = (row.bytes(), Layout::Rectangular.width(row));
        row.extend(piece, &mut self.scratch).map_err(|error| line.error(error.cause()))?;
        self.bytes += row.bytes() - bytes;
        self.symbols += (Layout::Rectangular.width(row) - width) as u64;
        self.has_gaps |= row.gap_count() > 0;
        if row.gap_count() > MAX_WIDTH {
            let predicate = format!("is over the limit of {MAX_WIDTH} columns");
            return Err(row.error(&predicate).in_file(&self.file));
        }
        if row.residue_count() > MAX_ROW_RESIDUES {
            self.query_of(index)?;
        }
        // One long record fails alone in a batch, but an alignment of it need not be read.
        if (self.declared_aligned || self.has_gaps) && self.rows[0].residue_count() > MAX_RESIDUES {
            self.query_of(0)?;
        }
        self.check_size(line)
    }

    fn check_size(&self, line: &Line) -> Result<()> {
        let limit = if self.bytes > MAX_CELLS {
            format!("{} MiB in memory", MAX_CELLS >> 20)
        } else if self.symbols > MAX_SYMBOLS {
            format!("{MAX_SYMBOLS} residues and gaps")
        } else {
            return Ok(());
        };
        Err(line.error(format!("the rows are over the limit of {limit}; {THIN}")))
    }

    /// Checks what can be told only at the end of the file.
    pub(super) fn finish(self) -> Result<Self> {
        let Some(first) = self.rows.first() else {
            return Err(Error::new("the file holds no sequence").in_file(&self.file));
        };
        if is_nucleic_acid(self.rows.iter().take(100)) {
            let cause = "the file holds DNA or RNA, not protein; translate it first";
            return Err(Error::new(cause).in_file(&self.file).at_line(first.line));
        }
        Ok(self)
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// What the content says that the rows are. `None` is for records of one length without gaps,
    /// which may be either.
    pub fn interpretation(&self) -> Option<Interpretation> {
        if self.declared_aligned || self.has_gaps || self.repeats_first_row() {
            return Some(Interpretation::Alignment);
        }
        match self.layout() {
            Ok(Layout::MatchStates) if self.first_misfit(Layout::Rectangular).is_some() => {
                Some(Interpretation::Alignment)
            }
            Ok(_) => None,
            Err(_) => Some(Interpretation::Batch),
        }
    }

    /// MMseqs2 answers a query that has no homologue with the query, twice.
    fn repeats_first_row(&self) -> bool {
        let first = &self.rows[0];
        self.rows.iter().all(|row| row.name == first.name && row.residues().eq(first.residues()))
    }

    /// Each row by itself, without its gaps.
    pub fn sequences(&self) -> impl Iterator<Item = NamedSequence> {
        (0..self.rows.len()).map(|index| self.named_sequence(index))
    }

    /// The first row, without its gaps.
    pub fn first_sequence(&self) -> Result<Sequence> {
        self.query_of(0)
    }

    /// The first row of that name, without its gaps.
    pub fn sequence_named(&self, name: &str) -> Result<NamedSequence> {
        Ok(self.named_sequence(self.find(name)?))
    }

    fn named_sequence(&self, index: usize) -> NamedSequence {
        NamedSequence { name: self.rows[index].name.to_string(), sequence: self.query_of(index) }
    }

    pub(super) fn query_of(&self, index: usize) -> Result<Sequence> {
        self.rows[index].to_query().map_err(|error| error.in_file(&self.file))
    }

    /// Finds a row by its name, or else by a field of it, as in `sp|P0ABQ4|DYR_ECOLI/1-159`.
    pub(super) fn find(&self, name: &str) -> Result<usize> {
        let names = || self.rows.iter().map(|row| &*row.name);
        let has_part =
            |found: &str| found.split('/').chain(found.split(['|', '/'])).any(|part| part == name);
        names().position(|found| found == name).or_else(|| names().position(has_part)).ok_or_else(
            || {
                let hint = match names().find(|found| !found.is_empty()) {
                    Some(first) => format!("the first name is '{first}'"),
                    None => "its rows have no names".to_owned(),
                };
                Error::new(format!("the query '{name}' is neither a file nor a row here; {hint}"))
                    .in_file(&self.file)
            },
        )
    }

    /// The layout in which all rows have one width.
    pub(super) fn layout(&self) -> Result<Layout> {
        let has_small_letters = self.rows.iter().any(|row| row.small_letters > 0);
        let has_capitals = self.rows.iter().any(|row| row.capitals > 0);
        let Some(misfit) = self.first_misfit(Layout::MatchStates) else {
            if has_capitals && has_small_letters {
                return Ok(Layout::MatchStates);
            }
            return self.check_widths(Layout::Rectangular);
        };
        // The layout that fits for longer is the one to report the ragged row in.
        match self.first_misfit(Layout::Rectangular) {
            Some(other) if has_capitals && has_small_letters && other <= misfit => {
                self.check_widths(Layout::MatchStates)
            }
            _ => self.check_widths(Layout::Rectangular),
        }
    }

    fn first_misfit(&self, layout: Layout) -> Option<usize> {
        let width = layout.width(&self.rows[0]);
        self.rows.iter().position(|row| layout.width(row) != width)
    }

    pub(super) fn check_widths(&self, layout: Layout) -> Result<Layout> {
        let Some(index) = self.first_misfit(layout) else { return Ok(layout) };
        let (expected, found) = (layout.width(&self.rows[0]), layout.width(&self.rows[index]));
        let besides = if layout == Layout::MatchStates { " besides insertions" } else { "" };
        let hint = if index + 1 == self.rows.len() && found < expected {
            "; the file may be cut short"
        } else if self.declared_aligned {
            ""
        } else {
            "; if the rows are not aligned, use --as batch"
        };
        let predicate = format!(
            "(number {}) has {found} columns{besides}, but the first row has {expected}{hint}",
            index + 1
        );
        Err(self.rows[index].error(&predicate).in_file(&self.file))
    }
}
