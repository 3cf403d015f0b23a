use super::*;
use crate::testing::{cut_points_of, holds, index_of, names, random_table, tangled};
use crate::{Ensemble, Examples, Kernel, SearchSettings, Table};

fn quick(rows: usize) -> Settings {
    let mut settings = Settings::with_breakpoint(0.05, rows);
    (settings.search.population, settings.search.generations) = (100, 30);
    settings
}

fn three_classes([a, _, c, d, ..]: [f32; 6]) -> usize {
    if c >= 2.0 && d == 1.0 { 1 } else { 2 * usize::from(a < 0.3) }
}

fn learnt(table: &Table, settings: &Settings, kernel: Kernel, seeds: usize) -> Ensemble {
    let cut_points = cut_points_of(table);
    let mut index = index_of(table, &cut_points);
    index.use_kernel(kernel);
    let sets =
        (0..seeds).map(|seed| learn(&index, settings, &mut Random::for_job(1, "t", &[seed])));
    let sets = sets.collect();
    Ensemble::new(cut_points, table.classes().unwrap().to_vec(), sets)
}

#[test]
fn a_hidden_concept_is_found_under_every_option() {
    let [train, test] = [1, 2].map(|seed| random_table(2000, 0.0, 3, seed, three_classes));
    let base = quick(2000);
    let searching = |search| Settings { search, ..base.clone() };
    let variants = [
        base.clone(),
        Settings { default_class: DefaultClass::Minor, ..base.clone() },
        Settings { default_class: DefaultClass::Fixed(2), ..base.clone() },
        Settings { default_class: DefaultClass::Disabled, ..base.clone() },
        searching(SearchSettings {
            seeded: false,
            tournament_with_replacement: true,
            ..base.search
        }),
        searching(SearchSettings { seeded: false, by_rank: true, ..base.search }),
        searching(SearchSettings {
            seeds_by_class: false,
            fixed_theory_weight: Some(0.05),
            strata: 1,
            ..base.search
        }),
    ];
    for settings in variants {
        let tally = learnt(&train, &settings, Kernel::fastest(), 1).tally(&test);
        let predicted: Vec<_> = (0..test.count()).map(|row| tally.majority(row)).collect();
        let accuracy = test.confusion(&predicted).unwrap().accuracy().unwrap();
        assert!(accuracy > 0.96, "{accuracy} with {settings:?}");
    }
}

#[test]
fn every_kernel_learns_the_same_rules_and_tallies_as_a_plain_scan() {
    // Sizes that end in mid-block, and that need several tiles and two chunks.
    for rows in [1, 700, 9300] {
        let table = random_table(rows, 0.03, 3, 3, tangled);
        let settings = Settings { default_class: DefaultClass::Disabled, ..quick(rows) };
        let reference = learnt(&table, &settings, *Kernel::available().last().unwrap(), 2);
        let mut votes = vec![[0; 3]; rows];
        let mut log_shares = vec![[0.0; 3]; rows];
        for set in reference.rule_sets() {
            let rules: Vec<_> = set.rules().chain([set.default_rule()]).collect();
            let conditions: Vec<_> =
                rules.iter().map(|r| r.conditions(reference.cut_points())).collect();
            let mut counts = vec![[0; 3]; rules.len()];
            for (row, label) in table.labels().enumerate() {
                let first = conditions.iter().position(|c| holds(c, &table, row)).unwrap();
                counts[first][label.unwrap()] += 1;
                rules[first].class.inspect(|&class| votes[row][class] += 1);
                log_shares[row]
                    .iter_mut()
                    .zip(rules[first].log_shares())
                    .for_each(|(sum, v)| *sum += v);
            }
            assert!(rules.iter().map(|rule| rule.counts).eq(&counts), "{rows} rows");
        }
        for kernel in Kernel::available() {
            assert_eq!(learnt(&table, &settings, kernel, 2), reference, "{}", kernel.name());
            let tally = reference.tally_with(kernel, &table);
            for (row, class) in (0..rows).flat_map(|row| (0..3).map(move |class| (row, class))) {
                assert_eq!(tally.votes(row, class), votes[row][class]);
                assert!((tally.log_share(row, class) - log_shares[row][class]).abs() < 1e-4);
            }
        }
    }
}

#[test]
fn a_table_of_one_class_needs_no_rule() {
    let ensemble = learnt(&random_table(50, 0.0, 2, 6, |_| 1), &quick(50), Kernel::fastest(), 1);
    assert_eq!(ensemble.describe(&ensemble.rule_sets()[0]), "otherwise v1 (50 of 50)\n");
    assert_eq!(ensemble.classes(), names(2));
}

#[test]
fn a_rule_reads_in_the_attributes_own_units() {
    let table = random_table(800, 0.0, 2, 7, |row| usize::from(row[2] >= 2.0 && row[3] == 1.0));
    let settings = Settings { coverage_breakpoint: 0.2, ..Settings::for_table_of(800) };
    let ensemble = learnt(&table, &settings, Kernel::fastest(), 1);
    let count = table.labels().filter(|&label| label == Some(1)).count();
    let rule = format!("1. if c > 1.5 and d is v1 then v1 ({count} of {count})\n");
    assert!(ensemble.describe(&ensemble.rule_sets()[0]).starts_with(&rule));
}
