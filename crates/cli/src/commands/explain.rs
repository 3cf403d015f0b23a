//! `explain`: the rules behind one pair.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Context;
use contactrules::predictor::Detail;
use contactrules::study::Study;

use crate::console::Console;
use crate::options::TargetOptions;
use crate::output::{check_not_input, write_text_or_json};

/// Say why a pair has its score: the rules that fired, strongest first, with their weights
///
/// I and J count from 1 in the query. The weights add up to the pair's log-odds. Where the strongest rules read an earlier prediction,
/// such as a neighbouring pair or a residue's burial, the rules behind that follow.
#[derive(clap::Args)]
#[command(override_usage = "contactrules explain [OPTIONS] <INPUT>... <I> <J>")]
pub struct Arguments {
    #[command(flatten)]
    target: TargetOptions,

    /// How many rules to show
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,

    /// Write JSON, with every rule that fired
    #[arg(long, conflicts_with = "top")]
    json: bool,

    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub fn run(mut self, console: &Console) -> anyhow::Result<()> {
        // clap takes at most one argument after a list.
        let mut residue = || {
            let number = self.target.pop_input().and_then(|last| last.to_str()?.parse().ok());
            number
                .map(NonZeroUsize::get)
                .context("end with the two residues' numbers, counted from 1: explain INPUT I J")
        };
        let (j, i) = (residue()?, residue()?);
        check_not_input(self.output.as_deref(), self.target.files())?;
        let (target, predictor) = self.target.one("explain", console)?;
        let detail = if self.json { Detail::WHOLE } else { Detail::readable(self.top) };
        let reasons = Study::new(predictor, &target)?.explain(i, j, detail)?;
        write_text_or_json(self.output.as_deref(), &reasons, self.json)
    }
}
