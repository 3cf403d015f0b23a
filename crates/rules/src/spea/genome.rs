//! A rule of fixed length: two genes for each numeric attribute and one for each nominal one.

use crate::rule::{Test, refusing_unknown};
use crate::{Kind, Random, TrainingIndex};

/// The gene of a nominal attribute that accepts every value.
const ANY: f32 = -1.0;
/// A tenth of the range.
const STEP: f32 = 0.2;

/// A bound runs from -1 to 1 over its attribute's training values. A nominal gene is one value.
#[derive(Debug, Clone, PartialEq)]
pub struct Genome(Vec<f32>);

/// Where each attribute's genes are.
pub struct Layout<'a> {
    index: &'a TrainingIndex<'a>,
    slots: Vec<Slot>,
    /// The attribute of each gene.
    owners: Vec<usize>,
}

struct Slot {
    start: usize,
    first_row: usize,
    shape: Shape,
}

enum Shape {
    /// The cuts, on the genes' scale.
    Interval(Vec<f32>),
    Values(usize),
}

fn scaled(value: f32, (low, high): (f32, f32)) -> f32 {
    if high > low { 2.0 * (value - low) / (high - low) - 1.0 } else { 0.0 }
}

impl<'a> Layout<'a> {
    pub fn new(index: &'a TrainingIndex<'a>) -> Self {
        let (mut slots, mut owners) = (Vec::new(), Vec::new());
        for (attribute, (scale, &domain)) in
            index.cut_points.scales().iter().zip(&index.domains).enumerate()
        {
            let (shape, genes) = match &scale.attribute.kind {
                Kind::Numeric => (
                    Shape::Interval(scale.cuts.iter().map(|&cut| scaled(cut, domain)).collect()),
                    2,
                ),
                Kind::Nominal(values) => (Shape::Values(values.len()), 1),
            };
            slots.push(Slot {
                start: owners.len(),
                first_row: index.cut_points.rows_of(attribute).start,
                shape,
            });
            owners.extend([attribute].repeat(genes));
        }
        Self { index, slots, owners }
    }

    /// A rule that `example` meets, with a condition on this share of the attributes.
    pub fn around(&self, example: u32, share: f32, random: &mut Random) -> Genome {
        let mut genes = Vec::with_capacity(self.owners.len());
        for (attribute, slot) in self.slots.iter().enumerate() {
            let value = random.chance(share).then(|| self.index.examples.value(attribute, example));
            match (&slot.shape, value.filter(|value| !value.is_nan())) {
                (Shape::Values(_), value) => genes.push(value.unwrap_or(ANY)),
                (Shape::Interval(_), None) => genes.extend([-1.0, 1.0]),
                (Shape::Interval(_), Some(value)) => {
                    let centre = scaled(value, self.index.domains[attribute]);
                    genes.extend([
                        (centre - random.unit()).max(-1.0),
                        (centre + random.unit()).min(1.0),
                    ]);
                }
            }
        }
        Genome(genes)
    }

    /// Exchanges the genes between two points.
    pub fn cross(&self, [first, second]: &mut [Genome; 2], random: &mut Random) {
        let [a, b] = [(); 2].map(|()| random.below(self.owners.len() + 1));
        first.0[a.min(b)..a.max(b)].swap_with_slice(&mut second.0[a.min(b)..a.max(b)]);
        for &attribute in [a, b].iter().filter_map(|&point| self.owners.get(point)) {
            self.order_bounds(first, attribute);
            self.order_bounds(second, attribute);
        }
    }

    /// The first mutation: a Gaussian step of one bound, or a new value for one nominal gene.
    pub fn step(&self, genome: &mut Genome, random: &mut Random) {
        let place = random.below(self.owners.len());
        let (gene, attribute) = (&mut genome.0[place], self.owners[place]);
        *gene = match self.slots[attribute].shape {
            Shape::Values(count) => random.below(count + 1) as f32 + ANY,
            Shape::Interval(_) => (*gene + STEP * random.normal()).clamp(-1.0, 1.0),
        };
        self.order_bounds(genome, attribute);
    }

    /// The second mutation: each condition becomes a wildcard with this chance.
    pub fn widen(&self, genome: &mut Genome, chance: f32, random: &mut Random) {
        for slot in &self.slots {
            let wildcard: &[f32] =
                if matches!(slot.shape, Shape::Values(_)) { &[ANY] } else { &[-1.0, 1.0] };
            let genes = &mut genome.0[slot.start..][..wildcard.len()];
            if genes != wildcard && random.chance(chance) {
                genes.copy_from_slice(wildcard);
            }
        }
    }

    fn order_bounds(&self, genome: &mut Genome, attribute: usize) {
        let Slot { start, ref shape, .. } = self.slots[attribute];
        if matches!(shape, Shape::Interval(_)) && genome.0[start] > genome.0[start + 1] {
            genome.0.swap(start, start + 1);
        }
    }

    /// In ascending order. An interval takes in every stretch between cuts that it touches.
    pub fn tests(&self, Genome(genes): &Genome) -> Vec<Test> {
        let mut tests = Vec::new();
        for &Slot { start, first_row, ref shape } in &self.slots {
            match shape {
                Shape::Values(_) if genes[start] == ANY => {}
                Shape::Values(_) => tests.push(Test::set(first_row + genes[start] as usize)),
                Shape::Interval(_) if genes[start..start + 2] == [-1.0, 1.0] => {}
                Shape::Interval(cuts) => {
                    let [below, up_to] =
                        [start, start + 1].map(|at| cuts.partition_point(|&cut| cut < genes[at]));
                    tests.extend(below.checked_sub(1).map(|cut| Test::clear(first_row + cut)));
                    tests.extend((up_to < cuts.len()).then(|| Test::set(first_row + up_to)));
                }
            }
        }
        refusing_unknown(&tests, self.index.cut_points)
    }

    #[cfg(test)]
    pub fn gene_count(&self) -> usize {
        self.owners.len()
    }
}
