//! Every way to ask about one protein, with the `alignment` model on all cores: each command, the
//! server by way of curl, and the Python package if `PYTHON` names an interpreter that has it.

mod support;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use support::{contactrules, median, python, run, timed, write_joined};

/// Columns, rows and repeats. The last has ten times the pairs and the cells of the second.
const SIZES: [(usize, usize, usize); 3] = [(60, 300, 9), (250, 3000, 3), (790, 9500, 1)];
const COMMANDS: [&str; 5] =
    ["predict", "explain 10 40", "residues", "report -o map.html", "report -o map.png"];

fn curl(arguments: &[&str]) -> Vec<u8> {
    let output =
        Command::new("curl").args(["-sSf", "--noproxy", "*"]).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let inputs =
        SIZES.map(|(length, depth, repeats)| (write_joined(folder.path(), length, depth), repeats));
    let row = |name: &str, seconds: &dyn Fn(&Path) -> f64| {
        let cell = |(input, repeats): &(std::path::PathBuf, usize)| {
            format!("{:.3}", median((0..*repeats).map(|_| seconds(input))))
        };
        println!("| {name} | {} |", inputs.each_ref().map(cell).join(" | "));
    };
    let sizes = SIZES.map(|(length, depth, _)| format!("{length} x {depth}"));
    println!("| Seconds, by columns x rows | {} |\n|---|---|---|---|", sizes.join(" | "));
    for line in COMMANDS {
        let (name, options) = line.split_once(' ').unwrap_or((line, ""));
        row(&format!("`{line}`"), &|input| {
            let mut command = contactrules();
            command.current_dir(&folder).arg(name).arg(input).args(options.split_whitespace());
            run(command.args(["--model", "alignment"]))
        });
    }

    let mut server = contactrules()
        .args(["serve", "--port", "0", "--model", "alignment"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    row("Server: upload, then CASP RR", &|input| {
        let ask = || {
            let reply = curl(&[
                "-F",
                &format!("input=@{}", input.display()),
                &format!("{address}api/jobs?wait=600"),
            ]);
            let job: serde_json::Value = serde_json::from_slice(&reply).unwrap();
            curl(&[&format!(
                "{address}api/jobs/{}/contacts?format=rr",
                job["id"].as_str().unwrap()
            )])
        };
        timed(ask).1
    });
    server.kill().and_then(|()| server.wait()).unwrap();

    if std::env::var_os("PYTHON").is_some() {
        row("Python: the first `predict`, with its matrix and list", &|input| {
            python("package.py", [input])[0]
        });
    }
}
