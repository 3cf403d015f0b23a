use contactrules_io::Silent;

use super::*;
use crate::testing::{cut_points_of, holds, index_of, names, random_table, tangled};
use crate::{Examples, Table};

fn boosted(table: &Table, rounds: usize) -> Scorecard {
    boosted_with(table, Settings { rounds, ..Settings::for_table_of(table.count()) })
}

fn boosted_with(table: &Table, settings: Settings) -> Scorecard {
    let cut_points = cut_points_of(table);
    Scorecard::learn(
        &index_of(table, &cut_points),
        table.classes().unwrap().to_vec(),
        &settings,
        1,
        &Silent,
    )
}

#[test]
fn the_weights_of_the_rules_that_fire_add_up_to_the_log_odds() {
    let table = random_table(5000, 0.05, 3, 1, tangled);
    assert_sums_follow_conditions(&boosted(&table, 25), &table);
}

fn assert_sums_follow_conditions(card: &Scorecard, table: &Table) {
    let sums = card.log_odds(table);
    for (class, list) in card.lists() {
        assert!(list.rules().len() > 15);
        let rules: Vec<_> =
            list.rules().iter().map(|r| (r.conditions(card.cut_points()), r.weight)).collect();
        for row in 0..table.count() {
            let fired = rules.iter().filter(|(conditions, _)| holds(conditions, table, row));
            assert_eq!(
                fired.fold(list.bias(), |sum, (_, weight)| sum + weight),
                sums[3 * row + class]
            );
        }
    }
}

#[test]
fn known_log_odds_are_recovered_from_noisy_labels() {
    let truth =
        |a: f32, c: f32, d: f32| 3.0 * a - 2.0 + if c > 0.0 && d == 1.0 { 2.0 } else { 0.0 };
    let probability = |log_odds: f32| 1.0 / (1.0 + (-log_odds).exp());
    let random = std::cell::RefCell::new(Random::for_job(1, "labels", &[]));
    let label = |row: [f32; 6]| {
        usize::from(random.borrow_mut().chance(probability(truth(row[0], row[2], row[3]))))
    };
    let [train, test] =
        [(20_000, 1), (2000, 2)].map(|(rows, seed)| random_table(rows, 0.0, 2, seed, label));
    let mut greedy = Settings { rounds: 100, ..Settings::for_any_table(20_000) };
    greedy.search.strata = 3;
    for (card, limit) in [(boosted(&train, 100), 0.04), (boosted_with(&train, greedy), 0.06)] {
        let sums = card.log_odds(&test);
        let error = |row: u32| {
            let [a, c, d] = [0, 2, 3].map(|column| test.value(column, row));
            (probability(sums[row as usize]) - probability(truth(a, c, d))).abs()
        };
        // The base rate alone is off by 0.18.
        let mean_error = (0..2000).map(error).sum::<f32>() / 2000.0;
        assert!(mean_error < limit, "{mean_error}");
    }
}

#[test]
fn a_sharp_concept_is_first_told_in_its_own_two_conditions() {
    let table = random_table(3000, 0.0, 2, 3, |row| usize::from(row[2] >= 2.0 && row[3] == 1.0));
    let card = boosted(&table, 30);
    assert!(
        card.describe().lines().nth(1).unwrap().ends_with(" if c > 1.5 and d is v1"),
        "{}",
        card.describe()
    );
    assert!(card.classify(&table).into_iter().eq(table.labels().flatten()));
}

