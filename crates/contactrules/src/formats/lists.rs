//! The formats that list pairs: CASP RR, CSV, JSON and a table for people.

use std::io::{self, Write};

use contactrules_predictor::{Prediction, Scoring};
use contactrules_protein::{RrHeader, RrMode, write_rr};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::columns::Cell;
use super::{Answer, Rows};

impl Answer {
    pub(super) fn write_rr(&self, out: &mut dyn Write, rows: Rows, mode: RrMode) -> io::Result<()> {
        let method = format!("contactrules {}, model {}", env!("CARGO_PKG_VERSION"), self.model);
        let header = RrHeader {
            target: &self.target,
            author: "contactrules",
            method: &method,
            remarks: &self.summary(),
            mode,
        };
        write_rr(out, &header, &self.sequence, rows.pairs())
    }

    pub(super) fn write_csv(&self, out: &mut dyn Write, rows: Rows) -> io::Result<()> {
        writeln!(out, "i,j,residue_i,residue_j,{}", self.ranked.columns().join(","))?;
        for row in rows.iter() {
            let [(i, letter_i), (j, letter_j)] = row.residues();
            write!(out, "{i},{j},{letter_i},{letter_j}")?;
            self.ranked.cells(row.rank).try_for_each(|(_, cell)| write!(out, ",{cell}"))?;
            writeln!(out)?;
        }
        Ok(())
    }

    pub(super) fn write_json(&self, out: &mut dyn Write, rows: Rows) -> io::Result<()> {
        #[derive(Serialize)]
        struct Document<'a> {
            target: &'a str,
            sequence: String,
            model: &'a str,
            #[serde(flatten)]
            scoring: Option<Scoring>,
            evidence: &'a str,
            expected_precision: Option<f32>,
            contacts: Rows<'a>,
        }
        let document = Document {
            target: &self.target,
            sequence: self.sequence.to_string(),
            model: &self.model,
            scoring: self.prediction().map(|prediction| prediction.scoring),
            evidence: &self.evidence,
            expected_precision: self.prediction().and_then(Prediction::expected_precision),
            contacts: rows,
        };
        serde_json::to_writer(&mut *out, &document)?;
        writeln!(out)
    }

    pub(super) fn write_table(&self, out: &mut dyn Write, rows: Rows) -> io::Result<()> {
        writeln!(out, "Target: {}, {} residues", self.target, self.sequence.len())?;
        self.summary().iter().try_for_each(|line| writeln!(out, "{line}"))?;
        write!(out, "\n     i       j")?;
        self.ranked.columns().iter().try_for_each(|name| write!(out, "  {name:>8}"))?;
        writeln!(out)?;
        for row in rows.iter() {
            let [i, j] = row.residues().map(|(number, letter)| format!("{letter}{number}"));
            write!(out, "{i:>6}  {j:>6}")?;
            for (name, cell) in self.ranked.cells(row.rank) {
                let text = match cell {
                    Cell::Flag(has_majority) => {
                        if has_majority { "contact" } else { "apart" }.to_owned()
                    }
                    _ => format!("{cell:.3}"),
                };
                write!(out, "  {text:>0$}", name.len().max(8))?;
            }
            writeln!(out)?;
        }
        let total = self.ranked.count();
        if rows.count < total {
            writeln!(out, "\nThese are the best {} of {total} pairs.", rows.count)?;
        }
        Ok(())
    }
}

struct Row<'a> {
    answer: &'a Answer,
    rank: usize,
}

impl<'a> Rows<'a> {
    fn iter(self) -> impl Iterator<Item = Row<'a>> {
        (0..self.count).map(move |rank| Row { answer: self.answer, rank })
    }
}

impl Row<'_> {
    /// The number and letter of each.
    fn residues(&self) -> [(usize, char); 2] {
        let pair = self.answer.ranked.pair(self.rank);
        [pair.i, pair.j].map(|at| (at + 1, self.answer.sequence[at].letter()))
    }
}

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ([(i, letter_i), (j, letter_j)], mut map) =
            (self.residues(), serializer.serialize_map(None)?);
        map.serialize_entry("i", &i)?;
        map.serialize_entry("j", &j)?;
        map.serialize_entry("residue_i", &letter_i)?;
        map.serialize_entry("residue_j", &letter_j)?;
        self.answer
            .ranked
            .cells(self.rank)
            .try_for_each(|(name, cell)| map.serialize_entry(name, &cell))?;
        map.end()
    }
}
