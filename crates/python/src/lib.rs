//! `contactrules._native`, which the package in `python/` dresses for its users.

mod classifier;
mod evaluation;
mod prediction;

use contactrules::Observer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(contactrules, Error, PyValueError, "Bad input, with its file and line.");

fn raise(error: impl ToString) -> PyErr {
    Error::new_err(error.to_string())
}

/// Does `work` without the GIL. The threads end with it, since a forked process would wait for ever
/// on those of a lasting pool.
fn released<T: Send>(
    py: Python,
    threads: Option<usize>,
    work: impl FnOnce() -> contactrules::Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
        pool.map_err(raise)?.install(work).map_err(raise)
    })
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("results serialise without fail")
}

/// Sends notes to Python's logger `contactrules`.
struct Log;

impl Observer for Log {
    fn note(&self, message: &str) {
        Python::attach(|py| {
            let logger = py
                .import("logging")
                .and_then(|own| own.call_method1("getLogger", ("contactrules",)));
            if let Err(error) = logger.and_then(|own| own.call_method1("warning", ("%s", message)))
            {
                error.write_unraisable(py, None);
            }
        });
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Error;
    #[pymodule_export]
    use super::classifier::Classifier;
    #[pymodule_export]
    use super::evaluation::evaluate;
    #[pymodule_export]
    use super::prediction::{Models, Prediction, models_at_hand};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
