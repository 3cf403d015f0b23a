//! Coevolution beside FreeContact, which must be installed, and plmc, whose program `PLMC` names.
//! Whole commands, on one thread. The arguments `freecontact` and `plmc` choose one peer.
//! FreeContact also runs with OpenBLAS, if `OPENBLAS` names the folder of its `liblapack.so.3`.

mod support;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use contactrules::assess::{Assessment, Depth, SeparationRange};
use contactrules::predictor::{KnownChain, Part};
use contactrules::protein::ContactList;
use support::{chosen, contactrules, data, mean_precision, run, test_set};

/// Makes the command that reads an alignment and writes a list of contacts.
type Runner<'a> = &'a dyn Fn(&Path, &Path) -> Command;

fn ours(model: &'static str) -> impl Fn(&Path, &Path) -> Command {
    move |alignment, list| {
        let mut command = contactrules();
        command
            .arg("predict")
            .arg(alignment)
            .args(["--model", model, "--threads", "1", "-o"])
            .arg(list);
        command
    }
}

fn freecontact(alignment: &Path, list: &Path) -> Command {
    let mut command = Command::new("freecontact");
    command.args(["--threads", "1", "--quiet", "true"]).env("OPENBLAS_NUM_THREADS", "1");
    command.stdin(File::open(alignment).unwrap()).stdout(File::create(list).unwrap());
    command
}

fn plmc(alignment: &Path, list: &Path) -> Command {
    let fasta = list.with_extension("fasta");
    let rows = fs::read_to_string(alignment).unwrap();
    fs::write(&fasta, rows.lines().map(|row| format!(">row\n{row}\n")).collect::<String>())
        .unwrap();
    let mut command = Command::new(std::env::var_os("PLMC").expect("PLMC names the program"));
    command
        .args(["-le", "16", "-lh", "0.01", "-m", "100", "-g", "-c"])
        .arg(list)
        .arg(fasta)
        .stderr(Stdio::null());
    command
}

/// The first runner is the peer. Each target is run by all in turn, so that they meet the same load.
fn compare(chains: &[&KnownChain], runners: &[(&str, Runner)]) {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("list.txt");
    let mut results: Vec<(f64, Vec<Assessment>)> =
        runners.iter().map(|_| Default::default()).collect();
    for chain in chains {
        for ((_, runner), (seconds, assessments)) in runners.iter().zip(&mut results) {
            *seconds += run(&mut runner(&data("psicov").join(format!("{}.aln", chain.id)), &list));
            let read = ContactList::read(&list).unwrap();
            assessments.push(Assessment::new(
                read.pairs.iter().map(|pair| (pair.i, pair.j)),
                &chain.contacts,
            ));
        }
    }
    println!(
        "\n| {} targets | Seconds | Times faster | Top-L/5 | Top-L |\n|---|---|---|---|---|",
        chains.len()
    );
    for ((name, _), (seconds, assessments)) in runners.iter().zip(&results) {
        let [fifth, all] = [Depth::FifthOfL, Depth::L]
            .map(|depth| mean_precision(assessments, SeparationRange::Long, depth));
        println!(
            "| {name} | {seconds:.1} | {:.1} | {fifth:.3} | {all:.3} |",
            results[0].0 / seconds
        );
    }
}

fn main() {
    let dataset = test_set("psicov");
    let chains: Vec<_> = dataset.chains(Part::All).into_iter().step_by(6).collect();
    if chosen("freecontact") {
        let folder = std::env::var_os("OPENBLAS");
        let with_openblas = |alignment: &Path, list: &Path| {
            let mut command = freecontact(alignment, list);
            command.envs(folder.iter().map(|own| ("LD_LIBRARY_PATH", own)));
            command
        };
        let (mfdca, alignment) = (ours("mfdca"), ours("alignment"));
        let mut runners: Vec<(&str, Runner)> =
            vec![("FreeContact", &freecontact), ("`mfdca`", &mfdca), ("`alignment`", &alignment)];
        runners.extend(
            folder.is_some().then_some(("FreeContact with OpenBLAS", &with_openblas as Runner)),
        );
        compare(&chains, &runners);
    }
    if chosen("plmc") {
        compare(&chains[..3], &[("plmc", &plmc), ("`plmdca`", &ours("plmdca"))]);
    }
}
