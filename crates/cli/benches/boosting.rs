//! Boosted rules beside LightGBM's trees, on the attributes of the `alignment` model's first and last
//! stages. `PYTHON` names a Python that has lightgbm. Arguments choose among the learners.

mod support;

use std::fs::File;
use std::io::Write;

use contactrules::Silent;
use contactrules::assess::{Assessment, Depth, SeparationRange};
use contactrules::dataset::read_dataset;
use contactrules::models::built_in;
use contactrules::predictor::{KnownChain, Method, Model, Part, staged};
use contactrules::rules::boosting::{Settings, WeightedRules};
use contactrules::rules::{CutPoints, Examples, Kernel, Random, Table, TrainingIndex};
use rayon::prelude::*;
use support::{chosen, data, mean_precision, python, timed};

const LONGEST: usize = 300;
/// The share of the training pairs without contact that are drawn.
const APART_SHARE: f32 = 0.08;
const ROUNDS: usize = 4000;

/// Long-range pairs of some chains, as each stage sees them.
struct Pairs<'a> {
    by_chain: Vec<(&'a KnownChain, Vec<(u16, u16)>)>,
    labels: Vec<u32>,
    tables: [Table; 2],
}

fn pairs<'a>(model: &staged::Model, chains: Vec<&'a KnownChain>, apart_share: f32) -> Pairs<'a> {
    let random = &mut Random::for_job(1, "pairs", &[]);
    let (mut by_chain, mut labels) = (Vec::new(), Vec::new());
    for chain in chains
        .into_iter()
        .filter(|own| own.query.alignment.is_some() && own.labels.len() <= LONGEST)
    {
        let length = chain.labels.len();
        let drawn =
            (0..length).flat_map(|i| (i + 24..length).map(move |j| (i, j))).filter_map(|(i, j)| {
                let touches = chain
                    .contacts
                    .is_contact(i, j)
                    .filter(|&touches| touches || random.chance(apart_share))?;
                labels.push(u32::from(touches));
                Some((i as u16, j as u16))
            });
        by_chain.push((chain, drawn.collect::<Vec<_>>()));
    }
    let stages = [0, model.origin().settings.stages - 1];
    let of_chain = |(chain, pairs): &(&KnownChain, Vec<_>)| {
        let evidence = model.evidence(&chain.query, None).unwrap();
        stages.map(|stage| model.table(&chain.query, &evidence, stage, pairs))
    };
    let parts: Vec<[Table; 2]> = by_chain.par_iter().map(of_chain).collect();
    let tables = [0, 1].map(|stage| {
        let attributes = parts[0][stage].attributes().to_vec();
        let joined = |at| parts.iter().flat_map(|part| column(&part[stage], at)).collect();
        Table::new("pairs", attributes.clone(), (0..attributes.len()).map(joined).collect())
    });
    Pairs { by_chain, labels, tables }
}

fn column(table: &Table, attribute: usize) -> Vec<f32> {
    let mut values = vec![0.0; table.count()];
    table.gather_all(attribute, &mut values);
    values
}

/// The mean of some lists, which share the rounds.
fn rules(
    train: &Table,
    labels: &[u32],
    test: &Table,
    lists: usize,
    settings: Settings,
) -> Vec<f64> {
    let random = &mut Random::for_job(1, "rules", &[]);
    let cut_points = CutPoints::choose(train.attributes(), train, staged::RESOLUTION, random);
    let index = TrainingIndex::new(&cut_points, train, labels, 2, random);
    let settings = Settings { rounds: ROUNDS / lists, ..settings };
    let lists: Vec<_> = (0..lists)
        .map(|_| WeightedRules::learn(&index, 1, None, &settings, random, &Silent))
        .collect();
    let mean = WeightedRules::mean(&lists.iter().collect::<Vec<_>>());
    WeightedRules::sums(&[mean], Kernel::fastest(), &cut_points, test)
        .into_iter()
        .map(f64::from)
        .collect()
}

fn trees(train: &Table, labels: &[u32], test: &Table) -> Vec<f64> {
    let (folder, width) = (tempfile::tempdir().unwrap(), train.attributes().len());
    let write = |name: &str, columns: &mut dyn Iterator<Item = Vec<f32>>| {
        let path = folder.path().join(name);
        let mut file = File::create(&path).unwrap();
        columns.for_each(|own| {
            file.write_all(&own.into_iter().flat_map(f32::to_ne_bytes).collect::<Vec<_>>()).unwrap()
        });
        path.into_os_string()
    };
    let [train, test] = [("train", train), ("test", test)]
        .map(|(name, table)| write(name, &mut (0..width).map(|at| column(table, at))));
    let labels =
        write("labels", &mut [labels.iter().map(|&label| label as f32).collect()].into_iter());
    python("trees.py", [width.to_string().into(), train, labels, test])
}

fn precision(test: &Pairs, scores: Vec<f64>) -> String {
    let mut scores = scores.into_iter();
    let assess = |(chain, pairs): &(&KnownChain, Vec<(u16, u16)>)| {
        let mut ranked: Vec<_> = pairs.iter().zip(&mut scores).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        Assessment::new(
            ranked.into_iter().map(|(&(i, j), _)| (i.into(), j.into())),
            &chain.contacts,
        )
    };
    let assessments: Vec<_> = test.by_chain.iter().map(assess).collect();
    [Depth::FifthOfL, Depth::L]
        .map(|depth| format!("{:.3}", mean_precision(&assessments, SeparationRange::Long, depth)))
        .join(" | ")
}

fn main() {
    let Model::Staged(model) = built_in(Method::Alignment).unwrap() else { unreachable!() };
    let dataset =
        read_dataset(&data("train"), &model.origin().settings.selection, &Silent).unwrap();
    let train = pairs(&model, dataset.chains(Part::Training), APART_SHARE);
    let test = pairs(&model, dataset.chains(Part::HeldOut), 1.0);
    println!(
        "{} pairs of {} chains; {} held out",
        train.labels.len(),
        train.by_chain.len(),
        test.by_chain.len()
    );
    println!("\n| Attributes | Learner | Top-L/5 | Top-L | Seconds |\n|---|---|---|---|---|");
    for (number, stage) in ["First stage", "Last stage"].into_iter().enumerate() {
        let (table, labels, test_table) =
            (&train.tables[number], &train.labels, &test.tables[number]);
        let usual = staged::learner(labels.len(), ROUNDS);
        let learn = |name| match name {
            "one" => rules(table, labels, test_table, 1, usual.clone()),
            "two" => rules(table, labels, test_table, 2, usual.clone()),
            "slow" => rules(
                table,
                labels,
                test_table,
                1,
                Settings { learning_rate: 0.12, ..usual.clone() },
            ),
            "greedy" => {
                let settings = Settings {
                    shrinkage: usual.shrinkage,
                    ..Settings::for_any_table(labels.len())
                };
                rules(table, labels, test_table, 1, settings)
            }
            _ => trees(table, labels, test_table),
        };
        let names = ["one", "two", "slow", "greedy", "lightgbm"];
        names.into_par_iter().filter(|name| chosen(name)).for_each(|name| {
            let (scores, seconds) = timed(|| learn(name));
            println!("| {stage} | `{name}` | {} | {seconds:.0} |", precision(&test, scores));
        });
    }
}
