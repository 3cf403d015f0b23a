//! The examples that new rules are built around.

use super::SearchSettings;
use crate::matcher::Mask;
use crate::random::Urn;
use crate::{Random, TrainingIndex};

/// An urn of remaining positions for each class that rules may predict and that still has any.
pub struct Seeds(Vec<Urn>);

impl Seeds {
    pub fn new(index: &TrainingIndex, allowed: &[u32]) -> Self {
        let mut positions = vec![Vec::new(); index.class_counts.len()];
        for (position, &class) in index.classes.iter().enumerate() {
            positions[class as usize].push(position as u32);
        }
        let of_allowed =
            allowed.iter().map(|&class| std::mem::take(&mut positions[class as usize]));
        Self(of_allowed.filter(|positions| !positions.is_empty()).map(Urn::new).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn keep_only(&mut self, remaining: &Mask) {
        self.0.retain_mut(|urn| {
            urn.retain(|position| remaining.contains(position as usize));
            urn.left() > 0
        });
    }

    /// A position in the index.
    pub fn draw(&mut self, settings: &SearchSettings, random: &mut Random) -> usize {
        let weight = |urn: &Urn| if settings.seeds_by_class { 1 } else { urn.left() };
        let mut ticket = random.below(self.0.iter().map(weight).sum());
        let mut chosen = 0;
        while ticket >= weight(&self.0[chosen]) {
            ticket -= weight(&self.0[chosen]);
            chosen += 1;
        }
        self.0[chosen].draw(random) as usize
    }
}
