use super::conditions::{Conditions, FULL_LENGTH, Gene};
use super::*;
use crate::testing::{cut_points_of, holds, index_of, random_table, tangled};
use crate::{Accepted, rule};

/// Weighs the two kinds of mistake differently, so that each count shows in the result.
struct Mistakes;

impl Objective for Mistakes {
    fn exception_length(&self, _: usize, coverage: Coverage, class_size: u32) -> f32 {
        (coverage.matched - coverage.correct) as f32 * 0.37 + (class_size - coverage.correct) as f32
    }
}

#[test]
fn strata_share_out_every_position_evenly() {
    for (count, parts, origin) in [(10, 1, 7), (103, 10, 0), (103, 10, 102), (3, 5, 1)] {
        let strata = Strata { count, parts, origin };
        let mut all = Vec::new();
        for stratum in 0..parts {
            let positions: Vec<usize> = strata.window(stratum).into_iter().flatten().collect();
            assert!(positions.len().abs_diff(count / parts) <= 1);
            all.extend(positions);
        }
        all.sort_unstable();
        assert!(all.into_iter().eq(0..count));
    }
}

#[test]
fn every_bred_rule_is_well_formed_and_scored_as_by_a_plain_scan() {
    let table = random_table(1500, 0.05, 3, 4, tangled);
    let cut_points = cut_points_of(&table);
    let index = index_of(&table, &cut_points);
    let settings = SearchSettings {
        population: 100,
        initial_conditions: 2.0,
        generalise: 0.4,
        specialise: 0.4,
        ..Default::default()
    };
    let (allowed, random) = ([0, 2], &mut Random::for_job(1, "test", &[]));
    let (mut breeder, mut evaluator) =
        (Breeder::new(&index, &settings, &allowed), Evaluator::new(&index));
    let mut remaining = Mask::full(1500);
    (0..1500).step_by(7).for_each(|position| remaining.remove(position));
    let window = [900..1500, 0..77];
    let positions: Vec<usize> =
        window.clone().into_iter().flatten().filter(|p| p % 7 != 0).collect();

    let (mut population, mut offspring) = (Population::default(), Population::default());
    breeder.initialise(&mut population, &mut Seeds::new(&index, &allowed), random);
    for _ in 0..8 {
        evaluator.evaluate(
            &mut population,
            &breeder.conditions,
            &Mistakes,
            &remaining,
            window.clone(),
            0.5,
        );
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
            let coverage = Coverage {
                matched: positions.iter().filter(is_matched).count() as u32,
                correct: positions.iter().filter(is_matched).filter(is_of_class).count() as u32,
            };
            let class_size = positions.iter().filter(is_of_class).count() as u32;
            let exceptions = Mistakes.exception_length(0, coverage, class_size);
            let theory =
                genes.iter().map(|gene| f32::from(gene.length)).sum::<f32>() / FULL_LENGTH / 6.0;
            assert!((member.fitness - (0.5 * theory + exceptions)).abs() < 1e-3);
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
    let (mut pool, random) =
        (Conditions::new(&index, &SearchSettings::default()), &mut Random::for_job(1, "test", &[]));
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
