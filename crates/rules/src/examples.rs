use serde::{Deserialize, Serialize};

/// A named column.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    /// The name that rules show.
    pub name: String,
    /// The values that it takes.
    pub kind: Kind,
}

/// The values that an attribute takes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// Any number.
    Numeric,
    /// One of these names, given as its place in the list.
    Nominal(Vec<String>),
}

/// Whatever rules are learnt from or applied to: a table in memory, or values computed on demand.
pub trait Examples: Sync {
    /// How many examples there are.
    fn count(&self) -> usize;

    /// Writes one attribute's value for each of `examples` to `values`, which is as long.
    /// NaN stands for an unknown value.
    fn gather(&self, attribute: usize, examples: &[u32], values: &mut [f32]);

    /// As [`Examples::gather`] for every example in order, which a table can simply copy.
    fn gather_all(&self, attribute: usize, values: &mut [f32]) {
        const BATCH: usize = 1024;
        for (batch, values) in values.chunks_mut(BATCH).enumerate() {
            let examples: [u32; BATCH] = std::array::from_fn(|at| (batch * BATCH + at) as u32);
            self.gather(attribute, &examples[..values.len()], values);
        }
    }

    /// One attribute of one example.
    fn value(&self, attribute: usize, example: u32) -> f32 {
        let mut value = [0.0];
        self.gather(attribute, &[example], &mut value);
        value[0]
    }
}
