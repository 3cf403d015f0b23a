//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses only some of this")]

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use contactrules::Silent;
use contactrules::dataset::read_dataset;
use contactrules::predictor::{Dataset, Filters, Selection};

/// A folder of the reference data.
pub fn data(set: &str) -> PathBuf {
    let root = std::env::var_os("CONTACTRULES_DATA");
    PathBuf::from(root.expect("CONTACTRULES_DATA names the folder of reference data")).join(set)
}

/// Every chain of a test set, unfiltered.
pub fn test_set(set: &str) -> Dataset {
    let filters = Filters {
        min_length: 0,
        max_resolution: f32::INFINITY,
        max_r_factor: f32::INFINITY,
        keep_breaks: true,
        keep_nonstandard: true,
        keep_bare: true,
    };
    read_dataset(&data(set), &Selection { filters, ..Selection::default() }, &Silent).unwrap()
}

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

pub fn contactrules() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_contactrules"));
    command.arg("--quiet").stdout(Stdio::null());
    command
}

/// Runs a command that must succeed, and gives its seconds.
pub fn run(command: &mut Command) -> f64 {
    let (status, seconds) = timed(|| command.status().unwrap());
    assert!(status.success(), "{command:?} failed");
    seconds
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
