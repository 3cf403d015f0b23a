//! `report`: the contact map as a page or a figure.

use std::path::PathBuf;

use contactrules::study::{ReportFormat, Study};
use contactrules_io::Observer;

use crate::console::Console;
use crate::options::{NativeOptions, TargetOptions};
use crate::output::{check_not_input, check_writable, write_output};

/// Draw the contact map, as an interactive page or as a figure
///
/// The page is one file that works offline. It has the rules behind the best 3L pairs. With a
/// structure, its contacts fill the lower triangle, and the predicted pairs are marked right or wrong.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: TargetOptions,

    /// The page (.html) or figure (.svg, .png) to write; repeat it for several
    #[arg(short, long, value_name = "FILE", required = true)]
    output: Vec<PathBuf>,

    #[command(flatten)]
    native: NativeOptions,

    /// Draw the pairs with at least this probability [default: 0.5, or less to show L pairs]
    #[arg(long, value_name = "P")]
    threshold: Option<f32>,
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut formats = Vec::new();
        for path in &self.output {
            formats.push(ReportFormat::of_path(path)?);
            check_writable(path)?;
            check_not_input(Some(path), self.target.files().chain(self.native.path.clone()))?;
        }
        let (target, predictor) = self.target.one("report", console)?;
        let native = self.native.read(&target, console)?;
        let study = Study::new(predictor, &target)?;
        let answer = study.answer();
        answer.summary().iter().for_each(|line| console.note(line));
        self.output.iter().zip(formats).try_for_each(|(path, format)| {
            let report = study.report(&answer, native.as_ref(), self.threshold, format)?;
            write_output(Some(path), |out| out.write_all(&report))
        })
    }
}
