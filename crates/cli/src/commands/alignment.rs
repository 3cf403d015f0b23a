//! `alignment`: an alignment as prediction sees it, in figures or as a rectangular file.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use contactrules::evidence::Neff;
use contactrules::protein::{Alignment, RowNames};
use contactrules::targets::read_alignment;
use serde::Serialize;

use crate::console::Console;
use crate::output::{check_not_input, write_output, write_text_or_json};

const COLUMNS_IN_A_LINE: usize = 20;

/// Show an alignment's query, depth, Neff and coverage, or export it as a rectangle
///
/// Insertions, and columns in which the query has a gap, are left out, so column k is residue k.
#[derive(clap::Args)]
pub struct Arguments {
    /// Aligned FASTA, A3M, A2M, Stockholm, Clustal or PSICOV, or - for standard input
    input: PathBuf,

    /// The alignment's query: the name of a row, or a FASTA file [default: the first row]
    #[arg(long, value_name = "NAME|FASTA")]
    query: Option<String>,

    /// Export the alignment to this file; with -, to standard output instead of the figures
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The export's format [default: psicov for .aln and .psicov, else fasta]
    #[arg(long, value_name = "F", requires = "output", ignore_case = true)]
    format: Option<Format>,

    /// Write the figures as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Fasta,
    Psicov,
}

#[derive(Serialize)]
struct Report<'a> {
    query_name: &'a str,
    /// `None` if the query is no row of the file.
    query_line: Option<usize>,
    sequence: String,
    rows: usize,
    neff: f64,
    neff_is_exact: bool,
    neff_per_residue: f64,
    neff_definition: &'static str,
    coverage: Vec<f32>,
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let output = self.output.as_deref();
        let is_piped = output == Some(Path::new("-"));
        ensure!(!(is_piped && self.json), "--json and -o - would share standard output");
        check_not_input(output, self.query.iter().map(Path::new).chain([&*self.input]))?;
        check_not_input(output, contactrules::targets::sibling_fasta_files(&self.input))?;
        let (alignment, names) = read_alignment(&self.input, self.query.as_deref(), console)?;
        if let Some(path) = output {
            write_output(output, |out| match self.format.unwrap_or(Format::of_path(path)) {
                Format::Fasta => alignment.write_fasta(out, &names),
                Format::Psicov => alignment.write_psicov(out),
            })?;
        }
        if is_piped {
            return Ok(());
        }
        write_text_or_json(None, &Report::new(&alignment, &names), self.json)
    }
}

impl Format {
    fn of_path(path: &Path) -> Self {
        let suffix = path.extension().unwrap_or_default().to_ascii_lowercase();
        if suffix == "aln" || suffix == "psicov" { Self::Psicov } else { Self::Fasta }
    }
}

impl<'a> Report<'a> {
    fn new(alignment: &Alignment, names: &'a RowNames) -> Self {
        let neff = Neff::of(alignment);
        Self {
            query_name: &names.names[0],
            query_line: names.query_line,
            sequence: alignment.query().to_string(),
            rows: alignment.depth(),
            neff: neff.value,
            neff_is_exact: neff.is_exact,
            neff_per_residue: neff.value / alignment.query().len() as f64,
            neff_definition: Neff::DEFINITION,
            coverage: alignment.coverage(),
        }
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.query_name, self.query_line) {
            (_, None) => writeln!(f, "Query   the sequence given, which is added as a row")?,
            ("", Some(line)) => writeln!(f, "Query   the row at line {line}")?,
            (name, Some(line)) => writeln!(f, "Query   {}, at line {line}", name.escape_debug())?,
        }
        writeln!(f, "L       {}\nRows    {}", self.sequence.len(), self.rows)?;
        writeln!(f, "Neff    {}", Neff { value: self.neff, is_exact: self.neff_is_exact })?;
        writeln!(f, "Neff/L  {:.2}", self.neff_per_residue)?;
        writeln!(f, "\nCoverage: the percentage of the rows that have a residue in each column")?;
        for (line, shares) in self.coverage.chunks(COLUMNS_IN_A_LINE).enumerate() {
            let start = line * COLUMNS_IN_A_LINE;
            write!(f, "{:>5} ", start + 1)?;
            let mut letters = self.sequence[start..].chars().take(shares.len());
            letters.try_for_each(|letter| write!(f, "{letter:>4}"))?;
            write!(f, "\n      ")?;
            shares.iter().try_for_each(|share| write!(f, "{:>4.0}", 100.0 * share))?;
            writeln!(f)?;
        }
        writeln!(f, "\n{}", self.neff_definition.replace(". ", ".\n"))
    }
}
