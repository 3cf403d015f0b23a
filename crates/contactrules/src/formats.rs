//! A prediction as a file for people or for other programs. Residues count from 1.

mod answer;
mod columns;
mod lists;
mod matrix;
mod restraints;
mod viewers;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use contactrules_io::Error;
use contactrules_protein::{Native, RrMode, ScoredPair};

pub use self::answer::Answer;
pub use self::columns::Ranked;
use self::viewers::Viewer;
use crate::targets::suffix::FileName;

/// How a prediction is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// CASP RR with five columns.
    Rr,
    /// CASP RR as CASP14 took it, with three.
    Rmode1,
    /// A row for each pair, with its residues.
    Csv,
    /// The summary, and an object for each pair.
    Json,
    /// The summary and an aligned table, for people.
    Table,
    /// A square of tab-separated numbers.
    Matrix,
    /// The same for NumPy.
    Npy,
    /// Rosetta's constraints.
    Rosetta,
    /// Distance restraints for CNS and XPLOR-NIH.
    Cns,
    /// A whole input for Boltz-2.
    Boltz,
    /// A script that draws the pairs in PyMOL.
    Pymol,
    /// The same for ChimeraX.
    Chimerax,
}

impl Format {
    /// The file of a target in a folder of results.
    pub fn file_in(self, folder: &Path, id: &str) -> PathBuf {
        folder.join(format!("{id}.{}", self.suffix()))
    }

    /// Every format.
    pub const ALL: [Self; 12] = {
        use Format::*;
        [Rr, Rmode1, Csv, Json, Table, Matrix, Npy, Rosetta, Cns, Boltz, Pymol, Chimerax]
    };

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Rr => ("rr", "rr"),
            Self::Rmode1 => ("rmode1", "rr"),
            Self::Csv => ("csv", "csv"),
            Self::Json => ("json", "json"),
            Self::Table => ("table", "txt"),
            Self::Matrix => ("matrix", "mat"),
            Self::Npy => ("npy", "npy"),
            Self::Rosetta => ("rosetta", "cst"),
            Self::Cns => ("cns", "tbl"),
            Self::Boltz => ("boltz", "yaml"),
            Self::Pymol => ("pymol", "pml"),
            Self::Chimerax => ("chimerax", "cxc"),
        }
    }

    /// What users call it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// The suffix of its files.
    pub fn suffix(self) -> &'static str {
        self.words().1
    }

    /// The format that a file's suffix asks for, if any. Not `.txt`, which people give to RR files too.
    /// A suffix that promises some other content is an error.
    pub fn of_path(path: &std::path::Path) -> Result<Option<Self>, Error> {
        let suffix = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_other =
            ["html", "htm", "svg", "png", "pdf", "tsv", "xlsx", "npz"].contains(&suffix.as_str());
        if is_other || FileName::is_compressed(path) || FileName::of(path).rank().is_some() {
            let cause = format!(
                "no format of contacts is .{suffix}; name the format or change the suffix, or use `report` for a picture"
            );
            return Err(Error::at_path(path, cause));
        }
        let suffix = if suffix == "yml" { Self::Boltz.suffix() } else { &suffix };
        Ok(Self::ALL.into_iter().find(|&format| format != Self::Table && suffix == format.suffix()))
    }

    /// Whether it is drawn on a structure.
    pub fn is_for_viewer(self) -> bool {
        matches!(self, Self::Pymol | Self::Chimerax)
    }

    /// Whether it takes only the likely pairs, since its reader treats each as a fact.
    fn is_selective(self) -> bool {
        self.is_for_viewer() || matches!(self, Self::Rosetta | Self::Cns | Self::Boltz)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|own| name.eq_ignore_ascii_case(own.name()));
        found.ok_or_else(|| match name.to_lowercase().as_str() {
            "chai" | "chai1" | "chai-1" => Error::new(
                "Chai-1 heeds only restraints between chains, and these lie within one; try boltz",
            ),
            _ => Error::new(format!("the formats are: {}", Self::ALL.map(Self::name).join(", "))),
        })
    }
}

/// What to write of an answer, and how.
#[derive(Debug, Clone, Copy)]
pub struct Layout<'a> {
    /// The format.
    pub format: Format,
    /// The most pairs to write, in place of the format's own limit.
    pub top: Option<usize>,
    /// The least probability or score, in place of the format's own.
    pub threshold: Option<f32>,
    /// The structure whose numbering a viewer's script uses. Without one, it counts as the query does.
    pub native: Option<&'a Native>,
}

