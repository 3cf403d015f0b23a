//! Scores of a prediction in memory or in a file.

use std::path::PathBuf;

use contactrules::evaluation::{Evaluation, EvaluationOptions, FilePair};
use contactrules::formats::Answer;
use contactrules::protein::{ContactList, Structure};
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
    let scored = released(py, Some(1), || match &prediction {
        Predicted::File(prediction) => {
            FilePair { id: String::new(), prediction: prediction.clone(), native }
                .evaluate(options, &Log)
        }
        Predicted::InMemory(prediction) => {
            let Answer { sequence, ranked, .. } = &prediction.get().answer;
            let list = ContactList::new(
                Some(sequence.clone()),
                (0..ranked.count()).map(|rank| ranked.pair(rank)),
            )?;
            Evaluation::new(&list, &Structure::read(&native)?, options, &Log)
        }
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
