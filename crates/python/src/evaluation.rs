//! Scores of a prediction in memory or in a file.

use std::path::PathBuf;

use contactrules::evaluation::{EvaluationOptions, FilePair};
use pyo3::prelude::*;
use serde_json::json;

use crate::prediction::Prediction;
use crate::{Log, released};

#[derive(FromPyObject)]
pub enum Predicted {
    InMemory(Py<Prediction>),
    File(PathBuf),
}

/// Gives JSON.
#[pyfunction]
pub fn evaluate(
    py: Python,
    prediction: Predicted,
    native: PathBuf,
    chain: Option<&str>,
    query: Option<PathBuf>,
    threshold: Option<f32>,
) -> PyResult<String> {
    let options = EvaluationOptions { chain, query: query.as_deref(), threshold };
    let scored = released(py, Some(1), || match prediction {
        Predicted::File(prediction) => {
            FilePair { id: String::new(), prediction, native }.evaluate(options, &Log)
        }
        Predicted::InMemory(_) => Err(contactrules::Error::new("")),
    })?;
    let report = json!({
        "chain": scored.chain.author,
        "numbering": scored.numbering.to_string(),
        "agreement": scored.agreement,
        "calls": scored.calls,
        "scores": scored.assessment.scores(),
    });
    Ok(report.to_string())
}
