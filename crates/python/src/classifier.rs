//! The rule learners, on a NumPy array.

use contactrules::rules::{self, Attribute, Kind, Learner, Table, biohel, boosting, spea};
use contactrules::{Error, Result, Silent};
use numpy::ndarray::ArrayView2;
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::{raise, released};

#[pyclass(frozen, module = "contactrules._native")]
pub struct Classifier(rules::Classifier);

/// Whatever is not given has the default of `learn`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options {
    learner: String,
    rule_sets: usize,
    rounds: Option<usize>,
    learning_rate: Option<f32>,
    breakpoint: Option<f32>,
    runs: Option<usize>,
    seed: u64,
    threads: Option<usize>,
}

impl Options {
    fn learner(&self, rows: usize) -> Result<Learner> {
        let rule_sets = self.rule_sets;
        Ok(match self.learner.as_str() {
            "biohel" => Learner::Biohel {
                settings: biohel::Settings::for_any_table(rows, self.breakpoint),
                rule_sets,
            },
            "spea" => {
                let usual = spea::Settings::default();
                Learner::Spea {
                    settings: spea::Settings { runs: self.runs.unwrap_or(usual.runs), ..usual },
                    rule_sets,
                }
            }
            "boosted" => {
                let usual = boosting::Settings::for_any_table(rows);
                let rounds = self.rounds.unwrap_or(usual.rounds);
                let learning_rate = self.learning_rate.unwrap_or(usual.learning_rate);
                Learner::Boosted(boosting::Settings { rounds, learning_rate, ..usual })
            }
            other => {
                return Err(Error::new(format!(
                    "there is no learner {other}; they are: biohel, spea, boosted"
                )));
            }
        })
    }
}

/// A nominal column holds the places of its values, and NaN is missing.
fn table(
    attributes: Vec<Attribute>,
    has_origins: bool,
    values: ArrayView2<f64>,
    labels: &[f64],
) -> Result<Table> {
    if values.ncols() + 1 != attributes.len() || values.nrows() != labels.len() {
        return Err(Error::new("the array's shape does not fit the columns and the classes"));
    }
    let value =
        |row: usize, column: usize| values.get((row, column)).copied().unwrap_or(labels[row]);
    Table::from_numbers("X", attributes, has_origins, labels.len(), value)
}

#[pymethods]
impl Classifier {
    #[new]
    fn new(stored: &[u8]) -> PyResult<Self> {
        rules::Classifier::decode(stored).map(Self).map_err(raise)
    }

    fn __getnewargs__(&self) -> PyResult<(Vec<u8>,)> {
        Ok((self.0.encode().map_err(raise)?,))
    }

    /// `columns` ends with the class. Each has its name and, if it is nominal, its values.
    #[staticmethod]
    fn learn(
        py: Python,
        values: PyReadonlyArray2<f64>,
        labels: PyReadonlyArray1<f64>,
        columns: Vec<(String, Option<Vec<String>>)>,
        options: Options,
    ) -> PyResult<Self> {
        let attribute = |(name, values): (String, Option<_>)| {
            Attribute::new(name, values.map_or(Kind::Numeric, Kind::Nominal))
        };
        let (values, labels) = (values.as_array(), labels.as_slice()?);
        released(py, options.threads, || {
            let table = table(columns.into_iter().map(attribute).collect(), false, values, labels)?;
            rules::Classifier::learn(&table, &options.learner(labels.len())?, options.seed, &Silent)
                .map(Self)
        })
    }

    /// By row, then by class.
    fn probabilities<'py>(
        &self,
        py: Python<'py>,
        values: PyReadonlyArray2<f64>,
        threads: Option<usize>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let values = values.as_array();
        let shares = released(py, threads, || {
            let table = table(self.0.attributes(), true, values, &vec![f64::NAN; values.nrows()])?;
            Ok(self.0.probabilities(&self.0.conform(table, &Silent)?))
        })?;
        Ok(PyArray1::from_vec(py, shares))
    }

    fn describe(&self) -> String {
        match self.0.rules() {
            rules::Rules::Sum(scorecard) => scorecard.describe(),
            rules::Rules::Vote(ensemble) => ensemble
                .rule_sets()
                .iter()
                .map(|set| ensemble.describe(set))
                .collect::<Vec<_>>()
                .join("\n"),
        }
    }
}
