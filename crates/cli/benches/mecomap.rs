//! Tables 1 and 2 of the MECoMaP 2.0 paper, beside Weka, whose jar `WEKA` names; and the matcher
//! beside a plain scan. The arguments `173`, `53` and `matcher` choose among the parts.

mod support;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use contactrules::Silent;
use contactrules::assess::Calls;
use contactrules::dataset::read_dataset;
use contactrules::models::built_in;
use contactrules::predictor::{KnownChain, Method, Model, Part, Rows, Sampling, mecomap};
use contactrules::rules::{
    Condition, CutPoints, Ensemble, Examples, Kernel, Random, Table, TrainingIndex, arff, spea,
};
use contactrules_io::TextReader;
use support::{chosen, data, mean, on_threads, timed};

/// Longer chains would make Weka's test tables too large.
const LONGEST: usize = 200;
const FOLDS: usize = 3;
/// IB1 compares every test pair with every example that it keeps.
const IB1_EXAMPLES: usize = 1500;
const IB1_TEST_STEP: usize = 25;
const RUNS: usize = 50;
const METHODS: [&str; 6] =
    ["J48", "IB1", "Naive Bayes", "MECoMaP 1", "MECoMaP 2.0 at 1:1", "MECoMaP 2.0"];

struct Bench {
    model: Box<mecomap::Model>,
    folder: tempfile::TempDir,
}

impl Bench {
    /// What `table --method mecomap` writes.
    fn write(&self, name: &str, chains: &[&KnownChain], sampling: Option<Sampling>) -> PathBuf {
        let path = self.folder.path().join(format!("{name}.arff"));
        let mut out = BufWriter::new(File::create(&path).unwrap());
        let rows =
            Rows { chains, sample: sampling.as_ref().map(|own| (own, 1)), observer: &Silent };
        self.model.write_table(&mut out, rows).and_then(|()| out.flush()).unwrap();
        path
    }

    /// For each of [`METHODS`], whether it calls each test row, where it was asked.
    fn fold(&self, train: &[&KnownChain], test: &[&KnownChain]) -> [Vec<Option<bool>>; 6] {
        let sample = |name, size, ratio| self.write(name, train, Some(Sampling { size, ratio }));
        let (usual, test_path) = (sample("usual", usize::MAX, 2.0), self.write("test", test, None));
        let (test_table, few) = (read(&test_path), self.folder.path().join("few.arff"));
        let text = fs::read_to_string(&test_path).unwrap();
        let (header, rows) = text.split_once("@data\n").unwrap();
        fs::write(
            &few,
            format!(
                "{header}@data\n{}\n",
                rows.lines().step_by(IB1_TEST_STEP).collect::<Vec<_>>().join("\n")
            ),
        )
        .unwrap();
        let mut nearest = vec![None; test_table.count()];
        let asked = weka("lazy.IB1", &sample("small", IB1_EXAMPLES, 2.0), &few);
        nearest.iter_mut().step_by(IB1_TEST_STEP).zip(asked).for_each(|(slot, call)| *slot = call);

        let ours = |path: &Path, has_profile: bool| {
            let table = read(path);
            let width = table
                .attributes()
                .iter()
                .take_while(|own| {
                    own.name != "class" && (has_profile || !own.name.starts_with("PSSM"))
                })
                .count();
            let rules = with_index(&table, width, |index, cut_points, labels| {
                let settings = mecomap::Settings { runs: RUNS, ..Default::default() };
                let learner = settings
                    .learner_for(train, labels.iter().sum::<u32>() as f32 / labels.len() as f32);
                Ensemble::new(
                    cut_points.clone(),
                    table.classes().unwrap().to_vec(),
                    vec![spea::learn(index, &learner, 1, &Silent)],
                )
            });
            rules.matches(0, &test_table).into_iter().map(|(_, count)| Some(count > 0)).collect()
        };
        [
            weka("trees.J48", &usual, &test_path),
            nearest,
            weka("bayes.NaiveBayes", &usual, &test_path),
            ours(&self.write("all", train, None), false),
            ours(&sample("even", usize::MAX, 1.0), true),
            ours(&usual, true),
        ]
    }

