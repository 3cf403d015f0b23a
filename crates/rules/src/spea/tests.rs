use contactrules_io::Silent;

use super::front::standings;
use super::genome::Layout;
use super::*;
use crate::testing::{cut_points_of, holds, index_of, random_table, tangled};
use crate::{Ensemble, Examples, Kind, rule};

#[test]
fn fronts_are_those_found_by_peeling_off_the_undominated() {
    let random = &mut Random::for_job(1, "points", &[]);
    let points: Vec<_> =
        (0..150).map(|_| (random.below(12) as u32, random.below(12) as f64)).collect();
    let dominates = |a: usize, b: usize| {
        points[a].0 >= points[b].0 && points[a].1 >= points[b].1 && points[a] != points[b]
    };
    let (found, mut left) = (standings(&points), (0..150).collect::<Vec<_>>());
    for front in 0..150 {
        let (behind, own) =
            left.iter().partition::<Vec<usize>, _>(|&&b| left.iter().any(|&a| dominates(a, b)));
        for place in own {
            assert_eq!(
                (found[place].0, found[place].1.0),
                (front, (0..150).filter(|&b| dominates(place, b)).count())
            );
        }
        left = behind;
    }
}

#[test]
fn new_rules_match_their_seeds_and_bred_ones_count_what_a_plain_scan_counts() {
    let table = random_table(3000, 0.05, 3, 1, tangled);
    let cut_points = cut_points_of(&table);
    let (index, random) = (index_of(&table, &cut_points), &mut Random::for_job(1, "genes", &[]));
    let layout = Layout::new(&index);
    let numeric = cut_points.attributes().filter(|own| own.kind == Kind::Numeric).count();
    assert_eq!(layout.gene_count(), cut_points.attributes().len() + numeric);
    let labels: Vec<_> = table.labels().collect();
    for seed in 0..100 {
        let mut pair = [seed, seed + 100].map(|example| layout.around(example, 0.6, random));
        assert!(holds(
            &rule::conditions(&layout.tests(&pair[0]), &cut_points),
            &table,
            seed as usize
        ));
        layout.cross(&mut pair, random);
        layout.step(&mut pair[0], random);
        layout.widen(&mut pair[0], 0.3, random);
        let tests = layout.tests(&pair[0]);
        let conditions = rule::conditions(&tests, &cut_points);
        let matched: Vec<_> =
            (0..table.count()).filter(|&row| holds(&conditions, &table, row)).collect();
        let counted = index.coverages(&[tests], 1, &index.everything())[0];
        assert_eq!(counted.matched as usize, matched.len());
        assert_eq!(
            counted.correct as usize,
            matched.iter().filter(|&&row| labels[row] == Some(1)).count()
        );
    }
}

#[test]
fn two_boxes_are_learnt_without_a_redundant_rule_on_any_threads() {
    let inside = |row: [f32; 6]| {
        usize::from((row[0] > 0.7 && row[3] == 1.0) || (row[0] < 0.2 && row[2] > 0.0))
    };
    let [train, test] = [1, 2].map(|seed| random_table(3000, 0.0, 2, seed, inside));
    let cut_points = cut_points_of(&train);
    let learn_on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            learn(
                &index_of(&train, &cut_points),
                &Settings { runs: 12, ..Settings::default() },
                1,
                &Silent,
            )
        })
    };
    let set = learn_on(1);
    assert_eq!(set, learn_on(3));
    let regions: Vec<_> = set.rules().map(|own| own.conditions(&cut_points)).collect();
    assert!(
        regions.iter().all(|own| regions
            .iter()
            .filter(|other| selection::contains(other, own))
            .count()
            == 1)
    );
    let tally =
        Ensemble::new(cut_points, train.classes().unwrap().to_vec(), vec![set]).tally(&test);
    let predicted: Vec<_> = (0..test.count()).map(|row| tally.majority(row)).collect();
    assert!(test.confusion(&predicted).unwrap().accuracy().unwrap() > 0.97);
}
