//! BioHEL's genetic search for one rule, which the boosted learner shares. Each generation sees the
//! next stratum of the examples, and the last sees them all.

mod conditions;
mod evaluation;
mod operators;
mod population;
mod schedule;
mod seeds;
mod settings;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::evaluation::Evaluator;
use self::operators::Breeder;
use self::population::Population;
use self::schedule::WeightSchedule;
pub use self::seeds::Seeds;
pub use self::settings::{SearchSettings, require, require_count, require_share};
use crate::matcher::{Coverage, Mask};
use crate::rule::Test;
use crate::{Random, TrainingIndex};

/// What a learner wants of a rule.
pub trait Objective {
    /// Never negative, and lower is better. `class_size` counts the rule's class in the window.
    fn exception_length(&self, class: usize, coverage: Coverage, class_size: u32) -> f32;
}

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
    settings: &'a SearchSettings,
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
        settings: &'a SearchSettings,
        allowed: &'a [u32],
    ) -> Self {
        Self {
            index,
            settings,
            breeder: Breeder::new(index, settings, allowed),
            evaluator: Evaluator::new(index),
            population: Population::default(),
            offspring: Population::default(),
            elites: vec![Population::default(); settings.strata.min(settings.generations)],
            keys: Vec::new(),
        }
    }

    pub fn run(
        &mut self,
        objective: &(impl Objective + ?Sized),
        remaining: &Mask,
        seeds: &mut Seeds,
        random: &mut Random,
    ) -> Found {
        let Self { index, settings, breeder, evaluator, population, offspring, elites, keys } =
            self;
        let count = index.order.len();
        let strata = Strata { count, parts: settings.strata, origin: random.below(count) };
        let mut schedule = WeightSchedule::default();

        breeder.initialise(population, seeds, random);
        evaluator.evaluate(
            population,
            &breeder.conditions,
            objective,
            remaining,
            strata.window(0),
            0.0,
        );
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
            evaluator.evaluate(
                population,
                &breeder.conditions,
                objective,
                remaining,
                window,
                schedule.weight,
            );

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
