//! `label`: what a structure says about each residue, or its true contacts.

use std::io::{self, Write};
use std::path::PathBuf;

use contactrules::assess::SeparationRange;
use contactrules::protein::{
    Agreement, CONTACT_DISTANCE, Native, RrHeader, RrMode, ScoredPair, Structure, write_rr,
};
use contactrules::targets::{read_query, stem};
use contactrules_io::Observer;
use serde::Serialize;

use crate::console::Console;
use crate::output::{check_not_input, write_json, write_output};

/// Give the true per-residue values of a structure, or its true contacts
///
/// Each residue gets its secondary structure (H, E or C), relative solvent accessibility,
/// coordination number and convex hull layer (1 is the outermost).
#[derive(clap::Args)]
pub struct Arguments {
    /// A PDB or mmCIF file, or - for standard input
    structure: PathBuf,

    /// The author's chain id [default: the best match for the query, or the first protein chain]
    #[arg(long, value_name = "C")]
    chain: Option<String>,

    /// Count positions in this sequence [default: the structure's own]
    #[arg(long, value_name = "FASTA")]
    query: Option<PathBuf>,

    /// List the contacts between residues at least 6 apart, as CASP RR
    #[arg(long)]
    contacts: bool,

    /// Write JSON
    #[arg(long)]
    json: bool,

    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report<'a> {
    chain: &'a str,
    sequence: String,
    agreement: Agreement,
    resolution: Option<f32>,
    r_factor: Option<f32>,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content {
    Residues { residues: Vec<ResidueRow> },
    Contacts { unobserved: Vec<usize>, contacts: Vec<ContactRow> },
}

#[derive(Serialize)]
struct ResidueRow {
    position: usize,
    /// The structure's own; `None` for an unobserved residue.
    number: Option<String>,
    residue: char,
    secondary_structure: Option<char>,
    relative_accessibility: Option<f32>,
    coordination_number: Option<f32>,
    hull_layer: Option<u16>,
}

#[derive(Serialize)]
struct ContactRow {
    i: usize,
    j: usize,
    distance: Option<f32>,
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        check_not_input(self.output.as_deref(), self.query.iter().chain([&self.structure]))?;
        let query = self.query.as_deref().map(read_query).transpose()?;
        let structure = Structure::read(&self.structure)?;
        let native = structure.native(self.chain.as_deref(), query.as_ref())?;
        console.note(&format!("chain {}: {}", native.chain_name(), native.agreement()));
        if let (None, count @ 2..) = (&self.chain, structure.chains().len()) {
            console.note(&format!("the file has {count} protein chains; --chain picks another"));
        }
        write_output(self.output.as_deref(), |out| match (self.json, self.contacts) {
            (false, false) => write_table(out, &residue_rows(&native)),
            (false, true) => write_contacts(out, &stem(&self.structure), &native),
            (true, false) => {
                write_report(out, &native, Content::Residues { residues: residue_rows(&native) })
            }
            (true, true) => write_report(out, &native, contact_content(&native)),
        })
    }
}

fn residue_rows(native: &Native) -> Vec<ResidueRow> {
    let residues = native.sequence().iter().zip(native.labels()).enumerate();
    residues
        .map(|(position, (residue, labels))| ResidueRow {
            position: position + 1,
            number: native.residue_number(position).map(|number| number.to_string()),
            residue: residue.letter(),
            secondary_structure: labels.and_then(|l| Some(l.secondary_structure?.letter())),
            relative_accessibility: labels.and_then(|l| l.relative_accessibility),
            coordination_number: labels.map(|l| l.coordination_number),
            hull_layer: labels.map(|l| l.hull_layer),
        })
        .collect()
}

/// Counted from 1.
fn unobserved(native: &Native) -> Vec<usize> {
    (1..=native.sequence().len()).filter(|at| !native.contact_map().is_observed(at - 1)).collect()
}

fn contact_content(native: &Native) -> Content {
    let map = native.contact_map();
    let row = |(i, j)| ContactRow { i: i + 1, j: j + 1, distance: map.distance(i, j) };
    let contacts = map.contacts(SeparationRange::MIN_SEPARATION).into_iter().map(row).collect();
    Content::Contacts { unobserved: unobserved(native), contacts }
}

fn write_report(out: &mut dyn Write, native: &Native, content: Content) -> io::Result<()> {
    let report = Report {
        chain: &native.chain_name().author,
        sequence: native.sequence().to_string(),
        agreement: native.agreement(),
        resolution: native.resolution(),
        r_factor: native.r_factor(),
        content,
    };
    write_json(out, &report)
}

fn write_table(out: &mut dyn Write, rows: &[ResidueRow]) -> io::Result<()> {
    let cell = |value: Option<String>| value.unwrap_or_else(|| "-".to_owned());
    writeln!(out, "position      number  residue  structure  accessibility  coordination  hull")?;
    for row in rows {
        writeln!(
            out,
            "{:>8}  {:>10}  {:>7}  {:>9}  {:>13}  {:>12}  {:>4}",
            row.position,
            row.number.as_deref().unwrap_or("unobserved"),
            row.residue,
            cell(row.secondary_structure.map(String::from)),
            cell(row.relative_accessibility.map(|value| format!("{value:.3}"))),
            cell(row.coordination_number.map(|value| format!("{value:.2}"))),
            cell(row.hull_layer.map(|layer| layer.to_string())),
        )?;
    }
    Ok(())
}

fn write_contacts(out: &mut dyn Write, target: &str, native: &Native) -> io::Result<()> {
    let separation = SeparationRange::MIN_SEPARATION;
    let method = format!(
        "True contacts: C-beta (C-alpha for glycine) under {CONTACT_DISTANCE} A, \
         separation {separation} or more"
    );
    let mut remarks = vec![format!("Chain {}: {}", native.chain_name(), native.agreement())];
    let unobserved = unobserved(native);
    if !unobserved.is_empty() {
        let span = |run: &[usize]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        let spans: Vec<_> = unobserved.chunk_by(|a, b| a + 1 == *b).map(span).collect();
        remarks.push(format!("Unobserved, so their contacts are unknown: {}", spans.join(", ")));
    }
    let header = RrHeader {
        mode: RrMode::FiveColumns,
        target,
        author: "contactrules",
        method: &method,
        remarks: &remarks,
    };
    let contacts = native.contact_map().contacts(separation).into_iter();
    let pairs = contacts.map(|(i, j)| ScoredPair { i, j, score: 1.0 });
    write_rr(out, &header, native.sequence(), pairs)
}
