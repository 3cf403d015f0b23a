//! A prediction as text. Residues count from 1.

use std::io::{self, Write};

use contactrules_predictor::{Contact, Prediction};
use contactrules_protein::{RrHeader, ScoredPair, Sequence, write_rr};
use serde::{Serialize, Serializer};

use crate::models::NamedModel;
use crate::targets::Target;

/// How a prediction is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// CASP RR with five columns.
    Rr,
    /// A row for each pair, with its residues and votes.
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
    pub prediction: Prediction,
}

#[derive(Serialize)]
struct Row {
    i: u16,
    j: u16,
    residue_i: char,
    residue_j: char,
    probability: f32,
    votes: u32,
    majority: bool,
    confidence: f32,
    log_odds: f32,
}

impl Answer {
    /// Predicts the contacts of `target`.
    pub fn new(model: &NamedModel, target: &Target) -> Self {
        let (prediction, evidence) =
            rayon::join(|| model.model.predict(&target.query()), || target.evidence());
        let (sequence, model) = (target.sequence.clone(), model.name.clone());
        Self { target: target.id.clone(), sequence, model, evidence, prediction }
    }

    /// The model, the evidence, the precision to expect and the majority's verdict.
    pub fn summary(&self) -> Vec<String> {
        let Prediction { contacts, rule_sets, .. } = &self.prediction;
        let called: Vec<_> = contacts.iter().filter(|c| self.prediction.has_majority(c)).collect();
        let confidence = called.iter().map(|c| self.prediction.confidence(c)).reduce(f32::max);
        vec![
            format!("Model: {}, {rule_sets} rule sets", self.model),
            format!("Evidence: {}", self.evidence),
            match self.prediction.expected_precision() {
                Some(precision) => {
                    format!("Expected precision of the best L/5 long-range pairs: {precision:.2}")
                }
                None => "The chain is too short to have long-range pairs".to_owned(),
            },
            format!("Majority vote: {} of {} pairs in contact", called.len(), contacts.len())
                + &confidence.map_or(String::new(), |best| format!(", confidence up to {best:.2}")),
        ]
    }

    /// Writes the best `top` pairs.
    pub fn write(&self, out: &mut dyn Write, format: Format, top: usize) -> io::Result<()> {
        let contacts = &self.prediction.contacts[..top.min(self.prediction.contacts.len())];
        match format {
            Format::Rr => self.write_rr(out, contacts),
            Format::Csv => self.write_csv(out, contacts),
            Format::Json => self.write_json(out, contacts),
            Format::Table => self.write_table(out, contacts),
        }
    }

    fn row(&self, contact: &Contact) -> Row {
        let letter = |position: u16| self.sequence[usize::from(position)].letter();
        Row {
            i: contact.i + 1,
            j: contact.j + 1,
            residue_i: letter(contact.i),
            residue_j: letter(contact.j),
            probability: contact.probability,
            votes: contact.votes,
            majority: self.prediction.has_majority(contact),
            confidence: self.prediction.confidence(contact),
            log_odds: contact.log_odds,
        }
    }

    fn write_rr(&self, out: &mut dyn Write, contacts: &[Contact]) -> io::Result<()> {
        let method = format!("contactrules {}, model {}", env!("CARGO_PKG_VERSION"), self.model);
        let header = RrHeader {
            target: &self.target,
            author: "contactrules",
            method: &method,
            remarks: &self.summary(),
        };
        let pairs = contacts.iter().map(|c| ScoredPair {
            i: c.i.into(),
            j: c.j.into(),
            score: c.probability,
        });
        write_rr(out, &header, &self.sequence, pairs)
    }

    fn write_csv(&self, out: &mut dyn Write, contacts: &[Contact]) -> io::Result<()> {
        writeln!(out, "i,j,residue_i,residue_j,probability,votes,majority,confidence,log_odds")?;
        for contact in contacts {
            let Row {
                i,
                j,
                residue_i,
                residue_j,
                probability,
                votes,
                majority,
                confidence,
                log_odds,
            } = self.row(contact);
            writeln!(
                out,
                "{i},{j},{residue_i},{residue_j},{probability},{votes},{majority},{confidence},{log_odds}"
            )?;
        }
        Ok(())
    }

    fn write_json(&self, out: &mut dyn Write, contacts: &[Contact]) -> io::Result<()> {
        struct Rows<'a>(&'a Answer, &'a [Contact]);
        impl Serialize for Rows<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.1.iter().map(|contact| self.0.row(contact)))
            }
        }
        #[derive(Serialize)]
        struct Document<'a> {
            target: &'a str,
            sequence: String,
            model: &'a str,
            rule_sets: u32,
            evidence: &'a str,
            expected_precision: Option<f32>,
            contacts: Rows<'a>,
        }
        let document = Document {
            target: &self.target,
            sequence: self.sequence.to_string(),
            model: &self.model,
            rule_sets: self.prediction.rule_sets,
            evidence: &self.evidence,
            expected_precision: self.prediction.expected_precision(),
            contacts: Rows(self, contacts),
        };
        serde_json::to_writer(&mut *out, &document)?;
        writeln!(out)
    }

    fn write_table(&self, out: &mut dyn Write, contacts: &[Contact]) -> io::Result<()> {
        writeln!(out, "Target: {}, {} residues", self.target, self.sequence.len())?;
        self.summary().iter().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out, "\n     i       j  probability  votes  majority  confidence")?;
        for row in contacts.iter().map(|contact| self.row(contact)) {
            let Row { probability, votes, confidence, .. } = row;
            let (i, j) =
                (format!("{}{}", row.residue_i, row.i), format!("{}{}", row.residue_j, row.j));
            let majority = if row.majority { "contact" } else { "apart" };
            writeln!(
                out,
                "{i:>6}  {j:>6}  {probability:>11.3}  {votes:>5}  {majority:>8}  {confidence:>10.2}"
            )?;
        }
        let total = self.prediction.contacts.len();
        if contacts.len() < total {
            writeln!(out, "\nThese are the best {} of {total} pairs.", contacts.len())?;
        }
        Ok(())
    }
}