impl Layout<'_> {
    /// Refuses a structure that the format would not use.
    pub fn check(self) -> Result<(), Error> {
        let cause = "a structure numbers only the formats pymol and chimerax; `evaluate` and `report` also take one";
        (self.native.is_none() || self.format.is_for_viewer())
            .then_some(())
            .ok_or_else(|| Error::new(cause))
    }
}

/// Refuses a threshold that is no probability.
pub(crate) fn check_threshold(threshold: Option<f32>) -> Result<(), Error> {
    let is_valid = threshold.is_none_or(|own| (0.0..=1.0).contains(&own));
    is_valid.ok_or_else(|| Error::new("the threshold is a probability, from 0 to 1"))
}

impl From<Format> for Layout<'_> {
    fn from(format: Format) -> Self {
        Self { format, top: None, threshold: None, native: None }
    }
}

/// The best pairs of an answer.
#[derive(Clone, Copy)]
struct Rows<'a> {
    answer: &'a Answer,
    count: usize,
    /// What cut them.
    top: usize,
    threshold: Option<f32>,
}

impl Rows<'_> {
    fn pairs(self) -> impl Iterator<Item = ScoredPair> {
        (0..self.count).map(move |rank| self.answer.ranked.pair(rank))
    }

    fn cut(self) -> String {
        let number = if self.answer.prediction().is_some() { "probability" } else { "score" };
        let least = self.threshold.map(|least| format!(", with a {number} of at least {least}"));
        format!("{} pairs: the best {} at most{}", self.count, self.top, least.unwrap_or_default())
    }

    /// The summary and the cut as comments. A script would run what follows a `;` or a line break in
    /// a name, so only plain characters are kept.
    fn write_comments(self, out: &mut dyn Write, mark: char) -> io::Result<()> {
        let is_plain = |own: char| own.is_ascii_alphanumeric() || " .,:-_/()".contains(own);
        let title = format!("Contacts of {}, by contactrules", self.answer.target);
        for line in [title].into_iter().chain(self.answer.summary()).chain([self.cut()]) {
            let line = line.replace(';', ",").replace(|own| !is_plain(own), "_");
            writeln!(out, "{mark} {line}")?;
        }
        Ok(())
    }
}

impl Answer {
    fn rows(&self, Layout { format, top, threshold, .. }: Layout) -> Rows<'_> {
        let top = top.unwrap_or(match format {
            Format::Table => 20,
            Format::Matrix | Format::Npy => usize::MAX,
            _ if format.is_selective() => self.sequence.len(),
            _ => 500_000,
        });
        let usual = (format.is_selective() && self.prediction().is_some()).then_some(0.5);
        let threshold = threshold.or(usual);
        let passes =
            |&rank: &usize| threshold.is_none_or(|least| self.ranked.pair(rank).score >= least);
        let count = (0..top.min(self.ranked.count())).take_while(passes).count();
        Rows { answer: self, count, top, threshold }
    }

    /// How many pairs restraints or a viewer's script would hold, and by what cut.
    pub fn cut(&self, layout: Layout) -> Option<String> {
        layout.format.is_selective().then(|| self.rows(layout).cut())
    }

    /// Writes the best pairs. `out` should be buffered.
    pub fn write(&self, out: &mut dyn Write, layout: Layout) -> io::Result<()> {
        let probability = self.prediction().and(layout.threshold);
        layout.check().and(check_threshold(probability)).map_err(io::Error::other)?;
        let rows = self.rows(layout);
        match layout.format {
            Format::Rr => self.write_rr(out, rows, RrMode::FiveColumns),
            Format::Rmode1 => self.write_rr(out, rows, RrMode::ThreeColumns),
            Format::Csv => self.write_csv(out, rows),
            Format::Json => self.write_json(out, rows),
            Format::Table => self.write_table(out, rows),
            Format::Matrix => matrix::write_text(out, rows),
            Format::Npy => matrix::write_npy(out, rows),
            Format::Rosetta => restraints::write_rosetta(out, rows),
            Format::Cns => restraints::write_cns(out, rows),
            Format::Boltz => restraints::write_boltz(out, rows),
            Format::Pymol => Viewer::Pymol.write(out, rows, layout.native),
            Format::Chimerax => Viewer::Chimerax.write(out, rows, layout.native),
        }
    }

    /// Every pair's number, in a symmetric square by rows. A pair that is not predicted has 0.
    pub fn matrix(&self) -> Vec<f32> {
        matrix::square(self.rows(Format::Matrix.into()))
    }
}
