//! Our BioHEL beside the original, whose program `BIOHEL` names, on the same table and settings.
//! The original takes minutes, so it runs once, with `BIOHEL_SEED` or else 1.

mod support;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use contactrules::Silent;
use contactrules::rules::biohel::{self, Configuration, Settings};
use contactrules::rules::{
    Classifier, Ensemble, Examples, Kernel, Learner, Random, Table, TrainingIndex, arff,
};
use contactrules_io::TextReader;
use support::{contactrules, data, mean, on_threads, run, timed};

const SEEDS: usize = 5;

struct Outcome {
    learning_seconds: f64,
    process_seconds: f64,
    rules: f64,
    conditions: f64,
    accuracy: f64,
}

impl Outcome {
    fn print(&self, name: &str) {
        let Self { learning_seconds, process_seconds, rules, conditions, accuracy } = self;
        println!(
            "| {name} | {learning_seconds:.3} | {process_seconds:.3} | {rules:.1} | {conditions:.2} | {accuracy:.4} |"
        );
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [train, test] = [("thinned", "66000"), ("held-out", "20000")].map(|(part, size)| {
        let path = folder.path().join(format!("{part}.arff"));
        let options =
            ["--keep-breaks", "--keep-nonstandard", "--part", part, "--sample-size", size];
        run(contactrules().arg("table").arg(data("train")).args(options).arg("-o").arg(&path));
        path
    });
    let mut settings = Settings::with_breakpoint(0.005, 66_000);
    settings.search.strata = 10;
    let ours = ours(&train, &test, &settings);

    println!("\n| | Learning, s | Whole process, s | Rules | Conditions | Test accuracy |");
    println!("|---|---|---|---|---|---|");
    ours.print("contactrules, mean of five seeds");
    let Some(program) = std::env::var_os("BIOHEL") else {
        return println!("\nSet BIOHEL to the original's program to compare.");
    };
    let configuration = folder.path().join("biohel.conf");
    let seed = Some(std::env::var("BIOHEL_SEED").map_or(1, |seed| seed.parse().unwrap()));
    std::fs::write(&configuration, Configuration { settings, seed }.to_text()).unwrap();
    // Line buffering lets its progress lines be timed.
    let original =
        original(Command::new("stdbuf").arg("-oL").arg(program).args([configuration, train, test]));
    original.print("BioHEL 2019, one seed");
    let ratio = |seconds: fn(&Outcome) -> f64| seconds(&original) / seconds(&ours);
    println!(
        "| Ratio | {:.0} | {:.0} | | | |",
        ratio(|o| o.learning_seconds),
        ratio(|o| o.process_seconds)
    );
}

fn ours(train: &Path, test: &Path, settings: &Settings) -> Outcome {
    let process_seconds = mean((1..=SEEDS).map(|seed| {
        let options = format!(
            "--threads 1 --seed {seed} --default-class major --strata {} --breakpoint {}",
            settings.search.strata, settings.coverage_breakpoint
        );
        run(contactrules().arg("learn").arg(train).arg("--test").arg(test).args(options.split(' ')))
    }));
    let [train, test]: [Table; 2] =
        [train, test].map(|path| arff::read(TextReader::open(path).unwrap(), &Silent).unwrap());
    let ensemble_seconds = |threads, rule_sets| {
        on_threads(threads, || {
            timed(|| {
                Classifier::learn(
                    &train,
                    &Learner::Biohel { settings: settings.clone(), rule_sets },
                    1,
                    &Silent,
                )
                .unwrap()
            })
        })
    };
    let ((classifier, one), (_, two)) = (ensemble_seconds(1, 20), ensemble_seconds(2, 20));
    println!("20 rule sets: {one:.2} s on one thread, {two:.2} s on two, {:.2}x", one / two);

    let cut_points = classifier.rules().cut_points();
    let labels: Vec<u32> = train.labels().flatten().map(|class| class as u32).collect();
    let mut index =
        TrainingIndex::new(cut_points, &train, &labels, 2, &mut Random::for_job(1, "index", &[]));
    let mut runs = Vec::new();
    for kernel in Kernel::available().into_iter().rev() {
        index.use_kernel(kernel);
        let learn = |seed| {
            timed(|| {
                biohel::learn(&index, settings, &mut Random::for_job(seed as u64, "rules", &[0]))
            })
        };
        runs = (1..=SEEDS).map(learn).collect();
        println!(
            "{} kernel: {:.3} s a rule set",
            kernel.name(),
            mean(runs.iter().map(|run| run.1))
        );
    }

    let ensemble =
        |sets| Ensemble::new(cut_points.clone(), train.classes().unwrap().to_vec(), sets);
    let accuracy = mean(runs.iter().map(|(set, _)| {
        let tally = ensemble(vec![set.clone()]).tally(&test);
        let predicted: Vec<_> = (0..test.count()).map(|row| tally.majority(row)).collect();
        test.confusion(&predicted).unwrap().accuracy().unwrap()
    }));
    let learning_seconds = mean(runs.iter().map(|run| run.1));
    let size = ensemble(runs.into_iter().map(|run| run.0).collect()).size();
    Outcome {
        learning_seconds,
        process_seconds,
        rules: size.rules_per_set,
        conditions: size.conditions_per_rule,
        accuracy,
    }
}

/// Learning runs from the first population to the printing of the rules, so it leaves out parsing.
fn original(command: &mut Command) -> Outcome {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let (mut began, mut ended, mut accuracy, mut conditions) = (None, None, None, Vec::new());
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if line.starts_with("Initial population") {
            began.get_or_insert(start.elapsed());
        } else if line.starts_with("Phenotype") {
            ended = Some(start.elapsed());
        } else if let Some(value) = line.strip_prefix("Test accuracy : ") {
            accuracy = value.parse().ok();
        } else if ended.is_some() && line.contains(":Att ") {
            conditions.push(line.matches("Att ").count() as f64);
        }
    }
    assert!(child.wait().unwrap().success());
    Outcome {
        learning_seconds: (ended.unwrap() - began.unwrap()).as_secs_f64(),
        process_seconds: start.elapsed().as_secs_f64(),
        rules: conditions.len() as f64,
        conditions: mean(conditions),
        accuracy: accuracy.unwrap(),
    }
}
