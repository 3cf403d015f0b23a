//! Choosing the query among the rows, and renumbering the columns by its residues.

use contactrules_io::{Error, Observer, Result};

use super::row::Row;
use super::rows::{Layout, THIN};
use super::{Alignment, MAX_CELLS, RowNames, Rows};
use crate::{AminoAcid, MAX_RESIDUES, Sequence};

/// A query that is no row must share this part of its residues with some row.
pub(super) const MIN_IDENTITY: f64 = 0.3;

/// How to find an alignment's query.
#[derive(Debug, Clone, Copy)]
pub enum Query<'a> {
    /// The first row.
    First,
    /// The first row of this name.
    Named(&'a str),
    /// This sequence, whether or not it is a row.
    Sequence {
        /// Its residues.
        sequence: &'a Sequence,
        /// What messages call the file that it came from.
        source: &'a str,
    },
}

/// The cell of each symbol.
const CELLS: [u8; 256] = {
    let (mut cells, mut symbol) = ([Alignment::GAP; 256], 0);
    while symbol < cells.len() {
        if let Some(residue) = AminoAcid::from_letter(symbol as u8) {
            cells[symbol] = residue.index() as u8;
        }
        symbol += 1;
    }
    cells
};

/// A query, and where its residues lie in the file.
struct Placement {
    query: Sequence,
    /// For each residue, its column. An insertion has none.
    columns: Vec<Option<usize>>,
    /// The row that the query stands for.
    row: Option<usize>,
}

impl Rows {
    /// Takes the rows as an alignment, dropping the columns in which the query has no residue.
    pub fn into_alignment(self, query: Query, observer: &dyn Observer) -> Result<Alignment> {
        self.into_named_alignment(query, observer).map(|(alignment, _)| alignment)
    }

    /// As [`Rows::into_alignment`], with what the file calls the rows.
    pub fn into_named_alignment(
        mut self,
        query: Query,
        observer: &dyn Observer,
    ) -> Result<(Alignment, RowNames)> {
        let file = self.file.clone();
        let note = |message: String| observer.note(&format!("{file}: {message}"));
        // Before the layout is told, since small letters in a consensus are no insertions.
        if let [consensus, next, ..] = &self.rows[..]
            && is_consensus(&consensus.name)
            && !matches!(query, Query::Named(name) if *name == *consensus.name)
        {
            note(format!("passed over the consensus; the first sequence is {}", next.label()));
            self.rows.remove(0);
        }
        let layout = self.layout()?;
        let placement = match query {
            Query::First if self.rows[0].name.is_empty() && self.rows[0].dashes > 0 => {
                note(
                    "found no query, since the first row has gaps and no name; each column is \
                     taken as a residue, with X in that row's gaps. Give the query with --query"
                        .to_owned(),
                );
                self.place_on_all_columns(layout)?
            }
            Query::First => self.place_on_row(0, layout, &note)?,
            Query::Named(name) => self.place_on_row(self.find(name)?, layout, &note)?,
            Query::Sequence { sequence, source } => {
                self.place_sequence(sequence, source, layout, &note)?
            }
        };

        let (depth, length) = (self.rows.len(), placement.query.len());
        if depth.saturating_mul(length) > MAX_CELLS {
            let cause = format!(
                "{depth} rows of {length} residues are over the limit of {MAX_CELLS} cells; {THIN}"
            );
            return Err(Error::new(cause).in_file(&file));
        }
        let (alignment, names) = self.renumber(placement, layout);
        if let Some(end) = alignment.unbridged_boundary() {
            note(format!(
                "no homologue spans residues {end} and {}; if those are two chains, give one at a \
                 time, since they are taken as one",
                end + 1
            ));
        }
        Ok((alignment, names))
    }

    fn renumber(self, placement: Placement, layout: Layout) -> (Alignment, RowNames) {
        let Placement { query, columns, row: query_row } = placement;
        let own = query_row.map(|index| &self.rows[index]);
        let mut names = RowNames {
            names: vec![own.map_or_else(Box::default, |row| row.name.clone())],
            query_line: own.map(|row| row.line),
        };
        // A residue without a column reads past the end of the row, which gives a gap.
        let columns: Vec<_> = columns.iter().map(|at| at.unwrap_or(usize::MAX)).collect();
        let mut rows = Vec::with_capacity(self.rows.len() + 1);
        rows.push(query.iter().map(|residue| residue.index() as u8).collect());
        let mut symbols = Vec::new();
        for (index, mut row) in self.rows.into_iter().enumerate() {
            if Some(index) != query_row {
                unpack_columns(&row, layout, &mut symbols);
                let cell = |&at: &usize| CELLS[usize::from(*symbols.get(at).unwrap_or(&b'-'))];
                names.names.push(std::mem::take(&mut row.name));
                // Freed first, so that the cells can take its place.
                drop(row);
                rows.push(columns.iter().map(cell).collect());
            }
        }
        (Alignment { query, rows }, names)
    }

