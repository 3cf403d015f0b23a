//! Models, and what one of them makes of a protein.

use std::path::{Path, PathBuf};

use contactrules::batch::Inputs;
use contactrules::formats::{Answer, Format, Layout};
use contactrules::models::Weights;
use contactrules::predictor::Detail;
use contactrules::protein::{Native, Structure};
use contactrules::study::{ReportFormat, Study};
use contactrules::targets::{ReadOptions, Target};
use contactrules::{Error, Result};
use contactrules_io::{TextReader, check_not_input, write_atomically};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::{Log, json, raise, released};

/// A path and a chain.
type StructureFile = (Option<PathBuf>, Option<String>);

#[pyfunction]
pub fn models_at_hand(weights: Option<PathBuf>) -> Vec<&'static str> {
    Weights::new(weights, true).methods().into_iter().map(|method| method.name()).collect()
}

#[pyclass(frozen, module = "contactrules._native")]
pub struct Models(contactrules::models::Models);

#[derive(FromPyObject)]
enum Source {
    Text(String),
    Paths(Vec<PathBuf>),
}

#[pymethods]
impl Models {
    #[new]
    fn new(
        py: Python,
        model: Option<PathBuf>,
        weights: Option<PathBuf>,
        offline: bool,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let open = || {
            contactrules::models::Models::new(
                model.as_deref(),
                Weights::new(weights, offline),
                &Log,
            )
        };
        released(py, threads, open).map(Self)
    }

    fn predict(
        &self,
        py: Python,
        source: Source,
        name: &str,
        query: Option<String>,
        is_aligned: bool,
        threads: Option<usize>,
    ) -> PyResult<Prediction> {
        let interpretation = is_aligned.then_some(contactrules::targets::Interpretation::Alignment);
        let options = ReadOptions { query, interpretation };
        released(py, threads, || {
            let mut files = Vec::new();
            let mut target = match source {
                Source::Text(text) => Target::read(
                    name,
                    vec![TextReader::from_bytes("the input", text)?],
                    &options,
                    &Log,
                )?,
                Source::Paths(paths) => match Inputs::find(&paths, options, &Log)? {
                    Inputs::One(target) => {
                        files.extend(paths.iter().flat_map(|path| path.canonicalize()));
                        target
                    }
                    Inputs::Many(_) => {
                        return Err(Error::new(
                            "`predict` takes one protein, and these files hold several",
                        ));
                    }
                },
            };
            let predictor = self.0.prepare(&mut target, None, &Log)?;
            if predictor.scorer.rules().is_err() {
                return Ok(Prediction {
                    answer: predictor.answer(&target)?,
                    files,
                    study: None,
                    threads,
                });
            }
            let study = Study::new(predictor, &target)?;
            Ok(Prediction { answer: study.answer(), files, study: Some(study), threads })
        })
    }
}

#[pyclass(frozen, module = "contactrules._native")]
pub struct Prediction {
    pub answer: Answer,
    /// What it was read from.
    files: Vec<PathBuf>,
    /// None for a raw score.
    study: Option<Study>,
    threads: Option<usize>,
}

impl Prediction {
    fn study(&self) -> Result<&Study> {
        self.study.as_ref().ok_or_else(|| Error::new("that model is a raw score, and has no rules"))
    }

    /// The structure to write `output` with. That must replace none of the inputs.
    fn native(&self, (path, chain): StructureFile, output: &Path) -> Result<Option<Native>> {
        check_not_input(Some(output), self.files.iter().chain(&path))?;
        path.map(|path| {
            Structure::read(&path)?.native(chain.as_deref(), Some(&self.answer.sequence))
        })
        .transpose()
    }
}

#[pymethods]
impl Prediction {
    /// The target, the sequence, the model, the evidence and the expected precision.
    fn heading(&self) -> (&str, String, &str, &str, Option<f32>) {
        let Answer { target, sequence, model, evidence, .. } = &self.answer;
        let expected = self.answer.prediction().and_then(|own| own.expected_precision());
        (target, sequence.to_string(), model, evidence, expected)
    }

    fn matrix<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f32>>> {
        PyArray1::from_vec(py, py.detach(|| self.answer.matrix()))
            .reshape([self.answer.sequence.len(); 2])
    }

    /// Residues count from 1.
    fn pairs(&self, top: usize) -> Vec<(usize, usize, char, char, f32)> {
        let Answer { ranked, sequence, .. } = &self.answer;
        let pairs = (0..top.min(ranked.count())).map(|rank| ranked.pair(rank));
        pairs
            .map(|own| {
                (
                    own.i + 1,
                    own.j + 1,
                    sequence[own.i].letter(),
                    sequence[own.j].letter(),
                    own.score,
                )
            })
            .collect()
    }

    /// As JSON, and as text.
    fn explain(
        &self,
        py: Python,
        i: usize,
        j: usize,
        top: Option<usize>,
    ) -> PyResult<(String, String)> {
        let detail = top.map_or(Detail::WHOLE, Detail::readable);
        let reasons = released(py, self.threads, || self.study()?.explain(i, j, detail))?;
        Ok((json(&reasons), reasons.to_string()))
    }

    fn residues(&self, py: Python) -> PyResult<String> {
        released(py, self.threads, || Ok(json(&self.study()?.residues().residues)))
    }

    fn write(
        &self,
        py: Python,
        path: PathBuf,
        format: Option<&str>,
        cut: (Option<usize>, Option<f32>),
        structure: StructureFile,
    ) -> PyResult<()> {
        let by_suffix = || Ok(Format::of_path(&path)?.unwrap_or(Format::Rr));
        let format = format.map_or_else(by_suffix, str::parse).map_err(raise)?;
        released(py, self.threads, || {
            let native = self.native(structure, &path)?;
            let layout = Layout { format, top: cut.0, threshold: cut.1, native: native.as_ref() };
            write_atomically(&path, |out| self.answer.write(out, layout))
        })
    }

    fn report(
        &self,
        py: Python,
        path: PathBuf,
        threshold: Option<f32>,
        structure: StructureFile,
    ) -> PyResult<()> {
        released(py, self.threads, || {
            let (format, native) = (ReportFormat::of_path(&path)?, self.native(structure, &path)?);
            let report = self.study()?.report(&self.answer, native.as_ref(), threshold, format)?;
            write_atomically(&path, |out| out.write_all(&report))
        })
    }
}
