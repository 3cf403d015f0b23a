//! A scratch folder to run the binary in, and a small protein to give it.

use std::ffi::OsString;
use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// It sees no weights and no network unless it is made to.
pub struct Sandbox {
    folder: TempDir,
    variables: Vec<(&'static str, OsString)>,
}

/// What one run printed.
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let mut sandbox = Self::with_hub("");
        sandbox.variables.push(("HF_HUB_OFFLINE", "1".into()));
        sandbox
    }

    /// With an empty cache, and this address for the hub.
    pub fn with_hub(endpoint: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let variables = vec![
            ("HF_HUB_CACHE", folder.path().join("no-weights").into()),
            ("HF_ENDPOINT", endpoint.into()),
        ];
        Self { folder, variables }
    }

    /// With the user's own cache, into which weights are fetched.
    pub fn with_weights() -> Self {
        Self { folder: TempDir::new().unwrap(), variables: Vec::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Makes any folders that `name` needs.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are split at white space.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, "")
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_contactrules"));
        command.args(arguments.split_whitespace()).current_dir(&self.folder);
        command.env_remove("CONTACTRULES_WEIGHTS").envs(self.variables.clone());
        command
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Run {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        stdin.rewind().unwrap();
        Run::of(self.command(arguments).stdin(stdin))
    }

    /// As on a disk that is full for any file of more than `bytes`.
    #[cfg(unix)]
    pub fn run_with_file_limit(&self, arguments: &str, bytes: u64) -> Run {
        use std::os::unix::process::CommandExt;
        let limit = libc::rlimit { rlim_cur: bytes, rlim_max: bytes };
        let mut command = self.command(arguments);
        // SAFETY: both calls are safe between fork and exec, and `limit` outlives them.
        Run::of(unsafe {
            command.pre_exec(move || {
                libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
                libc::setrlimit(libc::RLIMIT_FSIZE, &limit);
                Ok(())
            })
        })
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn success(&self) -> &str {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        &self.stdout
    }

    /// Standard error, of a run that must have failed without a panic.
    #[track_caller]
    pub fn failure(&self) -> &str {
        assert_eq!(self.code, Some(1), "{}{}", self.stdout, self.stderr);
        &self.stderr
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(self.success()).unwrap()
    }
}

/// The lines of `text`, with each run of white space made one space.
pub fn rows(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// The example's alignment, a name and a row on alternate lines.
pub const DHFR_A3M: &str = include_str!("../../../../examples/dhfr.a3m");
pub const DHFR_PDB: &str = include_str!("../../../../examples/dhfr.pdb");

pub fn with_example() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("dhfr.a3m", DHFR_A3M).write("dhfr.pdb", DHFR_PDB);
    sandbox
}

pub fn mean_long_precision(evaluation: &serde_json::Value, top: &str) -> f64 {
    let mut means = evaluation["mean"].as_array().unwrap().iter();
    means.find(|mean| mean["range"] == "long" && mean["top"] == top).unwrap()["precision"]
        .as_f64()
        .unwrap()
}

pub fn dhfr_sequence() -> &'static str {
    DHFR_A3M.lines().nth(1).unwrap()
}

/// A folder of the reference data.
pub fn data(set: &str) -> String {
    std::env::var("CONTACTRULES_DATA").expect("CONTACTRULES_DATA is set") + "/" + set
}

/// The sequence of [`hairpin`].
pub const HAIRPIN: &str = "MKVWAKMVVWKAWMAVKKWVMAAKVMWWAVKMKWAMVAWK";

/// C-alpha atoms numbered from `first`. The strands are 7.5 Å apart, so counting from 1, residue
/// `k` touches `41 - k` and nothing else across: 17 contacts at separation 6 or more, 8 of them long.
pub fn hairpin(chain: char, first: usize) -> String {
    let atom = |(k, letter): (usize, char)| {
        let name = ["MET", "LYS", "VAL", "TRP", "ALA"]["MKVWA".find(letter).unwrap()];
        let (x, y) = (3.8 * k.min(39 - k) as f32, if k < 20 { 0.0 } else { 7.5 });
        format!(
            "ATOM  {:>5}  CA  {name} {chain}{:>4}    {x:8.3}{y:8.3}   0.000\n",
            k + 1,
            first + k
        )
    };
    HAIRPIN.chars().enumerate().map(atom).collect()
}
