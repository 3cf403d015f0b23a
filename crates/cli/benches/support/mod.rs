//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses only some of this")]

pub mod plot;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Instant;

use contactrules::Silent;
use contactrules::assess::{Assessment, Depth, SeparationRange};
use contactrules::dataset::read_dataset;
use contactrules::formats::Ranked;
use contactrules::models::{Models, Predictor, Weights, built_in};
use contactrules::predictor::{
    Dataset, Filters, KnownChain, Method, Model, Selection, infobiotics,
};
use contactrules::protein::Sequence;
use contactrules::targets::Target;

/// Whether the arguments name this part of a benchmark, or name none.
pub fn chosen(part: &str) -> bool {
    let named: Vec<String> = std::env::args().skip(1).filter(|own| !own.starts_with('-')).collect();
    named.is_empty() || named.iter().any(|own| own == part)
}

pub fn infobiotics() -> infobiotics::Model {
    let Model::Infobiotics(model) = built_in(Method::Infobiotics).unwrap() else { unreachable!() };
    *model
}

/// A built-in model or raw score, with its weights.
pub fn predictor(name: &str) -> Arc<Predictor> {
    let models = Models::new(Some(Path::new(name)), Weights::new(None, false), &Silent).unwrap();
    models
        .choose(&Target::from_sequence(String::new(), Sequence::from_letters("A")), &Silent)
        .unwrap()
}

pub fn target(chain: &KnownChain) -> Target {
    let bare = Target::from_sequence(chain.id.clone(), chain.query.sequence().clone());
    Target { alignment: chain.query.alignment.clone(), ..bare }
}

pub fn assess(ranked: &Ranked, chain: &KnownChain) -> Assessment {
    Assessment::new(
        (0..ranked.count()).map(|rank| ranked.pair(rank)).map(|pair| (pair.i, pair.j)),
        &chain.contacts,
    )
}

pub fn mean_precision<'a>(
    assessments: impl IntoIterator<Item = &'a Assessment>,
    range: SeparationRange,
    depth: Depth,
) -> f64 {
    mean(assessments.into_iter().map(|own| own.score(range, depth).precision))
}

/// The numbers that one of the scripts in `peers/` prints.
pub fn python(script: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Vec<f64> {
    let mut command = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    command
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(script))
        .args(arguments);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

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

/// What a command took.
pub struct Usage {
    pub cpu_seconds: f64,
    pub peak_bytes: f64,
}

/// Runs a command that must succeed.
pub fn measure(command: &mut Command) -> Usage {
    let (id, mut status) = (command.spawn().unwrap().id() as i32, 0);
    // SAFETY: all zeros is a valid `rusage`, and the call writes only to it and to `status`.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert_eq!(libc::wait4(id, &mut status, 0, &mut usage), id);
        usage
    };
    assert_eq!(status, 0, "{command:?} failed");
    let times =
        [usage.ru_utime, usage.ru_stime].map(|own| own.tv_sec as f64 + own.tv_usec as f64 / 1e6);
    Usage { cpu_seconds: times.iter().sum(), peak_bytes: 1024.0 * usage.ru_maxrss as f64 }
}

/// Writes an alignment of any size, from those of casp11 that are deep enough, side by side. They are
/// used again if need be, each time with their rows turned so that the copies do not covary.
pub fn write_joined(folder: &Path, length: usize, depth: usize) -> PathBuf {
    let mut paths: Vec<_> =
        std::fs::read_dir(data("casp11")).unwrap().map(|own| own.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == "aln"));
    paths.sort();
    let mut texts: Vec<String> =
        paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    texts.retain(|text| text.lines().count() >= depth.min(3000));
    let mut rows = vec![String::new(); depth];
    for (turn, text) in texts.iter().cycle().enumerate() {
        let (query, others) = text.split_once('\n').unwrap();
        let own = [query].into_iter().chain(others.lines().cycle().skip(97 * turn));
        rows.iter_mut()
            .zip(own)
            .for_each(|(row, own)| row.extend(own.chars().take(length - row.len())));
        if rows[0].len() == length {
            break;
        }
    }
    let path = folder.join(format!("joined{length}.aln"));
    std::fs::write(&path, rows.join("\n")).unwrap();
    path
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
