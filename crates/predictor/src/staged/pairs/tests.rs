use contactrules_evidence::sigmoid;
use contactrules_rules::{Examples, Random};

use super::*;
use crate::KnownChain;
use crate::staged::stage::Named;
use crate::testing::chain;

/// The named attribute of some pairs, after a map of log-odds.
fn values(chain: &KnownChain, map: &PairMap, name: &str, pairs: &[Pair]) -> Vec<f32> {
    let evidence =
        &Evidence { profile: chain.query.profile.clone(), coevolution: None, language: None };
    let tracks = &Tracks { predicted: vec![vec![-3.0; map.length()]; 5], ..Tracks::new(evidence) };
    let protein = Protein { evidence, tracks, propensity: &Propensity::count(&[chain]) };
    let (attributes, mut values) = ([PairAttribute::catalogue()[name]], vec![0.0; pairs.len()]);
    PairValues::new(protein, &attributes, Some(map)).of(pairs).gather_all(0, &mut values);
    values
}

fn all_pairs(length: usize) -> Vec<Pair> {
    pairs_of(length).map(|(i, j)| (i as u16, j as u16)).collect()
}

#[test]
fn what_a_stage_sees_of_the_earlier_map_follows_the_definitions() {
    const LENGTH: isize = 37;
    let (chain, random) = (chain(0, LENGTH as usize), &mut Random::for_job(1, "map", &[]));
    let map = PairMap::from_fn(LENGTH as usize, |_, _| 12.0 * random.unit() - 9.0);
    let log_odds = |i: isize, j: isize| {
        let is_predicted =
            (0..LENGTH).contains(&i) && (0..LENGTH).contains(&j) && (i - j).abs() >= 6;
        if is_predicted { map.get(i as usize, j as usize).max(FLOOR) } else { FLOOR }
    };
    let chance = |i, j| if log_odds(i, j) > FLOOR { sigmoid(log_odds(i, j)) } else { 0.0 };
    type Definition<'a> = &'a dyn Fn(isize, isize) -> f32;
    let definitions: [(&str, Definition); 8] = [
        ("i+2_j-2", &|i, j| log_odds(i + 2, j - 2)),
        ("mean_parallel", &|i, j| {
            [-2, -1, 1, 2].map(|by| log_odds(i + by, j + by) / 4.0).iter().sum()
        }),
        ("best_helix_j", &|i, j| {
            [-4, -3, 3, 4].map(|by| log_odds(i, j + by)).into_iter().fold(FLOOR, f32::max)
        }),
        ("lead_strand_i", &|i, j| log_odds(i, j) - (log_odds(i - 2, j) + log_odds(i + 2, j)) / 2.0),
        ("rank_j", &|i, j| {
            1.0 + (0..LENGTH).filter(|&k| log_odds(k, j) > log_odds(i, j)).count().min(16) as f32
        }),
        ("partners_i", &|i, _| (0..LENGTH).map(|k| chance(i, k)).sum()),
        ("patch_5_0", &|i, j| (i - 5..=i + 5).filter(|&k| k != i).map(|k| chance(k, j)).sum()),
        ("shared_partners", &|i, j| (0..LENGTH).map(|k| chance(i, k) * chance(k, j)).sum()),
    ];
    let pairs = all_pairs(LENGTH as usize);
    for (name, definition) in definitions {
        for (&(i, j), value) in
            pairs.iter().zip(values(&chain, &map, &format!("earlier_{name}"), &pairs))
        {
            assert!(
                (value - definition(i as isize, j as isize)).abs() < 1e-4,
                "{name} at {i}, {j}"
            );
        }
    }
}

#[test]
fn the_rough_fold_of_half_the_true_contacts_brings_the_other_half_close() {
    let chain = chain(0, 60);
    let touches = |i, j| chain.contacts.is_contact(i, j) == Some(true);
    let map = PairMap::from_fn(60, |i, j| if touches(i, j) && i % 2 == 0 { 3.0 } else { -9.0 });
    let pairs: Vec<_> = all_pairs(60).into_iter().filter(|(i, _)| i % 2 == 1).collect();
    let distances = values(&chain, &map, "earlier_fold_distance", &pairs);
    let mean = |wanted: bool| {
        let own = pairs
            .iter()
            .zip(&distances)
            .filter(|((i, j), _)| touches((*i).into(), (*j).into()) == wanted);
        own.clone().map(|(_, distance)| distance).sum::<f32>() / own.count() as f32
    };
    assert!(mean(true) < 0.55 * mean(false), "{} {}", mean(true), mean(false));
}
