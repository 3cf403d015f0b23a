//! `evaluate`: CASP's scores for one prediction or a folder of them.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use contactrules::Observer;
use contactrules::assess::{
    Calls, Depth, MeanScore, PROTOCOL, Score, SeparationRange, mean_scores,
};
use contactrules::evaluation::{
    Evaluation, EvaluationOptions, FilePair, Pairing, checked_sheet, evaluate_all,
};
use contactrules::protein::Agreement;
use serde::Serialize;

use crate::console::Console;
use crate::output::{check_side_output, write_json, write_output};

/// Score predicted contacts against a structure: precision and Xd, as in CASP
///
/// Give two files, or two folders whose files pair up by stem (1abc.rr with 1abc.pdb).
#[derive(clap::Args)]
pub struct Arguments {
    /// CASP RR; a PSICOV, plmc or FreeContact list; a CCMpred matrix; an EVcouplings table; our CSV, JSON
    /// or matrix; - for standard input; or a folder
    prediction: PathBuf,

    /// A PDB or mmCIF file, or a folder
    native: PathBuf,

    /// The author's chain id [default: the best match for the sequence]
    #[arg(long, value_name = "C")]
    chain: Option<String>,

    /// The sequence that was predicted, if the prediction's file lacks it
    #[arg(long, value_name = "FASTA")]
    query: Option<PathBuf>,

    /// For coverage and accuracy, call only the pairs with at least this score [default: all listed]
    #[arg(long, value_name = "P", value_parser = crate::options::finite, allow_negative_numbers = true)]
    threshold: Option<f32>,

    /// Write which pairs the structure satisfies: the best L, or all from --threshold up
    #[arg(long, value_name = "CSV")]
    contacts: Option<PathBuf>,

    /// Write JSON, with every score of every target
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    protocol: &'a [&'a str],
    targets: Vec<TargetReport<'a>>,
    mean: Vec<MeanScore>,
    mean_calls: Calls,
    failures: Vec<Failure<'a>>,
    natives_without_prediction: &'a [String],
    predictions_without_native: &'a [String],
}

#[derive(Serialize)]
struct TargetReport<'a> {
    id: &'a str,
    prediction: String,
    native: String,
    chain: &'a str,
    numbering: String,
    agreement: Agreement,
    scores: &'a [Score],
    calls: Calls,
    #[serde(skip)]
    evaluation: &'a Evaluation,
}

#[derive(Serialize)]
struct Failure<'a> {
    id: &'a str,
    error: String,
}

impl Arguments {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let is_batch = self.native.is_dir();
        ensure!(
            !is_batch || self.query.is_none(),
            "--query is for one prediction; with folders, put 1abc.fasta beside 1abc.rr or 1abc.pdb"
        );
        if let Some(path) = &self.contacts {
            check_side_output(path, "csv", &[&self.prediction])?;
        }
        let pairing = Pairing::new(&self.prediction, &self.native, console)?;
        let options = EvaluationOptions {
            chain: self.chain.as_deref(),
            query: self.query.as_deref(),
            threshold: self.threshold,
        };
        let outcomes = if is_batch {
            evaluate_all(&pairing.pairs, options, console)
        } else {
            vec![Ok(pairing.pairs[0].evaluate(options, console)?)]
        };
        console.finish();

        let report = Report::new(&pairing, &outcomes);
        report.failures.iter().for_each(|failure| console.error(&failure.error));
        if let Some(path) = &self.contacts {
            let sheet = checked_sheet(report.targets.iter().map(|own| (own.id, own.evaluation)));
            write_output(Some(path), |out| sheet.write_csv(out))?;
            console.note(&format!("{}: {}", path.display(), report.satisfaction()));
        }
        write_output(None, |out| match (self.json, is_batch) {
            (true, _) => write_json(out, &report),
            (false, true) => report.write_batch(out),
            (false, false) => report.targets[0].write(out),
        })?;
        let (failed, total) = (report.failures.len(), outcomes.len());
        ensure!(failed == 0, "{failed} of {total} targets could not be scored");
        Ok(())
    }
}

impl<'a> Report<'a> {
    fn new(pairing: &'a Pairing, outcomes: &'a [contactrules_io::Result<Evaluation>]) -> Self {
        let (mut targets, mut failures) = (Vec::new(), Vec::new());
        for (files, outcome) in pairing.pairs.iter().zip(outcomes) {
            match outcome {
                Ok(evaluation) => targets.push(TargetReport::new(files, evaluation)),
                Err(error) => failures.push(Failure { id: &files.id, error: error.to_string() }),
            }
        }
        Self {
            protocol: &PROTOCOL,
            mean_calls: Calls::mean(
                &targets.iter().map(|own: &TargetReport| own.calls).collect::<Vec<_>>(),
            ),
            targets,
            mean: mean_scores(outcomes.iter().flatten().map(|evaluation| &evaluation.assessment)),
            failures,
            natives_without_prediction: &pairing.natives_without_prediction,
            predictions_without_native: &pairing.predictions_without_native,
        }
    }

