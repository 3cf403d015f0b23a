//! One run of the search.

use super::Settings;
use super::front::{Goal, Scored, standings};
use super::genome::{Genome, Layout};
use crate::{Random, TrainingIndex};

/// Returns the archive: the rules that no other of the run dominates. `seeds` are the examples of
/// the goal's class.
pub fn run(
    index: &TrainingIndex,
    settings: &Settings,
    goal: Goal,
    seeds: &[u32],
    random: &mut Random,
) -> Vec<Scored> {
    let (layout, everything) = (Layout::new(index), index.everything());
    let new = |_| layout.around(seeds[random.below(seeds.len())], settings.initial_share, random);
    let mut population: Vec<Genome> = (0..settings.population).map(new).collect();
    let mut archive: Vec<(Genome, Scored)> = Vec::new();
    let (mut best, mut stalled) = (0.0, 0);
    for _ in 0..settings.generations {
        let tests: Vec<_> = population.iter().map(|genome| layout.tests(genome)).collect();
        let coverages = index.coverages(&tests, goal.class, &everything);
        let latest = coverages.iter().map(|&coverage| goal.f_measure(coverage)).fold(0.0, f64::max);
        (best, stalled) = if latest > best { (latest, 0) } else { (best, stalled + 1) };

        let scored =
            tests.into_iter().zip(coverages).map(|(tests, coverage)| Scored { tests, coverage });
        let pool: Vec<_> = population.drain(..).zip(scored).chain(archive).collect();
        let standings =
            standings(&pool.iter().map(|(_, rule)| rule.objectives()).collect::<Vec<_>>());
        while population.len() < settings.population {
            let mut children = [(); 2].map(|()| {
                let [a, b] = [(); 2].map(|()| random.below(pool.len()));
                pool[if standings[b] < standings[a] { b } else { a }].0.clone()
            });
            if random.chance(settings.crossover) {
                layout.cross(&mut children, random);
            }
            for child in &mut children {
                if random.chance(settings.mutation) {
                    layout.step(child, random);
                }
                layout.widen(child, settings.widening, random);
            }
            population.extend(children);
        }
        population.truncate(settings.population);

        archive = pool
            .into_iter()
            .zip(standings)
            .filter(|(_, standing)| standing.0 == 0)
            .map(|(own, _)| own)
            .collect();
        thin(&mut archive, settings.population);
        if stalled >= settings.patience {
            break;
        }
    }
    archive.into_iter().map(|(_, rule)| rule).collect()
}

/// Keeps the shortest rule of each point of the front, and at most `size` points, evenly along it.
fn thin(archive: &mut Vec<(Genome, Scored)>, size: usize) {
    archive.sort_by_key(|(_, rule)| (rule.coverage.correct, rule.tests.len()));
    archive.dedup_by_key(|(_, rule)| rule.coverage.correct);
    let (count, mut place) = (archive.len(), 0);
    archive.retain(|_| {
        place += 1;
        place * size / count > (place - 1) * size / count
    });
}