#[test]
fn one_greedy_rule_finds_the_exact_cut_or_set_of_values() {
    let mistakes = |concept: &dyn Fn([f32; 6]) -> bool| {
        let table = random_table(4000, 0.0, 2, 3, |row| usize::from(concept(row)));
        let mut settings = Settings { rounds: 1, ..Settings::for_any_table(4000) };
        settings.greedy.as_mut().unwrap().attribute_share = 1.0;
        let card = boosted_with(&table, settings);
        let rule = &card.lists().next().unwrap().1.rules()[0];
        let conditions = rule.conditions(card.cut_points());
        let said = |row| usize::from(holds(&conditions, &table, row) == (rule.weight > 0.0));
        table.labels().enumerate().filter(|&(row, label)| label != Some(said(row))).count()
    };
    assert_eq!(mistakes(&|row| [1.0, 2.0, 5.0].contains(&row[4])), 0);
    // Only every fourth of these cuts is tried at first.
    let cuts = cut_points_of(&random_table(4000, 0.0, 2, 3, |_| 0)).scales()[0].cuts.clone();
    for &cut in &cuts[18..22] {
        assert_eq!(mistakes(&|row| row[0] > cut), 0, "{cut}");
    }
}

#[test]
fn greedy_rules_mean_what_they_say_where_values_are_unknown() {
    let table =
        random_table(3000, 0.1, 3, 1, |row| usize::from(row[0] > 0.5) + usize::from(row[3] == 1.0));
    let card = boosted_with(&table, Settings { rounds: 60, ..Settings::for_any_table(3000) });
    assert_sums_follow_conditions(&card, &table);
    // Both columns are known in 81% of the rows, and half of the rest can be guessed.
    let right = table.labels().zip(card.classify(&table)).filter(|&(own, said)| own == Some(said));
    assert!(right.count() > 2650);
}

#[test]
fn a_class_with_no_members_is_never_predicted() {
    let table = random_table(200, 0.0, 3, 4, |row| 2 * usize::from(row[0] < 0.5));
    let card = boosted(&table, 30);
    assert_eq!(card.classes(), names(3));
    assert!(!card.classify(&table).contains(&1));
}

#[test]
fn every_kernel_gives_the_same_sums_and_a_mean_of_lists_gives_the_mean() {
    let table = random_table(5000, 0.05, 3, 1, tangled);
    let card = boosted(&table, 25);
    let mut lists: Vec<_> = card.lists().map(|(_, list)| list.clone()).collect();
    lists.push(WeightedRules::mean(&[&lists[0], &lists[1], &lists[0]]));
    assert!(lists[3].rules().len() <= lists[0].rules().len() + lists[1].rules().len());
    let sums = |kernel| WeightedRules::sums(&lists, kernel, card.cut_points(), &table);
    let all: Vec<_> = crate::Kernel::available().into_iter().map(sums).collect();
    assert!(all.iter().all(|own| *own == all[0]));
    assert!(all[0].chunks(4).all(|row| ((2.0 * row[0] + row[1]) / 3.0 - row[3]).abs() < 1e-4));
}

#[test]
fn log_odds_that_are_already_right_are_left_nearly_alone() {
    let random = std::cell::RefCell::new(Random::for_job(1, "labels", &[]));
    let truth = |a: f32| 8.0 * a - 4.0;
    let label = |row: [f32; 6]| {
        usize::from(random.borrow_mut().chance(1.0 / (1.0 + (-truth(row[0])).exp())))
    };
    let table = random_table(20_000, 0.0, 2, 1, label);
    let so_far: Vec<f32> = (0..20_000).map(|row| truth(table.value(0, row))).collect();
    let (cut_points, settings) =
        (cut_points_of(&table), Settings { rounds: 30, ..Settings::for_table_of(20_000) });
    let mean_change = |so_far| {
        let random = &mut Random::for_job(1, "boost", &[]);
        let rules = WeightedRules::learn(
            &index_of(&table, &cut_points),
            1,
            so_far,
            &settings,
            random,
            &Silent,
        );
        let sums = WeightedRules::sums(&[rules], crate::Kernel::fastest(), &cut_points, &table);
        sums.iter().map(|sum| sum.abs()).sum::<f32>() / 20_000.0
    };
    assert!(mean_change(Some(&so_far)) < 0.1 && mean_change(None) > 1.0);
}
