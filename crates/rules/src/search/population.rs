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

impl Member {
    /// Its place among the population's genes.
    #[inline]
    pub fn genes(&self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Rules, with their genes in one allocation.
#[derive(Debug, Clone, Default)]
pub struct Population {
    pub members: Vec<Member>,
    /// Each rule's are in the order of their attributes. Those between rules have no tests.
    pub genes: Vec<Gene>,
}

impl Population {
    pub fn clear(&mut self) {
        self.members.clear();
        self.genes.clear();
    }

    #[inline]
    pub fn genes_of(&self, member: &Member) -> &[Gene] {
        &self.genes[member.genes()]
    }

    /// Makes a rule of the genes from `start` on, and leaves room for it to gain one.
    #[inline]
    pub fn finish(&mut self, start: usize, class: u32) {
        let (start, end) = (start as u32, self.genes.len() as u32);
        self.members.push(Member { start, end, class, ..Member::default() });
        self.genes.push(Gene::default());
    }

    /// Adds a rule made of the parts.
    #[inline]
    pub fn push(&mut self, before: &[Gene], middle: Option<&Gene>, after: &[Gene], class: u32) {
        let start = self.genes.len();
        self.genes.extend_from_slice(before);
        self.genes.extend(middle);
        self.genes.extend_from_slice(after);
        self.finish(start, class);
    }

    #[inline]
    pub fn push_copy(&mut self, source: &Self, member: &Member) {
        let start = self.genes.len();
        self.genes.extend_from_slice(source.genes_of(member));
        self.finish(start, member.class);
    }

    /// Takes a member's gene at `place` away.
    pub fn remove_gene(&mut self, member: usize, place: usize) {
        let genes = &mut self.genes[self.members[member].genes()];
        genes.copy_within(place + 1.., place);
        genes[genes.len() - 1] = Gene::default();
        self.members[member].end -= 1;
    }

    /// Gives a member one more gene, which it has room for once.
    pub fn insert_gene(&mut self, member: usize, place: usize, gene: Gene) {
        self.members[member].end += 1;
        let genes = &mut self.genes[self.members[member].genes()];
        genes.copy_within(place..genes.len() - 1, place + 1);
        genes[place] = gene;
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
