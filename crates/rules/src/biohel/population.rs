use super::conditions::Gene;

/// One rule of a population, as last evaluated.
#[derive(Debug, Clone, Copy, Default)]
pub struct Member {
    start: u32,
    end: u32,
    pub class: u32,
    pub theory_length: f32,
    pub exception_length: f32,
    pub fitness: f32,
}

/// Rules, with their genes in one allocation.
#[derive(Debug, Clone, Default)]
pub struct Population {
    pub members: Vec<Member>,
    /// Each rule's are in the order of their attributes.
    pub genes: Vec<Gene>,
}

impl Population {
    pub fn clear(&mut self) {
        self.members.clear();
        self.genes.clear();
    }

    #[inline]
    pub fn genes_of(&self, member: &Member) -> &[Gene] {
        &self.genes[member.start as usize..member.end as usize]
    }

    /// Makes a rule of the genes from `start` on.
    #[inline]
    pub fn finish(&mut self, start: usize, class: u32) {
        let (start, end) = (start as u32, self.genes.len() as u32);
        self.members.push(Member { start, end, class, ..Member::default() });
    }

    pub fn push_copy(&mut self, source: &Self, member: &Member) {
        let start = self.genes.len();
        self.genes.extend_from_slice(source.genes_of(member));
        self.finish(start, member.class);
    }

    /// Sorts by fitness, and among equals by place. Fitness is never negative, so its bits order
    /// as it does.
    #[inline]
    pub fn rank_key(&self, place: usize) -> u64 {
        u64::from(self.members[place].fitness.to_bits()) << 32 | place as u64
    }

    /// The fittest, and the earliest among equals.
    pub fn best(&self) -> Member {
        let best = (0..self.members.len()).map(|place| self.rank_key(place)).min();
        self.members[best.expect("a population is never empty") as u32 as usize]
    }

    /// Keeps the fittest `size`, the earlier among equals.
    pub fn cull(&mut self, size: usize, keys: &mut Vec<u64>) {
        if self.members.len() <= size {
            return;
        }
        keys.clear();
        keys.extend((0..self.members.len()).map(|place| self.rank_key(place)));
        let first_loser = *keys.select_nth_unstable(size).1;
        let mut kept = 0;
        for place in 0..self.members.len() {
            let survives = self.rank_key(place) < first_loser;
            self.members[kept] = self.members[place];
            kept += usize::from(survives);
        }
        self.members.truncate(size);
    }
}
