//! `compare`: several methods over the targets that they have in common.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use contactrules::assess::{Depth, PROTOCOL, SIGNIFICANCE};
use contactrules::comparison::{Comparison, Likeness, Overlap};
use contactrules::evaluation::EvaluationOptions;
use contactrules_io::write_atomically;
use serde::Serialize;

use crate::console::Console;
use crate::output::{check_side_output, write_json, write_output};

/// Compare methods on their common targets: average ranks, and Friedman's and Holm's tests
///
/// Each folder holds one method's predictions, which pair up with the structures by stem, as in
/// `evaluate`. Two methods also get the contacts that they share and those that only one finds.
/// Without --natives, two prediction files for one protein are set against each other.
#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of predictions for each method, which is named after it; or two files
    #[arg(required = true, num_args = 2.., value_name = "FOLDER|FILE")]
    folders: Vec<PathBuf>,

    /// The folder of PDB or mmCIF files
    #[arg(long, value_name = "FOLDER")]
    natives: Option<PathBuf>,

    /// The author's chain id [default: the best match for the sequence]
    #[arg(long, value_name = "C", requires = "natives")]
    chain: Option<String>,

    /// Draw critical-difference diagrams to this file
    #[arg(long, value_name = "SVG", requires = "natives")]
    plot: Option<PathBuf>,

    /// For two methods: how many pairs of each to set side by side [default: L/5]
    #[arg(long, value_parser = depth_parser(), ignore_case = true)]
    top: Option<Depth>,

    /// For two methods: write those pairs to this file, with who found each
    #[arg(long, value_name = "CSV")]
    contacts: Option<PathBuf>,

    /// Write JSON, with every target's scores
    #[arg(long)]
    json: bool,
}

fn depth_parser() -> impl TypedValueParser<Value = Depth> {
    PossibleValuesParser::new(Depth::ALL.map(Depth::name)).try_map(|name| {
        Depth::ALL
            .into_iter()
            .find(|own| own.name().eq_ignore_ascii_case(&name))
            .ok_or("no such depth")
    })
}

#[derive(Serialize)]
struct Report<'a> {
    protocol: &'a [&'a str],
    #[serde(flatten)]
    comparison: &'a Comparison,
    overlap: Option<Overlap>,
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        ensure!(
            self.folders.len() == 2 || self.top.is_none() && self.contacts.is_none(),
            "--top and --contacts are for two methods"
        );
        let inputs: Vec<&Path> = self.folders.iter().map(PathBuf::as_path).collect();
        for (path, suffix) in [(&self.plot, "svg"), (&self.contacts, "csv")] {
            path.iter().try_for_each(|path| check_side_output(path, suffix, &inputs))?;
        }
        let top = self.top.unwrap_or(Depth::FifthOfL);
        let Some(natives) = &self.natives else { return self.compare_files(top, console) };
        let options =
            EvaluationOptions { chain: self.chain.as_deref(), query: None, threshold: None };
        let comparison = &Comparison::new(&self.folders, natives, options, console)?;
        console.finish();
        comparison.failures.iter().for_each(|failure| console.error(failure));

        let overlap = comparison.overlap(top);
        if let Some(path) = &self.plot {
            write_atomically(path, |out| out.write_all(comparison.plot().as_bytes()))?;
        }
        if let Some((path, overlap)) = self.contacts.as_ref().zip(overlap.as_ref()) {
            write_atomically(path, |out| comparison.overlap_pairs(overlap).write_csv(out))?;
        }
        // The last sentence is about the ceiling, which is not shown here.
        let protocol = &PROTOCOL[..PROTOCOL.len() - 1];
        let report = Report { protocol, comparison, overlap };
        write_output(
            None,
            |out| if self.json { write_json(out, &report) } else { report.write(out) },
        )?;
        ensure!(
            comparison.failures.is_empty(),
            "some targets could not be scored, and are left out"
        );
        Ok(())
    }

    fn compare_files(&self, top: Depth, console: &Console) -> anyhow::Result<()> {
        let files = match &self.folders[..] {
            [first, second] if !first.is_dir() && !second.is_dir() => [&**first, second],
            _ => bail!("give two prediction files, or folders of them and --natives FOLDER"),
        };
        let likeness = Likeness::new(files, top, console)?;
        if let Some(path) = &self.contacts {
            write_atomically(path, |out| likeness.pairs().write_csv(out))?;
        }
        write_output(None, |out| {
            if self.json {
                return write_json(out, &likeness);
            }
            writeln!(
                out,
                "The top {top} pairs of each range; L is {}, the positions that both span.",
                likeness.length
            )?;
            likeness.counts().write_text(out)?;
            writeln!(out, "\n{}", PROTOCOL[1])
        })
    }
}

impl Report<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Comparison { methods, targets, tests, .. } = self.comparison;
        writeln!(
            out,
            "Methods: {}. Common targets: {}. Long-range pairs.",
            methods.len(),
            targets.len()
        )?;
        for method in methods {
            for (lack, ids) in [
                ("no prediction", &method.natives_without_prediction),
                ("no structure", &method.predictions_without_native),
            ] {
                if !ids.is_empty() {
                    writeln!(out, "{}: {lack} for {}: {}", method.name, ids.len(), ids.join(", "))?;
                }
            }
        }
        for test in tests {
            writeln!(out, "\n{}", test.title())?;
            self.comparison.standings(test).write_text(out)?;
        }
        writeln!(
            out,
            "\nHolm's p is against the first method; \"worse\" needs it and Friedman's under {SIGNIFICANCE}.\n\
             By Nemenyi's test, any two methods differ if their ranks are {:.2} apart.",
            tests[0].test.critical_difference
        )?;
        if let Some(overlap) = &self.overlap {
            writeln!(out, "\nContacts among the top {} pairs of each method", overlap.top)?;
            self.comparison.overlap_counts(overlap).write_text(out)?;
        }
        writeln!(out, "\n{}", self.protocol.join("\n"))
    }
}
