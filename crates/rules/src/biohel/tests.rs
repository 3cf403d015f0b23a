use super::conditions::{Conditions, FULL_LENGTH, Gene};
use super::evaluation::Evaluator;
use super::operators::Breeder;
use super::population::Population;
use super::*;
use crate::testing::{cut_points_of, index_of, names, random_table};
use crate::{Accepted, Condition, Ensemble, Examples, Kernel, Table, rule};

fn quick(rows: usize) -> Settings {
    Settings { population: 100, generations: 30, ..Settings::with_breakpoint(0.05, rows) }
}

fn three_classes([a, _, c, d, ..]: [f32; 6]) -> usize {
    if c >= 2.0 && d == 1.0 { 1 } else { 2 * usize::from(a < 0.3) }
}

/// Hard enough to need many rules on all the columns.
fn tangled(row: [f32; 6]) -> usize {
    (row[0] * 2.0 + row[1] + row[2].abs() / 4.0 + row[3] + row[4] % 2.0 + row[5] / 20.0) as usize
        % 3
}

fn holds(conditions: &[Condition], table: &Table, row: usize) -> bool {
    conditions.iter().all(|condition| condition.holds(table.value(condition.attribute, row as u32)))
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
    let variants = [
        base.clone(),
        Settings { default_class: DefaultClass::Minor, ..base.clone() },
        Settings { default_class: DefaultClass::Fixed(2), ..base.clone() },
        Settings { default_class: DefaultClass::Disabled, ..base.clone() },
        Settings { seeded: false, tournament_with_replacement: true, ..base.clone() },
        Settings { seeds_by_class: false, fixed_theory_weight: Some(0.05), strata: 1, ..base },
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
fn every_bred_rule_is_well_formed_and_scored_as_by_a_plain_scan() {
    let table = random_table(1500, 0.05, 3, 4, tangled);
    let cut_points = cut_points_of(&table);
    let index = index_of(&table, &cut_points);
    let settings =
        Settings { initial_conditions: 2.0, generalise: 0.4, specialise: 0.4, ..quick(1500) };
    let (allowed, random) = ([0, 2], &mut Random::for_job(1, "test", &[]));
    let rewards = Reward::of_each_class(&settings, &index.class_counts);
    let (mut breeder, mut evaluator) =
        (Breeder::new(&index, &settings, &allowed), Evaluator::new(&index, &rewards));
    let mut remaining = Mask::full(1500);
    (0..1500).step_by(7).for_each(|position| remaining.remove(position));
    let window = [900..1500, 0..77];
    let positions: Vec<usize> =
        window.clone().into_iter().flatten().filter(|p| p % 7 != 0).collect();

    let (mut population, mut offspring) = (Population::default(), Population::default());
    breeder.initialise(&mut population, &mut Seeds::new(&index, &allowed), random);
    for _ in 0..8 {
        evaluator.evaluate(&mut population, &breeder.conditions, &remaining, window.clone(), 0.5);
        assert_eq!(population.members.len(), settings.population);
        for member in &population.members {
            let genes = population.genes_of(member);
            assert!(
                genes.is_sorted_by(|a, b| a.attribute < b.attribute)
                    && allowed.contains(&member.class)
            );
            let tests: Vec<_> =
                genes.iter().flat_map(|gene| breeder.conditions.tests(gene)).collect();
            let conditions = rule::conditions(&tests, &cut_points);
            let is_matched = |p: &&usize| holds(&conditions, &table, index.order[**p] as usize);
            let is_of_class = |p: &&usize| index.classes[**p] == member.class;
            let coverage = crate::matcher::Coverage {
                matched: positions.iter().filter(is_matched).count() as u32,
                correct: positions.iter().filter(is_matched).filter(is_of_class).count() as u32,
            };
            let class_size = positions.iter().filter(is_of_class).count() as u32;
            let exceptions = rewards[member.class as usize].exception_length(coverage, class_size);
            let theory =
                genes.iter().map(|gene| f32::from(gene.length)).sum::<f32>() / FULL_LENGTH / 6.0;
            assert!((member.fitness - (0.5 * theory + exceptions)).abs() < 1e-5);
        }
        breeder.breed(&population, &mut offspring, random);
        std::mem::swap(&mut population, &mut offspring);
    }
}

#[test]
fn conditions_are_drawn_mutated_and_crossed_as_specified() {
    let table = random_table(1000, 0.0, 3, 5, tangled);
    let cut_points = cut_points_of(&table);
    let index = index_of(&table, &cut_points);
    let (mut pool, random) = (Conditions::new(&index, 0.75), &mut Random::for_job(1, "test", &[]));
    let accepted = |pool: &Conditions, gene: &Gene, count: usize| match rule::conditions(
        &pool.tests(gene),
        &cut_points,
    )
    .pop()
    .map(|c| c.accepted)
    {
        Some(Accepted::Values(accepted)) => accepted,
        _ => vec![true; count],
    };
    for _ in 0..300 {
        let seed = random.below(11) as f32 - 5.0;
        let gene = pool.draw(2, seed, random);
        assert!(rule::conditions(&pool.tests(&gene), &cut_points)[0].holds(seed));
        assert!((0.249..0.751).contains(&(f32::from(gene.length) / FULL_LENGTH)));

        for (attribute, count) in [(3, 3), (4, 7), (5, 40)] {
            let seed = random.below(count);
            let [a, b] = [seed as f32, f32::NAN].map(|seed| pool.draw(attribute, seed, random));
            let mutant = pool.mutate(&a, random);
            let children = pool.cross(&a, &b, random);
            let [in_a, in_b, in_mutant, first, second] =
                [a, b, mutant, children[0], children[1]].map(|gene| accepted(&pool, &gene, count));
            let refused = in_a.iter().filter(|&&is| !is).count() as f32;
            assert!(
                in_a[seed]
                    && (f32::from(a.length) / FULL_LENGTH - refused / count as f32).abs() < 1e-4
            );
            assert_eq!(in_a.iter().zip(&in_mutant).filter(|(x, y)| x != y).count(), 1);
            let joined = |x: &[bool], y: &[bool], cut| [&x[..cut], &y[cut..]].concat();
            assert!((0..=count).any(
                |cut| first == joined(&in_a, &in_b, cut) && second == joined(&in_b, &in_a, cut)
            ));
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