    fn satisfaction(&self) -> String {
        let pairs = || self.targets.iter().flat_map(|target| &target.evaluation.checked);
        let [yes, no, unknown] = [Some(true), Some(false), None]
            .map(|outcome| pairs().filter(|pair| pair.is_satisfied() == outcome).count());
        format!(
            "of the pairs at separation {} or more, {yes} are satisfied, {no} are not, and \
             {unknown} have an unobserved residue",
            SeparationRange::MIN_SEPARATION
        )
    }

    fn write_batch(&self, out: &mut dyn Write) -> io::Result<()> {
        if !self.targets.is_empty() {
            self.write_targets(out)?;
            writeln!(out, "\nMean over {} scored:", self.targets.len())?;
            writeln!(out, "range    top  precision  ceiling      Xd  true contacts")?;
            for &MeanScore { range, top, precision, ceiling, xd, true_contacts } in &self.mean {
                let figures = figures(precision, ceiling, xd);
                writeln!(out, "{range:<6}  {top:>4}  {figures}  {true_contacts:>13.1}")?;
            }
            write_calls(out, self.mean_calls)?;
        }
        let failed: Vec<_> = self.failures.iter().map(|failure| failure.id.to_owned()).collect();
        for (reason, ids) in [
            ("Failed", &failed[..]),
            ("No prediction", self.natives_without_prediction),
            ("No structure", self.predictions_without_native),
        ] {
            if !ids.is_empty() {
                writeln!(
                    out,
                    "\n{reason}, so not in the mean ({}): {}",
                    ids.len(),
                    ids.join(", ")
                )?;
            }
        }
        write_protocol(out)
    }

    fn write_targets(&self, out: &mut dyn Write) -> io::Result<()> {
        let width =
            self.targets.iter().map(|target| target.id.len()).fold("target".len(), usize::max);
        writeln!(out, "Long-range precision, and Xd at top L/5:")?;
        write!(out, "{:<width$}  chain     L  true contacts", "target")?;
        Depth::ALL.iter().try_for_each(|top| write!(out, "  {top:>5}"))?;
        writeln!(out, "      Xd  numbering")?;
        for TargetReport { id, chain, numbering, agreement, evaluation, .. } in &self.targets {
            let score = |top| evaluation.assessment.score(SeparationRange::Long, top);
            let Score { true_contacts, xd, .. } = score(Depth::FifthOfL);
            let chain = if chain.is_empty() { "-" } else { chain };
            write!(
                out,
                "{id:<width$}  {chain:>5}  {:>4}  {true_contacts:>13}",
                agreement.observed
            )?;
            Depth::ALL
                .into_iter()
                .try_for_each(|top| write!(out, "  {:.3}", score(top).precision))?;
            writeln!(out, "  {xd:>6.2}  {numbering}")?;
        }
        Ok(())
    }
}

impl<'a> TargetReport<'a> {
    fn new(files: &'a FilePair, evaluation: &'a Evaluation) -> Self {
        Self {
            id: &files.id,
            prediction: files.prediction.display().to_string(),
            native: files.native.display().to_string(),
            chain: &evaluation.chain.author,
            numbering: evaluation.numbering.to_string(),
            agreement: evaluation.agreement,
            scores: evaluation.assessment.scores(),
            calls: evaluation.calls,
            evaluation,
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Prediction  {}", self.prediction)?;
        writeln!(out, "Structure   {}, chain {}", self.native, self.evaluation.chain)?;
        writeln!(out, "Numbering   {}", self.numbering)?;
        writeln!(out, "Match       {}", self.agreement)?;
        writeln!(
            out,
            "\nrange    top  pairs  predicted  correct  precision  ceiling      Xd  true contacts"
        )?;
        for score in self.scores {
            let Score { range, top, list_size, predicted, correct, true_contacts, .. } = *score;
            let counts = format!("{list_size:>5}  {predicted:>9}  {correct:>7}");
            let figures = figures(score.precision, score.ceiling, score.xd);
            writeln!(out, "{range:<6}  {top:>4}  {counts}  {figures}  {true_contacts:>13}")?;
        }
        write_calls(out, self.calls)?;
        write_protocol(out)
    }
}

fn write_calls(
    out: &mut dyn Write,
    Calls { called, coverage, accuracy, f_measure }: Calls,
) -> io::Result<()> {
    writeln!(
        out,
        "\nAll {called:.0} called pairs: coverage {coverage:.3}, accuracy {accuracy:.3}, F-measure {f_measure:.3}"
    )
}

fn figures(precision: f64, ceiling: f64, xd: f64) -> String {
    format!("{precision:>9.3}  {ceiling:>7.3}  {xd:>6.2}")
}

fn write_protocol(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n{}", PROTOCOL.join("\n"))
}