    fn place_on_row(
        &self,
        index: usize,
        layout: Layout,
        note: &dyn Fn(String),
    ) -> Result<Placement> {
        let query = self.query_of(index)?;
        let row = &self.rows[index];
        let mut symbols = Vec::new();
        row.unpack(&mut symbols);
        let mut columns = Vec::with_capacity(query.len());
        let mut width = 0;
        for symbol in symbols {
            let column = layout.is_column(symbol).then_some(width);
            width += usize::from(column.is_some());
            if symbol.is_ascii_alphabetic() {
                columns.push(column);
            }
        }
        let dropped = width - columns.iter().flatten().count();
        let choice = format!("the query is {} at line {}", row.label(), row.line);
        if dropped > 0 {
            note(format!("{choice}; its gaps take {dropped} of the {width} columns out"));
        } else if index > 0 {
            note(choice);
        }
        Ok(Placement { query, columns, row: Some(index) })
    }

    fn place_on_all_columns(&self, layout: Layout) -> Result<Placement> {
        let first = &self.rows[0];
        let mut symbols = Vec::new();
        unpack_columns(first, layout, &mut symbols);
        if symbols.len() > MAX_RESIDUES {
            let predicate = format!("is over the limit of {MAX_RESIDUES} columns");
            return Err(first.error(&predicate).in_file(&self.file));
        }
        let residue = |&symbol| AminoAcid::from_letter(symbol).unwrap_or(AminoAcid::UNKNOWN);
        Ok(Placement {
            query: symbols.iter().map(residue).collect(),
            columns: (0..symbols.len()).map(Some).collect(),
            row: Some(0),
        })
    }

    /// The query is a row; or it has a residue for each column; or the first row is a part of it.
    fn place_sequence(
        &self,
        query: &Sequence,
        source: &str,
        layout: Layout,
        note: &dyn Fn(String),
    ) -> Result<Placement> {
        let is_query = |row: &Row| row.residues().eq(query.iter().copied());
        if let Some(index) = self.rows.iter().position(is_query) {
            return self.place_on_row(index, layout, note);
        }
        let width = layout.width(&self.rows[0]);
        if width == query.len() && self.has_row_like(query, layout) {
            note(format!("no row equals {source}, so column k is taken as its residue k"));
            let columns = (0..width).map(Some).collect();
            return Ok(Placement { query: query.clone(), columns, row: None });
        }
        let part = self.query_of(0)?;
        if let Some(start) = query.windows(part.len()).position(|window| *window == *part) {
            let mut columns = vec![None; query.len()];
            let end = start + part.len();
            columns[start..end].copy_from_slice(&self.place_on_row(0, layout, note)?.columns);
            note(format!("the alignment covers residues {} to {end} of {source}", start + 1));
            return Ok(Placement { query: query.clone(), columns, row: Some(0) });
        }
        let reason = if width == query.len() {
            "no row resembles it".to_owned()
        } else {
            format!("it is not a row, and has {} residues for {width} columns", query.len())
        };
        let cause = format!("this is not an alignment of the sequence in {source}: {reason}");
        Err(Error::new(cause).in_file(&self.file).at_line(self.rows[0].line))
    }

    fn has_row_like(&self, query: &Sequence, layout: Layout) -> bool {
        let mut symbols = Vec::new();
        self.rows.iter().any(|row| {
            unpack_columns(row, layout, &mut symbols);
            let same = std::iter::zip(&symbols, query.iter())
                .filter(|&(&symbol, &residue)| AminoAcid::from_letter(symbol) == Some(residue));
            same.count() as f64 >= MIN_IDENTITY * query.len() as f64
        })
    }
}

/// HH-suite writes `Consensus`, or a name that ends in `_consensus`.
fn is_consensus(name: &str) -> bool {
    name.rsplit('_').next().is_some_and(|last| last.eq_ignore_ascii_case("consensus"))
}

/// Replaces the contents of `symbols` with the row's symbol for each column.
fn unpack_columns(row: &Row, layout: Layout, symbols: &mut Vec<u8>) {
    row.unpack(symbols);
    if symbols.len() > layout.width(row) {
        // Unlike `retain`, this has no branch to mispredict.
        let (mut kept, all) = (0, symbols.as_mut_slice());
        for index in 0..all.len() {
            let symbol = all[index];
            all[kept] = symbol;
            kept += usize::from(Layout::MatchStates.is_column(symbol));
        }
        symbols.truncate(kept);
    }
}
