//! A prediction as text. Residues count from 1.

mod columns;

use std::io::{self, Write};

use contactrules_predictor::{Prediction, Scoring};
use contactrules_protein::{RrHeader, Sequence, write_rr};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use self::columns::Cell;
pub use self::columns::Ranked;

/// How a prediction is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// CASP RR with five columns.
    Rr,
    /// A row for each pair, with its residues.
    Csv,
    /// The summary, and an object for each pair.
    Json,
    /// The summary and an aligned table, for people.
    Table,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 4] = [Self::Rr, Self::Csv, Self::Json, Self::Table];

    /// What users call it.
    pub fn name(self) -> &'static str {
        ["rr", "csv", "json", "table"][self as usize]
    }

    /// The suffix of its files.
    pub fn suffix(self) -> &'static str {
        if self == Self::Table { "txt" } else { self.name() }
    }

    /// How many pairs it lists unless told otherwise.
    pub fn usual_top(self) -> usize {
        if self == Self::Table { 20 } else { 500_000 }
    }
}

/// A prediction, with what it rests on.
#[derive(Debug, Clone)]
pub struct Answer {
    /// The target's name.
    pub target: String,
    /// The query.
    pub sequence: Sequence,
    /// The model's name.
    pub model: String,
    /// The evidence, in words.
    pub evidence: String,
    /// The ranked pairs.
    pub ranked: Ranked,
}

impl Answer {
    fn prediction(&self) -> Option<&Prediction> {
        match &self.ranked {
            Ranked::Contacts(prediction) => Some(prediction),
            Ranked::Scores(_) => None,
        }
    }

    /// The model, the evidence and the precision to expect; for a vote, also the majority's verdict.
    pub fn summary(&self) -> Vec<String> {
        let size = match self.prediction().map(|prediction| prediction.scoring) {
            Some(Scoring::Votes { rule_sets }) => format!("{rule_sets} rule sets"),
            Some(Scoring::AnyRule { rules }) => format!("{rules} rules"),
            Some(Scoring::Weights { rules, stages }) => format!("{rules} rules in {stages} stages"),
            None => "a raw score".to_owned(),
        };
        let mut lines =
            vec![format!("Model: {}, {size}", self.model), format!("Evidence: {}", self.evidence)];
        lines.push(match self.prediction().map(Prediction::expected_precision) {
            Some(Some(precision)) => {
                format!("Expected precision of the best L/5 long-range pairs: {precision:.2}")
            }
            Some(None) => "The chain is too short to have long-range pairs".to_owned(),
            None => "The numbers are scores, not probabilities, so no precision can be stated"
                .to_owned(),
        });
        if let Some(prediction @ Prediction { scoring: Scoring::AnyRule { .. }, .. }) =
            self.prediction()
        {
            let matched =
                prediction.contacts.iter().filter(|contact| prediction.is_called(contact));
            lines.push(format!(
                "A rule matches {} of {} pairs",
                matched.count(),
                prediction.pair_count()
            ));
        }
        if let Some(
            prediction @ &Prediction { ref contacts, scoring: Scoring::Votes { rule_sets }, .. },
        ) = self.prediction()
        {
            let called: Vec<_> = contacts.iter().filter(|c| c.has_majority(rule_sets)).collect();
            let confidence = called.iter().map(|c| c.confidence(rule_sets)).reduce(f32::max);
            lines.push(
                format!(
                    "Majority vote: {} of {} pairs in contact",
                    called.len(),
                    prediction.pair_count()
                ) + &confidence
                    .map_or(String::new(), |best| format!(", confidence up to {best:.2}")),
            );
        }
        lines
    }

    /// Keeps only the pairs that the model [calls](Prediction::is_called) contacts.
    pub fn called(mut self) -> contactrules_io::Result<Self> {
        let Ranked::Contacts(prediction) = &mut self.ranked else {
            return Err(contactrules_io::Error::new(
                "a raw score calls no pair a contact; use --top N",
            ));
        };
        prediction.keep_called();
        Ok(self)
    }

    /// Writes the best `top` pairs.
    pub fn write(&self, out: &mut dyn Write, format: Format, top: usize) -> io::Result<()> {
        let rows = Rows { answer: self, count: top.min(self.ranked.count()) };
        match format {
            Format::Rr => self.write_rr(out, rows),
            Format::Csv => self.write_csv(out, rows),
            Format::Json => self.write_json(out, rows),
            Format::Table => self.write_table(out, rows),
        }
    }

    fn write_rr(&self, out: &mut dyn Write, rows: Rows) -> io::Result<()> {
        let method = format!("contactrules {}, model {}", env!("CARGO_PKG_VERSION"), self.model);
        let header = RrHeader {
            target: &self.target,
            author: "contactrules",
            method: &method,
            remarks: &self.summary(),
        };
        write_rr(out, &header, &self.sequence, (0..rows.count).map(|rank| self.ranked.pair(rank)))
    }

    fn write_csv(&self, out: &mut dyn Write, rows: Rows) -> io::Result<()> {
        writeln!(out, "i,j,residue_i,residue_j,{}", self.ranked.columns().join(","))?;
        for row in rows.iter() {
            let [(i, letter_i), (j, letter_j)] = row.residues();
            write!(out, "{i},{j},{letter_i},{letter_j}")?;
            self.ranked.cells(row.rank).try_for_each(|(_, cell)| write!(out, ",{cell}"))?;
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_json(&self, out: &mut dyn Write, rows: Rows) -> io::Result<()> {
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

    fn write_table(&self, out: &mut dyn Write, rows: Rows) -> io::Result<()> {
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

/// The best pairs of an answer.
#[derive(Clone, Copy)]
struct Rows<'a> {
    answer: &'a Answer,
    count: usize,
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