    fn cross_validate(&self, chains: &[&KnownChain]) {
        let mut results = METHODS.map(|_| Vec::new());
        for fold in 0..FOLDS {
            let part = |is_test| {
                chains
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| (at % FOLDS == fold) == is_test)
                    .map(|(_, &own)| own)
                    .collect::<Vec<_>>()
            };
            let test = part(true);
            for (results, calls) in results.iter_mut().zip(self.fold(&part(false), &test)) {
                let mut calls = calls.into_iter();
                results.extend(test.iter().map(|chain| score(chain, &mut calls)));
                assert!(calls.next().is_none());
            }
        }
        println!(
            "\n| {} chains | Coverage | Accuracy | F-measure |\n|---|---|---|---|",
            chains.len()
        );
        for (name, all) in METHODS.iter().zip(&results) {
            let figure = |of: fn(&Calls) -> f64| {
                let centre = mean(all.iter().map(of));
                format!(
                    "{centre:.3} ± {:.2}",
                    mean(all.iter().map(|own| (of(own) - centre).powi(2))).sqrt()
                )
            };
            println!(
                "| {name} | {} | {} | {} |",
                figure(|own| own.coverage),
                figure(|own| own.accuracy),
                figure(|own| own.f_measure)
            );
        }
    }

    fn matcher(&self, chains: &[&KnownChain]) {
        let table =
            read(&self.write("usual", chains, Some(Sampling { size: usize::MAX, ratio: 2.0 })));
        let (cut_points, set) =
            (self.model.ensemble().cut_points(), &self.model.ensemble().rule_sets()[0]);
        let labels = labels(&table);
        let row = |at| {
            (0..cut_points.attributes().len()).map(|attribute| table.value(attribute, at)).collect()
        };
        let rows: Vec<Vec<f32>> = (0..table.count() as u32).map(row).collect();
        let rules: Vec<Vec<Condition>> =
            set.rules().map(|rule| rule.conditions(cut_points)).collect();
        // A block of rows at a time keeps them in cache for every rule.
        let (plain, slow) = timed(|| {
            let mut counts = vec![(0, 0); rules.len()];
            for (rows, labels) in rows.chunks(64).zip(labels.chunks(64)) {
                for (rule, (matched, correct)) in rules.iter().zip(&mut counts) {
                    let holding = rows
                        .iter()
                        .zip(labels)
                        .filter(|(row, _)| rule.iter().all(|own| own.holds(row[own.attribute])));
                    holding.for_each(|(_, label)| {
                        (*matched, *correct) = (*matched + 1, *correct + label)
                    });
                }
            }
            counts
        });
        println!(
            "\n{} rules on {} pairs. A plain scan: {:.1} ms",
            rules.len(),
            rows.len(),
            1000.0 * slow
        );
        let mut index = TrainingIndex::new(
            cut_points,
            &table,
            &labels,
            2,
            &mut Random::for_job(1, "index", &[]),
        );
        for kernel in Kernel::available() {
            index.use_kernel(kernel);
            let (counts, fast) = on_threads(1, || timed(|| index.counts(set, 1)));
            assert_eq!(counts, plain);
            println!(
                "{}: {:.2} ms, {:.0}x, the same counts",
                kernel.name(),
                1000.0 * fast,
                slow / fast
            );
        }
    }
}

fn read(path: &Path) -> Table {
    arff::read(TextReader::open(path).unwrap(), &Silent).unwrap()
}

fn labels(table: &Table) -> Vec<u32> {
    table.labels().flatten().map(|label| label as u32).collect()
}

/// Indexes the table's first `width` columns.
fn with_index<T>(
    table: &Table,
    width: usize,
    use_it: impl FnOnce(&TrainingIndex, &CutPoints, &[u32]) -> T,
) -> T {
    let (random, labels) = (&mut Random::for_job(1, "index", &[]), labels(table));
    let cut_points =
        CutPoints::choose(&table.attributes()[..width], table, mecomap::RESOLUTION, random);
    use_it(&TrainingIndex::new(&cut_points, table, &labels, 2, random), &cut_points, &labels)
}

fn weka(classifier: &str, train: &Path, test: &Path) -> Vec<Option<bool>> {
    let mut command = Command::new("java");
    command
        .args(["-Xmx6g", "-XX:+UseSerialGC", "-cp"])
        .arg(std::env::var_os("WEKA").expect("WEKA names weka.jar"));
    command
        .arg(format!("weka.classifiers.{classifier}"))
        .arg("-t")
        .arg(train)
        .arg("-T")
        .arg(test)
        .args(["-p", "0"]);
    let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
    // A row is its number, then the true and the predicted class, each as `place:name`.
    let predicted =
        printed.lines().filter_map(|line| line.split_whitespace().nth(2)?.split_once(':'));
    predicted.map(|(_, class)| Some(class == "1")).collect()
}

/// Takes one chain's rows from `calls`. Its contacts count only among the pairs that were asked about.
fn score(chain: &KnownChain, calls: &mut impl Iterator<Item = Option<bool>>) -> Calls {
    let length = chain.labels.len();
    let truths = (0..length)
        .flat_map(|i| (i + 6..length).filter_map(move |j| chain.contacts.is_contact(i, j)));
    let (mut called, mut correct, mut contacts) = (0, 0, 0);
    for touches in truths {
        if let Some(call) = calls.next().expect("each row has an answer") {
            (called, correct, contacts) = (
                called + usize::from(call),
                correct + usize::from(call && touches),
                contacts + usize::from(touches),
            );
        }
    }
    Calls::from_counts(called, correct, contacts)
}

fn main() {
    let Model::Mecomap(model) = built_in(Method::Mecomap).unwrap() else { unreachable!() };
    let dataset =
        read_dataset(&data("train"), &model.origin().settings.selection, &Silent).unwrap();
    let mut chains = dataset.chains(Part::All);
    chains.retain(|chain| chain.labels.len() <= LONGEST);
    Random::for_job(1, "sets", &[]).shuffle(&mut chains);
    let bench = Bench { model, folder: tempfile::tempdir().unwrap() };
    if chosen("matcher") {
        bench.matcher(&chains[..173]);
    }
    for (size, chains) in [("53", &chains[173..226]), ("173", &chains[..173])] {
        if chosen(size) {
            bench.cross_validate(chains);
        }
    }
}
