//! `explain`: the rules behind one pair.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Context;
use contactrules::predictor::{Clause, Explanation};
use serde_json::json;

use crate::console::Console;
use crate::options::TargetOptions;
use crate::output::{check_not_input, write_json, write_output};

/// The rules shown for each earlier prediction that is followed back.
const RULES_IN_A_TRAIL: usize = 3;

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
        let (last, first) = (residue()?, residue()?);
        let (i, j) = (first.min(last), first.max(last));
        check_not_input(self.output.as_deref(), self.target.files())?;
        let (target, predictor) = self.target.one("explain", console)?;
        let model = predictor.scorer.rules()?;
        let (explanation, probability) =
            model.explain(&target.query(), predictor.language(), i - 1, j - 1)?;
        let evidence = predictor.evidence(&target);
        write_output(self.output.as_deref(), |out| {
            if self.json {
                let report = json!({
                    "target": target.id,
                    "model": predictor.name,
                    "evidence": evidence,
                    "i": i,
                    "j": j,
                    "probability": probability,
                    "explanation": explanation,
                });
                return write_json(out, &report);
            }
            writeln!(
                out,
                "Target: {}\nModel: {}\nEvidence: {evidence}\n",
                target.id, predictor.name
            )?;
            if model.method().reads_homologues()
                && target.alignment.is_none()
                && model.method().has_stages()
            {
                let family = if target.profile.is_some() {
                    ""
                } else {
                    ", and BLOSUM62 stands in for the family"
                };
                writeln!(out, "With no alignment, all coevolution counts as 0{family}.")?;
            }
            writeln!(
                out,
                "The probability that {} is {probability:.3}: the sum below, calibrated.",
                explanation.claim
            )?;
            let mut page = Page { out, has_opaque: false };
            page.explanation(&explanation, self.top, 0)?;
            if page.has_opaque {
                writeln!(
                    out,
                    "\n[opaque] marks a signal of the language model. It gives no reasons, so the trail ends there."
                )?;
            }
            Ok(())
        })
    }
}

struct Page<'a> {
    out: &'a mut dyn Write,
    has_opaque: bool,
}

impl Page<'_> {
    fn explanation(
        &mut self,
        explanation: &Explanation,
        top: usize,
        depth: usize,
    ) -> io::Result<()> {
        let Explanation { letters, log_odds, biases, rules, themes, rests_on, .. } = explanation;
        let margin = "    ".repeat(depth);
        writeln!(self.out, "{margin}{} rules fired ({letters}):", rules.len())?;
        let (shown, rest) = rules.split_at(top.min(rules.len()));
        for rule in shown {
            let mut lead = format!("{:+8.3}  {:<9}  if", rule.weight, rule.part);
            for Clause { words, is_opaque, .. } in &rule.clauses {
                writeln!(
                    self.out,
                    "{margin}{lead:>23} {words}{}",
                    if *is_opaque { " [opaque]" } else { "" }
                )?;
                self.has_opaque |= is_opaque;
                lead = "and".to_owned();
            }
        }
        for (side, is_for) in [("for", true), ("against", false)] {
            let weights: Vec<f32> =
                rest.iter().map(|rule| rule.weight).filter(|&own| (own > 0.0) == is_for).collect();
            if !weights.is_empty() {
                writeln!(
                    self.out,
                    "{margin}{:+8.3}  {} weaker rules {side}",
                    weights.iter().sum::<f32>(),
                    weights.len()
                )?;
            }
        }
        writeln!(self.out, "{margin}{:+8.3}  before any rule", biases.iter().sum::<f32>())?;
        writeln!(self.out, "{margin}{log_odds:+8.3}  in all: the log-odds")?;
        if depth == 0 && !themes.is_empty() {
            writeln!(self.out, "\nThe same rules by what they read:")?;
            themes
                .iter()
                .try_for_each(|(theme, weight)| writeln!(self.out, "{weight:+8.3}  {theme}"))?;
        }
        for earlier in rests_on {
            writeln!(
                self.out,
                "\n{margin}    They read an earlier prediction: whether {}.",
                earlier.claim
            )?;
            self.explanation(earlier, RULES_IN_A_TRAIL, depth + 1)?;
        }
        Ok(())
    }
}
