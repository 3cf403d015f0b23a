//! One genetic search for one rule. Each generation sees the next stratum of the examples, and the
//! last sees them all.

use std::ops::Range;

use super::Settings;
use super::evaluation::Evaluator;
use super::fitness::{Reward, WeightSchedule};
use super::operators::Breeder;
use super::population::Population;
use super::seeds::Seeds;
use crate::matcher::Mask;
use crate::rule::Test;
use crate::{Random, TrainingIndex};

/// The outcome of a search.
pub struct Found {
    pub tests: Vec<Test>,
    pub class: usize,
    /// On all the remaining examples.
    pub exception_length: f32,
}

/// Kept from search to search for the sake of its allocations.
pub struct Search<'a> {
    index: &'a TrainingIndex<'a>,
    settings: &'a Settings,
    breeder: Breeder<'a>,
    evaluator: Evaluator<'a>,
    population: Population,
    offspring: Population,
    /// The best rule of each stratum visited so far, each as a population of one.
    elites: Vec<Population>,
    keys: Vec<u64>,
}

impl<'a> Search<'a> {
    pub fn new(
        index: &'a TrainingIndex<'a>,
        settings: &'a Settings,
        allowed: &'a [u32],
        rewards: &'a [Reward],
    ) -> Self {
        Self {
            index,
            settings,
            breeder: Breeder::new(index, settings, allowed),
            evaluator: Evaluator::new(index, rewards),
            population: Population::default(),
            offspring: Population::default(),
            elites: vec![Population::default(); settings.strata.min(settings.generations)],
            keys: Vec::new(),
        }
    }

    pub fn run(&mut self, remaining: &Mask, seeds: &mut Seeds, random: &mut Random) -> Found {
        let Self { index, settings, breeder, evaluator, population, offspring, elites, keys } =
            self;
        let count = index.order.len();
        let strata = Strata { count, parts: settings.strata, origin: random.below(count) };
        let mut schedule = WeightSchedule::default();

        breeder.initialise(population, seeds, random);
        evaluator.evaluate(population, &breeder.conditions, remaining, strata.window(0), 0.0);
        let mut best = population.best();
        elites.iter_mut().for_each(Population::clear);
        elites[0].push_copy(population, &best);

        for generation in 0..settings.generations {
            schedule.begin(settings, generation, best.theory_length, best.exception_length);
            let is_last = generation + 1 == settings.generations;
            let slot = if is_last { 0 } else { (generation + 1) % settings.strata };
            let window = if is_last { [0..count, 0..0] } else { strata.window(slot) };

            breeder.breed(population, offspring, random);
            std::mem::swap(population, offspring);
            for elite in elites.iter().filter(|elite| !elite.members.is_empty()) {
                population.push_copy(elite, &elite.members[0]);
            }
            evaluator.evaluate(population, &breeder.conditions, remaining, window, schedule.weight);

            // Slots fill in order, so this one's elite, if it has one, is at this place.
            let holder = population.members.get(settings.population + slot).copied();
            population.cull(settings.population, keys);
            best = population.best();
            if holder.is_none_or(|holder| best.fitness < holder.fitness) {
                elites[slot].clear();
                elites[slot].push_copy(population, &best);
            } else if is_last {
                best = holder.unwrap_or(best);
            }
            schedule.end(best.fitness);
        }

        let genes = population.genes_of(&best).iter();
        let tests = genes.flat_map(|gene| breeder.conditions.tests(gene)).collect();
        Found { tests, class: best.class as usize, exception_length: best.exception_length }
    }
}

/// The positions as a ring, cut into equal arcs from `origin`.
struct Strata {
    count: usize,
    parts: usize,
    origin: usize,
}

impl Strata {
    /// An arc, in two pieces if it passes the end.
    fn window(&self, stratum: usize) -> [Range<usize>; 2] {
        let edge = |stratum: usize| self.origin + stratum * self.count / self.parts;
        let (start, end) = (edge(stratum), edge(stratum + 1));
        if start >= self.count {
            return [start - self.count..end - self.count, 0..0];
        }
        [start..end.min(self.count), 0..end.saturating_sub(self.count)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
