//! One fold as files, and the other programs' results on it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use contactrules::rules::biohel::{Configuration, Settings};
use contactrules::rules::{Examples, Subset, arff};
use contactrules_io::Digest;
use serde::{Deserialize, Serialize};

/// A learner's result on one fold.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Outcome {
    pub accuracy: f64,
    pub cpu_seconds: f64,
}

/// A training and a test table, as they are and with the training rows' means and modes filled in.
pub struct Fold {
    folder: tempfile::TempDir,
    pub tables: [PathBuf; 2],
    filled: [PathBuf; 2],
    training_rows: usize,
}

impl Fold {
    pub fn write(mut parts: [Subset; 2]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let write = |parts: &[Subset; 2], name: &str| {
            [0, 1].map(|part| {
                let (rows, mut text) = (&parts[part], Vec::new());
                arff::write_header(&mut text, "fold", rows.table().attributes()).unwrap();
                arff::write_rows(&mut text, rows.table().attributes(), rows, rows.labels())
                    .unwrap();
                let path = folder.path().join(format!("{name}{part}.arff"));
                fs::write(&path, text).unwrap();
                path
            })
        };
        let (tables, fills) = (write(&parts, "plain"), parts[0].typical_values());
        parts.iter_mut().for_each(|rows| rows.fill_with(&fills));
        let filled = write(&parts, "filled");
        Self { folder, tables, filled, training_rows: parts[0].count() }
    }

    /// With our default settings. It would fill a test row from its true class, so it gets no gaps.
    pub fn original(&self, kept: &Path) -> Option<Outcome> {
        let settings = Settings::for_any_table(self.training_rows, None);
        let configuration = self.folder.path().join("biohel.conf");
        fs::write(&configuration, Configuration { settings, seed: Some(1) }.to_text()).unwrap();
        let program = std::env::var_os("BIOHEL")?;
        let inputs = [&configuration, &self.filled[0], &self.filled[1]];
        Some(remembered(kept, "biohel", &inputs, || {
            let (text, cpu_seconds) = output_of(Command::new(program).args(inputs));
            Outcome { accuracy: last_number(&text, "Test accuracy :", 0), cpu_seconds }
        }))
    }

    pub fn jrip(&self, kept: &Path) -> Option<Outcome> {
        let (jar, [training, test]) = (std::env::var_os("WEKA_JAR")?, &self.tables);
        Some(remembered(kept, "jrip", &[training, test], || {
            let mut command = Command::new("java");
            command.args(["-XX:+UseSerialGC", "-cp"]).arg(jar).arg("weka.classifiers.rules.JRip");
            let (text, cpu_seconds) =
                output_of(command.arg("-t").arg(training).arg("-T").arg(test));
            let percent = last_number(&text, "Correctly Classified Instances", 1);
            Outcome { accuracy: percent / 100.0, cpu_seconds }
        }))
    }

    /// Its time is what the script measures, which leaves out starting Python and reading.
    pub fn boomer(&self, kept: &Path, script: &Path) -> Option<Outcome> {
        let python = std::env::var_os("PYTHON")?;
        let inputs = [&script.to_owned(), &self.tables[0], &self.tables[1]];
        Some(remembered(kept, "boomer", &inputs, || {
            let mut command = Command::new(python);
            let text = output_of(command.args(inputs).env("OPENBLAS_NUM_THREADS", "1")).0;
            let [accuracy, cpu_seconds] = ["accuracy", "seconds"].map(|k| last_number(&text, k, 0));
            Outcome { accuracy, cpu_seconds }
        }))
    }
}

/// The peers are slow and do not change, so each result is kept under a digest of its inputs.
fn remembered(
    kept: &Path,
    peer: &str,
    inputs: &[&PathBuf],
    run: impl FnOnce() -> Outcome,
) -> Outcome {
    let texts: Vec<String> = inputs.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let path = kept.join(format!("{peer}-{:016x}.json", Digest::of(&texts).short()));
    if !path.exists() {
        fs::create_dir_all(kept).unwrap();
        fs::write(&path, serde_json::to_vec(&run()).unwrap()).unwrap();
    }
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// One of the words that follow the last `label` in `text`.
fn last_number(text: &str, label: &str, word: usize) -> f64 {
    let after = text.rsplit_once(label).unwrap_or_else(|| panic!("no {label} in {text}")).1;
    after.split_whitespace().nth(word).unwrap().parse().unwrap()
}

/// What a command prints, and the CPU seconds that it takes, which other load changes little.
pub fn output_of(command: &mut Command) -> (String, f64) {
    let printed = tempfile::NamedTempFile::new().unwrap();
    let usage = crate::support::measure(
        command.stdout(printed.reopen().unwrap()).stderr(std::process::Stdio::null()),
    );
    (String::from_utf8_lossy_owned(fs::read(printed).unwrap()), usage.cpu_seconds)
}
