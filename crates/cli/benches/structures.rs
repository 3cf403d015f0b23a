//! Reading structures beside gemmi, `label` beside mkdssp and `evaluate` beside ConKit, in CPU time
//! on one thread. Arguments choose among `read`, `label` and `evaluate`. `PYTHON` names an
//! interpreter that has gemmi and ConKit.

mod support;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use contactrules::protein::Structure;
use support::{chosen, contactrules, data, measure, median, python};

/// Short, usual and long chains.
fn chains() -> [PathBuf; 3] {
    ["psicov/1guuA.pdb", "psicov/1a3aA.pdb", "train/d3pzwa2.pdb"].map(data)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    println!("| Job | Input | Ours, ms | Peer, ms | Ratio |\n|---|---|---|---|---|");
    if chosen("read") {
        read(folder.path());
    }
    for path in chains() {
        let native = Structure::read(&path).unwrap().native(None, None).unwrap();
        let input = format!("{} residues", native.sequence().len());
        if chosen("label") {
            label(&path, &input, folder.path());
        }
        if chosen("evaluate") {
            evaluate(&path, &input, folder.path());
        }
    }
}

fn peer(job: &str, arguments: &[&dyn AsRef<OsStr>]) -> Vec<f64> {
    let arguments = arguments.iter().map(|argument| argument.as_ref());
    python("structures.py", [OsStr::new(job)].into_iter().chain(arguments))
}

fn print_row(job: &str, input: &str, ours: f64, theirs: f64) {
    let ratio = theirs / ours;
    println!("| {job} | {input} | {:.2} | {:.2} | {ratio:.1} |", 1e3 * ours, 1e3 * theirs);
}

fn seconds(command: &mut Command) -> f64 {
    median((0..5).map(|_| measure(command).cpu_seconds))
}

fn cpu_timed(work: impl FnOnce()) -> f64 {
    let now = || {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the call writes only to `time`.
        unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
        time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
    };
    let before = now();
    work();
    now() - before
}

/// Both within a running program, the best of five.
fn read(folder: &Path) {
    let [_, usual, long] = chains();
    let made = folder.join("copies");
    for (path, count) in [(usual, "1"), (long, "17")] {
        peer("copies", &[&path, &count, &made]);
        let text = fs::read_to_string(made.with_extension("pdb")).unwrap();
        let atoms = text.lines().filter(|line| line.starts_with("ATOM")).count();
        for (suffix, format) in [("pdb", "PDB"), ("cif", "mmCIF")] {
            let file = made.with_extension(suffix);
            let ours = (0..5).map(|_| cpu_timed(|| drop(Structure::read(&file).unwrap())));
            let ours = ours.fold(f64::INFINITY, f64::min);
            print_row(
                "Reading, gemmi",
                &format!("{format}, {atoms} atoms"),
                ours,
                peer("read", &[&file])[0],
            );
        }
    }
}

fn label(path: &Path, input: &str, folder: &Path) {
    // mkdssp needs a header and a chain id, and refuses many of the other records.
    let (file, text) = (folder.join("headed.pdb"), fs::read_to_string(path).unwrap());
    let atoms = text.lines().filter(|line| line.starts_with("ATOM"));
    let atoms: String = atoms.map(|line| format!("{}A{}\n", &line[..21], &line[22..])).collect();
    fs::write(&file, format!("HEADER\n{atoms}")).unwrap();
    let ours = seconds(contactrules().args(["label", "--threads", "1"]).arg(&file));
    let theirs = seconds(
        Command::new("mkdssp").args(["--output-format", "dssp"]).arg(&file).stdout(Stdio::null()),
    );
    print_row("`label`, mkdssp", input, ours, theirs);
}

/// Of a prediction of every pair. Ours is the whole command, and ConKit's leaves out its imports.
fn evaluate(path: &Path, input: &str, folder: &Path) {
    let file = folder.join("prediction.rr");
    let mut predict = contactrules();
    predict.args(["predict", "--model", "mecomap", "-o"]).arg(&file);
    measure(predict.arg(path.with_extension("fasta")));
    let ours = seconds(contactrules().args(["evaluate", "--threads", "1"]).args([&file, path]));
    print_row("`evaluate`, ConKit", input, ours, peer("evaluate", &[&file, &path])[0]);
}
