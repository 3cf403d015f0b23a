//! How rules are born: initialisation, selection, crossover, mutation, and the gain and loss of
//! conditions.

use super::SearchSettings;
use super::conditions::{Conditions, Gene};
use super::population::{Member, Population};
use super::seeds::Seeds;
use crate::{Random, TrainingIndex};

const CLASS_MUTATION: f32 = 0.1;

pub struct Breeder<'a> {
    pub conditions: Conditions,
    index: &'a TrainingIndex<'a>,
    settings: &'a SearchSettings,
    allowed: &'a [u32],
    entrants: Vec<u64>,
    winners: Vec<u32>,
    chosen: Vec<u32>,
}

impl<'a> Breeder<'a> {
    pub fn new(
        index: &'a TrainingIndex<'a>,
        settings: &'a SearchSettings,
        allowed: &'a [u32],
    ) -> Self {
        let conditions = Conditions::new(index, settings);
        Self {
            conditions,
            index,
            settings,
            allowed,
            entrants: Vec::new(),
            winners: Vec::new(),
            chosen: Vec::new(),
        }
    }

    /// Fills `population` with new rules, and forgets all earlier conditions.
    pub fn initialise(
        &mut self,
        population: &mut Population,
        seeds: &mut Seeds,
        random: &mut Random,
    ) {
        let index = self.index;
        population.clear();
        self.conditions.clear();
        let attribute_count = self.conditions.attribute_count();
        let chance = (self.settings.initial_conditions / attribute_count as f32).min(1.0);
        // The gaps between chosen attributes are geometric, which saves a draw for each of them.
        let scale = (-chance).ln_1p().recip();
        let gap = |random: &mut Random| ((1.0 - random.unit()).ln() * scale) as usize;
        let (mut plans, mut chosen) = (Vec::new(), Vec::new());
        for _ in 0..self.settings.population {
            let seed = self.settings.seeded.then(|| seeds.draw(self.settings, random));
            let start = chosen.len();
            let mut attribute = gap(random);
            while attribute < attribute_count {
                chosen.push((attribute, seed.map(|position| index.order[position])));
                attribute = (attribute + 1).saturating_add(gap(random));
            }
            let class = match seed {
                Some(position) => index.classes[position],
                None => self.allowed[random.below(self.allowed.len())],
            };
            plans.push((start..chosen.len(), class));
        }
        // In a loop of their own, many of the seeds' values are fetched from memory at once.
        let value = |&(attribute, seed): &(usize, Option<u32>)| {
            seed.map_or(f32::NAN, |example| index.examples.value(attribute, example))
        };
        let values: Vec<f32> = chosen.iter().map(value).collect();
        for (places, class) in plans {
            let start = population.genes.len();
            let draw = |at: usize| self.conditions.draw(chosen[at].0 as u32, values[at], random);
            population.genes.extend(places.map(draw));
            population.finish(start, class);
        }
    }

    /// Fills `offspring` with the next generation, not yet scored.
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
        unchanged.iter().for_each(|&place| offspring.push_copy(parents, member(place)));
        self.winners = winners;
        // One operator at a time over all the rules keeps the CPU's branches predictable.
        self.mutate(offspring, random);
        self.generalise(offspring, random);
        self.specialise(offspring, random);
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
        let Some((pivot, a_after)) = a_rest.split_first() else {
            for class in classes {
                offspring.push(&[], None, &[], class);
            }
            return;
        };
        let (b_before, b_rest) = b.split_at(place_of(pivot.attribute, b));
        match b_rest.split_first().filter(|(twin, _)| twin.attribute == pivot.attribute) {
            Some((twin, b_after)) => {
                let middles = self.conditions.cross(pivot, twin, random);
                offspring.push(a_before, Some(&middles[0]), b_after, classes[0]);
                offspring.push(b_before, Some(&middles[1]), a_after, classes[1]);
            }
            None => {
                offspring.push(a_before, Some(pivot), b_rest, classes[0]);
                offspring.push(b_before, None, a_after, classes[1]);
            }
        }
    }

    fn mutate(&mut self, offspring: &mut Population, random: &mut Random) {
        choose(&mut self.chosen, offspring.members.len(), self.settings.mutation, random);
        // The places of the genes to mutate: intervals from the front, the others from the back.
        let places = &mut self.winners;
        let (mut front, mut back) = (0, places.len());
        for &chosen in &self.chosen {
            let member = &mut offspring.members[chosen as usize];
            if self.allowed.len() > 1 && random.chance(CLASS_MUTATION) {
                let other = random.below(self.allowed.len() - 1);
                member.class =
                    self.allowed[other + usize::from(self.allowed[other] >= member.class)];
            } else if !member.genes().is_empty() {
                let place = member.genes().start + random.below(member.genes().len());
                (places[front], places[back - 1]) = (place as u32, place as u32);
                let is_nominal = self.conditions.is_nominal(&offspring.genes[place]);
                (front, back) = (front + usize::from(!is_nominal), back - usize::from(is_nominal));
            }
        }
        for &place in places[..front].iter().chain(&places[back..]) {
            let gene = &mut offspring.genes[place as usize];
            *gene = self.conditions.mutate(gene, random);
        }
    }

    fn generalise(&mut self, offspring: &mut Population, random: &mut Random) {
        choose(&mut self.chosen, offspring.members.len(), self.settings.generalise, random);
        for member in self.chosen.iter().map(|&member| member as usize) {
            let count = offspring.members[member].genes().len();
            if count > 0 {
                offspring.remove_gene(member, random.below(count));
            }
        }
    }

    fn specialise(&mut self, offspring: &mut Population, random: &mut Random) {
        choose(&mut self.chosen, offspring.members.len(), self.settings.specialise, random);
        for member in self.chosen.iter().map(|&member| member as usize) {
            let genes = offspring.genes_of(&offspring.members[member]);
            let absent = self.conditions.attribute_count() - genes.len();
            if absent > 0 {
                let nth_absent = random.below(absent) as u32;
                let skip =
                    |attribute, gene: &Gene| attribute + u32::from(gene.attribute <= attribute);
                let attribute = genes.iter().fold(nth_absent, skip);
                let gene = self.conditions.draw(attribute, f32::NAN, random);
                offspring.insert_gene(member, (attribute - nth_absent) as usize, gene);
            }
        }
    }
}

/// Fills `chosen` with each of `0..count` that passes a test of `chance`.
fn choose(chosen: &mut Vec<u32>, count: usize, chance: f32, random: &mut Random) {
    chosen.resize(count, 0);
    let mut kept = 0;
    for place in 0..count as u32 {
        chosen[kept] = place;
        kept += usize::from(random.chance(chance));
    }
    chosen.truncate(kept);
}

/// Where `attribute` is, or would go.
#[inline]
fn place_of(attribute: u32, genes: &[Gene]) -> usize {
    genes.iter().filter(|gene| gene.attribute < attribute).count()
}
