//! Seeded random draws, as cheap as the genetic search needs them.
//!
//! Each draw is one step of SplitMix64 and a multiplication. Unlike `rand`'s distributions,
//! whose output may change between releases, this keeps a seed's model the same.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// A stream of random draws.
#[derive(Debug, Clone)]
pub struct Random(SplitMix64);

impl Random {
    /// The stream of one job in one step of a run. It depends on nothing else, so jobs may run in
    /// any order and on any thread.
    pub fn for_job(seed: u64, step: &str, job: &[usize]) -> Self {
        let path: Vec<u64> = job.iter().map(|&number| number as u64).collect();
        let digest = contactrules_io::Digest::of(&(seed, step, path));
        Self(SplitMix64::seed_from_u64(digest.short()))
    }

    /// Uniform in `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Uniform in `[0, 1)`.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// Of mean 0 and variance 1, and nearly normal: a sum of twelve needs no library function, whose
    /// last bit differs between platforms.
    pub(crate) fn normal(&mut self) -> f32 {
        (0..12).map(|_| self.unit()).sum::<f32>() - 6.0
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A bit for each of up to 64 probabilities, given in 65,536ths, that is set with that chance.
    #[inline]
    pub(crate) fn bits(&mut self, chances: &[u16]) -> u64 {
        let draws: [u16; 64] = bytemuck::cast([(); 16].map(|()| self.0.next_u64().to_le_bytes()));
        let passes = chances.iter().zip(draws).map(|(&chance, draw)| u16::from_le(draw) < chance);
        passes.zip(0..).fold(0, |bits, (passes, at)| bits | u64::from(passes) << at)
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let (mut generator, mut last) = (self.0.clone(), items.len());
        let pick =
            |bits: u64, bound: usize| ((u64::from(bits as u32) * bound as u64) >> 32) as usize;
        // Half of a draw is enough to pick among the few million items of the longest list.
        while last >= 2 {
            let bits = generator.next_u64();
            items.swap(last - 1, pick(bits, last));
            items.swap(last - 2, pick(bits >> 32, last - 1));
            last -= 2;
        }
        self.0 = generator;
    }
}

/// Deals its items in random order without replacement, and is refilled when it runs out.
#[derive(Debug, Clone, Default)]
pub(crate) struct Urn {
    items: Vec<u32>,
    dealt: usize,
}

impl Urn {
    pub fn new(items: Vec<u32>) -> Self {
        Self { items, dealt: 0 }
    }

    /// How many draws remain before a refill; 0 only for an urn with no items.
    pub fn left(&self) -> usize {
        self.items.len() - self.dealt
    }

    pub fn draw(&mut self, random: &mut Random) -> u32 {
        let pick = self.dealt + random.below(self.left());
        self.items.swap(self.dealt, pick);
        let item = self.items[self.dealt];
        self.dealt += 1;
        if self.dealt == self.items.len() {
            self.dealt = 0;
        }
        item
    }

    /// Throws out some items for good, and refills.
    pub fn retain(&mut self, keep: impl Fn(u32) -> bool) {
        self.items.retain(|&item| keep(item));
        self.dealt = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_urn_deals_each_item_once_before_any_twice() {
        let mut random = Random::for_job(1, "test", &[]);
        let mut urn = Urn::new((0..50).collect());
        for _ in 0..3 {
            let mut round: Vec<u32> = (0..50).map(|_| urn.draw(&mut random)).collect();
            assert!(!round.is_sorted());
            round.sort_unstable();
            assert_eq!(round, (0..50).collect::<Vec<_>>());
        }
    }

    #[test]
    fn each_part_of_a_jobs_name_changes_its_stream() {
        let first = |seed, step, job: &[usize]| Random::for_job(seed, step, job).below(usize::MAX);
        let reference = first(1, "a", &[2, 3]);
        assert_eq!(first(1, "a", &[2, 3]), reference);
        for other in [first(2, "a", &[2, 3]), first(1, "b", &[2, 3]), first(1, "a", &[3, 2])] {
            assert_ne!(other, reference);
        }
    }
}
