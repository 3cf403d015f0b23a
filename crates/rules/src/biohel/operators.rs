//! How rules are born: initialisation, selection, crossover, mutation, and the gain and loss of
//! conditions.

use super::Settings;
use super::conditions::{Conditions, Gene};
use super::population::{Member, Population};
use super::seeds::Seeds;
use crate::{Random, TrainingIndex};

const CLASS_MUTATION: f32 = 0.1;

pub struct Breeder<'a> {
    pub conditions: Conditions,
    settings: &'a Settings,
    allowed: &'a [u32],
    entrants: Vec<u64>,
    winners: Vec<u32>,
}

impl<'a> Breeder<'a> {
    pub fn new(index: &TrainingIndex, settings: &'a Settings, allowed: &'a [u32]) -> Self {
        let conditions = Conditions::new(index, settings.accept_value);
        Self { conditions, settings, allowed, entrants: Vec::new(), winners: Vec::new() }
    }

    /// Fills `population` with new rules, and forgets all earlier conditions.
    pub fn initialise(
        &mut self,
        population: &mut Population,
        index: &TrainingIndex,
        seeds: &mut Seeds,
        random: &mut Random,
    ) {
        population.clear();
        self.conditions.clear();
        let attribute_count = self.conditions.attribute_count();
        let chance = (self.settings.initial_conditions / attribute_count as f32).min(1.0);
        // The gaps between chosen attributes are geometric, which saves a draw for each of them.
        let scale = (-chance).ln_1p().recip();
        let gap = |random: &mut Random| ((1.0 - random.unit()).ln() * scale) as usize;
        let mut chosen = Vec::new();
        for _ in 0..self.settings.population {
            let seed = self.settings.seeded.then(|| seeds.draw(self.settings, random));
            chosen.clear();
            let mut attribute = gap(random);
            while attribute < attribute_count {
                chosen.push((attribute, f32::NAN));
                attribute = (attribute + 1).saturating_add(gap(random));
            }
            // In a loop of their own, the seed's values are fetched from memory all at once.
            if let Some(position) = seed {
                for (attribute, value) in &mut chosen {
                    *value = index.examples.value(*attribute, index.order[position]);
                }
            }
            let start = population.genes.len();
            for &(attribute, value) in &chosen {
                population.genes.push(self.conditions.draw(attribute as u32, value, random));
            }
            let class = match seed {
                Some(position) => index.classes[position],
                None => self.allowed[random.below(self.allowed.len())],
            };
            population.finish(start, class);
        }
    }

    /// Fills `offspring` with the next generation, not yet evaluated.
    pub fn breed(&mut self, parents: &Population, offspring: &mut Population, random: &mut Random) {
        offspring.clear();
        self.select(parents, random);
        let mut winners = std::mem::take(&mut self.winners);
        random.shuffle(&mut winners);
        // The winners are in random order, so which of them are marked is immaterial.
        let marked = winners.iter().filter(|_| random.chance(self.settings.crossover)).count();
        let (crossed, unchanged) = winners.split_at(marked - marked % 2);
        let member = |place: u32| &parents.members[place as usize];
        for &[a, b] in crossed.as_chunks().0 {
            self.cross(parents, member(a), member(b), offspring, random);
        }
        for &place in unchanged {
            let genes = parents.genes_of(member(place));
            self.add_child(genes, None, &[], member(place).class, offspring, random);
        }
        self.winners = winners;
    }

    fn select(&mut self, parents: &Population, random: &mut Random) {
        let (size, entries) = (parents.members.len(), self.settings.tournament_size);
        self.entrants.clear();
        for _ in 0..entries {
            let start = self.entrants.len();
            if self.settings.tournament_with_replacement {
                self.entrants.extend((0..size).map(|_| parents.rank_key(random.below(size))));
            } else {
                self.entrants.extend((0..size).map(|place| parents.rank_key(place)));
                random.shuffle(&mut self.entrants[start..]);
            }
        }
        self.winners.clear();
        self.winners.extend(self.entrants.chunks_exact(entries).map(|tournament| {
            // Only the fitness half of the key is compared, so a tie goes to the first drawn.
            let fitter = |best: u64, &key: &u64| {
                std::hint::select_unpredictable(key >> 32 < best >> 32, key, best)
            };
            tournament.iter().fold(u64::MAX, fitter) as u32
        }));
    }

    fn cross(
        &mut self,
        parents: &Population,
        first: &Member,
        second: &Member,
        offspring: &mut Population,
        random: &mut Random,
    ) {
        let (mut a, mut b) = (parents.genes_of(first), parents.genes_of(second));
        let mut classes = [first.class, second.class];
        classes.swap(0, random.below(2));
        if a.is_empty() {
            (a, b) = (b, a);
        }
        let (a_before, a_rest) = a.split_at(random.below(a.len()));
        let Some((&pivot, a_after)) = a_rest.split_first() else {
            for class in classes {
                self.add_child(&[], None, &[], class, offspring, random);
            }
            return;
        };
        let (b_before, mut b_after) = b.split_at(place_of(pivot.attribute, b));
        let mut middles = [Some(pivot), None];
        if let Some((&twin, rest)) = b_after.split_first()
            && twin.attribute == pivot.attribute
        {
            middles = self.conditions.cross(pivot, twin, random).map(Some);
            b_after = rest;
        }
        self.add_child(a_before, middles[0], b_after, classes[0], offspring, random);
        self.add_child(b_before, middles[1], a_after, classes[1], offspring, random);
    }

    /// Joins the parts, then perhaps mutates, generalises and specialises the result.
    fn add_child(
        &mut self,
        before: &[Gene],
        middle: Option<Gene>,
        after: &[Gene],
        mut class: u32,
        offspring: &mut Population,
        random: &mut Random,
    ) {
        let genes = &mut offspring.genes;
        let start = genes.len();
        genes.extend_from_slice(before);
        genes.extend(middle);
        genes.extend_from_slice(after);

        if random.chance(self.settings.mutation) {
            if self.allowed.len() > 1 && random.chance(CLASS_MUTATION) {
                let other = random.below(self.allowed.len() - 1);
                class = self.allowed[other + usize::from(self.allowed[other] >= class)];
            } else if genes.len() > start {
                let place = start + random.below(genes.len() - start);
                genes[place] = self.conditions.mutate(genes[place], random);
            }
        }
        if random.chance(self.settings.generalise) && genes.len() > start {
            genes.remove(start + random.below(genes.len() - start));
        }
        let absent = self.conditions.attribute_count() - (genes.len() - start);
        if random.chance(self.settings.specialise) && absent > 0 {
            let skip_present =
                |attribute, gene: &Gene| attribute + u32::from(gene.attribute <= attribute);
            let attribute = genes[start..].iter().fold(random.below(absent) as u32, skip_present);
            let place = start + place_of(attribute, &genes[start..]);
            genes.insert(place, self.conditions.draw(attribute, f32::NAN, random));
        }
        offspring.finish(start, class);
    }
}

/// Where `attribute` is, or would go.
#[inline]
fn place_of(attribute: u32, genes: &[Gene]) -> usize {
    genes.iter().filter(|gene| gene.attribute < attribute).count()
}
